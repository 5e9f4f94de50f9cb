"""Getting ready to train where nobody can be asked: on the command line and in a program."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from kinner.app.jobs.workbench import Workbench
from kinner.app.training import encoders
from kinner.app.training.options import Options, stored_options
from kinner.app.training.retraining import require_labels
from kinner.core.messages import Message, UserError
from kinner.core.progress import SILENT, Progress
from kinner.core.tagging.recipes import recipe_named

Tell = Callable[[Message], object]


def prepare(bench: Workbench, options: Options, tell: Tell, progress: Progress = SILENT) -> Options:
    """Check `options` and fetch their encoder. Without one, the basic model is trained."""
    from kinner.core.tagging.encoder.languages import DEFAULT_MEGABYTES

    recipe_named(options.model)
    require_labels(bench.project, options)
    if options.features == "word2vec":
        return options
    asked = options.encoder if options.encoder != stored_options(bench.project).encoder else None
    if asked and Path(asked).is_dir():
        return replace(options, encoder=encoders.install(bench, Path(asked)))
    wanted = encoders.wanted_encoder(bench, options)
    name = wanted.name
    if wanted.present:
        return options
    try:
        if not asked and name not in DEFAULT_MEGABYTES:  # the project may be a stranger's
            raise UserError(
                "The project asks for the encoder {name}. Run `kinner encoder` to get it.",
                name=name,
            )
        download_encoder(name, tell, progress)
    except UserError as error:
        if asked or (options.features == "encoder" and not wanted.stand_in):
            raise
        instead = wanted.stand_in or Message("the basic model")
        tell(Message("{problem} Going on with {model}.", problem=error.message, model=instead))
    return options


def download_encoder(name: str, tell: Tell, progress: Progress = SILENT) -> None:
    from kinner.core.tagging.encoder import downloading

    size = downloading.download_size(name) // 10**6
    tell(
        Message(
            "Downloading the encoder {name} ({size} MB), once. None of your text is sent.",
            name=name,
            size=size,
        )
    )
    downloading.download(name, progress=progress)

"""`kinner train`, `neighbors`, `encoder` and `export-model`."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kinner.cli.terminal import Commands, command, note, progress_bar, show, whole_number
from kinner.core.messages import UserError
from kinner.core.transfer.methods import METHODS, UNITS

if TYPE_CHECKING:
    from kinner.app.jobs.workbench import Workbench
    from kinner.app.training.options import Options


def register(commands: Commands) -> None:
    retraining = command(commands, "train", train)
    retraining.add_argument("project", type=Path)
    retraining.add_argument("--k", type=_k, metavar="auto|N", help="neighbors for each sentence")
    retraining.add_argument("--model", metavar="NAME", help="default: bilstm-cnn-crf")
    retraining.add_argument("--features", choices=["encoder", "word2vec"])
    retraining.add_argument("--encoder", metavar="NAME|FOLDER", help="a hub name or a local folder")
    retraining.add_argument("--seed", type=whole_number)
    retraining.add_argument("--quick", action="store_true", help="no search for K, no refinement")

    searching = command(commands, "neighbors", neighbors)
    searching.add_argument("project", type=Path)
    searching.add_argument("text")
    searching.add_argument("-k", type=whole_number, default=5)
    for parser in (retraining, searching):
        parser.add_argument("--method", choices=METHODS, help="how neighbors are found")
        parser.add_argument("--unit", choices=UNITS, help="what counts as one sample")

    getting = command(commands, "encoder", encoder)
    getting.add_argument("name", metavar="NAME", help="such as google-bert/bert-base-chinese")
    getting.add_argument("--from", dest="folder", type=Path, help="use this copy of it instead")

    exporting = command(commands, "export-model", export_model)
    exporting.add_argument("project", type=Path)
    exporting.add_argument("folder", type=Path)
    exporting.add_argument("--with-encoder", action="store_true", help="copy the encoder too")


def _k(text: str) -> int | str:
    return text if text == "auto" else whole_number(text)


def _chosen(bench: Workbench, arguments: Namespace, *names: str) -> Options:
    """The project's options, with those that the command line gives."""
    from kinner.app.training.options import stored_options

    given = {name: value for name in names if (value := getattr(arguments, name)) is not None}
    if given.get("k") == "auto":
        given["k"] = None
    return replace(stored_options(bench.project), **given)


def train(arguments: Namespace) -> None:
    """train a tagger on the project's labels"""
    from kinner.app.jobs.workbench import Workbench
    from kinner.app.training import retraining
    from kinner.app.transfer import borrowing
    from kinner.core.tagging.recipes import recipe_named
    from kinner.storage.database.opening import open_project

    with open_project(arguments.project) as project:
        bench = Workbench(project)
        names = ("k", "model", "features", "encoder", "seed", "method", "unit")
        options = _chosen(bench, arguments, *names)
        recipe_named(options.model)
        retraining.require_labels(project, options)
        if options.features != "word2vec":
            options = _with_encoder(bench, options, asked=arguments.encoder)
        with progress_bar() as progress:
            first = run = retraining.retrain(bench, options, progress)
            if not arguments.quick:
                run = retraining.improve(bench, options, run, progress)
        search = borrowing.last_search(project) if options.k is None else None
        result: dict[str, Any] = run.details | {
            "labels": list(run.details["labels"]),
            "train_seconds": first.details["train_seconds"],
            "label_map": borrowing.label_map(project),
            "k_search": [trial._asdict() for trial in search.trials] if search else [],
        }
    lines = [
        "Trained {model} on {sentences} sentences in {train_seconds:.1f} s.".format(**result),
        f"Features: {result['encoder'] or 'basic (gensim vectors); an encoder does much better'}.",
        "K = {k}: {borrowed} borrowed sentences; {unlabelled} unlabelled ones.".format(**result),
        *([str(search.summary())] if search else []),
    ]
    show(arguments, result, "\n".join(lines))


def _with_encoder(bench: Workbench, options: Options, asked: str | None) -> Options:
    from kinner.app.training import encoders
    from kinner.core.tagging.encoder.encoder_files import CHINESE, ENGLISH

    if asked and Path(asked).is_dir():
        return replace(options, encoder=encoders.install(bench, Path(asked)))
    name, present = encoders.wanted_encoder(bench, options)
    if present:
        return options
    try:
        if not asked and name not in (CHINESE, ENGLISH):  # the project may be a stranger's
            raise UserError(
                "The project asks for the encoder {name}. Run `kinner encoder` to get it.",
                name=name,
            )
        _download(name)
    except UserError as error:
        if asked or options.features == "encoder":
            raise
        note(f"{error}\nGoing on with the basic model.")
    return options


def _download(name: str) -> None:
    from kinner.core.tagging.encoder import encoder_files

    megabytes = encoder_files.download_size(name) // 10**6
    note(f"Downloading the encoder {name} ({megabytes} MB), once. None of your text is sent.")
    with progress_bar() as progress:
        encoder_files.download(name, progress=progress)


def encoder(arguments: Namespace) -> None:
    """download a pretrained encoder, or install one from a folder"""
    from kinner.core.tagging.encoder import encoder_files

    if arguments.folder:
        encoder_files.install(arguments.folder, arguments.name)
    elif not encoder_files.find(arguments.name):
        _download(arguments.name)
    files = encoder_files.find(arguments.name)
    folder = str(files and files.folder)
    show(arguments, {"name": arguments.name, "folder": folder}, f"{arguments.name} is in {folder}")


def neighbors(arguments: Namespace) -> None:
    """list the general corpus's sentences nearest to a text"""
    from kinner.app.jobs.workbench import Workbench
    from kinner.app.transfer import preview
    from kinner.core.values import Sentence
    from kinner.storage.database.opening import open_project
    from kinner.storage.documents.loading import totals

    with open_project(arguments.project, read_only=True) as project, progress_bar() as progress:
        if not totals(project, general=True).sentences:
            raise UserError("The general corpus is empty. Add one with `kinner import --general`.")
        bench = Workbench(project)
        options = _chosen(bench, arguments, "method", "unit")
        asked = Sentence(0, 0, 0, arguments.text)
        found = preview.neighbors(bench, options, asked, arguments.k, progress)
    result = [{"text": s.text, "distance": distance, "label": s.spans} for s, distance, _ in found]
    lines = (
        f"{distance:.3f}  {s.text}"
        + "".join(f"  [{s.text[a:b]}: {name}]" for a, b, name in s.spans)
        for s, distance, _ in found
    )
    show(arguments, result, "\n".join(lines))


def export_model(arguments: Namespace) -> None:
    """write the current model to a folder that works without the project"""
    from kinner.app.jobs.workbench import Workbench
    from kinner.app.training import retraining, stored_models
    from kinner.storage.database.opening import open_project
    from kinner.storage.models.runs import required_run

    with open_project(arguments.project) as project, progress_bar() as progress:
        bench, run = Workbench(project), required_run(project)
        retraining.ensure_student(bench, run, progress)
        stored_models.export_model(bench, run, arguments.folder, arguments.with_encoder, progress)
    show(arguments, {"folder": str(arguments.folder)}, f"Wrote {arguments.folder}")

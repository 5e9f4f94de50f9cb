"""`kinner train`, `neighbors`, `encoder` and `export-model`."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kinner.cli.projects import opened
from kinner.cli.terminal import Commands, command, note, progress_bar, show, whole_number
from kinner.core.messages import UserError
from kinner.core.transfer.methods import METHODS, UNITS

if TYPE_CHECKING:
    from kinner.app.training.pipeline import Training
    from kinner.core.scoring.intervals import Interval

_ANSWERS = {"auto": None, "yes": True, "no": False}


def register(commands: Commands) -> None:
    training = command(commands, "train", train)
    training.add_argument("project", type=Path)
    training.add_argument("--k", type=_k, metavar="auto|N", help="neighbors for each sentence")
    training.add_argument("--general-model", choices=_ANSWERS, help="start from it; default: auto")
    training.add_argument("--model", metavar="NAME", help="default: bilstm-cnn-crf")
    training.add_argument("--features", choices=["encoder", "word2vec"])
    training.add_argument("--encoder", metavar="NAME|FOLDER", help="a hub name or a local folder")
    training.add_argument("--seed", type=whole_number)
    training.add_argument("--quick", action="store_true", help="no search for K, no refinement")
    training.add_argument("--no-score", action="store_true", help="skip the held-out score")

    searching = command(commands, "neighbors", neighbors)
    searching.add_argument("project", type=Path)
    searching.add_argument("text")
    searching.add_argument("-k", type=whole_number, default=5)
    for parser in (training, searching):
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


def _given(arguments: Namespace, *names: str) -> dict[str, Any]:
    """Those of the project's training options that the command line overrides."""
    given = {name: value for name in names if (value := getattr(arguments, name)) is not None}
    return given | {"k": None} if given.get("k") == "auto" else given


def train(arguments: Namespace) -> None:
    """train a tagger on the project's labels, and score it"""
    from kinner.project import Project

    choices = _given(arguments, "k", "model", "features", "encoder", "seed", "method", "unit")
    if arguments.general_model:
        choices["general_model"] = _ANSWERS[arguments.general_model]
    with Project(opened(arguments.project)) as project, progress_bar() as progress:
        quick, score = arguments.quick, not arguments.no_score
        project.train(quick=quick, score=score, tell=note, progress=progress, **choices)
    assert project.training
    _show_training(arguments, project.training)


def _show_training(arguments: Namespace, training: Training) -> None:
    details, score, search = training.run.details, training.score, training.search
    names = ("model", "features", "encoder", "seed", "sentences", "k", "borrowed", "unlabelled")
    result = {name: getattr(details, name) for name in names} | {
        "general_model": details.general_model,
        "labels": list(details.labels),
        "train_seconds": training.seconds,
        "label_map": training.label_map,
        "k_search": [trial._asdict() for trial in search.trials] if search else [],
        "score": _bounds(score),
        "in_use": details.worse_than is None,
    }
    if details.relations:
        result["relation_score"] = _bounds(training.relation_score)
    lines = [
        f"Model: {details.model}, over {details.encoder or 'basic features'}"
        + (", starting from the general model." if details.general_model else "."),
        f"K = {details.k}: {details.borrowed} borrowed sentences; "
        f"{details.unlabelled} unlabelled ones.",
    ]
    if search:
        lines.append(str(search.summary()))
    for name, f1 in (("F1", score), ("Relation F1, spans given,", training.relation_score)):
        if f1:
            value, low, high = (100 * share for share in f1)
            lines.append(
                f"{name} on held-out documents: {value:.0f} (95%: {low:.0f} to {high:.0f})."
            )
    show(arguments, result, "\n".join(lines))
    for remark in training.remarks:
        note(remark)


def _bounds(f1: Interval | None) -> dict[str, float] | None:
    return {"f1": f1.value, "low": f1.low, "high": f1.high} if f1 else None


def encoder(arguments: Namespace) -> None:
    """download a pretrained encoder, or install one from a folder"""
    from kinner.app.training.preparing import download_encoder
    from kinner.core.tagging.encoder import encoder_files

    if arguments.folder:
        encoder_files.install(arguments.folder, arguments.name)
    elif not encoder_files.find(arguments.name):
        with progress_bar() as progress:
            download_encoder(arguments.name, note, progress)
    files = encoder_files.find(arguments.name)
    folder = str(files and files.folder)
    show(arguments, {"name": arguments.name, "folder": folder}, f"{arguments.name} is in {folder}")


def neighbors(arguments: Namespace) -> None:
    """list the general corpus's sentences nearest to a text"""
    from kinner.app.jobs.workbench import Workbench
    from kinner.app.training.options import stored_options
    from kinner.app.transfer import preview
    from kinner.core.values import Sentence
    from kinner.storage.documents.loading import totals

    with opened(arguments.project, read_only=True) as project, progress_bar() as progress:
        if not totals(project, general=True).sentences:
            raise UserError("The general corpus is empty. Add one with `kinner import --general`.")
        bench = Workbench(project)
        options = replace(stored_options(project), **_given(arguments, "method", "unit"))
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
    from kinner.project import Project

    with Project(opened(arguments.project)) as project, progress_bar() as bar:
        project.export_model(arguments.folder, with_encoder=arguments.with_encoder, progress=bar)
    show(arguments, {"folder": str(arguments.folder)}, f"Wrote {arguments.folder}")

"""`kinner tag` and `kinner evaluate`."""

from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from kinner.cli.files import (
    declare_reading,
    declare_reviews,
    read_options,
    reading_advice,
    review_filter,
)
from kinner.cli.projects import opened
from kinner.cli.terminal import Commands, command, note, progress_bar, show, whole_number
from kinner.core.formats.registry import WRITE_FORMATS
from kinner.core.messages import UserError
from kinner.core.scoring.counts import Counts, total

if TYPE_CHECKING:
    from kinner.core.tagging.tagger import Tagger


def register(commands: Commands) -> None:
    tagging = command(commands, "tag", tag)
    scoring = command(commands, "evaluate", evaluate)
    for parser in (tagging, scoring):
        parser.add_argument("model", type=Path, metavar="PROJECT|MODEL")
        parser.add_argument("--fast", action="store_true", help="use the light student model")
        declare_reading(parser)
    add = tagging.add_argument
    add("files", type=Path, nargs="+", metavar="FILE", help="files, folders or ZIPs")
    add("-o", "--out", type=Path, required=True, help=".xlsx and .csv get the entity spreadsheet")
    add("--to", metavar="F", help=f"{', '.join(WRITE_FORMATS)}; default: by OUT's extension")
    add("--ray", nargs="?", const="local", metavar="ADDRESS", help="tag on a Ray cluster")
    add("--given-spans", action="store_true", help="keep the input's spans; predict only relations")
    add("--teach", type=whole_number, metavar="N", help="characters of the files to teach --fast")
    declare_reviews(tagging)
    scoring.add_argument("gold", type=Path, nargs="+", metavar="GOLD")


def tag(arguments: Namespace) -> None:
    """tag files with a project's or an exported model; a stopped run resumes"""
    from kinner.app.bulk.tagging import tag_files
    from kinner.app.bulk.teaching import Teaching

    if arguments.teach and not arguments.fast:
        raise UserError("--teach is for the fast model. Add --fast.")
    tagger = _load(arguments.model, fast=arguments.fast)
    teaching = Teaching(lambda: _load(arguments.model, fast=False), arguments.teach)
    with progress_bar() as progress, reading_advice():
        tagged = tag_files(
            tagger,
            arguments.files,
            arguments.out,
            options=read_options(arguments),
            reviews=review_filter(arguments),
            format=arguments.to,
            inputs=[arguments.model],
            ray=arguments.ray,
            given_spans=arguments.given_spans,
            teaching=teaching if arguments.fast else None,
            progress=progress,
        )
    result = {
        "documents": tagged.documents,
        "entities": tagged.entities,
        "resumed": tagged.resumed,
        "taught": tagged.taught,
        "filtered": tagged.filtered,
        "files": list(map(str, tagged.files)),
        "skipped": list(map(str, tagged.read.skipped)),
    }
    counts = [] if arguments.given_spans else [f"{tagged.entities} entities"]
    if tagger.relations:
        result["relations"] = tagged.relations
        counts.append(f"{tagged.relations} relations")
    show(arguments, result, f"Found {' and '.join(counts)} in {tagged.documents} documents.")
    if tagged.resumed:
        note(f"Documents that an earlier run had tagged: {tagged.resumed:,}.")
    if tagged.filtered:
        note(f"Reviews left out: {tagged.filtered.total():,}.")
    for remark in (*tagged.read.messages(), *tagged.written.messages()):
        note(str(remark))


def evaluate(arguments: Namespace) -> None:
    """score a model against a labelled file"""
    from kinner.app.bulk.evaluating import evaluate_files

    tagger, options = _load(arguments.model, fast=arguments.fast), read_options(arguments)
    with progress_bar() as progress, reading_advice():
        found = evaluate_files(tagger, arguments.gold, options=options, progress=progress)
    result: dict[str, object] = {
        **_scores(found.overall),
        "labels": {name: _scores(counts) for name, counts in found.labels.items()},
        "sentences": found.sentences,
        "left_out": found.left_out,
    }
    lines = ["precision    recall        F1      gold", *_rows(found.labels)]
    for key, title, by_type in (
        ("relations", "Relations, from plain text:", found.relations),
        ("relations_given_spans", "Relations, with the spans given:", found.relations_given_spans),
    ):
        if by_type:
            types = {name: _scores(counts) for name, counts in sorted(by_type.items())}
            result[key] = {**_scores(total(by_type.values())), "types": types}
            lines += ["", title, *_rows(by_type)]
    show(arguments, result, "\n".join(lines))
    if found.left_out:
        note(f"Sentences left out because they are not done and checked: {found.left_out:,}.")
    for remark in found.read.messages():
        note(str(remark))


def _load(model: Path, *, fast: bool) -> Tagger:
    if model.is_dir():
        from kinner.core.tagging.model_files import load_model

        return load_model(model, fast=fast)
    from kinner.app.training.retraining import lacks_student
    from kinner.project import Project
    from kinner.storage.models.runs import required_run

    # Only teaching needs the project to itself; plain tagging works while the window has it open.
    with opened(model, read_only=True) as stored:
        if not (fast and lacks_student(stored, required_run(stored))):
            return Project(stored).model(fast=fast)
    with Project(opened(model)) as project, progress_bar() as progress:
        return project.model(fast=True, progress=progress)


def _scores(counts: Counts) -> dict[str, float | None]:
    return {name: getattr(counts, name) for name in ("precision", "recall", "f1", "gold")}


def _rows(by_name: dict[str, Counts]) -> list[str]:
    return [_row(*it) for it in (*sorted(by_name.items()), ("all", total(by_name.values())))]


def _row(name: str, counts: Counts) -> str:
    scores = (counts.precision, counts.recall, counts.f1)
    cells = ["-" if score is None else f"{100 * score:.1f}" for score in scores]
    return " ".join(f"{cell:>9}" for cell in (*cells, counts.gold)) + f"  {name}"

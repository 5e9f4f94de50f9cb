"""`kinner import` and `kinner export`."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path

from kinner.cli.label_mapping import add_map_option, map_advice
from kinner.cli.projects import api_project
from kinner.cli.terminal import Commands, command, note, progress_bar, show, whole_number
from kinner.core.formats.options import BadRecord, ColumnNeeded, LateLabels, ReadOptions
from kinner.core.formats.registry import READ_FORMATS, WRITE_FORMATS
from kinner.core.messages import Message, UserError
from kinner.core.text.review_filter import ReviewFilter, parse_keywords


def register(commands: Commands) -> None:
    _declare_import(command(commands, "import", import_))
    add = command(commands, "export", export).add_argument
    add("project", type=Path, metavar="PROJECT")
    add("out", type=Path, metavar="OUT")
    add("--format", metavar="F", help=f"{', '.join(WRITE_FORMATS)}; default: by OUT's extension")
    add("--suggestions", action="store_true", help="add them, apart from your spans")
    add("--split", type=_shares, metavar="80,10,10", help="write train, dev and test files")
    add("--seed", type=whole_number, default=0, metavar="N", help="of the split")
    add("--general", action="store_true", help="export the general corpora")
    add(
        "--late-labels",
        type=LateLabels,
        choices=list(LateLabels),
        help="for sentences that were done before a label came: they hold none of it, "
        "leave that label out, or leave them out",
    )


def _declare_import(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("project", type=Path, metavar="PROJECT")
    add("files", type=Path, nargs="+", metavar="FILE", help="files, folders or ZIPs")
    add("--general", action="store_true", help="import as a general corpus")
    add("--complete", action="store_true", help="every record is fully labelled")
    add_map_option(parser)
    declare_reading(parser)
    declare_reviews(parser)


def declare_reading(parser: ArgumentParser) -> None:
    """The options of every command that reads files. `read_options` collects them."""
    add = parser.add_argument
    add("--format", metavar="F", help=f"{', '.join(READ_FORMATS)}; default: by content")
    add("--encoding", metavar="E", help="such as utf-8, gbk or big5")
    add("--text-column", metavar="NAME", help="the column or JSON key that holds the text")
    add("--tag-names", metavar="O,B-PER,...", help="what integer tags stand for, from 0")
    add("--lines", action="store_true", help="each line of a text file is a document")
    add("--skip-bad", action="store_true", help="go on without what cannot be read")


def read_options(arguments: Namespace) -> ReadOptions:
    return ReadOptions(
        format=arguments.format,
        encoding=arguments.encoding,
        text_column=arguments.text_column,
        tag_names=tuple(re.findall(r"[^\s,]+", arguments.tag_names or "")),
        skip_bad=arguments.skip_bad,
        lines=arguments.lines or None,
    )


def declare_reviews(parser: ArgumentParser) -> None:
    """The options that `review_filter` collects."""
    add = parser.add_argument_group("leaving out reviews").add_argument
    add("--min-length", type=whole_number, default=0, metavar="N", help="in characters or words")
    add("--max-length", type=whole_number, default=0, metavar="N")
    add("--keywords", default="", metavar="A,B", help="a review must mention one of these")


def review_filter(arguments: Namespace) -> ReviewFilter | None:
    """None if no option limits the reviews."""
    limits = (arguments.min_length, arguments.max_length, parse_keywords(arguments.keywords))
    return ReviewFilter(*limits) if any(limits) else None


@contextmanager
def reading_advice() -> Iterator[None]:
    """Adds to a reader's error the option that gets past it."""
    try:
        yield
    except BadRecord as error:
        raise UserError(
            "{problem} Nothing was changed. Mend it, or add --skip-bad.", problem=error.message
        ) from None
    except ColumnNeeded as error:
        raise UserError("{problem} Use --text-column.", problem=error.message) from None


def import_(arguments: Namespace) -> None:
    """import text or labelled files, creating the project if need be"""
    options = replace(read_options(arguments), label_names=dict(arguments.map))
    reviews = review_filter(arguments)
    is_new = not arguments.project.exists()
    project = api_project(arguments.project, create=True)
    try:
        with project, progress_bar() as bar, reading_advice():
            own = [] if arguments.general else project.labels
            summary = project.import_files(
                arguments.files,
                complete=arguments.complete or None,
                general=arguments.general,
                options=options,
                reviews=reviews,
                parallel=True,
                progress=bar,
            )
    except BaseException:
        if is_new:
            arguments.project.resolve().unlink()
        raise
    report = summary.report
    result = asdict(summary.stored) | {"blank": summary.blank, "filtered": summary.filtered}
    result |= {"formats": report.formats, "encodings": report.encodings, "losses": report.losses}
    show(arguments, result | {"skipped": list(map(str, report.skipped))}, str(summary.headline()))
    for remark in summary.remarks():
        note(str(remark))
    if own and summary.stored.documents:
        _note_new_labels(sorted(summary.labels), own)


def _note_new_labels(theirs: list[str], own: list[str]) -> None:
    from kinner.app.files.label_names import proposed_names

    if proposed := proposed_names(theirs, own):
        advice = map_advice(proposed) or "If they mean labels of yours, pass: --map THEIRS=OURS"
        note(f"New labels: {', '.join(proposed)}. {advice}")
        note("For this import, undo it in the window first, or merge them on the Labels page.")


def export(arguments: Namespace) -> None:
    """export the documents with your labels"""
    from kinner.app.files.exporting import LateLabelsUnsettled, headline

    foreseen: list[str] = []

    def foresee(loss: Message) -> None:
        foreseen.append(str(loss))
        note(loss)

    with api_project(arguments.project, read_only=True) as project, progress_bar() as bar:
        try:
            report = project.export(
                arguments.out,
                format=arguments.format,
                split=arguments.split,
                seed=arguments.seed,
                suggestions=arguments.suggestions,
                general=arguments.general,
                late_labels=arguments.late_labels,
                tell=foresee,
                progress=bar,
            )
        except LateLabelsUnsettled as error:
            raise UserError(
                "{problem} Nothing was written. Recheck them in the window, or add --late-labels "
                "absent (they hold none of these), omit (leave these labels out) or skip (leave "
                "these sentences out).",
                problem=error.message,
            ) from None
    files = [str(path) for path in report.written]
    result = {"documents": report.documents, "format": report.formats[0], "files": files}
    show(arguments, result | {"losses": report.losses}, str(headline(report)))
    for line in map(str, report.messages()):
        if line not in foreseen:
            note(line)


def _shares(text: str) -> tuple[float, ...]:
    parts = re.split(r"\s*[,/:]\s*", text.strip())
    if len(parts) not in (2, 3) or not all(re.fullmatch(r"\d*\.?\d+", it) for it in parts):
        raise ArgumentTypeError(f"{text!r} is not two or three shares, such as 80,10,10")
    return (*map(float, parts), 0.0)[:3]

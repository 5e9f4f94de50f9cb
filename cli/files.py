"""`kinner import` and `kinner export`."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from kinner.cli.terminal import Commands, command, note, progress_bar, show, whole_number
from kinner.core.formats.options import (
    BadRecord,
    ColumnNeeded,
    ReadOptions,
    WriteOptions,
)
from kinner.core.formats.registry import READ_FORMATS, WRITE_FORMATS
from kinner.core.messages import UserError
from kinner.core.text.review_filter import ReviewFilter, parse_keywords

_WORTH_A_WORKER = 5_000_000  # bytes; it then reads while this process stores


def register(commands: Commands) -> None:
    _declare_import(command(commands, "import", import_))
    add = command(commands, "export", export).add_argument
    add("project", type=Path, metavar="PROJECT")
    add("out", type=Path, metavar="OUT")
    add("--format", metavar="F", help=f"{', '.join(WRITE_FORMATS)}; default: by OUT's extension")
    add("--suggestions", action="store_true", help="add the model's, apart from your spans")
    add("--split", type=_shares, metavar="80,10,10", help="write train, dev and test files")
    add("--seed", type=whole_number, default=0, metavar="N", help="of the split")
    add("--general", action="store_true", help="export the general corpora")


def _declare_import(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("project", type=Path, metavar="PROJECT")
    add("files", type=Path, nargs="+", metavar="FILE", help="files, folders or ZIPs")
    add("--general", action="store_true", help="import as a general corpus")
    add("--complete", action="store_true", help="every record is fully labelled")
    add("--format", metavar="F", help=f"{', '.join(READ_FORMATS)}; default: by content")
    add("--encoding", metavar="E", help="such as utf-8, gbk or big5")
    add("--text-column", metavar="NAME", help="the column or JSON key that holds the text")
    add("--tag-names", metavar="O,B-PER,...", help="what integer tags stand for, from 0")
    add("--lines", action="store_true", help="each line of a text file is a document")
    add("--skip-bad", action="store_true", help="go on without records that cannot be read")
    add = parser.add_argument_group("leaving out reviews").add_argument
    add("--min-length", type=whole_number, default=0, metavar="N", help="in characters or words")
    add("--max-length", type=whole_number, default=0, metavar="N")
    add("--keywords", default="", metavar="A,B", help="a review must mention one of these")


def import_(arguments: Namespace) -> None:
    """import text or labelled files, creating the project if need be"""
    from kinner.app.files.importing import import_files
    from kinner.app.jobs.workbench import Workbench
    from kinner.app.jobs.workers import ProcessRunner, Runner
    from kinner.storage.database.opening import open_project

    options = ReadOptions(
        format=arguments.format,
        encoding=arguments.encoding,
        text_column=arguments.text_column,
        tag_names=tuple(re.findall(r"[^\s,]+", arguments.tag_names or "")),
        complete=arguments.complete or None,
        skip_bad=arguments.skip_bad,
        lines=arguments.lines or None,
    )
    limits = (arguments.min_length, arguments.max_length, parse_keywords(arguments.keywords))
    reviews = ReviewFilter(*limits) if any(limits) else None
    size = sum(path.stat().st_size for path in arguments.files)
    runner = ProcessRunner() if size > _WORTH_A_WORKER else Runner()
    is_new = not arguments.project.exists()
    project = open_project(arguments.project, create=True)
    try:
        with project, closing(runner), progress_bar() as bar:
            summary = import_files(
                Workbench(project, runner),
                arguments.files,
                general=arguments.general,
                options=options,
                reviews=reviews,
                progress=bar,
            )
    except BaseException as error:
        if is_new:
            project.path.unlink()
        if isinstance(error, BadRecord):
            raise UserError(
                "{problem} Nothing was imported. Mend it, or add --skip-bad.", problem=error.message
            ) from None
        if isinstance(error, ColumnNeeded):
            raise UserError("{problem} Use --text-column.", problem=error.message) from None
        raise
    report = summary.report
    result = asdict(summary.stored) | {"blank": summary.blank, "filtered": summary.filtered}
    result |= {"formats": report.formats, "encodings": report.encodings, "losses": report.losses}
    show(arguments, result, str(summary.headline()))
    for remark in summary.remarks():
        note(str(remark))


def export(arguments: Namespace) -> None:
    """export the documents with your labels"""
    from kinner.app.files.exporting import export_files, headline
    from kinner.app.jobs.workbench import Workbench
    from kinner.storage.database.opening import open_project

    with open_project(arguments.project, read_only=True) as project, progress_bar() as bar:
        report = export_files(
            Workbench(project),
            arguments.out,
            WriteOptions(arguments.format, arguments.split, arguments.seed),
            general=arguments.general,
            suggestions=arguments.suggestions,
            progress=bar,
        )
    files = [str(path) for path in report.written]
    result = {"documents": report.documents, "format": report.formats[0], "files": files}
    show(arguments, result | {"losses": report.losses}, str(headline(report)))
    for remark in report.messages():
        note(str(remark))


def _shares(text: str) -> tuple[float, ...]:
    parts = re.split(r"\s*[,/:]\s*", text.strip())
    if len(parts) not in (2, 3) or not all(re.fullmatch(r"\d*\.?\d+", it) for it in parts):
        raise ArgumentTypeError(f"{text!r} is not two or three shares, such as 80,10,10")
    return (*map(float, parts), 0.0)[:3]

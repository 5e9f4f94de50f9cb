"""`kinner entities`."""

from argparse import ArgumentTypeError, Namespace
from pathlib import Path

from kinner.cli.projects import opened
from kinner.cli.terminal import Commands, command, note, progress_bar, show


def register(commands: Commands) -> None:
    parser = command(commands, "entities", entities)
    parser.add_argument("project", type=Path)
    parser.add_argument("out", type=Path, help=".xlsx, .csv or .html")
    parser.add_argument("--as-is", action="store_true", help="do not finish the tagging first")
    parser.add_argument("--search", default="", metavar="TEXT", help="only names that contain it")
    parser.add_argument("--label", metavar="NAME", help="only entities with this label")
    parser.add_argument(
        "--new-since", metavar="IMPORT", help="only entities that no import before this one has"
    )
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--no-suggestions", action="store_true", help="only your own spans")
    which.add_argument(
        "--min-confidence",
        type=_share,
        default=0.0,
        metavar="P",
        help="leave out suggestions below this confidence, from 0 to 1",
    )


def entities(arguments: Namespace) -> None:
    """finish the tagging and write the entities as a spreadsheet or a web page"""
    from kinner.app.entities.reporting import export_report, needs_tagging, selection_named
    from kinner.app.jobs.workbench import Workbench
    from kinner.core.entities.counting import Scope
    from kinner.core.entities.wording import ENGLISH, summary

    scope = Scope(min_confidence=None if arguments.no_suggestions else arguments.min_confidence)
    # Only tagging needs the project to itself; a plain report works while the window has it open.
    with opened(arguments.project, read_only=True) as project:
        selection = selection_named(project, arguments.search, arguments.label, arguments.new_since)
        finish = not arguments.as_is and needs_tagging(project, scope)
    with opened(arguments.project, read_only=not finish) as project, progress_bar() as bar:
        report = export_report(
            Workbench(project),
            arguments.out,
            scope,
            selection=selection,
            finish=finish,
            progress=bar,
        )
    files = [str(path) for path in report.files]
    result = report._asdict() | {"files": files, "coverage": report.coverage._asdict()}
    text = (
        f"Wrote {report.mentions:,} mentions of {report.entities:,} entities in "
        f"{report.documents:,} documents to {', '.join(files)}.\n"
        f"{summary(report.coverage, ENGLISH)}"
    )
    show(arguments, result, text)
    for caveat in report.caveats:
        note(caveat)


def _share(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or float(text) > 1:
        raise ArgumentTypeError(f"{text!r} is not a number from 0 to 1")
    return float(text)

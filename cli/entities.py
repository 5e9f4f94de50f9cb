"""`kinner entities`, `kinner aliases` and `kinner register`."""

from argparse import ArgumentTypeError, BooleanOptionalAction, Namespace
from collections import defaultdict
from pathlib import Path

from kinner.cli.projects import api_project, opened
from kinner.cli.terminal import Commands, command, note, progress_bar, show


def register(commands: Commands) -> None:
    parser = command(commands, "entities", entities)
    parser.add_argument("project", type=Path)
    parser.add_argument("out", type=Path, help=".xlsx, .csv or .html")
    parser.add_argument("--as-is", action="store_true", help="do not finish the tagging first")
    parser.add_argument("--search", default="", metavar="TEXT", help="only names that contain it")
    parser.add_argument("--label", metavar="NAME", help="only entities with this label")
    parser.add_argument(
        "--new-since", metavar="WHEN", help="only entities first seen from this date or import on"
    )
    parser.add_argument(
        "--dates", choices=("day-first", "month-first"), help="how to read 03/04/2026; remembered"
    )
    parser.add_argument(
        "--in-register", action=BooleanOptionalAction, help="only entities in, or not in, yours"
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
    parser = command(commands, "aliases", aliases)
    parser.add_argument("project", type=Path)
    parser.add_argument("--label", metavar="NAME", help="only entities with this label")
    parser = command(commands, "register", own_register)
    parser.add_argument("project", type=Path)
    parser.add_argument("file", type=Path, help=".xlsx or .csv with ids, names and aliases")
    parser.add_argument("--label", metavar="NAME", default="", help="for rows that have none")
    parser.add_argument("--dictionary", action="store_true", help="also suggest its names")


def entities(arguments: Namespace) -> None:
    """finish the tagging and write the entities as a spreadsheet or a web page"""
    from kinner.core.entities.wording import ENGLISH, summary

    if arguments.dates:
        with api_project(arguments.project) as project:
            project.settle_dates(day_first=arguments.dates == "day-first")
    # Only tagging needs the project to itself; a plain report works while the window has it open.
    with api_project(arguments.project, read_only=True) as project:
        finish = not (arguments.as_is or arguments.no_suggestions) and project.awaits_tagging
    with api_project(arguments.project, read_only=not finish) as project, progress_bar() as bar:
        report = project.export_entities(
            arguments.out,
            min_confidence=None if arguments.no_suggestions else arguments.min_confidence,
            as_is=not finish,
            search=arguments.search,
            label=arguments.label,
            new_since=arguments.new_since,
            in_register=arguments.in_register,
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


def aliases(arguments: Namespace) -> None:
    """list the names that may mean the same entity, and merge nothing"""
    from kinner.app.entities.live_count import LiveCount
    from kinner.app.entities.proposing import CANDIDATES, WORTH_ASKING, propose_aliases
    from kinner.app.entities.reporting import selection_named
    from kinner.app.jobs.workbench import Workbench
    from kinner.core.entities.counting import EVERYTHING

    with opened(arguments.project, read_only=True) as project, progress_bar() as bar:
        selection = selection_named(project, label=arguments.label)
        counted = LiveCount(project).overview(EVERYTHING, bar)
        proposals = propose_aliases(Workbench(project), counted, selection.label, bar)
    candidates = defaultdict(list)
    for first, second, score in proposals:
        for one, other in ((first, second), (second, first)):
            candidates[one.identity].append({"name": other.text, "score": round(score, 4)})
    names = [
        {"name": it.text, "label": it.label, "candidates": candidates[it.identity][:CANDIDATES]}
        for it in selection.of(counted.entities)
    ]
    lines = (
        f"{score:.2f}\t{first.label}\t{first.text}\t{second.text}"
        for first, second, score in proposals
        if score >= WORTH_ASKING
    )
    show(arguments, {"names": names}, "\n".join(lines) or "No names look alike.")


def own_register(arguments: Namespace) -> None:
    """import your own register of ids, names and aliases"""
    from kinner.app.entities.register_files import read_register_rows
    from kinner.app.jobs.workbench import Workbench
    from kinner.core.entities.register_rows import guess_layout, listed_entities
    from kinner.storage.annotations.own_register import import_register

    with opened(arguments.project) as project:
        rows = read_register_rows(Workbench(project), arguments.file)
        listed = listed_entities(rows, guess_layout(rows), arguments.label.strip())
        name = arguments.file.name
        stored = import_register(project, name, listed, as_dictionary=arguments.dictionary)
    text = f"Added {stored.added:,} entities and updated {stored.updated:,}."
    show(arguments, stored._asdict(), text)


def _share(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or float(text) > 1:
        raise ArgumentTypeError(f"{text!r} is not a number from 0 to 1")
    return float(text)

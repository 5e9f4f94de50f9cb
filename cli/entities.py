"""`kinner entities` and `kinner merge`."""

from argparse import ArgumentTypeError, Namespace
from pathlib import Path

from kinner.cli.terminal import Commands, command, note, progress_bar, show


def register(commands: Commands) -> None:
    parser = command(commands, "entities", entities)
    parser.add_argument("project", type=Path)
    parser.add_argument("out", type=Path, help=".xlsx, .csv or .html")
    parser.add_argument("--as-is", action="store_true", help="do not finish the tagging first")
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--no-suggestions", action="store_true", help="only your own spans")
    which.add_argument(
        "--min-confidence",
        type=_share,
        default=0.0,
        metavar="P",
        help="leave out suggestions below this confidence, from 0 to 1",
    )
    parser = command(commands, "merge", merge)
    parser.add_argument("project", type=Path)
    parser.add_argument("file", type=Path, help="a colleague's project or export")
    parser.add_argument("--complete", action="store_true", help="records without spans are done")
    parser.add_argument("--dry-run", action="store_true", help="only show the agreement")


def entities(arguments: Namespace) -> None:
    """finish the tagging and write the entities as a spreadsheet or a web page"""
    from kinner.app.entities.reporting import export_report, needs_tagging
    from kinner.app.jobs.workbench import Workbench
    from kinner.core.entities.counting import Scope
    from kinner.core.entities.wording import ENGLISH, summary
    from kinner.storage.database.opening import open_project

    scope = Scope(min_confidence=None if arguments.no_suggestions else arguments.min_confidence)
    # Only tagging needs the project to itself; a plain report works while the window has it open.
    with open_project(arguments.project, read_only=True) as project:
        finish = not arguments.as_is and needs_tagging(project, scope)
    with open_project(arguments.project, read_only=not finish) as project, progress_bar() as bar:
        report = export_report(
            Workbench(project), arguments.out, scope, finish=finish, progress=bar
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


def merge(arguments: Namespace) -> None:
    """merge a colleague's work and show how far you agree"""
    from kinner.app.jobs.workbench import Workbench
    from kinner.app.teamwork import merging
    from kinner.storage.database.opening import open_project

    with open_project(arguments.project, read_only=arguments.dry_run) as project:
        bench = Workbench(project)
        with progress_bar() as bar:
            plan = merging.plan_merge(
                bench, arguments.file, complete=arguments.complete, progress=bar
            )
        if not arguments.dry_run:
            merging.merge(bench, plan)
    size, scores = plan.agreement
    lines = list(map(str, plan.summary()))
    if size:
        lines += ["", f"Agreement on the {size:,} sentences that you both have done:"]
        lines.append("   yours  theirs    same  span F1  kappa")
        for label, mine, theirs, shared, f1, kappa in scores:
            first = "-" if f1 is None else f"{100 * f1:.1f}"
            second = "-" if kappa is None else f"{kappa:.2f}"
            lines.append(f"{mine:8}{theirs:8}{shared:8}{first:>9}{second:>7}  {label or 'all'}")
    if arguments.dry_run:
        lines.append("Nothing was changed.")
    elif plan.differences:
        lines.append("Settle the differences in the window: File > Differences and agreement.")
    result = {name: getattr(plan, name) for name in ("spans", "done", "differences", "unplaced")}
    result |= {"new_documents": len(plan.new), "new_labels": list(plan.new_labels)}
    result |= {"compared": size, "agreement": [score._asdict() for score in scores]}
    show(arguments, result, "\n".join(lines))


def _share(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or float(text) > 1:
        raise ArgumentTypeError(f"{text!r} is not a number from 0 to 1")
    return float(text)

"""`kinner deal`, `kinner share` and `kinner merge`."""

from argparse import ArgumentTypeError, Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kinner.cli.label_mapping import add_map_option, map_advice
from kinner.cli.projects import opened
from kinner.cli.terminal import Commands, command, progress_bar, show
from kinner.core.teamwork.dealing import USUAL_OVERLAP

if TYPE_CHECKING:
    from kinner.app.teamwork.merging import Plan
    from kinner.core.teamwork.agreement import Agreement, Score


def register(commands: Commands) -> None:
    parser = command(commands, "deal", deal)
    parser.add_argument("project", type=Path)
    parser.add_argument("folder", type=Path, help="where each person's file goes")
    parser.add_argument("people", nargs="+", metavar="NAME")
    parser.add_argument(
        "--overlap",
        type=_percent,
        default=USUAL_OVERLAP,
        metavar="PERCENT",
        help="the share of the documents that everyone gets (default: %(default)s)",
    )
    parser = command(commands, "share", share)
    parser.add_argument("project", type=Path)
    parser.add_argument("out", type=Path, help="the new project")
    parser = command(commands, "merge", merge)
    parser.add_argument("project", type=Path)
    parser.add_argument("files", type=Path, nargs="+", help="colleagues' projects or exports")
    parser.add_argument("--complete", action="store_true", help="records without spans are done")
    parser.add_argument("--dry-run", action="store_true", help="only show the agreement")
    add_map_option(parser)


def deal(arguments: Namespace) -> None:
    """deal the documents out to named people, as one project each"""
    from kinner.app.teamwork.dealing import deal_out, document_sizes, plan_deal

    with opened(arguments.project) as project, progress_bar() as bar:
        hands = plan_deal(document_sizes(project), arguments.people, arguments.overlap)
        paths = deal_out(project, arguments.folder, hands, bar)
    files = [
        {"person": person, "file": str(path), "sentences": sentences}
        | {"own_documents": len(own), "common_documents": len(common)}
        for (person, own, common, sentences), path in zip(hands, paths, strict=True)
    ]
    line = (
        "{file}: {own_documents:,} + {common_documents:,} documents, {sentences:,} sentences to do"
    )
    show(arguments, {"files": files}, "\n".join(map(line.format_map, files)))


def share(arguments: Namespace) -> None:
    """write a copy for a colleague, without removed documents, undo or models"""
    from kinner.app.teamwork.dealing import copy_for_colleague

    with opened(arguments.project, read_only=True) as project, progress_bar() as bar:
        out = copy_for_colleague(project, arguments.out, bar)
    show(arguments, {"file": str(out)}, f"Wrote {out}.")


def merge(arguments: Namespace) -> None:
    """merge colleagues' work and show how far you agree"""
    from kinner.app.jobs.workbench import Workbench
    from kinner.app.teamwork import merging

    request = merging.Request(arguments.files, arguments.complete, dict(arguments.map))
    with opened(arguments.project, read_only=arguments.dry_run) as project:
        with progress_bar() as bar:
            plan = merging.plan_merge(bench := Workbench(project), request, bar)
        differences = plan.differences if arguments.dry_run else merging.merge(bench, plan)
    lines = [*map(str, plan.summary()), *_tables(plan)]
    if advice := map_advice({k: v for k, v in plan.proposed.items() if k in plan.new_labels}):
        lines.append(advice if arguments.dry_run else f"{advice} (after Undo in the window)")
    if arguments.dry_run:
        lines.append("Nothing was changed.")
    elif differences:
        lines.append("Settle the differences in the window: File > Differences and agreement.")
    result = {name: getattr(plan, name) for name in ("spans", "done", "differences", "unplaced")}
    result |= {"new_documents": len(plan.new), "new_labels": list(plan.new_labels)}
    result |= {"proposed_map": plan.proposed, **_as_json(plan.agreement)}
    if plan.round.relations:
        result["relation_agreement"] = [it._asdict() for it in plan.round.relations]
    result["people"] = [it._asdict() for it in plan.round.people]
    result["pairs"] = [{"between": [a or None, b], **_as_json(it)} for a, b, it in plan.round.pairs]
    show(arguments, result, "\n".join(lines))


def _tables(plan: Plan) -> list[str]:
    (size, scores), team = plan.agreement, len(plan.round.people) > 1
    lines = [
        f"{name}: {done:,} of {count:,} done" for name, count, done in plan.round.people if team
    ]
    if size and team:
        lines += ["", f"Agreement on the {size:,} sentences that two or more have done:"]
        lines.append("  span F1  kappa")
        lines += (f"{_figures(it)}  {it.label or 'all'}" for it in scores)
        lines.append("")
        lines += (
            f"{_figures(it.scores[-1])}  {a or 'you'} and {b}" for a, b, it in plan.round.pairs
        )
    elif size:
        lines += ["", f"Agreement on the {size:,} sentences that you both have done:"]
        lines.append("   yours  theirs    same  span F1  kappa")
        for it in scores:
            lines.append(
                f"{it.mine:8}{it.theirs:8}{it.shared:8}{_figures(it)}  {it.label or 'all'}"
            )
    return lines


def _figures(score: Score) -> str:
    f1 = "-" if score.f1 is None else f"{100 * score.f1:.1f}"
    kappa = "-" if score.kappa is None else f"{score.kappa:.2f}"
    return f"{f1:>9}{kappa:>7}"


def _as_json(agreement: Agreement) -> dict[str, Any]:
    return {"compared": agreement.sentences, "agreement": [it._asdict() for it in agreement.scores]}


def _percent(text: str) -> int:
    if not (number := text.removesuffix("%")).isdecimal() or int(number) > 100:
        raise ArgumentTypeError(f"{text!r} is not a whole percentage from 0 to 100")
    return int(number)

"""`kinner compare`."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from kinner.cli.projects import opened
from kinner.cli.terminal import Commands, command, progress_bar, show, whole_number
from kinner.core.classifying.values import CLASSIFIERS
from kinner.core.tagging.recipes import RECIPES

if TYPE_CHECKING:
    from kinner.app.training.comparing_jobs import Result


def register(commands: Commands) -> None:
    parser = command(commands, "compare", compare)
    parser.add_argument("project", type=Path)
    parser.add_argument(
        "names",
        nargs="*",
        metavar="MODEL_NAME",
        help=f"taggers (default: all): {', '.join(RECIPES)}; classifiers: {', '.join(CLASSIFIERS)}",
    )
    parser.add_argument("--features", choices=["encoder", "word2vec"])
    parser.add_argument("--seed", type=whole_number)


def compare(arguments: Namespace) -> None:
    """cross-validate models on the same folds of the project's labels"""
    from kinner.app.jobs.workbench import Workbench
    from kinner.app.training import comparing
    from kinner.app.training.options import stored_options

    given = {n: value for n in ("features", "seed") if (value := getattr(arguments, n)) is not None}
    with opened(arguments.project, read_only=True) as project, progress_bar() as progress:
        options = replace(stored_options(project), **given)
        names = arguments.names or list(RECIPES)
        results = comparing.compare(Workbench(project), options, names, progress)
    lines = []
    if taggers := [it for it in results if not it.is_classifier]:
        lines += _table(("Model", "F1", "Train s", "Chars/s"), taggers)
        encoder = "with" if any(it.encoder for it in taggers) else "without"
        lines.append(
            f"Scored on {taggers[0].scored:,} held-out sentences, {encoder} the encoder. "
            "Adopt one with `kinner train --model NAME`."
        )
    if classifiers := [it for it in results if it.is_classifier]:
        lines += _table(("Classifier", "Accuracy", "Train s", "Mentions/s"), classifiers)
        lines.append(f"Scored on {classifiers[0].scored:,} held-out mentions.")
    records = [it._asdict() | {"score": it.score._asdict()} for it in results]
    show(arguments, records, "\n".join(lines))


def _table(header: tuple[str, ...], results: list[Result]) -> list[str]:
    rows = [(result.name, *result.figures) for result in results]
    return ["{:<22}{:>12}{:>10}{:>12}".format(*row) for row in (header, *rows)]

"""Which label a stretch of text should have, learned from the user's own spans."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from kinner.app.jobs.workbench import Workbench, reader
from kinner.app.jobs.workers import Lane
from kinner.core.classifying.values import CLASSIFIERS, Example, Guess, Phrase, split_kind
from kinner.core.progress import SILENT, Progress
from kinner.storage.annotations.annotating import Mention
from kinner.storage.annotations.classifier_examples import newest_mentions
from kinner.storage.project import Project, Setting

if TYPE_CHECKING:
    from kinner.core.classifying.classifier import Classifier

MOST_EXAMPLES = 5000
_CHOSEN = Setting("classifier", str, "")
_last: dict[tuple[str, tuple[Example, ...]], Classifier] = {}  # kept warm in a worker


def chosen_classifier(project: Project) -> str:
    name = project.get(_CHOSEN)
    return name if name in CLASSIFIERS else CLASSIFIERS[0]


def choose_classifier(project: Project, name: str) -> None:
    project.put(_CHOSEN, name)


def current_classifier(bench: Workbench, progress: Progress = SILENT) -> Classifier | None:
    """Fitted on the spans as they are now; None if there is none."""
    return bench.runner.call(Lane.FILES, _fit, bench.project.path, progress=progress)


def rank_labels(
    bench: Workbench, mentions: Sequence[str], progress: Progress = SILENT
) -> list[list[Guess]]:
    """For each text, the labels that have spans, likeliest first."""
    return bench.runner.call(Lane.FILES, _rank, bench.project.path, mentions, progress=progress)


def second_opinions(bench: Workbench, progress: Progress = SILENT) -> dict[Mention, list[Guess]]:
    """The newest checked spans, each typed by a classifier that has not seen its string."""
    return bench.runner.call(Lane.FILES, _opinions, bench.project.path, progress=progress)


def _fit(path: Path, progress: Progress) -> Classifier | None:
    from kinner.core.classifying.fitting import fit

    project = reader(path)
    examples = [*newest_mentions(project, MOST_EXAMPLES, checked=True).values()]
    examples += newest_mentions(project, MOST_EXAMPLES - len(examples), checked=False).values()
    if not examples:
        return None
    key = (chosen_classifier(project), tuple(examples))
    if key not in _last:
        _last.clear()
        _last[key] = fit(*key, progress=progress)
    return _last[key]


def _rank(path: Path, mentions: Sequence[str], progress: Progress) -> list[list[Guess]]:
    classifier = _fit(path, progress)
    return [classifier.rank(Phrase(text)) if classifier else [] for text in mentions]


def _opinions(path: Path, progress: Progress) -> dict[Mention, list[Guess]]:
    from kinner.core.classifying.fitting import held_out_guesses

    project = reader(path)
    mentions = newest_mentions(project, MOST_EXAMPLES, checked=True)
    examples = [
        Example(phrase._replace(kind=split_kind(label)[1]), label)
        for phrase, label in mentions.values()
    ]
    guesses = held_out_guesses(chosen_classifier(project), examples, progress=progress)
    return dict(zip(mentions, guesses, strict=True))

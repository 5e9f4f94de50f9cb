"""Jobs that judge a run by twins: models of its recipe that have not seen what they predict."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from kinner.app.training.options import Options
from kinner.app.training.snapshot import Snapshot
from kinner.core.messages import Message
from kinner.core.progress import Progress
from kinner.core.scoring.estimate import HeldOut, Opinion, held_out_groups
from kinner.core.scoring.folds import folds
from kinner.core.values import Sentence
from kinner.storage.models.runs import Run

if TYPE_CHECKING:
    from kinner.core.tagging.tagger import Tagger

_OPINION_FOLDS = 3
_CURVE_SHARES = (0.125, 0.25, 0.5, 1.0)


def held_out(
    path: Path, options: Options, run: Run, progress: Progress
) -> tuple[list[HeldOut], bool]:
    """Predictions to score a run by, and whether they are for audit sentences."""
    progress.update(0, Message("Scoring the model"))
    snapshot = Snapshot(path, options)
    groups, audited = held_out_groups(snapshot.labelled)
    found = []
    for group, part in steps(groups, progress):
        # Labelling may have gone on since the run; a twin must not know more than it did.
        kept = without(snapshot.labelled, group)[: run.details["sentences"]]
        twin = _twin(snapshot, kept, group, run.details["k"], bool(run.details["unlabelled"]), part)
        found += _predict(twin, group)
    return found, audited


def curve(path: Path, options: Options, progress: Progress) -> list[tuple[int, list[HeldOut]]]:
    """The same held-out sentences, predicted from ever more labelled ones and nothing else."""
    progress.update(0, Message("Drawing the learning curve"))
    snapshot = Snapshot(path, options)
    groups, _ = held_out_groups(snapshot.labelled)
    points = []
    for share in _CURVE_SHARES if groups else ():
        found = []
        for group, part in steps(groups, progress.part(share / 2, share)):
            rest = without(snapshot.labelled, group)
            kept = rest[: round(share * len(rest))]
            found += _predict(_twin(snapshot, kept, group, 0, False, part), group)
        points.append((len(kept), found))
    return points


def opinions(path: Path, options: Options, progress: Progress) -> dict[int, tuple[str, Opinion]]:
    """For each labelled sentence, its text and an out-of-fold view of it."""
    progress.update(0, Message("Checking your labels"))
    snapshot = Snapshot(path, options)
    own = [sentence for sentence in snapshot.labelled if not sentence.unchecked]
    groups = [[own[i] for i in group] for group in folds([s.text for s in own], _OPINION_FOLDS)]
    found = {}
    for group, part in steps(groups, progress):
        if twin := _twin(snapshot, without(own, group), group, 0, False, part):
            assessed = twin.assess([sentence.sample(snapshot.label_ids) for sentence in group])
            for (sentence, predicted), it in zip(_predict(twin, group), assessed, strict=True):
                found[sentence.id] = sentence.text, Opinion(predicted, it)
    return found


def steps(
    groups: list[list[Sentence]], progress: Progress
) -> Iterator[tuple[list[Sentence], Progress]]:
    for number, group in enumerate(groups):
        yield group, progress.part(number / len(groups), (number + 1) / len(groups)).muted()


def without(labelled: Sequence[Sentence], group: Sequence[Sentence]) -> list[Sentence]:
    """Shuffled, and also without other copies of the group's texts."""
    hidden = {sentence.text for sentence in group}
    rest = [sentence for sentence in labelled if sentence.text not in hidden]
    return random.Random(0).sample(rest, len(rest))


def _twin(
    snapshot: Snapshot,
    kept: Sequence[Sentence],
    group: Sequence[Sentence],
    k: int,
    refined: bool,
    progress: Progress,
) -> Tagger | None:
    """None if `kept` has nothing to teach."""
    from kinner.core.tagging.training import refine, train

    if not any(sentence.spans for sentence in kept):
        return None
    hidden = {sentence.text for sentence in group}
    lesson = replace(
        snapshot.lesson(0),
        own=[sentence.sample(snapshot.label_ids) for sentence in kept],
        borrowed=[sample for sample in snapshot.borrowed(k, kept) if sample.text not in hidden],
    )
    if not refined:
        return train(lesson, progress)
    texts = [sentence.text for sentence in snapshot.untouched if sentence.text not in hidden]
    return refine(lesson, texts, progress)


def _predict(twin: Tagger | None, group: Sequence[Sentence]) -> list[HeldOut]:
    if twin is None:
        return [HeldOut(sentence, ()) for sentence in group]
    predictions = twin.predict([sentence.text for sentence in group])
    return [HeldOut(s, it.suggestions) for s, it in zip(group, predictions, strict=True)]

"""Learning from unlabelled text: several teachers label it, and a new model learns from them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from kinner.core.messages import Message
from kinner.core.progress import SILENT, Progress
from kinner.core.tagging.fitting import Mix
from kinner.core.tagging.nesting import nests
from kinner.core.tagging.swapping import swap_mentions
from kinner.core.tagging.tagger import Tagger
from kinner.core.tagging.training import BORROWING, Lesson, train_with
from kinner.core.values import Prediction, Sample, Span, overlap

TEACHERS = 3
TEACHER_EFFORT = 0.7
SWAPPING = Mix(ratio=1.0)
SELF_TRAINING = Mix(ratio=3.0)
SWAPPED_SENTENCES = 400  # at most: the encoder has to read each
_LEAST_VOTE = 0.3  # the teachers' mean confidence


def refine(lesson: Lesson, unlabelled: Sequence[str], progress: Progress = SILENT) -> Tagger:
    """Learn again, also from what the teachers find in `unlabelled`.

    The result is never much better than its teachers, so they have the swapped mentions too.
    """
    lesson = replace(lesson.with_own(), brisk=True)
    progress.update(0, Message("Learning from {count} unlabelled sentences", count=len(unlabelled)))
    count = min(2 * len(lesson.own), SWAPPED_SENTENCES)
    swapped = (swap_mentions(lesson.own, count, lesson.seed), SWAPPING)
    # Several pay only over an encoder: without one, a teacher's faults are its words', not luck.
    teachers, part = [], progress.part(0, 0.3).muted()
    for number in range(count := TEACHERS if lesson.encoder else 1):
        effort = TEACHER_EFFORT if count > 1 else 1
        seeded = replace(lesson, seed=lesson.seed + 1000 * number, effort=effort)
        others = [(lesson.borrowed, BORROWING), swapped]
        teachers.append(train_with(seeded, others, part.step(number, count)))
    guessed = guesses(teachers, unlabelled, progress.part(0.3, 0.7))
    others = [([*guessed, *lesson.borrowed], SELF_TRAINING), swapped]
    return train_with(lesson, others, progress.part(0.7, 1).muted())


def guesses(
    teachers: Sequence[Tagger], texts: Sequence[str], progress: Progress, *, keep: bool = True
) -> list[Sample]:
    """The texts as the teachers label them together. With `keep`, features are cached."""
    # Only the first teacher waits for the encoder.
    parts = (progress.part(0, 1), *[progress.part(1, 1)] * (len(teachers) - 1))
    opinions = [
        it.predict(texts, part, keep=keep) for it, part in zip(teachers, parts, strict=True)
    ]
    known, nested = frozenset(teachers[0].labels), bool(teachers[0].scorer)
    return [
        Sample(text, vote(predictions, nested=nested), known)
        for text, *predictions in zip(texts, *opinions, strict=True)
    ]


def vote(predictions: Sequence[Prediction], *, nested: bool) -> tuple[Span, ...]:
    """The spans that the predictions are sure enough of together. Of rivals, the surer stays."""
    votes: dict[Span, float] = defaultdict(float)
    for prediction in predictions:
        for it in prediction.suggestions:
            votes[it.span] += (it.confidence or 0) / len(predictions)
    kept: list[Span] = []
    for span in sorted(votes, key=lambda it: -votes[it]):
        free = all(not overlap(span, it) or (nested and nests(span, it)) for it in kept)
        if free and votes[span] >= _LEAST_VOTE:
            kept.append(span)
    return tuple(sorted(kept))

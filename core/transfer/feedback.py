"""F-KNST's feedback: train at several K and let held-out domain sentences choose."""

import statistics
from collections.abc import Callable, Sequence
from dataclasses import replace

from kinner.core.messages import Message
from kinner.core.progress import SILENT, Progress
from kinner.core.tagging.folds import folds
from kinner.core.tagging.scores import Counts, count, resampled_f1, total
from kinner.core.tagging.tagger import Tagger
from kinner.core.tagging.training import Lesson, train
from kinner.core.text.tokens import flatten
from kinner.core.transfer.outcome import Outcome, Trial
from kinner.core.values import Sample

FEWER_K, FIRST_K, MORE_K = 3, 10, 20
FOLDS = 3
NOISE_TO_BEAT = 1.5  # standard errors of the paired difference
_MOST_HELD_OUT = 600
_EFFORT = 0.75  # a trial has only to rank the Ks


def search_k(
    lesson: Lesson,
    borrow: Callable[[list[int], int], list[Sample]],
    progress: Progress = SILENT,
) -> Outcome:
    """`borrow(indices, k)` gives what those of the lesson's own samples would borrow."""
    own = lesson.own
    scorable = [sample for sample in own if sample.known]
    groups = folds([sample.text for sample in scorable], FOLDS, lesson.seed)
    groups = groups[: max(1, _MOST_HELD_OUT // len(groups[0]))]

    def trial(k: int, part: Progress) -> list[Counts]:
        part.update(0, Message("Trying K = {k}", k=k))
        counts = []
        for number, group in enumerate(groups):
            held_out = [scorable[i] for i in group]
            hidden = {sample.text for sample in held_out}
            kept = [i for i, sample in enumerate(own) if sample.text not in hidden]
            if not any(own[i].spans for i in kept):
                continue
            fold = replace(
                lesson,
                own=[own[i] for i in kept],
                borrowed=[sample for sample in borrow(kept, k) if sample.text not in hidden],
                texts=tuple(text for text in lesson.texts if text not in hidden),
                effort=_EFFORT,
            )
            share = part.part(number / len(groups), (number + 1) / len(groups)).muted()
            counts += _score(train(fold, share), held_out)
        return counts

    results = {0: trial(0, progress.part(0, 0.15))}
    if not results[0]:
        return Outcome(0, (), len(scorable))
    results[FIRST_K] = trial(FIRST_K, progress.part(0.15, 0.6))
    last = MORE_K if choose(results).k else FEWER_K
    results[last] = trial(last, progress.part(0.6, 1))
    return choose(results)


def _score(tagger: Tagger, held_out: Sequence[Sample]) -> list[Counts]:
    """On the labels that each sample is complete for."""
    predictions = tagger.predict([sample.text for sample in held_out])
    return [
        count(
            (span for span in flatten(sample.spans) if span.label in sample.known),
            (it.span for it in prediction.suggestions if it.label in sample.known),
        )
        for sample, prediction in zip(held_out, predictions, strict=True)
    ]


def choose(results: dict[int, list[Counts]]) -> Outcome:
    """Going up from K = 0, a larger K takes over only if it is better by more than noise."""
    draws = {k: resampled_f1(counts) for k, counts in results.items()}
    scores = {k: total(counts).f1 or 0.0 for k, counts in results.items()}

    def noise(k: int, other: int) -> float:
        return statistics.stdev(a - b for a, b in zip(draws[k], draws[other], strict=True))

    best = 0
    for k in sorted(results):
        if scores[k] - scores[best] > NOISE_TO_BEAT * noise(k, best):
            best = k
    trials = tuple(Trial(k, scores[k], noise(k, 0)) for k in sorted(results))
    return Outcome(best, trials, len(results[0]))

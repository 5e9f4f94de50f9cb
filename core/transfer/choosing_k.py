"""F-KNST's feedback: train at several K and let held-out domain sentences choose."""

import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace

from kinner.core.messages import Message
from kinner.core.progress import SILENT, Progress
from kinner.core.scoring.counts import Counts, comparable, count, resampled_f1, total
from kinner.core.scoring.folds import folds
from kinner.core.tagging.training import Lesson, train
from kinner.core.transfer.k_trials import Outcome, Trial
from kinner.core.values import Sample

FEWER_K, FIRST_K, MORE_K = 3, 10, 20
FOLDS = 3
NOISE_TO_BEAT = 1.5  # standard errors of the paired difference
_MOST_HELD_OUT = 600
_EFFORT = 0.75  # a trial has only to rank the Ks

Borrow = Callable[[list[int], int], list[Sample]]


def search_k(lesson: Lesson, borrow: Borrow, progress: Progress = SILENT) -> Outcome:
    """`borrow(indices, k)` gives what those of the lesson's own samples would borrow."""
    results: dict[int, dict[int, Counts]] = {}

    def trial(k: int, part: Progress, turn: int = 0) -> None:
        part.update(0, Message("Trying K = {k}", k=k))
        sums = results.setdefault(k, defaultdict(Counts))
        for index, counts in _held_out(replace(lesson, seed=lesson.seed + turn), borrow, k, part):
            sums[index] += counts

    def outcome() -> Outcome:
        return choose({k: list(sums.values()) for k, sums in results.items()})

    trial(0, progress.part(0, 0.15))
    if not results[0]:
        return Outcome(0, (), 0)
    trial(FIRST_K, progress.part(0.15, 0.6))
    best, (without, borrowing), _ = outcome()
    if best or borrowing.score <= without.score:
        trial(MORE_K if best else FEWER_K, progress.part(0.6, 1))
    else:  # a lead within noise, much of which is the fits' own and averages out over new folds
        trial(0, progress.part(0.6, 0.7), turn=1)
        trial(FIRST_K, progress.part(0.7, 1), turn=1)
    return outcome()


def _held_out(
    lesson: Lesson, borrow: Borrow, k: int, progress: Progress
) -> Iterator[tuple[int, Counts]]:
    """One cross-validation: the index of each own sample held out, and how it was tagged."""
    own = lesson.own
    scorable = [index for index, sample in enumerate(own) if sample.known]
    groups = folds([own[index].text for index in scorable], FOLDS, lesson.seed)
    groups = groups[: max(1, _MOST_HELD_OUT // len(groups[0]))]
    for number, group in enumerate(groups):
        held_out = [scorable[position] for position in group]
        hidden = {own[index].text for index in held_out}
        kept = [index for index, sample in enumerate(own) if sample.text not in hidden]
        if not any(own[index].spans for index in kept):
            continue
        fold = replace(
            lesson,
            own=[own[index] for index in kept],
            borrowed=[sample for sample in borrow(kept, k) if sample.text not in hidden],
            texts=tuple(text for text in lesson.texts if text not in hidden),
            effort=_EFFORT,
        )
        part = progress.part(number / len(groups), (number + 1) / len(groups)).muted()
        predictions = train(fold, part).predict([own[index].text for index in held_out])
        for index, (found, _) in zip(held_out, predictions, strict=True):
            unknown = set(lesson.labels) - own[index].known
            yield index, count(*comparable(own[index].spans, found, unknown))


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

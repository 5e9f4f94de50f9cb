"""F-KNST's feedback: train at several K and let held-out domain sentences choose."""

import statistics
from collections.abc import Callable
from dataclasses import replace

from kinner.core.messages import Message
from kinner.core.progress import SILENT, Progress
from kinner.core.tagging.folds import folds
from kinner.core.tagging.scores import Counts, resampled_f1, total
from kinner.core.tagging.training import Lesson, train
from kinner.core.transfer.outcome import Outcome, Trial
from kinner.core.values import Sample

CANDIDATES = (0, 3, 10)
BASIC_CANDIDATES = (0, 5, 30)  # without an encoder, more sentences cost little and give more
FOLDS = 3
NOISE_OVER_NONE = 1.5  # standard errors of the paired difference
_MOST_HELD_OUT = 600


def search_k(
    lesson: Lesson,
    borrow: Callable[[list[int], int], list[Sample]],
    progress: Progress = SILENT,
) -> Outcome:
    """`borrow(indices, k)` gives what those of the lesson's own samples would borrow.

    The score is the F1 that the CRF's span probabilities expect, which is steadier on few
    sentences than the F1 of its best paths.
    """
    own = lesson.own
    scorable = [i for i, sample in enumerate(own) if sample.known]
    groups = folds([own[i].text for i in scorable], FOLDS, lesson.seed)
    groups = groups[: max(1, _MOST_HELD_OUT // len(groups[0]))]
    candidates = CANDIDATES if lesson.encoder else BASIC_CANDIDATES
    results: dict[int, list[Counts]] = {k: [] for k in candidates}
    rounds = [(k, group) for k in candidates for group in groups]
    for number, (k, group) in enumerate(rounds):
        part = progress.part(number / len(rounds), (number + 1) / len(rounds))
        part.update(0, Message("Trying K = {k}", k=k))
        held_out = [own[scorable[i]] for i in group]
        hidden = {sample.text for sample in held_out}
        kept = [i for i, sample in enumerate(own) if sample.text not in hidden]
        if not any(own[i].spans for i in kept):
            continue
        fold = replace(
            lesson,
            own=[own[i] for i in kept],
            borrowed=[sample for sample in borrow(kept, k) if sample.text not in hidden],
            texts=tuple(text for text in lesson.texts if text not in hidden),
        )
        results[k] += (
            Counts(sum(s.confidence or 0 for s in it.spans), it.expected_spans, len(it.spans))
            for it in train(fold, part.muted()).assess(held_out)
        )
    return choose(results) if results[0] else Outcome(0, (), len(scorable))


def choose(results: dict[int, list[Counts]]) -> Outcome:
    """The best of the Ks that beat K = 0 by more than noise."""
    draws = {k: resampled_f1(counts) for k, counts in results.items()}
    scores = {k: total(counts).f1 or 0.0 for k, counts in results.items()}

    def noise(k: int) -> float:
        return statistics.stdev(a - b for a, b in zip(draws[k], draws[0], strict=True))

    trials = tuple(Trial(k, scores[k], noise(k)) for k in sorted(results))
    winners = (it.k for it in trials if it.score - scores[0] > NOISE_OVER_NONE * it.noise)
    return Outcome(max(winners, key=scores.__getitem__, default=0), trials, len(results[0]))

"""What predictions for held-out sentences say about a model: scores, intervals and confusions."""

import math
import statistics
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from kinner.core.scoring.counts import Counts, comparable, count, resampled_f1, total
from kinner.core.scoring.folds import folds
from kinner.core.values import Sentence, Span, Suggestion, overlap

FEWEST_SCORED = 20
FEWEST_AUDITS = 40
_MOST_SCORED = 800
_HELD_OUT_SHARE = 0.25
_CLEAR_LOSS = 0.03  # two trainings on the same sentences can differ by less
_Z = 1.96


class HeldOut(NamedTuple):
    """A done sentence, and what a model that was not fitted on it found there."""

    sentence: Sentence
    predicted: tuple[Suggestion, ...]

    def spans(self) -> tuple[list[Span], list[Span]]:
        return comparable(self.sentence.spans, self.predicted, self.sentence.unknown)

    def counts(self, label: str | None = None) -> Counts:
        return count(*([s for s in spans if label in (None, s.label)] for spans in self.spans()))


class Opinion(NamedTuple):
    """Of a sentence, by a model that was not fitted on it."""

    predicted: tuple[Suggestion, ...] = ()
    own: tuple[Suggestion, ...] = ()  # the user's spans, each with its probability


class Interval(NamedTuple):
    """A share with its 95% interval."""

    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2


class Measures(NamedTuple):
    precision: Interval | None
    recall: Interval | None
    f1: Interval | None
    spans: int


def is_ground_truth(sentence: Sentence) -> bool:
    return sentence.done and not sentence.unchecked


def held_out_groups(labelled: Sequence[Sentence]) -> tuple[list[list[Sentence]], bool]:
    """The sentences to score on, in groups to hold out in turn, and whether they are audits."""
    truth = [sentence for sentence in labelled if is_ground_truth(sentence)]
    audits = [sentence for sentence in truth if sentence.audit]
    audited = len(audits) >= FEWEST_AUDITS
    scored = audits if audited else truth
    if len(scored) < FEWEST_SCORED:
        return [], False
    turns = math.ceil(len(scored) / (_HELD_OUT_SHARE * len(truth)))
    groups = [[scored[i] for i in group] for group in folds([s.text for s in scored], turns)]
    return groups[: math.ceil(_MOST_SCORED / len(groups[0]))], audited


def measure(held_out: Sequence[HeldOut], label: str | None = None) -> Measures:
    counts = [it.counts(label) for it in held_out]
    return Measures(
        share([(c.right, c.predicted) for c in counts]),
        share([(c.right, c.gold) for c in counts]),
        share([(c.right, (c.predicted + c.gold) / 2) for c in counts]),
        int(total(counts).gold),
    )


def share(parts: Sequence[tuple[float, float]]) -> Interval | None:
    """Each sentence gives (hits, tries).

    Wilson's interval, which stays wide where a bootstrap of three right spans would give
    100 ± 0. A sentence's spans tend to fail together, so they count as fewer independent tries.
    """
    tries = sum(n for _, n in parts)
    if not tries:
        return None
    value = sum(hits for hits, _ in parts) / tries
    variance = sum((hits - value * n) ** 2 for hits, n in parts) / tries**2
    if variance > 1e-12:
        tries = min(tries, value * (1 - value) / variance)
    spread = _Z * math.sqrt(value * (1 - value) * tries + _Z**2 / 4)
    middle, scale = value * tries + _Z**2 / 2, tries + _Z**2
    return Interval(value, max(0, (middle - spread) / scale), min(1, (middle + spread) / scale))


def gain(before: Sequence[HeldOut], after: Sequence[HeldOut]) -> Interval | None:
    """The change in F1 on the sentences that both have."""
    old = {it.sentence.id: it.counts() for it in before}
    pairs = [(old[it.sentence.id], it.counts()) for it in after if it.sentence.id in old]
    if len(pairs) < FEWEST_SCORED:
        return None
    first, second = zip(*pairs, strict=True)
    value = (total(second).f1 or 0) - (total(first).f1 or 0)
    draws = zip(resampled_f1(first), resampled_f1(second), strict=True)
    margin = _Z * statistics.stdev(b - a for a, b in draws)
    return Interval(value, value - margin, value + margin)


def is_clear_loss(change: Interval) -> bool:
    return change.high < 0 and change.value < -_CLEAR_LOSS


def precision_above(held_out: Sequence[HeldOut], confidence: float) -> Interval | None:
    """How often suggestions this sure were right. None if too few were."""
    sure = [
        HeldOut(sentence, tuple(it for it in predicted if (it.confidence or 0) >= confidence))
        for sentence, predicted in held_out
    ]
    enough = sum(len(it.predicted) for it in sure) >= FEWEST_SCORED
    return measure(sure).precision if enough else None


class Confusion(NamedTuple):
    """A cell of the confusion matrix. A label of None stands for unmarked text."""

    own: str | None
    predicted: str | None
    wrong_edge: bool = False  # the label is right


def confusions(held_out: Sequence[HeldOut]) -> dict[Confusion, list[HeldOut]]:
    """Each cell lists a sentence once for every span of it that falls there."""
    cells: dict[Confusion, list[HeldOut]] = defaultdict(list)
    for it in held_out:
        gold, found = it.spans()
        for span in gold:
            other = closest(span, found)
            wrong_edge = other is not None and other != span and other.label == span.label
            cells[Confusion(span.label, other.label if other else None, wrong_edge)].append(it)
        for span in found:
            if not closest(span, gold):
                cells[Confusion(None, span.label)].append(it)
    return dict(cells)


def closest(span: Span, others: Sequence[Span]) -> Span | None:
    """The one of `others` that shares most text with `span`."""
    touching = (other for other in others if overlap(span, other))
    return max(
        touching, key=lambda o: min(o.end, span.end) - max(o.start, span.start), default=None
    )

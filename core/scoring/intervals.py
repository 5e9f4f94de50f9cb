"""95% intervals that count the spread between documents, whose spans tend to fail together."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from kinner.core.scoring.counts import Counts, total
from kinner.core.scoring.folds import effective_count

_Z = 1.96


class Interval(NamedTuple):
    """A share with its 95% interval."""

    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2

    def with_odds_times(self, factor: float) -> Interval:
        return Interval(*(factor * it / (factor * it + (1 - it)) for it in self))


def share(parts: Sequence[tuple[float, float]], widening: float = 1) -> Interval | None:
    """The share of hits, from each document's (hits, tries).

    Wilson's interval, which stays wide where three right spans would otherwise give 100 ± 0.
    The more the documents differ, the fewer independent tries they count as.
    `widening` multiplies the variance.
    """
    parts = [part for part in parts if part[1]]
    if not parts:
        return None
    tries = sum(n for _, n in parts)
    value = sum(hits for hits, _ in parts) / tries
    t = _Z
    if any(n != 1 for _, n in parts):  # single tries have no spread but that of their share
        t = _quantile([n for _, n in parts])
        if (variance := _variance([(hits - value * n) / tries for hits, n in parts])) > 1e-12:
            tries = min(tries, value * (1 - value) / variance)
    tries /= widening
    spread = t * math.sqrt(value * (1 - value) * tries + t**2 / 4)
    middle, scale = value * tries + t**2 / 2, tries + t**2
    low, high = (middle - spread) / scale, (middle + spread) / scale
    return Interval(value, low if value else 0.0, high if value < 1 else 1.0)


def f1_change(before: Sequence[Counts], after: Sequence[Counts]) -> Interval:
    """The change in F1 between two models' counts for the same documents."""
    value = (total(after).f1 or 0) - (total(before).f1 or 0)
    sizes = [a.predicted + b.predicted + 2 * b.gold for a, b in zip(before, after, strict=True)]
    margin = change_error(before, after) * _quantile(sizes) if any(sizes) else 0
    return Interval(value, value - margin, value + margin)


def change_error(before: Sequence[Counts], after: Sequence[Counts]) -> float:
    """The standard error of `f1_change`."""
    pulls = zip(_pulls(before), _pulls(after), strict=True)
    return math.sqrt(_variance([second - first for first, second in pulls]))


def _pulls(documents: Sequence[Counts]) -> list[float]:
    """How far each document moves the F1 of all."""
    whole = total(documents)
    f1, size = whole.f1 or 0, whole.predicted + whole.gold or 1
    return [(2 * it.right - f1 * (it.predicted + it.gold)) / size for it in documents]


def _variance(pulls: Sequence[float]) -> float:
    return sum(pull**2 for pull in pulls) * len(pulls) / max(1, len(pulls) - 1)


def _quantile(sizes: Sequence[float]) -> float:
    """Student's t, since the spread itself is estimated from few documents."""
    from scipy.special import stdtrit  # slow to import, and the window starts without it

    return float(stdtrit(max(1, effective_count(sizes) - 1), 0.975))

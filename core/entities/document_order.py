"""Filtering and sorting documents by their titles, dates and sources."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from enum import Enum, auto

from kinner.core.entities.facts import NO_FACTS, Facts, read_date
from kinner.core.entities.names import folded

_MONTH = re.compile(r"([12]\d{3})[-/.年](\d\d?)月?")
_RANGE = re.compile(r"~|～|\.\.|至|到| to ")


class Order(Enum):
    IMPORTED = auto()
    NEWEST = auto()
    OLDEST = auto()
    TITLE = auto()
    SOURCE = auto()


def arranged(
    ids: Sequence[int], facts: Mapping[int, Facts], wanted: str, order: Order
) -> list[int]:
    """The documents that fit all the words, dates or the range of dates in `wanted`.

    Those that lack what they are sorted by come last.
    """
    found = list(ids)
    for fits in _conditions(wanted):
        found = [it for it in found if fits(facts.get(it, NO_FACTS))]
    if order is Order.IMPORTED:
        return found
    field = {Order.TITLE: "title", Order.SOURCE: "source"}.get(order, "day")
    keys = {it: key for it in found if (key := getattr(facts.get(it, NO_FACTS), field))}
    ranked = sorted(keys, key=keys.__getitem__, reverse=order is Order.NEWEST)
    return ranked + [it for it in found if it not in keys]


def _conditions(wanted: str) -> list[Callable[[Facts], bool]]:
    ends = [it.strip() for it in _RANGE.split(wanted)]
    if len(ends) == 2:
        first = read_date(ends[0]) if ends[0] else date.min
        last = read_date(ends[1]) if ends[1] else date.max
        if first and last and any(ends):
            return [lambda it: it.day is not None and first <= it.day <= last]
    return list(map(_holding, wanted.split()))


def _holding(word: str) -> Callable[[Facts], bool]:
    """A day or a month may be written in any way."""
    month, day = _MONTH.fullmatch(word), None if word.isdigit() else read_date(word)
    when = f"{month[1]}-{month[2]:0>2}" if month else str(day or word)
    key = folded(word)
    return lambda it: str(it.day or "").startswith(when) or key in folded(f"{it.title} {it.source}")

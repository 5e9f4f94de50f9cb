"""Routing relations above the lines of a sentence.

Relations of one type that meet in a span share a line and a name. A line that must wrap runs to
the margin, and goes on above the next row that has one of its ends.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QRectF

from kinner.core.values import Relation, Span, Stretch

_GAP = 8  # between two lines in a lane
_CLEARANCE = 6  # between the lowest lane and the text


class Arc(NamedTuple):
    """A relation as a sentence shows it. An end in another sentence is None."""

    relation: Relation
    head: Span | None
    tail: Span | None
    text: str
    color: str
    directed: bool
    suggested: bool


class Decor(NamedTuple):
    """What a sentence shows besides its marks."""

    arcs: tuple[Arc, ...] = ()
    fragments: tuple[tuple[Span, tuple[Stretch, ...]], ...] = ()
    attributes: tuple[tuple[Span, str], ...] = ()
    done: bool = False  # for relations


class Drop(NamedTuple):
    """Where a line comes down to a span."""

    x: float
    span: Span
    is_tail: bool


@dataclass
class Run:
    """The part of a shared line that is above one row."""

    arcs: Sequence[Arc]
    drops: list[Drop]
    left: float
    right: float
    name: QRectF  # the line runs through its middle
    foot: float = 0.0  # the top of the row's text


def route(
    arcs: Sequence[Arc],
    place: Callable[[Span], tuple[int, QRectF]],
    text_width: Callable[[str], float],
    width: float,
) -> dict[int, list[Run]]:
    """The runs above each row, by its number. `place` gives a span's first row, and its box."""
    bundles = _bundles(arcs)
    ends = [
        dict.fromkeys((end, at) for it in own for at, end in enumerate((it.head, it.tail)) if end)
        for own in bundles
    ]
    meeting, served = Counter(span for own in ends for span, _ in own), Counter[Span]()
    runs: dict[int, list[Run]] = defaultdict(list)
    for own, its_ends in zip(bundles, ends, strict=True):
        by_row: dict[int, list[Drop]] = defaultdict(list)
        for span, at in its_ends:
            row, box = place(span)
            served[span] += 1
            x = box.left() + box.width() * served[span] / (meeting[span] + 1)
            by_row[row].append(Drop(round(x) + 0.5, span, at == 1))
        wide = min(text_width(own[0].text) + 8, width)
        for row, drops in by_row.items():
            first, last = min(it.x for it in drops), max(it.x for it in drops)
            left = -_GAP if row > min(by_row) else first
            right = width + _GAP if row < max(by_row) else last
            if left == right:  # its other end is in another sentence
                fits = right + wide + _GAP <= width
                left, right = (left, right + wide + _GAP) if fits else (left - wide - _GAP, right)
            x = max(0, min((left + right - wide) / 2, width - wide))
            runs[row].append(Run(own, drops, left, right, QRectF(x, 0, wide, 0)))
    return runs


def stack(runs: Sequence[Run], top: float, height: float) -> float:
    """Give each run the lowest lane with room, the shortest first. Returns the top of the text."""
    lanes: list[list[tuple[float, float]]] = []
    placed = []
    for run in sorted(runs, key=lambda it: it.right - it.left):
        left, right = min(run.left, run.name.left()), max(run.right, run.name.right()) + _GAP
        placed.append((run, free_lane(lanes, left, right)))
    foot = top + len(lanes) * height + _CLEARANCE
    for run, lane in placed:
        run.foot = foot
        run.name.moveTop(foot - _CLEARANCE - (lane + 1) * height)
        run.name.setHeight(height - 2)
    return foot


def free_lane(lanes: list[list[tuple[float, float]]], left: float, right: float) -> int:
    """Take a stretch of the first lane that has it free, or of a new one."""
    free = (all(right <= a or b <= left for a, b in lane) for lane in lanes)
    lane = next((number for number, fits in enumerate(free) if fits), len(lanes))
    if lane == len(lanes):
        lanes.append([])
    lanes[lane].append((left, right))
    return lane


def _bundles(arcs: Sequence[Arc]) -> list[list[Arc]]:
    """A suggestion stays alone, since it has its own confidence and awaits its own answer."""

    def hubs(arc: Arc) -> list[object]:
        if arc.suggested or not (arc.head and arc.tail):
            return [arc]
        return [(arc.text, 0, arc.head), (arc.text, 1, arc.tail)]

    sizes = Counter(hub for it in arcs for hub in hubs(it))
    bundles: dict[object, list[Arc]] = defaultdict(list)
    for arc in arcs:
        bundles[max(hubs(arc), key=sizes.__getitem__)].append(arc)
    return list(bundles.values())

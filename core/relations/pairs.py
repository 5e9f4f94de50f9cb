"""The pairs of spans that a relation could join, and what is plain to see about each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kinner.core.tagging.channels import Tokenized
from kinner.core.tagging.tagset import covered
from kinner.core.values import Span

type Integers = NDArray[np.int64]

REACH = 40  # spans; keeps the pairs of a long list in proportion to its length
_COMMAS, _STOPS = frozenset(",:"), frozenset(".。;!?")
_LISTS = frozenset([*"、和及与或/", "and", "or"])
_STEPS = np.array([1, 2, 3, 4, 6, 9, 14, 22, 35, 60])
TRAITS, TRAIT_VALUES = 10, len(_STEPS) + 1


class Pairs(NamedTuple):
    """Of one sentence, with S spans and P pairs. A pair's left span comes first in the text."""

    spans: list[Span]
    ranges: Integers  # [S, 2], in tokens
    labels: Integers  # [S]
    ends: Integers  # [P, 2], left and right as indices of spans
    traits: Integers  # [P, TRAITS], each below TRAIT_VALUES


def text_order(span: Span) -> tuple[int, int, str]:
    """Left to right, and a span before those inside it."""
    return span.start, -span.end, span.label


def pairs_of(
    text: Tokenized, spans: Sequence[Span], labels: Sequence[str], joinable: NDArray[np.bool_]
) -> Pairs:
    """`joinable` [labels, labels] says which labels a left and a right span may have."""
    placed = {span: covered(text.tokens, span) for span in spans if span.label in labels}
    kept = sorted((span for span, (first, end) in placed.items() if first < end), key=text_order)
    ranges = np.array([placed[span] for span in kept], dtype=np.int64).reshape(-1, 2)
    kinds = np.array([labels.index(span.label) for span in kept], dtype=np.int64)
    left = np.arange(len(kept)).repeat(REACH)
    right = left + np.tile(np.arange(1, REACH + 1), len(kept))
    left, right = left[right < len(kept)], right[right < len(kept)]
    fits = joinable[kinds[left], kinds[right]]
    left, right = left[fits], right[fits]

    first, end = ranges.T
    gap_from, gap_to = np.minimum(end[left], first[right]), first[right]
    seen = np.eye(len(labels), dtype=np.int64)[kinds].cumsum(axis=0)
    between = seen[right - 1] - seen[left]  # [P, labels]
    rows = np.arange(len(left))
    inner = end <= np.maximum.accumulate(np.concatenate([[0], end]))[:-1]

    def marks(forms: frozenset[str]) -> Integers:
        counts = np.cumsum([0, *(form in forms for form in text.forms)])
        between: Integers = counts[gap_to] - counts[gap_from]
        return between.clip(max=4)

    sizes = np.bincount(kinds, minlength=len(labels))
    traits = [
        np.where(end[left] > first[right], 0, 1 + gap_to - gap_from),
        right - left - 1,
        np.minimum(between[rows, kinds[left]], 3),
        np.minimum(between[rows, kinds[right]], 3),
        marks(_COMMAS),
        marks(_STOPS),
        marks(_LISTS),
        inner[left] + 2 * inner[right],
        np.minimum(sizes[kinds[left]], 4),
        np.minimum(sizes[kinds[right]], 4),
    ]
    stepped = np.searchsorted(_STEPS, np.stack(traits, axis=1), side="right")
    return Pairs(kept, ranges, kinds, np.stack([left, right], axis=1), stepped)

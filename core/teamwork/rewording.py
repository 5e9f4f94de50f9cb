"""Carrying spans between two wordings of a sentence, after one side has fixed a typo in it."""

from collections.abc import Iterable
from difflib import SequenceMatcher

from kinner.core.values import Span

_LONGEST = 2000  # characters; the comparison is quadratic
_LEAST_ALIKE = 0.75


def reworded(old: str, new: str, spans: Iterable[Span]) -> dict[Span, Span] | None:
    """The place of each span of `old` in `new`. None if any is in doubt, or much has changed."""
    if max(len(old), len(new)) > _LONGEST:
        return None
    matcher = SequenceMatcher(None, old, new, autojunk=False)
    if matcher.ratio() < _LEAST_ALIKE:
        return None
    places: dict[int, int] = {}  # of the characters that stayed, or gave way to one other each
    for _, first, end, new_first, new_end in matcher.get_opcodes():
        if end - first == new_end - new_first:
            places.update(zip(range(first, end), range(new_first, new_end), strict=True))
    moves = {}
    for span in spans:
        if span.start not in places or span.end - 1 not in places:
            return None
        moves[span] = Span(places[span.start], places[span.end - 1] + 1, span.label)
    return moves

"""Carrying spans over to a corrected text."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from kinner.core.text.matching import whole_words
from kinner.core.text.tokens import tokenize
from kinner.core.values import Span, trimmed

_DIFFED = 2000  # characters; difflib's time grows with the square


type _Piece = tuple[int, int, int, int]  # a stretch of the old text, and its place in the new one


class Draft(NamedTuple):
    """A text while it is being corrected."""

    text: str
    sources: tuple[int | None, ...]  # where each character was at first; None if it was typed

    @classmethod
    def of(cls, text: str) -> Draft:
        return cls(text, tuple(range(len(text))))

    def edited(self, text: str, caret: int) -> Draft:
        """The draft after one edit, which left the caret at its end.

        Only the caret tells which of several like characters was deleted.
        """
        tail = min(_shared_start(self.text[::-1], text[::-1]), len(text) - caret)
        old_end, end = len(self.text) - tail, len(text) - tail
        head = _shared_start(self.text[:old_end], text[:end])
        return Draft(text, (*self.sources[:head], *[None] * (end - head), *self.sources[old_end:]))


class Retyping:
    """What became of each stretch of `old` in `new`. What a draft's `sources` omit is diffed."""

    def __init__(self, old: str, new: str, sources: Sequence[int | None] = ()) -> None:
        self._old, self._new = old, new
        self._words = [(start, end) for start, end in tokenize(new) if end - start > 1]
        self._pieces: list[_Piece] = []
        kept = [(was, now) for now, was in enumerate(sources) if was is not None]
        old_at = new_at = 0
        for was, now in (*kept, (len(old), len(new))):
            if (was, now) != (old_at, new_at):
                self._pieces += _diff(old[old_at:was], new[new_at:now], old_at, new_at)
            old_at, new_at = was + 1, now + 1
            self._pieces.append((was, old_at, now, new_at))
        self._pieces.pop()

    def position(self, old: int) -> int:
        """Where a character is now, or where it was deleted."""
        found = (min(c + old - a, d) for a, b, c, d in self._pieces if a <= old < b)
        return next(found, len(self._new))

    def onto(self, original: str) -> str:
        """The same changes made to `original`, of which `old` is a stand-in of equal length."""
        return "".join(
            original[a:b] if self._old[a:b] == self._new[c:d] else self._new[c:d]
            for a, b, c, d in self._pieces
        )

    def carried(self, span: Span) -> Span | None:
        """The span in the new text, or None if its text is gone.

        What is typed beside it stays outside, unless it goes on with a Latin word of the span.
        """
        start, end = 0, 0
        for first, last, new_first, new_last in self._pieces:
            in_step = last - first == new_last - new_first
            if first <= span.start < last:
                start = new_first + (span.start - first if in_step else 0)
            if first < span.end <= last:
                end = new_last - (last - span.end if in_step else 0)
        if start >= end:
            return None
        if whole_words(self._old, span.start, span.end):
            for first, last in self._words:
                start = first if first < start < last else start
                end = last if first < end < last else end
        return trimmed(self._new, Span(start, end, span.label))


def _diff(old: str, new: str, old_at: int, new_at: int, *, coarse: bool = True) -> Iterator[_Piece]:
    head = _shared_start(old, new)
    tail = _shared_start(old[head:][::-1], new[head:][::-1])
    before, after = old[head : len(old) - tail], new[head : len(new) - tail]
    yield old_at, old_at + head, new_at, new_at + head
    old_at, new_at = old_at + head, new_at + head
    large = max(len(before), len(after)) > _DIFFED
    if large and coarse:  # first clause by clause, and then within those that differ
        olds, news = (re.split(r"(?<=\W)", it) for it in (before, after))
        was, now = ([0, *accumulate(map(len, it))] for it in (olds, news))
        for _, a, b, c, d in SequenceMatcher(None, olds, news).get_opcodes():
            texts = before[was[a] : was[b]], after[now[c] : now[d]]
            yield from _diff(*texts, old_at + was[a], new_at + now[c], coarse=False)
    else:
        for _, a, b, c, d in SequenceMatcher(None, before, after, autojunk=large).get_opcodes():
            yield old_at + a, old_at + b, new_at + c, new_at + d
    old_at, new_at = old_at + len(before), new_at + len(after)
    yield old_at, old_at + tail, new_at, new_at + tail


def _shared_start(first: str, second: str) -> int:
    differing = (at for at, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differing, min(len(first), len(second)))

"""Carrying spans over to a corrected text."""

from difflib import SequenceMatcher

from kinner.core.text.matching import whole_words
from kinner.core.text.tokens import tokenize
from kinner.core.values import Span, trimmed

_DIFFED = 2000  # characters; difflib's time grows with the square


class Retyping:
    """What became of each stretch of `old` in `new`."""

    def __init__(self, old: str, new: str) -> None:
        self._old, self._new = old, new
        self._words = [(start, end) for start, end in tokenize(new) if end - start > 1]
        head = _shared_start(old, new)
        tail = _shared_start(old[head:][::-1], new[head:][::-1])
        before, after = old[head : len(old) - tail], new[head : len(new) - tail]
        large = max(len(before), len(after)) > _DIFFED
        inner = SequenceMatcher(None, before, after, autojunk=large).get_opcodes()
        self._pieces = [
            (0, head, 0, head),
            *((a + head, b + head, c + head, d + head) for _, a, b, c, d in inner),
            (len(old) - tail, len(old), len(new) - tail, len(new)),
        ]

    def onto(self, original: str) -> str:
        """The same changes made to `original`, of which `old` is a stand-in of equal length."""
        return "".join(
            original[a:b] if self._old[a:b] == self._new[c:d] else self._new[c:d]
            for a, b, c, d in self._pieces
        )

    def carried(self, span: Span) -> Span | None:
        """None if its text is gone. What is typed beside a span stays outside, unless it goes on
        with a Latin word of the span."""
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


def _shared_start(first: str, second: str) -> int:
    differing = (at for at, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differing, min(len(first), len(second)))

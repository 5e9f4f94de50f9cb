"""Converting the offsets of other tools to code points, guided by the text that they quote."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from kinner.core.messages import UserError
from kinner.core.values import Span

ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_LINE_FEED = re.compile("(?<!\r)\n")
_WHOLE_NUMBER = re.compile(r"(-?[0-9]{1,18})(?:\.0)?")
_CR_LF = re.compile("\r\n")

Counting = Callable[[int], int]


class Quoted(NamedTuple):
    start: int
    end: int
    label: str
    quote: str | None


def counting(text: str, *, utf16: bool = False, line_end: int | None = None) -> Counting:
    """Turns offsets into code points. `line_end` is what each one counted for: 1 or 2."""
    steps = [(it.start(), 1) for it in ASTRAL.finditer(text)] if utf16 else []
    if line_end == 1:
        steps += [(it.start(), -1) for it in _CR_LF.finditer(text)]
    elif line_end == 2:
        steps += [(it.start(), 1) for it in _LINE_FEED.finditer(text)]
    places, shifts = [], [0]
    for place, step in sorted(steps):
        places.append(place + shifts[-1])
        shifts.append(shifts[-1] + step)
    return lambda offset: offset - shifts[bisect_left(places, offset)]


def settle(text: str, marks: Sequence[Quoted], *, inclusive: bool = False) -> list[Span]:
    """The spans under the one way of counting that fits every quote.

    `inclusive` is what the format usually does, and is tried first.
    """
    if not marks:
        return []
    if any(type(mark[0]) is not int or type(mark[1]) is not int for mark in marks):
        marks = [_in_whole_numbers(mark) for mark in marks]
    usual = [Span(start, end + inclusive, label) for start, end, label, _ in marks]
    quotes = [mark.quote for mark in marks]
    if all(q is None or text[s[0] : s[1]] == q for s, q in zip(usual, quotes, strict=True)):
        return usual
    readings = list(_readings(text, marks, inclusive))
    for fits in (str.__eq__, _alike, _alike_but_for_marks):
        for spans in readings:
            if all(_fit(text, spans, quotes, fits)):
                return spans
    # A file that two tools have worked on counts in two ways.
    settled = []
    for at, (start, end, _, quote) in enumerate(marks):
        candidates = [spans[at] for spans in readings]
        fitting = list(_fit(text, candidates, [quote] * len(candidates), _alike))
        if not any(fitting):
            fitting = list(_fit(text, candidates, [quote] * len(candidates), _alike_but_for_marks))
        if not any(fitting):
            raise Misquoted(at, start, end, quote or "", text[start : end + inclusive])
        settled.append(candidates[fitting.index(True)])
    return settled


def _in_whole_numbers(mark: Quoted) -> Quoted:
    """Spreadsheets and scripts turn 2 into 2.0 or "2"."""
    start, end = (_WHOLE_NUMBER.fullmatch(str(offset)) for offset in mark[:2])
    if not (start and end):
        raise not_a_span(list(mark[:3]))
    return mark._replace(start=int(start[1]), end=int(end[1]))


def not_a_span(found: object) -> UserError:
    return UserError(
        "A span needs two whole numbers and a label, not {span}.", span=str(found)[:80]
    )


class Misquoted(UserError):
    def __init__(self, index: int, start: int, end: int, quote: str, found: str) -> None:
        self.index = index
        self.message = UserError(
            "The span from {start} to {end} should be “{quote}”, but the text there is “{found}”.",
            start=start,
            end=end,
            quote=quote[:60],
            found=found[:60],
        ).message


def _readings(text: str, marks: Sequence[Quoted], inclusive: bool) -> Iterator[list[Span]]:
    for mark_length, line_end, utf16 in product((0, 1), (None, 1, 2), (False, True)):
        if mark_length and inclusive:
            return
        at = counting(text, utf16=utf16, line_end=line_end)
        for extra in (inclusive, not inclusive):
            # Some tools count a byte order mark as the first character.
            yield [
                Span(at(start - mark_length), at(end + extra - mark_length), label)
                for start, end, label, _ in marks
            ]


def _fit(
    text: str, spans: list[Span], quotes: list[str | None], fits: Callable[[str, str], bool]
) -> Iterator[bool]:
    for (start, end, _), quote in zip(spans, quotes, strict=True):
        yield 0 <= start < end <= len(text) and (quote is None or fits(text[start:end], quote))


def _alike(found: str, quote: str) -> bool:
    """Quotes collapse white space, and Label Studio spells out a newline."""
    return found.replace("\\n", " ").split() == quote.replace("\\n", " ").split()


def _alike_but_for_marks(found: str, quote: str) -> bool:
    """Scripts change the width of brackets and digits, and swap or blank out quotation marks."""
    if len(found) != len(quote) or not any(map(str.isalnum, quote)):
        return False
    return all(
        unicodedata.normalize("NFKC", a) == unicodedata.normalize("NFKC", b)
        or not (a.isalnum() or b.isalnum())
        for a, b in zip(found, quote, strict=True)
    )

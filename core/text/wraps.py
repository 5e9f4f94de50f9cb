"""Telling hard wraps from the line breaks that end a paragraph, a heading or an item.

A wrapped line is full: the next word would not have fitted. One line may be full by chance, so
the lines around it must agree on the margin, and the text must be prose.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from kinner.core.text.reading import LINE_BREAKS, UNSPACED

STOPS = "。！？!?.｡।॥؟۔։።။។"
CLOSERS = "”’」』）】》〉〕)\\]"

# Widths are in columns, of which a Chinese character takes two.
_NARROWEST = 20
_NARROWEST_ALONE = 40  # for one line without punctuation; a shorter one is a heading
# Of the widest line. In a proportional font letters differ in width, and Chinese characters do not.
_FULL, _FULL_CHINESE = 0.86, 0.92
_AROUND = 8  # lines to each side that must agree on the margin
_AGREEMENT = 0.7

_BREAK = re.compile(f"(\r\n\f?|\n\f|[{LINE_BREAKS}])")  # a new page may begin in mid-sentence
_UNSPACED = re.compile(f"[{UNSPACED}]")
_FIRST_WORD = re.compile(f"\\s*([^\\s{UNSPACED}]{{0,30}})")
_STOP = re.compile(rf"[{STOPS}](?<!\b[A-Z]\.)(?<!\bvs\.)(?![0-9A-Za-z])|[。！？]|[；;]$")
_PAUSE = re.compile(r"[，；、]|[,;](?![0-9A-Za-z])")
_DECIMAL = re.compile(r"\d\.\d")
_ENDINGS = frozenset(f"{STOPS}…；;：:")
_QUOTES = f"{CLOSERS}\"' "
_ITEM = re.compile(
    r"\s*(?:(?P<bullet>[•●○■□◆◇▪►※①-⑳\uf0b7]|[-*+–·] |#{1,6} |\|)|第.{1,5}[章节条]\s"
    r"|[(（\[]?(?:\d{1,2}|[a-z]|[一二三四五六七八九十]{1,3})[.．、)）\]](?!\d))"
)
_GOES_ON = re.compile(r"\s*(?:[a-zß-ÿа-я]+\b(?![.)] )|[、。；）])")


class Paragraph(NamedTuple):
    start: int
    end: int
    wrapped: bool  # over several lines


def paragraphs(text: str) -> Iterator[Paragraph]:
    """The text's lines, with those that are wrapped put together. Blank ones are left out."""
    parts = _BREAK.split(text)
    edges = [0, *accumulate(map(len, parts))]
    lines = [line.rstrip() for line in parts[::2]]
    wraps = _wrapped_lines(lines, parts[1::2])
    first = 0
    for at, line in enumerate(lines):
        if at not in wraps:
            if line:
                yield Paragraph(edges[2 * first], edges[2 * at] + len(line), first < at)
            first = at + 1


def _wrapped_lines(lines: Sequence[str], breaks: Sequence[str]) -> set[int]:
    """The numbers of the lines that go on in the next."""
    # A line that stops in mid-sentence either is wrapped or speaks against wrapping.
    unfinished = {at for at, pair in enumerate(pairwise(lines)) if _is_unfinished(*pair)}
    likely = [at for at in unfinished if 2 * len(lines[at]) >= max(_NARROWEST, len(lines[at + 1]))]
    # Two or three lines are too few to say more than that "Dr." may end a full one.
    if not likely and (len(lines) > 3 or not any(line.endswith(".") for line in lines[:-1])):
        return set()
    near = {it for at in likely or [0] for it in range(at - _AROUND, at + _AROUND + 1)}
    joinable = set(_joinable(lines, breaks, sorted(near.intersection(range(len(breaks))))))
    unfinished &= joinable
    columns = [(len(line) + len(line.encode(errors="replace"))) // 2 for line in lines]
    wraps = _Page(lines, columns, joinable, unfinished).wraps()
    left = (at for at in unfinished - wraps if len(lines[at]) + 2 >= len(lines[at + 1]))
    if any(not (lines[at] + lines[at + 1]).isascii() for at in left) and _is_mixed(lines, columns):
        # Many programs wrap Chinese at a number of characters, however wide each is.
        wraps |= _Page(lines, [2 * len(line) for line in lines], joinable, unfinished).wraps()
    for at in sorted(unfinished - wraps, reverse=True):
        # Whatever the widths, a sentence that goes on in lower case to its stop is one sentence.
        goes_on = (columns[at] >= _NARROWEST or " " in lines[at]) and _GOES_ON.match(lines[at + 1])
        if goes_on and (at + 1 in wraps or _STOP.search(lines[at + 1])):
            wraps.add(at)
    return wraps


def _is_mixed(lines: Sequence[str], columns: Sequence[int]) -> bool:
    """Whether there are wide characters, and lines with enough narrow ones to matter."""
    uneven = (2 * len(line) - width > 2 for line, width in zip(lines, columns, strict=True))
    return any(uneven) and any(map(_UNSPACED.search, lines))


def _is_unfinished(line: str, following: str) -> bool:
    if not line or not following:
        return False
    if line.rstrip(_QUOTES)[-1:] not in _ENDINGS or following[0] in "”’」』）":
        return True
    joint = line[-2:] + following[0]
    return joint.endswith("：“") or (bool(_DECIMAL.match(joint)) and not line.isascii())


def _joinable(lines: Sequence[str], breaks: Sequence[str], among: Iterable[int]) -> Iterator[int]:
    """The lines after which no blank line, table row, list item or indented paragraph begins."""
    in_list = False
    for at in among:
        line, following = lines[at], lines[at + 1]
        if not line or not following or breaks[at] == "\u2029":
            in_list = False
            continue
        is_item = bool(_ITEM.match(line))
        in_list |= is_item
        if "\t" in line.lstrip() or "\t" in following or line[0] in "#|":
            continue
        if line[-1] == "…" and following[0].isalnum():
            continue
        if line[-1] == "." and line[-2:-1].isalpha() and _UNSPACED.match(following):
            continue
        # A wrapped line may begin with a number by chance, and hardly with a bullet.
        if (item := _ITEM.match(following)) and (item["bullet"] or in_list or line[-1] in _ENDINGS):
            continue
        indented = following[0].isspace() and _indent(following) > _indent(line) + 1
        if not indented or is_item or _GOES_ON.match(following):
            yield at


def _indent(line: str) -> int:
    spaces = line[: len(line) - len(line.lstrip())]
    return len(spaces) + spaces.count("\u3000")


class _Page:
    """A text's lines under one measure of width."""

    def __init__(
        self, lines: Sequence[str], widths: list[int], joinable: set[int], unfinished: set[int]
    ) -> None:
        self._lines, self._widths, self._unfinished = lines, widths, unfinished
        self._full = _FULL_CHINESE if sum(widths) > 1.8 * sum(map(len, lines)) else _FULL
        # How far each line would reach with the next one's first word.
        self._reach = {
            at: widths[at] + 2 + len(word[1])
            for at in sorted(joinable)
            if (word := _FIRST_WORD.match(lines[at + 1]))
        }

    def wraps(self) -> set[int]:
        return {at for run, margin in self._runs() if self._is_wrapped(run, margin) for at in run}

    def _runs(self) -> Iterator[tuple[range, int]]:
        """Lines in a row that are all full for one margin, with that margin."""
        first = end = margin = least = 0
        for at, reach in self._reach.items():
            width = self._widths[at]
            if at != end or min(least, reach) < self._full * max(margin, width):
                if margin >= _NARROWEST:
                    yield range(first, end), margin
                first, margin, least = at, width, reach
            end, margin, least = at + 1, max(margin, width), min(least, reach)
        if margin >= _NARROWEST:
            yield range(first, end), margin

    def _is_wrapped(self, run: range, margin: int) -> bool:
        lines, widths = self._lines, self._widths
        inside, last = " ".join(lines[run.start : run.stop]), lines[run.stop]
        bare = [at for at in run if at in self._unfinished and lines[at][-1] not in ",，"]
        even = len(bare) > 1 and sum(widths[at] >= margin - 1 for at in run) > max(1, len(run) / 2)
        has_stop = _STOP.search(inside)
        punctuated = has_stop or _PAUSE.search(inside)
        if not (has_stop or _STOP.search(last) or (even and punctuated)):
            return False  # a table, a list or verse
        if even and len(run) > 2 and punctuated:
            return True
        around = range(max(0, run.start - _AROUND), min(len(lines), run.stop + _AROUND))
        wider = [at for at in around if widths[at] * self._full > margin + 2]
        if wider and (len(bare) < 2 or len(wider) > 1):
            return len(bare) > 4 and len(bare) > _AGREEMENT * len(run) and bool(has_stop)
        # Headings are much shorter than the margin, and say nothing about it.
        others = [at for at in around if at in self._unfinished and widths[at] > margin / 3]
        full = [at for at in others if self._reach[at] >= self._full * margin]
        if len(full) < _AGREEMENT * len(others) or (not others and len(lines) > 3):
            return False
        # Wraps fall anywhere. Lines that mostly end in commas were broken by their writer.
        if len(around) > 3 and 2 * sum(lines[at][-1] in ",，" for at in full) > len(full):
            return False
        if not punctuated and not even and margin < _NARROWEST_ALONE:
            return sum(widths[at] == margin for at in around) > 2
        # In a file of a sentence a line, the longest line may happen to lack its stop.
        return len(full) > 1 or len(around) < 5 or bool(has_stop)

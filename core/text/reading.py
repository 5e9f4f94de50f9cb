"""The reading of a sentence: its text without line wraps and look-alike characters.

Models, search, dictionaries and the entity table all see the reading, so 北京⏎大学 is 北京大学.
Stored text and offsets never change: a `Reading` maps offsets both ways.
"""

import re
import unicodedata
from bisect import bisect_left
from functools import cached_property

LINE_BREAKS = "\r\n\x0b\x0c\x85\u2028\u2029"
# Scripts that put no space between words, with their punctuation: Thai, Lao, Chinese, Japanese.
UNSPACED = "\u0e00-\u0eff\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"

# PDF fonts draw a radical and its character with one glyph, and copying yields the radical.
# Unicode gives no decomposition for the simplified radicals, and the traditional one for 户.
_SIMPLIFIED = {
    0x2E9F: "母", 0x2EA0: "民", 0x2EC1: "虎", 0x2EC4: "西", 0x2EC5: "见", 0x2EC6: "角",
    0x2EC9: "贝", 0x2ECB: "车", 0x2ED1: "長", 0x2ED3: "长", 0x2ED4: "门", 0x2ED7: "雨",
    0x2ED8: "青", 0x2ED9: "韦", 0x2EDA: "页", 0x2EDB: "风", 0x2EDC: "飞", 0x2EDD: "食",
    0x2EE2: "马", 0x2EE3: "骨", 0x2EE4: "鬼", 0x2EE5: "鱼", 0x2EE6: "鸟", 0x2EE7: "卤",
    0x2EE8: "麦", 0x2EE9: "黄", 0x2EEA: "黾", 0x2EEC: "齐", 0x2EEE: "齿", 0x2EF0: "龙",
    0x2EF3: "龟", 0x2F3E: "户",
}  # fmt: skip
_RADICALS = {c: unicodedata.normalize("NFKC", chr(c)) for c in range(0x2F00, 0x2FD6)} | _SIMPLIFIED
_RADICAL = re.compile("[\u2e80-\u2fd5]")
_FOLDED = {
    # Compatibility ideographs, the ligatures such as ﬁ, and spaces that do not break.
    **{c: unicodedata.normalize("NFKC", chr(c)) for c in (*range(0xF900, 0xFB07), 0xA0, 0x202F)},
    **dict.fromkeys(map(ord, "\xad\u200b\u2060\ufeff"), ""),  # invisible
    **_RADICALS,
}
# As the inside of a character class: a text without these is its own reading.
CHANGED = f"{LINE_BREAKS}\xa0\xad\u200b\u202f\u2060\u2e80-\u2fd5\uf900-\ufb06\ufeff"
_CHANGED = re.compile(f"[{CHANGED}]")
_MADE = frozenset("".join(_FOLDED.values()))

_UNSPACED = re.compile(f"[{UNSPACED}]")
_SPACES = re.compile(r"\s*")
_NEAR = 30  # characters to each side that tell whether a wrap is in Chinese text
_TWO_WORDS = re.compile(r"[a-z] [A-Z]|\w [A-Z][a-z]")
_HEAD, _TAIL = re.compile(r"[\w-]*$"), re.compile(r"[\w-]*")
_COMPOUND_HEAD = re.compile(
    "all|alpha|beta|cross|double|early|first|five|four|full|gamma|half|high|large|late|long|low"
    "|non|one|post|right|second|self|short|single|small|third|three|two|vice|well|wild"
)
_COMPOUND_TAIL = re.compile(
    "based|born|cell|class|dependent|free|frame|known|level|like|made|old|onset|positive"
    "|negative|range|scale|specific|style|term|time|type|up|year|[a-z]{4,}ed"
)


class Reading:
    """A sentence's reading as `text`. Every line break in the sentence is taken for a wrap."""

    def __init__(self, source: str) -> None:
        self.source = self.text = source
        self._edits = _edits(source) if _CHANGED.search(source) else []
        if self._edits:
            pieces, done = list[str](), 0
            for start, end, new in self._edits:
                pieces += (source[done:start], new)
                done = end
            self.text = "".join(pieces) + source[done:]

    def to_source(self, start: int, end: int) -> tuple[int, int]:
        """Where a range of the reading, which is not empty, stands in the source."""
        return (self._places[start], self._places[end - 1] + 1) if self._edits else (start, end)

    def from_source(self, start: int, end: int) -> tuple[int, int]:
        """Where a range of the source stands in the reading."""
        if not self._edits:
            return start, end
        return bisect_left(self._places, start), bisect_left(self._places, end)

    def part(self, start: int, end: int) -> str:
        """How a range of the source reads, such as an entity's name."""
        first, last = self.from_source(start, end)
        return self.text[first:last]

    @cached_property
    def _places(self) -> list[int]:
        """For each character of the reading, its offset in the source."""
        places: list[int] = []
        done = 0
        for start, end, new in self._edits:
            places += range(done, start)
            places += [start] * len(new)
            done = end
        places += range(done, len(self.source))
        return places


def read(text: str) -> str:
    """A sentence's reading, where no offsets are needed."""
    return Reading(text).text if _CHANGED.search(text) else text


def read_part(text: str, start: int, end: int) -> str:
    """How `text[start:end]` reads in its sentence."""
    part = text[start:end]
    if not _CHANGED.search(part):
        return part
    first = max(0, start - _NEAR)
    return Reading(text[first : end + _NEAR]).part(start - first, end - first)


def without_radicals(text: str) -> str:
    """The text with ordinary characters for radicals, one for one, so that offsets hold."""
    return text.translate(_RADICALS) if _RADICAL.search(text) else text


def literal_characters(reading: str) -> list[str]:
    """The characters of a reading that any source of it has too, in this order."""
    return [character for character in reading if character not in _MADE]


def _edits(text: str) -> list[tuple[int, int, str]]:
    """The ranges that read otherwise, each with how it reads."""
    edits, done = [], 0
    while match := _CHANGED.search(text, done):
        start, end = match.span()
        if match[0] in LINE_BREAKS:
            while start > done and text[start - 1].isspace():
                start -= 1
            end = spaces.end() if (spaces := _SPACES.match(text, end)) else end
            start, new = _joint(text, start, end)
        else:
            new = _FOLDED.get(ord(match[0]), match[0])
        edits.append((start, end, new))
        done = end
    return edits


def _joint(text: str, start: int, end: int) -> tuple[int, str]:
    """For the white space of a wrap: where the edit starts, and what stands between the lines."""
    if not start or end == len(text) or text[start - 1] == "\xad":
        return start, ""
    left, right = text[start - 1], text[end]
    if _UNSPACED.search(left + right):
        return start, ""
    before, after = text[max(0, start - _NEAR) : start], text[end : end + _NEAR]
    if left in "-‐" and before[-2:-1].strip():
        if after.startswith(("and ", "or ")):  # pre- and post-war
            return start, " "
        return start - _is_hyphenated(before[:-1], after), ""
    # Chinese is wrapped at any character, also inside a number or a Latin abbreviation.
    if text[start:end].strip(LINE_BREAKS) or _TWO_WORDS.match(f"{left} {after}"):
        return start, " "
    if left.islower() and right.islower():
        glued = _UNSPACED.search(before.split()[-1]) and _UNSPACED.search(after.split()[0])
    else:
        glued = _UNSPACED.search(before + after)
    return start, "" if glued else " "


def _is_hyphenated(before: str, after: str) -> bool:
    """Whether a hyphen only breaks a word (bin-dery), and is no part of it (long-term)."""
    head, tail = (it[0] if it else "" for it in (_HEAD.search(before), _TAIL.match(after)))
    if min(len(head), len(tail)) < 2:
        return False
    plain = (head + tail).isalpha() and head[1:].islower() and tail.islower()
    return plain and not (_COMPOUND_HEAD.fullmatch(head.lower()) or _COMPOUND_TAIL.fullmatch(tail))

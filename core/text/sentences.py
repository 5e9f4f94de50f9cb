"""Sentence splitting for Chinese, English and text that mixes them."""

import re
from collections.abc import Iterable

from kinner.core.values import Span

_CLOSERS = "”’」』）】》〉〕)\\]"
_LINE_BREAKS = "\r\n\x0b\x0c\x85\u2028\u2029"
_STOPS = "。！？!?.｡"
_CANDIDATE = re.compile(f"[{_STOPS}]+[{_CLOSERS}]*|…+[{_CLOSERS}]+|[{_LINE_BREAKS}]\\s*")
_SIGN = re.compile(f"[{_STOPS}…{_LINE_BREAKS}]")  # a lone class is found several times faster
_NEXT = re.compile(r"\s*[\"'“‘(\[]*(\S?)")
_WORD_BEFORE = re.compile(r"[A-Za-z0-9.]*$")
_CARRIES_ON = re.compile(r"[，、；：,;:]|的")
_INITIALS = re.compile(r"(?:[A-Za-z]\.)*[A-Za-z]|Ph\.D")
_OPENS_A_SENTENCE = re.compile(
    r"\s+(?:The|This|That|These|Those|There|It|Its|He|She|They|We|You|His|Her|Their|Our|In|On|At"
    r"|But|And|However|When|If|After|As|An?) [a-z]"
)
_NEVER_LAST = re.compile(
    r"Mrs?|Ms|Dr|Prof|Sen|Rep|Gov|Gen|Col|Capt|Lt|Sgt|Rev|Hon|Mt|Messrs|vs|cf|e\.g|i\.e"
)
_SOMETIMES_LAST = re.compile(
    r"Inc|Ltd|Co|Corp|Bros|Jr|Sr|St|Ave|Rd|Dept|Univ|etc|al|approx|[Nn]os?|[Ff]igs?|[Vv]ol|pp|Eq"
    r"|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec"
)


def split_sentences(text: str, spans: Iterable[Span] = ()) -> list[tuple[int, int]]:
    """Sentence ranges without their outer white space. No range cuts one of `spans`."""
    cuts = _cuts(text)
    protected = sorted(spans, reverse=True) if cuts else []
    ranges = []
    start = reach = 0
    for cut in (*cuts, len(text)):
        while protected and protected[-1].start < cut:
            reach = max(reach, protected.pop().end)
        if cut < reach:
            continue
        piece = text[start:cut]
        if length := len(piece.strip()):
            start += len(piece) - len(piece.lstrip())
            ranges.append((start, start + length))
        start = cut
    return ranges


def _cuts(text: str) -> list[int]:
    cuts: list[int] = []
    last, first = 0, _SIGN.search(text, 0, len(text) - 1)
    for match in _CANDIDATE.finditer(text, first.start()) if first else ():
        start, end = match.span()
        if end == len(text):
            break
        if text[start] in _LINE_BREAKS:
            if _is_wrapped_line(text, start, end):
                continue
        else:
            # A straight quote closes only if the sentence has opened one.
            if text[end] in "\"'" and text.count(text[end], max(last, end - 1000), end) % 2:
                end += 1
            if not _ends_sentence(text, start, end):
                continue
        cuts.append(last := end)
    return cuts


def _is_wrapped_line(text: str, start: int, end: int) -> bool:
    """English broken to fit a page goes on in lower case after a single line break."""
    before = text[max(0, start - 2) : start].rstrip()[-1:]
    single = len(text[start:end].splitlines(keepends=True)) == 1
    return single and text[end].islower() and (before == "," or before.islower())


def _ends_sentence(text: str, start: int, end: int) -> bool:
    marks = text[start:end]
    if marks[-1] in "》〉" or (marks[-1] not in "。！？" and _CARRIES_ON.match(text, end)):
        return False
    if marks[0] not in ".!?":
        return True
    following = match[1] if (match := _NEXT.match(text, end)) else ""
    if "." not in marks and "\u3400" <= max(text[start - 1], following) <= "\u9fff":
        return True
    if not text[end : end + 1].isspace() or following.islower():
        return False
    if marks != ".":
        return True
    window = text[max(0, start - 12) : start]
    word = match[0] if (match := _WORD_BEFORE.search(window)) else ""
    if _NEVER_LAST.fullmatch(word):
        return False
    if _INITIALS.fullmatch(word) or _SOMETIMES_LAST.fullmatch(word):
        return bool(_OPENS_A_SENTENCE.match(text, end))
    before = window.removesuffix(word).rstrip(" \t")[-1:]
    numbers_a_list = word.isdigit() and len(word) < 3 and before in _LINE_BREAKS + "。；：:"
    return not numbers_a_list

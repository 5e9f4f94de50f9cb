"""Sentence splitting for Chinese, English and text that mixes them."""

import re
from collections.abc import Iterable

from kinner.core.text.reading import LINE_BREAKS, Reading
from kinner.core.text.wraps import CLOSERS, STOPS, paragraphs
from kinner.core.values import Span

_CANDIDATE = re.compile(f"[{STOPS}]+[{CLOSERS}]*|…+[{CLOSERS}]+")
_SIGN = re.compile(f"[{STOPS}…{LINE_BREAKS}]")  # a lone class is found several times faster
_BREAK = re.compile(f"[{LINE_BREAKS}]")
_NEXT = re.compile(r"\s*[\"'“‘(\[]*(\S?)")
_WORD_BEFORE = re.compile(r"[A-Za-z0-9.]*\Z")
_CARRIES_ON = re.compile(r"[，、；：,;:]|的")
_LOWER_CASE_NAME = re.compile(r"\s+[a-z]+[A-Z0-9]")  # p53, mRNA, iPhone
_NEAR = 200  # characters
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
    if not cuts and text and text == text.strip():
        return [(0, len(text))]
    protected = sorted(spans, reverse=True)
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
    if not (sign := _SIGN.search(text, 0, len(text) - 1)):
        return []
    if not _BREAK.search(text, sign.start()):
        return _cuts_in_line(text, sign.start())
    cuts: list[int] = []
    for start, end, wrapped in paragraphs(text):
        if wrapped:
            reading = Reading(text[start:end])
            cuts += (start + reading.to_source(0, cut)[1] for cut in _cuts_in_line(reading.text))
        elif sign := _SIGN.search(text, start, end - 1):
            cuts += (start + cut for cut in _cuts_in_line(text[start:end], sign.start() - start))
        cuts.append(end)
    return cuts


def _cuts_in_line(text: str, first: int = 0) -> list[int]:
    cuts: list[int] = []
    last = 0
    for match in _CANDIDATE.finditer(text, first):
        start, end = match.span()
        if end == len(text):
            break
        # A straight quote closes only if the sentence has opened one.
        if text[end] in "\"'" and text.count(text[end], max(last, end - 1000), end) % 2:
            end += 1
        if _ends_sentence(text, start, end):
            cuts.append(last := end)
    return cuts


def _ends_sentence(text: str, start: int, end: int) -> bool:
    marks = text[start:end]
    if marks[-1] in "》〉" or (marks[-1] not in "。！？" and _CARRIES_ON.match(text, end)):
        return False
    if marks[0] not in ".!?":
        return True
    following = match[1] if (match := _NEXT.match(text, end)) else ""
    if "." not in marks and _is_han(max(text[start - 1], following)):
        return True
    if not text[end : end + 1].isspace():
        return marks == "." and _is_chinese_stop(text, start, following)
    if following.islower() and not _LOWER_CASE_NAME.match(text, end):
        return False
    if marks != ".":
        return True
    word = _word_before(text, start)
    if _NEVER_LAST.fullmatch(word):
        return False
    if _INITIALS.fullmatch(word) or _SOMETIMES_LAST.fullmatch(word):
        return bool(_OPENS_A_SENTENCE.match(text, end))
    return not _numbers_a_list(text, start, word)


def _is_chinese_stop(text: str, at: int, following: str) -> bool:
    """Whether a dot stands for 。. Where 。 is in use, a dot is a slip or joins a foreign name."""
    before = text[at - 1] if at else ""
    if not (_is_han(following) or (_is_han(before) and following.isdigit())):
        return False
    if text.find("。", max(0, at - _NEAR), at + _NEAR) >= 0:
        return False
    if before in "一二三四五六七八九十":
        return not _numbers_a_list(text, at, before)
    word = _word_before(text, at)
    return not (_INITIALS.fullmatch(word) or (word.isdigit() and len(word) < 3))


def _is_han(character: str) -> bool:
    return "\u3400" <= character <= "\u9fff"


def _word_before(text: str, at: int) -> str:
    return match[0] if (match := _WORD_BEFORE.search(text, max(0, at - 12), at)) else ""


def _numbers_a_list(text: str, at: int, word: str) -> bool:
    if len(word) > 2 or not word.isnumeric():
        return False
    return text[max(0, at - 12) : at - len(word)].rstrip()[-1:] in "。；：:;"

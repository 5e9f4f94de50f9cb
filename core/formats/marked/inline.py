"""Spans marked inside the text, a document a line. Marks may nest, and run over a line end.

YEDDA writes `[@text#Type*]`, or `[$text#Type*]` for a suggestion. Boson writes `{{type:text}}`.
"""

import re
from collections.abc import Iterator

from kinner.core.formats.sources.source import Source
from kinner.core.formats.tags import HAS_CHINESE, USUAL_LABEL
from kinner.core.formats.unread_labels import without_code
from kinner.core.messages import UserError
from kinner.core.values import Document, Span, Suggestion

_YEDDA_END = r"#(?P<label>[^#\[\]*\n]{1,200})\*\]"
_YEDDA = re.compile(rf"(?P<opens>\[[@$])|{_YEDDA_END}")
_BOSON_START = r"\{\{ ?(?P<label>[^\W\d][\w.-]{0,40}) ?:"
_BOSON = re.compile(rf"(?P<opens>{_BOSON_START})|\}}\}}")
_BOSON_SPAN = re.compile(_BOSON_START + r"(?P<text>[^{}\n]+)\}\}")
_MOST_LINES = 20  # of one span

type Pairs = list[tuple[re.Match[str], re.Match[str]]]


def is_yedda(source: Source) -> bool:
    if source.path.suffix.lower() == ".ann":  # and not brat's, which was tried before
        return True
    return bool(
        re.search(r"\[[@$]", source.head) and re.search(_YEDDA_END, without_code(source.head))
    )


def is_boson(source: Source) -> bool:
    """Templates have such braces too, but around other words than labels and Chinese names."""
    if source.path.suffix.lower() in (".csv", ".tsv"):
        return False
    found = list(_BOSON_SPAN.finditer(without_code(source.head)))
    chinese = sum(bool(HAS_CHINESE(it["text"])) for it in found)
    usual = sum(bool(USUAL_LABEL.fullmatch(it["label"])) for it in found)
    return usual > len(found) / 3 or chinese > max(1, len(found) / 2)


def read_yedda(source: Source) -> Iterator[Document]:
    return source.each(_records(source, _YEDDA), lambda it: _document(source, it, _YEDDA))


def read_boson(source: Source) -> Iterator[Document]:
    return source.each(_records(source, _BOSON), lambda it: _document(source, it, _BOSON))


def _records(source: Source, marks: re.Pattern[str]) -> Iterator[tuple[int, str]]:
    """The lines, joined where a mark closes on a later one than it opened on."""
    held: list[tuple[int, str]] = []  # from the first record with an unclosed mark
    opened: list[int] = []  # the lines of those marks
    for number, line in source.lines():
        first = number
        for mark in marks.finditer(line):
            if mark["opens"]:
                opened.append(number)
            elif opened:
                first = min(first, opened.pop())
        at = number
        while held and first < at:
            earlier, text = held.pop()
            line, at = text + "\n" * (at - earlier - text.count("\n")) + line, earlier
        held.append((at, line))
        opened = [it for it in opened if it > number - _MOST_LINES]
        while held and not (opened and opened[0] <= held[0][0] + held[0][1].count("\n")):
            yield held.pop(0)
    yield from held


def _pairs(line: str, marks: re.Pattern[str]) -> Pairs:
    """An opening that is never closed, as in "[$5]", is text."""
    pairs, opened = [], []
    for mark in marks.finditer(line):
        if mark["opens"]:
            opened.append(mark)
        elif opened:
            pairs.append((opened.pop(), mark))
        elif mark["label"]:
            raise UserError("“{mark}” closes a span that was not opened.", mark=mark[0])
    return pairs


def _document(source: Source, line: str, marks: re.Pattern[str]) -> Document:
    pairs = _pairs(line, marks)
    pieces, places, at, length = [], {}, 0, 0
    for start, end in sorted(mark.span() for pair in pairs for mark in pair):
        pieces.append(line[at:start])
        length += start - at
        places[start], at = length, end
    spans, guesses = [], []
    for opening, closing in pairs:
        label = opening["label"] or closing["label"]
        span = Span(places[opening.start()], places[closing.start()], label)
        if opening[0] == "[$":
            guesses.append(Suggestion(*span))
        else:
            spans.append(span)
    return source.document("".join(pieces) + line[at:], spans, guesses=guesses or None)

"""CCKS 2017: the text in `X.txtoriginal.txt`, and its spans in `X.txt`."""

import re
from collections.abc import Iterator

from kinner.core.formats.marked.standoff import placed, text_file
from kinner.core.formats.offsets import Quoted
from kinner.core.formats.sources.source import Source
from kinner.core.messages import Message
from kinner.core.values import Document

_ORIGINAL = "original.txt"
_SPAN = re.compile(r"([^\t\n]*)\t([0-9]{1,9})\t([0-9]{1,9})\t([ 0-9]*+[^\s0-9][^\t\n]*)\t*")


def annotations_of(source: Source) -> Source:
    """The file with the spans, given either of the pair."""
    name = source.path.name
    return (
        name.endswith(f".txt{_ORIGINAL}") and source.companion(name[: -len(_ORIGINAL)])
    ) or source


def recognises(source: Source) -> bool:
    if annotations_of(source) is not source or source.beside(source.path.name + _ORIGINAL):
        return True
    # Without its text it cannot be read, but the message can say so.
    lines = source.head.strip("\n").split("\n")[:20]
    spans = [match for line in lines if (match := _SPAN.fullmatch(line))]
    return len(spans) == len(lines) and all(len(m[1]) == int(m[3]) - int(m[2]) + 1 for m in spans)


def read(source: Source) -> Iterator[Document]:
    texts = text_file(source, source.path.name + _ORIGINAL)
    marks = []
    for number, line in source.lines():
        if not (match := _SPAN.fullmatch(line)):
            source.refuse(number, Message("A span's line needs text, start, end and label."))
            return
        marks.append((number, Quoted(int(match[2]), int(match[3]), match[4].strip(), match[1])))
    if (spans := placed(source, texts.text, marks, inclusive=True)) is not None:
        yield from source.whole(texts.text, spans)

"""CHIP 2020: a text a line, then `|||start end label` for each span, with an inclusive end."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from kinner.core.formats.options import Loss
from kinner.core.formats.sources.source import Source
from kinner.core.messages import UserError
from kinner.core.values import Document, Span

_BARS = "|||"
_SPAN = re.compile(r"\s*([0-9]{1,9})\s+([0-9]{1,9})\s+([^\s|0-9][^\s|]*)\s*")
_SIGN = re.compile(rf"\|\|\|{_SPAN.pattern}(?:\|\|\||$)", re.MULTILINE)
_SENTENCE_END = re.compile(r"[。！？；.!?;…][\s”’\"'）)]*$")
_MOST_TITLES, _SAMPLE_LINES = 3, 200


def recognises(source: Source) -> bool:
    return _BARS in source.head and bool(_SIGN.search(source.head))


def read(source: Source) -> Iterator[Document]:
    return source.each(_below_titles(source), lambda line: _document(source, line))


def _below_titles(source: Source) -> Iterator[tuple[int, str]]:
    """The lines, less the first few if they alone have no span and none ends as a sentence does."""
    lines = (it for it in source.lines() if it[1].strip("| "))
    top = list(islice(lines, _SAMPLE_LINES))
    texts = [line.rstrip("| ") for _, line in top]
    bare = [it for it in texts if _BARS not in it]
    leading = len(bare) < len(top) and bare == texts[: len(bare)]
    if leading and len(bare) <= _MOST_TITLES and not any(map(_SENTENCE_END.search, bare)):
        source.report.lose(Loss.TITLES, len(bare))
        del top[: len(bare)]
    return chain(top, lines)


def _document(source: Source, line: str) -> Document:
    text, *cells = line.split(_BARS)
    spans = []
    for cell in filter(str.strip, cells):
        if not (match := _SPAN.fullmatch(cell)):
            raise UserError(
                "A span needs two whole numbers and a label, not {span}.", span=cell[:80]
            )
        spans.append(Span(int(match[1]), int(match[2]) + 1, match[3]))
    return source.document(text, spans)

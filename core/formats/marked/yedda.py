"""YEDDA: `[@text#Type*]` is a span and `[$text#Type*]` a suggestion. They nest."""

import re
from collections.abc import Iterator

from kinner.core.formats.sources.source import Source
from kinner.core.messages import UserError
from kinner.core.values import Document, Span, Suggestion

_CLOSING = r"#([^#\[\]*\n]{1,200})\*\]"
_MARK = re.compile(rf"\[([@$])|{_CLOSING}")


def recognises(source: Source) -> bool:
    if source.path.suffix.lower() == ".ann":  # and not brat's, which was tried before
        return True
    return bool(re.search(r"\[[@$]", source.head) and re.search(_CLOSING, source.head))


def read(source: Source) -> Iterator[Document]:
    """A document a line."""
    return source.each(source.lines(), lambda line: _document(source, line))


def _document(source: Source, line: str) -> Document:
    pairs, opened = [], []
    for mark in _MARK.finditer(line):
        if mark[1]:
            opened.append(mark)
        elif opened:
            pairs.append((opened.pop(), mark))
        else:
            raise UserError("“{mark}” closes a span that was not opened on its line.", mark=mark[0])
    # An opening that is never closed, as in "[$5]", is text.
    pieces, places, at, length = [], {}, 0, 0
    for start, end in sorted(mark.span() for pair in pairs for mark in pair):
        pieces.append(line[at:start])
        length += start - at
        places[start], at = length, end
    found = [(a[1], Span(places[a.start()], places[b.start()], b[2])) for a, b in pairs]
    return source.document(
        "".join(pieces) + line[at:],
        [span for kind, span in found if kind == "@"],
        guesses=[Suggestion(*span) for kind, span in found if kind == "$"] or None,
    )

"""Documents as they are stored: split into sentences, with the hashes that find them again.

They are plain tuples, because a worker makes them and named ones are slow to send.
"""

import hashlib
from collections.abc import Container, Iterable

import orjson

from kinner.core.text.sentences import split_sentences
from kinner.core.values import Document, Span

type Mark = tuple[int, int, str, bool]  # start and end in the sentence, label, checked
# Start, end, done, the labels that are unknown in it, note, spans
type Piece = tuple[int, int, bool, tuple[str, ...], str | None, list[Mark]]
# Digest, imprint, name, columns as JSON, text, sentences
type Record = tuple[int, int, str, str | None, str, list[Piece]]


def digest(text: str) -> int:
    return _hash(text.encode())


def to_record(document: Document) -> Record:
    """Its spans must be trimmed, and none may be there twice."""
    text, spans, unchecked = document.text, sorted(document.spans), document.unchecked
    pieces = _pieces(document.sentences, spans, unchecked) if document.sentences else []
    if not pieces:
        found, done = split_sentences(text, spans), document.done
        pieces = _pieces([(start, end, done, (), None) for start, end in found], spans, unchecked)
    columns = orjson.dumps(document.columns).decode() if document.columns else None
    key = digest(text)
    imprint = _hash(orjson.dumps((key, columns, pieces)))
    return key, imprint, document.name, columns, text, pieces


def _pieces(
    ranges: Iterable[tuple[int, int, bool, Iterable[str], str | None]],
    spans: list[Span],
    unchecked: Container[Span],
) -> list[Piece]:
    """Empty unless each span lies inside one of `ranges`."""
    pieces: list[Piece] = []
    pending = spans[::-1]
    for start, end, done, unknown, note in ranges:
        marks = []
        while pending and pending[-1][0] < end:
            first, last, label = span = pending.pop()
            if first < start or last > end:
                return []
            marks.append((first - start, last - start, label, span not in unchecked))
        late = tuple(sorted(unknown)) if unknown and done else ()
        pieces.append((start, end, done, late, note, marks))
    return [] if pending else pieces


def _hash(content: bytes) -> int:
    return int.from_bytes(hashlib.blake2b(content, digest_size=8).digest(), signed=True)

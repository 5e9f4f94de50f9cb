"""Documents as they are stored: split into sentences, with the hashes that find them again.

They are plain tuples, because a worker makes them and named ones are slow to send.
"""

import hashlib
from bisect import bisect_right
from collections.abc import Container, Iterable, Iterator

import orjson

from kinner.core.annotations.structures import statements
from kinner.core.text.sentences import split_sentences
from kinner.core.values import Document, Origin, Span, Structure, Suggestion

type Mark = tuple[int, int, str, bool]  # start and end in the sentence, label, checked
# Start, end, done, the labels that are unknown in it, note, spans
type Piece = tuple[int, int, bool, tuple[str, ...], str | None, list[Mark]]
# Origins, suggestions, outside ids and structure, by offsets in the document
type Extras = tuple[dict[Span, Origin], tuple[Suggestion, ...], dict[Span, str], Structure | None]
# Digest, imprint, name, columns as JSON, text, extras if it has any, sentences
type Record = tuple[int, int, str, str | None, str, Extras | None, list[Piece]]


def digest(text: str) -> int:
    """A hash of a text that fits SQLite's integers."""
    return _hash(text.encode())


def to_record(document: Document) -> Record:
    """Split a document and hash it. Its spans must be trimmed, and none may be there twice."""
    text, spans, unchecked = document.text, sorted(document.spans), document.unchecked
    extras, whole = None, spans
    if document.origins or document.suggestions or document.outside_ids or document.structure:
        origins, ids = dict(document.origins), dict(document.outside_ids)
        extras = origins, document.suggestions, ids, document.structure
        whole = [*spans, *(it.span for it in document.suggestions)]
    pieces = _pieces(document.sentences, spans, unchecked) if document.sentences else []
    if not pieces:
        found, done = split_sentences(text, whole), document.done
        pieces = _pieces([(start, end, done, (), None) for start, end in found], spans, unchecked)
    columns = orjson.dumps(document.columns).decode() if document.columns else None
    key = digest(text)
    stamp = imprint(key, columns, pieces)
    if document.structure and (stated := statements(document.structure)):
        stamp = _hash(orjson.dumps((stamp, stated)))
    return key, stamp, document.name, columns, text, extras, pieces


def imprint(key: int, columns: str | None, pieces: list[Piece]) -> int:
    """A hash of a record's text, columns and sentences. Projects store it, so it cannot change."""
    return _hash(orjson.dumps((key, columns, pieces)))


def placed(
    suggestions: Iterable[Suggestion], ranges: list[tuple[int, int]]
) -> Iterator[tuple[int, Suggestion]]:
    """Each suggestion that lies in one of these sentences, with the index of that one."""
    for it in suggestions:
        index = bisect_right(ranges, it.start, key=lambda sentence: sentence[0]) - 1
        if index >= 0 and it.start < it.end <= ranges[index][1]:
            yield index, it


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

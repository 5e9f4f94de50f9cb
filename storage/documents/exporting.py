"""Reading a whole collection for export, in short transactions."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import starmap
from typing import Any

import orjson
from sqlalchemy import ColumnElement, Connection, select

from kinner.core.progress import SILENT, Progress
from kinner.core.values import Document, Origin, SentenceRange, Span
from kinner.storage.annotations.known_labels import UnknownLabels
from kinner.storage.annotations.origins import load_origins
from kinner.storage.annotations.outside_ids import outside_id_giver
from kinner.storage.database.rows import plain_rows, visible
from kinner.storage.database.schema import documents, sentences, spans
from kinner.storage.documents.loading import (
    BATCH_IDS,
    id_batches,
    label_names,
    last_id,
    load_documents,
)
from kinner.storage.documents.structures import load_structures
from kinner.storage.project import Project

_NONE: frozenset[Any] = frozenset()
_DOCUMENTS = select(*documents.c["id", "name", "text", "columns"]).order_by(documents.c.id)
# SQLite's length() stops at a NUL, so the text itself is read.
_SENTENCES = select(
    *sentences.c["document_id", "start", "text", "epoch", "note", "done"]
).select_from(documents.join(sentences))
_SPANS = select(
    documents.c.id,
    sentences.c.start + spans.c.start,
    sentences.c.start + spans.c.end,
    spans.c.label_id,
    spans.c.checked,
    spans.c.origin_id,
).select_from(documents.join(sentences).join(spans))


def exported_documents(
    project: Project,
    *,
    general: bool = False,
    suggestions: bool = False,
    progress: Progress = SILENT,
) -> Iterator[Document]:
    """Every document of a collection; on request with the suggestions that await the user."""
    last, with_ids = last_id(project, documents), outside_id_giver(project)
    for number, batch in enumerate(id_batches(project, documents)):
        progress.update(number * BATCH_IDS / max(last, 1))
        chosen = batch & visible(general=general)
        with project.read() as connection:
            if suggestions:
                stored = load_documents(connection, chosen, blind=False)
                found = {it.id: it.exported() for it in stored}
            else:
                found = _load(connection, chosen, general)
        yield from found.values() if general else starmap(with_ids, found.items())


def _load(
    connection: Connection, chosen: ColumnElement[bool], general: bool
) -> dict[int, Document]:
    """The same as `StoredDocument.exported` without suggestions, several times faster."""
    names, unknown_at = label_names(connection), UnknownLabels(connection)
    origin_of = load_origins(connection)
    unfinished = set()
    ranges: dict[int, list[SentenceRange]] = defaultdict(list)
    for id_, start, text, epoch, note, done in plain_rows(connection, _SENTENCES.where(chosen)):
        unknown = unknown_at[epoch] if done and not general else _NONE
        if not done:
            unfinished.add(id_)
        ranges[id_].append(SentenceRange(start, start + len(text), done == 1, unknown, note))
    marked: dict[int, list[Span]] = defaultdict(list)
    unchecked: dict[int, set[Span]] = defaultdict(set)
    origins: dict[int, dict[Span, Origin]] = defaultdict(dict)
    rows = plain_rows(connection, _SPANS.where(chosen))
    for id_, start, end, label_id, checked, origin_id in rows:
        if label_id in names:
            marked[id_].append(span := Span(start, end, names[label_id]))
            if not checked:
                unchecked[id_].add(span)
            if origin_id:
                origins[id_][span] = origin_of[origin_id]
    structures = load_structures(connection, ranges, names)
    return {
        id_: Document(
            text,
            tuple(sorted(marked.get(id_, ()))),
            name,
            orjson.loads(columns) if columns else {},
            id_ not in unfinished,
            tuple(sorted(ranges[id_])),
            frozenset(unchecked[id_]) if id_ in unchecked else _NONE,
            (),
            origins.get(id_) or {},
            {},
            structures.get(id_),
        )
        for id_, name, text, columns in plain_rows(connection, _DOCUMENTS.where(chosen))
    }

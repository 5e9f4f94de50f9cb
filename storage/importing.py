"""Writing documents into a project: hidden batches, then one commit that shows them all."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import orjson
from sqlalchemy import Connection, select

from kinner.core.messages import Message
from kinner.core.text.sentences import split_sentences
from kinner.core.values import Document, SentenceRange, trimmed
from kinner.storage.history import editing
from kinner.storage.labels import current_epoch, new_label_row
from kinner.storage.project import Project
from kinner.storage.rows import among, insert_tuples, next_id
from kinner.storage.schema import documents, labels, sentences, sources, spans


class Imported(NamedTuple):
    documents: int
    sentences: int
    done: int
    spans: int


def digest(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)


def import_documents(
    project: Project, name: str, batches: Iterable[Sequence[Document]], *, general: bool = False
) -> Imported:
    """If `batches` raises, nothing of the import is ever shown."""
    with project.write(background=True) as connection:
        source_id = next_id(connection, sources)
        connection.execute(sources.insert().values(name=name, general=general, hidden=True))
    used: dict[str, int] = {}
    total = Imported(0, 0, 0, 0)
    for batch in batches:
        with project.write(background=True) as connection:
            written = _write(connection, source_id, general, batch, used)
        total = Imported(*map(sum, zip(total, written, strict=True)))
    with editing(project, Message("Import {name}", name=name)) as edit:
        edit.update(labels, among(labels.c.id, used.values()), hidden=False)
        own = select(documents.c.id).where(documents.c.source_id == source_id)
        edit.connection.execute(
            sentences.update()
            .where(sentences.c.document_id.in_(own))
            .values(epoch=current_epoch(edit.connection))
        )
        counts = {"sentence_count": total.sentences, "done_count": total.done}
        edit.update(sources, sources.c.id == source_id, hidden=False, **counts)
    return total


def _write(
    connection: Connection,
    source_id: int,
    general: bool,
    batch: Sequence[Document],
    used: dict[str, int],
) -> Imported:
    document_rows, sentence_rows, span_rows = [], [], []
    sentence_id = next_id(connection, sentences)
    for document_id, document in enumerate(batch, next_id(connection, documents)):
        text = document.text
        pending = sorted({s for span in document.spans if (s := trimmed(text, span))}, reverse=True)
        ranges = document.sentences or [
            SentenceRange(*found, document.done) for found in split_sentences(text, pending)
        ]
        for start, end, done, _, note in ranges:
            sentence_rows.append((sentence_id, document_id, start, done, note, text[start:end]))
            while pending and pending[-1].start < end:
                span = pending.pop()
                if span.label not in used:
                    used[span.label] = _label_id(connection, span.label, general)
                place = (sentence_id, span.start - start, span.end - start, used[span.label])
                span_rows.append((*place, span not in document.unchecked))
            sentence_id += 1
        columns = orjson.dumps(document.columns).decode() if document.columns else None
        counts = (len(ranges), sum(found.done for found in ranges))
        document_rows.append(
            (document_id, source_id, *counts, digest(text), document.name, columns, text)
        )
    document_names = "id source_id sentence_count done_count digest name columns text"
    insert_tuples(connection, documents, document_names, document_rows)
    insert_tuples(connection, sentences, "id document_id start done note text", sentence_rows)
    insert_tuples(connection, spans, "sentence_id start end label_id checked", span_rows)
    done_count = sum(row[3] for row in sentence_rows)
    return Imported(len(document_rows), len(sentence_rows), done_count, len(span_rows))


def _label_id(connection: Connection, name: str, general: bool) -> int:
    query = select(labels.c.id).where(labels.c.name == name, labels.c.general == general)
    if connection.scalar(query) is None:
        row = new_label_row(connection, name, general=general)
        connection.execute(labels.insert().values(hidden=True, **row))
    return int(connection.execute(query).scalar_one())

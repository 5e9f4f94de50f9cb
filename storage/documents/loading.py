"""Documents and sentences as values. Long reads come in batches, each its own transaction."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import orjson
from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    Table,
    bindparam,
    column,
    exists,
    func,
    select,
)

from kinner.core.values import Document, Sentence, SentenceRange, Span, Suggestion, shifted
from kinner.storage.database import schema
from kinner.storage.database.rows import among, visible
from kinner.storage.database.schema import documents, labels, sentences, sources, spans, taggings
from kinner.storage.project import Project

BATCH_IDS = 1000
_NONE: frozenset[Any] = frozenset()


class Totals(NamedTuple):
    sentences: int
    done: int


@dataclass(frozen=True, slots=True)
class StoredDocument:
    id: int
    name: str
    text: str
    columns: dict[str, Any]
    sentences: tuple[Sentence, ...]

    def exported(self) -> Document:
        """The same with document offsets, as files have them."""
        return Document(
            self.text,
            tuple(span for s in self.sentences for span in shifted(s.spans, s.start)),
            self.name,
            self.columns,
            all(s.done for s in self.sentences),
            tuple(SentenceRange(s.start, s.end, s.done, s.unknown, s.note) for s in self.sentences),
            frozenset(span for s in self.sentences for span in shifted(s.unchecked, s.start)),
            tuple(
                Suggestion(start + s.start, end + s.start, label, confidence)
                for s in self.sentences
                for start, end, label, confidence in s.suggestions
            ),
        )


def totals(project: Project, *, general: bool = False) -> Totals:
    query = select(func.total(sources.c.sentence_count), func.total(sources.c.done_count))
    with project.read() as connection:
        row = connection.execute(query.where(sources.c.general == general, ~sources.c.hidden)).one()
    return Totals(*map(int, row))


def has_spans(project: Project) -> bool:
    own = select(labels.c.id).where(~labels.c.general, ~labels.c.hidden)
    query = select(spans.c.id).select_from(spans.join(sentences).join(documents))
    with project.read() as connection:
        query = query.where(spans.c.label_id.in_(own), visible())
        return connection.scalar(query.limit(1)) is not None


def read_document(project: Project, document_id: int) -> StoredDocument | None:
    with project.read() as connection:
        found = load_documents(connection, documents.c.id == document_id, visible())
    return found[0] if found else None


def read_sentences(project: Project, ids: Iterable[int]) -> list[Sentence]:
    """Those of `ids` that the user can still see, of either collection, in the order given."""
    ids = list(ids)
    with project.read() as connection:
        found = {s.id: s for s in load_sentences(connection, among(sentences.c.id, ids), _SHOWN)}
    return [found[id_] for id_ in ids if id_ in found]


def iter_documents(project: Project, *, general: bool = False) -> Iterator[StoredDocument]:
    for batch in id_batches(project, documents):
        with project.read() as connection:
            found = load_documents(connection, batch, visible(general=general))
        yield from found


def iter_sentences(
    project: Project, *where: ColumnElement[bool], general: bool = False
) -> Iterator[Sentence]:
    for batch in id_batches(project, sentences):
        with project.read() as connection:
            found = load_sentences(connection, batch, visible(general=general), *where)
        yield from found


def sentence_ids(project: Project, *where: ColumnElement[bool], general: bool = False) -> list[int]:
    query = select(sentences.c.id).join(documents).where(visible(general=general), *where)
    ids: list[int] = []
    for batch in id_batches(project, sentences, 20 * BATCH_IDS):
        with project.read() as connection:
            ids += connection.scalars(query.where(batch).order_by(sentences.c.id))
    return ids


def labelled_sentences(project: Project) -> list[Sentence]:
    """The domain sentences that are started or done."""
    return list(iter_sentences(project, _labelled()))


def untouched_ids(project: Project) -> list[int]:
    return sentence_ids(project, ~_labelled())


def _labelled() -> ColumnElement[bool]:
    return sentences.c.done | exists().where(spans.c.sentence_id == sentences.c.id)


def id_batches(
    project: Project, table: Table, size: int = BATCH_IDS
) -> Iterator[ColumnElement[bool]]:
    """Conditions that cover a table in short stretches of ids."""
    with project.read() as connection:
        last = connection.scalar(select(func.max(table.c.id))) or 0
    for first in range(1, last + 1, size):
        yield table.c.id.between(first, first + size - 1)


def load_documents(connection: Connection, *where: ColumnElement[bool]) -> list[StoredDocument]:
    query = select(documents.c.id, documents.c.name, documents.c.text, documents.c["columns"])
    rows = connection.execute(query.where(*where).order_by(documents.c.id)).all()
    inside = defaultdict(list)
    for sentence in load_sentences(connection, among(documents.c.id, (row[0] for row in rows))):
        inside[sentence.document_id].append(sentence)
    return [
        StoredDocument(id_, name, text, orjson.loads(columns or "{}"), tuple(inside[id_]))
        for id_, name, text, columns in rows
    ]


# Building a statement costs more than running it on a screenful, so these are built once.
_SENTENCES = (
    select(*sentences.c["id", "document_id", "start", "text", "done", "epoch", "note", "audit"])
    .add_columns(taggings.c.run_id, taggings.c.uncertainty, documents.c.source_id)
    .select_from(sentences.join(documents).outerjoin(taggings))
    .order_by(sentences.c.document_id, sentences.c.start)
)
_SHOWN = visible() | visible(general=True)
_LABELS = select(*labels.c["id", "name", "epoch", "general"]).where(~labels.c.hidden)
_GENERAL = select(sources.c.id).where(sources.c.general)
_ASKED: Select[int] = select(column("value")).select_from(func.json_each(bindparam("ids")))
_PLACES = [
    select(*table.c["sentence_id", "start", "end", "label_id", extra]).where(
        table.c.sentence_id.in_(_ASKED)
    )
    for table, extra in (
        (spans, "checked"),
        (schema.rejections, "id"),
        (schema.suggestions, "confidence"),
    )
]


def load_sentences(connection: Connection, *where: ColumnElement[bool]) -> list[Sentence]:
    """Sentences in reading order; `where` may name sentences, documents and taggings."""
    rows = connection.execute(_SENTENCES.where(*where)).all()
    if not rows:
        return []
    shown = connection.execute(_LABELS).all()
    names = {label.id: label.name for label in shown}
    general = set(connection.scalars(_GENERAL))
    unknown_at = {
        epoch: frozenset(it.name for it in shown if it.epoch > epoch and not it.general)
        for epoch in {row[5] for row in rows}
    }
    asked = {"ids": orjson.dumps([row[0] for row in rows]).decode()}

    def places(query: Select[int, int, int, int, Any]) -> dict[int, dict[Span, Any]]:
        found: dict[int, dict[Span, Any]] = defaultdict(dict)
        for id_, start, end, label_id, value in connection.execute(query, asked).all():
            if label_id in names:
                found[id_][Span(start, end, names[label_id])] = value
        return found

    marked, rejected, suggested = map(places, _PLACES)
    loaded = []
    for id_, document_id, start, text, done, epoch, note, audit, run_id, doubt, source in rows:
        own = marked.get(id_, {})
        sentence = Sentence(
            id_,
            document_id,
            start,
            text,
            done,
            tuple(sorted(own)),
            _NONE if all(own.values()) else frozenset(s for s in own if not own[s]),
            unknown_at[epoch] if done and source not in general else _NONE,
            note,
            audit,
            (),
            frozenset(rejected[id_]) if id_ in rejected else _NONE,
            run_id,
            doubt,
        )
        if id_ in suggested:
            offered = (Suggestion(*span, p) for span, p in sorted(suggested[id_].items()))
            sentence = replace(sentence, suggestions=tuple(filter(sentence.awaits, offered)))
        loaded.append(sentence)
    return loaded

"""Documents and sentences as values. Long reads come in batches, each its own transaction."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import orjson
from sqlalchemy import (
    ColumnElement,
    Connection,
    Executable,
    Table,
    bindparam,
    exists,
    func,
    select,
)

from kinner.core.annotations.structures import within
from kinner.core.entities.names import Identity, is_banned, name_key
from kinner.core.values import (
    Document,
    Maker,
    Origin,
    Sentence,
    SentenceRange,
    Span,
    Structure,
    Suggestion,
    shifted,
)
from kinner.storage.annotations.known_labels import UnknownLabels
from kinner.storage.annotations.origins import load_origins, run_origin
from kinner.storage.database import schema
from kinner.storage.database.entity_tables import banned_names
from kinner.storage.database.rows import ASKED, among, asking, plain_rows, visible
from kinner.storage.database.schema import documents, labels, sentences, sources, spans, taggings
from kinner.storage.documents.structures import load_structures
from kinner.storage.project import Project

BATCH_IDS = 1000
_NONE: frozenset[Any] = frozenset()
_NO_PLACES: dict[Span, Any] = {}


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
    source: str = ""  # the name of its import
    structure: Structure | None = None

    def exported(self) -> Document:
        """The same with document offsets, as files have them."""
        own_file = Origin(Maker.FILE, self.source)
        made = Document(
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
            {
                Span(start + s.start, end + s.start, label): origin
                for s in self.sentences
                for (start, end, label), origin in s.origins.items()
                if origin != own_file
            },
        )
        if not self.structure:
            return made
        present = {*made.spans, *(it.span for it in made.suggestions)}
        return replace(made, structure=within(self.structure, present))


def totals(project: Project, *, general: bool = False) -> Totals:
    """How many sentences a collection has, and how many of them are done."""
    with project.read() as connection:
        return Totals(*map(int, connection.execute(_TOTALS, {"general": general}).one()))


def has_spans(project: Project) -> bool:
    """Whether the user's documents have any span."""
    own = select(labels.c.id).where(~labels.c.general, ~labels.c.hidden)
    query = select(spans.c.id).select_from(spans.join(sentences).join(documents))
    with project.read() as connection:
        query = query.where(spans.c.label_id.in_(own), visible())
        return connection.scalar(query.limit(1)) is not None


def read_document(project: Project, document_id: int) -> StoredDocument | None:
    """One of the user's documents, or None if it is gone."""
    with project.read() as connection:
        found = load_documents(connection, documents.c.id == document_id, visible())
    return found[0] if found else None


def read_sentences(project: Project, ids: Iterable[int]) -> list[Sentence]:
    """Those of `ids` that the user can still see, of either collection, in the order given."""
    ids = list(ids)
    with project.read() as connection:
        rows = connection.execute(_SHOWN_SENTENCES, asking(ids)).all()
        found = {it.id: it for it in _sentences(connection, rows, blind=True)}
    return [found[id_] for id_ in ids if id_ in found]


def iter_documents(project: Project, *, general: bool = False) -> Iterator[StoredDocument]:
    """Every document of a collection, in the order of their import."""
    for batch in id_batches(project, documents):
        with project.read() as connection:
            found = load_documents(connection, batch, visible(general=general))
        yield from found


def iter_sentences(
    project: Project, *where: ColumnElement[bool], general: bool = False
) -> Iterator[Sentence]:
    """The sentences of a collection that meet the conditions."""
    for batch in id_batches(project, sentences):
        with project.read() as connection:
            found = load_sentences(connection, batch, visible(general=general), *where)
        yield from found


def sentence_ids(project: Project, *where: ColumnElement[bool], general: bool = False) -> list[int]:
    """The ids of those that `iter_sentences` would give."""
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
    """The domain sentences that are neither started nor done."""
    return sentence_ids(project, ~_labelled())


def _labelled() -> ColumnElement[bool]:
    return sentences.c.done | exists().where(spans.c.sentence_id == sentences.c.id)


def id_batches(
    project: Project, table: Table, size: int = BATCH_IDS
) -> Iterator[ColumnElement[bool]]:
    """Conditions that cover a table in short stretches of ids."""
    for first in range(1, last_id(project, table) + 1, size):
        yield table.c.id.between(first, first + size - 1)


def last_id(project: Project, table: Table) -> int:
    """The highest id in a table, or 0."""
    with project.read() as connection:
        return int(connection.exec_driver_sql(f"SELECT max(id) FROM {table.name}").scalar() or 0)


def load_documents(
    connection: Connection, *where: ColumnElement[bool], blind: bool = True
) -> list[StoredDocument]:
    """Documents by id. `blind` is as in `load_sentences`."""
    query = select(*documents.c["id", "name", "text", "columns"], _SOURCE_NAME)
    rows: Sequence[Any] = connection.execute(query.where(*where).order_by(documents.c.id)).all()
    inside = defaultdict(list)
    chosen = among(documents.c.id, (row[0] for row in rows))
    for sentence in load_sentences(connection, chosen, blind=blind):
        inside[sentence.document_id].append(sentence)
    structures = load_structures(connection, inside, label_names(connection), suggestions=True)
    return [
        StoredDocument(
            id_,
            name,
            text,
            orjson.loads(columns or "{}"),
            tuple(inside[id_]),
            source,
            structures.get(id_),
        )
        for id_, name, text, columns, source in rows
    ]


def label_names(connection: Connection) -> dict[int, str]:
    """Today's name for each label id. A merged label has the name of the one that took it in."""
    rows = connection.execute(_LABELS).all()
    shown = {id_: name for id_, name, hidden, _ in rows if not hidden}
    return shown | {id_: shown[into] for id_, _, _, into in rows if into in shown}


def load_banned(connection: Connection, labels: Mapping[int, str]) -> frozenset[Identity]:
    """The names that are never suggested, given `label_names`."""
    rows = connection.execute(_BANNED)
    return frozenset((name_key(text), labels[id_]) for text, id_ in rows if id_ in labels)


# Building a statement costs more than running it on a screenful, so these are built once.
_SENTENCES = (
    select(*sentences.c["id", "document_id", "start", "text", "done", "epoch", "note", "audit"])
    .add_columns(taggings.c.run_id, taggings.c.uncertainty, documents.c.source_id)
    .select_from(sentences.join(documents).outerjoin(taggings))
    .order_by(sentences.c.document_id, sentences.c.start)
)
_TOTALS = select(*map(func.total, sources.c["sentence_count", "done_count"])).where(
    sources.c.general == bindparam("general"), ~sources.c.hidden
)
_BANNED = select(*banned_names.c["text", "label_id"])
_LABELS = select(*labels.c["id", "name", "hidden", "merged_into"])
_SOURCE_NAME = select(sources.c.name).where(sources.c.id == documents.c.source_id).scalar_subquery()
_SHOWN_SENTENCES = _SENTENCES.where(sentences.c.id.in_(ASKED), visible() | visible(general=True))
_SOURCES = select(*sources.c["id", "name", "general"]).where(sources.c.id.in_(ASKED))
_PLACES = [
    select(*table.c[("sentence_id", "start", "end", "label_id", *more.split())]).where(
        table.c.sentence_id.in_(ASKED)
    )
    for table, more in (
        (spans, "id checked origin_id"),
        (schema.rejections, ""),
        (schema.suggestions, "confidence"),
        (schema.outside_suggestions, "confidence origin_id"),
    )
]


def load_sentences(
    connection: Connection, *where: ColumnElement[bool], blind: bool = True
) -> list[Sentence]:
    """Sentences in reading order; `where` may name sentences, documents and taggings.

    An audit sentence hides its suggestions. Reports and exports need them, and are not `blind`.
    """
    return _sentences(connection, connection.execute(_SENTENCES.where(*where)).all(), blind)


def _sentences(connection: Connection, rows: Sequence[Any], blind: bool) -> list[Sentence]:
    if not rows:
        return []
    names, unknown_at = label_names(connection), UnknownLabels(connection)
    origin_of = load_origins(connection)
    imports = connection.execute(_SOURCES, asking({row[-1] for row in rows})).all()
    files = {id_: Origin(Maker.FILE, name) for id_, name, _ in imports}
    general = {id_ for id_, _, is_general in imports if is_general}
    asked = asking(row[0] for row in rows)

    def places(query: Executable) -> dict[int, dict[Span, Any]]:
        found: dict[int, dict[Span, Any]] = defaultdict(dict)
        for id_, start, end, label_id, *more in plain_rows(connection, query, asked):
            if label_id in names:
                found[id_][Span(start, end, names[label_id])] = more
        return found

    marked, rejected, modelled, outside = map(places, _PLACES)
    banned = load_banned(connection, names) if modelled or outside else _NONE
    loaded = []
    for id_, document_id, start, text, done, epoch, note, audit, run_id, doubt, source in rows:
        span_ids, origins, unchecked = {}, {}, []
        for span, (span_id, checked, origin_id) in marked.get(id_, _NO_PLACES).items():
            span_ids[span], origins[span] = span_id, origin_of.get(origin_id) or files[source]
            if not checked:
                unchecked.append(span)
        sentence = Sentence(
            id_,
            document_id,
            start,
            text,
            done,
            tuple(sorted(span_ids)),
            frozenset(unchecked) if unchecked else _NONE,
            unknown_at[epoch] if done and source not in general else _NONE,
            note,
            audit and blind,
            (),
            frozenset(rejected[id_]) if id_ in rejected else _NONE,
            run_id,
            doubt,
            origins,
            span_ids,
        )
        if id_ in modelled or id_ in outside:
            # Where both suggest the same, the model's confidence is the one that is calibrated.
            offers = {
                span: (confidence, origin_of.get(origin_id) or files[source])
                for span, (confidence, origin_id) in outside[id_].items()
            } | {span: (p, run_origin(run_id)) for span, (p,) in modelled[id_].items()}
            offered = (Suggestion(*span, offers[span][0]) for span in sorted(offers))
            if id_ in modelled:
                sentence = replace(sentence, modelled=frozenset(modelled[id_]))
            waiting = tuple(filter(sentence.awaits, offered))
            if banned:
                waiting = tuple(it for it in waiting if not is_banned(text, it.span, banned))
            origins = origins | {it.span: offers[it.span][1] for it in waiting}
            sentence = replace(sentence, suggestions=waiting, origins=origins)
        loaded.append(sentence)
    return loaded

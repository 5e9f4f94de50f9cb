"""Edits to relations, attributes and fragments. Offsets count from the document's start."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, bindparam, select

from kinner.core.annotations.annotator import annotator
from kinner.core.annotations.structures import fitted, spellings
from kinner.core.messages import Message, UserError
from kinner.core.values import Origin, Relation, Span, Stretch, Structure, shifted
from kinner.storage.annotations.annotating import Adopted, Mention, change_spans
from kinner.storage.annotations.following import mark_types
from kinner.storage.annotations.labels import label_ids
from kinner.storage.annotations.origins import origin_ids
from kinner.storage.annotations.relation_types import type_ids
from kinner.storage.database.relation_tables import (
    HEAD_PLACE,
    TAIL_PLACE,
    attribute_types,
    attributes,
    fragments,
    relation_proposals,
    relation_types,
    relations,
)
from kinner.storage.database.rows import among
from kinner.storage.database.schema import documents, sentences, spans
from kinner.storage.database.undo_history import Edit, Row, editing
from kinner.storage.documents.loading import label_names
from kinner.storage.documents.structures import Gathered, gather, in_use, load_structures
from kinner.storage.project import Project

_OWN, _AT = sentences.c.document_id == bindparam("document"), sentences.c.start
_SENTENCES = select(*sentences.c["start", "id", "done"]).where(_OWN).order_by(_AT)
_SPANS = (
    select(spans.c.id, _AT + spans.c.start, _AT + spans.c.end, spans.c.label_id)
    .select_from(sentences.join(spans))
    .where(_OWN)
)


class Places:
    """Finds the rows of one document's sentences and spans by their offsets."""

    def __init__(self, connection: Connection, document_id: int) -> None:
        self._connection, self._own = connection, {"document": document_id}
        self.sentences: list[Any] = list(connection.execute(_SENTENCES, self._own))

    def sentence_at(self, position: int) -> tuple[int, int, bool]:
        """The start and id of the sentence at a position, and whether it is done."""
        at = bisect_right(self.sentences, position, key=lambda it: it[0])
        start, id_, done = self.sentences[at - 1]
        return start, id_, done

    def mention(self, span: Span) -> Mention:
        start, id_, _ = self.sentence_at(span.start)
        return Mention(id_, *shifted([span], -start))

    def span_ids(self, labels: Mapping[int, str]) -> dict[Span, int]:
        rows = self._connection.execute(_SPANS, self._own)
        return {Span(a, b, labels[label]): id_ for id_, a, b, label in rows if label in labels}

    def ends(self, relation: Relation, labels: Mapping[str, int]) -> Row:
        """The columns that say where a relation's ends are."""
        row: Row = {}
        for names, span in ((HEAD_PLACE, relation.head), (TAIL_PLACE, relation.tail)):
            id_, (start, end, label) = self.mention(span)
            row |= zip(names, (id_, start, end, labels[label]), strict=True)
        return row


@dataclass(frozen=True)
class Structured:
    """A document's text and structure, with the suggestions that the user has not settled."""

    text: str
    structure: Structure
    sentences: Sequence[tuple[int, int]]  # the start and id of each


def has_structures(project: Project) -> bool:
    """False if no document can have a structure."""
    with project.read() as connection:
        return in_use(connection)


def read_structured(project: Project, document_id: int) -> Structured | None:
    """None if the document has no structure."""
    with project.read() as connection:
        found = load_structures(
            connection, [document_id], label_names(connection), suggestions=True
        )
        if not found:
            return None
        text = connection.scalar(select(documents.c.text).where(documents.c.id == document_id))
        starts = [it[:2] for it in Places(connection, document_id).sentences]
    return Structured(text or "", found[document_id], starts)


def relate(
    project: Project,
    title: Message,
    document_id: int,
    *,
    add: Sequence[Relation] = (),
    remove: Sequence[Relation] = (),
    suggested_ends: Sequence[Adopted] = (),
    done: Collection[int] = (),
    reopen: Collection[int] = (),
) -> None:
    """Make these changes as one undoable edit. `done` and `reopen` are sentence ids.

    What is removed counts as rejected, be it a relation or a suggestion. A suggestion that is
    added keeps its origin, and brings those of its ends that were only suggested.
    """
    with editing(project, title) as edit:
        change_spans(edit, suggested_ends)
        change_relations(edit, document_id, dict.fromkeys(add), remove)
        every = set(type_ids(edit.connection).values())
        for id_ in (*done, *reopen):
            mark_types(edit, id_, every if id_ in done else set())
        if done:
            own = select(spans.c.id).where(among(spans.c.sentence_id, done))
            edit.update(relations, relations.c.head_id.in_(own), checked=True)


def change_relations(
    edit: Edit,
    document_id: int,
    add: Mapping[Relation, Origin | None],
    remove: Sequence[Relation] = (),
    *,
    checked: bool = True,
) -> None:
    """Add and remove relations within an edit. One without an origin is as in `relate`."""
    connection = edit.connection
    edit.documents.add(document_id)
    names, types = label_names(connection), type_ids(connection)
    own = gather(connection, [document_id], names, suggestions=True).get(document_id, Gathered())
    plain = select(relation_types.c.name).where(~relation_types.c.directed)
    undirected = set(connection.scalars(plain.where(~relation_types.c.hidden)))
    places = Places(connection, document_id)
    span_ids = places.span_ids(names)
    rows: dict[Relation, Row] = {}
    for it, origin in add.items():
        if it.type not in types or it.head == it.tail or not span_ids.keys() >= {*it[:2]}:
            raise _changed()
        same = spellings(it, undirected)
        if present := [own.relations[each] for each in same if each in own.relations]:
            if checked:
                edit.update(relations, among(relations.c.id, present), checked=True)
        elif rows.keys().isdisjoint(same):
            rows[it] = {
                "head_id": span_ids[it.head],
                "tail_id": span_ids[it.tail],
                "type_id": types[it.type],
                "checked": checked,
                "origin_id": _origin_id(connection, own, it, origin),
            }
    edit.insert(relations, list(rows.values()))
    gone = [it for it in remove if it not in add and it.type in types]
    edit.delete(relations, among(relations.c.id, filter(None, map(own.relations.get, gone))))
    labels = label_ids(connection)
    refused = [
        places.ends(it, labels) | {"type_id": types[it.type], "rejected": True}
        for it in gone
        if it not in own.rejected
    ]
    edit.insert(relation_proposals, refused)


def set_attribute(project: Project, mention: Mention, name: str, value: str | None) -> None:
    """Give a span a value, which is "" for a flag. None takes it away."""
    with editing(project, Message("Set {name}", name=name)) as edit:
        span_id = _span_id(edit, mention)
        if (type_id := type_ids(edit.connection, attribute_types).get(name)) is None:
            raise _changed()
        edit.delete(attributes, attributes.c.span_id == span_id, attributes.c.type_id == type_id)
        if value is not None:
            edit.insert(attributes, [{"span_id": span_id, "type_id": type_id, "value": value}])


def set_fragments(project: Project, mention: Mention, parts: Iterable[Stretch]) -> Span:
    """Make a span consist of these stretches of its sentence. Returns it as it is now."""
    parts = sorted(parts)
    span = Span(parts[0][0], max(end for _, end in parts), mention.span.label)
    with editing(project, Message("Change a span's fragments")) as edit:
        span_id = _span_id(edit, mention)
        if _found(edit, Mention(mention.sentence_id, span)) not in (None, span_id):
            raise UserError("Another span of this label already begins and ends there.")
        edit.update(spans, spans.c.id == span_id, start=span.start, end=span.end)
        edit.delete(fragments, fragments.c.span_id == span_id)
        rows = [{"span_id": span_id, "start": a, "end": b} for a, b in fitted(span, parts)]
        edit.insert(fragments, rows)
    return span


def _origin_id(
    connection: Connection, own: Gathered, relation: Relation, origin: Origin | None
) -> int | None:
    origin = origin or (own.origins.get(relation) if relation in own.suggested else annotator())
    return origin_ids(connection, [origin])[origin] if origin else None


def _found(edit: Edit, mention: Mention) -> int | None:
    id_, (start, end, label) = mention
    place = (id_, start, end, label_ids(edit.connection).get(label))
    query = select(spans.c.id).filter_by(**dict(zip(HEAD_PLACE, place, strict=True)))
    found: int | None = edit.connection.scalar(query)
    return found


def _span_id(edit: Edit, mention: Mention) -> int:
    if (found := _found(edit, mention)) is None:
        raise _changed()
    query = select(sentences.c.document_id).where(sentences.c.id == mention.sentence_id)
    edit.documents.update(edit.connection.scalars(query))
    return found


def _changed() -> UserError:
    return UserError("The sentence has changed. Select the text again.")

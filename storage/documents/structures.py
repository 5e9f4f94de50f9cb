"""Reading the relations, fragments and attributes of documents, by offsets in each document."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from sqlalchemy import Connection, Table, exists, select

from kinner.core.annotations.structures import fitted, spellings
from kinner.core.values import Origin, Relation, Span, Stretch, Structure
from kinner.storage.annotations.origins import load_origins, run_origin
from kinner.storage.database.relation_tables import (
    HEAD_PLACE,
    TAIL_PLACE,
    attribute_types,
    attributes,
    brat_ids,
    brat_lines,
    fragments,
    relation_marks,
    relation_proposals,
    relation_suggestions,
    relation_types,
    relations,
)
from kinner.storage.database.rows import ASKED, asking
from kinner.storage.database.schema import sentences, spans

_IN_USE = select(*(exists(it) for it in (relation_types, attribute_types, fragments, brat_ids)))
_OWN = sentences.c.document_id.in_(ASKED)
_tail_sentences, _tails = sentences.alias(), spans.alias()


@dataclass
class Gathered:
    """The parts of one document's structure, and the relations that the user has rejected."""

    relations: dict[Relation, int] = field(default_factory=dict)  # with their ids
    unchecked: set[Relation] = field(default_factory=set)
    suggested: dict[Relation, float | None] = field(default_factory=dict)
    rejected: set[Relation] = field(default_factory=set)
    origins: dict[Relation, Origin] = field(default_factory=dict)
    undirected: frozenset[str] = frozenset()
    done: dict[Stretch, frozenset[str]] = field(default_factory=dict)
    fragments: dict[Span, list[Stretch]] = field(default_factory=dict)
    attributes: dict[Span, dict[str, str]] = field(default_factory=dict)
    brat_ids: dict[Span, str] = field(default_factory=dict)
    brat_lines: tuple[str, ...] = ()

    def structure(self) -> Structure:
        used = {it.type for it in (*self.relations, *self.suggested)}
        parts = {span: fitted(span, stretches) for span, stretches in self.fragments.items()}
        return Structure(
            tuple(sorted(self.relations)),
            frozenset(self.unchecked),
            self.suggested,
            self.origins,
            self.undirected & used,
            self.done,
            {span: stretches for span, stretches in parts.items() if stretches},
            self.attributes,
            self.brat_ids,
            self.brat_lines,
        )


def in_use(connection: Connection) -> bool:
    """Whether the project has ever had a relation type, an attribute or the like."""
    return any(connection.execute(_IN_USE).one())


def load_structures(
    connection: Connection,
    document_ids: Collection[int],
    labels: Mapping[int, str],
    *,
    suggestions: bool = False,
) -> dict[int, Structure]:
    """Of those documents that have any, given `label_names`."""
    found = gather(connection, document_ids, labels, suggestions=suggestions)
    return {id_: it.structure() for id_, it in found.items()}


def gather(
    connection: Connection,
    document_ids: Collection[int],
    labels: Mapping[int, str],
    *,
    suggestions: bool = False,
) -> dict[int, Gathered]:
    """Suggestions are those that the user has not settled, whether or not their ends stand."""
    related, *described = connection.execute(_IN_USE).one()
    if not related and not any(described):
        return {}
    reader = _Reader(connection, document_ids, labels)
    if related:
        reader.read_relations(suggestions)
    if any(described):
        reader.read_details()
    return dict(reader.found)


class _Reader:
    def __init__(
        self, connection: Connection, document_ids: Collection[int], labels: Mapping[int, str]
    ) -> None:
        self.found: dict[int, Gathered] = defaultdict(Gathered)
        self._connection, self._labels = connection, labels
        self._asked = asking(document_ids)

    def read_relations(self, suggestions: bool) -> None:
        shown = self._connection.execute(select(relation_types).where(~relation_types.c.hidden))
        kinds = shown.all()
        names = {it.id: it.name for it in kinds}
        undirected = frozenset(it.name for it in kinds if not it.directed)
        origins = load_origins(self._connection)
        for own, relation, row in self._relations(relations, names):
            own.relations[relation] = row.id
            if not row.checked:
                own.unchecked.add(relation)
            if row.origin_id:
                own.origins[relation] = origins[row.origin_id]
        known: dict[int, frozenset[str]] = {}
        query = select(
            *sentences.c["id", "document_id", "start", "text"], relation_marks.c.type_ids
        )
        for id_, document_id, start, text, type_ids in self._rows(query.join(relation_marks)):
            if types := frozenset(names[it] for it in type_ids if it in names):
                known[id_] = self.found[document_id].done[start, start + len(text)] = types
        offers: list[tuple[Gathered, Relation, Any, Origin | None]] = []
        for table in (relation_proposals, relation_suggestions) if suggestions else ():
            for own, relation, row in self._relations(table, names):
                if table is relation_suggestions:
                    offers.append((own, relation, row, run_origin(row.run_id)))
                elif row.rejected:
                    own.rejected.add(relation)
                else:
                    offers.append((own, relation, row, origins.get(row.origin_id)))
        for own, relation, row, origin in offers:
            same = spellings(relation, undirected)
            settled = any(it in own.relations or it in own.rejected for it in same)
            sides = (row.sentence_id, row.tail_sentence_id)
            done = all(relation.type in known.get(it, ()) for it in sides)
            # What has no confidence may be a colleague's, and waits for an answer in any case.
            if not settled and not (done and row.confidence is not None):
                relation = next((it for it in same if it in own.suggested), relation)
                own.suggested[relation] = row.confidence
                if origin:
                    own.origins[relation] = origin
        for own in self.found.values():
            own.undirected = undirected

    def read_details(self) -> None:
        shown = select(*attribute_types.c["id", "name"]).where(~attribute_types.c.hidden)
        names: dict[int, str] = dict(self._connection.execute(shown).all())
        for own, span, _, (type_id, value) in self._details(attributes, "type_id", "value"):
            if type_id in names:
                own.attributes.setdefault(span, {})[names[type_id]] = value
        for own, span, at, (start, end) in self._details(fragments, "start", "end"):
            own.fragments.setdefault(span, []).append((at + start, at + end))
        for own, span, _, (name,) in self._details(brat_ids, "name"):
            own.brat_ids[span] = f"{own.brat_ids.get(span, '')} {name}".lstrip()
        query = select(*brat_lines.c["document_id", "lines"])
        query = query.where(brat_lines.c.document_id.in_(ASKED))
        for document_id, lines in self._connection.execute(query, self._asked):
            self.found[document_id].brat_lines = tuple(lines)

    def _rows(self, query: Any) -> Any:
        return self._connection.execute(query.where(_OWN), self._asked).all()

    def _relations(
        self, table: Table, names: Mapping[int, str]
    ) -> Iterator[tuple[Gathered, Relation, Any]]:
        labels = self._labels
        for row in self._rows(_with_ends(table)):
            document_id, start, end, label, tail_start, tail_end, tail_label = row[:7]
            if row.type_id in names and label in labels and tail_label in labels:
                head = Span(start, end, labels[label])
                tail = Span(tail_start, tail_end, labels[tail_label])
                yield self.found[document_id], Relation(head, tail, names[row.type_id]), row

    def _details(self, table: Table, *names: str) -> Iterator[tuple[Gathered, Span, int, Any]]:
        query = select(
            *sentences.c["document_id", "start"],
            *spans.c["start", "end", "label_id"],
            *table.c[names],
        )
        query = query.select_from(sentences.join(spans).join(table)).order_by(table.c.id)
        for document_id, at, start, end, label_id, *values in self._rows(query):
            if label_id in self._labels:
                span = Span(at + start, at + end, self._labels[label_id])
                yield self.found[document_id], span, at, values


@cache
def _with_ends(table: Table) -> Any:
    """The document, each end's start, end and label id, and the table's own columns."""
    if table is relations:
        head, tail = spans.c[HEAD_PLACE], _tails.c[HEAD_PLACE]
        source = sentences.join(spans).join(table, table.c.head_id == spans.c.id)
        source = source.join(_tails, table.c.tail_id == _tails.c.id)
    else:
        head, tail = table.c[HEAD_PLACE], table.c[TAIL_PLACE]
        source = sentences.join(table, table.c.sentence_id == sentences.c.id)
    ends = [
        it
        for sentence, (_, start, end, label_id) in ((sentences, head), (_tail_sentences, tail))
        for it in (sentence.c.start + start, sentence.c.start + end, label_id.label(None))
    ]
    source = source.join(_tail_sentences, _tail_sentences.c.id == tail[0])
    return select(sentences.c.document_id, *ends, table).select_from(source)

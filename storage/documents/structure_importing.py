"""Writing the relations, fragments and attributes of an import, once its spans are written."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

from sqlalchemy import Connection, Table, select

from kinner.core.annotations.structures import additions, fitted, spellings
from kinner.core.values import Origin, Relation, Span, Structure
from kinner.storage.annotations.relating import Places
from kinner.storage.annotations.relation_types import free_key, reserved_id
from kinner.storage.database.relation_tables import (
    attribute_types,
    attributes,
    brat_ids,
    brat_lines,
    fragments,
    relation_marks,
    relation_proposals,
    relation_types,
    relations,
)
from kinner.storage.database.schema import labels
from kinner.storage.database.undo_history import Edit, Row
from kinner.storage.documents.loading import label_names
from kinner.storage.documents.structures import Gathered, gather

type _Rows = dict[Table, list[Row]]


class StructureImport:
    """The types that it brings stay hidden until `show`."""

    def __init__(
        self,
        label_id: Callable[[Connection, str], int],
        origin_id: Callable[[Connection, Origin | None], int | None],
    ) -> None:
        self.relations = self.suggestions = 0
        self._label_id, self._origin_id = label_id, origin_id
        self._ids: dict[Table, dict[str, int]] = {relation_types: {}, attribute_types: {}}
        # For each type, what the file adds to the lists in its row.
        self._seen: dict[tuple[Table, int], dict[str, dict[int | str, None]]] = defaultdict(
            partial(defaultdict, dict)
        )
        self._undirected: set[str] = set()
        self.complete: list[int] = []  # sentences that are done for every type in the file
        self._completed: list[int] = []  # the same among those that the project had

    def write(self, connection: Connection, found: Sequence[tuple[int, Structure]]) -> None:
        """For documents of the import itself, by their ids."""
        for table, rows in self._rows(connection, found, self.complete).items():
            connection.execute(table.insert(), rows)

    def add(self, edit: Edit, found: Sequence[tuple[int, Structure]]) -> None:
        """Give documents that the project had already what they lack."""
        for id_, theirs in found:
            names = label_names(edit.connection)
            own = gather(edit.connection, [id_], names, suggestions=True).get(id_, Gathered())
            new = additions(own.structure(), own.rejected, theirs)
            for table, rows in self._rows(edit.connection, [(id_, new)], self._completed).items():
                edit.insert(table, rows)
            edit.documents.add(id_)

    def show(self, edit: Edit) -> None:
        """End the import."""
        if known := sorted(self._ids[relation_types].values()):
            own, others = (
                [{"sentence_id": id_, "type_ids": known} for id_ in ids]
                for ids in (self.complete, self._completed)
            )
            if own:
                edit.connection.execute(relation_marks.insert(), own)
            edit.insert(relation_marks, others)
        for table, ids in self._ids.items():
            for name, id_ in ids.items():
                self._show_type(edit, table, name, id_)

    def _rows(
        self, connection: Connection, found: Sequence[tuple[int, Structure]], complete: list[int]
    ) -> _Rows:
        rows: _Rows = defaultdict(list)
        if not found:
            return rows
        names: dict[int, str] = dict(connection.execute(select(*labels.c["id", "name"])).all())
        for document_id, structure in found:
            places = Places(connection, document_id)
            span_ids = places.span_ids(names)
            self._add_relations(connection, structure, places, span_ids, rows)
            self._add_details(connection, structure, places, span_ids, rows)
            if structure.done is None:
                complete += (id_ for _, id_, done in places.sentences if done)
            if structure.brat_lines:
                lines = list(structure.brat_lines)
                rows[brat_lines].append({"document_id": document_id, "lines": lines})
        return rows

    def _add_relations(
        self,
        connection: Connection,
        structure: Structure,
        places: Places,
        span_ids: dict[Span, int],
        rows: _Rows,
    ) -> None:
        self._undirected |= structure.undirected
        written: set[Relation] = set()
        for it in (*structure.relations, *structure.suggested):
            if not written.isdisjoint(spellings(it, structure.undirected)):
                continue
            written.add(it)
            type_id = self._type_id(connection, relation_types, it.type)
            ids = {end.label: self._label_id(connection, end.label) for end in it[:2]}
            seen = self._seen[relation_types, type_id]
            seen["heads"][ids[it.head.label]] = seen["tails"][ids[it.tail.label]] = None
            origin_id = self._origin_id(connection, structure.origins.get(it))
            row: Row = {"type_id": type_id, "origin_id": origin_id}
            if it in structure.suggested or not span_ids.keys() >= {it.head, it.tail}:
                row |= {"confidence": structure.suggested.get(it), "rejected": False}
                rows[relation_proposals].append(row | places.ends(it, ids))
                self.suggestions += 1
            else:
                row |= {"head_id": span_ids[it.head], "tail_id": span_ids[it.tail]}
                rows[relations].append(row | {"checked": it not in structure.unchecked})
                self.relations += 1
        marks: dict[int, list[int]] = {}
        for (first, end), types in (structure.done or {}).items():
            known = sorted(self._type_id(connection, relation_types, it) for it in sorted(types))
            marks |= {id_: known for start, id_, _ in places.sentences if first <= start < end}
        for id_, known in marks.items():
            rows[relation_marks].append({"sentence_id": id_, "type_ids": known})

    def _add_details(
        self,
        connection: Connection,
        structure: Structure,
        places: Places,
        span_ids: dict[Span, int],
        rows: _Rows,
    ) -> None:
        for span, id_ in span_ids.items():
            for name, value in structure.attributes.get(span, {}).items():
                type_id = self._type_id(connection, attribute_types, name)
                seen = self._seen[attribute_types, type_id]
                seen["labels"][self._label_id(connection, span.label)] = None
                seen["choices"].update(dict.fromkeys(filter(None, [value])))
                rows[attributes].append({"span_id": id_, "type_id": type_id, "value": value})
            for start, end in fitted(span, structure.fragments.get(span, ())):
                at = places.sentence_at(span.start)[0]
                rows[fragments].append({"span_id": id_, "start": start - at, "end": end - at})
            for name in structure.brat_ids.get(span, "").split():
                rows[brat_ids].append({"span_id": id_, "name": name})

    def _type_id(self, connection: Connection, table: Table, name: str) -> int:
        if name not in self._ids[table]:
            self._ids[table][name] = reserved_id(connection, table, name)
        return self._ids[table][name]

    def _show_type(self, edit: Edit, table: Table, name: str, id_: int) -> None:
        """A new type is for the labels that the file has it with. An old one takes those in."""
        old = edit.connection.execute(select(table).where(table.c.id == id_)).one()._asdict()
        row: Row = {"hidden": False}
        for column, seen in self._seen[table, id_].items():
            if old["hidden"]:
                row[column] = list(seen)
            elif old[column] or column == "choices":
                row[column] = list(dict.fromkeys([*old[column], *seen]))
        if old["hidden"] and table is relation_types:
            keys = edit.connection.scalars(select(table.c.key).where(~table.c.hidden))
            row |= {"key": free_key(keys), "directed": name not in self._undirected}
        edit.update(table, table.c.id == id_, **row)

"""Reading and editing the types of relations and attributes.

As a label, a type is only ever hidden, because models and undone imports refer to it.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, Table, func, select

from kinner.core.messages import Message, UserError
from kinner.core.values import AttributeType, RelationType
from kinner.storage.annotations.labels import KEYS, MAX_NAME_LENGTH, label_id
from kinner.storage.database.relation_tables import (
    attribute_types,
    attributes,
    brat_lines,
    fragments,
    relation_proposals,
    relation_types,
    relations,
)
from kinner.storage.database.rows import among, visible
from kinner.storage.database.schema import documents, sentences, spans
from kinner.storage.database.undo_history import Edit, Row, editing
from kinner.storage.documents.loading import label_names
from kinner.storage.project import Project


def list_relation_types(project: Project) -> list[RelationType]:
    """The relation types, oldest first."""
    with project.read() as connection:
        labels, rows = label_names(connection), _shown(connection, relation_types)
    return [
        RelationType(
            it["id"],
            it["name"],
            it["key"],
            it["directed"],
            _named(it["heads"], labels),
            _named(it["tails"], labels),
        )
        for it in rows
    ]


def list_attribute_types(project: Project) -> list[AttributeType]:
    """The attributes that spans may have, oldest first."""
    with project.read() as connection:
        labels, rows = label_names(connection), _shown(connection, attribute_types)
    return [
        AttributeType(it["id"], it["name"], tuple(it["choices"]), _named(it["labels"], labels))
        for it in rows
    ]


def list_types(project: Project) -> list[RelationType | AttributeType]:
    """The relation types, and then the attributes."""
    return [*list_relation_types(project), *list_attribute_types(project)]


def type_ids(connection: Connection, table: Table = relation_types) -> dict[str, int]:
    """The types of relations, or of attributes, by name."""
    return {it["name"]: it["id"] for it in _shown(connection, table)}


def reserved_id(connection: Connection, table: Table, name: str) -> int:
    """The id of the type with this name. A new one is hidden, and outside the history."""
    query = select(table.c.id).where(table.c.name == name).order_by(table.c.hidden).limit(1)
    insert = table.insert().values(name=name, hidden=True).returning(table.c.id)
    return int(connection.scalar(query) or connection.execute(insert).scalar_one())


def free_key(taken: Iterable[str | None]) -> str | None:
    """The first key that no relation type has."""
    return next(iter(sorted(set(KEYS).difference(taken), key=KEYS.index)), None)


def save_type(project: Project, kind: RelationType | AttributeType) -> None:
    """Add a type whose id is 0, or else change the one that has its id."""
    with editing(project, Message("Edit the type {name}", name=kind.name.strip())) as edit:
        store_type(edit, kind)


def store_type(edit: Edit, kind: RelationType | AttributeType) -> None:
    """`save_type` within an edit."""
    connection, name = edit.connection, " ".join(kind.name.split())
    table = relation_types if isinstance(kind, RelationType) else attribute_types
    if not 0 < len(name) <= MAX_NAME_LENGTH and name not in type_ids(connection, table):
        raise UserError("A type needs a name of up to {limit} characters.", limit=MAX_NAME_LENGTH)
    if type_ids(connection, table).get(name, kind.id) != kind.id:
        raise UserError("There is already a type named {name}.", name=name)

    def ids(names: Iterable[str]) -> list[int]:
        return sorted(label_id(connection, it) for it in names)

    id_ = kind.id or reserved_id(connection, table, name)
    row: Row = {"name": name, "hidden": False}
    if isinstance(kind, RelationType):
        if kind.key:
            edit.update(table, table.c.key == kind.key, table.c.id != id_, key=None)
        row |= {"key": kind.key, "directed": kind.directed}
        row |= {"heads": ids(kind.heads), "tails": ids(kind.tails)}
    else:
        _keep_values(connection, id_ if kind.id else 0, kind.choices)
        row |= {"choices": list(kind.choices), "labels": ids(kind.labels)}
    edit.update(table, table.c.id == id_, **row)


def delete_type(project: Project, kind: RelationType | AttributeType) -> None:
    """Delete a type with all its relations or values."""
    with editing(project, Message("Delete the type {name}", name=kind.name)) as edit:
        related = isinstance(kind, RelationType)
        for used in (relations, relation_proposals) if related else (attributes,):
            edit.delete(used, used.c.type_id == kind.id)
        table = relation_types if related else attribute_types
        edit.update(table, table.c.id == kind.id, hidden=True, name=f"\n{kind.id}")


def _keep_values(connection: Connection, id_: int, choices: tuple[str, ...]) -> None:
    stray = (attributes.c.type_id == id_, ~among(attributes.c.value, choices or ("",)))
    if count := connection.scalar(select(func.count()).where(*stray)):
        raise UserError(
            "{count:,} spans have a value that this would take away. Change them first.",
            count=count,
        )


def _shown(connection: Connection, table: Table) -> list[Row]:
    query = select(table).where(~table.c.hidden).order_by(table.c.id)
    return [row._asdict() for row in connection.execute(query)]


def _named(ids: Iterable[int], labels: Mapping[int, str]) -> frozenset[str]:
    return frozenset(labels[it] for it in ids if it in labels)


class Counts(NamedTuple):
    relations: int
    attributes: int
    fragmented: int  # spans
    events_and_notes: int  # of brat


def structure_counts(project: Project) -> Counts:
    """How much the user's documents hold besides their spans."""
    shown = spans.join(sentences).join(documents)
    keys = (relations.c.head_id, attributes.c.span_id, fragments.c.span_id)
    counted = (relations.c.id, attributes.c.id, fragments.c.span_id.distinct())
    lines = select(brat_lines.c.lines).join(documents).where(visible())
    with project.read() as connection:
        found = [
            connection.scalar(
                select(func.count(what))
                .join_from(key.table, shown, key == spans.c.id)
                .where(visible())
            )
            or 0
            for key, what in zip(keys, counted, strict=True)
        ]
        carried = sum(line[0] in "E#" for own in connection.scalars(lines) for line in own)
    return Counts._make([*found, carried])

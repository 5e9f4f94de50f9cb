"""Changing the stored entities, within an edit."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from sqlalchemy import select

from kinner.core.entities.names import Identity, name_key
from kinner.core.entities.register import Entry
from kinner.storage.annotations.labels import label_id
from kinner.storage.database.entity_tables import (
    aliases,
    banned_names,
    distinct_names,
    entities,
    links,
)
from kinner.storage.database.rows import among
from kinner.storage.database.undo_history import Edit
from kinner.storage.documents.loading import label_names


def has_entry(edit: Edit, id_: int) -> bool:
    """Whether an entity is still stored."""
    return edit.connection.scalar(select(entities.c.id).where(entities.c.id == id_)) is not None


def usual_owners(edit: Edit) -> dict[Identity, int]:
    """The stored entity that each name means where a mention has no link."""
    query = select(aliases.c.text, entities.c.label_id, entities.c.id).join(entities)
    labels = label_names(edit.connection)
    rows = edit.connection.execute(query.order_by(aliases.c.id.desc())).all()
    return {(name_key(text), labels[label]): id_ for text, label, id_ in rows if label in labels}


def add_entry(edit: Edit, label: str, names: Iterable[str], **details: str) -> int:
    """Store an entity, and return its id. `details` may set `name`, `note` and `outside_id`."""
    (id_,) = edit.insert(entities, [{"label_id": label_id(edit.connection, label), **details}])
    add_aliases(edit, id_, names)
    return id_


def change_entry(edit: Edit, id_: int, label: str = "", **details: Any) -> None:
    """Set an entity's label, `name`, `note` or `outside_id`."""
    if label:
        details["label_id"] = label_id(edit.connection, label)
    edit.update(entities, entities.c.id == id_, **details)


def add_aliases(edit: Edit, id_: int, names: Iterable[str]) -> None:
    """Give an entity those of `names` that it lacks."""
    own = edit.connection.scalars(select(aliases.c.text).where(aliases.c.entity_id == id_))
    present = set(map(name_key, own))
    new = {key: it for it in reversed(list(names)) if (key := name_key(it)) not in present}
    edit.insert(aliases, [{"entity_id": id_, "text": it} for it in reversed(new.values())])


def remove_aliases(edit: Edit, entry: Entry, names: Iterable[str]) -> None:
    """Take names from an entity. It stops preferring one of them."""
    keys = set(map(name_key, names))
    query = select(*aliases.c["id", "text"]).where(aliases.c.entity_id == entry.id)
    doomed = [id_ for id_, text in edit.connection.execute(query) if name_key(text) in keys]
    edit.delete(aliases, among(aliases.c.id, doomed))
    if name_key(entry.name) in keys:
        change_entry(edit, entry.id, name="")


def absorb(edit: Edit, id_: int, others: Collection[int]) -> None:
    """Give an entity the names and mentions of others, which go."""
    for table in (aliases, links):
        edit.update(table, among(table.c.entity_id, others), entity_id=id_)
    edit.delete(entities, among(entities.c.id, others))


def link_spans(edit: Edit, span_ids: Collection[int], id_: int | None) -> None:
    """Say which entity these spans mean. None leaves it to their names."""
    edit.delete(links, among(links.c.span_id, span_ids))
    if id_:
        edit.insert(links, [{"span_id": it, "entity_id": id_} for it in span_ids])


def add_distinct(edit: Edit, label: str, pairs: Iterable[tuple[str, str]]) -> None:
    """Keep these names from being proposed as each other's aliases."""
    id_ = label_id(edit.connection, label)
    edit.insert(distinct_names, [{"label_id": id_, "first": a, "second": b} for a, b in pairs])


def ban_names(edit: Edit, label: str, names: Iterable[str]) -> None:
    """Keep these names from being suggested with this label."""
    id_ = label_id(edit.connection, label)
    edit.insert(banned_names, [{"label_id": id_, "text": it} for it in names])


def unban_names(edit: Edit, names: Sequence[tuple[str, str]]) -> None:
    """Let these names, each with its label, be suggested again."""
    wanted, labels = {(name_key(it), label) for it, label in names}, label_names(edit.connection)
    rows = edit.connection.execute(select(*banned_names.c["id", "text", "label_id"]))
    ids = [id_ for id_, text, label in rows if (name_key(text), labels.get(label)) in wanted]
    edit.delete(banned_names, among(banned_names.c.id, ids))

"""Reading the stored entities."""

from collections import defaultdict

from sqlalchemy import Connection, select

from kinner.core.entities.names import Identity, default_name, name_key
from kinner.core.entities.register import Entry, Register
from kinner.storage.database.entity_tables import (
    aliases,
    banned_names,
    distinct_names,
    entities,
    links,
)
from kinner.storage.documents.loading import label_names, load_banned
from kinner.storage.project import Project


def read_register(project: Project) -> Register:
    """All that the user has decided about names."""
    with project.read() as connection:
        return load_register(connection)


def list_banned(project: Project) -> list[tuple[str, str]]:
    """The names that are never suggested, each with its label, the newest first."""
    query = select(*banned_names.c["text", "label_id"]).order_by(banned_names.c.id.desc())
    with project.read() as connection:
        labels, rows = label_names(connection), connection.execute(query).all()
    return list(dict.fromkeys((text, labels[id_]) for text, id_ in rows if id_ in labels))


def load_register(connection: Connection) -> Register:
    """What belongs to a deleted label is left out, and what belongs to a merged one follows it."""
    labels = label_names(connection)
    rows = connection.execute(select(*entities.c["id", "label_id", "name", "note", "outside_id"]))
    stored = {id_: (labels[label], *rest) for id_, label, *rest in rows.all() if label in labels}
    names: dict[int, list[str]] = defaultdict(list)
    owners: dict[Identity, list[int]] = defaultdict(list)
    listed = set()
    query = select(*aliases.c["entity_id", "text", "listed"]).order_by(aliases.c.id)
    for id_, text, is_listed in connection.execute(query).all():
        if id_ in stored and id_ not in (own := owners[name_key(text), stored[id_][0]]):
            own.append(id_)
            names[id_].append(text)
        if is_listed:
            listed.add(id_)
    entries = (
        Entry(id_, label, name or default_name(texts), texts, note, code, id_ in listed, bool(name))
        for id_, (label, name, note, code) in stored.items()
        if (texts := tuple(names[id_]))
    )
    distinct = connection.execute(select(*distinct_names.c["first", "second", "label_id"]))
    return Register(
        entries,
        owners,
        dict(connection.execute(select(*links.c["span_id", "entity_id"])).all()),
        [(first, second, labels[id_]) for first, second, id_ in distinct if id_ in labels],
        load_banned(connection, labels),
    )

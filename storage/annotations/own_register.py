"""Storing the user's own register of ids, names and aliases."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import select

from kinner.core.entities.names import name_key
from kinner.core.entities.register import Entry, Register
from kinner.core.entities.register_rows import ListedEntity
from kinner.core.messages import Message
from kinner.storage.annotations.labels import create_label, label_ids
from kinner.storage.annotations.register import load_register
from kinner.storage.database.entity_tables import aliases, entities
from kinner.storage.database.rows import among
from kinner.storage.database.schema import dictionaries, terms
from kinner.storage.database.undo_history import Edit, editing
from kinner.storage.project import Project


class Stored(NamedTuple):
    added: int
    updated: int  # the project had their id, or else one of their names


def import_register(
    project: Project, name: str, rows: Sequence[ListedEntity], *, as_dictionary: bool = False
) -> Stored:
    """One Undo. A newer version of the file updates its rows, and takes nothing away."""
    with editing(project, Message("Import {name}", name=name)) as edit:
        labels = label_ids(edit.connection)
        for label in dict.fromkeys(it.label for it in rows):
            labels[label] = labels.get(label) or create_label(edit, label)
        known = _counterparts(load_register(edit.connection), rows)
        values = [_values(row, labels[row.label], it) for row, it in zip(rows, known, strict=True)]
        edit.update_each(entities, [it for it in values if "id" in it])
        new = iter(edit.insert(entities, [it for it in values if "id" not in it]))
        ids = [entry.id if entry else next(new) for entry in known]
        _list_names(edit, dict(zip(ids, rows, strict=True)))
        if as_dictionary:
            _fill_dictionary(edit, name, {n: labels[it.label] for it in rows for n in it.names})
    return Stored(known.count(None), len(known) - known.count(None))


def _counterparts(register: Register, rows: Sequence[ListedEntity]) -> list[Entry | None]:
    """Each row's entry: that with its id, or one without an id that has one of its names."""
    by_id = {(it.outside_id, it.label): it for it in register.entries.values() if it.outside_id}
    found = [by_id.get((row.outside_id, row.label)) for row in rows]
    taken = {it.id for it in found if it}
    for names in (slice(1), slice(1, None)):  # rows may share an alias, so main names go first
        for at, row in enumerate(rows):
            owners = (it for name in row.names[names] for it in register.owners(name, row.label))
            free = (it for it in owners if it.id not in taken)
            if not found[at] and (
                entry := next((it for it in free if not (it.outside_id and row.outside_id)), None)
            ):
                found[at] = entry
                taken.add(entry.id)
    return found


def _values(row: ListedEntity, label_id: int, entry: Entry | None) -> dict[str, int | str]:
    values: dict[str, int | str] = {"label_id": label_id, "name": row.names[0]}
    if not entry:
        return values | {"note": row.note, "outside_id": row.outside_id}
    note = entry.note if row.note in entry.note else f"{entry.note}\n{row.note}".strip()
    return values | {"id": entry.id, "note": note, "outside_id": row.outside_id or entry.outside_id}


def _list_names(edit: Edit, rows: dict[int, ListedEntity]) -> None:
    query = select(*aliases.c["id", "entity_id", "text"]).where(among(aliases.c.entity_id, rows))
    present = {(own, name_key(text)): id_ for id_, own, text in edit.connection.execute(query)}
    wanted: dict[tuple[int, str], str] = {}
    for names in (slice(1), slice(1, None)):  # a shared name usually means the row that it heads
        for id_, row in rows.items():
            for name in row.names[names]:
                wanted.setdefault((id_, name_key(name)), name)
    had = (present[key] for key in wanted if key in present)
    edit.update(aliases, among(aliases.c.id, had), listed=True)
    new = ((key[0], name) for key, name in wanted.items() if key not in present)
    edit.insert(aliases, [{"entity_id": id_, "text": name, "listed": True} for id_, name in new])


def _fill_dictionary(edit: Edit, name: str, labelled: dict[str, int]) -> None:
    """Terms that the user added to it stay."""
    id_ = edit.connection.scalar(select(dictionaries.c.id).where(dictionaries.c.name == name))
    id_ = id_ or edit.insert(dictionaries, [{"name": name}])[0]
    edit.delete(terms, terms.c.dictionary_id == id_, among(terms.c.text, labelled))
    rows = [{"dictionary_id": id_, "text": text, "label_id": it} for text, it in labelled.items()]
    edit.insert(terms, rows)

"""The user's dictionaries and patterns. Every edit here can be undone."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import func, select

from kinner.core.messages import Message
from kinner.core.values import Maker, Origin
from kinner.storage.annotations.labels import create_label, label_id, label_ids
from kinner.storage.database.rows import among
from kinner.storage.database.schema import dictionaries, labels, patterns, terms
from kinner.storage.database.undo_history import Edit, editing
from kinner.storage.documents.loading import BATCH_IDS, id_batches
from kinner.storage.project import Project


class Dictionary(NamedTuple):
    id: int
    name: str
    enabled: bool
    size: int


class Entry(NamedTuple):
    """A dictionary's term, or a pattern."""

    id: int
    text: str
    label: str


def list_dictionaries(project: Project) -> list[Dictionary]:
    """The dictionaries, oldest first."""
    size = select(func.count()).where(terms.c.dictionary_id == dictionaries.c.id).scalar_subquery()
    query = select(*dictionaries.c["id", "name", "enabled"], size).order_by(dictionaries.c.id)
    with project.read() as connection:
        return list(map(Dictionary._make, connection.execute(query)))


def list_terms(project: Project, dictionary_id: int | None = None) -> list[Entry]:
    """The terms of one dictionary, or of all that are enabled, oldest first."""
    wanted = dictionaries.c.enabled if dictionary_id is None else dictionaries.c.id == dictionary_id
    query = select(terms.c.id, terms.c.text, labels.c.name).join(labels).join(dictionaries)
    found: list[Entry] = []
    for batch in id_batches(project, terms, 5 * BATCH_IDS):
        with project.read() as connection:
            rows = connection.execute(query.where(batch, wanted, ~labels.c.hidden)).all()
        found += sorted(map(Entry._make, rows))
    return found


def dictionary_terms(project: Project) -> dict[str, str]:
    """The label of each term in use. Where dictionaries disagree, the newest wins."""
    return {it.text: it.label for it in list_terms(project)}


def term_origins(project: Project) -> dict[str, Origin]:
    """The dictionary from which each of `dictionary_terms` has its label."""
    found = (
        (term.id, term.text, origin)
        for it in list_dictionaries(project)
        if it.enabled and (origin := Origin(Maker.DICTIONARY, it.name))
        for term in list_terms(project, it.id)
    )
    return {text: origin for _, text, origin in sorted(found)}


def add_dictionary(project: Project, name: str, labelled: Mapping[str, str]) -> int:
    """Add a dictionary of terms with their labels, and the labels that the project lacks."""
    with editing(project, Message("Add the dictionary {name}", name=name)) as edit:
        (id_,) = edit.insert(dictionaries, [{"name": name}])
        _insert_terms(edit, id_, labelled)
    return id_


def add_terms(project: Project, dictionary_id: int, labelled: Mapping[str, str]) -> None:
    """Add terms to a dictionary, in place of those with the same text."""
    with editing(project, Message("Add a term")) as edit:
        edit.delete(terms, terms.c.dictionary_id == dictionary_id, among(terms.c.text, labelled))
        _insert_terms(edit, dictionary_id, labelled)


def _insert_terms(edit: Edit, dictionary_id: int, labelled: Mapping[str, str]) -> None:
    ids = label_ids(edit.connection)
    for name in dict.fromkeys(labelled.values()):
        ids[name] = ids.get(name) or create_label(edit, name)
    rows = [
        {"dictionary_id": dictionary_id, "text": text, "label_id": ids[name]}
        for text, name in labelled.items()
    ]
    edit.insert(terms, rows)


def relabel_terms(project: Project, ids: Collection[int], name: str) -> None:
    """Give terms another label."""
    with editing(project, Message("Change the label of terms")) as edit:
        edit.update(terms, among(terms.c.id, ids), label_id=label_id(edit.connection, name))


def remove_terms(project: Project, ids: Collection[int]) -> None:
    """Remove terms from their dictionaries."""
    with editing(project, Message("Remove terms")) as edit:
        edit.delete(terms, among(terms.c.id, ids))


def enable_dictionary(project: Project, id_: int, enabled: bool) -> None:
    """Turn a dictionary on or off."""
    title = Message("Turn a dictionary on") if enabled else Message("Turn a dictionary off")
    with editing(project, title) as edit:
        edit.update(dictionaries, dictionaries.c.id == id_, enabled=enabled)


def remove_dictionary(project: Project, id_: int) -> None:
    """Remove a dictionary with its terms."""
    with editing(project, Message("Remove a dictionary")) as edit:
        edit.delete(terms, terms.c.dictionary_id == id_)
        edit.delete(dictionaries, dictionaries.c.id == id_)


def list_patterns(project: Project) -> list[Entry]:
    """The patterns, oldest first."""
    query = select(patterns.c.id, patterns.c.expression, labels.c.name).join(labels)
    with project.read() as connection:
        return sorted(map(Entry._make, connection.execute(query.where(~labels.c.hidden))))


def save_pattern(project: Project, expression: str, name: str, id_: int | None = None) -> None:
    """Add a pattern or, given its id, change one."""
    title = Message("Edit a pattern") if id_ else Message("Add a pattern")
    with editing(project, title) as edit:
        row = {"expression": expression, "label_id": label_id(edit.connection, name)}
        if id_:
            edit.update(patterns, patterns.c.id == id_, **row)
        else:
            edit.insert(patterns, [row])


def remove_pattern(project: Project, id_: int) -> None:
    """Remove a pattern."""
    with editing(project, Message("Remove a pattern")) as edit:
        edit.delete(patterns, patterns.c.id == id_)

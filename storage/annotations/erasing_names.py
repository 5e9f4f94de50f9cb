"""Erasing the names that documents leave behind when they are deleted for good."""

from collections.abc import Collection, Iterable

import ahocorasick
from sqlalchemy import Connection, exists, select

from kinner.core.entities.names import folded
from kinner.storage.database.entity_tables import aliases, banned_names, distinct_names, entities
from kinner.storage.database.rows import among
from kinner.storage.database.schema import documents

_NAMES = (aliases.c.text, banned_names.c.text, *distinct_names.c["first", "second"])


def erase_names(connection: Connection, document_ids: Collection[int]) -> None:
    """Call it before the documents go. Rows of the user's own register stay, as dictionaries do.

    A stored name stays only if another document has it, so a misspelling that was corrected goes
    too. A preferred name may be the user's own words, and goes only if it came from these.
    """
    doomed = among(documents.c.id, document_ids)
    stored = {it for column in _NAMES for it in connection.scalars(select(column))}
    preferred = set(connection.scalars(select(entities.c.name))) - {""}
    listed = set(connection.scalars(select(aliases.c.text).where(aliases.c.listed)))
    texts = select(documents.c.text)
    quoted = _found(preferred - stored, connection.scalars(texts.where(doomed)))
    suspects = (stored | quoted) - listed
    gone = suspects - _found(suspects, connection.scalars(texts.where(~doomed)))
    for column in _NAMES:
        connection.execute(column.table.delete().where(among(column, gone)))
    connection.execute(entities.update().where(among(entities.c.name, gone)).values(name=""))
    connection.execute(
        entities.delete().where(~exists().where(aliases.c.entity_id == entities.c.id))
    )


def _found(names: Collection[str], texts: Iterable[str]) -> set[str]:
    def key(text: str) -> str:
        return folded(text).replace(" ", "")

    automaton = ahocorasick.Automaton()
    for it in map(key, names):
        automaton.add_word(it, it)
    if not len(automaton):
        return set()
    automaton.make_automaton()
    seen = {it for text in texts for _, it in automaton.iter(key(text))}
    return {it for it in names if key(it) in seen}

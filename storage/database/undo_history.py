"""The one door for the user's edits: it records each for undo and announces what changed.

An edit is stored as the rows before and after it, so undo needs no code for each kind of edit.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import Any

import orjson
from sqlalchemy import Column, ColumnElement, Connection, Executable, Table, bindparam, func, select

from kinner.core.messages import Message
from kinner.storage.database import schema
from kinner.storage.database.later_suggestions import carrying_suggestions
from kinner.storage.database.relation_tables import relation_suggestions
from kinner.storage.database.rows import among, next_id
from kinner.storage.project import Change, Project, Topic

UNDO_DEPTH = 1000
_PASSAGE = "passage"  # in place of a step's table: its rows are a stretch of a document's text

Row = dict[str, Any]
Step = tuple[str, list[Row], list[Row]]  # table, rows before, rows after

_DEPENDENTS: dict[Table, list[Column[int]]] = defaultdict(list)
for _key in (key for table in schema.metadata.tables.values() for key in table.foreign_keys):
    if _key.ondelete == "CASCADE" and "id" in _key.parent.table.c:
        _DEPENDENTS[_key.column.table].append(_key.parent)


@dataclass(frozen=True, kw_only=True)
class Travel(Change):
    """An undo or a redo, with what is needed to take the user to its place."""

    title: Message
    back: bool
    sentence_ids: tuple[int, ...]  # some of them may be gone now


@dataclass
class Series:
    """Given to several edits, it makes them one step of Undo, as far as no other comes between."""

    last_entry: int | None = None


class Edit:
    """Changes rows and remembers how. Add the documents whose content changes to `documents`."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.documents: set[int] = set()
        self.steps: list[Step] = []

    def insert(self, table: Table, rows: Sequence[Row]) -> list[int]:
        first = next_id(self.connection, table)
        self._do(table, [], [{"id": first + i, **row} for i, row in enumerate(rows)])
        return list(range(first, first + len(rows)))

    def delete(self, table: Table, *where: ColumnElement[bool]) -> int:
        """Rows that depend on these by `ON DELETE CASCADE` go with them, and return with them."""
        rows = self._rows(table, table.c.keys(), *where)
        for key in _DEPENDENTS[table] if rows else ():
            self.delete(key.table, among(key, (row["id"] for row in rows)))
        self._do(table, rows, [])
        return len(rows)

    def replace_passage(self, document_id: int, start: int, old: str, new: str) -> None:
        """Change a stretch of a document's text, and move the sentences that begin after it."""
        before, after = ([{"id": document_id, "start": start, "text": it}] for it in (old, new))
        self.steps.append((_PASSAGE, before, after))
        _apply(self.connection, *self.steps[-1])

    def update(self, table: Table, *where: ColumnElement[bool], **values: Any) -> None:
        before = self._rows(table, ["id", *values], *where)
        self._change(table, [(row, {**row, **values}) for row in before])

    def update_each(self, table: Table, rows: Sequence[Row]) -> None:
        """Give each row, found by its `id`, its own values. All must name the same columns."""
        if rows:
            after = {row["id"]: row for row in rows}
            before = self._rows(table, rows[0], among(table.c.id, after))
            self._change(table, [(row, after[row["id"]]) for row in before])

    def _change(self, table: Table, pairs: list[tuple[Row, Row]]) -> None:
        pairs = [(before, after) for before, after in pairs if before != after]
        self._do(table, [before for before, _ in pairs], [after for _, after in pairs])

    def _rows(self, table: Table, names: Iterable[str], *where: ColumnElement[bool]) -> list[Row]:
        names = [str(name) for name in names]  # orjson takes no subclass of str as a key
        found = self.connection.execute(select(*(table.c[name] for name in names)).where(*where))
        return [dict(zip(names, row, strict=True)) for row in found]

    def _do(self, table: Table, before: list[Row], after: list[Row]) -> None:
        if before or after:
            self.steps.append((str(table.name), before, after))
            _apply(self.connection, *self.steps[-1])


@contextmanager
def editing(
    project: Project, title: Message, *, background: bool = False, series: Series | None = None
) -> Iterator[Edit]:
    """One undoable edit, on disk when the block ends. One that changes nothing leaves no trace."""
    history = schema.history
    with project.write(background=background) as connection:
        edit = Edit(connection)
        yield edit
        if not edit.steps:
            return
        change = _finish(connection, edit.steps, edit.documents)
        connection.execute(history.delete().where(history.c.undone))
        newest = select(history.c.id).order_by(history.c.id.desc()).limit(1)
        entry = {
            "title": [title.template, title.values],
            "documents": sorted(edit.documents),
            "steps": orjson.dumps(edit.steps),
            "continues": bool(series and series.last_entry == (connection.scalar(newest) or 0)),
        }
        entry_id = connection.scalar(history.insert().returning(history.c.id), entry)
        oldest = newest.where(~history.c.continues).offset(UNDO_DEPTH - 1)
        connection.execute(history.delete().where(history.c.id < oldest.scalar_subquery()))
    if series:
        series.last_entry = entry_id
    project.announce(change)


def undo(project: Project) -> Travel | None:
    """Take back the last step. None if there is none."""
    return _travel(project, back=True)


def redo(project: Project) -> Travel | None:
    """Make the step that was undone last again. None if there is none."""
    return _travel(project, back=False)


def forget_history(project: Project) -> None:
    """Leave nothing to undo or redo."""
    with project.write() as connection:
        connection.execute(schema.history.delete())
    project.announce(Change.of(Topic.HISTORY))


def titles(project: Project) -> tuple[Message | None, Message | None]:
    """What Undo and Redo would do next."""
    with project.read() as connection:
        found = [connection.execute(_next_entry(back, "title")).first() for back in (True, False)]
    back, forth = (Message(it.title[0], **it.title[1]) if it else None for it in found)
    return back, forth


@cache
def _next_entry(back: bool, *names: str) -> Executable:
    """The query for these columns, or for all, of the entry that Undo or Redo would take."""
    history = schema.history
    order = history.c.id.desc() if back else history.c.id.asc()
    columns = history.c[names] if names else history.c
    return select(*columns).where(history.c.undone == (not back)).order_by(order).limit(1)


def _travel(project: Project, *, back: bool) -> Travel | None:
    history = schema.history
    tables: set[Topic] = set()
    documents: set[int] = set()
    sentence_ids: list[int] = []
    title = None
    with project.write() as connection:
        while entry := connection.execute(_next_entry(back)).first():
            if title and not back and not entry.continues:
                break
            title = Message(entry.title[0], **entry.title[1])
            steps: list[Step] = orjson.loads(entry.steps)
            if back:
                steps = [(table, after, before) for table, before, after in reversed(steps)]
            with carrying_suggestions(connection, steps):
                for step in steps:
                    _apply(connection, *step)
            connection.execute(history.update().where(history.c.id == entry.id).values(undone=back))
            tables.update(map(Topic, _finish(connection, steps, entry.documents).tables))
            documents.update(entry.documents)
            sentence_ids += _sentence_ids(steps)
            if back and not entry.continues:
                break
    if title is None:
        return None
    places = tuple(sentence_ids)
    travel = Travel(
        frozenset(tables), frozenset(documents), title=title, back=back, sentence_ids=places
    )
    project.announce(travel)
    return travel


def _sentence_ids(steps: list[Step]) -> tuple[int, ...]:
    found: list[int | None] = []
    for table, before, after in steps:
        key = "id" if table == "sentences" else "sentence_id"
        found += [row.get(key) for row in after or before]
    return tuple(dict.fromkeys(filter(None, found)))


def _apply(connection: Connection, name: str, before: list[Row], after: list[Row]) -> None:
    if name == _PASSAGE:
        _replace_passage(connection, before[0], after[0]["text"])
        return
    table = schema.metadata.tables[name]
    ids = [row["id"] for row in before]
    if not before:
        # An executemany takes its columns from its first row.
        for _, alike in groupby(after, key=tuple):
            connection.execute(table.insert(), list(alike))
    elif not after:
        connection.execute(table.delete().where(among(table.c.id, ids)))
    else:
        rows = [{"_id": row["id"], **row} for row in after]
        for row in rows:
            del row["id"]
        connection.execute(table.update().where(table.c.id == bindparam("_id")), rows)
        if table is schema.sentences and "text" in rows[0]:
            for derived in (schema.suggestions, schema.taggings, relation_suggestions):
                connection.execute(derived.delete().where(among(derived.c.sentence_id, ids)))


def _replace_passage(connection: Connection, old: Row, new: str) -> None:
    documents, sentences = schema.documents, schema.sentences
    own, start, length = documents.c.id == old["id"], old["start"], len(old["text"])
    text = connection.execute(select(documents.c.text).where(own)).scalar_one()
    text = text[:start] + new + text[start + length :]
    connection.execute(documents.update().where(own).values(text=text))
    later = sentences.update().where(
        sentences.c.document_id == old["id"], sentences.c.start > start
    )
    connection.execute(later.values(start=sentences.c.start + len(new) - length))


def _finish(connection: Connection, steps: list[Step], documents: Collection[int]) -> Change:
    tables = {Topic.DOCUMENTS if name == _PASSAGE else Topic(name) for name, _, _ in steps}
    if tables & {Topic.SENTENCES, Topic.DOCUMENTS}:
        _recount(connection, documents)
    if any(name == "sentences" and "text" in (after or before)[0] for name, before, after in steps):
        tables.add(Topic.TEXTS)
    if Topic.GAPS in tables:  # whoever follows labels follows where they are known
        tables.add(Topic.LABELS)
    return Change.of(*tables, documents=documents)


def _recount(connection: Connection, document_ids: Collection[int]) -> None:
    """Keep the counts on documents and sources true, so that totals need no scan."""
    documents, sentences, sources = schema.documents, schema.sentences, schema.sources
    touched = among(documents.c.id, document_ids)
    names = ("sentence_count", "done_count")
    totals = select(documents.c.source_id, *(func.sum(documents.c[name]) for name in names))
    totals = totals.where(touched).group_by(documents.c.source_id)
    count = select(func.count()).where(
        sentences.c.document_id == documents.c.id, ~documents.c.removed
    )
    growth: dict[int, list[int]] = defaultdict(lambda: [0, 0])

    def tally(sign: int) -> None:
        for source_id, total, done in connection.execute(totals):
            growth[source_id][0] += sign * total
            growth[source_id][1] += sign * done

    tally(-1)
    connection.execute(
        documents.update()
        .where(touched)
        .values(
            sentence_count=count.scalar_subquery(),
            done_count=count.where(sentences.c.done).scalar_subquery(),
        )
    )
    tally(+1)
    for source_id, added in growth.items():
        values = {name: sources.c[name] + more for name, more in zip(names, added, strict=True)}
        connection.execute(sources.update().where(sources.c.id == source_id).values(values))

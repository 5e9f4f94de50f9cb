"""Pieces of SQL that several queries and edits share."""

from collections.abc import Iterable, Sequence
from typing import Any

import orjson
from sqlalchemy import ColumnElement, Connection, Table, column, func, select

from kinner.storage.database.schema import documents, sources


def among(target: ColumnElement[Any], values: Iterable[int | str]) -> ColumnElement[bool]:
    """`IN`, with the values as one JSON parameter, because SQLite limits their number."""
    listed = func.json_each(orjson.dumps(list(values)).decode())
    return target.in_(select(column("value")).select_from(listed))


def visible(*, general: bool = False) -> ColumnElement[bool]:
    """The condition on `documents` for those that the user sees in a collection."""
    shown = select(sources.c.id).where(sources.c.general == general, ~sources.c.hidden)
    # `+ 0` keeps SQLite from walking the index on source_id, which selects nearly every row.
    return (documents.c.source_id + 0).in_(shown) & ~documents.c.removed


def next_id(connection: Connection, table: Table) -> int:
    last = connection.exec_driver_sql("SELECT seq FROM sqlite_sequence WHERE name=?", (table.name,))
    return int(last.scalar() or 0) + 1


def insert_tuples(
    connection: Connection, table: Table, names: str, rows: Sequence[tuple[Any, ...]]
) -> None:
    """A bulk insert straight through the driver, several times faster than dictionaries."""
    if rows:
        quoted = [f'"{name}"' for name in names.split()]
        marks = ",".join("?" * len(quoted))
        statement = f"INSERT INTO {table.name} ({','.join(quoted)}) VALUES ({marks})"
        connection.exec_driver_sql(statement, list(rows))

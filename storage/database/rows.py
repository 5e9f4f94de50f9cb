"""Pieces of SQL that several queries and edits share."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

import orjson
from sqlalchemy import (
    ColumnElement,
    Connection,
    Executable,
    Select,
    Table,
    Text,
    bindparam,
    column,
    func,
    select,
)

from kinner.storage.database.schema import documents, sources

_ROWS_A_STATEMENT = 100
# Building a statement costs more than running it on a screenful. One that is built once has
# `in_(ASKED)` in place of `among`, and is run with the parameters that `asking` gives.
ASKED: Select[int] = select(column("value")).select_from(func.json_each(bindparam("ids")))


def asking(ids: Iterable[int]) -> dict[str, str]:
    """The parameters that make `ASKED` stand for these ids."""
    return {"ids": orjson.dumps(list(ids)).decode()}


def plain_rows(
    connection: Connection, query: Executable, parameters: Mapping[str, Any] | None = None
) -> list[Any]:
    """The driver's own tuples, which are quicker than SQLAlchemy's. A boolean is 0 or 1 in them."""
    with connection.execute(query, parameters) as result:
        return list(result.cursor.fetchall())


def among(target: ColumnElement[Any], values: Iterable[int | str]) -> ColumnElement[bool]:
    """`IN`, with the values as one JSON parameter, because SQLite limits their number."""
    listed = func.json_each(orjson.dumps(list(values)).decode())
    return target.in_(select(column("value")).select_from(listed))


@cache
def visible(*, general: bool = False) -> ColumnElement[bool]:
    """The condition on `documents` for those that the user sees in a collection."""
    shown = select(sources.c.id).where(sources.c.general == general, ~sources.c.hidden)
    # `+ 0` keeps SQLite from walking the index on source_id, which selects nearly every row.
    return (documents.c.source_id + 0).in_(shown) & ~documents.c.removed


def next_id(connection: Connection, table: Table) -> int:
    """The id that the next row of `table` gets."""
    last = connection.exec_driver_sql("SELECT seq FROM sqlite_sequence WHERE name=?", (table.name,))
    return int(last.scalar() or 0) + 1


def insert_rows(connection: Connection, table: Table, names: str, values: Sequence[Any]) -> None:
    """Insert many rows, whose `values` come one after another, straight through the driver.

    The driver binds a bool or a None several times slower than an int, so 0 stands for NULL text.
    """
    columns = [table.c[name] for name in names.split()]
    marks = ("nullif(?,0)" if it.nullable and isinstance(it.type, Text) else "?" for it in columns)
    row, quoted = f"({','.join(marks)})", ",".join(f'"{it.name}"' for it in columns)
    size = _ROWS_A_STATEMENT * len(columns)  # many rows in one statement are twice as fast
    whole = len(values) - len(values) % size
    for part, step in ((values[:whole], size), (values[whole:], len(columns))):
        if part:
            rows = ",".join([row] * (step // len(columns)))
            connection.exec_driver_sql(
                f"INSERT INTO {table.name} ({quoted}) VALUES {rows}",
                [tuple(part[at : at + step]) for at in range(0, len(part), step)],
            )

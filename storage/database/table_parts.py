"""What the tables of a project file are built from."""

from typing import Any

from sqlalchemy import Column, ForeignKey, Integer, MetaData, Table, text
from sqlalchemy.schema import SchemaItem

metadata = MetaData()


def numbered(name: str, *items: SchemaItem) -> Table:
    """A table whose ids are never reused, so undo can put a row back under its old one."""
    key = Column("id", Integer, primary_key=True)
    return Table(name, metadata, key, *items, sqlite_autoincrement=True)


def required(name: str, kind: Any, default: str | None = None) -> Column[Any]:
    """A column that is never NULL. `default` is SQL."""
    return Column(name, kind, nullable=False, server_default=default and text(default))


def parent(name: str, table: str, ondelete: str | None = None) -> Column[int]:
    """An indexed reference to a row of another table."""
    return Column(name, ForeignKey(f"{table}.id", ondelete=ondelete), nullable=False, index=True)

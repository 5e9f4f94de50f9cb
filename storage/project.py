"""The open project file: its connections, its one writer, and who hears of changes."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from sqlalchemy import Connection, NullPool, QueuePool, create_engine, select
from sqlalchemy.dialects.sqlite import insert

from kinner.storage import schema

BUSY_SECONDS = 30


@dataclass(frozen=True)
class Change:
    tables: frozenset[str]
    documents: frozenset[int] = frozenset()  # empty: any document may have changed


class Project:
    """Get one from `opening.open_project`. Any thread may read and write."""

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path = path.resolve()
        self.read_only = read_only
        self.listeners: list[Callable[[Change], None]] = []  # called on the writing thread
        self.on_close: list[Callable[[], None]] = []
        # A job's view holds no file open between reads, so it can be kept and never closed.
        pool = (
            {"poolclass": NullPool} if read_only else {"poolclass": QueuePool, "max_overflow": -1}
        )
        self._engine = create_engine("sqlite://", creator=self._connect, **pool)
        self._writer = threading.Lock()
        self._waiting_edits: list[None] = []

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            f"{self.path.as_uri()}?mode={'ro' if self.read_only else 'rw'}",
            uri=True,
            timeout=BUSY_SECONDS,
            isolation_level=None,  # `read` and `write` begin transactions, so DDL is inside them
            check_same_thread=False,
        )
        # The default rollback journal keeps the one file whole between edits; WAL would not.
        for pragma in ("foreign_keys=ON", "synchronous=FULL", "trusted_schema=OFF"):
            connection.execute(f"PRAGMA {pragma}")
        return connection

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """One consistent view. It holds up the writer, so keep it short."""
        with self._engine.connect() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def write(self, *, background: bool = False) -> Iterator[Connection]:
        """One transaction, on disk when the block ends. Background writes let edits go first."""
        if background:
            while self._waiting_edits:
                time.sleep(0.002)
            self._writer.acquire()
        else:
            self._waiting_edits.append(None)
            self._writer.acquire()
            self._waiting_edits.pop()
        try:
            with self._engine.begin() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection
        finally:
            self._writer.release()

    def announce(self, change: Change) -> None:
        for listener in tuple(self.listeners):
            listener(change)

    def setting(self, name: str, default: Any = None) -> Any:
        table = schema.settings
        with self.read() as connection:
            value = connection.scalar(select(table.c.value).where(table.c.name == name))
        return default if value is None else value

    def set_setting(self, name: str, value: Any) -> None:
        with self.write() as connection:
            connection.execute(
                insert(schema.settings)
                .values(name=name, value=value)
                .on_conflict_do_update(index_elements=["name"], set_={"value": value})
            )
        self.announce(Change(frozenset({"settings"})))

    def close(self) -> None:
        self._engine.dispose()
        while self.on_close:
            self.on_close.pop()()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

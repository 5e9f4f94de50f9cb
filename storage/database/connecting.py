"""Connections to a project file, and SQLite's failures put into the user's words."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from sqlalchemy import Engine, StaticPool, create_engine
from sqlalchemy.exc import DBAPIError

from kinner.core.messages import UserError
from kinner.core.text.reading import read
from kinner.storage.database.damage import DamagedProject

BUSY_SECONDS = 30
# The default rollback journal keeps the one file whole between edits; WAL would not.
_PRAGMAS = (
    "trusted_schema=OFF",
    "foreign_keys=ON",
    "synchronous=EXTRA",  # also syncs the journal's removal, or a power cut can undo a commit
    "fullfsync=ON",  # on macOS a plain sync stops at the disk's own cache
)


def connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    """A connection with Kinner's settings. `mode` is ro, rw, or rwc to create the file."""
    connection = sqlite3.connect(
        # Separators are quoted too, or a Windows network path would read as a host name.
        f"file:{quote(os.fsencode(path), safe='')}?mode={mode}",
        uri=True,
        timeout=BUSY_SECONDS,
        isolation_level=None,  # callers begin transactions themselves, so DDL is inside them
        check_same_thread=False,
    )
    connection.create_function("reading", 1, read, deterministic=True)
    try:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
    except sqlite3.Error:
        connection.close()  # Windows cannot replace a file that is open
        raise
    return connection


def engine_for(connection: sqlite3.Connection) -> Engine:
    """SQLAlchemy on this one connection."""
    return create_engine("sqlite://", creator=lambda: connection, poolclass=StaticPool)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns the failures that a user can mend into `UserError`; bugs pass through."""
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        raise _explanation(getattr(cause, "sqlite_errorcode", 0), path) or error from cause


def is_sound(path: Path) -> bool:
    """Whether SQLite finds its own pages and indexes in order. It reads the whole file."""
    with suppress(DamagedProject), explained(path), closing(connect(path)) as connection:
        return bool(connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
    return False


def damaged(path: Path) -> DamagedProject:
    return DamagedProject(
        "{path} is damaged. Open it in Kinner's window to restore one of its backups.",
        path=str(path),
    )


def replaced(path: Path) -> UserError:
    return UserError(
        "{path} was moved or replaced while it was open, so the last change was not saved. "
        "Open the project again.",
        path=str(path),
    )


def unwritable(path: Path) -> UserError:
    return UserError(
        "Kinner may not write to {path} or its folder, so nothing was changed. "
        "Use a folder that you can write to.",
        path=str(path),
    )


def _explanation(code: int, path: Path) -> UserError | None:
    if code == sqlite3.SQLITE_READONLY_DBMOVED:
        return replaced(path)
    match code & 0xFF:  # the rest of the code is detail
        case sqlite3.SQLITE_FULL:
            return UserError(
                "The disk is full, so {path} could not be written. Your earlier work is saved. "
                "Free some space and try again.",
                path=str(path),
            )
        case sqlite3.SQLITE_IOERR | sqlite3.SQLITE_CANTOPEN:
            return UserError(
                "{path} could not be read or written. Check that its disk is connected and has "
                "space, and that you may use the folder. Your earlier work is not affected.",
                path=str(path),
            )
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
            return unwritable(path)
        case sqlite3.SQLITE_BUSY:
            return UserError(
                "Another program is holding {path}, so nothing was changed. "
                "Close that program and try again.",
                path=str(path),
            )
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return damaged(path)
    return None

"""Surviving a program, such as a sync service, that replaces the file of an open project."""

import os
import sqlite3
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

type Statement = tuple[str, Any]  # SQL with one row of parameters, or with a list of rows

_HEADER_BYTES = 100


class FileWatch:
    """Tells whether the file at a path is still as this process left it.

    SQLite's header counts the commits. Two computers may well have made equally many, so each of
    Kinner's also puts a random number there. Times are no guide: sync programs set them freely.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        # It stays open, because closing a file ends all of the process's POSIX locks on it.
        self._file = path.open("rb", buffering=0)
        self.accept()

    def accept(self) -> None:
        """Take the file as it is now for this process's own work."""
        self._header = self._read_header()

    def overwritten(self) -> bool:
        """Whether the file that was opened has other content now, or can no longer be read."""
        try:
            return self._read_header() != self._header
        except OSError:
            return True

    def displaced(self) -> bool:
        """Whether the path leads to another file now, or to none."""
        try:
            return not os.path.samestat(self._path.stat(), os.fstat(self._file.fileno()))
        except OSError:  # also a network disk's answer for a file that another computer replaced
            return True

    def close(self) -> None:
        self._file.close()

    def _read_header(self) -> bytes:
        self._file.seek(0)
        return self._file.read(_HEADER_BYTES)


class SpareCopy:
    """A copy of the project that repeats each of its transactions, on a thread of its own.

    It is SQLite's nameless temporary file, so it goes with the process, even in a crash.
    """

    def __init__(self) -> None:
        self.connection = sqlite3.connect("", isolation_level=None, check_same_thread=False)
        self.connection.execute("PRAGMA foreign_keys=ON")
        self._thread = ThreadPoolExecutor(1, "spare copy")
        self._whole = True

    def repeat(self, transaction: Sequence[Statement]) -> None:
        self._thread.submit(self._run, transaction)

    def catch_up(self) -> bool:
        """Wait for the last transaction, and say whether the copy has them all."""
        return self._thread.submit(lambda: self._whole).result()

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        self.connection.close()

    def _run(self, transaction: Sequence[Statement]) -> None:
        if self._whole:
            self._whole = False  # and stays so after a failure, as on a full disk
            for sql, rows in transaction:
                many = isinstance(rows, list)
                (self.connection.executemany if many else self.connection.execute)(sql, rows)
            self.connection.commit()
            self._whole = True

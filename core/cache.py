"""The bounded cache on disk for encoder features and search indexes."""

import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from kinner.core.folders import cache_folder

if TYPE_CHECKING:
    import diskcache

CACHE_BYTES = 4 << 30


class Cache:
    """Bytes by key. A damaged entry reads as a missing one, and a full disk keeps nothing."""

    def __init__(self, store: diskcache.Cache) -> None:
        self._store = store

    def read(self, key: str) -> bytes | None:
        with suppress(sqlite3.DatabaseError):
            stored = self._store.get(key)
            if stored and zlib.crc32(content := stored[4:]) == int.from_bytes(stored[:4]):
                return bytes(content)
        return None

    def write(self, key: str, content: bytes) -> None:
        with suppress(OSError, sqlite3.DatabaseError):
            self._store.set(key, zlib.crc32(content).to_bytes(4) + content)


@contextmanager
def disk_cache() -> Iterator[Cache]:
    import diskcache

    folder = cache_folder() / "computed"
    try:
        store = diskcache.Cache(folder, size_limit=CACHE_BYTES)
    except sqlite3.DatabaseError:
        shutil.rmtree(folder, ignore_errors=True)
        store = diskcache.Cache(folder, size_limit=CACHE_BYTES)
    with store:
        yield Cache(store)


def scratch_folder() -> TemporaryDirectory[str]:
    """A private folder for a moment's copy of users' text. `clear_cache` ends what a crash left."""
    (parent := cache_folder() / "scratch").mkdir(exist_ok=True)
    return TemporaryDirectory(dir=parent, ignore_cleanup_errors=True)


def clear_cache() -> None:
    for name in ("computed", "scratch"):
        shutil.rmtree(cache_folder() / name, ignore_errors=True)

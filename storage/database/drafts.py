"""Project files and backups appear whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def drafting(target: Path) -> Iterator[Path]:
    """A path to write, which replaces `target` when the block ends. Hold the project's lock."""
    draft = target.with_name(f".{target.name}.draft")
    remove_database(draft)  # left by a crash
    try:
        yield draft
        _sync(draft, os.O_RDWR)
        _journal(target).unlink(missing_ok=True)  # SQLite would play it into the new file
        draft.replace(target)
        with suppress(OSError):  # Windows and some network disks cannot sync a folder
            _sync(target.parent, os.O_RDONLY)
    finally:
        remove_database(draft)


def remove_database(path: Path) -> None:
    """Delete a file with its journal."""
    path.unlink(missing_ok=True)
    _journal(path).unlink(missing_ok=True)


def _journal(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)

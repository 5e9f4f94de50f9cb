"""Creating, opening and restoring project files. Nothing is trusted before it is inspected."""

import errno
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout

from kinner.core.cache import scratch_folder
from kinner.core.messages import Message, UserError
from kinner.core.progress import SILENT, Progress
from kinner.storage.database import schema
from kinner.storage.database.backups import (
    Reason,
    back_up,
    list_backups,
    new_backup_path,
    rescue_if_replaced,
)
from kinner.storage.database.connecting import (
    connect,
    damaged,
    engine_for,
    explained,
    is_sound,
    unwritable,
)
from kinner.storage.database.drafts import drafting
from kinner.storage.project import Project

_COPYING = 0.2  # the share of an upgrade that its backup takes


def open_project(
    path: Path, *, create: bool = False, read_only: bool = False, progress: Progress = SILENT
) -> Project:
    """Open `path`; with `create`, make it first if it does not exist.

    A writable project is locked until it is closed, and upgraded if its format is an older one.
    A read-only one is never changed: if it is older, an upgraded copy is read in its place.
    """
    path = path.resolve()
    if path.exists():
        revision = inspect_file(path)
    elif not create:
        raise UserError("There is no project at {path}.", path=str(path))
    elif not path.parent.is_dir():
        raise UserError("There is no folder {path} to hold the project.", path=str(path.parent))
    else:
        revision = schema.REVISION
    if read_only:
        current = revision == schema.REVISION
        return Project(path, read_only=True) if current else _upgraded_copy(path, progress)
    with ExitStack() as held:
        held.enter_context(_locked(path))
        if not path.exists():
            _create(path)
        with explained(path), closing(connect(path)) as connection:
            connection.execute("PRAGMA journal_mode=DELETE")  # another program may have set WAL
        if revision != schema.REVISION:
            progress.update(0, Message("Upgrading {name}", name=path.name))
            with Project(path) as old:
                back_up(old, Reason.UPGRADE, progress.part(0, _COPYING))
            _upgrade(path, progress)
        project = Project(path)
        project.on_close.insert(0, held.pop_all().close)
        project.on_close.append(partial(rescue_if_replaced, project))
        return project


def needs_upgrade(path: Path) -> bool:
    """Whether opening `path` may take a while, because an older Kinner wrote it."""
    return path.exists() and inspect_file(path.resolve()) != schema.REVISION


def restore_backup(path: Path, backup: Path) -> Path | None:
    """Replace a closed project, however damaged, by a backup. Returns a backup of what it held."""
    if not is_sound(backup):
        raise UserError("This backup is damaged. Choose another one.")
    inspect_file(backup)
    put_aside = None
    with _locked(path), drafting(path) as draft:
        shutil.copyfile(backup, draft)
        if path.exists():
            with suppress(UserError):
                inspect_file(path)  # rolls back what a crash left unfinished
            with drafting(put_aside := new_backup_path(path, Reason.RESTORE)) as kept:
                shutil.copyfile(path, kept)
            shutil.copymode(path, draft)
    return put_aside


def inspect_file(path: Path) -> str:
    """The format's revision, if this is a project that is safe to use."""
    if not path.is_file() or not _claims_to_be_project(path):
        if list_backups(path):
            raise damaged(path)
        raise UserError(
            "{path} is not a Kinner project. To bring in text or labels, create a project "
            "and import the file.",
            path=str(path),
        )
    with explained(path), closing(connect(path)) as connection:
        # Triggers, views and virtual tables have no page of their own.
        query = "SELECT 1 FROM sqlite_master WHERE NOT ifnull(rootpage, 0)"
        if connection.execute(query).fetchone():
            raise UserError(
                "{path} holds triggers or views, which Kinner never writes and will not run. "
                "Ask for an export of its labels instead.",
                path=str(path),
            )
        columns = _stored_columns(connection)
        if (schema.revisions.name, "version_num") not in columns:
            raise damaged(path)
        (revision,) = connection.execute("SELECT max(version_num) FROM alembic_version").fetchone()
    if not isinstance(revision, str) or not revision.isdecimal():
        raise damaged(path)
    if revision > schema.REVISION:
        raise UserError(
            "{path} comes from a newer Kinner. Update Kinner to open it.", path=str(path)
        )
    needed = {(t.name, column.name) for t in schema.metadata.tables.values() for column in t.c}
    if revision == schema.REVISION and not needed <= columns:
        raise damaged(path)
    return revision


def _claims_to_be_project(path: Path) -> bool:
    with explained(path):
        try:
            with closing(connect(path)) as connection:
                (found,) = connection.execute("PRAGMA application_id").fetchone()
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
                return False
            raise
    return bool(found == schema.APPLICATION_ID)


def _stored_columns(connection: sqlite3.Connection) -> set[tuple[str, str]]:
    """`table_info` leaves out computed columns, so one of those counts as missing."""
    query = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
    return set(connection.execute(query))


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """The system drops the lock when its process dies, so a crash leaves none behind."""
    if path.exists() and not os.access(path, os.W_OK):
        raise unwritable(path)
    file = path.with_name(f".{path.name}.lock")
    lock = FileLock(file, blocking=False, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise UserError(
            "{path} is open in another Kinner window or command. Close it there first.",
            path=str(path),
        ) from None
    except OSError as error:
        if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            raise unwritable(path) from error
        raise
    try:
        yield
    finally:
        with suppress(OSError):
            file.unlink()  # while it is held; filelock rejects a lock on a removed file
        lock.release()


def _create(path: Path) -> None:
    with drafting(path) as draft, explained(path), closing(connect(draft, "rwc")) as connection:
        connection.execute("PRAGMA synchronous=OFF")  # the draft is synced once, when whole
        connection.execute(f"PRAGMA application_id={schema.APPLICATION_ID}")
        with engine_for(connection).begin() as transaction:
            transaction.exec_driver_sql("BEGIN")
            schema.metadata.create_all(transaction, checkfirst=False)
            transaction.execute(schema.revisions.insert().values(version_num=schema.REVISION))


def _upgraded_copy(path: Path, progress: Progress) -> Project:
    progress.update(0, Message("Reading {name}, which an older Kinner wrote", name=path.name))
    with ExitStack() as held:
        copy = Path(held.enter_context(scratch_folder())) / path.name
        with Project(path, read_only=True) as old:
            old.copy_to(copy, progress.part(0, _COPYING))
        _upgrade(copy, progress)
        project = Project(copy, read_only=True)
        project.on_close.insert(0, held.pop_all().close)
        return project


def _upgrade(path: Path, progress: Progress) -> None:
    from kinner.storage.database.migrations import upgrade  # Alembic is slow to import

    upgrade(path, progress.part(_COPYING, 1))
    inspect_file(path)

"""The open project file: its connections, its one writer, and who hears of changes."""

import secrets
import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, cast

import msgspec
from sqlalchemy import Connection, NullPool, QueuePool, StaticPool, create_engine, event, select

from kinner.core.progress import SILENT, Progress
from kinner.storage.database import schema
from kinner.storage.database.connecting import connect, explained, replaced
from kinner.storage.database.replacement import FileWatch, SpareCopy, Statement

if TYPE_CHECKING:
    from typing_extensions import TypeForm

_WRITER_CACHE_KB = 16_000  # a transaction that outgrows it syncs and locks the file early
_PAGES_A_STEP = 256  # a megabyte, which is the most that an edit waits for during a copy


class Topic(StrEnum):
    """What may change. Each but `TEXTS` is named after its table."""

    ALIASES = auto()
    ATTRIBUTE_TYPES = auto()
    ATTRIBUTES = auto()
    AUTOMATIC = auto()
    BANNED_NAMES = auto()
    BRAT_IDS = auto()
    BRAT_LINES = auto()
    CORRECTIONS = auto()
    DICTIONARIES = auto()
    DIFFERENCES = auto()
    DISTINCT_NAMES = auto()
    DOCUMENTS = auto()
    ENTITIES = auto()
    FRAGMENTS = auto()
    GAPS = auto()
    HISTORY = auto()
    LABELS = auto()
    LINKS = auto()
    MERGES = auto()
    MODEL_FILES = auto()
    ORIGINS = auto()
    OUTSIDE_SUGGESTIONS = auto()
    PATTERNS = auto()
    REJECTIONS = auto()
    RELATION_MARKS = auto()
    RELATION_PROPOSALS = auto()
    RELATION_SUGGESTIONS = auto()
    RELATION_TYPES = auto()
    RELATIONS = auto()
    RUNS = auto()
    SENTENCES = auto()
    SETTINGS = auto()
    SOURCES = auto()
    SPANS = auto()
    SUGGESTIONS = auto()
    TAGGINGS = auto()
    TERMS = auto()
    TEXTS = auto()  # a sentence came, went or has other words


@dataclass(frozen=True)
class Change:
    tables: frozenset[Topic]
    documents: frozenset[int] = frozenset()  # empty: any document may have changed

    @classmethod
    def of(cls, *topics: Topic, documents: Iterable[int] = ()) -> Self:
        return cls(frozenset(topics), frozenset(documents))

    def touches(self, *topics: Topic) -> bool:
        return not self.tables.isdisjoint(topics)


@dataclass(frozen=True)
class Setting[T]:
    """A value that each project stores, as JSON. `kind` is any type that msgspec converts."""

    name: str
    kind: TypeForm[T]
    default: T


class Project:
    """Get one from `opening.open_project`. Any thread may read and write."""

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path = path.resolve()
        self.read_only = read_only
        self.listeners: list[Callable[[Change], None]] = []
        self.upkeep = threading.Lock()  # held while the backups are written or changed
        self.rescued: Path | None = None  # once closed: this version of a file that was replaced
        connector = partial(connect, self.path, "ro" if read_only else "rw")
        engine = partial(create_engine, "sqlite://", creator=connector, hide_parameters=True)
        # A job's view holds no file open between reads, so it can be kept and never closed.
        self._readers = (
            engine(poolclass=NullPool)
            if read_only
            else engine(poolclass=QueuePool, max_overflow=-1)
        )
        self._writer = engine(poolclass=StaticPool)
        self._turn = threading.Lock()
        self._waiting_edits: list[None] = []
        self._watch: FileWatch | None = None
        self._replaced = False
        self._spare: SpareCopy | None = None
        self._statements: list[Statement] = []  # of the transaction under way, for the spare copy
        self.on_close: list[Callable[[], object]] = []  # the last is called first
        if not read_only:
            # It connects now, so that it holds the very file that is watched.
            with explained(self.path), self._writer.connect() as connection:
                connection.exec_driver_sql(f"PRAGMA cache_size=-{_WRITER_CACHE_KB}")
            self._watch = FileWatch(self.path)
            self.on_close.append(self._watch.close)
        self.on_close += [self._writer.dispose, self._readers.dispose]

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """One consistent view. It holds up the writer, so keep it short."""
        with explained(self.path), self._readers.connect() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def write(self, *, background: bool = False) -> Iterator[Connection]:
        """One transaction, on disk when the block ends. Background writes let edits go first."""
        with self._changing(background) as connection, connection.begin():
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            changes = _driver(connection).total_changes
            yield connection
            if _driver(connection).total_changes != changes:
                connection.exec_driver_sql(f"PRAGMA user_version={secrets.randbits(31)}")

    def compact(self) -> None:
        """Rewrite the file, leaving no trace of deleted rows in it."""
        with self._changing(background=True) as connection:
            connection.exec_driver_sql("VACUUM")

    def copy_to(self, target: Path, progress: Progress = SILENT) -> None:
        """Write a whole copy of the file. Edits go on meanwhile, and are in the copy."""
        with _new_file(target) as copy, self._writing(background=True) as connection:
            self._copy(connection, copy, progress)

    def keep_spare_copy(self, progress: Progress = SILENT) -> None:
        """From now on, `rescue` works even after another program has overwritten the file."""
        spare = SpareCopy()
        self.on_close.insert(0, spare.close)
        with self._writing(background=True) as connection:
            self._copy(connection, spare.connection, progress)
            self._spare = spare
            event.listen(self._writer, "after_cursor_execute", self._record)

    def was_replaced(self) -> bool:
        """Whether another program has changed, replaced or removed the file. It never waits."""
        if self._turn.acquire(blocking=False):  # or else the writer is looking
            try:
                self._look()
            finally:
                self._turn.release()
        return self._replaced

    def rescue(self, target: Path) -> None:
        """Write the project as it was before its file was replaced. It raises if that is lost."""
        with self._turn, self._writer.connect() as connection:
            if self._spare and self._spare.catch_up():
                source = self._spare.connection
            elif self._watch and not self._watch.overwritten():
                source = _driver(connection)
            else:
                raise replaced(self.path)
            with _new_file(target) as copy:
                source.backup(copy)

    def _copy(self, source: Connection, copy: sqlite3.Connection, progress: Progress) -> None:
        def between_steps(status: int, remaining: int, total: int) -> None:
            if not remaining:  # an edit let in now would miss the copy
                progress.check()
                return
            self._turn.release()
            try:
                progress.update(1 - remaining / max(total, 1))
            finally:
                self._take_turn(background=True)

        # SQLite starts a copy afresh after each write, but for writes on the same connection.
        _driver(source).backup(copy, pages=_PAGES_A_STEP, progress=between_steps)
        if self._look():
            raise replaced(self.path)

    @contextmanager
    def _changing(self, background: bool) -> Iterator[Connection]:
        with self._writing(background) as connection:
            self._statements = []
            yield connection
            if self._watch:
                self._watch.accept()
            if self._spare:
                self._spare.repeat(self._statements)
            self._statements = []

    def _record(self, _: object, __: object, sql: str, rows: Any, *rest: object) -> None:
        if not sql.startswith("SELECT"):
            self._statements.append((sql, rows))

    @contextmanager
    def _writing(self, background: bool) -> Iterator[Connection]:
        self._take_turn(background)
        try:
            if self._look():
                raise replaced(self.path)
            with explained(self.path), self._writer.connect() as connection:
                try:
                    yield connection
                finally:
                    _driver(connection).rollback()  # a refused commit leaves its transaction open
        finally:
            self._turn.release()

    def _look(self) -> bool:
        if self._watch and not self._replaced:
            self._replaced = self._watch.displaced() or self._watch.overwritten()
        return self._replaced

    def _take_turn(self, background: bool) -> None:
        if background:
            while self._waiting_edits:
                time.sleep(0.002)
            self._turn.acquire()
        else:
            self._waiting_edits.append(None)
            self._turn.acquire()
            self._waiting_edits.pop()

    def listen(self, listener: Callable[[Change], None]) -> None:
        """Have `listener` called after each change, on the thread that made it."""
        self.listeners.append(listener)

    def stop_announcing(self) -> None:
        self.listeners.clear()

    def at_close(self, action: Callable[[], object]) -> None:
        """Have `action` run when the project closes, before those that were given earlier."""
        self.on_close.append(action)

    def announce(self, change: Change) -> None:
        for listener in tuple(self.listeners):
            listener(change)

    def get[T](self, setting: Setting[T]) -> T:
        """The default stands in for a value that is missing or has another shape."""
        table = schema.settings
        with self.read() as connection:
            stored = connection.scalar(select(table.c.value).where(table.c.name == setting.name))
        if stored is None:
            return setting.default
        try:
            return cast(T, msgspec.convert(stored, setting.kind, str_keys=True))
        except msgspec.ValidationError:
            return setting.default

    def put[T](self, setting: Setting[T], value: T) -> None:
        row = {"name": setting.name, "value": msgspec.to_builtins(value, str_keys=True)}
        with self.write() as connection:
            connection.execute(schema.settings.insert().prefix_with("OR REPLACE"), row)
        self.announce(Change.of(Topic.SETTINGS))

    def close(self) -> None:
        with ExitStack() as closing_steps:  # each is taken, whatever the one before it raises
            for step in self.on_close:
                closing_steps.callback(step)
            self.on_close = []
        self._watch = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


@contextmanager
def _new_file(path: Path) -> Iterator[sqlite3.Connection]:
    with explained(path), closing(connect(path, "rwc")) as connection:
        connection.execute("PRAGMA journal_mode=OFF")
        connection.execute("PRAGMA synchronous=OFF")  # edits would wait for the sync
        yield connection


def _driver(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.driver_connection)

"""Writing documents into a project: hidden batches, then one commit that shows them all."""

import threading
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from sqlalchemy import Connection, Table, Text, exists, func, select

from kinner.core.messages import Message, UserError
from kinner.core.values import Document, Span, trimmed
from kinner.storage.annotations.labels import fresh_epoch, new_label_row
from kinner.storage.database.rows import among, next_id
from kinner.storage.database.schema import (
    documents,
    history,
    labels,
    rejections,
    sentences,
    sources,
    spans,
)
from kinner.storage.database.undo_history import Edit, editing
from kinner.storage.documents.duplicates import Twins
from kinner.storage.documents.records import Record, to_record
from kinner.storage.project import Project

MAX_LABELS = 1000
_ERASED_AT_ONCE = 2000
_ROWS_A_STATEMENT = 100
_DOCUMENT_NAMES = "id source_id sentence_count done_count digest imprint name columns text"
_one_at_a_time = threading.Lock()  # so a hidden source is never another running import's


@dataclass(slots=True)
class Imported:
    documents: int = 0
    sentences: int = 0
    done: int = 0  # sentences
    spans: int = 0
    done_documents: int = 0
    started_documents: int = 0
    untouched_documents: int = 0
    duplicates: int = 0  # left out, since the project has them
    variants: int = 0  # added, though the project has their text with other labels or columns
    replaced: int = 0  # took the place of an unfinished document with the same text

    def count(self, sentences: int, done: int, spans: int) -> None:
        """One more document."""
        self.documents += 1
        self.sentences += sentences
        self.done += done
        self.spans += spans
        if done == sentences:
            self.done_documents += 1
        elif done or spans:
            self.started_documents += 1
        else:
            self.untouched_documents += 1


def import_documents(
    project: Project,
    name: str,
    batches: Iterable[Sequence[Document]],
    *,
    general: bool = False,
    title: Message | None = None,
    also: Callable[[Edit], None] | None = None,
) -> Imported:
    """Add every document, as one undoable edit that begins with `also`."""
    records = ([to_record(_tidy(document)) for document in batch] for batch in batches)
    return _Import(project, name, general).run(records, title, also)


def import_records(
    project: Project, name: str, batches: Iterable[Sequence[Record]], *, general: bool = False
) -> Imported:
    """Add what the project lacks. If that is nothing, there is no edit."""
    twins = Twins(project, general=general)
    total = _Import(project, name, general).run(map(twins.new, batches), also=twins.retire)
    total.duplicates, total.variants, total.replaced = (
        twins.duplicates,
        twins.variants,
        twins.replaced,
    )
    return total


def _tidy(document: Document) -> Document:
    """With its spans as the readers of files give them: each once, and trimmed."""

    def kept(marked: Iterable[Span]) -> frozenset[Span]:
        return frozenset(it for span in marked if (it := trimmed(document.text, span)))

    return replace(document, spans=(*kept(document.spans),), unchecked=kept(document.unchecked))


class _Import:
    """If anything raises, all that it wrote is erased."""

    def __init__(self, project: Project, name: str, general: bool) -> None:
        self._project, self._name, self._general = project, name, general
        self._total = Imported()
        self._source_id = self._epoch = 0
        self._label_ids: dict[str, int] = {}
        self._created_labels: list[int] = []
        self._late: dict[tuple[str, ...], array[int]] = defaultdict(lambda: array("q"))

    def run(
        self,
        batches: Iterable[Sequence[Record]],
        title: Message | None = None,
        also: Callable[[Edit], None] | None = None,
    ) -> Imported:
        with _one_at_a_time:
            _erase_abandoned(self._project)
            try:
                self._write_all(batches)
                title = title or Message("Import {name}", name=self._name)
                with editing(self._project, title) as edit:
                    if also:
                        also(edit)
                    self._show(edit)
            except BaseException:
                with suppress(UserError):  # it stays hidden, and the next import erases it
                    self._discard()
                raise
        return self._total

    def _write_all(self, batches: Iterable[Sequence[Record]]) -> None:
        for batch in filter(None, batches):
            with self._project.write(background=True) as connection:
                self._write(connection, batch)

    def _write(self, connection: Connection, batch: Sequence[Record]) -> None:
        if not self._source_id:
            self._source_id, self._epoch = next_id(connection, sources), fresh_epoch(connection)
            source = {"name": self._name, "general": self._general, "hidden": True}
            connection.execute(sources.insert().values(source))
        total, ids, epoch = self._total, self._label_ids, self._epoch
        new_documents: list[int | str] = []
        new_sentences: list[int | str] = []
        new_spans: list[int | str] = []
        sentence_id = next_id(connection, sentences)
        for id_, (key, imprint, name, columns, text, pieces) in enumerate(
            batch, next_id(connection, documents)
        ):
            finished = marked = 0
            for start, end, done, unknown, note, marks in pieces:
                note_or_0 = 0 if note is None else note
                new_sentences += (sentence_id, id_, start, +done, epoch, note_or_0, text[start:end])
                for first, last, label, checked in marks:
                    label_id = ids.get(label) or self._label_id(connection, label)
                    new_spans += (sentence_id, first, last, label_id, +checked)
                if unknown:
                    self._late[unknown].append(sentence_id)
                finished += done
                marked += len(marks)
                sentence_id += 1
            counts = (len(pieces), finished)
            new_documents += (id_, self._source_id, *counts, key, imprint, name, columns or 0, text)
            total.count(*counts, marked)
        _insert(connection, documents, _DOCUMENT_NAMES, new_documents)
        _insert(connection, sentences, "id document_id start done epoch note text", new_sentences)
        _insert(connection, spans, "sentence_id start end label_id checked", new_spans)

    def _label_id(self, connection: Connection, name: str) -> int:
        if len(self._label_ids) >= MAX_LABELS:
            raise UserError(
                "{name} has more than {limit:,} different labels. Check that its format was "
                "recognised rightly.",
                name=self._name,
                limit=MAX_LABELS,
            )
        id_ = self._named(connection, name)
        if id_ is None:
            blank = {"name": name, "general": self._general, "color": "", "epoch": 0}
            id_ = next_id(connection, labels)
            connection.execute(labels.insert().values(hidden=True, **blank))
            self._created_labels.append(id_)
        self._label_ids[name] = id_
        return id_

    def _named(self, connection: Connection, name: str) -> int | None:
        query = select(labels.c.id).where(labels.c.name == name, labels.c.general == self._general)
        found: int | None = connection.scalar(query.order_by(labels.c.hidden).limit(1))
        return found

    def _show(self, edit: Edit) -> None:
        self._date_sentences(edit.connection, self._show_labels(edit))
        counts = {"sentence_count": self._total.sentences, "done_count": self._total.done}
        edit.update(sources, sources.c.id == self._source_id, hidden=False, **counts)

    def _show_labels(self, edit: Edit) -> dict[str, int]:
        """Returns their epochs. A new label is the later, the more often it is unknown."""
        connection = edit.connection
        lateness = Counter(name for unknown in self._late for name in unknown)
        for name in [name for name in lateness if name not in self._label_ids]:
            self._label_id(connection, name)
        epochs = {}
        for name, id_ in self._label_ids.items():
            label = connection.execute(select(labels).where(labels.c.id == id_)).one()
            epochs[name] = label.epoch
            if label.hidden:
                if self._named(connection, name) != id_:
                    raise UserError(
                        "The label {name} was changed during the import. Import the file again.",
                        name=name,
                    )
                epochs[name] = self._epoch + lateness[name]
                edit.update(labels, labels.c.id == id_, color="", key=None)
                row = new_label_row(connection, name, general=self._general)
                edit.update(
                    labels, labels.c.id == id_, hidden=False, **row | {"epoch": epochs[name]}
                )
        return epochs

    def _date_sentences(self, connection: Connection, epochs: dict[str, int]) -> None:
        """The import's labels are known in its sentences, but for those that say otherwise."""
        if (newest := max(epochs.values(), default=0)) > self._epoch:
            own = select(documents.c.id).where(documents.c.source_id == self._source_id)
            update = sentences.update().where(sentences.c.document_id.in_(own))
            connection.execute(update.values(epoch=newest))
        for unknown, ids in self._late.items():
            epoch = min(epochs[name] for name in unknown) - 1
            update = sentences.update().where(among(sentences.c.id, ids))
            connection.execute(update.values(epoch=epoch))

    def _discard(self) -> None:
        if self._source_id:
            _erase(self._project, self._source_id)
            with self._project.write(background=True) as connection:
                created = among(labels.c.id, self._created_labels)
                unused = ~exists().where(spans.c.label_id == labels.c.id)
                connection.execute(labels.delete().where(created, labels.c.hidden, unused))


def _insert(connection: Connection, table: Table, names: str, values: list[int | str]) -> None:
    """Rows, given one after another. Many go in one statement, which is twice as fast.

    The driver binds a bool or a None several times slower than an int, so 0 stands for NULL text.
    """
    columns = [table.c[name] for name in names.split()]
    marks = ("nullif(?,0)" if it.nullable and isinstance(it.type, Text) else "?" for it in columns)
    row, quoted = f"({','.join(marks)})", ",".join(f'"{it.name}"' for it in columns)
    size = _ROWS_A_STATEMENT * len(columns)
    whole = len(values) - len(values) % size
    for part, step in ((values[:whole], size), (values[whole:], len(columns))):
        if part:
            rows = ",".join([row] * (step // len(columns)))
            connection.exec_driver_sql(
                f"INSERT INTO {table.name} ({quoted}) VALUES {rows}",
                [tuple(part[at : at + step]) for at in range(0, len(part), step)],
            )


def _erase_abandoned(project: Project) -> None:
    """Imports that a crash cut short, or that were undone and can no longer be redone."""
    with project.read() as connection:
        query = select(sources.c.id).where(sources.c.hidden, ~exists().where(history.c.undone))
        abandoned = connection.scalars(query).all()
    for source_id in abandoned:
        _erase(project, source_id)


def _erase(project: Project, source_id: int) -> None:
    """Only while it is hidden. It goes in short steps, so that edits need not wait."""
    hidden = select(sources.c.id).where(sources.c.id == source_id, sources.c.hidden)
    own = documents.c.source_id == hidden.scalar_subquery()
    while True:
        with project.write(background=True) as connection:
            first = connection.scalar(select(func.min(documents.c.id)).where(own))
            if first is None:
                connection.execute(sources.delete().where(sources.c.id.in_(hidden)))
                return
            doomed = own & (documents.c.id < first + _ERASED_AT_ONCE)
            inside = sentences.c.document_id.in_(select(documents.c.id).where(doomed))
            for table in (spans, rejections):
                placed = table.c.sentence_id.in_(select(sentences.c.id).where(inside))
                connection.execute(table.delete().where(placed))
            connection.execute(sentences.delete().where(inside))
            connection.execute(documents.delete().where(doomed))

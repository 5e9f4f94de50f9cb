"""Writing documents into a project: hidden batches, then one commit that shows them all."""

import threading
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from sqlalchemy import Connection, exists, func, select

from kinner.core.annotations.structures import moved
from kinner.core.messages import Message, UserError
from kinner.core.text.reading import read_part
from kinner.core.values import NONE_DRAWN, Document, Maker, Origin, Span, Structure, trimmed
from kinner.storage.annotations.known_labels import OWN, epoch_without, fresh_epoch
from kinner.storage.annotations.labels import new_label_row
from kinner.storage.annotations.origins import origin_ids
from kinner.storage.annotations.outside_ids import Identified, store_outside_ids
from kinner.storage.database.rows import among, insert_rows, next_id
from kinner.storage.database.schema import (
    documents,
    history,
    labels,
    outside_suggestions,
    rejections,
    sentences,
    sources,
    spans,
)
from kinner.storage.database.undo_history import Edit, editing
from kinner.storage.documents.duplicates import Twins
from kinner.storage.documents.records import Extras, Piece, Record, placed, to_record
from kinner.storage.documents.structure_importing import StructureImport
from kinner.storage.project import Project

MAX_LABELS = 1000
_ERASED_AT_ONCE = 2000
_TELLING = 10  # spans of a label that a file should have had, if its makers had used that label
_PLACE_NAMES = "sentence_id start end label_id"
_SUGGESTION_NAMES = f"{_PLACE_NAMES} confidence origin_id"
_DOCUMENT_NAMES = "id source_id sentence_count done_count digest imprint name columns text"
_one_at_a_time = threading.Lock()  # so a hidden source is never another running import's


@dataclass(slots=True)
class Imported:
    documents: int = 0
    sentences: int = 0
    done: int = 0  # sentences
    spans: int = 0
    relations: int = 0  # also those for documents that the project had
    suggestions: int = 0  # also those for documents that the project had
    done_documents: int = 0
    started_documents: int = 0
    untouched_documents: int = 0
    unknown_labels: tuple[str, ...] = ()  # the user's, for which the file is not taken as done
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
    """Add what the project lacks from a file. If that is nothing, there is no edit."""
    twins = Twins(project, general=general)
    total = _Import(project, name, general, twins).run(map(twins.new, batches), also=twins.retire)
    return replace(
        total, duplicates=twins.duplicates, variants=twins.variants, replaced=twins.replaced
    )


def _tidy(document: Document) -> Document:
    """With its spans as the readers of files give them: each once, and trimmed."""

    def kept(marked: Iterable[Span]) -> frozenset[Span]:
        return frozenset(it for span in marked if (it := trimmed(document.text, span)))

    if document.structure:
        structure = moved(document.structure, lambda span: trimmed(document.text, span))
        document = replace(document, structure=structure)
    return replace(document, spans=(*kept(document.spans),), unchecked=kept(document.unchecked))


class _Import:
    """One import, which has `twins` if it is a file's. If anything raises, it is all erased."""

    def __init__(
        self, project: Project, name: str, general: bool, twins: Twins | None = None
    ) -> None:
        self._project, self._name, self._general, self._twins = project, name, general, twins
        self._total = Imported()
        self._source_id = self._epoch = 0
        self._label_ids: dict[str, int] = {}
        self._origin_ids: dict[Origin, int] = {}
        self._created_labels: list[int] = []
        self._structures = StructureImport(self._label_id, self._origin_id)
        self._identified: list[Identified] = []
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
        traced_spans: list[int | None] = []  # those of the records that name origins
        new_suggestions: list[float | None] = []
        structures: list[tuple[int, Structure]] = []
        sentence_id = next_id(connection, sentences)
        for id_, (key, imprint, name, columns, text, extras, pieces) in enumerate(
            batch, next_id(connection, documents)
        ):
            finished = marked = 0
            for start, end, done, unknown, note, marks in pieces:
                note_or_0 = 0 if note is None else note
                new_sentences += (sentence_id, id_, start, +done, epoch, note_or_0, text[start:end])
                for first, last, label, checked in marks:
                    label_id = ids.get(label) or self._label_id(connection, label)
                    if extras:
                        span = Span(start + first, start + last, label)
                        if outside_id := extras[2].get(span):
                            place = (sentence_id, first, last, label_id)
                            wording = read_part(text, span.start, span.end)
                            self._identified.append(Identified(place, wording, outside_id))
                        origin = extras[0].get(span)
                        traced_spans += (sentence_id, first, last, label_id, +checked)
                        traced_spans.append(self._origin_id(connection, origin))
                    else:
                        new_spans += (sentence_id, first, last, label_id, +checked)
                if unknown:
                    self._late[unknown].append(sentence_id)
                finished += done
                marked += len(marks)
                sentence_id += 1
            if extras and not self._general:
                first_id = sentence_id - len(pieces)
                new_suggestions += self._suggestion_values(connection, extras, pieces, first_id)
                if extras[3] == NONE_DRAWN:  # a whole file may have nothing else
                    done_ids = (at for at, it in enumerate(pieces, first_id) if it[2])
                    self._structures.complete += done_ids
                elif extras[3]:
                    structures.append((id_, extras[3]))
            counts = (len(pieces), finished)
            new_documents += (id_, self._source_id, *counts, key, imprint, name, columns or 0, text)
            total.count(*counts, marked)
        for table, names, values in (
            (documents, _DOCUMENT_NAMES, new_documents),
            (sentences, "id document_id start done epoch note text", new_sentences),
            (spans, f"{_PLACE_NAMES} checked", new_spans),
            (spans, f"{_PLACE_NAMES} checked origin_id", traced_spans),
            (outside_suggestions, _SUGGESTION_NAMES, new_suggestions),
        ):
            insert_rows(connection, table, names, values)
        self._structures.write(connection, structures)

    def _suggestion_values(
        self, connection: Connection, extras: Extras, pieces: list[Piece], first_id: int
    ) -> Iterator[float | None]:
        origins, offered, *_ = extras
        for index, it in placed(offered, [piece[:2] for piece in pieces]):
            start, origin_id = pieces[index][0], self._origin_id(connection, origins.get(it.span))
            yield from (first_id + index, it.start - start, it.end - start)
            yield from (self._label_id(connection, it.label), it.confidence, origin_id)
            self._total.suggestions += 1

    def _origin_id(self, connection: Connection, origin: Origin | None) -> int | None:
        if origin and origin not in self._origin_ids:
            self._origin_ids |= origin_ids(connection, [origin])
        return self._origin_ids[origin] if origin else None

    def _label_id(self, connection: Connection, name: str) -> int:
        if name in self._label_ids:
            return self._label_ids[name]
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
        connection, total = edit.connection, self._total
        if self._twins and not self._general:
            self._offer(edit, self._twins)
            self._structures.add(edit, self._twins.structures)
        self._structures.show(edit)
        total.relations = self._structures.relations
        total.suggestions += self._structures.suggestions
        for name in dict.fromkeys(name for unknown in self._late for name in unknown):
            self._label_id(connection, name)
        brought = [
            name for name, id_ in self._label_ids.items() if self._show_label(edit, name, id_)
        ]
        if self._twins and total.done and total.spans and not self._general:
            total.unknown_labels = self._foreign_labels(connection, bool(brought))
        self._date_sentences(edit)
        if self._identified and not self._general:
            store_outside_ids(edit, self._identified)
        counts = {"sentence_count": total.sentences, "done_count": total.done}
        edit.update(sources, sources.c.id == self._source_id, hidden=False, **counts)

    def _offer(self, edit: Edit, twins: Twins) -> None:
        """Store the file's suggestions for the documents that the project had already."""
        connection, rows = edit.connection, []
        own_file = Origin(Maker.FILE, self._name)
        for document_id, sentence_id, it, origin in twins.fresh_offers(connection):
            edit.documents.add(document_id)
            place = (sentence_id, it.start, it.end, self._label_id(connection, it.label))
            values = (*place, it.confidence, self._origin_id(connection, origin or own_file))
            rows.append(dict(zip(_SUGGESTION_NAMES.split(), values, strict=True)))
        self._total.suggestions += len(edit.insert(outside_suggestions, rows))

    def _show_label(self, edit: Edit, name: str, id_: int) -> bool:
        """Returns whether it is new."""
        connection, own = edit.connection, labels.c.id == id_
        if not connection.scalar(select(labels.c.hidden).where(own)):
            return False
        if self._named(connection, name) != id_:
            raise UserError(
                "The label {name} was changed during the import. Import the file again.", name=name
            )
        edit.update(labels, own, color="", key=None)
        row = new_label_row(connection, name, general=self._general)
        edit.update(labels, own, hidden=False, **row | {"epoch": self._epoch or row["epoch"]})
        return True

    def _foreign_labels(self, connection: Connection, brought_labels: bool) -> tuple[str, ...]:
        """The user's labels that the file's makers did not look for.

        The file lacks them, and either has labels of its own or is too long to lack them by chance.
        """
        used = select(func.count()).where(spans.c.label_id == labels.c.id).scalar_subquery()
        absent = ~among(labels.c.id, self._label_ids.values())
        counts = connection.execute(select(labels.c.name, used).where(OWN, absent)).all()
        if brought_labels or not counts:
            return tuple(name for name, _ in counts)
        earlier = (connection.scalar(select(func.sum(used)).where(OWN)) or 0) - self._total.spans
        scale = self._total.spans / max(earlier, 1)
        return tuple(name for name, count in counts if count * scale >= _TELLING)

    def _date_sentences(self, edit: Edit) -> None:
        """Give the sentences, which were written as knowing every older label, their epochs."""
        if self._general:
            return
        connection, foreign = edit.connection, self._total.unknown_labels
        used = among(labels.c.id, self._label_ids.values())
        if foreign or connection.scalar(select(exists().where(used, labels.c.epoch > self._epoch))):
            own = select(documents.c.id).where(documents.c.source_id == self._source_id)
            update = sentences.update().where(sentences.c.document_id.in_(own), sentences.c.done)
            connection.execute(update.values(epoch=epoch_without(edit, foreign)))
        for unknown, ids in self._late.items():
            update = sentences.update().where(among(sentences.c.id, ids))
            connection.execute(update.values(epoch=epoch_without(edit, {*unknown, *foreign})))

    def _discard(self) -> None:
        if self._source_id:
            _erase(self._project, self._source_id)
            with self._project.write(background=True) as connection:
                created = among(labels.c.id, self._created_labels)
                unused = ~exists().where(spans.c.label_id == labels.c.id)
                connection.execute(labels.delete().where(created, labels.c.hidden, unused))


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

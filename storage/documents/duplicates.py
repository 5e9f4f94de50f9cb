"""Telling which records of an import the project has already.

A twin is a document that has the same text, or had it before a typo fix. Each twin stands for one
record only, so a text that a file repeats is kept as often as the file has it.
"""

from array import array
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import batched, islice
from typing import Any, NamedTuple

import orjson
from sqlalchemy import Connection, func, literal, select

from kinner.core.annotations.structures import statements
from kinner.core.annotations.typo_fixes import Retyping
from kinner.core.entities.facts import FILE_COLUMNS
from kinner.core.values import Document, Origin, SentenceRange, Span, Structure, Suggestion
from kinner.storage.annotations.labels import label_ids
from kinner.storage.annotations.origins import run_origin
from kinner.storage.database.rows import among, visible
from kinner.storage.database.schema import corrections, documents
from kinner.storage.database.undo_history import Edit
from kinner.storage.documents.loading import BATCH_IDS, StoredDocument, id_batches, load_documents
from kinner.storage.documents.records import Extras, Piece, Record, imprint, placed, to_record
from kinner.storage.project import Project

_NO_EXTRAS: Extras = ({}, (), {}, None)
_BUCKETS = 1 << 16
_MANY = 8  # twins of one text; so many are gathered once, and not again for each batch
_COMPARED = 50  # the most twins that one record is compared with in full


class Offer(NamedTuple):
    """A file's suggestion for a sentence that the project has."""

    document_id: int
    sentence_id: int
    suggestion: Suggestion
    origin: Origin | None


class _Content(NamedTuple):
    spans: set[Span]
    done: list[int]  # the edges of the stretches that are done, however they are cut into sentences
    others: set[tuple[Any, Any]]  # columns and notes

    def has_all_of(self, other: _Content) -> bool:
        stretches = batched(other.done, 2, strict=True)
        return (
            other.spans <= self.spans
            and other.others <= self.others
            and all(self._is_done(*stretch) for stretch in stretches)
            # A done sentence also says that the rest of it is no entity.
            and not any(other._is_done(it.start, it.start) for it in self.spans - other.spans)
        )

    def _is_done(self, start: int, end: int) -> bool:
        index = bisect_right(self.done, start)
        return index % 2 == 1 and end <= self.done[index]


class _Pool:
    """The twins of one text that no record has been matched with."""

    def __init__(self) -> None:
        self.by_imprint: dict[int, list[int]] = defaultdict(list)
        self.ids: dict[int, None] = {}


class Twins:
    """Sorts the records of one import into new ones and those that the project has."""

    def __init__(self, project: Project, *, general: bool) -> None:
        self.duplicates = 0
        self.variants = 0  # added beside a twin, because neither has all that the other has
        self.replaced = 0
        self._superseded: dict[int, int] = {}  # unfinished twins, with the imprint of their state
        self._offered: list[tuple[int, Record]] = []  # duplicates with suggestions, by their twins
        self.structures: list[tuple[int, Structure]] = []  # of duplicates, which may add to twins
        self._project = project
        self._large: dict[int, _Pool] = {}
        # Digest, imprint and id, in 24 bytes a document. An index on the digests would serve
        # too, but writing to it in random order slows an import down more with each record.
        self._buckets: dict[int, array[int]] = defaultdict(lambda: array("q"))
        query = select(documents.c.digest, func.ifnull(documents.c.imprint, 0), documents.c.id)
        corrected = (
            select(corrections.c.digest, literal(0), documents.c.id).join(documents).distinct()
        )
        last = 0
        for batch in id_batches(project, documents, 5 * BATCH_IDS):
            chosen = batch & visible(general=general)
            with project.read() as connection:
                rows = [
                    *connection.execute(query.where(chosen)),
                    *connection.execute(corrected.where(chosen)),
                ]
            for key, stamp, id_ in rows:
                self._buckets[key % _BUCKETS].extend((key, stamp, id_))
                last = max(last, id_)
        self._taken = bytearray(last + 1)

    def new(self, batch: Sequence[Record]) -> Sequence[Record]:
        """Those of `batch` that bring something that the project lacks."""
        if not self._buckets:
            return batch
        pools = {key: pool for key in {it[0] for it in batch} if (pool := self._pool(key))}
        unlike = [it for it in batch if not self._was_imported(it, pools.get(it[0]))]
        wanted = Counter(it[0] for it in unlike if it[0] in pools)
        ids = [id_ for key, n in wanted.items() for id_ in islice(pools[key].ids, n + _COMPARED)]
        with self._project.read() as connection:
            stored = {it.id: it for it in load_documents(connection, among(documents.c.id, ids))}
        return [new for it in unlike if (new := self._if_new(it, pools.get(it[0]), stored))]

    def fresh_offers(self, connection: Connection) -> Iterator[Offer]:
        """The suggestions of duplicates that their twins lack and the user has not settled."""
        labels = label_ids(connection)
        for first in range(0, len(self._offered), BATCH_IDS):
            batch = dict(self._offered[first : first + BATCH_IDS])
            for twin in load_documents(connection, among(documents.c.id, batch), blind=False):
                yield from _offers(twin, batch[twin.id], labels)

    def retire(self, edit: Edit) -> None:
        """Remove the twins to which a record only added, unless they were edited meanwhile."""
        ids = list(self._superseded)
        for first in range(0, len(ids), BATCH_IDS):
            chosen = among(documents.c.id, ids[first : first + BATCH_IDS])
            edit.documents.update(
                twin.id
                for twin in load_documents(edit.connection, chosen)
                if to_record(twin.exported())[1] == self._superseded[twin.id]
            )
        edit.update(documents, among(documents.c.id, edit.documents), removed=True)
        self.replaced = len(edit.documents)
        self.variants += len(ids) - self.replaced

    def _pool(self, key: int) -> _Pool | None:
        if key in self._large:
            return self._large[key]
        bucket = self._buckets.get(key % _BUCKETS, ())
        if key not in bucket:
            return None
        pool = _Pool()
        for at in range(0, len(bucket), 3):
            if bucket[at] == key and not self._taken[id_ := bucket[at + 2]]:
                pool.by_imprint[bucket[at + 1]].append(id_)
                pool.ids[id_] = None
        if len(pool.ids) >= _MANY:
            self._large[key] = pool
        return pool

    def _was_imported(self, record: Record, pool: _Pool | None) -> bool:
        """Just this record, whatever the user has made of it since."""
        alike = pool.by_imprint.get(record[1], []) if pool else []
        while pool and alike:
            if not self._taken[id_ := alike.pop()]:
                self._take_duplicate(pool, id_, record)
                if record[5] and (own := record[5][3]) and own.suggested:
                    offered = Structure(suggested=own.suggested, origins=own.origins)
                    self.structures.append((id_, offered))
                return True
        return False

    def _if_new(
        self, record: Record, pool: _Pool | None, stored: dict[int, StoredDocument]
    ) -> Record | None:
        if pool is None or not pool.ids:
            return record
        _, _, _, columns, text, _, pieces = record
        offered = _content(text, columns, pieces)
        superseded, structure = None, (record[5] or _NO_EXTRAS)[3]
        for id_ in islice(pool.ids, _COMPARED):
            if self._taken[id_] or not (twin := stored.get(id_)):
                continue
            _, state, _, own_columns, _, _, own_pieces = to_record(twin.exported())
            own = _content(twin.text, own_columns, own_pieces)
            same = twin.text == text
            if own.has_all_of(
                offered if same else _carried(offered, Retyping(text, twin.text))
            ) or (same and id_ in pool.by_imprint.get(_imprint_as_cut(record, twin), ())):
                self._take_duplicate(pool, id_, record)
                if same and structure:
                    self.structures.append((id_, structure))
                return None
            judged = not same or own.done or any(it.rejected for it in twin.sentences)
            judged = judged or not set(statements(twin.structure)) <= set(statements(structure))
            if superseded is None and not judged and offered.has_all_of(own):
                superseded = twin, state
        if superseded is None:
            self.variants += 1
            return record
        twin, state = superseded
        self._superseded[twin.id] = state
        self._take(pool, twin.id)
        return _inheriting(record, twin)

    def _take_duplicate(self, pool: _Pool, id_: int, record: Record) -> None:
        self._take(pool, id_)
        self.duplicates += 1
        if record[5] and record[5][1]:
            self._offered.append((id_, record))

    def _take(self, pool: _Pool, id_: int) -> None:
        self._taken[id_] = True
        pool.ids.pop(id_, None)


def _content(text: str, columns: str | None, pieces: list[Piece]) -> _Content:
    spans, edges, others = found = _Content(set(), [], set())
    own = orjson.loads(columns or "{}").items()
    others.update((key, str(value)) for key, value in own if key not in FILE_COLUMNS)
    for start, end, done, _, note, marks in pieces:
        spans.update(Span(start + first, start + last, label) for first, last, label, _ in marks)
        if done and edges and not text[edges[-1] : start].strip():
            edges[-1] = end
        elif done:
            edges += (start, end)
        if note is not None:
            others.add((start, note))
    return found


def _carried(content: _Content, retyping: Retyping) -> _Content:
    """The same for the corrected text, less what stood on text that is gone."""
    stretches = (Span(start, end, "") for start, end in batched(content.done, 2, strict=True))
    return _Content(
        set(filter(None, map(retyping.carried, content.spans))),
        [edge for it in filter(None, map(retyping.carried, stretches)) for edge in it[:2]],
        {
            (retyping.position(key) if isinstance(key, int) else key, value)
            for key, value in content.others
        },
    )


def _imprint_as_cut(record: Record, twin: StoredDocument) -> int:
    """The record's imprint with the twin's sentences, which older rules may have cut."""
    key, _, _, columns, text, _, pieces = record
    marks = {
        Span(at + a, at + b, label): ok for at, _, _, _, _, own in pieces for a, b, label, ok in own
    }
    done = all(piece[2] for piece in pieces)
    ranges = tuple(SentenceRange(it.start, it.end, done) for it in twin.sentences)
    document = Document(text, tuple(marks), sentences=ranges)
    plain = all(marks.values()) and all(it[2:5] == (done, (), None) for it in pieces)
    return imprint(key, columns, to_record(document)[-1]) if plain else record[1]


def _inheriting(record: Record, twin: StoredDocument) -> Record:
    """The record with the origins and the outside suggestions of the twin that it replaces."""
    origins, offered, ids, structure = record[5] or _NO_EXTRAS
    old = twin.exported()
    modelled = {run_origin(it.run_id) for it in twin.sentences}
    inherited = {
        span: it for span, it in old.origins.items() if it not in modelled or span in old.spans
    }
    kept = (it for it in old.suggestions if old.origins.get(it.span) not in modelled)
    suggestions = {it.span: it for it in (*kept, *offered)}
    extras = (inherited | origins, tuple(suggestions.values()), ids, structure)
    return (*record[:5], extras, record[6])


def _offers(twin: StoredDocument, record: Record, labels: Container[str]) -> Iterator[Offer]:
    origins, offered, *_ = record[5] or _NO_EXTRAS
    if twin.text != record[4]:
        retyping = Retyping(record[4], twin.text)
        moved = {it: to for it in offered if (to := retyping.carried(it.span))}
        origins = {to: origins[it.span] for it, to in moved.items() if it.span in origins}
        offered = tuple(Suggestion(*to, it.confidence) for it, to in moved.items())
    for index, it in placed(offered, [(s.start, s.end) for s in twin.sentences]):
        sentence = twin.sentences[index]
        own = it._replace(start=it.start - sentence.start, end=it.end - sentence.start)
        # A label that the file brings along will be unknown in a done sentence.
        asked = sentence if it.label in labels else replace(sentence, done=False)
        if own.span not in sentence.origins and asked.awaits(own):
            yield Offer(twin.id, sentence.id, own, origins.get(it.span))

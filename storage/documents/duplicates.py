"""Telling which records of an import the project has already.

A twin is a document with the same text. Each twin stands for one record only, so a text that a
file repeats is kept as often as the file has it.
"""

from array import array
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

import orjson
from sqlalchemy import func, select

from kinner.storage.database.rows import among, visible
from kinner.storage.database.schema import documents
from kinner.storage.database.undo_history import Edit
from kinner.storage.documents.loading import BATCH_IDS, StoredDocument, id_batches, load_documents
from kinner.storage.documents.records import Piece, Record, to_record
from kinner.storage.project import Project

_BUCKETS = 1 << 16
_MANY = 8  # twins of one text; so many are gathered once, and not again for each batch
_COMPARED = 50  # the most twins that one record is compared with in full


class _Content(NamedTuple):
    spans: set[tuple[int, int, str]]
    done: set[tuple[int, int]]
    others: set[tuple[Any, Any]]  # columns and notes

    def has_all_of(self, other: _Content) -> bool:
        if not (
            other.spans <= self.spans and other.done <= self.done and other.others <= self.others
        ):
            return False
        # A done sentence also says that the rest of it is no entity.
        edges = sorted(edge for sentence in other.done for edge in sentence)
        return not any(bisect_right(edges, span[0]) % 2 for span in self.spans - other.spans)


class _Pool:
    """The twins of one text that no record has been matched with."""

    def __init__(self) -> None:
        self.by_imprint: dict[int, list[int]] = defaultdict(list)
        self.ids: dict[int, None] = {}


class Twins:
    def __init__(self, project: Project, *, general: bool) -> None:
        self.duplicates = 0
        self.variants = 0  # added beside a twin, because neither has all that the other has
        self.replaced = 0
        self._superseded: dict[int, int] = {}  # unfinished twins, with the imprint of their state
        self._project = project
        self._large: dict[int, _Pool] = {}
        # Digest, imprint and id, in 24 bytes a document. An index on the digests would serve
        # too, but writing to it in random order slows an import down more with each record.
        self._buckets: dict[int, array[int]] = defaultdict(lambda: array("q"))
        query = select(documents.c.digest, func.ifnull(documents.c.imprint, 0), documents.c.id)
        last = 0
        for batch in id_batches(project, documents, 5 * BATCH_IDS):
            with project.read() as connection:
                rows = connection.execute(query.where(batch, visible(general=general))).all()
            for key, imprint, id_ in rows:
                self._buckets[key % _BUCKETS].extend((key, imprint, id_))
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
        return [it for it in unlike if not self._is_covered(it, pools.get(it[0]), stored)]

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
        if pool is None or not (alike := pool.by_imprint.get(record[1])):
            return False
        self._take(pool, alike.pop())
        self.duplicates += 1
        return True

    def _is_covered(
        self, record: Record, pool: _Pool | None, stored: dict[int, StoredDocument]
    ) -> bool:
        if pool is None or not pool.ids:
            return False
        offered = _content(record[3], record[5])
        superseded = None
        for id_ in islice(pool.ids, _COMPARED):
            twin = stored.get(id_)
            if twin is None or twin.text != record[4]:
                continue
            _, state, _, columns, _, pieces = to_record(twin.exported())
            own = _content(columns, pieces)
            if own.has_all_of(offered):
                self._take(pool, id_)
                self.duplicates += 1
                return True
            judged = own.done or any(sentence.rejected for sentence in twin.sentences)
            if superseded is None and not judged and offered.has_all_of(own):
                superseded = id_, state
        if superseded is None:
            self.variants += 1
        else:
            self._take(pool, superseded[0])
            self._superseded.update([superseded])
        return False

    def _take(self, pool: _Pool, id_: int) -> None:
        self._taken[id_] = True
        pool.ids.pop(id_, None)


def _content(columns: str | None, pieces: list[Piece]) -> _Content:
    found = _Content(set(), set(), set())
    found.others.update((key, str(value)) for key, value in orjson.loads(columns or "{}").items())
    for start, end, done, _, note, marks in pieces:
        found.spans.update((start + first, start + last, label) for first, last, label, _ in marks)
        if done:
            found.done.add((start, end))
        if note is not None:
            found.others.add((start, note))
    return found

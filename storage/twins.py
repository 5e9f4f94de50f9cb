"""Telling which records of an import the project has already.

A twin is a document with the same text. Each twin stands for one record only, so a text that a
file repeats is kept as often as the file has it.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import orjson
from sqlalchemy import Connection, func, select

from kinner.storage.reading import StoredDocument, load_documents
from kinner.storage.records import Piece, Record, to_record
from kinner.storage.rows import among, visible
from kinner.storage.schema import documents

_MANY = 8  # twins of one text; so many are read once, and not again for each batch
_COMPARED = 50  # the most twins that one record is compared with in full


class _Content(NamedTuple):
    spans: set[tuple[int, int, str]]
    done: set[tuple[int, int]]
    others: set[tuple[Any, Any]]  # columns and notes

    def has_all_of(self, other: "_Content") -> bool:
        if not all(theirs <= own for own, theirs in zip(self, other, strict=True)):  # type: ignore[operator]
            return False
        # A done sentence also says that the rest of it is no entity.
        extra = self.spans - other.spans
        return not any(start <= span[0] < end for span in extra for start, end in other.done)


class _Pool:
    """The twins of one text that no record has been matched with."""

    def __init__(self) -> None:
        self.by_imprint: dict[int, list[int]] = defaultdict(list)
        self.ids: dict[int, None] = {}
        self.size = 0


class Twins:
    def __init__(self, connection: Connection, *, general: bool) -> None:
        self.duplicates = 0
        self.variants = 0  # added beside a twin, because neither has all that the other has
        self.superseded: list[int] = []  # unfinished twins to which a record only adds
        self._last = connection.scalar(select(func.max(documents.c.id))) or 0
        self._taken = bytearray(self._last + 1)
        self._shown = visible(general=general)
        self._large: dict[int, _Pool] = {}

    def new(self, connection: Connection, batch: Sequence[Record]) -> Sequence[Record]:
        """Those of `batch` that bring something that the project lacks."""
        pools = self._pools(connection, {record[0] for record in batch}) if self._last else {}
        if not pools:
            return batch
        unlike = [it for it in batch if not self._was_imported(it, pools.get(it[0]))]
        wanted = {it[0] for it in unlike} & pools.keys()
        asked = among(documents.c.id, (id_ for key in wanted for id_ in pools[key].ids))
        stored = {it.id: it for it in load_documents(connection, asked)}
        return [it for it in unlike if not self._is_covered(it, pools.get(it[0]), stored)]

    def _pools(self, connection: Connection, digests: set[int]) -> dict[int, _Pool]:
        query = select(*documents.c["id", "digest", "imprint"]).where(
            among(documents.c.digest, digests - self._large.keys()),
            documents.c.id <= self._last,
            self._shown,
        )
        pools: dict[int, _Pool] = defaultdict(_Pool)
        for id_, key, imprint in connection.execute(query):
            pool = pools[key]
            pool.size += 1
            if not self._taken[id_]:
                pool.by_imprint[imprint].append(id_)
                pool.ids[id_] = None
        self._large |= {key: pool for key, pool in pools.items() if pool.size >= _MANY}
        return {**pools, **{key: self._large[key] for key in digests & self._large.keys()}}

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
        for id_, _ in zip(pool.ids, range(_COMPARED), strict=False):
            twin = stored.get(id_)
            if twin is None or twin.text != record[4]:
                continue
            *_, columns, _, pieces = to_record(twin.exported())
            own = _content(columns, pieces)
            if own.has_all_of(offered):
                self._take(pool, id_)
                self.duplicates += 1
                return True
            judged = own.done or any(sentence.rejected for sentence in twin.sentences)
            if superseded is None and not judged and offered.has_all_of(own):
                superseded = id_
        if superseded is None:
            self.variants += 1
        else:
            self._take(pool, superseded)
            self.superseded.append(superseded)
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

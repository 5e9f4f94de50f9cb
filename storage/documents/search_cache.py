"""Sentences' readings in memory, for search as you type.

SQLite's `instr` is several times slower than Python's `find`, and its full-text index finds no word
of one or two characters. The cache only narrows a search: SQLite still has the last word.
"""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

import orjson
from sqlalchemy import ColumnElement, func, select

from kinner.core.progress import SILENT, Progress
from kinner.core.text.reading import read
from kinner.storage.database.rows import among
from kinner.storage.database.schema import sentences
from kinner.storage.documents.loading import id_batches
from kinner.storage.project import Change, Project, Topic

SCAN_IDS = 25_000
_KEPT_BATCHES = 10  # about 50 MB; SQLite searches the rest alone
_FEW = 1000  # with more hits than this in a batch, a plain scan is as quick


class _Batch(NamedTuple):
    ids: list[int]
    ends: list[int]  # of each text in `joined`
    joined: str

    def holding(self, wanted: str) -> Iterator[int]:
        at = self.joined.find(wanted)
        while at >= 0:
            index = bisect_right(self.ends, at)
            yield self.ids[index]
            at = self.joined.find(wanted, self.ends[index])


class SearchCache:
    """Empty until `fill` is called."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._batches: list[_Batch] = []
        project.listen(self._hear)
        project.at_close(self._forget)

    def fill(self, progress: Progress = SILENT) -> None:
        """Until this is done, and again after a text has changed, the cache lets all through."""
        batches = self._batches
        packed = select(*map(func.json_group_array, sentences.c["id", "text"]))
        for number, batch in enumerate(id_batches(self._project, sentences, SCAN_IDS)):
            progress.check()
            if len(batches) == number < _KEPT_BATCHES:
                with self._project.read() as connection:
                    found = connection.execute(packed.where(batch)).one()
                ids, texts = map(orjson.loads, found)
                texts = [read(text).casefold() for text in texts]
                ends = list(accumulate(len(text) + 1 for text in texts))
                batches[number : number + 1] = [_Batch(ids, ends, "\0".join(texts))]

    def batches(self, text: str, enough: int | None) -> Iterator[ColumnElement[bool]]:
        """Conditions that cover, in order, all sentences that may hold `text`.

        Each costs a statement, so the few hits of several batches go together until `enough`.
        """
        held, wanted = self._batches, read(text).casefold()
        waiting: list[int] = []
        for number, batch in enumerate(id_batches(self._project, sentences, SCAN_IDS)):
            known = wanted and number < len(held)
            for count, id_ in enumerate(held[number].holding(wanted) if known else (), 1):
                waiting.append(id_)
                if len(waiting) == (enough or _FEW):
                    yield among(sentences.c.id, waiting)
                    waiting = []
                if count == _FEW:
                    known, batch = False, batch & (sentences.c.id > id_)
                    break
            if not known:
                if waiting:
                    yield among(sentences.c.id, waiting)
                    waiting = []
                yield batch
        if waiting:
            yield among(sentences.c.id, waiting)

    def _hear(self, change: Change) -> None:
        if change.touches(Topic.TEXTS, Topic.SOURCES):
            self._forget()

    def _forget(self) -> None:
        self._batches = []

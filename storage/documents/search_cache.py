"""Sentences' readings in memory, for search as you type.

SQLite's `instr` is several times slower than Python's `find`, and its full-text index finds no word
of one or two characters. The cache only narrows a search: SQLite still has the last word.
"""

from bisect import bisect_right
from itertools import accumulate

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


class SearchCache:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._batches: list[tuple[list[int], list[int], str]] = []  # ids, ends, joined texts
        project.listeners.append(self._hear)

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
                batches[number : number + 1] = [(ids, ends, "\0".join(texts))]

    def narrowed(self, number: int, batch: ColumnElement[bool], text: str) -> ColumnElement[bool]:
        """In place of the batch with this number, those of its sentences that may hold `text`."""
        batches, wanted = self._batches, read(text).casefold()
        if not wanted or number >= len(batches):
            return batch
        ids, ends, joined = batches[number]
        found: list[int] = []
        at = joined.find(wanted)
        while at >= 0 and len(found) <= _FEW:
            index = bisect_right(ends, at)
            found.append(ids[index])
            at = joined.find(wanted, ends[index])
        return among(sentences.c.id, found) if len(found) <= _FEW else batch

    def _hear(self, change: Change) -> None:
        if change.touches(Topic.TEXTS, Topic.SOURCES):
            self._batches = []

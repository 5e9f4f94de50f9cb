"""The tagged batches of a run, kept on disk beside its output so that a killed run resumes."""

import hashlib
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import orjson
from filelock import FileLock, Timeout

from kinner.app.bulk.batches import Batch, Found, question
from kinner.core.messages import UserError
from kinner.core.values import Document, Relation, Span, Structure, Suggestion


class Journal:
    """A line for each batch: a checksum, a tab, the documents, a tab, and what was found in them.

    The checksum covers the model too, so a line of another model reads as a damaged one.
    """

    def __init__(self, file: BinaryIO, model: bytes, given_spans: bool) -> None:
        self._file, self._model, self._given_spans = file, model, given_spans
        self.documents = self.entities = self.relations = 0
        self.resumed = 0  # documents that an earlier run had tagged

    def untagged(self, batches: Iterable[Batch]) -> Iterator[Batch]:
        """Skips the leading batches that are here, and forgets every line after them."""
        batches, end = iter(batches), 0
        self._file.seek(0)
        for batch in batches:
            line = self._file.readline()
            found = line.rpartition(b"\t")[2][:-1]
            if line != self._line(batch, found):
                batches = chain([batch], batches)
                break
            end += len(line)
            self._count(orjson.loads(found))
        self.resumed = self.documents
        self._file.truncate(end)
        self._file.seek(end)
        return batches

    def add(self, batch: Batch, found: Found) -> None:
        """Append a tagged batch."""
        rounded = [
            (
                [(*it.span, round(it.confidence or 0, 3)) for it in spans],
                [((*it.head,), (*it.tail,), it.type, round(p, 3)) for it, p in relations.items()],
            )
            for spans, relations in found
        ]
        self._file.write(self._line(batch, orjson.dumps(rounded)))
        self._file.flush()
        self._count(found)

    def __iter__(self) -> Iterator[Document]:
        """The documents, with what was found as their suggestions. One reading at a time."""
        self._file.seek(0)
        for line in self._file:
            documents, found = map(orjson.loads, line.split(b"\t")[1:])
            for (text, name, columns), (spans, pairs) in zip(documents, found, strict=True):
                suggestions = tuple([Suggestion(*it) for it in spans])
                related = {Relation(Span(*a), Span(*b), kind): p for a, b, kind, p in pairs}
                structure = Structure(suggested=related) if related else None
                yield Document(
                    text, (), name, columns, suggestions=suggestions, structure=structure
                )

    def _count(self, found: Found) -> None:
        self.documents += len(found)
        self.entities += sum(len(spans) for spans, _ in found)
        self.relations += sum(len(relations) for _, relations in found)

    def _line(self, batch: Batch, found: bytes) -> bytes:
        documents = orjson.dumps([(it.text, it.name, it.columns) for it in batch])
        body = b"\t%b\t%b\n" % (documents, found)
        given = orjson.dumps(question(batch, self._given_spans)[1], default=list)
        return hashlib.sha256(self._model + given + body).hexdigest().encode() + body


@contextmanager
def open_journal(out: Path, model: bytes, given_spans: bool = False) -> Iterator[Journal]:
    """The journal of the run that writes `out`. It stays only if the run stops with work in it."""
    # Hidden, so that it is not read as input if `out` is in a folder that is being tagged.
    folder = out.with_name(f".{out.name}.unfinished")
    folder.mkdir(mode=0o700, exist_ok=True)
    path, lock = folder / "batches", FileLock(folder / "lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise UserError("Another run is writing {file}.", file=str(out)) from None
    finished = False
    try:
        path.touch()
        with path.open("rb+") as file:
            yield Journal(file, model, given_spans)
        finished = True
    finally:
        lock.release()
        if finished or not path.stat().st_size:
            shutil.rmtree(folder, ignore_errors=True)

"""Checks a project against the rules that every edit keeps, and counts what breaks each."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import orjson
from sqlalchemy import Connection, func, select

from kinner.core.messages import Message
from kinner.core.progress import SILENT, Progress
from kinner.storage.database.connecting import is_sound
from kinner.storage.database.schema import documents, labels, sentences, sources, spans
from kinner.storage.models.runs import list_runs, read_model
from kinner.storage.project import Project

_DOCUMENTS_A_READ = 500
_DESCRIPTIONS = ("model.json", "fast.json")


@dataclass(frozen=True)
class Problem:
    kind: str
    count: int

    @property
    def message(self) -> Message:
        n = self.count
        return {
            "file": Message("The file's structure is damaged."),
            "orphans": Message("Rows that refer to something missing: {n:,}", n=n),
            "sentences": Message("Sentences that do not match their document: {n:,}", n=n),
            "spans": Message("Spans that lie outside their sentence: {n:,}", n=n),
            "labels": Message("Spans whose label cannot be used there: {n:,}", n=n),
            "counts": Message("Progress counts that are wrong: {n:,}", n=n),
            "models": Message("Damaged models, which a retrain replaces: {n:,}", n=n),
        }[self.kind]


def check_project(project: Project, progress: Progress = SILENT) -> list[Problem]:
    """Count each kind of problem, and change nothing. Empty if all is well."""
    found = Counter(_faults(project, progress) if is_sound(project.path) else ["file"])
    return [Problem(kind, count) for kind, count in found.items()]


def _faults(project: Project, progress: Progress) -> Iterator[str]:
    with project.read() as connection:
        yield from ("orphans" for _ in connection.exec_driver_sql("PRAGMA foreign_key_check"))
        yield from _source_faults(connection)
        ids = connection.scalars(select(documents.c.id).order_by(documents.c.id)).all()
    for first in range(0, len(ids), _DOCUMENTS_A_READ):
        progress.update(first / len(ids))
        batch = ids[first : first + _DOCUMENTS_A_READ]
        with project.read() as connection:
            yield from _document_faults(connection, batch[0], batch[-1])
    for run in list_runs(project):
        if run.has_model and not _is_whole(read_model(project, run.id)):
            yield "models"


def _source_faults(connection: Connection) -> Iterator[str]:
    names = ("sentence_count", "done_count")
    sums = [func.total(documents.c[name]) for name in names]
    query = select(*sources.c[names], *sums).outerjoin_from(sources, documents)
    for row in connection.execute(query.where(~sources.c.hidden).group_by(sources.c.id)):
        if row[:2] != row[2:]:
            yield "counts"


def _document_faults(connection: Connection, low: int, high: int) -> Iterator[str]:
    """Text is compared in Python, because SQLite's string functions stop at a NUL."""
    chosen = sentences.c.document_id.between(low, high)
    query = select(*sentences.c["id", "document_id", "start", "done", "text"]).where(chosen)
    rows = connection.execute(query.order_by(sentences.c.document_id, sentences.c.start)).all()
    sentences_of = {key: list(own) for key, own in groupby(rows, lambda row: row.document_id)}
    for document in connection.execute(select(documents).where(documents.c.id.between(low, high))):
        own, end = sentences_of.get(document.id, []), 0
        for sentence in own:
            if sentence.start < end or not document.text.startswith(sentence.text, sentence.start):
                yield "sentences"
            end = sentence.start + len(sentence.text)
        counts = (0, 0) if document.removed else (len(own), sum(row.done for row in own))
        if (document.sentence_count, document.done_count) != counts:
            yield "counts"

    lengths = {row.id: len(row.text) for row in rows}
    shown = ~sources.c.hidden & ~documents.c.removed
    misfit = (labels.c.general != sources.c.general) | (labels.c.hidden & shown)
    joined = sentences.join(spans).join(labels).join(documents).join(sources)
    places = select(spans.c.sentence_id, spans.c.start, spans.c.end, misfit).select_from(joined)
    for sentence_id, start, end, wrong_label in connection.execute(places.where(chosen)):
        if not 0 <= start < end <= lengths[sentence_id]:
            yield "spans"
        if wrong_label:
            yield "labels"


def _is_whole(files: dict[str, bytes]) -> bool:
    """Each description must find the weights that it names by checksum."""
    checksums = {hashlib.sha256(content).hexdigest() for content in files.values()}
    descriptions = (content for name, content in files.items() if name in _DESCRIPTIONS)
    try:
        return all(orjson.loads(it)["weights_checksum"] in checksums for it in descriptions)
    except ValueError, KeyError, TypeError:
        return False

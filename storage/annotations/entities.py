"""What the Entities page and the reports read."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Table,
    case,
    exists,
    func,
    literal,
    select,
    union_all,
)

from kinner.core.entities.counting import Coverage, Occurrence, Scope, Standing
from kinner.core.progress import SILENT, Progress
from kinner.core.values import Sentence, Suggestion
from kinner.storage.annotations.labels import current_epoch, label_ids
from kinner.storage.database.rows import visible
from kinner.storage.database.schema import (
    documents,
    labels,
    rejections,
    sentences,
    sources,
    spans,
    suggestions,
    taggings,
)
from kinner.storage.documents.loading import (
    BATCH_IDS,
    StoredDocument,
    id_batches,
    load_documents,
    sentence_ids,
)
from kinner.storage.project import Project


class Source(NamedTuple):
    id: int
    name: str


def list_sources(project: Project) -> list[Source]:
    """The imports of domain text, newest first."""
    query = select(sources.c.id, sources.c.name).order_by(sources.c.id.desc())
    query = query.where(~sources.c.general, ~sources.c.hidden, sources.c.sentence_count > 0)
    with project.read() as connection:
        return [Source(*row) for row in connection.execute(query)]


def document_name(project: Project, document_id: int) -> str:
    with project.read() as connection:
        return (
            connection.scalar(select(documents.c.name).where(documents.c.id == document_id)) or ""
        )


def scope_sentence_ids(project: Project, scope: Scope) -> list[int]:
    return sentence_ids(project, _within(scope))


def coverage(project: Project, scope: Scope) -> Coverage:
    with project.read() as connection:
        done = sentences.c.done & (sentences.c.epoch >= current_epoch(connection))
        tagged = exists().where(taggings.c.sentence_id == sentences.c.id)
        counts = [func.count().filter(it) for it in (done, ~done & tagged, ~done & ~tagged)]
        query = select(*counts).select_from(sentences.join(documents)).where(_within(scope))
        return Coverage._make(connection.execute(query).one())


def occurrences(
    project: Project, scope: Scope, progress: Progress = SILENT
) -> Iterator[Occurrence]:
    """Spans, and the suggestions that `Sentence.awaits`, without the cost of loading sentences."""
    for batch in id_batches(project, documents, _documents_per_batch(project)):
        progress.check()
        parts: list[tuple[Table, ColumnElement[int], ColumnElement[bool]]]
        parts = [(spans, case((spans.c.checked, 0), else_=1), literal(True))]
        if scope.min_confidence is not None:
            confident = func.ifnull(suggestions.c.confidence, 0) >= scope.min_confidence
            parts.append((suggestions, literal(int(Standing.SUGGESTED)), confident & _awaited()))
        query = union_all(
            *(
                select(*sentences.c["document_id", "id", "text"], *table.c["start", "end"])
                .add_columns(labels.c.name, standing)
                .select_from(documents.join(sentences).join(table).join(labels))
                .where(batch, _within(scope), ~labels.c.hidden, condition)
                for table, standing, condition in parts
            )
        )
        with project.read() as connection:
            rows = connection.execute(query).all()
        ordered = sorted(rows, key=lambda row: (row[0], row[1]))
        for document_id, id_, text, start, end, label, standing in ordered:
            yield document_id, id_, text[start:end], label, standing


def reported_documents(project: Project, scope: Scope) -> Iterator[StoredDocument]:
    for batch in id_batches(project, documents, _documents_per_batch(project)):
        with project.read() as connection:
            found = [
                replace(it, sentences=tuple(_reported(connection, s, scope) for s in it.sentences))
                for it in load_documents(connection, batch, _within(scope))
            ]
        yield from found


def _reported(connection: Connection, sentence: Sentence, scope: Scope) -> Sentence:
    if sentence.audit:
        # The window hides these suggestions to keep the audit blind; a report must have them.
        names = {id_: name for name, id_ in label_ids(connection).items()}
        query = select(*suggestions.c["start", "end", "label_id", "confidence"])
        rows = connection.execute(query.where(suggestions.c.sentence_id == sentence.id))
        offered = (Suggestion(a, b, names[id_], p) for a, b, id_, p in rows if id_ in names)
        sentence = replace(sentence, audit=False)
        sentence = replace(sentence, suggestions=tuple(filter(sentence.awaits, offered)))
    return scope.narrowed(sentence)


def _within(scope: Scope) -> ColumnElement[bool]:
    condition = visible()
    if scope.source_id is not None:
        condition &= documents.c.source_id + 0 == scope.source_id  # `+ 0` as in `visible`
    if scope.document_id is not None:
        condition &= documents.c.id == scope.document_id
    return condition


def _documents_per_batch(project: Project) -> int:
    """Few enough, also where documents are long, that a read never holds up an edit."""
    with project.read() as connection:
        last = [connection.scalar(select(func.max(it.c.id))) or 1 for it in (documents, sentences)]
    return max(1, 2 * BATCH_IDS * last[0] // last[1])


def _awaited() -> ColumnElement[bool]:
    own = spans.alias()
    overlapped = exists().where(
        own.c.sentence_id == suggestions.c.sentence_id,
        own.c.start < suggestions.c.end,
        suggestions.c.start < own.c.end,
    )
    rejected = exists().where(
        rejections.c.sentence_id == suggestions.c.sentence_id,
        rejections.c.start == suggestions.c.start,
        rejections.c.end == suggestions.c.end,
        rejections.c.label_id + 0 == suggestions.c.label_id,
    )
    unsettled = ~sentences.c.done | (labels.c.epoch > sentences.c.epoch)
    return ~sentences.c.audit & unsettled & ~overlapped & ~rejected

"""What the Entities page and the reports read."""

from collections.abc import Iterator
from dataclasses import replace

from sqlalchemy import (
    ColumnElement,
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
from kinner.core.text.reading import read_part
from kinner.core.values import Sentence
from kinner.storage.annotations.known_labels import lacks_label
from kinner.storage.database.rows import visible
from kinner.storage.database.schema import (
    documents,
    gaps,
    labels,
    outside_suggestions,
    rejections,
    sentences,
    spans,
    suggestions,
    taggings,
)
from kinner.storage.documents.loading import (
    BATCH_IDS,
    StoredDocument,
    id_batches,
    label_names,
    load_documents,
    load_sentences,
    sentence_ids,
)
from kinner.storage.project import Project


def document_name(project: Project, document_id: int) -> str:
    """A document's name, which may be empty."""
    with project.read() as connection:
        return (
            connection.scalar(select(documents.c.name).where(documents.c.id == document_id)) or ""
        )


def scope_sentence_ids(project: Project, scope: Scope) -> list[int]:
    """The sentences that a report is about."""
    return sentence_ids(project, _within(scope))


def coverage(project: Project, scope: Scope) -> Coverage:
    """How many of a report's sentences are done, tagged and neither."""
    with project.read() as connection:
        done = sentences.c.done & ~lacks_label()
        tagged = exists().where(taggings.c.sentence_id == sentences.c.id)
        counts = [func.count().filter(it) for it in (done, ~done & tagged, ~done & ~tagged)]
        query = select(*counts).select_from(sentences.join(documents)).where(_within(scope))
        return Coverage._make(connection.execute(query).one())


def occurrences(
    project: Project, scope: Scope, progress: Progress = SILENT
) -> Iterator[Occurrence]:
    """Spans, and the suggestions that `Sentence.awaits`, without the cost of loading sentences."""
    parts: list[tuple[Table, ColumnElement[int], ColumnElement[bool]]]
    parts = [(spans, case((spans.c.checked, 0), else_=1), literal(True))]
    # Suggestions from several sources may overlap, so those sentences are loaded after all.
    outside = exists().where(outside_suggestions.c.sentence_id == sentences.c.id)
    contested = outside.correlate(sentences)
    suggested = int(Standing.SUGGESTED)
    if scope.min_confidence is not None:
        confident = func.ifnull(suggestions.c.confidence, 0) >= scope.min_confidence
        parts.append((suggestions, literal(suggested), confident & _awaited() & ~contested))
    for batch in id_batches(project, documents, _documents_per_batch(project)):
        progress.check()
        chosen = batch & _within(scope)
        query = union_all(
            *(
                select(*sentences.c["document_id", "id", "text"], *table.c["start", "end"])
                .add_columns(table.c.label_id, standing)
                .select_from(documents.join(sentences).join(table))
                .where(chosen, condition)
                for table, standing, condition in parts
            )
        )
        with project.read() as connection:
            names = label_names(connection)
            rows = [
                (document_id, id_, text, start, end, names[label_id], standing)
                for document_id, id_, text, start, end, label_id, standing in connection.execute(
                    query
                )
                if label_id in names
            ]
            for it in load_sentences(connection, chosen, contested):
                offered = _reported(it, scope).suggestions
                rows += ((it.document_id, it.id, it.text, *s.span, suggested) for s in offered)
        rows.sort(key=lambda row: (row[0], row[1]))
        for document_id, id_, text, start, end, label, standing in rows:
            yield document_id, id_, read_part(text, start, end), label, standing


def reported_documents(project: Project, scope: Scope) -> Iterator[StoredDocument]:
    """The documents of a report, with the suggestions that it counts."""
    for batch in id_batches(project, documents, _documents_per_batch(project)):
        with project.read() as connection:
            found = load_documents(connection, batch, _within(scope), blind=False)
        for it in found:
            yield replace(it, sentences=tuple(_reported(s, scope) for s in it.sentences))


def _reported(sentence: Sentence, scope: Scope) -> Sentence:
    return scope.narrowed(replace(sentence, suggestions=sentence.best_suggestions))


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
    today = select(func.ifnull(labels.c.merged_into, labels.c.id))
    label_id = (
        today.where(labels.c.id == suggestions.c.label_id).correlate(suggestions).scalar_subquery()
    )
    rejected = exists().where(
        rejections.c.sentence_id == suggestions.c.sentence_id,
        rejections.c.start == suggestions.c.start,
        rejections.c.end == suggestions.c.end,
        rejections.c.label_id + 0 == label_id,
    )
    label = labels.alias()
    late = exists().where(label.c.id == label_id, label.c.epoch > sentences.c.epoch)
    gap = exists().where(gaps.c.label_id == label_id, gaps.c.epoch == sentences.c.epoch)
    return ~sentences.c.audit & (~sentences.c.done | late | gap) & ~overlapped & ~rejected

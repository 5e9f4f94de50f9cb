"""What the Entities page and the reports read."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any

import orjson
from sqlalchemy import (
    ColumnElement,
    Connection,
    FromClause,
    Table,
    and_,
    case,
    exists,
    func,
    literal,
    or_,
    select,
    tuple_,
)

from kinner.core.entities.counting import Coverage, Mention, Occurrences, Scope, Standing
from kinner.core.messages import UserError
from kinner.core.text.reading import read_part
from kinner.core.values import Sentence, Span
from kinner.storage.annotations.known_labels import lacks_label
from kinner.storage.annotations.labels import label_id
from kinner.storage.database.rows import among, visible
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
    iter_sentences,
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


def occurrences(project: Project, document_ids: Iterable[int]) -> list[Occurrences]:
    """Spans, and the suggestions that `Sentence.awaits`, without the cost of loading sentences."""
    chosen = among(documents.c.id, document_ids) & visible()
    # Suggestions from several sources may overlap, so those sentences are loaded after all.
    outside = exists().where(outside_suggestions.c.sentence_id == sentences.c.id)
    contested = outside.correlate(sentences)
    of_span = (case((spans.c.checked, 0), else_=1), spans.c.id, literal(0))
    sure = func.ifnull(suggestions.c.confidence, 0)
    of_suggestion = (literal(int(Standing.SUGGESTED)), literal(0), sure)
    with project.read() as connection:
        query = select(*sentences.c["id", "text"]).join_from(documents, sentences).where(chosen)
        texts: dict[int, str] = dict(connection.execute(query).all())
        names = label_names(connection)

        def read(table: Table, last_columns: Iterable[Any], *conditions: Any) -> Occurrences:
            place = (*sentences.c["document_id", "id"], *table.c["start", "end", "label_id"])
            query = (
                select(*map(func.json_group_array, (*place, *last_columns)))
                .select_from(documents.join(sentences).join(table))
                .where(chosen, among(table.c.label_id + 0, names), *conditions)
            )
            arrays = map(orjson.loads, connection.execute(query).one())
            holders, ids, starts, ends, label_ids, *rest = arrays
            parts = map(read_part, map(texts.__getitem__, ids), starts, ends, strict=True)
            return Occurrences(holders, ids, list(parts), [names[it] for it in label_ids], *rest)

        best = [
            Mention(it, one.span, Standing.SUGGESTED, one.confidence)
            for it in load_sentences(connection, chosen, contested)
            for one in it.best_suggestions
        ]
        offered = read(suggestions, of_suggestion, _awaited(), ~contested)
        return [read(spans, of_span), offered, Occurrences.of(best)]


def span_id(connection: Connection, sentence_id: int, span: Span) -> int:
    """The id of a stored span."""
    place = tuple_(*spans.c["sentence_id", "start", "end", "label_id"])
    wanted = (sentence_id, span.start, span.end, label_id(connection, span.label))
    if (id_ := connection.scalar(select(spans.c.id).where(place == wanted))) is None:
        raise UserError("The sentence has changed. Select the text again.")
    return int(id_)


def sentences_holding(project: Project, signs: Iterable[str]) -> Iterator[Sentence]:
    """The sentences that have any of these strings."""
    return iter_sentences(project, or_(*(func.instr(sentences.c.text, it) > 0 for it in signs)))


def reported_documents(project: Project, scope: Scope) -> Iterator[StoredDocument]:
    """The documents of a report, with the suggestions that it counts."""
    for batch in id_batches(project, documents, documents_per_batch(project)):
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


def documents_per_batch(project: Project) -> int:
    """Few enough, also where documents are long, that a read never holds up an edit."""
    with project.read() as connection:
        last = [connection.scalar(select(func.max(it.c.id))) or 1 for it in (documents, sentences)]
    return max(1, 2 * BATCH_IDS * last[0] // last[1])


def _label_now(table: FromClause) -> ColumnElement[int]:
    today = select(func.ifnull(labels.c.merged_into, labels.c.id))
    return today.where(labels.c.id == table.c.label_id).correlate(table).scalar_subquery()


@cache
def _awaited() -> ColumnElement[bool]:
    """The condition on `suggestions` that `Sentence.awaits` is in Python."""
    own, twin = spans.alias(), suggestions.alias()
    now, twin_now = _label_now(suggestions), _label_now(twin)
    place = ("sentence_id", "start", "end")
    is_own = (*(own.c[it] == suggestions.c[it] for it in place), own.c.label_id + 0 == now)
    # A model that suggested both means one to lie inside the other.
    modelled = exists().where(
        *(twin.c[it] == own.c[it] for it in place), twin_now == own.c.label_id
    )
    overlapped = exists().where(
        own.c.sentence_id == suggestions.c.sentence_id,
        own.c.start < suggestions.c.end,
        suggestions.c.start < own.c.end,
        and_(*is_own) | ~modelled.correlate(own),
    )
    rejected = exists().where(
        rejections.c.sentence_id == suggestions.c.sentence_id,
        rejections.c.start == suggestions.c.start,
        rejections.c.end == suggestions.c.end,
        rejections.c.label_id + 0 == now,
    )
    label = labels.alias()
    late = exists().where(label.c.id == now, label.c.epoch > sentences.c.epoch)
    gap = exists().where(gaps.c.label_id == now, gaps.c.epoch == sentences.c.epoch)
    return ~sentences.c.audit & (~sentences.c.done | late | gap) & ~overlapped & ~rejected

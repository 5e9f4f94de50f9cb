"""Sentences labelled from the dictionaries, and the audit of those labels.

Such a sentence is only started, and its spans are unchecked: nobody has read it. Training alone
takes it as complete. Some have no span, and show a model what is not an entity.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, exists, func, select

from kinner.core.messages import Message
from kinner.core.values import Origin, Sentence, Span
from kinner.storage.annotations.annotating import touch
from kinner.storage.annotations.labels import label_ids
from kinner.storage.annotations.origins import origin_ids
from kinner.storage.database.rows import among, visible
from kinner.storage.database.schema import automatic, documents, sentences, spans
from kinner.storage.database.undo_history import Edit, Series, editing
from kinner.storage.documents.loading import (
    BATCH_IDS,
    id_batches,
    label_names,
    load_sentences,
    read_sentences,
    sentence_ids,
)
from kinner.storage.project import Project

MOST_TAUGHT = 5000  # more would make Retrain slow and little better
LABELLING = Message("Label from the dictionaries")
VERDICT = Message("Audit a sentence")

_HAS_SPANS = exists().where(spans.c.sentence_id == sentences.c.id).correlate(sentences)
_HAS_CHECKED = _HAS_SPANS.where(spans.c.checked)
_AUTOMATIC = exists().where(automatic.c.sentence_id == sentences.c.id).correlate(sentences)
_FREE = (~sentences.c.done, ~sentences.c.audit, ~_HAS_SPANS, ~_AUTOMATIC)
_UNREAD = automatic.c.verdict.is_(None) & ~sentences.c.done & ~_HAS_CHECKED
# Keeps a sentence out of every score, also one that has no span or that the audit found right:
# a model would be scored only where the dictionary it learned from is right.
_NOT_TRUTH = frozenset({Span(0, 0, "")})
_JOINED = automatic.join(sentences).join(documents)


class Audit(NamedTuple):
    """Counts of the sentences of the last labelling."""

    labelled: int
    unmarked: int  # those of them without a term
    audited: int
    right: int


def free_ids(project: Project) -> list[int]:
    """The sentences on which the user has done no work."""
    return sentence_ids(project, *_FREE)


def last_round(project: Project) -> int:
    """The number of the last labelling, or 0."""
    with project.read() as connection:
        return connection.scalar(select(func.max(automatic.c.round))) or 0


def add_automatic(
    project: Project,
    round_: int,
    labels: Sequence[str],
    found: Sequence[tuple[int, str, Mapping[Span, Origin]]],
    series: Series | None = None,
) -> int:
    """Store the matches `found` by sentence id and text. Returns how many were still free."""
    with editing(project, LABELLING, background=True, series=series) as edit:
        origin_id = origin_ids(edit.connection, (by for *_, it in found for by in it.values()))
        ids = label_ids(edit.connection)
        asked = among(sentences.c.id, (id_ for id_, _, _ in found))
        texts = touch(edit, edit.connection.scalars(select(sentences.c.id).where(asked, *_FREE)))
        fresh = {
            id_: {span: by for span, by in matches.items() if span.label in ids}
            for id_, text, matches in found
            if texts.get(id_) == text
        }
        places = [
            {"sentence_id": id_, "start": start, "end": end, "label_id": ids[label]}
            | {"checked": False, "origin_id": origin_id[by]}
            for id_, matches in fresh.items()
            for (start, end, label), by in matches.items()
        ]
        made = iter(edit.insert(spans, places))
        shared = {"round": round_, "label_ids": [ids[name] for name in labels if name in ids]}
        rows = [
            {"sentence_id": id_, "span_ids": [next(made) for _ in matches], **shared}
            for id_, matches in fresh.items()
        ]
        edit.insert(automatic, rows)
    return len(rows)


def remove_automatic(
    project: Project, batch: ColumnElement[bool], title: Message, series: Series
) -> None:
    """Take back the labels of the sentences that the user has not worked on since."""
    with editing(project, title, background=True, series=series) as edit:
        query = select(automatic.c.id).select_from(_JOINED).where(batch, _UNREAD)
        unread = among(automatic.c.id, edit.connection.scalars(query))
        _delete_spans(edit, unread)
        edit.delete(automatic, unread)


def split_mark(edit: Edit, first: int, second: int) -> None:
    """Mark the second half of a sentence that was split as the first is. Spans have moved."""
    if row := _mark(edit, first):
        moved = set(
            edit.connection.scalars(select(spans.c.id).where(spans.c.sentence_id == second))
        )
        left = [id_ for id_ in row["span_ids"] if id_ not in moved]
        right = [id_ for id_ in row["span_ids"] if id_ in moved]
        edit.update(automatic, automatic.c.id == row.pop("id"), span_ids=left)
        edit.insert(automatic, [row | {"sentence_id": second, "span_ids": right}])


def join_marks(edit: Edit, first: int, second: int) -> None:
    """Give the first sentence the mark of the second, which is about to be joined to it."""
    if not (later := _mark(edit, second)):
        return
    if row := _mark(edit, first):
        verdicts = (row["verdict"], later["verdict"])
        edit.update(
            automatic,
            automatic.c.id == row["id"],
            span_ids=row["span_ids"] + later["span_ids"],
            label_ids=[id_ for id_ in row["label_ids"] if id_ in later["label_ids"]],
            verdict=False if False in verdicts else all(verdicts) or None,
        )
    else:
        edit.update(automatic, automatic.c.id == later["id"], sentence_id=first)


def _mark(edit: Edit, sentence_id: int) -> dict[str, Any] | None:
    query = select(automatic).where(automatic.c.sentence_id == sentence_id)
    row = edit.connection.execute(query).mappings().first()
    return {str(name): value for name, value in row.items()} if row else None


def automatic_batches(project: Project) -> list[ColumnElement[bool]]:
    """Conditions that cover the marks in short stretches."""
    return list(id_batches(project, automatic))


def audit_counts(project: Project) -> Audit:
    """How far the audit of the last labelling is."""
    verdict, last = automatic.c.verdict, automatic.c.round == last_round(project)
    unmarked = func.count().filter(func.json_array_length(automatic.c.span_ids) == 0)
    query = select(func.count(), unmarked, func.count(verdict), func.count().filter(verdict))
    with project.read() as connection:
        return Audit(*connection.execute(query.where(last)).one())


def next_to_audit(project: Project) -> Sentence | None:
    """A random sentence of the last labelling that nobody has read."""
    last = automatic.c.round == last_round(project)
    query = select(sentences.c.id).select_from(_JOINED).where(last, _UNREAD, visible())
    with project.read() as connection:
        id_ = connection.scalar(query.order_by(automatic.c.id).limit(1))
        return load_sentences(connection, sentences.c.id == id_)[0] if id_ else None


def give_verdict(project: Project, sentence_id: int, *, right: bool, keep: bool = False) -> None:
    """Right spans become checked. Wrong ones go, unless the user will `keep` and correct them."""
    own = automatic.c.sentence_id == sentence_id
    with editing(project, VERDICT) as edit:
        touch(edit, [sentence_id])
        edit.update(automatic, own, verdict=right)
        if right:
            edit.update(spans, spans.c.sentence_id == sentence_id, checked=True)
        elif not keep:
            _delete_spans(edit, own)


def as_taught(project: Project, labelled: Sequence[Sentence]) -> list[Sentence]:
    """`labelled` for a model: automatic sentences are done for the dictionaries' labels."""
    with project.read() as connection:
        own, names = frozenset(label_ids(connection)), label_names(connection)
    query = select(*automatic.c["sentence_id", "label_ids", "verdict"]).order_by(automatic.c.id)
    rows: list[Any] = []
    for batch in automatic_batches(project):
        with project.read() as connection:
            rows += connection.execute(query.where(batch))
    taught = {sentence.id: sentence for sentence in labelled}
    unmarked = [id_ for id_, *_ in rows[:MOST_TAUGHT] if id_ not in taught]
    for first in range(0, len(unmarked), BATCH_IDS):
        taught |= {s.id: s for s in read_sentences(project, unmarked[first : first + BATCH_IDS])}
    room = MOST_TAUGHT
    for id_, known, verdict in rows:
        sentence = taught.get(id_)
        if sentence is None or sentence.done:
            continue
        if verdict is False:  # only what the user has put right can be believed
            checked = tuple(span for span in sentence.spans if span not in sentence.unchecked)
            taught[id_] = replace(sentence, spans=checked, unchecked=frozenset())
        elif room > 0 or len(sentence.unchecked) < len(sentence.spans):
            unknown = own - {names.get(id_) for id_ in known}
            taught[id_] = replace(sentence, done=True, unknown=unknown, unchecked=_NOT_TRUTH)
            room -= 1
        else:
            del taught[id_]
    return list(taught.values())


def _delete_spans(edit: Edit, where: ColumnElement[bool]) -> None:
    rows = edit.connection.execute(
        select(*automatic.c["sentence_id", "span_ids"]).where(where)
    ).all()
    touch(edit, (row.sentence_id for row in rows))
    given = among(spans.c.id, (id_ for row in rows for id_ in row.span_ids))
    edit.delete(spans, given, ~spans.c.checked)

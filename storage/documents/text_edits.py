"""Edits to sentences and documents themselves: flags, cuts, typos and removal."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import select

from kinner.core.annotations.typo_fixes import Retyping
from kinner.core.messages import Message, UserError
from kinner.core.values import Span
from kinner.storage.annotations import dictionary_labels
from kinner.storage.annotations.following import (
    Move,
    hand_over,
    mark_types,
    marked_types,
    move_details,
)
from kinner.storage.annotations.known_labels import UnknownLabels, epoch_without
from kinner.storage.database.rows import among
from kinner.storage.database.schema import (
    corrections,
    documents,
    outside_suggestions,
    rejections,
    sentences,
    spans,
)
from kinner.storage.database.undo_history import Edit, editing
from kinner.storage.documents.records import digest
from kinner.storage.project import Project


def set_note(project: Project, sentence_id: int, note: str | None) -> None:
    """Flag a sentence with a note, which may be empty; None takes the flag away."""
    title = Message("Remove a flag") if note is None else Message("Flag a sentence")
    with editing(project, title) as edit:
        edit.update(sentences, sentences.c.id == _sentence(edit, sentence_id).id, note=note)


def split_sentence(project: Project, sentence_id: int, position: int) -> int:
    """Cut a sentence into two that keep its state. Returns the id of the second."""
    with editing(project, Message("Split a sentence")) as edit:
        old = _sentence(edit, sentence_id)
        left, right = old.text[:position].rstrip(), old.text[position:].lstrip()
        if not left or not right:
            raise UserError("Put the cursor inside the sentence, where it is to be split.")
        across = (spans.c.sentence_id == old.id, spans.c.start < position, spans.c.end > position)
        if edit.connection.scalar(select(spans.c.id).where(*across)):
            raise UserError("A sentence cannot be split inside a span. Delete the span first.")
        cut = len(old.text) - len(right)
        kept = {name: getattr(old, name) for name in ("document_id", "done", "epoch", "audit")}
        (second,) = edit.insert(sentences, [{**kept, "start": old.start + cut, "text": right}])
        edit.update(sentences, sentences.c.id == old.id, text=left)

        def move(start: int, end: int) -> tuple[int, int, int] | None:
            if end <= len(left):
                return old.id, start, end
            return (second, start - cut, end - cut) if start >= cut else None

        _move_places(edit, old.id, move)
        dictionary_labels.split_mark(edit, old.id, second)
        mark_types(edit, second, marked_types(edit, old.id))
    return second


def join_with_next(project: Project, sentence_id: int) -> None:
    """Make one sentence of two. It is done only as far as both were."""
    with editing(project, Message("Join two sentences")) as edit:
        first = _sentence(edit, sentence_id)
        later = select(sentences).where(*_later(first)).order_by(sentences.c.start)
        second = edit.connection.execute(later.limit(1)).first()
        if second is None:
            raise UserError("This is the last sentence of its document.")
        by = second.start - first.start
        _move_places(edit, second.id, lambda start, end: (first.id, start + by, end + by))
        dictionary_labels.join_marks(edit, first.id, second.id)
        mark_types(edit, first.id, marked_types(edit, first.id) & marked_types(edit, second.id))
        edit.delete(sentences, sentences.c.id == second.id)
        notes = [it.note for it in (first, second) if it.note is not None]
        edit.update(
            sentences,
            sentences.c.id == first.id,
            text=_document_text(edit, first)[first.start : second.start + len(second.text)],
            done=first.done and second.done,
            epoch=_joint_epoch(edit, first, second),
            audit=first.audit or second.audit,
            note="\n".join(filter(None, notes)) if notes else None,
        )


def retype_sentence(
    project: Project, sentence_id: int, text: str, sources: Sequence[int | None] = ()
) -> None:
    """Change the text, in the sentence and in its document. Spans stay on their words.

    `sources` are those of the editor's `Draft`.
    """
    sources, text = sources[len(text) - len(text.lstrip()) : len(text.rstrip())], text.strip()
    if not text:
        raise UserError("A sentence cannot be empty.")
    with editing(project, Message("Correct a sentence")) as edit:
        old = _sentence(edit, sentence_id)
        retyping = Retyping(old.text, text, sources)

        def move(start: int, end: int) -> tuple[int, int, int] | None:
            span = retyping.carried(Span(start, end, ""))
            return span and (old.id, span.start, span.end)

        _move_places(edit, old.id, move)
        edit.update(sentences, sentences.c.id == old.id, text=text)
        if text != old.text:
            edit.replace_passage(old.document_id, old.start, old.text, text)
            version = {"document_id": old.document_id, "digest": digest(_document_text(edit, old))}
            edit.insert(corrections, [version])


def remove_documents(project: Project, ids: Collection[int]) -> None:
    """Hide documents. They stay in the file, for undo."""
    title = Message("Remove {count:,} documents", count=len(ids))
    with editing(project, title if len(ids) > 1 else Message("Remove a document")) as edit:
        edit.documents.update(ids)
        edit.update(documents, among(documents.c.id, ids), removed=True)


def _sentence(edit: Edit, sentence_id: int) -> Any:
    row = edit.connection.execute(select(sentences).where(sentences.c.id == sentence_id)).first()
    if row is None:
        raise UserError("The sentence has changed. Select the text again.")
    edit.documents.add(row.document_id)
    return row


def _later(sentence: Any) -> tuple[Any, Any]:
    return sentences.c.document_id == sentence.document_id, sentences.c.start > sentence.start


def _joint_epoch(edit: Edit, first: Any, second: Any) -> int:
    if first.epoch == second.epoch or not (first.done and second.done):
        return int(first.epoch)
    unknown_at = UnknownLabels(edit.connection)
    return epoch_without(edit, unknown_at[first.epoch] | unknown_at[second.epoch])


def _document_text(edit: Edit, sentence: Any) -> str:
    query = select(documents.c.text).where(documents.c.id == sentence.document_id)
    return str(edit.connection.scalar(query))


def _move_places(edit: Edit, sentence_id: int, move: Move) -> None:
    """Move what lies in a sentence, under its ids. What has no new place of its own goes."""
    move_details(edit, sentence_id, move)
    for table in (spans, rejections, outside_suggestions):
        query = select(*table.c["id", "start", "end", "label_id"])
        rows = edit.connection.execute(query.where(table.c.sentence_id == sentence_id)).all()
        places = {row.id: (to, row.label_id) for row in rows if (to := move(row.start, row.end))}
        moved = {place: id_ for id_, place in places.items()}
        if table is spans:
            hand_over(edit, {id_: moved[it] for id_, it in places.items() if moved[it] != id_})
        edit.delete(table, among(table.c.id, {row.id for row in rows} - set(moved.values())))
        names = ("id", "sentence_id", "start", "end")
        edit.update_each(
            table, [dict(zip(names, (id_, *to), strict=True)) for (to, _), id_ in moved.items()]
        )

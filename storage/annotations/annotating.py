"""Edits to spans and to the state of sentences. Offsets count from each sentence's start."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import Table, select

from kinner.core.messages import Message, UserError
from kinner.core.values import Span, trimmed
from kinner.storage.annotations.labels import current_epoch, label_ids
from kinner.storage.database.rows import among
from kinner.storage.database.schema import rejections, sentences, spans
from kinner.storage.database.undo_history import Edit, editing
from kinner.storage.project import Project

_Place = tuple[int, int, int, int]
_PLACE = ("sentence_id", "start", "end", "label_id")


class Mention(NamedTuple):
    sentence_id: int
    span: Span


def annotate(
    project: Project,
    title: Message,
    *,
    add: Sequence[Mention] = (),
    remove: Sequence[Mention] = (),
    reject: Sequence[Mention] = (),
    done: Collection[int] = (),
    reopen: Collection[int] = (),
    checked: bool = True,
) -> None:
    """Make these changes as one undoable edit.

    `reject` keeps suggestions from coming back. `checked=False` is for spans accepted in bulk:
    they stay unchecked until they are added again, or their sentence is done, as checked.
    """
    with editing(project, title) as edit:
        ids = label_ids(edit.connection)
        gone = _stored(edit, spans, _places(edit, ids, remove))
        edit.delete(spans, among(spans.c.id, gone.values()))
        present = _insert_missing(edit, spans, _places(edit, ids, add), checked=checked)
        _insert_missing(edit, rejections, _places(edit, ids, reject))
        if checked and (present or done):
            confirmed = among(spans.c.id, present) | among(spans.c.sentence_id, done)
            edit.update(spans, confirmed, checked=True)
        if done:
            epoch = current_epoch(edit.connection)
            edit.update(sentences, among(sentences.c.id, done), done=True, epoch=epoch)
        if reopen:
            edit.update(sentences, among(sentences.c.id, reopen), done=False)
        touch(edit, (*done, *reopen))


def touch(edit: Edit, sentence_ids: Iterable[int]) -> dict[int, str]:
    """Note that these sentences' documents change, and give the sentences' texts."""
    query = select(sentences.c.id, sentences.c.document_id, sentences.c.text)
    ids = set(sentence_ids)
    rows = edit.connection.execute(query.where(among(sentences.c.id, ids))).all() if ids else []
    edit.documents.update(row.document_id for row in rows)
    return {row.id: row.text for row in rows}


def _places(edit: Edit, ids: dict[str, int], mentions: Sequence[Mention]) -> list[_Place]:
    texts = touch(edit, (mention.sentence_id for mention in mentions))
    places = []
    for sentence_id, span in mentions:
        if span.label not in ids:
            raise UserError("There is no label named {name}.", name=span.label)
        if not 0 <= span.start < span.end <= len(texts.get(sentence_id, "")):
            raise UserError("The sentence has changed. Select the text again.")
        if kept := trimmed(texts[sentence_id], span):
            places.append((sentence_id, kept.start, kept.end, ids[span.label]))
    return list(dict.fromkeys(places))


def _stored(edit: Edit, table: Table, places: list[_Place]) -> dict[_Place, int]:
    """The row ids of those `places` that are in `table`."""
    if not places:
        return {}
    nearby = among(table.c.sentence_id, {place[0] for place in places})
    rows = edit.connection.execute(select(table.c.id, *table.c[_PLACE]).where(nearby))
    known = {tuple(place): id_ for id_, *place in rows}
    return {place: known[place] for place in places if place in known}


def _insert_missing(edit: Edit, table: Table, places: list[_Place], **values: bool) -> list[int]:
    """Returns the row ids of the places that were there already."""
    present = _stored(edit, table, places)
    missing = (place for place in places if place not in present)
    if rows := [dict(zip(_PLACE, place, strict=True), **values) for place in missing]:
        edit.insert(table, rows)
    return list(present.values())

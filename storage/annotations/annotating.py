"""Edits to spans and to the state of sentences. Offsets count from each sentence's start."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import Table, select

from kinner.core.annotations.annotator import annotator
from kinner.core.messages import Message, UserError
from kinner.core.values import Origin, Span, trimmed
from kinner.storage.annotations.known_labels import current_epoch
from kinner.storage.annotations.labels import label_ids
from kinner.storage.annotations.origins import origin_ids
from kinner.storage.database.rows import among
from kinner.storage.database.schema import rejections, sentences, spans
from kinner.storage.database.undo_history import Edit, editing
from kinner.storage.project import Project

_Place = tuple[int, int, int, int]
_PLACE = ("sentence_id", "start", "end", "label_id")


class Mention(NamedTuple):
    sentence_id: int
    span: Span


class Adopted(NamedTuple):
    """A mention that the user takes from someone else, such as a suggestion."""

    sentence_id: int
    span: Span
    origin: Origin | None  # None: it counts as the user's own


def annotate(
    project: Project,
    title: Message,
    *,
    add: Sequence[Mention | Adopted] = (),
    remove: Sequence[Mention] = (),
    reject: Sequence[Mention | Adopted] = (),
    done: Collection[int] = (),
    reopen: Collection[int] = (),
    checked: bool = True,
) -> None:
    """Make these changes as one undoable edit.

    A span that is added over one that is removed is the same annotation, and keeps its id.
    `reject` keeps suggestions from coming back. `checked=False` is for spans accepted in bulk:
    they stay unchecked until they are added again, or their sentence is done, as checked.
    """
    with editing(project, title) as edit:
        change_spans(edit, add, remove, checked=checked)
        add_rejections(edit, reject)
        if checked and done:
            edit.update(spans, among(spans.c.sentence_id, done), checked=True)
        if done:
            epoch = current_epoch(edit.connection)
            edit.update(sentences, among(sentences.c.id, done), done=True, epoch=epoch)
        if reopen:
            edit.update(sentences, among(sentences.c.id, reopen), done=False)
        touch(edit, (*done, *reopen))


def change_spans(
    edit: Edit,
    add: Sequence[Mention | Adopted],
    remove: Sequence[Mention] = (),
    *,
    checked: bool = True,
) -> None:
    """Add and remove spans within an edit, as `annotate` does."""
    wanted = _places(edit, add)
    unwanted = [place for place in _places(edit, remove) if place not in wanted]
    gone, present = _stored(edit, spans, unwanted), _stored(edit, spans, wanted)
    user = annotator()
    missing = {place: it or user for place, it in wanted.items() if place not in present}
    origin_id = origin_ids(edit.connection, missing.values())
    rows = {
        place: dict(zip(_PLACE, place, strict=True), checked=checked, origin_id=origin_id[origin])
        for place, origin in missing.items()
    }
    changed = [rows.pop(new) | {"id": gone.pop(old)} for old, new in _successors(gone, rows)]
    if gone:
        edit.delete(spans, among(spans.c.id, gone.values()))
    edit.update_each(spans, changed)
    if rows:
        edit.insert(spans, list(rows.values()))
    if checked and present:
        edit.update(spans, among(spans.c.id, present.values()), checked=True)


def add_rejections(edit: Edit, mentions: Sequence[Mention | Adopted]) -> None:
    """Keep these spans from being suggested."""
    places = _places(edit, mentions)
    present = _stored(edit, rejections, places)
    if rows := [dict(zip(_PLACE, it, strict=True)) for it in places if it not in present]:
        edit.insert(rejections, rows)


def touch(edit: Edit, sentence_ids: Iterable[int]) -> dict[int, str]:
    """Note that these sentences' documents change, and give the sentences' texts."""
    query = select(sentences.c.id, sentences.c.document_id, sentences.c.text)
    ids = set(sentence_ids)
    rows = edit.connection.execute(query.where(among(sentences.c.id, ids))).all() if ids else []
    edit.documents.update(row.document_id for row in rows)
    return {row.id: row.text for row in rows}


def _places(edit: Edit, mentions: Sequence[Mention | Adopted]) -> dict[_Place, Origin | None]:
    ids = label_ids(edit.connection) if mentions else {}
    texts = touch(edit, (mention.sentence_id for mention in mentions))
    places = {}
    for it in mentions:
        sentence_id, span, origin = it if isinstance(it, Adopted) else (*it, None)
        if span.label not in ids:
            raise UserError("There is no label named {name}.", name=span.label)
        if not 0 <= span.start < span.end <= len(texts.get(sentence_id, "")):
            raise UserError("The sentence has changed. Select the text again.")
        if kept := trimmed(texts[sentence_id], span):
            places[sentence_id, kept.start, kept.end, ids[span.label]] = origin
    return places


def _stored(edit: Edit, table: Table, places: Collection[_Place]) -> dict[_Place, int]:
    """The row ids of those `places` that are in `table`."""
    if not places:
        return {}
    nearby = among(table.c.sentence_id, {place[0] for place in places})
    rows = edit.connection.execute(select(table.c.id, *table.c[_PLACE]).where(nearby))
    known = {tuple(place): id_ for id_, *place in rows}
    return {place: known[place] for place in places if place in known}


def _successors(gone: Iterable[_Place], added: Iterable[_Place]) -> list[tuple[_Place, _Place]]:
    """Pairs removed spans with added ones, each at most once. The likest come first."""
    nearby = defaultdict(list)
    for old in gone:
        nearby[old[0]].append(old)
    ranked = sorted(
        (abs(old[1] - new[1]) + abs(old[2] - new[2]), old[3] != new[3], old, new)
        for new in added
        for old in nearby.get(new[0], ())
        if old[1] < new[2] and new[1] < old[2]
    )
    pairs, taken = [], set[_Place]()
    for _, _, old, new in ranked:
        if taken.isdisjoint((old, new)):
            pairs.append((old, new))
            taken.update((old, new))
    return pairs

"""The differences with colleagues that the user has yet to settle.

A difference is one row for each colleague, which holds their spans around it.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, func, select

from kinner.core.messages import Message, UserError
from kinner.core.teamwork.merging import Difference, Stretch, Versions, around, giver, pieced
from kinner.core.values import Maker, Origin, Sentence, Span, overlap
from kinner.storage.annotations.annotating import Adopted, Mention, add_rejections, change_spans
from kinner.storage.annotations.known_labels import UnknownLabels
from kinner.storage.annotations.labels import label_ids
from kinner.storage.database.rows import among, visible
from kinner.storage.database.schema import differences, merges, sentences
from kinner.storage.database.undo_history import Edit, editing
from kinner.storage.documents.loading import label_names, load_sentences
from kinner.storage.documents.records import digest
from kinner.storage.project import Project

type _Row = Row[*tuple[Any, ...]]

_OPEN = ~differences.c.settled
_ROWS = (
    select(differences, func.coalesce(differences.c.person, merges.c.name).label("whose"))
    .join(merges)
    .order_by(differences.c.id)
)


class Dispute(NamedTuple):
    """A difference that is not stored yet."""

    mine: Sentence
    stretch: Stretch
    theirs: Versions


def open_differences(project: Project, merge_id: int) -> list[Difference]:
    """The differences of a merge that are still to be settled."""
    with project.read() as connection:
        return [it for it, _ in _load(connection, differences.c.merge_id == merge_id)]


def settle(project: Project, kept: Mapping[int, Collection[Span]]) -> None:
    """Settle differences, by id, as one edit: of the spans in dispute, the user keeps these.

    A sentence that a colleague had finished is done when its last difference is settled.
    """
    title = Message("Settle {count:,} differences", count=len(kept))
    with editing(project, title if len(kept) > 1 else Message("Settle a difference")) as edit:
        connection = edit.connection
        named = select(differences.c.sentence_id).where(among(differences.c.id, kept))
        nearby = among(differences.c.sentence_id, connection.scalars(named))
        chosen = [(it, rows) for it, rows in _load(connection, nearby) if it.id in kept]
        if not chosen:
            raise UserError("The sentence has changed, so this difference is gone.")
        add: list[Adopted] = []
        reject: list[Adopted] = []
        remove = []
        for it, _ in chosen:
            edit.documents.add(it.mine.document_id)
            for span in it.everything:
                if span in it.mine.spans:
                    remove += [] if span in kept[it.id] else [Mention(it.mine.id, span)]
                else:
                    origin = giver(span, it.theirs.values()).origins[span]
                    (add if span in kept[it.id] else reject).append(
                        Adopted(it.mine.id, span, origin)
                    )
        change_spans(edit, add, remove)
        add_rejections(edit, reject)
        settled = among(differences.c.id, (row.id for _, rows in chosen for row in rows))
        edit.update(differences, settled, settled=True)
        waiting, unknown = (
            {it.mine.id for it, _ in _load(connection, nearby)},
            UnknownLabels(connection),
        )
        finished = [
            {"id": it.mine.id, "done": True, "audit": False}
            | {"epoch": min(epochs, key=lambda epoch: len(unknown[epoch]))}
            for it, rows in chosen
            if (epochs := [row.epoch for row in rows if row.epoch is not None])
            and not (it.mine.done or it.mine.id in waiting)
        ]
        edit.update_each(sentences, finished)


def withdraw(edit: Edit, own: Mapping[int, Sentence]) -> dict[int, dict[str, Sentence]]:
    """Take away the open differences of these sentences, to be judged anew with later versions."""
    here = (_OPEN, among(differences.c.sentence_id, own))
    parts = defaultdict(list)
    rows = edit.connection.execute(_ROWS.where(*here)).all()
    for row, stretch, version in _versions(edit.connection, rows, own):
        parts[row.sentence_id, row.whose].append((stretch, version))
    edit.delete(differences, *here)
    found: dict[int, dict[str, Sentence]] = defaultdict(dict)
    for (id_, person), theirs in parts.items():
        found[id_][person] = pieced(own[id_], theirs)
    return found


def record(
    edit: Edit,
    merge_id: int,
    disputes: Sequence[Dispute],
    epoch_for: Callable[[frozenset[str]], int],
) -> None:
    """Store disputes as differences, but for those in which nobody says anything new."""
    own, ids = {it.mine.id: it.mine for it in disputes}, label_ids(edit.connection)
    query = _ROWS.where(~_OPEN, among(differences.c.sentence_id, own))
    settled = defaultdict(list)  # the versions that were heard, at each character of a sentence
    for row, stretch, it in _versions(edit.connection, edit.connection.execute(query).all(), own):
        for position in range(*stretch):
            settled[row.sentence_id, position].append(it)

    def inside(version: Sentence, stretch: Stretch) -> set[Span]:
        return {span for span in version.spans if overlap(span, stretch)}

    rows, digests = [], {id_: digest(it.text) for id_, it in own.items()}
    for mine, stretch, theirs in disputes:
        parts = {person: around(it, stretch) for person, it in theirs.items()}
        heard = [inside(it, stretch) for at in range(*stretch) for it in settled[mine.id, at]]
        if all(inside(it, stretch) in heard for it in parts.values()):
            continue
        place = {"merge_id": merge_id, "sentence_id": mine.id, "digest": digests[mine.id]}
        for person, it in parts.items():
            marks = [
                (*s[:2], ids[s.label], s not in it.unchecked, (*it.origins[s],)) for s in it.spans
            ]
            epoch = epoch_for(it.unknown) if it.done else None
            rows.append(dict(place, **stretch._asdict(), person=person, theirs=marks, epoch=epoch))
    edit.insert(differences, [row | {"settled": False} for row in rows])


def shown_sentences(connection: Connection, ids: Iterable[int]) -> dict[int, Sentence]:
    """Those of these sentences that the user can still see, by id."""
    return {it.id: it for it in load_sentences(connection, among(sentences.c.id, ids), visible())}


def _load(
    connection: Connection, where: ColumnElement[bool]
) -> list[tuple[Difference, list[_Row]]]:
    rows = connection.execute(_ROWS.where(_OPEN, where)).all()
    own = shown_sentences(connection, (row.sentence_id for row in rows))
    grouped = defaultdict(list)
    for row, stretch, version in _versions(connection, rows, own):
        grouped[row.merge_id, row.sentence_id, stretch].append((row, version))
    rounds = [
        ({person for person, *_ in it["people"]}, set(it["taken"]))
        for it in filter(None, connection.scalars(select(merges.c["round"])))
    ]
    found = []
    for (_, id_, stretch), group in grouped.items():
        theirs = {row.whose: version for row, version in group}
        echo = any(id_ in taken and people & theirs.keys() for people, taken in rounds)
        difference = Difference(group[0][0].id, stretch, around(own[id_], stretch), theirs, echo)
        if difference.everything:  # or else the user has come to agree
            found.append((difference, [row for row, _ in group]))
    return found


def _versions(
    connection: Connection, rows: Iterable[_Row], own: Mapping[int, Sentence]
) -> Iterator[tuple[_Row, Stretch, Sentence]]:
    """Each row with its stretch and its version of the sentence. It lapses with the text."""
    names, unknown = label_names(connection), UnknownLabels(connection)
    digests = {id_: digest(it.text) for id_, it in own.items()}
    for row in rows:
        if digests.get(row.sentence_id) != row.digest:
            continue
        mine, stretch = own[row.sentence_id], Stretch(row.start, row.end)
        marked = {Span(a, b, names[id_]): more for a, b, id_, *more in row.theirs if id_ in names}
        version = Sentence(
            *(mine.id, mine.document_id, mine.start, mine.text),
            done=row.epoch is not None,
            spans=tuple(sorted(marked)),
            unchecked=frozenset(span for span, (checked, _) in marked.items() if not checked),
            unknown=frozenset() if row.epoch is None else unknown[row.epoch],
            origins={
                span: Origin(Maker(by[0]), by[1]) if by else Origin(Maker.FILE, row.whose)
                for span, (_, by) in marked.items()
            },
        )
        yield row, stretch, around(version, stretch)

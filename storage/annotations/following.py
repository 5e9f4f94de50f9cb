"""How relations, attributes and fragments follow edits to their spans and sentences."""

from collections.abc import Callable, Mapping

from sqlalchemy import select

from kinner.storage.database.relation_tables import (
    HEAD_PLACE,
    TAIL_PLACE,
    attributes,
    brat_ids,
    fragments,
    relation_marks,
    relation_proposals,
    relations,
)
from kinner.storage.database.rows import among
from kinner.storage.database.schema import spans
from kinner.storage.database.undo_history import Edit

type Move = Callable[[int, int], tuple[int, int, int] | None]  # start, end -> sentence, start, end


def hand_over(edit: Edit, heirs: Mapping[int, int]) -> None:
    """Give what these spans have to the spans that take their places, by their ids."""
    involved = {*heirs, *heirs.values()}
    for table, ends, others in (
        (relations, ("head_id", "tail_id"), ("type_id",)),
        (attributes, ("span_id",), ("type_id",)),
        (brat_ids, ("span_id",), ("name",)),
    ):
        query = select(*table.c[("id", *ends, *others)])
        query = query.where(among(table.c[ends[0]], involved) | among(table.c[ends[-1]], involved))
        rows = edit.connection.execute(query).all() if heirs else []
        taken, changed = {tuple(row[1:]) for row in rows}, []
        for id_, *values in rows:
            to = [heirs.get(it, it) for it in values[: len(ends)]]
            if (key := (*to, *values[len(ends) :])) not in taken and len(set(to)) == len(to):
                taken.add(key)
                changed.append(dict(zip(ends, to, strict=True), id=id_))
        edit.update_each(table, changed)


def move_details(edit: Edit, sentence_id: int, move: Move) -> None:
    """Move a sentence's fragments and the ends of its proposals. Call it before its spans move."""
    own = select(spans.c.id).where(spans.c.sentence_id == sentence_id)
    proposals = relation_proposals
    for table, where, names in (
        (fragments, fragments.c.span_id.in_(own), ("start", "end")),
        (proposals, proposals.c.sentence_id == sentence_id, HEAD_PLACE[:3]),
        (proposals, proposals.c.tail_sentence_id == sentence_id, TAIL_PLACE[:3]),
    ):
        rows = edit.connection.execute(select(*table.c[("id", *names[-2:])]).where(where)).all()
        places = {id_: move(start, end) for id_, start, end in rows}
        edit.delete(table, among(table.c.id, (id_ for id_, to in places.items() if not to)))
        moved = ((id_, to[-len(names) :]) for id_, to in places.items() if to)
        edit.update_each(table, [dict(zip(names, to, strict=True), id=id_) for id_, to in moved])


def marked_types(edit: Edit, sentence_id: int) -> set[int]:
    """The ids of the relation types for which a sentence is done."""
    query = select(relation_marks.c.type_ids).where(relation_marks.c.sentence_id == sentence_id)
    return set(edit.connection.scalar(query) or ())


def mark_types(edit: Edit, sentence_id: int, type_ids: set[int]) -> None:
    """Make a sentence done for just these relation types."""
    if type_ids != marked_types(edit, sentence_id):
        edit.delete(relation_marks, relation_marks.c.sentence_id == sentence_id)
        if type_ids:
            edit.insert(
                relation_marks, [{"sentence_id": sentence_id, "type_ids": sorted(type_ids)}]
            )

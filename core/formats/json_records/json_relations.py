"""A record's `relations`: ours and others' by the index of each end, doccano's by its id."""

from collections.abc import Iterable, Sequence
from typing import Any

from kinner.core.formats.json_records.records import listed, score_of
from kinner.core.formats.options import Loss, Report
from kinner.core.formats.structure import from_scored, type_name
from kinner.core.values import Relation, Span, Structure


def read_relations(
    found: Any, items: Sequence[Any], spans: Sequence[Span], report: Report
) -> Structure:
    """`items` are the record's spans as it has them, and `spans` the same as they were read."""
    by_id = {str(it.get("id")): at for it, at in zip(items, spans, strict=True) if type(it) is dict}
    by_index = {str(number): span for number, span in enumerate(spans)}
    relations: dict[Relation, float | None] = {}
    complete = True
    for item in listed(found):
        if type(item) is list:
            item = dict(zip(("head", "tail", "type", "score"), item, strict=False))
        head = tail = None
        if type(item) is dict:
            ends, keys = by_index, ("head", "tail")
            if "from_id" in item:
                ends, keys = by_id, ("from_id", "to_id")
            head, tail = (ends.get(str(item.get(key, ""))) for key in keys)
        if head and tail:
            kind = type_name(item.get("type") or item.get("label") or item.get("relation"))
            relations[Relation(head, tail, kind)] = score_of(item)
        else:
            report.lose(Loss.RELATIONS)
            complete = False
    return from_scored(relations, complete=complete)


def indexed(relations: Iterable[Relation], spans: Sequence[Span]) -> list[tuple[int, int, str]]:
    """Each relation with the indexes of its ends in `spans`."""
    at = {span: number for number, span in enumerate(spans)}
    return [(at[head], at[tail], kind) for head, tail, kind in relations]

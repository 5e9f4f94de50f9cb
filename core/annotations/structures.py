"""Keeping relations, fragments and attributes true to the spans that they are about."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from kinner.core.values import Relation, Span, Stretch, Structure


def moved(structure: Structure, move: Callable[[Span], Span | None]) -> Structure:
    """The structure with each span changed by `move`, less all about those that it drops."""

    def joined[T](items: Iterable[tuple[Relation, T]]) -> dict[Relation, T]:
        return {
            Relation(head, tail, it.type): value
            for it, value in items
            if (head := move(it.head)) and (tail := move(it.tail)) and head != tail
        }

    def keyed[T](by_span: Mapping[Span, T]) -> dict[Span, T]:
        return {to: value for span, value in by_span.items() if (to := move(span))}

    return replace(
        structure,
        relations=tuple(joined((it, None) for it in structure.relations)),
        unchecked=frozenset(joined((it, None) for it in structure.unchecked)),
        suggested=joined(structure.suggested.items()),
        origins=joined(structure.origins.items()),
        fragments=keyed(structure.fragments),
        attributes=keyed(structure.attributes),
        brat_ids=keyed(structure.brat_ids),
    )


def within(structure: Structure, spans: Container[Span]) -> Structure:
    """The part of a structure that is about these spans."""
    return moved(structure, lambda span: span if span in spans else None)


def fitted(span: Span, fragments: Iterable[Stretch]) -> tuple[Stretch, ...]:
    """Fragments in order, apart, and reaching the span's edges. Empty if it is in one piece."""
    parts: list[Stretch] = []
    for start, end in sorted(fragments):
        if parts and start <= parts[-1][1] and start < span.end:
            parts[-1] = (parts[-1][0], max(end, parts[-1][1]))
        elif start < min(end, span.end) and end > span.start:
            parts.append((start, end))
    if len(parts) < 2:
        return ()
    return ((span.start, parts[0][1]), *parts[1:-1], (parts[-1][0], span.end))


def spellings(relation: Relation, undirected: Container[str]) -> tuple[Relation, ...]:
    """The relation, and its reverse if that says the same."""
    return (relation, relation.reversed()) if relation.type in undirected else (relation,)


def known_types(structure: Structure, position: int) -> frozenset[str]:
    """The relation types for which the sentence at a position is done."""
    stretches = (structure.done or {}).items()
    return next((it for (start, end), it in stretches if start <= position < end), frozenset())


def relocated(structure: Structure, moves: Mapping[Span, Span]) -> Structure:
    """The structure in another text, in which it is done nowhere."""
    fragments = {
        span: tuple((start + by, end + by) for start, end in parts)
        for span, parts in structure.fragments.items()
        if (to := moves.get(span)) and to.end - span.end == (by := to.start - span.start)
    }
    return moved(replace(structure, fragments=fragments, done={}), moves.get)


def additions(own: Structure, rejected: Container[Relation], theirs: Structure) -> Structure:
    """What another version of a document adds. A relation that the user denies is a suggestion."""
    undirected, drawn = own.undirected | theirs.undirected, set(own.relations)

    def is_new(relation: Relation) -> bool:
        return not any(it in drawn or it in rejected for it in spellings(relation, undirected))

    def is_denied(relation: Relation) -> bool:
        return all(relation.type in known_types(own, end.start) for end in relation[:2])

    new = list(filter(is_new, theirs.relations))
    offered = dict.fromkeys(filter(is_denied, new)) | dict(theirs.suggested)
    listed = {it for relation in theirs.relations for it in spellings(relation, undirected)}
    differing = [it.head.start for it in drawn - listed]
    differing += (it.head.start for it in listed if it in rejected)
    return replace(
        theirs,
        relations=tuple(it for it in new if it not in offered),
        suggested={it: p for it, p in offered.items() if is_new(it) and it not in own.suggested},
        done={
            (start, end): types
            for (start, end), types in (theirs.done or {}).items()
            if not any(a < end and start < b for a, b in own.done or ())
            and not any(start <= at < end for at in differing)
        }
        if theirs.done is not None or own.done or differing
        else None,
        fragments={span: it for span, it in theirs.fragments.items() if span not in own.fragments},
        attributes={
            span: {
                name: it for name, it in values.items() if name not in own.attributes.get(span, ())
            }
            for span, values in theirs.attributes.items()
        },
        brat_ids={} if own.brat_ids else theirs.brat_ids,
        brat_lines=() if own.brat_ids else theirs.brat_lines,
    )


def statements(structure: Structure | None) -> list[Any]:
    """Its relations, fragments and attributes as plain values, in an order of their own."""
    if structure is None:
        return []
    values = ((*span, *it) for span, own in structure.attributes.items() for it in own.items())
    return [
        *sorted((*head, *tail, kind) for head, tail, kind in structure.relations),
        *sorted((*span, parts) for span, parts in structure.fragments.items()),
        *sorted(values),
    ]


def toggled(fragments: Sequence[Stretch], part: Stretch) -> list[Stretch]:
    """The fragments less a stretch that lies inside one of them, or else with it."""
    first, last = part
    if not any(start <= first and last <= end for start, end in fragments):
        return [*fragments, part]
    rest = (it for a, b in fragments for it in ((a, min(b, first)), (max(a, last), b)))
    return [(start, end) for start, end in rest if start < end]

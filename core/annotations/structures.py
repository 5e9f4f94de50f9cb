"""Keeping relations, fragments and attributes true to the spans that they are about."""

from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import replace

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

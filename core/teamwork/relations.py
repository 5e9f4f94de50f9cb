"""A colleague's relations, attributes and fragments: where they belong, and how far they agree."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from kinner.core.annotations.structures import known_types, relocated
from kinner.core.entities.counting import ReportedDocument
from kinner.core.teamwork.agreement import Score
from kinner.core.teamwork.aligning import Kin, align
from kinner.core.values import Document, Relation, Sentence, Span, Stretch, Structure


def placed_structures(
    mine: Sequence[ReportedDocument], theirs: Sequence[Document], kin: Mapping[str, Kin]
) -> list[tuple[int, Structure]]:
    """Their structures in the offsets of the user's documents, each with that document's id."""
    structures = [it.structure for it in theirs if it.structure]
    types = frozenset(it.type for own in structures for it in own.relations)
    types = types.union(*(it for own in structures for it in (own.done or {}).values()))
    if not structures:
        return []
    # They are aligned as for their spans, with each span numbered to find it again.
    numbered = [(number, span) for number, it in enumerate(theirs) for span in it.spans]
    labels = {it: str(place) for place, it in enumerate(numbered)}
    views = [_view(it, number, labels, types) for number, it in enumerate(theirs)]
    moves: dict[tuple[int, int], dict[Span, Span]] = defaultdict(dict)
    done: dict[int, dict[Stretch, frozenset[str]]] = defaultdict(dict)
    for version in align(mine, views, kin).versions.values():
        for start, end, place in version.spans:
            number, span = numbered[int(place)]
            to = Span(version.start + start, version.start + end, span.label)
            moves[version.document_id, number][span] = to
        if version.done:
            done[version.document_id][version.start, version.end] = types - version.unknown
    parts: dict[int, list[Structure]] = {id_: [] for id_ in done}
    for (id_, number), move in moves.items():
        if structure := theirs[number].structure:
            parts.setdefault(id_, []).append(relocated(structure, move))
    return [(id_, replace(_united(own), done=done[id_])) for id_, own in parts.items()]


def _view(
    document: Document, number: int, labels: Mapping[tuple[int, Span], str], types: frozenset[str]
) -> Document:
    """The document as done where it is done for relations, and unknown for the other types."""
    structure, ranges = document.structure or Structure(), []
    for it in document.sentences or ():
        known = types if structure.done is None and it.done else known_types(structure, it.start)
        ranges.append(it._replace(done=bool(known), unknown=types - known))
    spans = sorted(it._replace(label=labels[number, it]) for it in document.spans)
    return Document(document.text, tuple(spans), sentences=tuple(ranges))


def _united(parts: Sequence[Structure]) -> Structure:
    return Structure(
        tuple(dict.fromkeys(relation for it in parts for relation in it.relations)),
        frozenset().union(*(it.unchecked for it in parts)),
        origins={relation: by for it in parts for relation, by in it.origins.items()},
        undirected=frozenset().union(*(it.undirected for it in parts)),
        fragments={span: own for it in parts for span, own in it.fragments.items()},
        attributes={span: own for it in parts for span, own in it.attributes.items()},
    )


def relation_agreement(pairs: Iterable[tuple[Structure, Structure]]) -> list[Score]:
    """F1 by type and for all, where both are done. It asks for the same ends and the same type."""
    counts: dict[str | None, Counter[int]] = defaultdict(Counter)
    for pair in pairs:
        first, second = (_comparable(it, pair) for it in pair)
        for place, found in enumerate((first, second, first & second)):
            for it in found:
                for name in (it.type, None):
                    counts[name][place] += 1
    return [
        Score(name, it[0], it[1], it[2], 2 * it[2] / (it[0] + it[1]), None)
        for name, it in sorted(counts.items(), key=lambda row: (row[0] is None, row[0] or ""))
    ]


def done_in(structure: Structure, sentences: Iterable[Sentence]) -> Structure:
    """The structure as done in no other sentences than these."""
    kept = {(it.start, it.end) for it in sentences}
    return replace(
        structure, done={at: it for at, it in (structure.done or {}).items() if at in kept}
    )


def _comparable(structure: Structure, pair: tuple[Structure, Structure]) -> set[Relation]:
    undirected = pair[0].undirected | pair[1].undirected
    return {
        min(it, it.reversed()) if it.type in undirected else it
        for it in structure.relations
        if not any(it in side.unchecked for side in pair)
        and all(it.type in known_types(side, end.start) for side in pair for end in it[:2])
    }

"""Joining what a file says of relations, fragments and attributes to the document that it read."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product

from kinner.core.annotations.structures import fitted, moved
from kinner.core.formats.options import Loss, Report
from kinner.core.values import Document, Relation, Span, Structure, trimmed

UNTYPED_RELATION = "related"


def with_structure(document: Document, structure: Structure | None, report: Report) -> Document:
    """`structure` has the spans as the file has them. A relation with a guessed end is a guess."""
    if structure is None:
        return document
    marked, offered = set(document.spans), {it.span for it in document.suggestions}

    def placed(span: Span) -> Span | None:
        found = trimmed(document.text, span._replace(label=span.label.strip()))
        return found if found in marked or found in offered else None

    ends = ({placed(it.head), placed(it.tail)} - {None} for it in structure.relations)
    report.lose(Loss.RELATIONS, sum(len(it) < 2 for it in ends))
    own = moved(structure, placed)
    kept = dict.fromkeys(it for it in own.relations if it.head in marked and it.tail in marked)
    guessed = dict.fromkeys(own.relations) | dict(own.suggested)
    parts = {span: fitted(span, it) for span, it in own.fragments.items()}
    own = replace(
        own,
        relations=tuple(kept),
        unchecked=own.unchecked.intersection(kept),
        suggested={it: sure for it, sure in guessed.items() if it not in kept},
        fragments={span: it for span, it in parts.items() if it},
    )
    return replace(document, structure=None if own == Structure() else own)


def from_scored(found: Mapping[Relation, float | None], *, complete: bool) -> Structure:
    """Relations, of which those with a score are a model's. `complete` is as the file says."""
    scored = {it: score for it, score in found.items() if score is not None}
    made = tuple([it for it in found if it not in scored])
    return Structure(made, suggested=scored, done=None if complete and not scored else {})


def as_guesses(structure: Structure | None) -> Structure | None:
    """The structure of a record that no person has checked."""
    if structure is None:
        return None
    suggested = dict.fromkeys(structure.relations) | dict(structure.suggested)
    return replace(structure, relations=(), suggested=suggested, done={})


def between_names(named: Iterable[tuple[Sequence[Span], Sequence[Span], str]]) -> Structure:
    """Relations between things that a text may mention often. Each joins the nearest mentions.

    Where there was a choice, no person has checked it.
    """
    found: dict[Relation, None] = {}
    unchecked = set()
    for heads, tails, kind in named:
        pairs = [(head, tail) for head, tail in product(heads, tails) if head != tail]
        if pairs:
            nearest = min(pairs, key=lambda it: max(it[0][0] - it[1][1], it[1][0] - it[0][1]))
            found[relation := Relation(*nearest, type_name(kind))] = None
            if len(pairs) > 1:
                unchecked.add(relation)
    return Structure(tuple(found), frozenset(unchecked))


def type_name(found: object) -> str:
    """A relation type's name as a file gives it, if it does."""
    return " ".join(str(found or "").split()) or UNTYPED_RELATION


def pooled(verdicts: Sequence[Structure | None], others: Sequence[Structure | None]) -> Structure:
    """Several annotators' structures as one. A relation that only some drew is a suggestion."""
    given = [it or Structure() for it in verdicts]
    every = [*given, *filter(None, others)]
    drawn = dict.fromkeys(relation for it in every for relation in it.relations)
    listed = [set(it.relations) for it in given]
    disputed = set[Relation]().union(*listed) - set(drawn).intersection(*listed)
    offered = {relation: sure for it in every for relation, sure in it.suggested.items()}
    return replace(
        every[0],
        relations=tuple([it for it in drawn if it not in disputed]),
        suggested=dict.fromkeys(sorted(disputed)) | offered,
        undirected=frozenset().union(*(it.undirected for it in every)),
        done={} if disputed else every[0].done,
        fragments={span: parts for it in every for span, parts in it.fragments.items()},
        attributes={span: own for it in every[::-1] for span, own in it.attributes.items()},
    )


def lose_structure(structure: Structure, report: Report) -> None:
    """Count what a format of spans alone leaves out."""
    report.lose(Loss.RELATIONS, len(structure.relations))
    report.lose(Loss.FRAGMENTS, len(structure.fragments))
    report.lose(Loss.ATTRIBUTES, sum(map(len, structure.attributes.values())))
    report.lose(Loss.OTHER_ANNOTATIONS, sum(line[0] in "E#" for line in structure.brat_lines))

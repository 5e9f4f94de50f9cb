"""Mentions as flat rows, for a spreadsheet or a data frame."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date
from typing import NamedTuple

from kinner.core.entities.counting import (
    Entity,
    Mention,
    ReportedDocument,
    document_title,
    mentions,
)
from kinner.core.entities.facts import NO_FACTS, Facts
from kinner.core.entities.register import Register
from kinner.core.text.reading import read

CONTEXT_CHARACTERS = 500  # each side of a mention, so that a run-on sentence is not repeated whole

type EntityOf = Callable[[Mention], Entity]


class MentionRow(NamedTuple):
    """One mention. Offsets count from the start of the document."""

    document_id: int
    document: str
    entity: str  # the same for all its wordings
    label: str
    sentence: str
    confidence: float | None
    status: str  # "checked", "unchecked" or "suggested"
    start: int
    end: int
    wording: str  # as found here
    outside_id: str  # the entity's; this and the document's facts may be empty
    title: str
    date: date | None
    source: str


def entity_finder(entities: Iterable[Entity], register: Register) -> EntityOf:
    """Gives each mention that these entities count its entity."""
    known = {it.identity: it for it in entities}
    return lambda it: known[register.identity(it.text, it.span.label, it.span_id)]


def document_rows(
    document: ReportedDocument, entity_of: EntityOf, facts: Facts = NO_FACTS
) -> Iterator[MentionRow]:
    """A document's mentions in reading order."""
    title = document_title(document)
    for mention in mentions(document):
        sentence, (start, end, label), standing, confidence = mention
        entity = entity_of(mention)
        yield MentionRow(
            document.id,
            title,
            entity.text,
            label,
            _context(mention),
            confidence,
            standing.name.lower(),
            sentence.start + start,
            sentence.start + end,
            mention.text,
            entity.outside_id,
            *facts,
        )


def _context(mention: Mention) -> str:
    text = mention.sentence.text
    start, end = mention.span.start - CONTEXT_CHARACTERS, mention.span.end + CONTEXT_CHARACTERS
    return "…" * (start > 0) + read(text[max(0, start) : end]) + "…" * (end < len(text))

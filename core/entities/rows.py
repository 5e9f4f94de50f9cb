"""Mentions as flat rows, for a spreadsheet or a data frame."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from kinner.core.entities.counting import (
    Entity,
    Mention,
    ReportedDocument,
    document_title,
    mentions,
)
from kinner.core.text.reading import read

CONTEXT_CHARACTERS = 500  # each side of a mention, so that a run-on sentence is not repeated whole

type Names = Mapping[tuple[str, str], str]  # from a wording and its label to the entity's name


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


def names_of(entities: Iterable[Entity]) -> Names:
    """The name of each wording of these entities."""
    return {(wording, it.label): it.text for it in entities for wording in it.wordings}


def document_rows(document: ReportedDocument, names: Names) -> Iterator[MentionRow]:
    """A document's mentions in reading order."""
    title = document_title(document)
    for mention in mentions(document):
        sentence, (start, end, label), standing, confidence = mention
        wording = mention.text
        yield MentionRow(
            document.id,
            title,
            names[wording, label],
            label,
            _context(mention),
            confidence,
            standing.name.lower(),
            sentence.start + start,
            sentence.start + end,
            wording,
        )


def _context(mention: Mention) -> str:
    text = mention.sentence.text
    start, end = mention.span.start - CONTEXT_CHARACTERS, mention.span.end + CONTEXT_CHARACTERS
    return "…" * (start > 0) + read(text[max(0, start) : end]) + "…" * (end < len(text))

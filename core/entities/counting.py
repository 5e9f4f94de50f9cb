"""Mentions, the distinct entities they add up to, and how much of the text they cover."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any, NamedTuple, Protocol

from kinner.core.text.reading import read_part
from kinner.core.values import Sentence, Span


class Standing(IntEnum):
    CHECKED = 0
    UNCHECKED = 1  # accepted in bulk
    SUGGESTED = 2


class Mention(NamedTuple):
    sentence: Sentence
    span: Span
    standing: Standing
    confidence: float | None = None

    @property
    def text(self) -> str:
        return read_part(self.sentence.text, self.span.start, self.span.end)


class ReportedDocument(Protocol):
    @property
    def id(self) -> int: ...
    @property
    def name(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def columns(self) -> Mapping[str, Any]: ...
    @property
    def sentences(self) -> Sequence[Sentence]: ...


@dataclass(frozen=True)
class Scope:
    """What a report is about."""

    source_id: int | None = None  # one import, or else all documents
    document_id: int | None = None
    min_confidence: float | None = 0.0  # None: no suggestions at all

    def narrowed(self, sentence: Sentence) -> Sentence:
        """The sentence without the suggestions that are left out."""
        least = self.min_confidence
        if least == 0 or not sentence.suggestions:
            return sentence
        kept = (it for it in sentence.suggestions if least and (it.confidence or 0) >= least)
        return replace(sentence, suggestions=tuple(kept))


EVERYTHING = Scope()


class Coverage(NamedTuple):
    """Numbers of sentences."""

    done: int = 0
    tagged: int = 0  # not done, but a model has read them
    untagged: int = 0

    @classmethod
    def of(cls, sentences: Iterable[Sentence]) -> Coverage:
        counts = [0, 0, 0]
        for sentence in sentences:
            done = sentence.done and not sentence.unknown
            counts[0 if done else 1 if sentence.run_id else 2] += 1
        return cls(*counts)


@dataclass(slots=True)
class Entity:
    text: str
    label: str
    counts: list[int] = field(default_factory=lambda: [0, 0, 0])  # by `Standing`
    documents: int = 0
    sentence_ids: list[int] = field(default_factory=list)

    @property
    def total(self) -> int:
        return len(self.sentence_ids)


Occurrence = tuple[int, int, str, str, int]  # document id, sentence id, text, label, standing


def mentions(document: ReportedDocument) -> Iterator[Mention]:
    """In reading order."""
    for sentence in document.sentences:
        found = [
            Mention(sentence, span, Standing(span in sentence.unchecked)) for span in sentence.spans
        ]
        found += (
            Mention(sentence, it.span, Standing.SUGGESTED, it.confidence)
            for it in sentence.suggestions
        )
        yield from sorted(found, key=lambda mention: mention.span)


def tally(occurrences: Iterable[Occurrence]) -> list[Entity]:
    """The most frequent first. A document's occurrences must come together."""
    entities: dict[tuple[str, str], Entity] = {}
    last_document: dict[tuple[str, str], int] = {}
    for document_id, sentence_id, text, label, standing in occurrences:
        key = (text, label)
        if (entity := entities.get(key)) is None:
            entity = entities[key] = Entity(text, label)
        entity.counts[standing] += 1
        entity.sentence_ids.append(sentence_id)
        if last_document.get(key) != document_id:
            last_document[key] = document_id
            entity.documents += 1
    return sorted(entities.values(), key=lambda entity: -entity.total)


def distinct_entities(documents: Iterable[ReportedDocument]) -> list[Entity]:
    return tally(
        (document.id, it.sentence.id, it.text, it.span.label, it.standing)
        for document in documents
        for it in mentions(document)
    )


def document_title(document: ReportedDocument) -> str:
    return document.name or f"#{document.id}"

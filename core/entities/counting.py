"""Mentions, the distinct entities they add up to, and how much of the text they cover."""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any, NamedTuple, Protocol

from kinner.core.text.reading import read, read_part
from kinner.core.values import Sentence, Span, Suggestion

_IGNORED = re.compile(r"(?<!\d) | (?!\d)|(?<=[^\W\d]{2})[-‐](?=[^\W\d]{2})")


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


type Identity = tuple[str, str]  # a name's key, and the label


@dataclass(slots=True)
class Entity:
    """The mentions that have one label and, by `name_key`, one name."""

    text: str  # its commonest wording
    label: str
    key: str
    first_document: int
    last_document: int
    documents: int = 1
    counts: list[int] = field(default_factory=lambda: [0, 0, 0])  # by `Standing`
    wordings: dict[str, int] = field(default_factory=dict)  # with the count of each
    sentence_ids: list[int] = field(default_factory=list)

    @property
    def identity(self) -> Identity:
        return self.key, self.label

    @property
    def total(self) -> int:
        return len(self.sentence_ids)


Occurrence = tuple[int, int, str, str, int]  # document id, sentence id, text, label, standing


def name_key(name: str) -> str:
    """A name without its letter case, width and white space, and without hyphens in words.

    At a line's end, nobody can tell whether a hyphen belongs to the name.
    """
    folded = unicodedata.normalize("NFKC", read(name)).casefold()
    return _IGNORED.sub("", " ".join(folded.split()))


def focused(sentence: Sentence, wanted: Container[Identity]) -> Sentence:
    """The sentence with only the spans and suggestions of these entities."""

    def is_wanted(it: Span | Suggestion) -> bool:
        return (name_key(read_part(sentence.text, it.start, it.end)), it.label) in wanted

    spans, offered = filter(is_wanted, sentence.spans), filter(is_wanted, sentence.suggestions)
    return replace(sentence, spans=tuple(spans), suggestions=tuple(offered))


def mentions_of(sentence: Sentence) -> list[Mention]:
    """A sentence's spans and suggestions, in reading order."""
    found = [Mention(sentence, it, Standing(it in sentence.unchecked)) for it in sentence.spans]
    found += (
        Mention(sentence, it.span, Standing.SUGGESTED, it.confidence) for it in sentence.suggestions
    )
    return sorted(found, key=lambda mention: mention.span)


def mentions(document: ReportedDocument) -> Iterator[Mention]:
    """A document's spans and suggestions, in reading order."""
    for sentence in document.sentences:
        yield from mentions_of(sentence)


def tally(occurrences: Iterable[Occurrence]) -> list[Entity]:
    """The entities, the most frequent first. Occurrences must come in their documents' order."""
    entities: dict[Identity, Entity] = {}
    by_wording: dict[tuple[str, str], Entity] = {}
    for document_id, sentence_id, text, label, standing in occurrences:
        if (entity := by_wording.get((text, label))) is None:
            new = Entity(text, label, name_key(text), document_id, document_id)
            entity = by_wording[text, label] = entities.setdefault(new.identity, new)
            entity.wordings[text] = 0
        entity.wordings[text] += 1
        entity.counts[standing] += 1
        entity.sentence_ids.append(sentence_id)
        if entity.last_document != document_id:
            entity.last_document = document_id
            entity.documents += 1
    for entity in entities.values():
        if len(entity.wordings) > 1:
            ranked = sorted(entity.wordings.items(), key=lambda it: (-it[1], len(it[0]), it[0]))
            entity.text, entity.wordings = ranked[0][0], dict(ranked)
    return sorted(entities.values(), key=lambda entity: -entity.total)


def distinct_entities(documents: Iterable[ReportedDocument]) -> list[Entity]:
    """The entities of whole documents."""
    return tally(
        (document.id, it.sentence.id, it.text, it.span.label, it.standing)
        for document in documents
        for it in mentions(document)
    )


def document_title(document: ReportedDocument) -> str:
    """A document's name, or else its number."""
    return document.name or f"#{document.id}"

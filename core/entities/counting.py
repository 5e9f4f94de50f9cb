"""Mentions, the distinct entities they add up to, and how much of the text they cover."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import IntEnum
from typing import Any, NamedTuple, Protocol

from kinner.core.entities.names import Identity, name_key
from kinner.core.entities.register import NO_ENTRIES, Entry, Register
from kinner.core.text.reading import read_part
from kinner.core.values import Sentence, Span, Suggestion

NO_DATES: Mapping[int, date] = {}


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

    @property
    def span_id(self) -> int:
        """0 for a suggestion."""
        return self.sentence.span_ids.get(self.span, 0)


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
    """The mentions of one entry of the register, or else of one name and label."""

    text: str  # its preferred name, or else its commonest wording
    label: str
    key: str
    entry: Entry | None = None
    counts: list[int] = field(default_factory=lambda: [0, 0, 0])  # by `Standing`
    wordings: dict[str, int] = field(default_factory=dict)  # with their counts, commonest first
    sentence_ids: list[int] = field(default_factory=list)
    by_document: dict[int, int] = field(default_factory=dict)  # counts, in the order of import
    first_day: date | None = None  # of those of its documents that have a date
    last_day: date | None = None
    searched: str = ""  # the keys of all that it can be found by

    @classmethod
    def of_entry(cls, entry: Entry) -> Entity:
        """As yet without mentions."""
        searched = "\n".join(map(name_key, (entry.name, entry.outside_id, *entry.aliases)))
        return cls(entry.name, entry.label, entry.identity[0], entry, searched=searched)

    @property
    def identity(self) -> Identity:
        return self.key, self.label

    @property
    def names(self) -> list[str]:
        """One wording of each name that it has."""
        return list(self.entry.aliases) if self.entry else [self.text]

    @property
    def outside_id(self) -> str:
        return self.entry.outside_id if self.entry else ""

    @property
    def listed(self) -> bool:
        """Whether it is in the user's register, or has an id in some other."""
        return bool(self.entry and (self.entry.listed or self.entry.outside_id))

    @property
    def total(self) -> int:
        return len(self.sentence_ids)

    @property
    def documents(self) -> int:
        return len(self.by_document)

    @property
    def first_document(self) -> int:
        return next(iter(self.by_document))

    @property
    def last_document(self) -> int:
        return next(reversed(self.by_document))


# Document id, sentence id, text, label, standing, span id or 0, confidence or 0
type Occurrence = tuple[int, int, str, str, int, int, float]


def focused(sentence: Sentence, wanted: Container[Identity], register: Register) -> Sentence:
    """The sentence with only the spans and suggestions of these entities."""

    def is_wanted(it: Span | Suggestion) -> bool:
        span_id = sentence.span_ids.get(it, 0) if isinstance(it, Span) else 0
        wording = read_part(sentence.text, it.start, it.end)
        return register.identity(wording, it.label, span_id) in wanted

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


def tally(
    occurrences: Iterable[Occurrence], register: Register, dates: Mapping[int, date]
) -> list[Entity]:
    """The entities, the most frequent first. Occurrences must come in their documents' order."""
    entities: dict[Identity, Entity] = {}
    by_wording: dict[tuple[str, str, int | None], Entity] = {}
    for document_id, sentence_id, text, label, standing, span_id, _ in occurrences:
        wording = (text, label, register.links.get(span_id))
        if (entity := by_wording.get(wording)) is None:
            entry, key = register.entry(text, label, span_id), name_key(text)
            new = Entity.of_entry(entry) if entry else Entity(text, label, key, searched=key)
            entity = by_wording[wording] = entities.setdefault(new.identity, new)
            entity.wordings.setdefault(text, 0)
        entity.wordings[text] += 1
        entity.counts[standing] += 1
        entity.sentence_ids.append(sentence_id)
        entity.by_document[document_id] = entity.by_document.get(document_id, 0) + 1
    for entity in entities.values():
        if len(entity.wordings) > 1:
            ranked = sorted(entity.wordings.items(), key=lambda it: (-it[1], len(it[0]), it[0]))
            entity.wordings = dict(ranked)
            entity.text = entity.text if entity.entry else ranked[0][0]
        if days := dates and [dates[it] for it in entity.by_document if it in dates]:
            entity.first_day, entity.last_day = min(days), max(days)
    return sorted(entities.values(), key=lambda entity: -entity.total)


def distinct_entities(
    documents: Iterable[ReportedDocument],
    register: Register = NO_ENTRIES,
    dates: Mapping[int, date] = NO_DATES,
) -> list[Entity]:
    """The entities of whole documents."""
    occurrences = (
        (document.id, it.sentence.id, it.text, it.span.label, it.standing, it.span_id, 0.0)
        for document in documents
        for it in mentions(document)
    )
    return tally(occurrences, register, dates)


def document_title(document: ReportedDocument) -> str:
    """A document's name, or else its number."""
    return document.name or f"#{document.id}"

"""Mentions, the distinct entities they add up to, and how much of the text they cover."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import IntEnum
from typing import Any, NamedTuple, Protocol

from kinner.core.entities.names import Identity, name_key
from kinner.core.entities.register import Entry, Register
from kinner.core.text.reading import read_part
from kinner.core.values import Sentence, Span, Suggestion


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
    identity: Identity
    searched: str  # the keys of all that it can be found by
    entry: Entry | None = None
    total: int = 0
    counts: Sequence[int] = (0, 0, 0)  # by `Standing`
    wordings: dict[str, int] = field(default_factory=dict)  # with their counts, commonest first
    sentence_ids: Sequence[int] = ()  # each once
    document_ids: Sequence[int] = ()  # in the order of import
    per_document: Sequence[int] = ()  # its mentions in each of those
    first_day: date | None = None  # of those of its documents that have a date
    last_day: date | None = None

    @classmethod
    def of_name(cls, text: str, identity: Identity) -> Entity:
        """One that the register does not have, as yet without mentions."""
        return cls(text, identity[1], identity, identity[0])

    @classmethod
    def of_entry(cls, entry: Entry) -> Entity:
        """One of the register, as yet without mentions."""
        searched = "\n".join(map(name_key, (entry.name, entry.outside_id, *entry.aliases)))
        return cls(entry.name, entry.label, entry.identity, searched, entry)

    @property
    def names(self) -> list[str]:
        """One wording of each name that it has."""
        return list(self.entry.aliases) if self.entry else [self.text]

    @property
    def outside_id(self) -> str:
        return self.entry.outside_id if self.entry else ""

    @property
    def listed(self) -> bool:
        return bool(self.entry and self.entry.in_a_register)

    @property
    def documents(self) -> int:
        return len(self.document_ids)

    @property
    def first_document(self) -> int:
        return self.document_ids[0]

    @property
    def last_document(self) -> int:
        return self.document_ids[-1]


class Occurrences(NamedTuple):
    """Mentions in columns of one length, which are far quicker to read and count than rows."""

    document_ids: Sequence[int] = ()
    sentence_ids: Sequence[int] = ()
    texts: Sequence[str] = ()
    labels: Sequence[str] = ()
    standings: Sequence[int] = ()
    span_ids: Sequence[int] = ()  # 0 for a suggestion
    confidences: Sequence[float] = ()  # 0 for a span

    @classmethod
    def of(cls, found: Sequence[Mention]) -> Occurrences:
        return cls(
            [it.sentence.document_id for it in found],
            [it.sentence.id for it in found],
            [it.text for it in found],
            [it.span.label for it in found],
            [it.standing for it in found],
            [it.span_id for it in found],
            [it.confidence or 0 for it in found],
        )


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


def document_title(document: ReportedDocument) -> str:
    """A document's name, or else its number."""
    return document.name or f"#{document.id}"

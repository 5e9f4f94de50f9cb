"""The values that every layer shares.

Offsets are `[start, end)` in code points of the text of the value that holds them.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple, Protocol


class Range(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


class Span(NamedTuple):
    start: int
    end: int
    label: str


class Suggestion(NamedTuple):
    start: int
    end: int
    label: str
    confidence: float | None = None  # only a model has one

    @property
    def span(self) -> Span:
        return Span(self.start, self.end, self.label)


class Maker(StrEnum):
    PERSON = "person"
    DICTIONARY = "dictionary"
    MODEL = "model"
    FILE = "file"


class Origin(NamedTuple):
    """Who or what made an annotation or a suggestion."""

    maker: Maker
    name: str = ""  # of the person, dictionary, model or file


class Annotation(NamedTuple):
    """A stored span. Its id lasts through every edit and undo."""

    id: int
    start: int
    end: int
    label: str
    origin: Origin
    checked: bool  # by a person


class State(StrEnum):
    UNTOUCHED = "untouched"
    STARTED = "started"
    DONE = "done"


class SentenceRange(NamedTuple):
    start: int
    end: int
    done: bool = False
    unknown: frozenset[str] = frozenset()  # labels that it was not checked for
    note: str | None = None


class Relation(NamedTuple):
    head: Span
    tail: Span
    type: str

    def shifted(self, by: int) -> Relation:
        head, tail = shifted(self[:2], by)
        return Relation(head, tail, self.type)

    def reversed(self) -> Relation:
        return Relation(self.tail, self.head, self.type)


type Stretch = tuple[int, int]


class Named(NamedTuple):
    """The entity of the register that a span stands for."""

    id: int
    name: str
    outside_id: str = ""


@dataclass(frozen=True, slots=True)
class Structure:
    """What a document says about its spans: relations, fragments and attributes."""

    relations: tuple[Relation, ...] = ()
    unchecked: frozenset[Relation] = frozenset()  # those that were accepted in bulk
    # With their confidences. Their ends may be suggestions too.
    suggested: Mapping[Relation, float | None] = field(default_factory=dict)
    origins: Mapping[Relation, Origin] = field(default_factory=dict)  # as `Document.origins`
    undirected: frozenset[str] = frozenset()  # of the types that it uses
    # The types for which a stretch of sentences is done. None: where the document is done, for
    # every type in its file.
    done: Mapping[Stretch, frozenset[str]] | None = field(default_factory=dict)
    # A span in fragments reaches from the start of its first to the end of its last.
    fragments: Mapping[Span, tuple[Stretch, ...]] = field(default_factory=dict)
    attributes: Mapping[Span, Mapping[str, str]] = field(default_factory=dict)  # a flag's is ""
    brat_ids: Mapping[Span, str] = field(default_factory=dict)  # parted by spaces
    brat_lines: tuple[str, ...] = ()  # all but those of spans, as the file had them
    entities: Mapping[Span, Named] = field(default_factory=dict)  # of relations' ends, in an export


NONE_DRAWN = Structure(done=None)  # of a record that says that it has no relations


@dataclass(frozen=True, slots=True)
class Document:
    """A text on its way into or out of a project."""

    text: str
    spans: tuple[Span, ...] = ()
    name: str = ""
    columns: Mapping[str, Any] = field(default_factory=dict)  # travel along to export
    done: bool = False  # for every sentence, where `sentences` does not say
    sentences: tuple[SentenceRange, ...] | None = None  # None: split on import
    unchecked: frozenset[Span] = frozenset()  # those of `spans` that were accepted in bulk
    suggestions: tuple[Suggestion, ...] = ()
    # Of spans and suggestions. One that is not listed comes from the file that holds it.
    origins: Mapping[Span, Origin] = field(default_factory=dict)
    outside_ids: Mapping[Span, str] = field(default_factory=dict)  # of the spans' entities
    structure: Structure | None = None


@dataclass(frozen=True, slots=True)
class Sample:
    """A sentence to learn from. Its unmarked text is `O` only as far as the `known` labels go."""

    text: str
    spans: tuple[Span, ...] = ()
    known: frozenset[str] = frozenset()
    masked: tuple[Span, ...] = ()  # stretches about which nothing is known


@dataclass(frozen=True, slots=True)
class Sentence:
    """A stored sentence. `start` is its place in the document; its spans count from there."""

    id: int
    document_id: int
    start: int
    text: str
    done: bool = False
    spans: tuple[Span, ...] = ()
    unchecked: frozenset[Span] = frozenset()
    unknown: frozenset[str] = frozenset()  # labels that it was not checked for when it was done
    note: str | None = None  # not None: flagged
    audit: bool = False  # drawn at random, to be labelled without suggestions
    suggestions: tuple[Suggestion, ...] = ()  # from any source, less those that are settled
    rejected: frozenset[Span] = frozenset()
    run_id: int | None = None  # the run that tagged it
    uncertainty: float | None = None  # minus the log probability of that run's best path
    # Of spans and suggestions, and of spans. Equality is about what a sentence says, not these.
    origins: Mapping[Span, Origin] = field(default_factory=dict, compare=False)
    span_ids: Mapping[Span, int] = field(default_factory=dict, compare=False)
    modelled: frozenset[Span] = field(default=frozenset(), compare=False)  # settled or not

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def state(self) -> State:
        if self.done:
            return State.DONE
        return State.STARTED if self.spans else State.UNTOUCHED

    @property
    def annotations(self) -> tuple[Annotation, ...]:
        """Its stored spans, each with its id and origin."""
        return tuple(
            Annotation(self.span_ids[span], *span, self.origins[span], span not in self.unchecked)
            for span in self.spans
            if span in self.span_ids
        )

    @property
    def best_suggestions(self) -> tuple[Suggestion, ...]:
        """Its suggestions, less the less sure or shorter of two rivals.

        Two that overlap are rivals, unless one model made both.
        """

        def rivals(first: Suggestion, second: Suggestion) -> bool:
            one, other = (self.origins.get(it.span) for it in (first, second))
            return not (one and one == other and one.maker is Maker.MODEL)

        kept: list[Suggestion] = []
        for it in sorted(self.suggestions, key=lambda s: (-(s.confidence or 0), s.start - s.end)):
            if not any(overlap(it, other) and rivals(it, other) for other in kept):
                kept.append(it)
        return tuple(sorted(kept))

    def awaits(self, suggestion: Suggestion) -> bool:
        """Whether the user has yet to settle a suggestion, from whatever source."""
        if self.audit or suggestion.span in self.rejected:
            return False
        if self.done and suggestion.label not in self.unknown:
            return False
        # A model that suggested both means one to lie inside the other.
        own = suggestion.span
        return all(
            span != own and {span, own} <= self.modelled
            for span in self.spans
            if overlap(own, span)
        )

    def sample(self, labels: Iterable[str]) -> Sample:
        known = frozenset(labels) - self.unknown if self.done else frozenset()
        return Sample(self.text, self.spans, known)


@dataclass(frozen=True, slots=True)
class Label:
    id: int
    name: str
    color: str
    key: str | None
    guideline: str


@dataclass(frozen=True, slots=True)
class RelationType:
    id: int
    name: str
    key: str | None = None
    directed: bool = True
    heads: frozenset[str] = frozenset()  # the labels that it may lead from; empty: any
    tails: frozenset[str] = frozenset()

    def fits(self, head: str, tail: str) -> bool:
        """Whether it may lead from a span with the one label to a span with the other."""
        pairs = [(head, tail)] if self.directed else [(head, tail), (tail, head)]
        return any(a in (self.heads or {a}) and b in (self.tails or {b}) for a, b in pairs)


@dataclass(frozen=True, slots=True)
class AttributeType:
    id: int
    name: str
    choices: tuple[str, ...] = ()  # none: a flag
    labels: frozenset[str] = frozenset()  # whose spans may have it; empty: any

    def fits(self, label: str) -> bool:
        return not self.labels or label in self.labels


@dataclass(frozen=True, slots=True)
class RelatedSentence:
    """A stored sentence with the relations inside it, whose offsets count from its start."""

    sentence: Sentence
    relations: tuple[Relation, ...] = ()
    known: frozenset[str] = frozenset()  # the types for which it is done
    unchecked: frozenset[Relation] = frozenset()
    rejected: frozenset[Relation] = frozenset()


class Prediction(NamedTuple):
    suggestions: tuple[Suggestion, ...]
    uncertainty: float  # minus the log probability of the best path


def overlap(first: Range, second: Range) -> bool:
    return first.start < second.end and second.start < first.end


def shifted(spans: Iterable[Span], by: int) -> tuple[Span, ...]:
    return tuple(Span(start + by, end + by, label) for start, end, label in spans)


def trimmed(text: str, span: Span) -> Span | None:
    """The span without white space at its edges, or None if nothing else is in it."""
    inside = text[span.start : span.end]
    length = len(inside.strip())
    if length == span.end - span.start:
        return span if length else None
    start = span.start + len(inside) - len(inside.lstrip())
    return Span(start, start + length, span.label) if length else None

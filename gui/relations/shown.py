"""The relations, attributes and fragments of the sentences on screen, read a document at a time."""

from bisect import bisect_right
from collections import defaultdict
from typing import NamedTuple

from kinner.core.text.reading import read_part
from kinner.core.values import Relation, Sentence, Span, Structure, shifted
from kinner.gui.canvas.arcs import Arc, Decor
from kinner.gui.canvas.positions import displayed
from kinner.storage.annotations.labels import COLORS
from kinner.storage.annotations.relating import Structured, has_structures, read_structured
from kinner.storage.annotations.relation_types import list_attribute_types, list_relation_types
from kinner.storage.project import Project

_KEPT = 200  # documents
_LONGEST_QUOTE = 12
_NOTHING, _PLAIN = Structured("", Structure(), ()), Decor()


class _Document(NamedTuple):
    stored: Structured
    relations: dict[int, list[Relation]]  # by the id of each sentence with one of their ends


class Shown:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._documents: dict[int, _Document] = {}
        self._decors: dict[tuple[int, bool], tuple[Sentence, Decor]] = {}
        self.forget()

    def forget(self) -> None:
        self._documents.clear()
        self._decors.clear()
        self._used = has_structures(self._project)
        self.types = {it.name: it for it in list_relation_types(self._project) if self._used}
        self.attribute_types = list_attribute_types(self._project) if self._used else []

    def structure(self, sentence: Sentence) -> Structure:
        return self._document(sentence).stored.structure

    def sentence_of(self, sentence: Sentence, span: Span) -> int:
        """The id of the sentence in which a span of the same document lies."""
        return _sentence_at(self._document(sentence).stored, span.start)

    def wording(self, sentence: Sentence, span: Span) -> str:
        stored = self._document(sentence).stored
        parts = stored.structure.fragments.get(span) or [span[:2]]
        return displayed("…".join(read_part(stored.text, *it) for it in parts))

    def relations(self, sentence: Sentence) -> list[Relation]:
        """Those with an end in the sentence. A suggestion goes when one of its ends does."""
        offered = self.structure(sentence).suggested
        marks = (*sentence.spans, *(it.span for it in sentence.suggestions))
        present = set(shifted(marks, sentence.start))
        return [
            it
            for it in self._document(sentence).relations.get(sentence.id, ())
            if all(end in present for end in it[:2] if sentence.start <= end.start < sentence.end)
            and not (sentence.audit and not sentence.done and it in offered)
        ]

    def is_done(self, sentence: Sentence) -> bool:
        known = (self.structure(sentence).done or {}).get((sentence.start, sentence.end))
        return bool(known and known.issuperset(self.types))

    def color(self, relation: Relation) -> str:
        return COLORS[(self.types[relation.type].id - 1) % len(COLORS)]

    def caption(self, sentence: Sentence, relation: Relation) -> str:
        """Its type, with a model's confidence or the mark of what nobody checked."""
        structure = self.structure(sentence)
        if (sure := structure.suggested.get(relation)) is not None:
            return f"{relation.type} {sure:.0%}"
        return relation.type + " ?" * (relation in structure.unchecked)

    def decor(self, sentence: Sentence, arcs: bool) -> Decor:
        if not self._used:
            return _PLAIN
        known = self._decors.get((sentence.id, arcs))
        if known is None or known[0] is not sentence:
            known = self._decors[sentence.id, arcs] = sentence, self._decor(sentence, arcs)
        return known[1]

    def _decor(self, sentence: Sentence, arcs: bool) -> Decor:
        structure, by = self.structure(sentence), sentence.start
        fragments, attributes = [], []
        for span, placed in zip(sentence.spans, shifted(sentence.spans, by), strict=True):
            if parts := structure.fragments.get(placed):
                fragments.append((span, tuple((start - by, end - by) for start, end in parts)))
            if values := structure.attributes.get(placed):
                attributes.append((span, " · ".join(it or name for name, it in values.items())))
        drawn = tuple(self._arc(sentence, it) for it in self.relations(sentence)) if arcs else ()
        return Decor(drawn, tuple(fragments), tuple(attributes), self.is_done(sentence))

    def _arc(self, sentence: Sentence, relation: Relation) -> Arc:
        own = relation.shifted(-sentence.start)
        head, tail = (it if 0 <= it.start < len(sentence.text) else None for it in own[:2])
        text, directed = self.caption(sentence, relation), self.types[relation.type].directed
        if not (head and tail):
            other = self.wording(sentence, relation.tail if head else relation.head)
            other = other[:_LONGEST_QUOTE] + "…" * (len(other) > _LONGEST_QUOTE)
            text += f" {('→' if head else '←') if directed else '↔'} {other}"
        suggested = relation in self.structure(sentence).suggested
        return Arc(relation, head, tail, text, self.color(relation), directed, suggested)

    def _document(self, sentence: Sentence) -> _Document:
        if (id_ := sentence.document_id) not in self._documents:
            if len(self._documents) > _KEPT:
                self.forget()
            stored = (self._used and read_structured(self._project, id_)) or _NOTHING
            relations = defaultdict(list)
            for it in sorted((*stored.structure.relations, *stored.structure.suggested)):
                ends = {_sentence_at(stored, end.start) for end in it[:2]}
                for sentence_id in ends if it.type in self.types else ():
                    relations[sentence_id].append(it)
            self._documents[id_] = _Document(stored, relations)
        return self._documents[id_]


def _sentence_at(stored: Structured, position: int) -> int:
    return stored.sentences[bisect_right(stored.sentences, position, key=lambda it: it[0]) - 1][1]

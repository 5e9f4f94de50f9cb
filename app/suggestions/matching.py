"""Suggestions that need no model: from the user's own spans, dictionaries and patterns."""

import threading
from collections import Counter
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from kinner.core.entities.names import Identity, is_banned, name_key
from kinner.core.messages import UserError
from kinner.core.progress import SILENT, Progress
from kinner.core.text.matching import Matcher, Pattern, longest
from kinner.core.text.reading import read, read_part
from kinner.core.values import Maker, Origin, Sentence, Span, Suggestion, overlap
from kinner.storage.annotations.dictionaries import dictionary_terms, list_patterns, term_origins
from kinner.storage.annotations.labelled_strings import Verdicts, verdicts
from kinner.storage.annotations.register import list_banned
from kinner.storage.documents.loading import iter_sentences
from kinner.storage.project import Change, Project, Topic

_EVERYWHERE = frozenset({Topic.LABELS, Topic.SOURCES})
_OWN = frozenset({Topic.SPANS, Topic.REJECTIONS, Topic.SENTENCES, Topic.DOCUMENTS}) | _EVERYWHERE
_TERMS = frozenset({Topic.TERMS, Topic.DICTIONARIES, Topic.LABELS})
_PATTERNS = frozenset({Topic.PATTERNS, Topic.LABELS})
_BANS = frozenset({Topic.BANNED_NAMES, Topic.LABELS})
SOURCES = _OWN | _TERMS | _PATTERNS | _BANS  # the tables whose changes matter
_FEW_DOCUMENTS = 200
_STRIKES = 2  # a busy machine can make a good pattern miss its time once
_TRIED_SENTENCES, _SHOWN_SENTENCES = 3000, 100


class Trial(NamedTuple):
    matches: int
    tried: int
    shown: tuple[Sentence, ...]  # some sentences, with only the matches marked


def try_pattern(
    project: Project, expression: str, label: str, progress: Progress = SILENT
) -> Trial:
    """What a pattern finds in the project's first sentences."""
    pattern = Pattern(expression, label)
    matches, tried, shown = 0, 0, list[Sentence]()
    for sentence in islice(iter_sentences(project), _TRIED_SENTENCES):
        progress.check()
        try:
            found = tuple(pattern.find_all(sentence.text))
        except TimeoutError:
            raise UserError(
                "This pattern is too slow. Avoid a repeat inside a repeat, such as (a+)+."
            ) from None
        matches, tried = matches + len(found), tried + 1
        if found and len(shown) < _SHOWN_SENTENCES:
            shown.append(replace(sentence, spans=found, suggestions=()))
    return Trial(matches, tried, tuple(shown))


class Matches:
    """`update` reads the project and belongs on a thread. The rest is quick and reads nothing."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._updating = threading.Lock()
        self._by_document: dict[int, Verdicts] = {}
        self._total: Counter[tuple[str, str]] = Counter()
        self._own_terms: dict[str, str] = {}
        self._own = self._terms = Matcher({})
        self._term_origins: dict[str, Origin] = {}
        self._patterns: list[Pattern] = []
        self._banned: set[Identity] = set()
        self._timeouts: Counter[str] = Counter()

    def update(self, change: Change | None = None) -> bool:
        """Follow a change, or read everything. Returns whether the matches may now differ."""
        tables = change.tables if change else SOURCES
        with self._updating:
            if tables & _TERMS:
                self._term_origins = {read(t): it for t, it in term_origins(self._project).items()}
                self._terms = Matcher(dictionary_terms(self._project))
            if tables & _PATTERNS:
                stored = list_patterns(self._project)
                self._patterns = [Pattern(text, label) for _, text, label in stored]
            if tables & _BANS:
                self._banned = {(name_key(it), label) for it, label in list_banned(self._project)}
            few = change and not tables & _EVERYWHERE and len(change.documents) <= _FEW_DOCUMENTS
            documents = change.documents if change and few else frozenset()
            learned = bool(tables & _OWN) and self._learn(documents)
        return learned or bool(tables & (_TERMS | _PATTERNS | _BANS))

    def find(self, text: str) -> list[Span]:
        return longest(self._candidates(text))

    def added_to(self, sentence: Sentence) -> Sentence:
        """The sentence with its matches as suggestions, wherever the model has none."""
        if sentence.audit or (sentence.done and not sentence.unknown):
            return sentence
        modelled = sentence.suggestions
        sources = self._candidates(sentence.text)
        found = longest(
            span
            for span in sources
            if not (self._banned and is_banned(sentence.text, span, self._banned))
            if sentence.awaits(Suggestion(*span)) and not any(overlap(span, s) for s in modelled)
        )
        if not found:
            return sentence
        offered = sorted([*modelled, *(Suggestion(*it) for it in found)], key=lambda it: it.span)
        origins = {span: origin for span in found if (origin := sources[span])}
        return replace(
            sentence, suggestions=tuple(offered), origins={**sentence.origins, **origins}
        )

    def too_slow(self, expression: str) -> bool:
        """Whether a pattern is left out, until it is edited or the project is opened again."""
        return self._timeouts[expression] >= _STRIKES

    def _candidates(self, text: str) -> dict[Span, Origin | None]:
        """Of equal matches the first wins: the user's own label, a dictionary's, a pattern's."""
        found: dict[Span, Origin | None] = dict.fromkeys(self._own.find_all(text))
        for span in self._terms.find_all(text):
            found.setdefault(span, self._term_origins.get(read_part(text, span.start, span.end)))
        for pattern in self._patterns:
            if not self.too_slow(pattern.expression):
                try:
                    for span in pattern.find_all(text):
                        found.setdefault(span, Origin(Maker.DICTIONARY, pattern.expression))
                except TimeoutError:
                    self._timeouts[pattern.expression] += 1
        return found

    def _learn(self, document_ids: frozenset[int]) -> bool:
        if not document_ids:
            self._by_document, self._total = {}, Counter()
        for id_ in document_ids:
            for text, label, vote in self._by_document.pop(id_, ()):
                self._total[text, label] -= vote
        for id_, found in verdicts(self._project, document_ids).items():
            self._by_document[id_] = found
            for text, label, vote in found:
                self._total[text, label] += vote
        # One character alone (京, 王) is mostly part of some other word.
        ranked = reversed(self._total.most_common())
        own = {text: label for (text, label), votes in ranked if votes > 0 and len(text) > 1}
        if own == self._own_terms:
            return False
        self._own_terms, self._own = own, Matcher(own)
        return True

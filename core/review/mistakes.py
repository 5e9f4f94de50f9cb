"""Likely mistakes in the user's own labels, each with a fix and the reasons for it.

Every source of evidence gives log odds that the fix is better than what is there. They add up.
"""

import math
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from kinner.core.messages import Message
from kinner.core.scoring.estimate import Opinion, closest
from kinner.core.text.matching import Matcher
from kinner.core.text.reading import Reading, read_part
from kinner.core.text.segmenting import segment
from kinner.core.text.tokens import flatten, tokenize
from kinner.core.values import Sentence, Span, overlap

# For each kind of fix, its prior log odds and the weight of a model's evidence. These and the
# other weights were set on errors planted in the training files of three Chinese corpora.
_KINDS = {"add": (-4.0, 0.7), "remove": (-6.5, 0.4), "relabel": (-4.5, 0.3), "move": (-7.0, 0.35)}
_USAGE_WEIGHT = 0.7
_CLASSIFIER_WEIGHT = 0.25
_EDGE_ODDS = 2.3
_LEAST_ODDS = -3.0
_UNPREDICTED = 0.05  # the chance of a span that is not on the model's best path
_PRECEDENTS = 5
_NEAR = 2  # characters by which an edge may have slipped
_BRACKETS = dict(zip("(（[【《“「", ")）]】》”」", strict=True))


class Fix(NamedTuple):
    old: Span | None  # None: a span is missing
    new: Span | None  # None: the span should go

    @property
    def kind(self) -> str:
        if not (self.old and self.new):
            return "remove" if self.old else "add"
        return "relabel" if self.old[:2] == self.new[:2] else "move"

    @property
    def place(self) -> Span:
        span = self.old or self.new
        assert span
        return span


class Mistake(NamedTuple):
    sentence: Sentence
    fix: Fix
    odds: float
    reasons: tuple[Message, ...]
    precedents: tuple[int, ...]  # other sentences that are labelled as the fix would have it


class _Evidence(NamedTuple):
    odds: float
    reason: Message


class _Usage:
    """How each labelled string is treated wherever it occurs."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self._places: dict[tuple[str, str | None], list[int]] = defaultdict(list)
        for sentence in sentences:
            for start, end, label in sentence.spans:
                self._places[read_part(sentence.text, start, end), label].append(sentence.id)
        commonest_last = sorted(self._places, key=lambda key: len(self._places[key]))
        matcher = Matcher({string: label for string, label in commonest_last if label})
        self.matches = {it.id: list(matcher.find_all(it.text)) for it in sentences}
        for sentence in sentences:
            for span in self.matches[sentence.id]:
                if _is_unmarked(sentence, span):
                    self._places[read_part(sentence.text, *span[:2]), None].append(sentence.id)

    def like(self, text: str, span: Span | None, place: Span) -> list[int]:
        """The sentences that have `span`'s string with its label, or else `place`'s unmarked."""
        start, end, _ = span or place
        return self._places.get((read_part(text, start, end), span.label if span else None), [])


def likely_mistakes(
    sentences: Sequence[Sentence],
    opinions: Mapping[int, Opinion],
    guesses: Mapping[tuple[int, Span], Mapping[str, float]],
) -> list[Mistake]:
    """Likeliest first, one for each place. `guesses` are a classifier's labels for each span."""
    usage = _Usage(sentences)
    mistakes: list[Mistake] = []
    for sentence in sentences:
        opinion = opinions.get(sentence.id, Opinion())
        weighed = []
        for fix in dict.fromkeys(_fixes(sentence, opinion, usage)):
            evidence = [
                *_by_model(fix, opinion),
                *_by_usage(sentence.text, fix, usage),
                *_by_edges(sentence.text, fix),
                *_by_classifier(fix, guesses.get((sentence.id, fix.place), {})),
            ]
            odds = _KINDS[fix.kind][0] + sum(it.odds for it in evidence)
            reasons = tuple(it.reason for it in evidence if it.odds > 0)
            if odds >= _LEAST_ODDS and reasons:
                alike = set(usage.like(sentence.text, fix.new, fix.place)[:_PRECEDENTS])
                precedents = tuple(sorted(alike - {sentence.id}))
                weighed.append(Mistake(sentence, fix, odds, reasons, precedents))
        kept: list[Mistake] = []
        for mistake in sorted(weighed, key=lambda it: -it.odds):
            if not any(overlap(mistake.fix.place, other.fix.place) for other in kept):
                kept.append(mistake)
        mistakes += (it for it in kept if not is_dismissed(sentence, it.fix))
    return sorted(mistakes, key=lambda it: -it.odds)


def is_dismissed(sentence: Sentence, fix: Fix) -> bool:
    """Saying "it is right" is stored as a rejection of the fix's span."""
    return (fix.new or fix.old) in sentence.rejected


def is_open(sentence: Sentence, mistake: Mistake) -> bool:
    """Whether `sentence`, as it is now, still has the mistake."""
    old, new = mistake.fix
    if sentence.text != mistake.sentence.text or is_dismissed(sentence, mistake.fix):
        return False
    return old in sentence.spans if old else bool(new and _is_unmarked(sentence, new))


def _is_unmarked(sentence: Sentence, span: Span) -> bool:
    known = sentence.done and span.label not in sentence.unknown
    return known and not any(overlap(span, other) for other in sentence.spans)


def _fixes(sentence: Sentence, opinion: Opinion, usage: _Usage) -> Iterator[Fix]:
    own = flatten(sentence.spans)
    predicted = [suggestion.span for suggestion in opinion.predicted]
    for missed in (*predicted, *usage.matches[sentence.id]):
        if _is_unmarked(sentence, missed):
            yield Fix(None, missed)
    for old in own:
        near = (
            span
            for span in usage.matches[sentence.id]
            if overlap(span, old) and _distance(span, old) <= _NEAR
        )
        rival = closest(old, predicted)
        if not rival:
            yield Fix(old, None)
        for new in (rival, *near, *_tidied(sentence.text, old)):
            crowded = new and any(overlap(new, other) for other in own if other != old)
            if new and new not in sentence.spans and not crowded:
                yield Fix(old, new)


def _by_model(fix: Fix, opinion: Opinion) -> Iterator[_Evidence]:
    if not opinion.predicted and not opinion.own:
        return
    chances = {it.span: it.confidence or 0.0 for it in (*opinion.predicted, *opinion.own)}
    old, new = (chances.get(span) if span else None for span in fix)
    if new is not None:
        reason = Message("A model that never saw this sentence is {p:.0%} sure of the fix.", p=new)
    else:
        reason = Message("A model that never saw this sentence finds the span unlikely.")
    _, weight = _KINDS[fix.kind]
    if fix.old is None:
        yield _Evidence(weight * _log_ratio(new or _UNPREDICTED, 1 - (new or 0)), reason)
    elif old is not None:
        rest = (1 - old) * (_UNPREDICTED if fix.new else 1)
        yield _Evidence(weight * _log_ratio(new or rest, old), reason)


def _by_usage(text: str, fix: Fix, usage: _Usage) -> Iterator[_Evidence]:
    alike, support = (len(usage.like(text, span, fix.place)) for span in fix)
    against = max(0, alike - 1)  # less this very place
    start, end, label = fix.new or fix.place
    facts = {"text": read_part(text, start, end), "label": label, "count": support}
    if fix.new:
        reason = Message("You labelled “{text}” as {label} elsewhere: {count}×.", **facts)
    else:
        reason = Message("You left “{text}” unmarked elsewhere: {count}×.", **facts)
    yield _Evidence(_USAGE_WEIGHT * math.log((support + 0.5) / (against + 0.5)), reason)


def _by_edges(text: str, fix: Fix) -> Iterator[_Evidence]:
    if fix.old and fix.new and fix.kind == "move":
        mended = _stray_edges(text, fix.old) - _stray_edges(text, fix.new)
        reason = Message("An edge cuts a word or takes in punctuation.")
        yield _Evidence(_EDGE_ODDS * max(-1, min(1, mended)), reason)
        if _distance(fix.old, fix.new) == 1 and fix.old.label == fix.new.label:
            yield _Evidence(_EDGE_ODDS, Message("The edge may have slipped by one character."))


def _by_classifier(fix: Fix, chances: Mapping[str, float]) -> Iterator[_Evidence]:
    if fix.old and fix.new and fix.kind == "relabel" and chances:
        odds = _log_ratio(chances.get(fix.new.label, 0), chances.get(fix.old.label, 0))
        reason = Message("The name alone reads more like {label}.", label=fix.new.label)
        yield _Evidence(_CLASSIFIER_WEIGHT * odds, reason)


def _distance(first: Span, second: Span) -> int:
    return abs(first.start - second.start) + abs(first.end - second.end)


def _log_ratio(first: float, second: float) -> float:
    return math.log(max(first, 1e-5) / max(second, 1e-5))


def _stray_edges(text: str, span: Span) -> int:
    reading = Reading(text)
    inside = text[span.start : span.end]
    cuts = sum(edge not in _word_edges(reading.text) for edge in reading.from_source(*span[:2]))
    unpaired = any(inside.count(left) != inside.count(right) for left, right in _BRACKETS.items())
    return cuts + unpaired + sum(map(_is_separator, (inside[0], inside[-1])))


@lru_cache(maxsize=1)
def _word_edges(text: str) -> set[int]:
    return set(accumulate((len(word) for word, _ in segment(text)), initial=0))


def _is_separator(character: str) -> bool:
    return unicodedata.category(character) == "Po" and character not in "%#&@"


def _tidied(text: str, span: Span) -> Iterable[Span]:
    """The span with whole Latin words and numbers, and without separators at its edges."""
    reading = Reading(text)
    tokens = (reading.to_source(*it) for it in tokenize(reading.text))
    inside = [(start, end) for start, end in tokens if start < span.end and span.start < end]
    kept = [(start, end) for start, end in inside if not _is_separator(text[start])]
    return [Span(kept[0][0], kept[-1][1], span.label)] if kept else []

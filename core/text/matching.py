"""Finding known terms and regular expressions in a sentence's reading, at the stored offsets."""

import re
import time
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

import ahocorasick

from kinner.core.messages import UserError
from kinner.core.text.reading import Reading, read
from kinner.core.text.tokens import LETTERS
from kinner.core.values import Span, trimmed

PATTERN_SECONDS = 0.05  # for one pattern on one text
MAX_PATTERN_LENGTH = 2000
MAX_REPEAT = 100_000

_INSIDE_WORD = re.compile(f"(?<=[{LETTERS}0-9])[{LETTERS}0-9]")
_REPEAT = re.compile(
    r"(\\[a-zA-Z]|\]|\.)?\{(\d+)"
)  # what is not plainly one character may be a group
_TERMS_PER_AUTOMATON = 25_000  # building one holds the interpreter's lock, so each is kept small


class Matcher:
    """Finds `terms`, a map from text to label. Letter case counts."""

    def __init__(self, terms: Mapping[str, str]) -> None:
        self._automata = []
        pending = ((it, label) for term, label in terms.items() if (it := read(term)))
        while batch := list(islice(pending, _TERMS_PER_AUTOMATON)):
            automaton = ahocorasick.Automaton()
            for term, label in batch:
                automaton.add_word(term, (len(term), label))
            automaton.make_automaton()
            self._automata.append(automaton)

    def find(self, text: str) -> list[Span]:
        """The longest matches, in order. None overlaps another or cuts a Latin word."""
        return longest(self.find_all(text))

    def find_all(self, text: str) -> Iterator[Span]:
        """Every match that cuts no Latin word, nested ones too."""
        reading = Reading(text)
        for automaton in self._automata:
            for last, (length, label) in automaton.iter(reading.text):
                if whole_words(reading.text, last + 1 - length, last + 1):
                    yield Span(*reading.to_source(last + 1 - length, last + 1), label)


class Pattern:
    """A regular expression that cannot hang. A group named `entity` narrows what is marked."""

    def __init__(self, expression: str, label: str) -> None:
        import regex  # slow to import, and most projects have no pattern

        self.expression, self.label = expression, label
        _refuse_huge(expression)
        try:
            self._compiled = regex.compile(expression)
        except (regex.error, RecursionError, ValueError) as error:
            raise UserError("The pattern is not valid: {reason}.", reason=str(error)) from None
        self._group = "entity" if "entity" in self._compiled.groupindex else 0

    def find_all(self, text: str) -> list[Span]:
        """Raises TimeoutError if the pattern is too slow on this text."""
        reading = Reading(text)
        found = (trimmed(reading.text, Span(*it, self.label)) for it in self._ranges(reading.text))
        return [
            Span(*reading.to_source(span.start, span.end), self.label)
            for span in found
            if span and whole_words(reading.text, span.start, span.end)
        ]

    def _ranges(self, text: str) -> list[tuple[int, int]]:
        """The library's clock counts other threads' work too, so only this one's time condemns."""
        began, allowed = time.thread_time(), PATTERN_SECONDS
        while True:
            try:
                found = self._compiled.finditer(text, timeout=allowed, concurrent=True)
                return [match.span(self._group) for match in found]
            except TimeoutError:
                if time.thread_time() - began >= PATTERN_SECONDS:
                    raise
                allowed *= 2


def _refuse_huge(expression: str) -> None:
    """Compiling has no timeout, and it unrolls counted repeats, which multiply when nested."""
    if len(expression) > MAX_PATTERN_LENGTH:
        raise UserError(
            "A pattern may have {limit:,} characters. Put long lists in a dictionary.",
            limit=MAX_PATTERN_LENGTH,
        )
    of_groups, largest = 1, 1
    for single, count in _REPEAT.findall("".join(expression.split())):
        if single:
            largest = max(largest, int(count))
        else:
            of_groups *= max(1, int(count))
    if of_groups * largest > MAX_REPEAT:
        raise UserError("A pattern may repeat something {limit:,} times.", limit=MAX_REPEAT)


def whole_words(text: str, start: int, end: int) -> bool:
    """Whether neither edge is inside a run of Latin letters and digits."""
    return not (_INSIDE_WORD.match(text, start) or _INSIDE_WORD.match(text, end))


def longest(spans: Iterable[Span]) -> list[Span]:
    """From left to right, the longest span at each place. Of equals, the first given stays."""
    kept: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if not kept or kept[-1].end <= span.start:
            kept.append(span)
    return kept

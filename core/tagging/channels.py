"""What a network reads of each token besides an encoder's features: one string a channel."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain, pairwise, repeat, starmap
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from kinner.core.tagging.recipes import Recipe
from kinner.core.text.reading import Reading
from kinner.core.text.segmenting import Segmenter, segment
from kinner.core.text.tokens import Token, tokenize
from kinner.core.values import Sample, Span

UNKNOWN = 0  # the id, in every channel, of what training never saw
_DIGIT = re.compile(r"\d")


class Tokenized:
    """A sentence's `words` come from its reading; its `tokens` are their stored ranges."""

    __slots__ = ("_marks", "_ranges", "_text", "forms", "tokens", "words")

    def __init__(self, reading: Reading, ranges: list[Token]) -> None:
        text = self._text = reading.text
        self.tokens = self._ranges = ranges
        if text != reading.source:
            self.tokens = [reading.to_source(*it) for it in ranges]
        self.words = [text[start:end] for start, end in ranges]
        self.forms: list[str] = list(map(form, self.words))
        self._marks: list[tuple[str, str]] | None = None

    @property
    def marks(self) -> list[tuple[str, str]]:
        """For each token, its place in its Chinese word and that word's part of speech."""
        if self._marks is None:
            by_character = list(chain.from_iterable(starmap(_word_marks, segment(self._text))))
            self._marks = [by_character[start] for start, _ in self._ranges]
        return self._marks


def tokenized(sample: Sample, segmenter: Segmenter | None = None) -> Tokenized:
    """The tokens of a sample's reading, cut also at the edges of its spans."""
    split, reading = segmenter.tokenize if segmenter else tokenize, Reading(sample.text)
    spans = [Span(*reading.from_source(start, end), label) for start, end, label in sample.spans]
    return Tokenized(reading, split(reading.text, spans))


@lru_cache(maxsize=1 << 16)
def form(word: str) -> str:
    return _DIGIT.sub("0", unicodedata.normalize("NFKC", word).lower())


@lru_cache(maxsize=1 << 16)
def _shape(word: str) -> str:
    return "".join(unicodedata.category(character) for character in word[:2] + word[2:][-1:])


@lru_cache(maxsize=1 << 16)
def _word_marks(word: str, part: str) -> tuple[tuple[str, str], ...]:
    length = len(word)
    places = "S" if length == 1 else "B" + "M" * (length - 2) + "E"
    return tuple((f"{place}{min(length, 4)}", part) for place in places)


CHANNELS: dict[str, Callable[[Tokenized], Iterable[str]]] = {
    "form": lambda it: it.forms,
    "pair": lambda it: map(" ".join, pairwise([*it.forms, ""])),
    "pair_before": lambda it: map(" ".join, pairwise(["", *it.forms])),
    "before": lambda it: ["", *it.forms][:-1],
    "before2": lambda it: ["", "", *it.forms][:-2],
    "after": lambda it: [*it.forms, ""][1:],
    "after2": lambda it: [*it.forms, "", ""][2:],
    "shape": lambda it: map(_shape, it.words),
    "place": lambda it: map(itemgetter(0), it.marks),
    "part": lambda it: map(itemgetter(1), it.marks),
    "first2": lambda it: (word[:2] for word in it.forms),
    "first4": lambda it: (word[:4] for word in it.forms),
    "last2": lambda it: (word[-2:] for word in it.forms),
    "last3": lambda it: (word[-3:] for word in it.forms),
}
# Channels whose values are words, which a network could learn by heart.
LEXICAL = frozenset({"form", "pair", "first4"})

Vocabulary = dict[str, dict[str, int]]


def channels_for(recipe: Recipe, *, chinese: bool, encoder: bool) -> tuple[str, ...]:
    if recipe.learner == "hmm":
        return ("form",)
    if encoder:
        return ("shape", "place", "part") if chinese else ("shape",)
    # Without layers, a token sees only the context that it is handed.
    context = ("pair_before", "before", "before2", "after", "after2")
    around = context if recipe.learner == "crfsuite" else ()
    if chinese:
        return ("form", "pair", "shape", "place", "part", *around)
    return ("form", "shape", "first2", "first4", "last2", "last3", *around)


def build_vocabulary(channels: Iterable[str], texts: Sequence[Tokenized]) -> Vocabulary:
    """Sorted, and without pairs that occur once, so that a model's files spell out no text."""
    vocabulary = {}
    for name in channels:
        counts = Counter(chain.from_iterable(map(CHANNELS[name], texts)))
        least = 2 if name.startswith("pair") else 1
        vocabulary[name] = numbered(sorted(it for it, count in counts.items() if count >= least))
    return vocabulary


def numbered(values: Iterable[str]) -> dict[str, int]:
    return {value: number for number, value in enumerate(values, UNKNOWN + 1)}


def channel_ids(vocabulary: Vocabulary, texts: Sequence[Tokenized]) -> NDArray[np.int64]:
    """[all tokens, channels]"""
    columns = [
        np.fromiter(
            map(known.get, chain.from_iterable(map(CHANNELS[name], texts)), repeat(UNKNOWN)),
            dtype=np.int64,
        )
        for name, known in vocabulary.items()
    ]
    return np.stack(columns, axis=1)

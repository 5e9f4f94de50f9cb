"""Chinese words and their parts of speech, from jieba."""

from collections.abc import Iterable
from itertools import pairwise

from kinner.core.text.matching import Matcher
from kinner.core.text.tokens import Token
from kinner.core.values import Span


def segment(text: str) -> list[tuple[str, str]]:
    """(word, part of speech) pairs whose words join up to `text`."""
    import rjieba  # loads its dictionary

    return list(rjieba.tag(text))


class Segmenter:
    """Words as tokens. The terms of a user dictionary stay whole."""

    def __init__(self, terms: Iterable[str]) -> None:
        self.terms = sorted(set(terms))
        self._matcher = Matcher(dict.fromkeys(self.terms, ""))

    def tokenize(self, text: str, spans: Iterable[Span] = ()) -> list[Token]:
        edges = [0]
        for word, _ in segment(text):
            edges.append(edges[-1] + len(word))
        cuts = set(edges)
        for start, end, _ in self._matcher.find(text):
            cuts.difference_update(range(start, end))
            cuts.update((start, end))
        ranges = pairwise(sorted(cuts.union(*(span[:2] for span in spans))))
        return [(start, end) for start, end in ranges if not text[start:end].isspace()]

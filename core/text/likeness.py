"""Recognising another version of a text, such as one with a typo fixed or a part of it."""

from collections import Counter
from collections.abc import Iterable

import regex

_WORD = regex.compile(r"[\w--\p{Han}]+|\w", regex.V1)  # each Chinese character is one
_RUN = 3  # words


class Likeness:
    def __init__(self, texts: Iterable[str]) -> None:
        self._holder = {run: number for number, text in enumerate(texts) for run in _runs(text)}

    def share(self, text: str) -> float:
        """The most of `text`'s runs of words that one of the texts has, from 0 to 1."""
        runs = _runs(text)
        holders = Counter(self._holder[run] for run in runs if run in self._holder)
        return max(holders.values(), default=0) / max(len(runs), 1)


def _runs(text: str) -> set[int]:
    words = _WORD.findall(text.casefold())
    return {hash(tuple(words[at : at + _RUN])) for at in range(len(words) - _RUN + 1)}

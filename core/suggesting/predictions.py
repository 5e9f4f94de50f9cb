"""A file's predictions, looked up by the text that they are about."""

import hashlib
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

from kinner.core.suggesting.locating import Squeezed
from kinner.core.text.sentences import split_sentences
from kinner.core.values import Document, Suggestion

type _Numbered = tuple[int, Suggestion]  # at offsets in a squeezed text; the number counts it once

_TELLING = 8  # characters; a shorter record must end with a sentence, or it would fit by chance


class Predictions:
    """A record may be spaced, wrapped and cut into sentences otherwise than the project's text."""

    def __init__(self, records: Iterable[Document]) -> None:
        self._count = 0
        self._placed: set[int] = set()
        self._about: dict[bytes, list[_Numbered]] = defaultdict(list)  # by a squeezed text's hash
        # By their opening, the texts' lengths with their endings: only these are worth hashing.
        self._shapes: dict[str, dict[int, set[str]]] = defaultdict(lambda: defaultdict(set))
        for record in records:
            self._add(record)

    @property
    def unplaced(self) -> int:
        """How many have fitted none of the sentences that `place` was given."""
        return self._count - len(self._placed)

    def place(self, sentences: Sequence[str]) -> list[list[Suggestion]]:
        """What the file says about each of a document's sentences."""
        squeezed = [Squeezed(text) for text in sentences]
        edges = list(accumulate((len(it.text) for it in squeezed), initial=0))
        parts = _parted(self._found("".join(it.text for it in squeezed), edges), edges)
        self._placed.update(number for part in parts for number, _ in part)
        return [
            [Suggestion(*it.to_source(s.start, s.end), s.label, s.confidence) for _, s in part]
            for it, part in zip(squeezed, parts, strict=True)
        ]

    def _found(self, text: str, edges: list[int]) -> Iterator[_Numbered]:
        """From each sentence's start, takes the longest record that fits, and goes on after it."""
        at = 0
        while at < len(text):
            edge = edges[bisect_right(edges, at)]
            ends = [
                at + length
                for length, endings in self._shapes.get(text[at : at + _TELLING], {}).items()
                if at + length <= len(text)
                and text[at + length - _TELLING : at + length] in endings
            ]
            ends.sort(reverse=True)
            end = next((it for it in ends if _key(text[at:it]) in self._about), edge)
            yield from _moved(self._about.get(_key(text[at:end]), ()), at)
            at = end

    def _add(self, record: Document) -> None:
        # Where a span is a suggestion too, the suggestion has the confidence.
        offered = dict.fromkeys(record.spans) | {s.span: s.confidence for s in record.suggestions}
        squeezed = Squeezed(record.text)
        numbered = [
            (number, Suggestion(*squeezed.from_source(start, end), label, sure))
            for number, ((start, end, label), sure) in enumerate(offered.items(), self._count)
        ]
        self._count += len(numbered)
        numbered = [(number, it) for number, it in numbered if it.start < it.end]
        self._keep(squeezed.text, numbered)
        # Its sentences still fit where the rest of the document has changed.
        ends = (squeezed.from_source(*it)[1] for it in split_sentences(record.text, offered))
        if len(edges := [0, *ends]) > 2:
            for (start, end), part in zip(pairwise(edges), _parted(numbered, edges), strict=True):
                self._keep(squeezed.text[start:end], part)

    def _keep(self, text: str, numbered: list[_Numbered]) -> None:
        self._about[_key(text)] += numbered
        if len(text) >= _TELLING:
            self._shapes[text[:_TELLING]][len(text)].add(text[-_TELLING:])


def _parted(numbered: Iterable[_Numbered], edges: list[int]) -> list[list[_Numbered]]:
    """Those between each two edges, at offsets from the first. One across an edge is left out."""
    parts: list[list[_Numbered]] = [[] for _ in edges[1:]]
    for number, it in numbered:
        index = bisect_right(edges, it.start) - 1
        if index < len(parts) and it.end <= edges[index + 1]:
            parts[index] += _moved([(number, it)], -edges[index])
    return parts


def _moved(numbered: Iterable[_Numbered], by: int) -> list[_Numbered]:
    return [(number, it._replace(start=it.start + by, end=it.end + by)) for number, it in numbered]


def _key(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=16).digest()

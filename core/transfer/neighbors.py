"""What neighbors add to the training set. The preview and the fit both go through here."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from kinner.core.text.reading import Reading, read
from kinner.core.text.tokens import tokenize
from kinner.core.values import Sample, Sentence

LabelMap = Mapping[str, str | None]  # general type -> the user's label; None: do not use


class Neighbor(NamedTuple):
    sentence: Sentence
    distance: float
    rank: int  # borrowed from this K on


def union(neighbors: Iterable[Sequence[Neighbor]], k: int) -> list[Sentence]:
    """The sentences within rank `k`, each text once."""
    found = {read(n.sentence.text): n.sentence for near in neighbors for n in near if n.rank <= k}
    return sorted(found.values(), key=lambda sentence: sentence.id)


def borrowed_sample(sentence: Sentence, label_map: LabelMap) -> Sample:
    """A general sentence in the user's labels. On the labels it has no type for, it is silent."""
    targets = [(span, label_map.get(span.label)) for span in sentence.spans]
    known = filter(None, label_map.values()) if sentence.done else ()
    return Sample(
        sentence.text,
        tuple(span._replace(label=target) for span, target in targets if target),
        frozenset(known),
        tuple(span for span, target in targets if not target),
    )


def entity_counts(samples: Iterable[Sample]) -> Counter[str]:
    return Counter(span.label for sample in samples for span in sample.spans)


def shared_wording(text: str, other: str) -> list[tuple[int, int]]:
    """The ranges of `text` made of token pairs, or longer words, that `other` has too."""

    def grams(source: str) -> list[tuple[str, int, int]]:
        tokens = [(s, e) for s, e in tokenize(source) if source[s].isalnum()]
        pairs = [(a[0], b[1]) for a, b in pairwise(tokens) if not source[a[1] : b[0]].strip()]
        ranges = sorted(pairs + [(s, e) for s, e in tokens if e - s > 3])
        return [(source[s:e].lower(), s, e) for s, e in ranges]

    wanted = {gram for gram, _, _ in grams(read(other))}
    reading = Reading(text)
    merged: list[tuple[int, int]] = []
    for gram, start, end in grams(reading.text):
        if gram not in wanted:
            continue
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return [reading.to_source(*it) for it in merged]

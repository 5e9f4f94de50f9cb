"""What to label next: the sentences that teach most for the effort of reading them."""

import heapq
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from kinner.core.text.reading import read, read_part
from kinner.core.text.tokens import words
from kinner.core.values import Sentence

BATCH = 20
AUDIT_RESERVE = 200
_ENOUGH_AUDITS = 200
_ONE_AUDIT_IN = 7  # a random sentence teaches less than a chosen one; this many give ±6 by 1,000
SENTENCE_EFFORT = 10  # taking in and confirming a sentence costs as much as this many characters
ENTITY_WORTH = 0.5  # in uncertainty: even an entity that the model has found teaches something
_SURE = 0.9


def audits_due(count: int, drawn: int) -> int:
    """How many of the next `count` sentences are audits, after `drawn` earlier ones."""
    return math.ceil(count / _ONE_AUDIT_IN) if drawn < _ENOUGH_AUDITS else count // 20


def at_random(ids: Iterable[int], count: int) -> list[int]:
    """The start of one fixed random order, so a later draw goes on where the last one ended."""
    return heapq.nsmallest(count, ids, key=lambda id_: id_ * 2654435761 % 2**32)


def diverse(candidates: Sequence[Sentence], labelled: Iterable[Sentence], count: int) -> list[int]:
    """Before there is a model: cover the wordings that recur in the text and are not labelled."""
    pairs = [_pairs(sentence.text) for sentence in candidates]
    frequency = Counter(pair for found in pairs for pair in found)
    worth = [{pair: math.log(frequency[pair] + 0.1) for pair in found} for found in pairs]
    seen = Counter(pair for sentence in labelled for pair in _pairs(sentence.text))
    return _greedy(candidates, worth, seen, count)


def uncertain(
    candidates: Sequence[Sentence], labelled: Iterable[Sentence], count: int
) -> list[int]:
    """A sentence's worth is shared out among its doubtful strings, so few come twice."""
    worth = []
    for sentence in candidates:
        doubts = {
            read_part(sentence.text, start, end): 1 - confidence
            for start, end, _, confidence in sentence.suggestions
            if confidence is not None and confidence < _SURE
        } or {sentence.text: 1.0}
        whole = (sentence.uncertainty or 0) + ENTITY_WORTH * len(sentence.suggestions)
        scale = whole / sum(doubts.values())
        worth.append({string: doubt * scale for string, doubt in doubts.items()})
    seen = Counter({read_part(s.text, start, end) for s in labelled for start, end, _ in s.spans})
    return _greedy(candidates, worth, seen, count)


def mixed(chosen: Sequence[int], audits: Sequence[int]) -> list[int]:
    """The audits spread evenly among the others."""
    places = [((i + 0.5) / len(ids), id_) for ids in (chosen, audits) for i, id_ in enumerate(ids)]
    return [id_ for _, id_ in sorted(places)]


def _pairs(text: str) -> set[str]:
    return set(map(" ".join, pairwise(words(read(text).lower()))))


def _greedy(
    candidates: Sequence[Sentence], worth: list[dict[str, float]], seen: Counter[str], count: int
) -> list[int]:
    """A feature's worth halves whenever it is seen. It only falls, so stale scores are bounds."""

    def cost(index: int) -> float:
        left = math.fsum(value * 0.5 ** seen[feature] for feature, value in worth[index].items())
        return -left / (len(candidates[index].text) + SENTENCE_EFFORT)

    heap = sorted((cost(index), index) for index in range(len(candidates)))
    chosen: dict[str, int] = {}
    while heap and len(chosen) < count:
        bound, index = heapq.heappop(heap)
        if cost(index) > bound:
            heapq.heappush(heap, (cost(index), index))
        elif candidates[index].text not in chosen:
            chosen[candidates[index].text] = candidates[index].id
            seen.update(worth[index].keys())
    return list(chosen.values())

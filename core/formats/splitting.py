"""Sharing documents out among train, dev and test, so that each keeps its side for good."""

import pickle
import random
from array import array
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import IO

from kinner.core.values import Document

_LONGEST_ROUND = 1000

type Numbering = Callable[[Document], int]


def split(
    documents: Iterable[Document],
    shares: tuple[float, ...],
    seed: int,
    numbering: Numbering | None,
    spool: IO[bytes],
) -> Iterator[Iterator[Document]]:
    """The documents of each share above zero. They wait their turn in `spool`.

    A document's side depends only on the seed and its number, which by default is its position.
    """
    shares = tuple(filter(None, shares))
    size = len(_round(shares, seed, 0))
    places = [array("q") for _ in shares]
    for position, document in enumerate(documents):
        turn, seat = divmod(numbering(document) if numbering else position, size)
        places[_round(shares, seed, turn)[seat]].append(spool.tell())
        pickle.dump(document, spool)

    def part(starts: Iterable[int]) -> Iterator[Document]:
        for start in starts:
            spool.seek(start)
            yield pickle.load(spool)

    return map(part, places)


@lru_cache(maxsize=16)
def _round(shares: tuple[float, ...], seed: int, turn: int) -> list[int]:
    """The sides of a run of numbers that is just long enough to hold the exact shares."""
    exact = [Fraction(it / sum(shares)).limit_denominator(_LONGEST_ROUND) for it in shares]
    size = min(lcm(*(it.denominator for it in exact)), _LONGEST_ROUND)
    sides = [side for side, it in enumerate(exact) for _ in range(max(1, round(it * size)))]
    random.Random(f"{seed} {turn}").shuffle(sides)
    if turn:
        return sides
    first = list(dict.fromkeys(sides))  # so that no part of a small project stays empty
    for side in first:
        sides.remove(side)
    return first + sides

"""Scores for relations: one is right if its type, its direction and both its spans are."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from kinner.core.scoring.counts import Counts, count
from kinner.core.values import Relation, Sentence


def comparable_relations(
    relations: Iterable[Relation], known: Container[str], undirected: Container[str]
) -> set[Relation]:
    """Those of the types that were checked for, each without a direction spelled in one way."""
    kept = (it for it in relations if it.type in known)
    return {min(it, it.reversed()) if it.type in undirected else it for it in kept}


class HeldOutRelations(NamedTuple):
    """A sentence's relations, and those of a model that was given its spans but never saw it."""

    sentence: Sentence
    gold: set[Relation]
    predicted: dict[Relation, float]

    def counts(self, kind: str | None = None) -> Counts:
        sides = (self.gold, self.predicted)
        return count(*([it for it in side if kind in (None, it.type)] for side in sides))

"""What is kept of a merge: how far each person had come, and how far they agreed."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from kinner.core.teamwork.agreement import Agreement, Score, agreement
from kinner.core.values import Sentence

YOU = ""  # the user, among the names of people


class Workload(NamedTuple):
    person: str
    sentences: int  # that they were given to do
    done: int | None  # None: their file has not come back


class Pair(NamedTuple):
    first: str
    second: str
    agreement: Agreement


@dataclass(frozen=True)
class Round:
    people: list[Workload] = field(default_factory=list)
    pairs: list[Pair] = field(default_factory=list)
    taken: list[int] = field(default_factory=list)  # sentences that the user had not done first
    relations: list[Score] = field(default_factory=list)  # the last is for all types
    related: list[int] = field(default_factory=list)  # as `taken`, for relations


def team_agreement(
    work: Mapping[str, Mapping[int, Sentence]], labels: Collection[str]
) -> tuple[Agreement, list[Pair]]:
    """The agreement of all together, and of each two. `work` has each one's sentences by id.

    Among three or more, every two versions of a sentence are pooled, both ways round. That makes
    F1 the pairwise F1, and kappa Fleiss's.
    """
    pairs, pooled = [], []
    for first, second in combinations(work, 2):
        both = [(it, work[second][id_]) for id_, it in work[first].items() if id_ in work[second]]
        pairs.append(Pair(first, second, agreement(both, labels)))
        pooled += both
    if len(pairs) == 1:
        return pairs[0].agreement, pairs
    overall = agreement([*pooled, *((second, first) for first, second in pooled)], labels)
    return overall, [pair for pair in pairs if pair.agreement.sentences]

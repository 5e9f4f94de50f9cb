"""Which names may mean the same: by shared characters, abbreviation, company suffix or acronym.

Each name is compared only with the few that share its rarer parts, so time grows about linearly.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from math import hypot
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from kinner.core.entities.acronyms import Scored, acronym_pairs
from kinner.core.entities.name_units import Name, parse_name
from kinner.core.progress import SILENT, Progress

_NEAREST = 10  # names that are compared closely with each
_COMMON = 400  # a part that more names have is not used to find them
_ROWS_AT_ONCE = 2000
_PAIRS_AT_ONCE = _NEAREST * _ROWS_AT_ONCE
_GRAM = 4  # letters
_ABBREVIATION = 5  # the most characters of a Chinese one

type Scores = dict[tuple[int, int], float]  # by two indexes, the lower first


class Likeness(NamedTuple):
    """What speaks for and against two names."""

    cosine: float  # of TF-IDF vectors of their parts
    evidence: float  # grows with the number and rarity of the parts that both have
    behind: float  # how much better either name matches a third one
    brief: float  # the shorter could be a Chinese abbreviation
    in_order: float  # if so, the share of its characters that the longer has in that order
    abbreviates: float  # it has them all
    full_and_short: float  # how far only the longer has a legal form, and opens the same
    both_full: float  # each is a registered name, and they differ
    both_short: float  # neither is, and one is a company's short name
    other_number: float


# A logistic regression, which `benchmarks/entities.py --tune` fits and prints.
WEIGHTS = Likeness(1.3, 2.3, -4.6, -1.7, 2.3, 2.3, 0.5, -2.8, -3.3, -0.4)
BIAS = -7.5


class Compared(NamedTuple):
    """Pairs of indexes, each pair once, with a row of `Likeness` for each."""

    pairs: NDArray[np.int64]
    likeness: NDArray[np.float64]


def similar_names(names: Sequence[str], progress: Progress = SILENT) -> Scores:
    """Scores from 0 to 1 for the pairs of `names` that have anything in common, by index."""
    parsed = list(map(parse_name, names))
    pairs, likeness = compared(parsed, progress)
    scores = 1 / (1 + np.exp(-(likeness @ np.array(WEIGHTS) + BIAS)))
    found = {(a, b): it for (a, b), it in zip(pairs.tolist(), scores.tolist(), strict=True)}
    variants = np.bincount(pairs.ravel(), np.repeat(scores, 2), len(names)).tolist()
    sure = [((a, b), it) for a, b in found if (it := _short_form_score(parsed[a], parsed[b]))]
    add_evidence(found, chain(sure, acronym_pairs(parsed, variants)))
    return found


def add_evidence(scores: Scores, evidence: Iterable[Scored]) -> None:
    """Raise each pair's score by the best of what else speaks for it."""
    for pair, sure in dict(sorted(evidence, key=lambda it: it[1])).items():
        scores[pair] = 1 - (1 - scores.get(pair, 0)) * (1 - sure)


def compared(names: Sequence[Name], progress: Progress = SILENT) -> Compared:
    """Each name beside those that are nearest to it."""
    weighted = _vectors(names)
    pairs = _near_pairs(_normalized(weighted), progress.part(0, 0.4))
    weighted = (weighted @ sparse.diags_array(_steadiness(weighted, pairs))).tocsr()
    vectors = _normalized(weighted)
    likeness = np.zeros((len(pairs), len(Likeness._fields)))
    for at in range(0, len(pairs), _PAIRS_AT_ONCE):
        progress.update(0.5 + at / len(pairs) / 2)
        rows, own = likeness[at : at + _PAIRS_AT_ONCE], pairs[at : at + _PAIRS_AT_ONCE]
        first, second = own.T
        rows[:, 0] = vectors[first].multiply(vectors[second]).sum(axis=1)
        rows[:, 1] = np.log1p(weighted[first].minimum(weighted[second]).sum(axis=1))
        rows[:, 3:] = [_compare(names[a], names[b]) for a, b in own.tolist()]
    cosines, best = likeness[:, 0], np.zeros(len(names))
    for side in pairs.T:
        np.maximum.at(best, side, cosines)
    likeness[:, 2] = best[pairs].mean(axis=1) - cosines
    return Compared(pairs, likeness)


def _parts(name: Name) -> Iterator[tuple[str, float]]:
    """Each with its weight."""
    for unit in name.units:
        yield from _grams(unit)
    for first, second in pairwise(name.stems):
        yield f"{first}|{second}", 0.2


@lru_cache(maxsize=1 << 14)
def _grams(unit: str) -> list[tuple[str, float]]:
    """A word weighs the same however many letters it has, and its start more than its ending."""
    if len(unit) < _GRAM or unit.isdigit():
        return [(unit, 1)]
    weights = [1 / (1 + 0.15 * at) for at in range(len(unit) + 3 - _GRAM)]
    return [(f" {unit} "[at : at + _GRAM], it / hypot(*weights)) for at, it in enumerate(weights)]


def _vectors(names: Sequence[Name]) -> Any:
    columns: dict[str, int] = {}
    indexes, values, ends = list[int](), list[float](), [0]
    for name in names:
        parts = dict(_parts(name))
        indexes += (columns.setdefault(it, len(columns)) for it in parts)
        values += parts.values()
        ends.append(len(indexes))
    holders = np.bincount(np.array(indexes, int))
    # Scaled, so that a part that two names share weighs the same in a project of any size.
    rarity = 7 * np.log1p((len(names) + 50) / holders) / np.log1p((len(names) + 50) / 2)
    weighted = np.array(values) * rarity[np.array(indexes, int)]
    return sparse.csr_array((weighted, indexes, ends), shape=(len(names), len(columns)))


def _normalized(vectors: Any) -> Any:
    norms = np.sqrt(vectors.power(2).sum(axis=1))
    return (sparse.diags_array(1 / np.maximum(norms, 1e-9)) @ vectors).tocsr()


def _near_pairs(vectors: Any, progress: Progress) -> NDArray[np.int64]:
    count = vectors.shape[0]
    holders = np.bincount(vectors.indices, minlength=vectors.shape[1])
    rare = vectors[:, np.flatnonzero((holders > 1) & (holders <= _COMMON))]
    others, found = rare.T.tocsr(), [np.empty(0, np.int64)]
    for first in range(0, count, _ROWS_AT_ONCE):
        progress.update(first / count)
        shared = rare[first : first + _ROWS_AT_ONCE] @ others
        for row, (start, end) in enumerate(pairwise(shared.indptr.tolist()), first):
            near = shared.indices[start:end].astype(np.int64)
            if len(near) > _NEAREST + 1:
                near = near[np.argpartition(-shared.data[start:end], _NEAREST)[: _NEAREST + 1]]
            found.append(np.minimum(near, row) * count + np.maximum(near, row))
    pairs = np.column_stack(np.divmod(np.unique(np.concatenate(found)), count))
    return pairs.compress(pairs[:, 0] != pairs[:, 1], axis=0)


def _steadiness(weighted: Any, pairs: NDArray[np.int64]) -> Any:
    """A weight for each part, low if very like names often differ in it, as in 左 or "severe"."""
    vectors = _normalized(weighted)
    kept, seen = np.full(vectors.shape[1], 0.5), np.ones(vectors.shape[1])
    for at in range(0, len(pairs), _PAIRS_AT_ONCE):
        first, second = (vectors[side] for side in pairs[at : at + _PAIRS_AT_ONCE].T)
        both = first.multiply(second)
        closeness = both.sum(axis=1) ** 4
        kept += closeness @ both.sign()
        seen += closeness @ (first + second).sign()
    return np.sqrt(kept / seen)


def _compare(first: Name, second: Name) -> tuple[float, ...]:
    """The fields of `Likeness` from `brief` on."""
    short, long = (first, second) if first.length <= second.length else (second, first)
    few, many, at, found = short.stems, long.stems, 0, 0
    for unit in few:
        if unit in many[at:]:
            at, found = many.index(unit, at) + 1, found + 1
    brief, share = short.chinese and len(few) <= _ABBREVIATION, found / len(few)
    opening = (few[0], few[1]) in pairwise(many) if len(few) > 1 else few[0] in many
    return (
        brief,
        brief * share,
        brief and found == len(few),
        (long.registered != short.registered) * (share + opening) / 2,
        short.registered and long.registered and few != many,
        (short.shortened or long.shortened) and not (short.registered or long.registered),
        bool(short.numbers - long.numbers and long.numbers - short.numbers),
    )


def _short_form_score(first: Name, second: Name) -> float:
    """For short forms that running text has and the lists behind `WEIGHTS` lack."""
    if first.units == second.units:  # 康佳 and 康佳集团, but not 万科A and 万科B
        alike = first.shortened and second.shortened and first.registered == second.registered
        return 0 if alike else 0.9
    few, many = sorted((first.stems, second.stems), key=len)
    if not first.chinese:
        if sorted(few) == sorted(many):  # cancer of the colon and colon cancer
            return 0.8
        is_end = few in (many[: len(few)], many[-len(few) :])  # Curie and Marie Curie
        return 0.35 * (is_end and all(it.proper and not it.acronym for it in (first, second)))
    same_form = (first.registered, first.shortened) == (second.registered, second.shortened)
    if same_form and (first.registered or first.shortened) and few == many[-len(few) :]:
        return 0.4  # a tagger began one too early or too late: 签了高乐股份 and 高乐股份
    same_ends = first.units[0] == second.units[0] and first.units[-1] == second.units[-1]
    return 0.5 * (same_ends and min(first.length, second.length) == 2)  # 交行 and 交通银行

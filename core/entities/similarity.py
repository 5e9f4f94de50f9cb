"""Which names may mean the same: by shared characters, abbreviation, company suffix or acronym.

Each name is compared only with the few that share its rarer parts, so time grows about linearly.
"""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from kinner.core.entities.names import LEGAL_FORM
from kinner.core.progress import SILENT, Progress

_NEAREST = 10  # names that are compared closely with each
_COMMON = 400  # a part that more names have is not used to find them
_ROWS_AT_ONCE = 2000
_LONGEST = 120
_STEM = 7  # letters
_HAN = "\u3400-\u9fff\U00020000-\U0003ffff"
_UNIT = re.compile(f"[{_HAN}]|\\d+|[^\\W\\d_{_HAN}]+")
_IS_HAN = re.compile(f"[{_HAN}]")
_STOCK_MARK = re.compile(f"^(?:S?\\*?ST|XD|XR|DR|[SNC])\\s*(?=[{_HAN}])|(?<=[{_HAN}])\\s*[AB]股?$")
_GROUP = re.compile(r"(?<=..)(?:\(?集团\)?|股份| group| holdings?)$")
_ACRONYM = re.compile(r"[A-Z][A-Za-z\d.&/-]{0,7}[A-Z\d]\.?s?")
_SMALL_WORDS = frozenset(["a", "an", "and", "de", "for", "in", "of", "on", "the", "to", "with"])
_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "vi": "6", "vii": "7", "viii": "8", "ix": "9"}


class Likeness(NamedTuple):
    """What speaks for and against two names. The shorter one is the one with fewer letters."""

    cosine: float  # of TF-IDF vectors of their parts
    in_shorter: float  # the share of the shorter's weight that both have
    evidence: float  # grows with the number and rarity of the parts that both have
    size: float  # of the shorter
    in_order: float  # the share of the shorter's units that the longer has in that order
    abbreviates: float  # it has them all
    same_ending: float
    full_and_short: float  # how far only the longer has a legal form, and opens the same
    both_full: float  # each is a registered name, and they differ
    both_short: float  # neither is, and one is a company's short name
    other_number: float
    behind: float  # how much better either name matches a third one


# A logistic regression, which `benchmarks/entities.py --tune` fits and prints.
WEIGHTS = Likeness(2.5, -0.9, 2.5, 0.1, 1.7, 2.2, -0.5, 0.5, -3.0, -2.9, -0.5, -3.6)
BIAS = -9.8
_ACRONYM_SCORES = {"initials": 0.8, "letters": 0.55, "shuffled": 0.4}


class _Name(NamedTuple):
    units: tuple[str, ...]  # Chinese characters, words and numbers, without a legal form
    stems: tuple[str, ...]  # the same, with words cut short so that their forms are alike
    length: int
    numbers: frozenset[str]
    registered: bool
    shortened: bool  # it had a stock mark, or an ending such as 股份
    acronym: str  # its letters, if it is written as one


class Compared(NamedTuple):
    """Pairs of indexes, each pair once, with a row of `Likeness` for each."""

    pairs: NDArray[np.int64]
    likeness: NDArray[np.float64]


def similar_names(
    names: Sequence[str], progress: Progress = SILENT
) -> dict[tuple[int, int], float]:
    """Scores from 0 to 1 for the pairs of `names` that have anything in common, by index."""
    pairs, likeness = compared(names, progress)
    scores = 1 / (1 + np.exp(-(likeness @ np.array(WEIGHTS) + BIAS)))
    found = {(a, b): it for (a, b), it in zip(pairs.tolist(), scores.tolist(), strict=True)}
    parsed = [_parsed(it) for it in names]
    sure = [((a, b), it) for a, b in found if (it := _least_score(parsed[a], parsed[b]))]
    for pair, score in chain(sure, _acronyms(parsed)):
        found[pair] = max(score, found.get(pair, 0))
    return found


def compared(names: Sequence[str], progress: Progress = SILENT) -> Compared:
    """Each name beside those that are nearest to it."""
    parsed = [_parsed(it) for it in names]
    weighted = _vectors(parsed)
    norms = np.sqrt(weighted.power(2).sum(axis=1))
    vectors = (sparse.diags_array(1 / np.maximum(norms, 1e-9)) @ weighted).tocsr()
    pairs = _near_pairs(vectors, progress.part(0, 0.5))
    likeness = np.zeros((len(pairs), len(Likeness._fields)))
    lengths = np.array([it.length for it in parsed])
    step = _NEAREST * _ROWS_AT_ONCE
    for at in range(0, len(pairs), step):
        progress.update(0.5 + at / len(pairs) / 2)
        first, second = pairs[at : at + step].T
        swap = lengths[first] > lengths[second]
        short, long = np.where(swap, second, first), np.where(swap, first, second)
        rows, of_short, of_long = likeness[at : at + step], vectors[short], vectors[long]
        rows[:, 0] = of_short.multiply(of_long).sum(axis=1)
        rows[:, 1] = of_short.power(2).multiply(of_long.sign()).sum(axis=1)
        rows[:, 2] = np.log1p(weighted[short].minimum(weighted[long]).sum(axis=1))
        both = zip(short.tolist(), long.tolist(), strict=True)
        rows[:, 3:-1] = [_compare(parsed[a], parsed[b]) for a, b in both]
    match, best = likeness[:, :2].mean(axis=1), np.zeros(len(names))
    for side in pairs.T:
        np.maximum.at(best, side, match)
    likeness[:, -1] = best[pairs].mean(axis=1) - match
    return Compared(pairs, likeness)


def _parsed(name: str) -> _Name:
    plain = unicodedata.normalize("NFKC", name[:_LONGEST]).strip()
    written = _STOCK_MARK.sub("", plain)
    whole = written.casefold()
    bare = LEGAL_FORM.sub("", whole) or whole
    core = _GROUP.sub("", bare)
    units = [_ROMAN.get(it, it) for it in _UNIT.findall(core)]
    units = [it for it in units if it not in _SMALL_WORDS or len(it) == 1] or units or [whole]
    is_acronym = _ACRONYM.fullmatch(written) and len(written) > 1
    acronym = "".join(filter(str.isalpha, written.removesuffix("s"))).lower() if is_acronym else ""
    numbers = frozenset(filter(str.isdigit, units))
    shortened = core != bare or written != plain
    stems = tuple(it.removesuffix("s")[:_STEM] or it for it in units)
    length, registered = sum(map(len, units)), bare != whole
    return _Name(tuple(units), stems, length, numbers, registered, shortened, acronym)


def _parts(name: _Name) -> Iterator[tuple[str, float]]:
    """Each with its weight. A word weighs the same however many letters it has."""
    for unit in name.units:
        if len(unit) < 4 or unit.isdigit():
            yield unit, 1
            continue
        padded = f" {unit} "
        grams = [padded[at : at + 4] for at in range(len(padded) - 3)]
        yield from ((gram, len(grams) ** -0.5) for gram in grams)
    for first, second in pairwise(name.stems):
        yield f"{first}|{second}", 0.3


def _vectors(names: Sequence[_Name]) -> Any:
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


def _compare(short: _Name, long: _Name) -> tuple[float, ...]:
    """The fields of `Likeness` from `size` to `other_number`."""
    few, many, at, found = short.stems, long.stems, 0, 0
    for unit in few:
        if unit in many[at:]:
            at, found = many.index(unit, at) + 1, found + 1
    opening = (few[0], few[1]) in pairwise(many) if len(few) > 1 else few[0] in many
    return (
        math.log(len(few)),
        found / len(few),
        found == len(few),
        few[-1] == many[-1],
        (long.registered != short.registered) * (found / len(few) + opening) / 2,
        short.registered and long.registered and few != many,
        (short.shortened or long.shortened) and not (short.registered or long.registered),
        bool(short.numbers - long.numbers and long.numbers - short.numbers),
    )


def _least_score(first: _Name, second: _Name) -> float:
    """For short forms that running text has and the lists behind `WEIGHTS` lack."""
    if first.units == second.units:  # 康佳 and 康佳集团
        return 0.9 * (
            not (first.shortened and second.shortened) or first.registered != second.registered
        )
    if first.units[0] != second.units[0] or first.units[-1] != second.units[-1]:
        return 0
    short = min(first.units, second.units, key=len)  # 交行 and 交通银行
    return 0.5 * (len(short) == 2 == len("".join(short)))


def _acronyms(names: Sequence[_Name]) -> Iterator[tuple[tuple[int, int], float]]:
    """Each acronym with the names that spell it. Where many do, each is less likely."""
    by_initials, by_letters = defaultdict(list), defaultdict(list)
    for index, name in enumerate(names):
        words = [it for it in name.units if not it.isdigit()]
        if words and not name.acronym and not _IS_HAN.match(words[0]):
            initials = "".join(it[0] for it in words)
            by_initials["".join(sorted(initials))].append((index, initials))
            by_letters[initials].append(index)
    for index, name in enumerate(names):
        if len(letters := name.acronym) < 2:
            continue
        kinds = {
            other: "initials" if initials == letters else "shuffled"
            for other, initials in by_initials["".join(sorted(letters))][:_COMMON]
        }
        for initials in _shortenings(letters):
            for other in by_letters.get(initials, ())[:_COMMON]:
                if _spells(letters, names[other].units):
                    kinds[other] = "letters"
        rivals = Counter(kinds.values())
        for other in sorted(kinds, key=lambda it: -_ACRONYM_SCORES[kinds[it]])[:_NEAREST]:
            if not (name.numbers and names[other].numbers - name.numbers):
                score = _ACRONYM_SCORES[kinds[other]] / (1 + math.log(rivals[kinds[other]]) / 4)
                yield (min(index, other), max(index, other)), score


def _shortenings(letters: str) -> set[str]:
    """The initials that are left when some letters stand inside words, as in HPA."""
    found = {letters[0]}
    for letter in letters[1:]:
        found |= {it + letter for it in found}
    return {it for it in found if len(letters) - 2 <= len(it) < len(letters) > 2}


def _spells(letters: str, words: Iterable[str]) -> bool:
    rest = iter("".join(words))
    return all(letter in rest for letter in letters)

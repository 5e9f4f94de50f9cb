"""Acronyms and the names that they may stand for."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum

from kinner.core.entities.name_units import Name

_MOST_RIVALS = 400  # of one acronym that are looked at
_BEST = 10  # of those that are proposed
_LONGEST = 6  # words that one acronym inside a name stands for
_TWO_LETTERS = 0.7  # these match by chance far more often than three
_INSIDE = 0.85

type Scored = tuple[tuple[int, int], float]  # two indexes, the lower first


class _Fit(float, Enum):
    INITIALS = 0.8
    LETTERS = 0.55  # some stand inside words, as in HPA for hyperphenylalaninemia
    SHUFFLED = 0.4  # as in UTC for Coordinated Universal Time


def acronym_pairs(names: Sequence[Name], variants: Sequence[float]) -> Iterator[Scored]:
    """Each acronym with the names that spell it, alone or inside a longer name.

    `variants` is how many near wordings each name has. One with many is written often, and so is
    the likelier one to be abbreviated.
    """
    yield from _whole(names, variants)
    yield from _inside(names)


def _whole(names: Sequence[Name], variants: Sequence[float]) -> Iterator[Scored]:
    by_letters, by_initials = defaultdict(list), defaultdict(list)
    for index, name in enumerate(names):
        if not name.acronym and not name.chinese and (initials := name.initials):
            by_letters["".join(sorted(initials))].append((index, initials))
            by_initials[initials].append(index)
    for index, name in enumerate(names):
        if len(letters := name.acronym) < 2:
            continue
        fits = {
            other: _Fit.INITIALS if initials == letters else _Fit.SHUFFLED
            for other, initials in by_letters["".join(sorted(letters))][:_MOST_RIVALS]
        }
        for initials in _shortenings(letters):
            for other in by_initials.get(initials, ())[:_MOST_RIVALS]:
                if _spells(letters, names[other]):
                    fits[other] = _Fit.LETTERS
        rivals, scores = Counter(fits.values()), {}
        for other, fit in fits.items():
            if not (name.numbers and names[other].numbers - name.numbers):
                doubt = 1 + math.log(rivals[fit]) / 4 + 0.1 / (1 + variants[other])
                scores[other] = fit / doubt * (_TWO_LETTERS if len(letters) == 2 else 1)
        for other in sorted(scores, key=scores.__getitem__, reverse=True)[:_BEST]:
            yield (min(index, other), max(index, other)), scores[other]


def _inside(names: Sequence[Name]) -> Iterator[Scored]:
    """As in UN Security Council: the rest of the two names is the same."""
    holders = defaultdict(list)
    for index, name in enumerate(names):
        for at, unit in enumerate(name.units):
            if unit in name.capitals and len(name.units) > 1:
                holders[name.stems[:at], unit, name.stems[at + 1 :]].append(index)
    acronyms = {letters for _, letters, _ in holders}
    for index, name in enumerate(names if holders else ()):
        initials = "" if name.chinese else "".join(it[0] for it in name.units)
        for start in range(len(initials)):
            for end in range(start + 2, min(start + _LONGEST, len(initials)) + 1):
                if (letters := initials[start:end]) in acronyms:
                    for other in holders.get((name.stems[:start], letters, name.stems[end:]), ()):
                        yield (min(index, other), max(index, other)), _INSIDE


def _shortenings(letters: str) -> set[str]:
    """The initials that are left when one or two of the letters stand inside words."""
    found = {letters[0]}
    for letter in letters[1:]:
        found |= {it + letter for it in found}
    return {it for it in found if len(letters) - 2 <= len(it) < len(letters) > 2}


def _spells(letters: str, name: Name) -> bool:
    rest = iter("".join(name.units))
    return all(letter in rest for letter in letters)

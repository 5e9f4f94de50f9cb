"""How far two people agree: exact-span F1, and Cohen's kappa over tokens."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import NamedTuple

from kinner.core.scoring.counts import Counts, count_by_label, total
from kinner.core.text.tokens import bio_tags, tokenize
from kinner.core.values import Sentence, Span


class Score(NamedTuple):
    label: str | None  # None: all labels together
    mine: int
    theirs: int
    shared: int
    f1: float | None
    kappa: float | None


class Agreement(NamedTuple):
    sentences: int
    scores: list[Score]  # the last is for all labels


def agreement(pairs: Iterable[tuple[Sentence, Sentence]], labels: Collection[str]) -> Agreement:
    """Score the agreement in `pairs`, which holds two people's versions of the same sentences.

    Only what both have finished counts: the sentences done on both sides, without spans accepted
    in bulk, and in each the labels that both knew.
    """
    spans: list[tuple[list[Span], list[Span]]] = []
    counted = set()
    tables: dict[str | None, Counter[tuple[str, str]]] = defaultdict(Counter)
    for mine, theirs in pairs:
        known = set(labels) - mine.unknown - theirs.unknown
        if not (known and mine.done and theirs.done) or mine.unchecked or theirs.unchecked:
            continue
        first, second = ([s for s in it.spans if s.label in known] for it in (mine, theirs))
        counted.add(mine.id)
        spans.append((first, second))
        tokens = tokenize(mine.text, [*first, *second])
        used = {span.label for span in (*first, *second)}
        for label in known - used:
            tables[label]["", ""] += len(tokens)
        for name in (*used, None):
            sides = ([s for s in side if name in (s.label, None)] for side in (first, second))
            left, right = ([tag[2:] for tag in bio_tags(tokens, side)] for side in sides)
            tables[name].update(zip(left, right, strict=True))
    counts = count_by_label(spans)
    rows: list[tuple[str | None, Counts]] = [*counts.items(), (None, total(counts.values()))]
    scores = [
        Score(name, int(it.gold), int(it.predicted), int(it.right), it.f1, kappa(tables[name]))
        for name, it in rows
    ]
    return Agreement(len(counted), scores)


def kappa[Category: Hashable](table: Mapping[tuple[Category, Category], int]) -> float | None:
    """From the count of each pair of verdicts. None where chance alone would agree throughout."""
    first: Counter[Category] = Counter()
    second: Counter[Category] = Counter()
    for (left, right), count in table.items():
        first[left] += count
        second[right] += count
    size = first.total()
    observed = size * sum(count for (left, right), count in table.items() if left == right)
    by_chance = sum(count * second[category] for category, count in first.items())
    return (observed - by_chance) / (size**2 - by_chance) if by_chance < size**2 else None

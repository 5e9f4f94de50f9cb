"""Exact-span scores as counts that add up. With nothing to score, a score is None."""

from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass

from kinner.core.values import Span, Suggestion


@dataclass(frozen=True, slots=True)
class Counts:
    right: float = 0
    predicted: float = 0
    gold: float = 0

    def __add__(self, other: Counts) -> Counts:
        return Counts(
            self.right + other.right, self.predicted + other.predicted, self.gold + other.gold
        )

    @property
    def precision(self) -> float | None:
        return self.right / self.predicted if self.predicted else None

    @property
    def recall(self) -> float | None:
        return self.right / self.gold if self.gold else None

    @property
    def f1(self) -> float | None:
        total = self.predicted + self.gold
        return 2 * self.right / total if total else None


def comparable(
    marked: Iterable[Span], predicted: Iterable[Suggestion], unknown: Container[str]
) -> tuple[list[Span], list[Span]]:
    """The user's spans and a model's, less the labels that the sentence was not checked for.

    A span inside another counts like any other.
    """
    return (
        [span for span in sorted(set(marked)) if span.label not in unknown],
        [it.span for it in predicted if it.label not in unknown],
    )


def count[Item](gold: Iterable[Item], predicted: Iterable[Item]) -> Counts:
    gold, predicted = set(gold), set(predicted)
    return Counts(len(gold & predicted), len(predicted), len(gold))


def count_by_label(pairs: Iterable[tuple[Iterable[Span], Iterable[Span]]]) -> dict[str, Counts]:
    """`pairs` holds each text's gold and predicted spans."""
    counts: dict[str, Counts] = defaultdict(Counts)
    for gold, predicted in pairs:
        gold, predicted = set(gold), set(predicted)
        for span in gold | predicted:
            is_gold, is_predicted = span in gold, span in predicted
            counts[span.label] += Counts(
                int(is_gold and is_predicted), int(is_predicted), int(is_gold)
            )
    return dict(sorted(counts.items()))


def total(counts: Iterable[Counts]) -> Counts:
    return sum(counts, Counts())

"""Splitting labelled text for cross-validation."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence

FEWEST_DOCUMENTS = 5
_FEWEST_EFFECTIVE = 2.5  # one long document and a few scraps are still about one document


def folds[Key: (str, int)](keys: Sequence[Key], count: int, seed: int = 0) -> list[list[int]]:
    """Indices in `count` groups of about as many keys each. Equal keys share a group."""
    distinct = sorted(set(keys))
    random.Random(seed).shuffle(distinct)
    group_of = {key: position % count for position, key in enumerate(distinct)}
    groups = [[i for i, key in enumerate(keys) if group_of[key] == g] for g in range(count)]
    return [group for group in groups if group]


def enough_documents(document_ids: Iterable[int]) -> bool:
    """Whether sentences from these documents can say how a model does on a new one."""
    sizes = list(Counter(document_ids).values())
    return len(sizes) >= FEWEST_DOCUMENTS and effective_count(sizes) >= _FEWEST_EFFECTIVE


def effective_count(sizes: Sequence[float]) -> float:
    """How many groups of equal size would say as much as groups of these sizes (Kish)."""
    return sum(sizes) ** 2 / sum(size**2 for size in sizes)

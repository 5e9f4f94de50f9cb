"""Splitting labelled sentences for cross-validation."""

import random
from collections.abc import Sequence


def folds(texts: Sequence[str], count: int, seed: int = 0) -> list[list[int]]:
    """Indices in `count` groups of about equal size. Equal texts share a group."""
    distinct = sorted(set(texts))
    random.Random(seed).shuffle(distinct)
    group_of = {text: position % count for position, text in enumerate(distinct)}
    groups = [[i for i, text in enumerate(texts) if group_of[text] == g] for g in range(count)]
    return [group for group in groups if group]

"""Grouping sentences of like length, so that little work goes into padding."""

from collections.abc import Sequence

import numpy as np


def by_length(lengths: Sequence[int], budget: int) -> list[list[int]]:
    """Indices in batches that hold at most `budget` steps once padded. Empty ones are left out."""
    batches: list[list[int]] = []
    for index in np.argsort(lengths, kind="stable").tolist():
        if not lengths[index]:
            continue
        if not batches or (len(batches[-1]) + 1) * lengths[index] > budget:
            batches.append([])
        batches[-1].append(index)
    return batches

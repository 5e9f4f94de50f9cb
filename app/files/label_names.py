"""Proposing which of the project's labels a file's unknown label names mean."""

from collections import Counter
from collections.abc import Collection, Sequence

from kinner.core.transfer.label_map import by_names


def proposed_names(theirs: Collection[str], own: Sequence[str]) -> dict[str, str | None]:
    """For each unknown name, a label or None. Names that the file tells apart stay apart."""
    proposed = by_names(theirs, own)
    takers = Counter(name if name in own else proposed[name] for name in theirs)
    return {
        name: label if takers[label] == 1 else None
        for name, label in proposed.items()
        if name not in own
    }

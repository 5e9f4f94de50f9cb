"""Finding which of the user's labels a colleague's label names mean, and renaming them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from kinner.core.annotations.structures import moved
from kinner.core.teamwork.aligning import carried
from kinner.core.transfer.label_map import by_names
from kinner.core.values import Document, Sentence, Span, Structure

_ENOUGH_PLACES = 2
_SHARE_WITH_NAME, _SHARE_ALONE = 0.5, 0.7


def by_spelling(theirs: Collection[str], own: Sequence[str]) -> dict[str, str]:
    """`per` is the user's `PER`, unless either side tells the two apart."""
    spellings = Counter(name.casefold() for name in (*theirs, *own))
    alike = {name.casefold(): name for name in own if spellings[name.casefold()] == 2}
    return {name: alike.get(name.casefold(), name) for name in theirs}


def propose(
    unknown: Collection[str], free: Sequence[str], pairs: Iterable[tuple[Sentence, Sentence]]
) -> dict[str, str | None]:
    """For each of their `unknown` names, the one of the user's `free` labels that it may mean.

    `pairs` holds someone else's version and theirs. Shared places outweigh names.
    """
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for mine, theirs in pairs:
        own = {(start, end): label for start, end, label in mine.spans if label not in unknown}
        for start, end, name in theirs.spans:
            if name in unknown and (start, end) in own:
                votes[name][own[start, end]] += 1
    proposed = by_names(unknown, free)
    for name, named in proposed.items():
        cast = votes[name].total()
        if cast >= _ENOUGH_PLACES and votes[name][named or ""] < _SHARE_WITH_NAME * cast:
            [(label, count)] = votes[name].most_common(1)
            proposed[name] = label if label in free and count >= _SHARE_ALONE * cast else None
    return proposed


class Renaming:
    """Puts a colleague's work into the project's `labels`. `names` has each of their labels."""

    def __init__(self, names: Mapping[str, str], labels: Iterable[str]) -> None:
        self._names, self._labels = names, frozenset(labels)

    def sentence(self, it: Sentence) -> Sentence:
        return replace(self._spans(it), unknown=self._unknown(it.unknown))

    def document(self, it: Document) -> Document:
        ranges = (s._replace(unknown=self._unknown(s.unknown)) for s in it.sentences or ())
        structure = it.structure and self.structure(it.structure)
        return replace(self._spans(it), sentences=tuple(ranges), structure=structure)

    def structure(self, it: Structure) -> Structure:
        return moved(it, lambda span: span._replace(label=self._names[span.label]))

    def _spans[T: (Sentence, Document)](self, it: T) -> T:
        new = {span: Span(span.start, span.end, self._names[span.label]) for span in it.spans}
        return carried(it, new, it)

    def _unknown(self, theirs: frozenset[str]) -> frozenset[str]:
        """What they had no label for is unknown, never `O`."""
        return self._labels - {own for name, own in self._names.items() if name not in theirs}

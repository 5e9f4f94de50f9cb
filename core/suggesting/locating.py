"""Finding in a stored sentence what another program said about its own copy of the text."""

import unicodedata
from bisect import bisect_left
from collections.abc import Iterator

from kinner.core.text.matching import whole_words
from kinner.core.text.reading import Reading


class Squeezed:
    """A text's reading without white space, which tokenizers and language models move freely."""

    def __init__(self, source: str) -> None:
        self._reading = Reading(source)
        self._places = [at for at, it in enumerate(self._reading.text) if not it.isspace()]
        self.text = "".join(self._reading.text.split())

    def to_source(self, start: int, end: int) -> tuple[int, int]:
        """Where a range of `text`, which is not empty, stands in the source."""
        return self._reading.to_source(self._places[start], self._places[end - 1] + 1)

    def from_source(self, start: int, end: int) -> tuple[int, int]:
        """Where a range of the source stands in `text`."""
        start, end = self._reading.from_source(start, end)
        return bisect_left(self._places, start), bisect_left(self._places, end)

    def find(self, name: str) -> list[tuple[int, int]]:
        """The source's ranges that read as `name`, or failing that, but for case and width."""
        wanted = Squeezed(name).text
        exact = list(self._ranges(self.text, wanted))
        return exact or list(self._ranges(_folded(self.text), _folded(wanted)))

    def _ranges(self, text: str, wanted: str) -> Iterator[tuple[int, int]]:
        start = -1
        while wanted and (start := text.find(wanted, start + 1)) >= 0:
            end = start + len(wanted)
            if whole_words(self._reading.text, self._places[start], self._places[end - 1] + 1):
                yield self.to_source(start, end)


def _folded(text: str) -> str:
    """One character for each, so that offsets hold."""
    folds = (unicodedata.normalize("NFKC", it).lower().replace("’", "'") for it in text)
    return "".join(new if len(new) == 1 else old for old, new in zip(text, folds, strict=True))

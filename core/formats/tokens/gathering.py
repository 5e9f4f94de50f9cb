"""Making documents of the sentences of a file that has a token a line."""

from collections.abc import Iterator

from kinner.core.formats.sources.source import Source
from kinner.core.values import Document, Span, Suggestion, shifted

_LONG_SENTENCE = 1000  # a longer block is no sentence, and is split on import
_LONG_DOCUMENT = 100_000


class Gathered:
    """A document a sentence, until the file marks where a document starts."""

    def __init__(self, source: Source) -> None:
        self.guessed = False  # the tags are a model's
        self.tagged = True  # the file has tags at all
        self._source = source
        self._name: str | None = None
        self._texts: list[str] = []
        self._spans: list[Span] = []
        self._ranges: list[tuple[int, int]] = []

    def begin(self, name: str) -> Iterator[Document]:
        yield from self.finish()
        self._name = name

    def add(self, line: int, text: str, spans: list[Span]) -> Iterator[Document]:
        if len(text) > _LONG_SENTENCE:
            yield from self.finish()
            yield from self._source.each([(line, text)], lambda it: self._made(it, spans, None))
            return
        if self._name is None:
            yield self._made(
                text, spans, [(0, len(text))] if text and text == text.strip() else None
            )
            return
        start = self._ranges[-1][1] + 1 if self._ranges else 0
        self._texts.append(text)
        self._spans += shifted(spans, start)
        self._ranges.append((start, start + len(text)))
        if start > _LONG_DOCUMENT:
            yield from self.finish()

    def finish(self) -> Iterator[Document]:
        if self._texts:
            yield self._made("\n".join(self._texts), self._spans, self._ranges)
            self._texts, self._spans, self._ranges = [], [], []

    def _made(self, text: str, spans: list[Span], ranges: list[tuple[int, int]] | None) -> Document:
        name = self._name or ""
        if self.guessed:
            guesses = [Suggestion(*it) for it in spans]
            return self._source.document(text, name=name, ranges=ranges, guesses=guesses)
        return self._source.document(
            text, spans, name=name, done=self.tagged or None, ranges=ranges
        )

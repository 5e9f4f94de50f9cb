"""Cuts documents into the batches in which they are tagged, and their spans by sentence."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from kinner.core.values import Document, Range, Span, Suggestion

type Batch = list[Document]
type Found = list[list[Suggestion]]  # for each document of a batch

BATCH_CHARACTERS = 100_000
_DOCUMENT_OVERHEAD = 20  # so that a batch of empty documents is bounded too


def batches(documents: Iterable[Document]) -> Iterator[Batch]:
    """The cuts depend on the texts alone, so every run and every worker gets the same batches."""
    batch: Batch = []
    size = 0
    for document in documents:
        batch.append(document)
        size += len(document.text) + _DOCUMENT_OVERHEAD
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def starting_in[S: (Span, Suggestion)](sentence: Range, spans: list[S]) -> list[S]:
    """Those of the sorted `spans` that start in the sentence."""
    return spans[bisect_left(spans, (sentence.start,)) : bisect_left(spans, (sentence.end,))]

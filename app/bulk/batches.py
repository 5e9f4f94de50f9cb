"""Cuts documents into the batches in which they are tagged, and their spans by sentence."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from kinner.core.relations.findings import Findings
from kinner.core.values import Document, Range, Span, Suggestion

type Batch = list[Document]
type Found = list[Findings]  # for each document of a batch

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


def question(batch: Batch, given_spans: bool) -> tuple[list[str], list[list[Span]] | None]:
    """The arguments of `Tagger.relate` for a batch. A file's suggested spans count as given."""
    given = (sorted({*it.spans, *(found.span for found in it.suggestions)}) for it in batch)
    return [it.text for it in batch], list(given) if given_spans else None


def starting_in[S: (Span, Suggestion)](sentence: Range, spans: list[S]) -> list[S]:
    """Those of the sorted `spans` that start in the sentence."""
    return spans[bisect_left(spans, (sentence.start,)) : bisect_left(spans, (sentence.end,))]

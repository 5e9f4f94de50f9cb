"""Fitting sentences to memory: long ones are cut up, and those of like length go together."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice

import numpy as np

from kinner.core.values import Prediction, Sample, Suggestion, shifted

BATCH_TOKENS = 4096  # that a network tags at once
STRIDE = 1200  # characters that one window answers for
MARGIN = 200  # characters that it also sees on each side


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


class Windows:
    """Sentences as `samples` of bounded length: a long one becomes windows that overlap.

    An entity belongs to the window in whose stride it starts, which also sees its end.
    """

    def __init__(self, sentences: Sequence[Sample]) -> None:
        self.samples: list[Sample] = []
        self._counts: list[int] = []
        for sentence in sentences:
            cut = [window for _, window in windows_of(sentence)]
            self.samples += cut
            self._counts.append(len(cut))

    def joined(self, predictions: Iterable[Prediction]) -> list[Prediction]:
        """From a prediction for each window, one for each sentence."""
        rest = iter(predictions)
        return [next(rest) if n == 1 else _join(islice(rest, n)) for n in self._counts]


def moved(suggestions: Iterable[Suggestion], by: int) -> list[Suggestion]:
    return [it._replace(start=it.start + by, end=it.end + by) for it in suggestions]


def windows_of(sentence: Sample) -> Iterator[tuple[int, Sample]]:
    """Each window with where it starts. A sentence of usual length is its own one window."""
    if len(sentence.text) <= STRIDE + MARGIN:
        yield 0, sentence
        return
    for own in range(0, len(sentence.text), STRIDE):
        start = max(0, own - MARGIN)
        spans = [it for it in sentence.spans if start <= it.start < own + STRIDE]
        end = max([own + STRIDE + MARGIN, *(it.end for it in spans)])
        yield start, Sample(sentence.text[start:end], shifted(spans, -start), sentence.known)


def _join(windows: Iterable[Prediction]) -> Prediction:
    kept: list[Suggestion] = []
    doubt, free = 0.0, 0
    for own, (suggestions, uncertainty) in zip(count(0, STRIDE), windows):
        found = moved(suggestions, max(0, own - MARGIN))
        taken = [it for it in found if free <= it.start < own + STRIDE]
        free = max([own + STRIDE, free, *(it.end for it in taken)])
        kept += taken + [it for it in found if own + STRIDE <= it.start < it.end <= free]
        doubt += uncertainty
    return Prediction(tuple(kept), doubt)

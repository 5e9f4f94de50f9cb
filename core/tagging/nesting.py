"""Spans inside spans: a second network scores every short stretch of tokens for every label.

Tags hold only the outermost spans. A span's score is the mean of both networks' probabilities.
Shapes: T steps, B sentences, W widths, L labels.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from kinner.core.tagging.inputs import Batch
from kinner.core.tagging.network import Network
from kinner.core.tagging.recipes import Recipe
from kinner.core.tagging.tagset import covered
from kinner.core.text.tokens import Token, flatten
from kinner.core.values import Sample, Span, Suggestion, overlap

WIDEST = 24  # tokens; the tags alone find longer spans
LEAST_SCORE = 0.3
_SIZE = 32
_FEWEST_INNER, _LEAST_SHARE, _PLENTY_INNER = 5, 0.02, 50


def is_nested(samples: Sequence[Sample]) -> bool:
    """Whether spans lie inside others more often than a few slips would explain."""
    spans = sum(len(it.spans) for it in samples)
    inner = spans - sum(len(flatten(it.spans)) for it in samples)
    return inner >= min(_PLENTY_INNER, max(_FEWEST_INNER, _LEAST_SHARE * spans))


class SpanScorer(nn.Module):
    def __init__(
        self, recipe: Recipe, channels: Mapping[str, int], encoder_size: int, labels: int
    ) -> None:
        super().__init__()
        self.reader = Network(recipe, channels, encoder_size, 3 * (_SIZE + labels))
        self.reader.crf.requires_grad_(False)
        self.widths = nn.Parameter(torch.zeros(WIDEST, _SIZE))
        self.by_width = nn.Parameter(-0.1 * torch.arange(WIDEST)[:, None].repeat(1, labels))
        self.emit = nn.Linear(_SIZE, labels)
        nn.init.constant_(self.emit.bias, -4)  # nearly no stretch is a span

    def forward(self, batch: Batch) -> Tensor:
        """Logits [T, B, W, L] of the stretch that starts at each step and has each width."""
        parts = self.reader(batch).split(3 * [_SIZE] + 3 * [self.emit.out_features], dim=2)
        first, last, middle, opens, closes, inside = parts
        counts = torch.arange(1, WIDEST + 1, device=first.device)[:, None]
        whole = first[:, :, None] + _ahead(last) + _ahead(middle).cumsum(2) / counts + self.widths
        edges = opens[:, :, None] + _ahead(closes) + self.by_width
        unbroken = _ahead(functional.logsigmoid(inside + 3)).cumsum(2)
        logits: Tensor = self.emit(whole.relu()) + edges + unbroken
        ends = torch.arange(len(first), device=first.device)[:, None, None, None] + counts
        return logits.masked_fill(ends > batch.lengths[:, None, None], -50)

    def loss(self, batch: Batch, marks: Tensor, prices: Tensor) -> Tensor:
        """`marks` [T, B, W, L] are as in `span_marks`, and `prices` [B, L] as in `evidence`."""
        logits = self(batch)
        marks, prices = marks.to(logits.device), prices.to(logits.device)
        priced = functional.softplus(logits - prices[:, None])
        allowed = torch.where(marks > 0, logits, (marks < 0) * priced)
        return (functional.softplus(logits) - allowed).sum()


def _ahead(states: Tensor) -> Tensor:
    """[T, B, W, features]: for each step, it and the steps that follow."""
    padded = functional.pad(states, (0, 0, 0, 0, 0, WIDEST - 1))
    return padded.unfold(0, WIDEST, 1).transpose(2, 3)


def span_marks(
    sample: Sample, tokens: Sequence[Token], labels: Sequence[str], *, flat: bool
) -> NDArray[np.int8]:
    """[tokens, W, L]: 1 for a span, 0 for none and -1 for unknown.

    A `flat` sample comes from a corpus that marks nothing inside its spans.
    """
    marks = np.zeros((len(tokens), WIDEST, len(labels)), dtype=np.int8)
    marks[:, :, [label not in sample.known for label in labels]] = -1
    ends = np.arange(len(tokens))[:, None] + np.arange(1, WIDEST + 1)
    for span in sample.masked:
        first, end = covered(tokens, span)
        marks[:end][ends[:end] > first] = -1
    placed = [(*covered(tokens, it), it.label) for it in sample.spans if it.label in labels]
    for first, end, _ in placed if flat else ():
        marks[first:end][ends[first:end] <= end] = -1
    # A span that is half in and half out of a marked one is none, whatever else is unknown.
    for first, end, label in placed:
        marks[:first][(ends[:first] > first) & (ends[:first] < end)] = 0
        marks[first + 1 : end][ends[first + 1 : end] > end] = 0
        touching = marks[:end, :, labels.index(label)]
        touching[ends[:end] > first] = 0
    for first, end, label in placed:
        if 0 < end - first <= WIDEST:
            marks[first, end - first - 1, labels.index(label)] = 1
    return marks


def well_nested(ranked: Iterable[Suggestion]) -> list[Suggestion]:
    """Drops each that crosses an earlier one, or has its very place."""
    kept: list[Suggestion] = []
    for it in ranked:
        if all(not overlap(it, other) or nests(it, other) for other in kept):
            kept.append(it)
    return kept


def nests(one: Span | Suggestion, other: Span | Suggestion) -> bool:
    return one[:2] != other[:2] and (one.start - other.start) * (one.end - other.end) <= 0


def likely_spans(
    tokens: Sequence[Token],
    labels: Sequence[str],
    both: NDArray[np.float64],
    tagged: Iterable[Suggestion],
) -> Iterator[Suggestion]:
    """One sentence's spans, from the tags' and the scorer's probabilities [2, T, W, L].

    `tagged` are the spans of the best tags.
    """
    mean, by_scorer = both.mean(axis=0), both[1]
    alone = {}
    ranked = [it for it in tagged if it.label and len(range(*covered(tokens, it.span))) > WIDEST]
    for first, width, label in np.argwhere(mean >= LEAST_SCORE).tolist():
        if not labels[label]:
            continue
        place = tokens[first][0], tokens[first + width][1]
        ranked.append(it := Suggestion(*place, labels[label], float(mean[first, width, label])))
        alone[it] = float(by_scorer[first, width, label])
    kept = well_nested(sorted(ranked, key=lambda it: -(it.confidence or 0)))
    outer = flatten(it.span for it in kept)
    for it in sorted(kept):
        # The tags have no place for an inner span, so their doubt says nothing against it.
        sure = max(it.confidence or 0, 0 if it.span in outer else alone.get(it, 0))
        yield it._replace(confidence=sure)

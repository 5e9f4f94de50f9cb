"""The network that scores pairs of spans.

Class 0 is no relation. Type t is 2t + 1 from left to right, and 2t + 2 from right to left.
Shapes: T steps, B sentences, S spans, P pairs.
"""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from kinner.core.relations.pairs import TRAIT_VALUES, TRAITS, Pairs
from kinner.core.tagging.inputs import Batch
from kinner.core.tagging.network import drop

_WIDTH = 96
_FEATURE_DROPOUT, _DROPOUT = 0.3, 0.2
# Few sentences hold few names, which would be learned by heart in place of their context.
_NAMES_HIDDEN, _NAMES_WEIGHT = 0.4, 0.3


class PairNetwork(nn.Module):
    centre: Tensor
    spread: Tensor

    def __init__(
        self, channels: Mapping[str, int], encoder_size: int, labels: int, types: int
    ) -> None:
        super().__init__()

        def table(rows: int, scale: float = 0.3) -> nn.Parameter:
            return nn.Parameter(scale * torch.randn(rows, _WIDTH))

        self.tables = nn.ParameterList(table(count + 1, 0.1) for count in channels.values())
        self.project = nn.Linear(encoder_size or 3 * _WIDTH, _WIDTH)
        self.register_buffer("centre", torch.zeros(encoder_size))
        self.register_buffer("spread", torch.ones(encoder_size))
        self.opens, self.covers = table(labels), table(labels)
        self.label_pairs, self.traits = table(labels**2), table(TRAITS * TRAIT_VALUES)
        self.as_ends = nn.Linear(4 * _WIDTH, 2 * _WIDTH)
        self.as_gap, self.left_rivals, self.right_rivals = (
            nn.Linear(_WIDTH, _WIDTH) for _ in range(3)
        )
        self.emit = nn.Linear(_WIDTH, 2 * types + 1)

    def forward(self, batch: Batch, sentences: Sequence[Pairs]) -> Tensor:
        """Scores [P, classes] for the pairs of all the sentences, in their order."""
        sizes = [len(it.spans) for it in sentences]
        offsets = np.cumsum([0, *sizes[:-1]])
        rows, ranges, labels, ends, traits = (
            torch.from_numpy(np.concatenate(parts)).to(batch.ids.device)
            for parts in (
                [np.full(size, row) for row, size in enumerate(sizes)],
                [it.ranges for it in sentences],
                [it.labels for it in sentences],
                [it.ends + offset for it, offset in zip(sentences, offsets, strict=True)],
                [it.traits + np.arange(TRAITS) * TRAIT_VALUES for it in sentences],
            )
        )
        states = functional.pad(self._tokens(batch, rows, ranges, labels), (0, 0, 0, 0, 1, 1))
        (first, end), (left, right) = ranges.T + 1, ends.T
        sums = states.cumsum(0)
        mean = (_at(sums, end - 1, rows) - _at(sums, first - 1, rows)) / (end - first)[:, None]
        around = [_at(states, step, rows) for step in (end - 1, first - 1, end)]
        as_left, as_right = self.as_ends(torch.cat([mean, *around], dim=1)).chunk(2, dim=1)
        pairs = (
            _NAMES_WEIGHT * (as_left[left] + as_right[right])
            + self.as_gap(_maximum(states, end[left], first[right], rows[left]))
            + self.label_pairs[labels[left] * len(self.opens) + labels[right]]
            + functional.embedding_bag(traits, self.traits, mode="sum")
        ).relu()
        # Each pair also sees the best that its two spans have found elsewhere.
        weighed = pairs
        for side, rivals in ((left, self.left_rivals), (right, self.right_rivals)):
            best = torch.zeros_like(mean).scatter_reduce(
                0, side[:, None].expand_as(pairs), pairs, "amax"
            )
            weighed = weighed + rivals(best)[side]
        return self.emit(self._drop(pairs + weighed.relu(), _DROPOUT))  # type: ignore[no-any-return]

    def _tokens(self, batch: Batch, rows: Tensor, ranges: Tensor, labels: Tensor) -> Tensor:
        """[T, B, width]: what each token says, and which spans it opens or lies in."""
        steps, count, _ = batch.ids.shape
        opened, closed = (self.opens.new_zeros(steps + 1, count, len(self.opens)) for _ in range(2))
        for marks, step in zip((opened, closed), ranges.T, strict=True):
            marks.index_put_((step, rows, labels), marks.new_ones(()), accumulate=True)
        inside = (opened - closed).cumsum(0)[:-1]
        real = (torch.arange(steps, device=rows.device)[:, None] < batch.lengths)[..., None]
        shown = real
        if self.training:
            hidden = torch.rand(count, 1, device=rows.device) < _NAMES_HIDDEN
            shown = real & ~(hidden & inside.any(dim=2, keepdim=True))
        if batch.features is not None:
            read = (batch.features - self.centre).div_(self.spread)
        else:
            parts = map(functional.embedding, batch.ids.unbind(2), self.tables, strict=True)
            words = functional.pad(torch.stack(list(parts)).sum(0) * shown, (0, 0, 0, 0, 1, 1))
            read = torch.cat([words[:-2], words[1:-1], words[2:]], dim=2)
        states = self.project(self._drop(read, _FEATURE_DROPOUT)) * shown
        return self._drop(states + opened[:-1] @ self.opens + inside @ self.covers, _DROPOUT) * real

    def _drop(self, states: Tensor, share: float) -> Tensor:
        return drop(states, share) if self.training else states


def _at(states: Tensor, steps: Tensor, rows: Tensor) -> Tensor:
    return states.flatten(0, 1).index_select(0, steps * states.shape[1] + rows)


def _maximum(states: Tensor, first: Tensor, end: Tensor, rows: Tensor) -> Tensor:
    """Over each range of steps, or 0 for an empty one. Two stretches of 2**k cover it."""
    counts, levels = end - first, [states]  # level k holds the maxima of 2**k steps
    while 2 ** len(levels) <= counts.max():
        levels.append(torch.maximum(levels[-1], levels[-1].roll(-(2 ** (len(levels) - 1)), 0)))
    level = (counts.clamp(min=1) + 0.5).log2().long()
    starts = (torch.minimum(first, end - 1), end - 2**level)
    table = torch.cat(levels)
    one, other = (_at(table, level * len(states) + start, rows) for start in starts)
    return torch.maximum(one, other) * (counts > 0)[:, None]

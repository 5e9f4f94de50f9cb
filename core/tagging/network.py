"""The one network. A recipe switches its CNN, LSTM, attention and CRF on or off.

Tensors are [T steps, B sentences, features]. Padding never reaches a real token.
"""

from collections.abc import Mapping
from functools import lru_cache

import torch
from torch import Tensor, nn
from torch.nn import functional

from kinner.core.tagging.channels import LEXICAL, UNKNOWN
from kinner.core.tagging.crf import BioCrf
from kinner.core.tagging.inputs import Batch
from kinner.core.tagging.recipes import Recipe

_CHANNEL_SIZE = 16
_PAIR_SIZE = 32
_HINT_SPEED = 3.0  # a short training must be able to take a tag of the general model on trust
_MASK_POOL = 1 << 22


class Network(nn.Module):
    def __init__(
        self,
        recipe: Recipe,
        channels: Mapping[str, int],
        encoder_size: int,
        tags: int,
        hints: int = 0,
    ) -> None:
        """`hints` is the number of the general model's tags, if the network is to read them."""
        super().__init__()
        self.recipe, self.hints = recipe, hints
        self.crf = BioCrf(tags, linked=recipe.crf)
        if recipe.learner != "network":  # each value of each channel scores the tags directly
            scores = [(name, torch.zeros(count + 1, tags)) for name, count in channels.items()]
            self.tables = nn.ParameterDict(scores)
            return
        sizes = {"form": recipe.vector_size, "pair": _PAIR_SIZE}
        self.tables = nn.ParameterDict(
            [
                (name, nn.Parameter(0.3 * torch.randn(count + 1, sizes.get(name, _CHANNEL_SIZE))))
                for name, count in channels.items()
            ]
        )
        size = sum(table.shape[1] for table in self.tables.values())
        if encoder_size:
            self.project = nn.Linear(encoder_size, recipe.width)
            self.register_buffer("centre", torch.zeros(encoder_size))
            self.register_buffer("spread", torch.ones(encoder_size))
            size += recipe.width
        if hints:
            # Both start out nearly silent, so that the general model's weights still fit.
            self.hints_in = nn.Parameter(0.07 * torch.randn(hints, size))
            self.hints_out = nn.Parameter(torch.zeros(hints, tags))
        if recipe.cnn != "none":
            self.convolve = nn.Linear(3 * size, recipe.filters)
            size = recipe.filters + (size if recipe.cnn == "joined" else 0)
        self.lstms = nn.ModuleList(
            nn.LSTM(size, recipe.hidden) for _ in range(recipe.lstm_directions)
        )
        size = recipe.hidden * recipe.lstm_directions or size
        if recipe.attention_heads:
            self.attend = nn.MultiheadAttention(size, recipe.attention_heads)
        self.emit = nn.Linear(size, tags)

    centre: Tensor
    spread: Tensor

    def forward(self, batch: Batch) -> Tensor:
        """Emission scores [T, B, tags]."""
        recipe = self.recipe
        if recipe.learner != "network":
            return torch.stack(self._look_up(batch)).sum(dim=0)
        steps = torch.arange(len(batch.ids), device=batch.ids.device)[:, None]
        real = steps < batch.lengths
        states, hints = self._embed(batch), batch.hints if self.hints else None
        if hints is not None:
            states = states + hints @ self.hints_in
        if recipe.cnn != "none":
            window = self._windows(states, real[..., None])
            states = torch.cat([states, window], dim=2) if recipe.cnn == "joined" else window
        if self.lstms:
            outputs = [self.lstms[0](states)[0]]
            if recipe.lstm_directions == 2:
                # Reversing each sentence by itself is several times faster than packing.
                order = torch.where(real, batch.lengths - 1 - steps, steps)
                outputs.append(_reorder(self.lstms[1](_reorder(states, order))[0], order))
            states = torch.cat(outputs, dim=2)
        if recipe.attention_heads:
            attended, _ = self.attend(
                states, states, states, key_padding_mask=~real.T, need_weights=False
            )
            states = states + attended
        scores: Tensor = self.emit(self._drop(states, recipe.dropout))
        return scores if hints is None else scores + _HINT_SPEED * hints @ self.hints_out

    def _look_up(self, batch: Batch) -> list[Tensor]:
        parts = []
        for column, (name, table) in enumerate(self.tables.items()):
            ids = batch.ids[..., column]
            if self.training and name in LEXICAL:
                forgotten = torch.rand(ids.shape, device=ids.device) < self.recipe.token_dropout
                ids = ids.masked_fill(forgotten, UNKNOWN)
            parts.append(functional.embedding(ids, table))
        return parts

    def _embed(self, batch: Batch) -> Tensor:
        parts = self._look_up(batch)
        if batch.features is not None:
            features = (batch.features - self.centre).div_(self.spread)
            parts.append(self.project(self._drop(features, self.recipe.feature_dropout)))
            return self._drop(torch.cat(parts, dim=2), self.recipe.dropout)
        return self._drop(torch.cat(parts, dim=2), self.recipe.input_dropout)

    def _windows(self, states: Tensor, real: Tensor) -> Tensor:
        """A convolution over three tokens, dropout, then the maximum over three positions."""
        padded = functional.pad(states * real, (0, 0, 0, 0, 1, 1))
        convolved = self.convolve(torch.cat([padded[:-2], padded[1:-1], padded[2:]], dim=2)).relu()
        padded = functional.pad(
            self._drop(convolved, self.recipe.dropout) * real, (0, 0, 0, 0, 1, 1)
        )
        return torch.maximum(torch.maximum(padded[:-2], padded[1:-1]), padded[2:])

    def _drop(self, states: Tensor, share: float) -> Tensor:
        return drop(states, share) if self.training else states


def drop(states: Tensor, share: float) -> Tensor:
    """Dropout cut from a ready mask: drawing a new one costs more than the layer after it."""
    if not share:
        return states
    if states.numel() > _MASK_POOL // 2:
        return functional.dropout(states, share)
    start = int(torch.randint(_MASK_POOL // 2, ()))
    return states * _mask(share, states.device)[start : start + states.numel()].view_as(states)


@lru_cache(maxsize=4)
def _mask(share: float, device: torch.device) -> Tensor:
    kept = torch.rand(_MASK_POOL, generator=torch.Generator().manual_seed(0)) >= share
    return (kept / (1 - share)).to(device)


def _reorder(states: Tensor, order: Tensor) -> Tensor:
    rows = order * order.shape[1] + torch.arange(order.shape[1], device=order.device)
    return states.flatten(0, 1).index_select(0, rows.flatten()).view_as(states)

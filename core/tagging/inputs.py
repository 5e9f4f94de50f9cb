"""Sentences as tensors: all tokens in flat arrays, from which padded batches are gathered."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from kinner.core.progress import SILENT, Progress
from kinner.core.tagging.channels import Tokenized, Vocabulary, channel_ids
from kinner.core.tagging.encoder.features import Encoder
from kinner.core.tagging.hardware import device


class Batch(NamedTuple):
    """T steps, B sentences. A padded place repeats its sentence's last token."""

    places: Tensor  # [T, B], into the flat arrays
    lengths: Tensor  # [B]
    ids: Tensor  # [T, B, channels]
    features: Tensor | None  # [T, B, encoder size]
    hints: Tensor | None = None  # [T, B, the general model's tags]


@dataclass(frozen=True)
class Inputs:
    lengths: Tensor
    starts: Tensor
    ids: Tensor
    features: Tensor | None
    hints: Tensor | None = None

    def centre_and_spread(self) -> tuple[Tensor, Tensor]:
        """By which a network standardizes the encoder's features."""
        assert self.features is not None
        some = self.features[:5000].float()
        return some.mean(dim=0), some.std(dim=0, correction=0) + 0.05

    def batch(self, indices: Sequence[int]) -> Batch:
        chosen = torch.as_tensor(indices)
        lengths = self.lengths[chosen]
        steps = torch.arange(int(lengths.max()))[:, None]
        places = self.starts[chosen] + torch.minimum(steps, lengths - 1)
        features = None
        if self.features is not None:
            features = torch.embedding(self.features, places).to(device()).float()
        hints = None if self.hints is None else self.hints[places].to(device())
        return Batch(places, lengths.to(device()), self.ids[places].to(device()), features, hints)


def prepare(
    texts: Sequence[Tokenized],
    vocabulary: Vocabulary,
    encoder: Encoder | None,
    progress: Progress = SILENT,
    *,
    keep: bool = True,
) -> Inputs:
    lengths = torch.tensor([len(text.tokens) for text in texts])
    features = None
    if encoder:
        encoded = encoder.features([text.words for text in texts], progress, keep=keep)
        features = torch.from_numpy(np.concatenate(encoded))
    ids = torch.from_numpy(channel_ids(vocabulary, texts))
    return Inputs(lengths, lengths.cumsum(0) - lengths, ids, features)

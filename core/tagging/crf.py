"""pytorch-crf's layer, with legal BIO paths only and a loss for partly known tags."""

from typing import Any

import numpy as np
import torch
from torch import Tensor
from torchcrf import CRF

from kinner.core.tagging.lattice import Floats, Integers, Lattice
from kinner.core.tagging.tagset import legal_steps

BANNED = -1e4  # minus infinity would give NaN


class BioCrf(CRF):  # type: ignore[misc]
    """With `linked=False` no tag depends on another, which makes it a plain softmax."""

    def __init__(self, tags: int, *, linked: bool = True) -> None:
        super().__init__(tags)
        for parameter in self.parameters():
            torch.nn.init.zeros_(parameter).requires_grad_(linked)
        if linked:
            # So far down, these get no gradient and stay banned.
            opens, follows = map(torch.from_numpy, legal_steps(tags))
            for scores, legal in ((self.start_transitions, opens), (self.transitions, follows)):
                scores.data.masked_fill_(~legal.to(scores.device), BANNED)

    def with_edges(self, emissions: Tensor, lengths: Tensor) -> Tensor:
        """Emissions [T, B, K] plus the scores for starting and ending with each tag."""
        steps = torch.arange(len(emissions), device=emissions.device)[:, None, None]
        edges = (steps == 0) * self.start_transitions
        return emissions + edges + (steps == lengths[:, None] - 1) * self.end_transitions  # type: ignore[no-any-return]

    def loss(self, emissions: Tensor, prior: Tensor, lengths: Tensor) -> Tensor:
        """Minus the log probability of the paths that the user's labels allow, summed over B.

        `prior` [T, B, K] weighs each tag of those paths: 0 is free, and `BANNED` is ruled out.
        """
        scores = self.with_edges(emissions, lengths)
        return _PartialLoss.apply(scores, self.transitions, prior, lengths)  # type: ignore[no-any-return]


def as_floats(tensor: Tensor) -> Floats:
    return tensor.detach().cpu().numpy().astype(np.float64)


class _PartialLoss(torch.autograd.Function):
    """The gradient is what all paths expect minus what the allowed paths expect."""

    @staticmethod
    def forward(
        ctx: Any, scores: Tensor, transitions: Tensor, prior: Tensor, lengths: Tensor
    ) -> Tensor:
        free, count = as_floats(scores), len(lengths)
        both = np.concatenate([free, free + prior.numpy()], axis=1)
        doubled: Integers = np.tile(lengths.cpu().numpy(), 2)
        lattice = Lattice(both, as_floats(transitions), doubled)
        sign = np.repeat([1.0, -1.0], count)
        # In torch, because NumPy's threads would wake for this product and fight torch's.
        before = torch.from_numpy(lattice.forward[:-1] * sign[:, None]).flatten(0, 1)
        pairs = before.T @ torch.from_numpy(lattice.onward[1:]).flatten(0, 1)
        by_scores = torch.from_numpy(lattice.marginals[:, :count] - lattice.marginals[:, count:])
        by_transitions = pairs * torch.from_numpy(lattice.step)
        ctx.save_for_backward(by_scores.to(scores), by_transitions.to(scores))
        return scores.new_tensor(lattice.log_partition @ sign)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, Tensor, None, None]:
        by_scores, by_transitions = ctx.saved_tensors
        return gradient * by_scores, gradient * by_transitions, None, None

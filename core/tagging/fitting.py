"""The training loop."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from kinner.core.progress import Progress
from kinner.core.tagging.crf import BANNED
from kinner.core.tagging.inputs import Inputs
from kinner.core.tagging.network import Network
from kinner.core.tagging.recipes import USUAL_SIZE, Recipe

_WARM_UP = 0.1


@dataclass(frozen=True)
class Mix:
    """How a group of sentences that are not the user's own takes part."""

    ratio: float  # of their tokens to the own ones, in each epoch
    until: float = 1.0  # the share of the epochs after which they are left out


def schedule(recipe: Recipe, sentences: float) -> tuple[int, int]:
    """Epochs and batch size. More sentences need fewer passes and allow larger batches."""
    growth = sentences / USUAL_SIZE
    epochs = recipe.epochs * max(growth, 0.1) ** (-0.6 if growth < 1 else -0.15)
    return round(epochs), int(np.clip(recipe.batch_size * growth**0.5, 4, 32))


def fit(
    network: Network,
    inputs: Inputs,
    allowed: Tensor,
    prices: Tensor,
    batches: Sequence[list[int]],
    progress: Progress,
) -> None:
    """`allowed` is [all tokens, tags], and `prices` [sentences, tags]."""

    def loss(indices: list[int]) -> Tensor:
        batch = inputs.batch(indices)
        prior = torch.where(allowed[batch.places], -prices[indices], BANNED)
        return network.crf.loss(network(batch), prior, batch.lengths)

    descend(network, network.recipe, loss, batches, progress)


def descend(
    network: nn.Module,
    recipe: Recipe,
    loss: Callable[[list[int]], Tensor],
    batches: Sequence[list[int]],
    progress: Progress,
) -> None:
    """One step for each batch of sentences. `loss` gives the sum over a batch."""
    learned = {name: p for name, p in network.named_parameters() if p.requires_grad}
    weights = [p for name, p in learned.items() if not name.startswith("crf.")]
    links = [p for name, p in learned.items() if name.startswith("crf.")]
    peaks = (recipe.learning_rate, 10 * recipe.learning_rate)
    optimizer = torch.optim.AdamW(
        weights, weight_decay=recipe.weight_decay, betas=(0.9, 0.98), fused=True
    )
    optimizer.add_param_group({"params": links, "weight_decay": 0})
    network.train()
    for step, indices in enumerate(batches):
        done = (step + 0.5) / len(batches)
        progress.update(done)
        for group, peak in zip(optimizer.param_groups, peaks, strict=True):
            group["lr"] = peak * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
        (loss(indices) / len(indices)).backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(weights, 5.0)
        optimizer.step()
        optimizer.zero_grad()
    network.eval()


def training_batches(
    recipe: Recipe,
    lengths: NDArray[np.int64],
    own: int,
    others: Sequence[tuple[int, Mix]],
    seed: int,
) -> Iterator[list[int]]:
    """`lengths` are of `own` sentences of the user's, then of groups of the sizes in `others`."""
    random = np.random.default_rng(seed)
    epochs, _ = schedule(recipe, own)
    turns = [[np.arange(own)] for _ in range(epochs)]
    first = own
    for count, mix in others:
        members = random.permutation(np.arange(first, first + count))
        first += count
        drawn = min(count, round(mix.ratio * lengths[:own].sum() / lengths[members].mean()))
        for epoch in range(math.ceil(mix.until * epochs)):
            turns[epoch].append(members.take(np.arange(drawn) + epoch * drawn, mode="wrap"))
    for chosen in map(np.concatenate, turns):
        _, size = schedule(recipe, len(chosen))
        # Roughly by length: little padding, yet other company in each epoch.
        ordered = chosen[np.argsort(lengths[chosen] * random.uniform(0.85, 1.15, len(chosen)))]
        groups = np.array_split(ordered, -(-len(ordered) // size))
        yield from (groups[i].tolist() for i in random.permutation(len(groups)))

"""The Deep Belief Net: RBMs stacked by contrastive divergence, then back-propagation."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from kinner.core.progress import SILENT, Progress

WIDTHS = (900, 600, 300)
_BATCH = 64
_PRETRAINING_EPOCHS, _TUNING_EPOCHS = 6, 8
_FEWEST_STEPS = 100  # a few dozen examples need many passes
_RBM_RATE = 0.1
_TUNING_RATE = 9e-3  # shared among the layers, so that shallow nets learn as fast as deep ones


class Rbm:
    """A restricted Boltzmann machine of binary units. Its `layer` maps visible to hidden."""

    def __init__(self, data: Tensor, width: int) -> None:
        self.layer = _random_layer(data.shape[1], width).requires_grad_(False)
        self._visible_bias = data.mean(dim=0).logit(eps=1e-3)

    def hidden(self, visible: Tensor) -> Tensor:
        return torch.sigmoid(self.layer(visible))

    def visible(self, hidden: Tensor) -> Tensor:
        return torch.addmm(self._visible_bias, hidden, self.layer.weight).sigmoid_()

    def learn(self, data: Tensor) -> None:
        """One step of CD-1: towards the data, away from its reconstruction."""
        hidden = self.hidden(data)
        dreamt = self.visible((torch.rand_like(hidden) < hidden).float())
        dreamt_hidden = self.hidden(dreamt)
        both = torch.cat([hidden, -dreamt_hidden])
        self.layer.weight.addmm_(both.T, torch.cat([data, dreamt]), alpha=_RBM_RATE / len(data))
        self.layer.bias.add_((hidden - dreamt_hidden).mean(dim=0), alpha=_RBM_RATE)
        self._visible_bias.add_((data - dreamt).mean(dim=0), alpha=_RBM_RATE)


def pretrain(data: Tensor, widths: Sequence[int], progress: Progress = SILENT) -> list[Rbm]:
    """Each RBM learns, without labels, from the hidden units of the one below."""
    machines = []
    for depth, width in enumerate(widths):
        machines.append(machine := Rbm(data, width))
        for batch in _batches(len(data), _PRETRAINING_EPOCHS):
            progress.update(depth / len(widths))
            machine.learn(data[batch])
        data = machine.hidden(data)
    return machines


def train_net(
    data: Tensor,
    targets: Tensor,
    widths: Sequence[int],
    progress: Progress,
    *,
    pretrained: bool,
) -> list[nn.Linear]:
    """Sigmoid layers under a softmax. Not `pretrained`, it is plain back-propagation."""
    if pretrained:
        layers = [machine.layer for machine in pretrain(data, widths, progress.part(0, 0.5))]
    else:
        layers = [_random_layer(*sizes) for sizes in pairwise([data.shape[1], *widths])]
    top = nn.Linear(widths[-1], int(targets.max()) + 1)
    net = nn.Sequential(*(part for layer in layers for part in (layer, nn.Sigmoid())), top)
    optimizer = torch.optim.Adam(net.requires_grad_().parameters(), fused=True)
    batches = _batches(len(data), _TUNING_EPOCHS)
    for step, batch in enumerate(batches):
        done = (step + 0.5) / len(batches)
        progress.update(0.5 + done / 2)
        optimizer.param_groups[0]["lr"] = _TUNING_RATE / len(layers) * min(10 * done, 1 - done)
        functional.cross_entropy(net(data[batch]), targets[batch]).backward()  # type: ignore[no-untyped-call]
        optimizer.step()
        optimizer.zero_grad()
    return [*layers, top]


def _random_layer(inputs: int, width: int) -> nn.Linear:
    """A mention sets few inputs. With the usual small weights, sigmoid layers pass on nothing."""
    layer = nn.Linear(inputs, width)
    nn.init.normal_(layer.weight, std=0.3)
    nn.init.constant_(layer.bias, -2)
    return layer


def _batches(count: int, epochs: int) -> list[Tensor]:
    per_epoch = -(-count // _BATCH)
    epochs = max(epochs, _FEWEST_STEPS // per_epoch)
    return [batch for _ in range(epochs) for batch in torch.randperm(count).tensor_split(per_epoch)]

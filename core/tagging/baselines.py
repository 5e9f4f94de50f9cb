"""The papers' baselines without a network: an HMM, and a CRF that CRFsuite fits.

Both are linear chains, so their weights go into the one network's tables and CRF layer, and
they are saved, loaded and decoded like any other model.
"""

import tempfile
from collections.abc import Sequence
from contextlib import chdir

import numpy as np
import pycrfsuite
import torch
from numpy.typing import NDArray

from kinner.core.progress import Progress
from kinner.core.tagging.inputs import Inputs
from kinner.core.tagging.network import Network

Tags = NDArray[np.int64]  # of one sentence
_SMOOTHING = 0.1
_CRFSUITE = {"c1": 0.05, "c2": 0.05, "max_iterations": 80, "feature.possible_transitions": True}


@torch.no_grad()
def fit_baseline(
    network: Network, inputs: Inputs, paths: Sequence[Tags], progress: Progress
) -> None:
    """Set the weights of `network` from the sentences `inputs` and their tags `paths`."""
    ids = np.split(inputs.ids.numpy(), inputs.starts[1:].numpy())  # each [tokens, channels]
    if network.recipe.learner == "hmm":
        _count(network, ids, paths)
    else:
        _fit_crfsuite(network, ids, paths, progress)


def _count(network: Network, ids: Sequence[NDArray[np.int64]], paths: Sequence[Tags]) -> None:
    table, crf = network.tables["form"], network.crf
    emissions, steps = np.zeros(table.shape), np.zeros(crf.transitions.shape)
    for columns, path in zip(ids, paths, strict=True):
        np.add.at(emissions, (columns[:, 0], path), 1)
        np.add.at(steps, (path[:-1], path[1:]), 1)
    # A tag meets new tokens about as often as it met tokens that were seen once.
    emissions[0] = emissions[emissions.sum(axis=1) == 1].sum(axis=0)
    starts = np.bincount([path[0] for path in paths], minlength=len(steps))
    table += _log_shares(emissions, axis=0)
    crf.transitions += _log_shares(steps, axis=1)
    crf.start_transitions += _log_shares(starts, axis=0)


def _log_shares(counts: NDArray[np.generic], axis: int) -> torch.Tensor:
    smoothed = torch.from_numpy(counts).float() + _SMOOTHING
    return (smoothed / smoothed.sum(dim=axis, keepdim=True)).log()


def _fit_crfsuite(
    network: Network, ids: Sequence[NDArray[np.int64]], paths: Sequence[Tags], progress: Progress
) -> None:
    class Trainer(pycrfsuite.Trainer):  # type: ignore[misc]
        rounds = 0

        def message(self, text: str) -> None:
            self.rounds += text.startswith("***** Iteration")
            progress.update(self.rounds / _CRFSUITE["max_iterations"])

    trainer = Trainer(params=_CRFSUITE)
    for columns, path in zip(ids, paths, strict=True):
        items = [[f"{c} {id_}" for c, id_ in enumerate(row) if id_] for row in columns.tolist()]
        trainer.append(items, list(map(str, path)))
    # On Windows CRFsuite misreads a path that is not ASCII, as a user's temporary folder may be.
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        trainer.train("model")
        with pycrfsuite.Tagger().open("model") as fitted:
            weights = fitted.info()
    tables = [table.detach().numpy() for table in network.tables.values()]
    for (feature, tag), weight in weights.state_features.items():
        channel, id_ = map(int, feature.split())
        tables[channel][id_, int(tag)] = weight
    for (before, after), weight in weights.transitions.items():
        network.crf.transitions[int(before), int(after)] += weight
    # CRFsuite has no weights against a tag that it never saw.
    seen = np.bincount(np.concatenate(paths), minlength=len(network.crf.transitions))
    tables[0][:, seen == 0] = -30

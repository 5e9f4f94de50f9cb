"""What the general model makes of each token, as further input for the user's model."""

from dataclasses import replace

import torch

from kinner.core.tagging.batching import BATCH_TOKENS, by_length
from kinner.core.tagging.crf import as_floats
from kinner.core.tagging.inputs import Inputs
from kinner.core.tagging.lattice import Lattice
from kinner.core.tagging.network import Network


def with_hints(inputs: Inputs, general: Network | None) -> Inputs:
    """`inputs` with the probability of each of the general model's tags."""
    if general is None:
        return inputs
    hints = torch.empty(len(inputs.ids), general.emit.out_features)
    temperature = general.recipe.temperature
    for rows in by_length(inputs.lengths.tolist(), BATCH_TOKENS):
        batch = inputs.batch(rows)
        with torch.no_grad():
            scores = general.crf.with_edges(general(batch), batch.lengths)
        steps, lengths = general.crf.transitions, batch.lengths.cpu().numpy()
        lattice = Lattice(as_floats(scores / temperature), as_floats(steps / temperature), lengths)
        real = torch.from_numpy(lattice.mask)
        hints[batch.places[real]] = torch.from_numpy(lattice.marginals)[real].float()
    return replace(inputs, hints=hints)

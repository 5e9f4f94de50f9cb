"""Where a new network's weights start: from pretrained word vectors, or from another model."""

import torch
from torch import nn

from kinner.core.tagging.channels import UNKNOWN, Vocabulary, numbered
from kinner.core.tagging.network import Network
from kinner.core.tagging.tagger import Tagger
from kinner.core.tagging.vectors import Vectors

_VECTOR_SCALE = 0.3
_BY_LABEL = ("emit.", "crf.")


def start_from_vectors(
    network: Network, vocabulary: Vocabulary, vectors: Vectors
) -> dict[str, torch.Tensor]:
    """Put pretrained vectors into the network. Returns those of words that it has no row for."""
    forms, table = vectors
    unseen = dict(zip(forms, torch.from_numpy(table) * _VECTOR_SCALE, strict=True))
    for known, row in vocabulary["form"].items():
        if known in unseen:
            network.tables["form"].data[row] = unseen.pop(known)
    return unseen


def widened(vocabulary: Vocabulary, by: Vocabulary) -> Vocabulary:
    """The channels of `vocabulary`, with the values that only `by` has."""
    return {
        name: numbered(sorted({*known, *by.get(name, ())})) for name, known in vocabulary.items()
    }


def start_from_model(tagger: Tagger, source: Tagger) -> None:
    """Copy `source`'s weights into `tagger`; its last layer only if they have the same labels."""
    rows = {
        name: [UNKNOWN, *(tagger.vocabulary[name][value] for value in known)]
        for name, known in source.vocabulary.items()
    }
    same = tagger.labels == source.labels
    _copy(source.network, tagger.network, rows, () if same else _BY_LABEL)
    if tagger.scorer and source.scorer and same:
        _copy(source.scorer, tagger.scorer, rows, ())
    elif tagger.scorer:
        _copy(source.network, tagger.scorer.reader, rows, _BY_LABEL)


def _copy(
    source: nn.Module, target: nn.Module, rows: dict[str, list[int]], skip: tuple[str, ...]
) -> None:
    """`rows` says where each row of a channel's table goes."""
    into = target.state_dict()
    for name, weights in source.state_dict().items():
        _, is_table, channel = name.partition("tables.")
        if is_table:
            into[name][rows[channel]] = weights.to(into[name].device)
        elif not name.startswith(skip):
            into[name].copy_(weights)

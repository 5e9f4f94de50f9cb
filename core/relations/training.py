"""From sentences that are done for relations to a relation model, its thresholds and its score.

Each of the model's networks leaves out a share of the documents. What it finds there says how
sure a suggestion must be, and how good the model is, at no further cost.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from kinner.core.messages import Message
from kinner.core.progress import SILENT, Progress
from kinner.core.relations.model import NEVER, RelationModel
from kinner.core.relations.network import PairNetwork
from kinner.core.relations.pairs import Pairs, text_order
from kinner.core.scoring.counts import Counts, total
from kinner.core.scoring.folds import enough_documents, folds
from kinner.core.scoring.relations import HeldOutRelations, comparable_relations
from kinner.core.tagging.batching import windows_of
from kinner.core.tagging.channels import build_vocabulary, channels_for, tokenized
from kinner.core.tagging.crf import BANNED
from kinner.core.tagging.encoder.features import Encoder
from kinner.core.tagging.fitting import descend, training_batches
from kinner.core.tagging.hardware import device
from kinner.core.tagging.inputs import Inputs
from kinner.core.tagging.recipes import Recipe
from kinner.core.text.tokens import is_chinese
from kinner.core.values import RelatedSentence, Relation, RelationType, Sample

_RECIPE = Recipe("relations", epochs=15, batch_size=8, learning_rate=5e-3, weight_decay=0.3)
_NETWORKS = 4
_PRICE = 1.0  # in log probability, of a type that the sentence was not checked for
_THRESHOLDS = (0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
_FEWEST_TRIED = 10  # suggestions on held-out sentences, to tell whether most are right
_LEAST_PRECISION, _LEAST_OF_A_TYPE = 0.5, 0.4


class Learned(NamedTuple):
    model: RelationModel
    sentences: int  # that are done for relations
    held_out: list[HeldOutRelations]  # none if the documents are too few to score by


def train_relations(
    related: Sequence[RelatedSentence],
    types: Sequence[RelationType],
    encoder: Encoder | None,
    seed: int = 0,
    progress: Progress = SILENT,
) -> Learned | None:
    """None if too few sentences that are done for relations have one."""
    done = [it for it in related if it.known]
    model = _untrained(done, types, encoder)
    windows = [
        (index, *window)
        for index, it in enumerate(done)
        if len(it.sentence.spans) > 1
        for window in windows_of(Sample(it.sentence.text, it.sentence.spans))
    ]
    if not model.types or not windows:
        return None
    pairs, inputs = model.read([sample for *_, sample in windows], progress.part(0, 0.2))
    priors = [_prior(model, done[i], at, it) for (i, at, _), it in zip(windows, pairs, strict=True)]
    progress.update(0.2, Message("Learning relations from {count} sentences", count=len(done)))

    documents = [it.sentence.document_id for it in done]
    by_document = enough_documents(documents)
    texts = [it.sentence.text for it in done]
    groups = folds(documents, _NETWORKS, seed) if by_document else folds(texts, _NETWORKS, seed)
    torch.manual_seed(seed)
    networks, tried = [], []
    for number, group in enumerate(groups):
        hidden = {texts[index] for index in group}
        rows = [n for n, (i, *_) in enumerate(windows) if texts[i] not in hidden]
        rows = [row for row in rows if len(priors[row])]
        found: dict[int, dict[Relation, float]] = {index: {} for index in group}
        if rows:
            part = progress.part(0.2, 1).part(number / len(groups), (number + 1) / len(groups))
            networks.append(network := _fit(model, pairs, inputs, priors, rows, seed, part))
            asked = [n for n, (i, *_) in enumerate(windows) if i in found]
            alone = replace(model, networks=(network,))
            for row, relation, probability in alone.likeliest(pairs, inputs, asked):
                if probability >= _THRESHOLDS[0]:
                    index, start, _ = windows[row]
                    found[index][relation.shifted(start)] = probability
        checked = (index for index in group if _is_checked(done[index]))
        tried.append([_held_out(model, done[index], found[index]) for index in checked])
    if not networks:
        return None
    least = _least_confidences(list(chain(*tried)), model.types)
    model = replace(model, networks=tuple(networks), least_confidences=tuple(least.values()))
    held_out = []
    for own in tried if by_document else ():
        # Thresholds that were chosen on the very sentences would flatter the score.
        others = [it for group in tried if group is not own for it in group]
        fair = _least_confidences(others, model.types)
        held_out += _above(own, {it: fair[it] if least[it] < NEVER else NEVER for it in least})
    return Learned(model, len(done), held_out)


def _untrained(
    done: Sequence[RelatedSentence], types: Sequence[RelationType], encoder: Encoder | None
) -> RelationModel:
    """A type may join the labels that have been at its two ends, if it allows them."""
    drawn = [relation for it in done for relation in it.relations if relation.type in it.known]
    used = [kind for kind in types if any(it.type == kind.name for it in drawn)]
    labels = sorted({span.label for it in done for span in it.sentence.spans})
    allowed: NDArray[np.bool_] = np.ones((len(labels), len(labels), 2 * len(used) + 1), dtype=bool)
    for number, kind in enumerate(used):
        own = [it for it in drawn if it.type == kind.name]
        heads = np.isin(labels, [it.head.label for it in own])
        tails = np.isin(labels, [it.tail.label for it in own])
        forward, backward = np.outer(heads, tails), np.outer(tails, heads)
        allowed[..., 2 * number + 1] = forward if kind.directed else forward | backward
        allowed[..., 2 * number + 2] = backward if kind.directed else False
    texts = [it.sentence.text for it in done]
    channels = channels_for(_RECIPE, chinese=is_chinese(texts), encoder=False)
    read = [] if encoder else [tokenized(Sample(text)) for text in texts]
    vocabulary = build_vocabulary(("shape",) if encoder else channels, read)
    return RelationModel((), (), frozenset(), allowed, vocabulary, encoder).following(labels, used)


def _prior(model: RelationModel, related: RelatedSentence, start: int, pairs: Pairs) -> Tensor:
    """[pairs, classes]: 0 for what the user says, and a price for what they have not checked."""
    unmarked = np.repeat([BANNED if it in related.known else -_PRICE for it in model.types], 2)
    prior = np.tile(np.concatenate([[0], unmarked]), (len(pairs.ends), 1)).astype(np.float32)
    rows = {(pairs.spans[a], pairs.spans[b]): n for n, (a, b) in enumerate(pairs.ends.tolist())}
    marks = []
    for relation in related.relations:
        head, tail, kind = relation.shifted(-start)
        left, right = sorted((head, tail), key=text_order)
        if (left, right) in rows and kind in model.types:
            backward = head != left and kind not in model.undirected
            number = 2 * model.types.index(kind) + 1 + backward
            if model.allowed[
                model.labels.index(left.label), model.labels.index(right.label), number
            ]:
                marks.append((rows[left, right], number))
    prior[[row for row, _ in marks]] = BANNED
    for mark in marks:
        prior[mark] = 0
    return torch.from_numpy(prior)


def _fit(
    model: RelationModel,
    pairs: Sequence[Pairs],
    inputs: Inputs,
    priors: Sequence[Tensor],
    rows: Sequence[int],
    seed: int,
    progress: Progress,
) -> PairNetwork:
    network = model.new_network()
    if model.encoder:
        network.centre, network.spread = inputs.centre_and_spread()

    def loss(chosen: list[int]) -> Tensor:
        scores = model.scores(network, inputs.batch(chosen), [pairs[row] for row in chosen])
        prior = torch.cat([priors[row] for row in chosen]).to(scores.device)
        return (scores.logsumexp(1) - (scores + prior).logsumexp(1)).sum()

    batches = training_batches(_RECIPE, inputs.lengths.numpy()[rows], len(rows), (), seed)
    descend(
        network.to(device()), _RECIPE, loss, [[rows[n] for n in it] for it in batches], progress
    )
    return network


def _is_checked(related: RelatedSentence) -> bool:
    return not related.unchecked and not related.sentence.unchecked


def _held_out(
    model: RelationModel, related: RelatedSentence, found: dict[Relation, float]
) -> HeldOutRelations:
    def spelled(relations: Iterable[Relation]) -> set[Relation]:
        return comparable_relations(relations, related.known, model.undirected)

    predicted = {same: p for relation, p in found.items() for same in spelled([relation])}
    return HeldOutRelations(related.sentence, spelled(related.relations), predicted)


def _least_confidences(tried: Sequence[HeldOutRelations], types: Sequence[str]) -> dict[str, float]:
    """For each type, the lowest confidence from which on most suggestions were right."""
    kept = {least: _above(tried, dict.fromkeys(types, least)) for least in _THRESHOLDS}

    def counts(least: float, kind: str | None = None) -> Counts:
        return total(it.counts(kind) for it in kept[least])

    def mostly_right(least: float) -> bool:
        found = counts(least)
        return found.predicted >= _FEWEST_TRIED and (found.precision or 0) >= _LEAST_PRECISION

    def passable(least: float, kind: str) -> bool:
        # A type with few tries starts from the benefit of the doubt: one right of two.
        return ((counts(least, kind) + Counts(1, 2)).precision or 0) >= _LEAST_OF_A_TYPE

    floor = min(filter(mostly_right, _THRESHOLDS), default=NEVER)
    return {
        kind: min((it for it in _THRESHOLDS if it >= floor and passable(it, kind)), default=NEVER)
        for kind in types
    }


def _above(tried: Iterable[HeldOutRelations], least: dict[str, float]) -> list[HeldOutRelations]:
    return [
        it._replace(predicted={r: p for r, p in it.predicted.items() if p >= least[r.type]})
        for it in tried
    ]

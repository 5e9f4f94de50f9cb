"""A trained relation model: given the spans of sentences, it finds the relations between them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from kinner.core.progress import SILENT, Progress
from kinner.core.relations.network import PairNetwork
from kinner.core.relations.pairs import Pairs, pairs_of
from kinner.core.tagging.batching import by_length, windows_of
from kinner.core.tagging.channels import Vocabulary, tokenized
from kinner.core.tagging.crf import BANNED
from kinner.core.tagging.encoder.features import Encoder
from kinner.core.tagging.inputs import Batch, Inputs, prepare
from kinner.core.values import Relation, RelationType, Sample, Suggestion

NEVER = 2.0  # the least confidence of a type that is not suggested
_TEMPERATURE = 1.5  # a network fitted on little data is too sure of itself
_BATCH_TOKENS = 2048
_CHUNK_CHARACTERS = 32_768


@dataclass(frozen=True)
class RelationModel:
    labels: tuple[str, ...]  # "" for one that was deleted since, as among `types`
    types: tuple[str, ...]
    undirected: frozenset[str]
    allowed: NDArray[np.bool_]  # [left label, right label, classes]
    vocabulary: Vocabulary
    encoder: Encoder | None
    networks: tuple[PairNetwork, ...] = ()  # whose probabilities are averaged
    least_confidences: tuple[float, ...] = ()  # by type

    def predict(
        self,
        sentences: Sequence[str],
        spans: Sequence[Sequence[Suggestion]],
        progress: Progress = SILENT,
        *,
        keep: bool = True,
    ) -> list[dict[Relation, float]]:
        """Each sentence's relations. Their confidences allow for those of the spans, if any."""
        found: list[dict[Relation, float]] = [{} for _ in sentences]
        if min(self.least_confidences) == NEVER:
            return found
        windows = [
            (index, *window)
            for index, (text, own) in enumerate(zip(sentences, spans, strict=True))
            if len(own) > 1
            for window in windows_of(Sample(text, tuple(it.span for it in own)))
        ]
        sure = [{it.span: it.confidence or 1 for it in own} for own in spans]
        least = dict(zip(self.types, self.least_confidences, strict=True)) | {"": NEVER}
        for chunk in by_length([len(it.text) for *_, it in windows], _CHUNK_CHARACTERS):
            progress.check()
            pairs, inputs = self.read([windows[n][2] for n in chunk], progress.muted(), keep=keep)
            for row, relation, probability in self.likeliest(pairs, inputs, range(len(chunk))):
                index, start, _ = windows[chunk[row]]
                placed = relation.shifted(start)
                confidence = probability * sure[index][placed.head] * sure[index][placed.tail]
                if confidence >= least[relation.type]:
                    found[index][placed] = confidence
        return found

    def read(
        self, samples: Sequence[Sample], progress: Progress, *, keep: bool = True
    ) -> tuple[list[Pairs], Inputs]:
        """The pairs of each sample that some type may join, and what the networks read."""
        texts, joinable = list(map(tokenized, samples)), self.allowed[..., 1:].any(axis=2)
        pairs = [
            pairs_of(text, sample.spans, self.labels, joinable)
            for text, sample in zip(texts, samples, strict=True)
        ]
        return pairs, prepare(texts, self.vocabulary, self.encoder, progress, keep=keep)

    def new_network(self) -> PairNetwork:
        """An untrained network of this model's shape."""
        sizes = {name: len(known) for name, known in self.vocabulary.items()}
        encoder_size = self.encoder.size if self.encoder else 0
        return PairNetwork(sizes, encoder_size, len(self.labels), len(self.types))

    def scores(self, network: PairNetwork, batch: Batch, pairs: Sequence[Pairs]) -> Tensor:
        """[pairs, classes], with the classes that a pair's labels do not allow ruled out."""
        left, right = np.concatenate([it.labels[it.ends] for it in pairs]).T
        banned = torch.from_numpy(~self.allowed[left, right]).to(batch.ids.device)
        scores: Tensor = network(batch, pairs)
        return scores.masked_fill(banned, BANNED)

    def likeliest(
        self, pairs: Sequence[Pairs], inputs: Inputs, rows: Sequence[int]
    ) -> Iterator[tuple[int, Relation, float]]:
        """For each pair of the sentences in `rows`: its row, best relation and probability."""
        lengths = [int(inputs.lengths[row]) * bool(len(pairs[row].ends)) for row in rows]
        for group in by_length(lengths, _BATCH_TOKENS):
            chosen = [rows[n] for n in group]
            batch, some = inputs.batch(chosen), [pairs[row] for row in chosen]
            with torch.inference_mode():
                scores = torch.stack([self.scores(it, batch, some) for it in self.networks])
                best, classes = (scores / _TEMPERATURE).softmax(2).mean(0)[:, 1:].max(dim=1)
            ends = [(row, *pair) for row in chosen for pair in pairs[row].ends.tolist()]
            for (row, left, right), number, p in zip(
                ends, classes.tolist(), best.tolist(), strict=True
            ):
                spans = pairs[row].spans
                relation = Relation(spans[left], spans[right], self.types[number // 2])
                yield row, relation.reversed() if number % 2 else relation, p

    def following(self, labels: Sequence[str], types: Sequence[RelationType]) -> RelationModel:
        """The model under other names, and within what its types allow by now."""
        allowed = self.allowed.copy()
        for (i, left), (j, right) in product(enumerate(labels), repeat=2):
            for number, kind in enumerate(types):
                allowed[i, j, 2 * number + 1] &= kind.fits(left, right)
                allowed[i, j, 2 * number + 2] &= kind.fits(right, left)
        return replace(
            self,
            labels=tuple(labels),
            types=tuple(it.name for it in types),
            undirected=frozenset(it.name for it in types if not it.directed),
            allowed=allowed,
        )

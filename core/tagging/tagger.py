"""A trained model: it tags texts and says how likely a given labelling is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch

from kinner.core.progress import SILENT, Progress
from kinner.core.tagging.batching import Windows, by_length, moved
from kinner.core.tagging.channels import Tokenized, Vocabulary, tokenized
from kinner.core.tagging.crf import as_floats
from kinner.core.tagging.encoder.features import Encoder
from kinner.core.tagging.inputs import Batch, prepare
from kinner.core.tagging.lattice import Floats, Integers, Lattice, best_paths
from kinner.core.tagging.nesting import LEAST_SCORE, WIDEST, SpanScorer, likely_spans
from kinner.core.tagging.network import Network
from kinner.core.tagging.tagset import allowed_tags
from kinner.core.text.segmenting import Segmenter
from kinner.core.text.sentences import split_sentences
from kinner.core.values import Prediction, Sample, Suggestion

_BATCH_TOKENS = 4096
_CHUNK_CHARACTERS = 32_768  # bounds the encoder features held at once


@dataclass(frozen=True)
class Tagger:
    labels: tuple[str, ...]  # "" for one that was deleted since; merged ones share a name
    vocabulary: Vocabulary
    network: Network
    encoder: Encoder | None
    segmenter: Segmenter | None = None
    least_confidences: tuple[float, ...] = ()  # by label, where higher than the recipe's
    scorer: SpanScorer | None = None  # if the user's spans nest

    def tag(self, texts: Sequence[str], progress: Progress = SILENT) -> list[list[Suggestion]]:
        """The entities of whole texts, of any length. Nothing of them is cached."""
        if isinstance(texts, str):
            raise TypeError("tag takes a list of texts. For one text, write tag([text])[0].")
        ranges = [(i, *found) for i, text in enumerate(texts) for found in split_sentences(text)]
        sentences = [texts[i][start:end] for i, start, end in ranges]
        tagged: list[list[Suggestion]] = [[] for _ in texts]
        predictions = self.predict(sentences, progress, keep=False)
        for (i, offset, _), (suggestions, _) in zip(ranges, predictions, strict=True):
            tagged[i] += moved(suggestions, offset)
        return tagged

    def predict(
        self, sentences: Sequence[str], progress: Progress = SILENT, *, keep: bool = True
    ) -> list[Prediction]:
        """Each sentence's entities and uncertainty. With `keep`, encoder features are cached."""
        windows = Windows([Sample(text) for text in sentences])
        predictions = [Prediction((), 0.0)] * len(windows.samples)
        floor = LEAST_SCORE if self.scorer else self.network.recipe.least_confidence
        least = dict.fromkeys(self.labels, floor)
        for label, confidence in zip(self.labels, self.least_confidences, strict=False):
            least[label] = max(least[label], confidence)
        for indices, texts, scores, batch in self._scores(windows.samples, progress, keep):
            lengths = batch.lengths.cpu().numpy()
            lattice = Lattice(scores, self._transitions, lengths)
            paths, best = best_paths(scores, self._transitions, lengths)
            doubts = np.maximum(lattice.log_partition - best, 0).tolist()
            found = self._spans(texts, lattice, paths)
            if self.scorer:
                with torch.inference_mode():
                    scored = as_floats(self.scorer(batch).sigmoid())
                both = np.stack([lattice.all_span_probabilities(WIDEST), scored])
                found = [
                    list(likely_spans(text.tokens, self.labels, both[:, :, row], found[row]))
                    for row, text in enumerate(texts)
                ]
            for index, spans, doubt in zip(indices, found, doubts, strict=True):
                likely = (s for s in spans if s.label and (s.confidence or 0) >= least[s.label])
                predictions[index] = Prediction(tuple(likely), doubt)
        return windows.joined(predictions)

    def assess(
        self, samples: Sequence[Sample], progress: Progress = SILENT
    ) -> list[tuple[Suggestion, ...]]:
        """Each sample's own spans, flattened, with the probability that the model gives them."""
        windows = Windows(samples)
        assessed = [Prediction((), 0.0)] * len(windows.samples)
        for indices, texts, scores, batch in self._scores(windows.samples, progress, True):
            lengths = batch.lengths.cpu().numpy()
            paths = np.zeros(scores.shape[:2], dtype=np.int64)
            for row, (index, text) in enumerate(zip(indices, texts, strict=True)):
                # `O` is the first allowed tag of every token outside the sample's spans.
                allowed = allowed_tags(windows.samples[index], text.tokens, self.labels)
                paths[: lengths[row], row] = allowed.argmax(axis=1)
            found = self._spans(texts, Lattice(scores, self._transitions, lengths), paths)
            for index, spans in zip(indices, found, strict=True):
                assessed[index] = Prediction(tuple(spans), 0.0)
        return [it.suggestions for it in windows.joined(assessed)]

    @property
    def _transitions(self) -> Floats:
        return as_floats(self.network.crf.transitions) / self.network.recipe.temperature

    def _scores(
        self, samples: Sequence[Sample], progress: Progress, keep: bool
    ) -> Iterator[tuple[list[int], list[Tokenized], Floats, Batch]]:
        """Batches of indices, tokens, tag scores [T, B, K] and inputs."""
        chunks = by_length([len(sample.text) for sample in samples], _CHUNK_CHARACTERS)
        for number, chunk in enumerate(chunks):
            part = progress.part(number / len(chunks), (number + 1) / len(chunks)).muted()
            texts = [tokenized(samples[index], self.segmenter) for index in chunk]
            inputs = prepare(texts, self.vocabulary, self.encoder, part, keep=keep)
            for rows in by_length(inputs.lengths.tolist(), _BATCH_TOKENS):
                batch = inputs.batch(rows)
                with torch.inference_mode():
                    scores = self.network.crf.with_edges(self.network(batch), batch.lengths)
                yield (
                    [chunk[row] for row in rows],
                    [texts[row] for row in rows],
                    as_floats(scores / self.network.recipe.temperature),
                    batch,
                )
            part.update(1)

    def _spans(
        self, texts: list[Tokenized], lattice: Lattice, paths: Integers
    ) -> list[list[Suggestion]]:
        rows, firsts, ends, probabilities = lattice.span_probabilities(paths)
        columns = (rows, firsts, ends, (paths[firsts, rows] - 1) // 2, probabilities)
        found: list[list[Suggestion]] = [[] for _ in texts]
        for row, first, end, label, probability in zip(*(c.tolist() for c in columns), strict=True):
            tokens = texts[row].tokens
            found[row].append(
                Suggestion(tokens[first][0], tokens[end - 1][1], self.labels[label], probability)
            )
        return found

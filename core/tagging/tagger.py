"""A trained model: it tags texts and says how likely a given labelling is."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import starmap

import numpy as np
import torch

from kinner.core.progress import SILENT, Progress
from kinner.core.relations.findings import Findings
from kinner.core.relations.model import RelationModel
from kinner.core.tagging.batching import BATCH_TOKENS, Windows, by_length, moved
from kinner.core.tagging.channels import Tokenized, Vocabulary, tokenized
from kinner.core.tagging.crf import as_floats
from kinner.core.tagging.encoder.features import Encoder
from kinner.core.tagging.hardware import precision
from kinner.core.tagging.hints import with_hints
from kinner.core.tagging.inputs import Batch, prepare
from kinner.core.tagging.lattice import Floats, Integers, Lattice, best_paths
from kinner.core.tagging.nesting import LEAST_SCORE, WIDEST, SpanScorer, likely_spans
from kinner.core.tagging.network import Network
from kinner.core.tagging.recipes import STUDENT
from kinner.core.tagging.tagset import allowed_tags
from kinner.core.text.segmenting import Segmenter
from kinner.core.text.sentences import split_sentences
from kinner.core.values import Prediction, Sample, Span, Suggestion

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
    relations: RelationModel | None = None  # if the user draws relations
    general: Network | None = None  # the general model, if the network reads its tags

    def tag(self, texts: Sequence[str], progress: Progress = SILENT) -> list[list[Suggestion]]:
        """The entities of whole texts, of any length. Nothing of them is cached."""
        _refuse_one_text(texts, "tag")
        ranges = [(i, *found) for i, text in enumerate(texts) for found in split_sentences(text)]
        sentences = [texts[i][start:end] for i, start, end in ranges]
        tagged: list[list[Suggestion]] = [[] for _ in texts]
        predictions = self.predict(sentences, progress, keep=False)
        for (i, offset, _), (suggestions, _) in zip(ranges, predictions, strict=True):
            tagged[i] += moved(suggestions, offset)
        return tagged

    def relate(
        self, texts: Sequence[str], spans: Sequence[Iterable[Span]] | None = None
    ) -> list[Findings]:
        """The entities of whole texts and the relations within their sentences.

        Given each text's `spans`, it finds only the relations between those.
        """
        _refuse_one_text(texts, "relate")
        if not self.relations:
            entities = self.tag(texts) if spans is None else [[] for _ in texts]
            return [Findings(it, {}) for it in entities]
        places, sentences = [], []
        for i, (text, marked) in enumerate(zip(texts, spans or [()] * len(texts), strict=True)):
            given = sorted(Span(*it[:3]) for it in marked)
            for start, end in split_sentences(text, given):
                inside = given[bisect_left(given, (start,)) : bisect_left(given, (end,))]
                places.append((i, start))
                sentences.append((text[start:end], moved(starmap(Suggestion, inside), -start)))
        tagged = [Findings([], {}) for _ in texts]
        for chunk in by_length([len(text) for text, _ in sentences], _CHUNK_CHARACTERS):
            some, ends = [sentences[n][0] for n in chunk], [sentences[n][1] for n in chunk]
            with self.encoder.holding() if self.encoder else nullcontext():
                if spans is None:
                    ends = [list(it.suggestions) for it in self.predict(some, keep=False)]
                related = self.relations.predict(some, ends, keep=False)
            for n, found, relations in zip(chunk, ends, related, strict=True):
                i, start = places[n]
                tagged[i].entities.extend(moved(found, start) if spans is None else ())
                tagged[i].relations.update({it.shifted(start): p for it, p in relations.items()})
        return [Findings(sorted(found), dict(sorted(rest.items()))) for found, rest in tagged]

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
        # The student's time goes into its layers, where any other model's goes into the encoder.
        rough = self.network.recipe.name == STUDENT.name and precision() == "bfloat16"
        chunks = by_length([len(sample.text) for sample in samples], _CHUNK_CHARACTERS)
        for number, chunk in enumerate(chunks):
            part = progress.step(number, len(chunks)).muted()
            texts = [tokenized(samples[index], self.segmenter) for index in chunk]
            inputs = prepare(texts, self.vocabulary, self.encoder, part, keep=keep)
            inputs = with_hints(inputs, self.general)
            for rows in by_length(inputs.lengths.tolist(), BATCH_TOKENS):
                batch = inputs.batch(rows)
                with torch.inference_mode():
                    with torch.autocast("cpu", torch.bfloat16, enabled=rough):
                        emissions = self.network(batch)
                    scores = self.network.crf.with_edges(emissions.float(), batch.lengths)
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


def _refuse_one_text(texts: Sequence[str], method: str) -> None:
    if isinstance(texts, str):
        raise TypeError(f"{method} takes a list of texts. For one text, write {method}([text])[0].")

"""From samples to a tagger."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch

from kinner.core.messages import Message
from kinner.core.progress import SILENT, Progress
from kinner.core.tagging.baselines import fit_baseline
from kinner.core.tagging.channels import (
    build_vocabulary,
    channels_for,
    numbered,
    tokenized,
)
from kinner.core.tagging.encoder.features import Encoder
from kinner.core.tagging.evidence import least_confidences, prices, repeats
from kinner.core.tagging.fitting import Mix, descend, fit, training_batches
from kinner.core.tagging.hardware import device
from kinner.core.tagging.hints import with_hints
from kinner.core.tagging.inputs import prepare
from kinner.core.tagging.nesting import SpanScorer, is_nested, span_marks
from kinner.core.tagging.network import Network
from kinner.core.tagging.recipes import DEFAULT, Recipe, nothing_to_learn
from kinner.core.tagging.starting import start_from_model, start_from_vectors, widened
from kinner.core.tagging.tagger import Tagger
from kinner.core.tagging.tagset import allowed_tags, tag_count
from kinner.core.tagging.vectors import Vectors, learn_vectors
from kinner.core.text.segmenting import Segmenter
from kinner.core.text.tokens import is_chinese
from kinner.core.values import Sample

BORROWING = Mix(ratio=1.6, until=0.85)

type Others = Sequence[tuple[Sequence[Sample], Mix]]  # groups of samples that are not the user's


@dataclass(frozen=True)
class Lesson:
    """All that a model is trained from."""

    labels: tuple[str, ...]
    own: Sequence[Sample]
    borrowed: Sequence[Sample] = ()
    texts: tuple[str, ...] = ()  # unlabelled, for gensim's vectors
    recipe: Recipe = DEFAULT
    encoder: Encoder | None = None
    seed: int = 0
    terms: Collection[str] = ()  # the user dictionary of a model over words
    effort: float = 1.0  # the share of the recipe's epochs
    brisk: bool = False  # over an encoder, take larger batches: a third less time for many fits
    general: Tagger | None = None  # the general model: its weights are the start, its tags an input
    start: Tagger | None = None  # an earlier model without an encoder, to go on from

    def with_own(self) -> Lesson:
        """If the user has labelled nothing, the borrowed sentences are trained on as theirs."""
        return self if self.own else replace(self, own=self.borrowed, borrowed=())


def train(lesson: Lesson, progress: Progress = SILENT) -> Tagger:
    """A model of the user's sentences and the borrowed ones."""
    lesson = lesson.with_own()
    return train_with(lesson, [(lesson.borrowed, BORROWING)], progress)


def train_with(
    lesson: Lesson, others: Others, progress: Progress, vectors: Vectors | None = None
) -> Tagger:
    """A model of the lesson's own samples and of `others`. Its words start as `vectors`."""
    labels, recipe = lesson.labels, lesson.recipe
    encoder = lesson.encoder if recipe.learner == "network" else None
    recipe = (recipe.over_encoder(brisk=lesson.brisk) if encoder else recipe).calibrated(
        len(lesson.own)
    )
    recipe = replace(recipe, epochs=recipe.epochs * lesson.effort)
    own = [sample for sample in lesson.own if sample.text.strip()]
    groups = [([it for it in group if it.known or it.spans], mix) for group, mix in others]
    samples = own + [sample for group, _ in groups for sample in group]
    if recipe.learner != "network":
        samples = _complete(samples, labels)
    if not own or not any(span.label in labels for it in samples for span in it.spans):
        raise nothing_to_learn()
    segmenter = Segmenter(lesson.terms) if recipe.words else None
    texts = [tokenized(sample, segmenter) for sample in samples]
    chinese = is_chinese(sample.text for sample in own)
    vocabulary = build_vocabulary(
        channels_for(recipe, chinese=chinese, encoder=bool(encoder)), texts
    )
    if lesson.start:
        vocabulary = widened(lesson.start.vocabulary, vocabulary)
    general = lesson.general.network if lesson.general else None
    if lesson.general:  # both networks read the same numbers
        vocabulary = lesson.general.vocabulary
    inputs = with_hints(prepare(texts, vocabulary, encoder, progress.part(0, 0.3)), general)
    parts = dict(enumerate(repeats(own, labels))) if recipe.learner == "network" else {}
    allowed = [
        allowed_tags(sample, texts[i].tokens, labels, parts.get(i, ()))
        for i, sample in enumerate(samples)
    ]
    progress = progress.part(0.3 if encoder else 0, 1)
    progress.update(0, Message("Training on {count} sentences", count=len(samples)))

    torch.manual_seed(lesson.seed)
    sizes = {name: len(known) for name, known in vocabulary.items()}
    hints = general.emit.out_features if general else 0
    network = Network(recipe, sizes, encoder.size if encoder else 0, tag_count(labels), hints)
    least = least_confidences(own, labels)
    tagger = Tagger(labels, vocabulary, network, encoder, segmenter, least, general=general)
    if recipe.learner != "network":
        fit_baseline(network, inputs, [tags.argmax(axis=1) for tags in allowed], progress)
        network.to(device()).eval()
        return tagger
    readers, scorer = [network], None
    if is_nested(own):
        scorer = SpanScorer(recipe, sizes, encoder.size if encoder else 0, len(labels))
        readers.append(scorer.reader)
    vectors = None if encoder else vectors or _own_vectors(lesson, segmenter)
    unseen: dict[str, torch.Tensor] = {}
    for reader in readers:
        if vectors:
            unseen = start_from_vectors(reader, vocabulary, vectors)
        else:
            reader.centre, reader.spread = inputs.centre_and_spread()
    if start := lesson.start or lesson.general:
        start_from_model(replace(tagger, scorer=scorer), start)
    tags = torch.from_numpy(np.concatenate(allowed))
    mixes = [(len(group), mix) for group, mix in groups if group]
    costs = torch.from_numpy(prices(samples, own, labels))
    batches = list(training_batches(recipe, inputs.lengths.numpy(), len(own), mixes, lesson.seed))
    fit(network.to(device()), inputs, tags, costs, batches, progress.part(0, 1 / len(readers)))
    if scorer:
        flat = set(lesson.borrowed)

        def loss(indices: list[int]) -> torch.Tensor:
            marks = [
                span_marks(samples[i], texts[i].tokens, labels, flat=samples[i] in flat)
                for i in indices
            ]
            padded = torch.nn.utils.rnn.pad_sequence(list(map(torch.from_numpy, marks)))
            return scorer.loss(inputs.batch(indices), padded, costs[indices, 1::2])

        descend(scorer.to(device()), recipe, loss, batches, progress.part(0.5, 1))
    if unseen:
        # Training never changes these vectors, so they join only now and cost it no time.
        added = sorted(unseen)  # the order in which they were read would spell out text
        vocabulary["form"] = numbered([*vocabulary["form"], *added])
        rows = torch.stack([unseen[word] for word in added]).to(device())
        for reader in readers:
            reader.tables["form"] = torch.nn.Parameter(torch.cat([reader.tables["form"], rows]))
    return replace(tagger, scorer=scorer)


def _complete(samples: Sequence[Sample], labels: Sequence[str]) -> list[Sample]:
    """The samples with no unknown tag, for learners that cannot leave one open."""
    used = {span.label for sample in samples for span in sample.spans}.intersection(labels)
    return [sample for sample in samples if used <= sample.known and not sample.masked]


def _own_vectors(lesson: Lesson, segmenter: Segmenter | None) -> Vectors:
    texts = sorted({*lesson.texts, *(sample.text for sample in (*lesson.own, *lesson.borrowed))})
    corpus = tuple(tuple(tokenized(Sample(text), segmenter).forms) for text in texts)
    return learn_vectors(corpus, lesson.recipe.vector_size)

"""From samples to a tagger: the first fit, self-training, and the light student."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch

from kinner.core.messages import Message
from kinner.core.progress import SILENT, Progress
from kinner.core.tagging.baselines import fit_baseline
from kinner.core.tagging.channels import (
    Vocabulary,
    build_vocabulary,
    channels_for,
    numbered,
    tokenized,
)
from kinner.core.tagging.encoder.features import Encoder
from kinner.core.tagging.evidence import least_confidences, prices, repeats
from kinner.core.tagging.fitting import Mix, descend, fit, training_batches
from kinner.core.tagging.hardware import device
from kinner.core.tagging.inputs import prepare
from kinner.core.tagging.nesting import SpanScorer, is_nested, span_marks
from kinner.core.tagging.network import Network
from kinner.core.tagging.recipes import DEFAULT, STUDENT, Recipe, nothing_to_learn
from kinner.core.tagging.swapping import swap_mentions
from kinner.core.tagging.tagger import Tagger
from kinner.core.tagging.tagset import allowed_tags, tag_count
from kinner.core.tagging.vectors import Vectors, learn_vectors
from kinner.core.text.segmenting import Segmenter
from kinner.core.text.tokens import is_chinese
from kinner.core.values import Sample

BORROWING = Mix(ratio=1.6, until=0.85)
SWAPPING = Mix(ratio=1.0)
SELF_TRAINING = Mix(ratio=3.0)
TEACHING = Mix(ratio=10.0)
SWAPPED_SENTENCES = 400  # at most: the encoder has to read each
VECTOR_SCALE = 0.3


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


def train(lesson: Lesson, progress: Progress = SILENT) -> Tagger:
    lesson = _with_own(lesson)
    return _train(lesson, [(lesson.borrowed, BORROWING)], None, progress)


def refine(lesson: Lesson, unlabelled: Sequence[str], progress: Progress = SILENT) -> Tagger:
    """Self-training: learn again, also from what a teacher finds in unlabelled text.

    The result is never much better than its teacher, so that one has the swapped mentions too.
    """
    lesson = _with_own(lesson)
    progress.update(0, Message("Learning from {count} unlabelled sentences", count=len(unlabelled)))
    count = min(2 * len(lesson.own), SWAPPED_SENTENCES)
    swapped = (swap_mentions(lesson.own, count, lesson.seed), SWAPPING)
    others = [(lesson.borrowed, BORROWING), swapped]
    teacher = _train(lesson, others, None, progress.part(0, 0.2).muted())
    guessed = _guesses(teacher, unlabelled, progress.part(0.2, 0.8))
    others = [([*guessed, *lesson.borrowed], SELF_TRAINING), swapped]
    return _train(lesson, others, None, progress.part(0.8, 1).muted())


def teach_student(
    lesson: Lesson, teacher: Tagger, unlabelled: Sequence[str], progress: Progress = SILENT
) -> Tagger:
    """A model without the encoder that imitates `teacher`, for bulk work."""
    assert teacher.encoder, "a model without an encoder is light already"
    lesson = _with_own(lesson)
    progress.update(0, Message("Teaching the fast model"))
    guessed = [*_guesses(teacher, unlabelled, progress.part(0, 0.2)), *lesson.borrowed]
    seen = {form for sample in (*lesson.own, *guessed) for form in tokenized(sample).forms}
    vectors = teacher.encoder.static_vectors(STUDENT.vector_size, sorted(seen))
    student = replace(lesson, recipe=STUDENT, encoder=None)
    guessed += swap_mentions([*lesson.own, *guessed], 2 * len(guessed), lesson.seed)
    return _train(student, [(guessed, TEACHING)], vectors, progress.part(0.2, 1).muted())


def _with_own(lesson: Lesson) -> Lesson:
    """If the user has labelled nothing, train on the borrowed sentences as if they were theirs."""
    return lesson if lesson.own else replace(lesson, own=lesson.borrowed, borrowed=())


def _guesses(teacher: Tagger, texts: Sequence[str], progress: Progress) -> list[Sample]:
    known = frozenset(teacher.labels)
    return [
        Sample(text, tuple(suggestion.span for suggestion in prediction.suggestions), known)
        for text, prediction in zip(texts, teacher.predict(texts, progress), strict=True)
    ]


def _train(
    lesson: Lesson,
    others: Sequence[tuple[Sequence[Sample], Mix]],
    vectors: Vectors | None,
    progress: Progress,
) -> Tagger:
    labels, recipe = lesson.labels, lesson.recipe
    encoder = lesson.encoder if recipe.learner == "network" else None
    recipe = (recipe.over_encoder() if encoder else recipe).calibrated(len(lesson.own))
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
    channels = channels_for(recipe, chinese=chinese, encoder=bool(encoder))
    vocabulary = build_vocabulary(channels, texts)
    inputs = prepare(texts, vocabulary, encoder, progress.part(0, 0.3))
    parts = dict(enumerate(repeats(own, labels))) if recipe.learner == "network" else {}
    allowed = [
        allowed_tags(sample, texts[i].tokens, labels, parts.get(i, ()))
        for i, sample in enumerate(samples)
    ]
    progress = progress.part(0.3 if encoder else 0, 1)
    progress.update(0, Message("Training on {count} sentences", count=len(samples)))

    torch.manual_seed(lesson.seed)
    sizes = {name: len(known) for name, known in vocabulary.items()}
    network = Network(recipe, sizes, encoder.size if encoder else 0, tag_count(labels))
    least = least_confidences(own, labels)
    tagger = Tagger(labels, vocabulary, network, encoder, segmenter, least)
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
            unseen = _start_from(vectors, vocabulary, reader)
        else:
            reader.centre, reader.spread = inputs.centre_and_spread()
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


def _start_from(
    vectors: Vectors, vocabulary: Vocabulary, network: Network
) -> dict[str, torch.Tensor]:
    """Put pretrained vectors into the network. Returns those of words that it has no row for."""
    forms, table = vectors
    unseen = dict(zip(forms, torch.from_numpy(table) * VECTOR_SCALE, strict=True))
    for known, row in vocabulary["form"].items():
        if known in unseen:
            network.tables["form"].data[row] = unseen.pop(known)
    return unseen

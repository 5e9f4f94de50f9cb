"""From samples to a tagger: the first fit, self-training, and the light student."""

import random
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch

from kinner.core.messages import Message
from kinner.core.progress import SILENT, Progress
from kinner.core.tagging.baselines import fit_baseline
from kinner.core.tagging.channels import build_vocabulary, channels_for, form, numbered, tokenized
from kinner.core.tagging.encoder import Encoder
from kinner.core.tagging.fitting import Mix, fit
from kinner.core.tagging.hardware import device
from kinner.core.tagging.inputs import prepare
from kinner.core.tagging.network import Network
from kinner.core.tagging.recipes import DEFAULT, STUDENT, Recipe, nothing_to_learn
from kinner.core.tagging.tagger import Tagger
from kinner.core.tagging.tagset import allowed_tags, tag_count
from kinner.core.tagging.vectors import Vectors, learn_vectors
from kinner.core.text.segmenting import Segmenter
from kinner.core.text.tokens import flatten, is_chinese, words
from kinner.core.values import Sample, Span

BORROWING = Mix(ratio=1.6, until=0.85)
SELF_TRAINING = Mix(ratio=4.0, until=1.0)
TEACHING = Mix(ratio=10.0, until=1.0)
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


def train(lesson: Lesson, progress: Progress = SILENT) -> Tagger:
    if not lesson.own:
        lesson = replace(lesson, own=lesson.borrowed, borrowed=())
    return _train(lesson, lesson.borrowed, BORROWING, None, progress)


def refine(
    lesson: Lesson, teacher: Tagger, unlabelled: Sequence[str], progress: Progress = SILENT
) -> Tagger:
    """Self-training: learn again, also from what `teacher` finds in unlabelled text."""
    progress.update(0, Message("Learning from {count} unlabelled sentences", count=len(unlabelled)))
    guessed = _guesses(teacher, unlabelled, progress.part(0, 0.7))
    others = [*guessed, *lesson.borrowed]
    return _train(lesson, others, SELF_TRAINING, None, progress.part(0.7, 1).muted())


def teach_student(
    lesson: Lesson, teacher: Tagger, unlabelled: Sequence[str], progress: Progress = SILENT
) -> Tagger:
    """A model without the encoder that imitates `teacher`, for bulk work."""
    assert teacher.encoder, "a model without an encoder is light already"
    progress.update(0, Message("Teaching the fast model"))
    guessed = [*_guesses(teacher, unlabelled, progress.part(0, 0.2)), *lesson.borrowed]
    seen = {form(word) for sample in (*lesson.own, *guessed) for word in words(sample.text)}
    vectors = teacher.encoder.static_vectors(STUDENT.vector_size, sorted(seen))
    student = replace(lesson, recipe=STUDENT, encoder=None)
    guessed += swap_mentions([*lesson.own, *guessed], 2 * len(guessed), lesson.seed)
    return _train(student, guessed, TEACHING, vectors, progress.part(0.2, 1).muted())


def _guesses(teacher: Tagger, texts: Sequence[str], progress: Progress) -> list[Sample]:
    known = frozenset(teacher.labels)
    return [
        Sample(text, tuple(suggestion.span for suggestion in prediction.suggestions), known)
        for text, prediction in zip(texts, teacher.predict(texts, progress), strict=True)
    ]


def swap_mentions(samples: Sequence[Sample], count: int, seed: int) -> list[Sample]:
    """New samples in which entities trade places, so that context counts for more than names."""
    chance = random.Random(seed)
    mentions = defaultdict(list)
    for sample in samples:
        for start, end, label in sample.spans:
            mentions[label].append(sample.text[start:end])
    usable = [sample for sample in samples if sample.spans and not sample.masked]
    swapped = []
    for sample in chance.choices(usable, k=count) if usable else ():
        text, spans, position = "", [], 0
        for start, end, label in flatten(sample.spans):
            text += sample.text[position:start]
            mention = chance.choice(mentions[label])
            spans.append(Span(len(text), len(text) + len(mention), label))
            text, position = text + mention, end
        swapped.append(Sample(text + sample.text[position:], tuple(spans), sample.known))
    return swapped


def _train(
    lesson: Lesson, others: Sequence[Sample], mix: Mix, vectors: Vectors | None, progress: Progress
) -> Tagger:
    labels, recipe = lesson.labels, lesson.recipe
    encoder = lesson.encoder if recipe.learner == "network" else None
    recipe = (recipe.over_encoder() if encoder else recipe).calibrated(len(lesson.own))
    own = [sample for sample in lesson.own if sample.text.strip()]
    samples = own + [sample for sample in others if sample.known or sample.spans]
    if recipe.learner != "network":
        samples = _complete(samples)
    if not own or not any(sample.spans for sample in samples):
        raise nothing_to_learn()
    segmenter = Segmenter(lesson.terms) if recipe.words else None
    texts = [tokenized(sample, segmenter) for sample in samples]
    chinese = is_chinese(sample.text for sample in own)
    channels = channels_for(recipe, chinese=chinese, encoder=bool(encoder))
    vocabulary = build_vocabulary(channels, texts)
    inputs = prepare(texts, vocabulary, encoder, progress.part(0, 0.3))
    allowed = [allowed_tags(s, t.tokens, labels) for s, t in zip(samples, texts, strict=True)]
    progress = progress.part(0.3 if encoder else 0, 1)
    progress.update(0, Message("Training on {count} sentences", count=len(samples)))

    torch.manual_seed(lesson.seed)
    sizes = {name: len(known) for name, known in vocabulary.items()}
    network = Network(recipe, sizes, encoder.size if encoder else 0, tag_count(labels))
    tagger = Tagger(labels, vocabulary, network, encoder, segmenter)
    if recipe.learner != "network":
        fit_baseline(network, inputs, [tags.argmax(axis=1) for tags in allowed], progress)
        network.to(device()).eval()
        return tagger
    unseen: dict[str, torch.Tensor] = {}
    if inputs.features is not None:
        some = inputs.features[:5000].float()
        network.centre, network.spread = some.mean(dim=0), some.std(dim=0, correction=0) + 0.05
    else:
        unseen = _start_from(vectors or _own_vectors(lesson, segmenter), tagger)
    network.to(device())
    tags = torch.from_numpy(np.concatenate(allowed))
    fit(network, inputs, tags, len(own), mix, lesson.seed, progress)
    if unseen:
        # Training never changes these vectors, so they join only now and cost it no time.
        vocabulary["form"] = numbered([*vocabulary["form"], *unseen])
        rows = torch.stack(list(unseen.values())).to(device())
        network.tables["form"] = torch.nn.Parameter(torch.cat([network.tables["form"], rows]))
    return tagger


def _complete(samples: Sequence[Sample]) -> list[Sample]:
    """For learners that cannot leave a tag unknown."""
    used = {span.label for sample in samples for span in sample.spans}
    return [sample for sample in samples if used <= sample.known and not sample.masked]


def _own_vectors(lesson: Lesson, segmenter: Segmenter | None) -> Vectors:
    texts = sorted({*lesson.texts, *(sample.text for sample in (*lesson.own, *lesson.borrowed))})
    corpus = tuple(tuple(tokenized(Sample(text), segmenter).forms) for text in texts)
    return learn_vectors(corpus, lesson.recipe.vector_size)


def _start_from(vectors: Vectors, tagger: Tagger) -> dict[str, torch.Tensor]:
    """Put pretrained vectors into the network. Returns those of words that it has no row for."""
    forms, table = vectors
    unseen = dict(zip(forms, torch.from_numpy(table) * VECTOR_SCALE, strict=True))
    for known, row in tagger.vocabulary["form"].items():
        if known in unseen:
            tagger.network.tables["form"].data[row] = unseen.pop(known)
    return unseen

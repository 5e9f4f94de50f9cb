"""From samples to a tagger: the first fit, self-training, and the light student."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch

from kinner.core.messages import Message, UserError
from kinner.core.progress import SILENT, Progress
from kinner.core.tagging.channels import build_vocabulary, channels_for, form, numbered
from kinner.core.tagging.encoder import Encoder
from kinner.core.tagging.fitting import Mix, fit
from kinner.core.tagging.hardware import device
from kinner.core.tagging.inputs import prepare
from kinner.core.tagging.network import Network
from kinner.core.tagging.recipes import DEFAULT, STUDENT, Recipe
from kinner.core.tagging.tagger import Tagger, tokenized
from kinner.core.tagging.tagset import allowed_tags, tag_count
from kinner.core.tagging.vectors import Vectors, learn_vectors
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
    labels, encoder, recipe = lesson.labels, lesson.encoder, lesson.recipe
    own = [sample for sample in lesson.own if sample.text.strip()]
    samples = own + [sample for sample in others if sample.known or sample.spans]
    if not own or not any(sample.spans for sample in samples):
        raise UserError(
            "There is nothing to learn from yet. Label some entities and mark their sentences "
            "done, then retrain."
        )
    texts = [tokenized(sample) for sample in samples]
    chinese = is_chinese(sample.text for sample in own)
    vocabulary = build_vocabulary(channels_for(chinese=chinese, encoder=bool(encoder)), texts)
    inputs = prepare(texts, vocabulary, encoder, progress.part(0, 0.3))
    allowed = [allowed_tags(s, t.tokens, labels) for s, t in zip(samples, texts, strict=True)]
    progress.update(
        0.3 if encoder else 0, Message("Training on {count} sentences", count=len(samples))
    )

    torch.manual_seed(lesson.seed)
    sizes = {name: len(known) for name, known in vocabulary.items()}
    network = Network(recipe, sizes, encoder.size if encoder else 0, tag_count(labels))
    unseen: dict[str, torch.Tensor] = {}
    if inputs.features is not None:
        some = inputs.features[:20_000].float()
        network.centre, network.spread = some.mean(dim=0), some.std(dim=0, correction=0) + 0.05
    else:
        corpus = {*lesson.texts, *(sample.text for sample in (*own, *lesson.borrowed))}
        forms, table = vectors or learn_vectors(tuple(sorted(corpus)), recipe.vector_size)
        unseen = dict(zip(forms, torch.from_numpy(table) * VECTOR_SCALE, strict=True))
        for known, row in vocabulary["form"].items():
            if known in unseen:
                network.tables["form"].data[row] = unseen.pop(known)

    network.to(device())
    tags = torch.from_numpy(np.concatenate(allowed))
    fit(network, inputs, tags, len(own), mix, lesson.seed, progress.part(0.3 if encoder else 0, 1))
    if unseen:
        # Training never changes these vectors, so they join only now and cost it no time.
        vocabulary["form"] = numbered([*vocabulary["form"], *unseen])
        rows = torch.stack(list(unseen.values())).to(device())
        network.tables["form"] = torch.nn.Parameter(torch.cat([network.tables["form"], rows]))
    return Tagger(labels, vocabulary, network, encoder)

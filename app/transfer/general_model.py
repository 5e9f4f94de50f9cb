"""The general model: a tagger of the general corpus's own types, from which training can start.

It is trained once for a corpus and an encoder, and cached for every project on the machine.
"""

import hashlib
import random
from collections.abc import Iterable
from dataclasses import asdict, replace
from itertools import accumulate
from typing import TYPE_CHECKING

import orjson

from kinner.core.messages import Message
from kinner.core.progress import Progress
from kinner.core.text.reading import read
from kinner.core.text.tokens import flatten
from kinner.core.values import Sample, Sentence
from kinner.storage.documents.loading import read_sentences, sentence_ids
from kinner.storage.models.borrowing import excluded_ids
from kinner.storage.project import Project

if TYPE_CHECKING:
    from kinner.core.tagging.tagger import Tagger
    from kinner.core.tagging.training import Lesson

FEWEST_WITH_SPANS = 100
_SENTENCES = 4000
_CHARACTERS = 600_000  # for a corpus whose sentences are whole paragraphs
_EFFORT = 0.5


class GeneralModel:
    """The general model that suits `lesson`. It never sees the text of a `labelled` sentence."""

    def __init__(self, project: Project, lesson: Lesson, labelled: Iterable[Sentence]) -> None:
        from kinner.core.tagging.training import Lesson

        # Without an encoder, a model knows only the words of its own corpus.
        drawn = _drawn(project) if lesson.encoder else []
        types = frozenset(span.label for it in drawn for span in it.spans)
        # The corpus's labels on the user's own sentences would flatter the held-out score.
        own = {read(it.text) for it in labelled}
        samples = [
            Sample(it.text, tuple(flatten(it.spans)), types if it.done else frozenset())
            for it in drawn
            if (it.done or it.spans) and read(it.text) not in own
        ]
        self.is_possible = sum(bool(it.spans) for it in samples) >= FEWEST_WITH_SPANS
        self._lesson = Lesson(
            tuple(sorted(types)), samples, recipe=lesson.recipe, encoder=lesson.encoder
        )
        described = (
            lesson.encoder and lesson.encoder.files.whole_checksum,
            asdict(lesson.recipe),
            [(it.text, [[*span] for span in it.spans], bool(it.known)) for it in samples],
        )
        self._key = hashlib.sha256(orjson.dumps(described)).hexdigest()

    def cached(self) -> Tagger | None:
        """None if it is yet to be trained."""
        from kinner.core.tagging.model_files import cached_model

        return cached_model(self._key)

    def trained(self, progress: Progress) -> Tagger | None:
        """From the cache if it is there. None if the corpus has too little to teach."""
        from kinner.core.tagging.model_files import cache_model
        from kinner.core.tagging.training import train

        if not self.is_possible:
            return None
        if not (model := self.cached()):
            progress.update(0, Message("Training the general model, once for this corpus"))
            model = train(replace(self._lesson, effort=_EFFORT), progress.muted())
            cache_model(self._key, model)
        return model


def _drawn(project: Project) -> list[Sentence]:
    """The same sentences of the same corpus in any project, less those that the user excluded."""
    ids, excluded = sentence_ids(project, general=True), excluded_ids(project)
    chosen = random.Random(0).sample(ids, min(_SENTENCES, len(ids)))
    drawn = read_sentences(project, [id_ for id_ in chosen if id_ not in excluded])
    sizes = accumulate(len(it.text) for it in drawn)
    return [it for it, size in zip(drawn, sizes, strict=True) if size <= _CHARACTERS]

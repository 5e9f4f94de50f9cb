"""A project as a job sees it: what to learn from, and what that would borrow."""

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from kinner.app.jobs.workbench import reader
from kinner.app.training.options import Options
from kinner.app.transfer.borrowing import label_map
from kinner.app.transfer.general_model import GeneralModel
from kinner.core.progress import SILENT, Progress
from kinner.core.tagging.recipes import recipe_named
from kinner.core.transfer.neighbors import Neighbor, borrowed_sample, union
from kinner.core.transfer.trials import Transfer
from kinner.core.values import Sample, Sentence
from kinner.storage.annotations.dictionaries import dictionary_terms
from kinner.storage.annotations.dictionary_labels import as_taught
from kinner.storage.annotations.labels import list_labels
from kinner.storage.documents.loading import (
    iter_sentences,
    labelled_sentences,
    read_sentences,
    untouched_ids,
)
from kinner.storage.models.borrowing import excluded_ids, general_version

if TYPE_CHECKING:
    from kinner.core.tagging.training import Lesson
    from kinner.core.transfer.index import Index

UNLABELLED_CHARACTERS = 200_000
_STAND_IN_SENTENCES = 200
_indexes: dict[str, Index] = {}  # the last one, kept warm in a worker


class Snapshot:
    def __init__(self, path: Path, options: Options, progress: Progress = SILENT) -> None:
        self.project, self.options, self._progress = reader(path), options, progress
        self.label_ids = {label.name: label.id for label in list_labels(self.project)}

    @cached_property
    def labelled(self) -> list[Sentence]:
        """Less the open ones accepted in bulk, which hold only a model's own guesses."""
        taught = as_taught(self.project, labelled_sentences(self.project))
        return [s for s in taught if s.done or len(s.spans) > len(s.unchecked)]

    @cached_property
    def untouched(self) -> list[Sentence]:
        """A random share of the untouched sentences that changes little as labelling goes on."""
        ids = sorted(untouched_ids(self.project), key=lambda id_: id_ * 2654435761 % 2**32)
        chosen: dict[str, Sentence] = {}
        room = UNLABELLED_CHARACTERS
        for first in range(0, len(ids), 500):
            for sentence in read_sentences(self.project, ids[first : first + 500]):
                if room <= 0:
                    return list(chosen.values())
                if len(sentence.text) <= room + 1000 and sentence.text not in chosen:
                    chosen[sentence.text] = sentence
                    room -= len(sentence.text)
        return list(chosen.values())

    @property
    def seekers(self) -> list[Sentence]:
        """The sentences whose neighbors are borrowed: before any is labelled, some others."""
        return self.labelled or self.untouched[:_STAND_IN_SENTENCES]

    @cached_property
    def label_map(self) -> dict[str, str | None]:
        return label_map(self.project)

    @cached_property
    def index(self) -> Index | None:
        if not (version := general_version(self.project)):
            return None
        from kinner.core.transfer.index import Index

        key = repr((self.project.path, version, self.options.search))
        if key not in _indexes:
            _indexes.clear()
            general = list(iter_sentences(self.project, general=True))
            _indexes[key] = Index(
                general,
                self.options.search,
                self._own_texts,
                self._progress,
                owner=str(self.project.path),
            )
        return _indexes[key]

    def neighbors(self, sentences: Sequence[Sentence], k: int) -> dict[int, list[Neighbor]]:
        if not k or not self.index:
            return {sentence.id: [] for sentence in sentences}
        return self.index.neighbors(sentences, k, excluded_ids(self.project))

    def borrowed(self, k: int, seekers: Sequence[Sentence] | None = None) -> list[Sample]:
        found = self.neighbors(self.seekers if seekers is None else seekers, k)
        return [self.sample(sentence) for sentence in union(found.values(), k)]

    def sample(self, general: Sentence) -> Sample:
        return borrowed_sample(general, self.label_map)

    def general_sample(self, count: int, seed: int = 0) -> list[Sentence]:
        general = self.index.general if self.index else []
        return random.Random(seed).sample(general, min(count, len(general)))

    @cached_property
    def general_model(self) -> GeneralModel:
        return GeneralModel(self.project, self.lesson(0), self.labelled)

    def thin_labels(self, k: int) -> dict[str, int]:
        """The labels that a model would not learn, each with the sentences that it lacks."""
        lent = set(self.label_map.values()) if k else set()
        return {name: lacking for name, lacking in self._thin.items() if name not in lent}

    def learnable_labels(self, k: int) -> tuple[str, ...]:
        thin = self.thin_labels(k)
        return tuple(name for name in self.label_ids if name not in thin)

    def lesson(self, k: int) -> Lesson:
        from kinner.app.training.encoders import encoder_for
        from kinner.core.tagging.training import Lesson

        recipe = recipe_named(self.options.model)
        encoder = encoder_for(self.project, self.options) if recipe.learner == "network" else None
        return Lesson(
            labels=self.learnable_labels(k),
            own=self._own,
            borrowed=self.borrowed(k) if k else (),
            texts=() if encoder else tuple(sentence.text for sentence in self.untouched),
            recipe=recipe,
            encoder=encoder,
            seed=self.options.seed,
            terms=dictionary_terms(self.project) if recipe.words else (),
        )

    def lesson_of(self, transfer: Transfer, progress: Progress) -> Lesson:
        """With the general model too if `transfer` has it, which is trained first if need be."""
        general = self.general_model.trained(progress) if transfer.general_model else None
        return replace(self.lesson(transfer.k), general=general)

    @cached_property
    def _own(self) -> list[Sample]:
        return [sentence.sample(self.label_ids) for sentence in self.labelled]

    @cached_property
    def _thin(self) -> dict[str, int]:
        from kinner.core.tagging.evidence import thin_labels  # the window starts without NumPy

        return thin_labels(self._own, list(self.label_ids))

    def _own_texts(self) -> list[str]:
        return [sentence.text for sentence in (*self.labelled, *self.untouched)]

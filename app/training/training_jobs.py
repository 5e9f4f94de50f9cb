"""The jobs behind training. Each reads the project and returns what to store."""

import importlib
import time
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from kinner.app.training.options import Options
from kinner.app.training.relating import learned_from
from kinner.app.training.snapshot import Snapshot
from kinner.app.training.stored_models import stored_tagger
from kinner.app.transfer.borrowing import current_transfer
from kinner.core.messages import Message, UserError
from kinner.core.progress import Progress
from kinner.core.transfer.trials import Outcome
from kinner.core.values import Sample
from kinner.storage.annotations.labels import list_labels
from kinner.storage.models.runs import Run, RunDetails

if TYPE_CHECKING:
    from kinner.core.tagging.tagger import Tagger
    from kinner.core.tagging.training import Lesson

FEWEST_UNLABELLED = 100
_MAP_EVIDENCE = 400  # general sentences


class Trained(NamedTuple):
    details: RunDetails
    files: dict[str, bytes]


def warm_up(module: str, progress: Progress) -> None:
    importlib.import_module(module)


def fit(path: Path, options: Options, progress: Progress) -> Trained:
    from kinner.core.tagging.evidence import FEWEST_MARKED
    from kinner.core.tagging.training import train

    began = time.perf_counter()
    snapshot = Snapshot(path, options, progress)
    k, general_model = current_transfer(snapshot.project, options)
    lesson = snapshot.lesson(k)
    if options.general_model and general_model:
        lesson = replace(lesson, general=snapshot.general_model.trained(progress.part(0, 0.9)))
    elif general_model:  # nobody waits for one that the cache has lost: it follows later
        lesson = replace(lesson, general=snapshot.general_model.cached())
    if not lesson.labels and any(sample.spans for sample in lesson.own):
        raise UserError(
            "There is too little to learn from yet. Mark your labelled sentences done, or use "
            "a label in at least {count} sentences, then retrain.",
            count=FEWEST_MARKED,
        )
    return _trained(snapshot, lesson, train(lesson, progress), began, k=k, unlabelled=0)


def refine(path: Path, options: Options, run: Run, progress: Progress) -> Trained | None:
    """None if there is too little unlabelled text to learn from."""
    from kinner.core.tagging import self_training

    began = time.perf_counter()
    snapshot = Snapshot(path, options, progress)
    texts = [sentence.text for sentence in snapshot.untouched]
    if len(texts) < FEWEST_UNLABELLED:
        return None
    lesson = snapshot.lesson_of(run.details.transfer, progress.part(0, 0))
    if lesson.recipe.learner != "network" or not lesson.labels:
        return None
    tagger = self_training.refine(lesson, texts, progress)
    return _trained(snapshot, lesson, tagger, began, k=run.details.k, unlabelled=len(texts))


def teach(path: Path, options: Options, run: Run, progress: Progress) -> dict[str, bytes]:
    from kinner.core.tagging.model_files import FAST, to_files
    from kinner.core.tagging.student import teach_student

    snapshot = Snapshot(path, replace(options, features="word2vec"), progress)
    teacher = stored_tagger(path, run, renamed=True)
    lesson = replace(snapshot.lesson(run.details.k), labels=teacher.labels)
    student = teach_student(lesson, teacher, lesson.texts, progress)
    # Stored under the labels' names at the time of the run, like the run's own model.
    student = replace(student, labels=stored_tagger(path, run).labels)
    if run.details.relations:
        learned = learned_from(
            snapshot.project, None, run.details.seed, progress.part(1, 1).muted()
        )
        student = replace(student, relations=learned.model if learned else None)
    return to_files(student, FAST)


def propose_map(path: Path, options: Options, progress: Progress) -> dict[str, str | None]:
    """By a model that has borrowed nothing: one that has would agree with the old map."""
    from kinner.core.tagging.training import train
    from kinner.core.transfer.label_map import by_agreement, by_names
    from kinner.core.transfer.neighbors import union

    snapshot = Snapshot(path, options, progress)
    types = [label.name for label in list_labels(snapshot.project, general=True)]
    lesson = snapshot.lesson(0)
    labels = list(snapshot.label_ids)
    if not lesson.labels:
        return by_names(types, labels)
    near = union(snapshot.neighbors(snapshot.labelled[:_MAP_EVIDENCE], 3).values(), 3)
    evidence = [sentence for sentence in near if sentence.spans][:_MAP_EVIDENCE]
    progress.update(0, Message("Matching the general corpus's types to your labels"))
    tagger = train(lesson, progress.part(0, 0.6).muted())
    predictions = tagger.predict([sentence.text for sentence in evidence], progress.part(0.6, 1))
    return by_agreement(types, labels, evidence, predictions)


def prepare_general_model(path: Path, options: Options, progress: Progress) -> bool:
    """Train the general model unless it is cached. False if there can be none."""
    return bool(Snapshot(path, options, progress).general_model.trained(progress))


def search(path: Path, options: Options, thorough: bool, progress: Progress) -> Outcome:
    """With a general model to try as well, only a `thorough` search tries more than one K."""
    from kinner.core.transfer.choosing_k import can_search, search_k

    snapshot = Snapshot(path, options, progress)
    lesson = snapshot.lesson(0)
    own = [s for s in snapshot.labelled if not s.audit]  # their score must owe nothing to K
    documents = [sentence.document_id for sentence in own]
    lesson = replace(lesson, own=[sentence.sample(lesson.labels) for sentence in own])
    if options.general_model is not False and can_search(lesson, documents):
        share = 0 if snapshot.general_model.cached() else 0.7
        lesson = replace(lesson, general=snapshot.general_model.trained(progress.part(0, share)))
        progress = progress.part(share, 1)
    # Neighbors without a mapped type could only feed gensim's vectors.
    lends = not lesson.encoder or any(snapshot.label_map.values())
    starts = (False,) if not lesson.general else (True,) if options.general_model else (False, True)

    def borrow(kept: list[int], k: int) -> list[Sample]:
        return snapshot.borrowed(k, [own[index] for index in kept])

    if not lends and not lesson.general and can_search(lesson, documents):
        return Outcome(0, (), 0)
    thorough = thorough or len(starts) == 1
    lender = borrow if lends else None
    return search_k(lesson, documents, lender, progress, starts=starts, thorough=thorough)


def _trained(
    snapshot: Snapshot, lesson: Lesson, tagger: Tagger, began: float, *, k: int, unlabelled: int
) -> Trained:
    from kinner.core.tagging.model_files import to_files

    files, ids = to_files(tagger), snapshot.label_ids
    details = RunDetails(
        model=lesson.recipe.name,
        features="encoder" if lesson.encoder else "word2vec",
        encoder=lesson.encoder.files.name if lesson.encoder else None,
        seed=lesson.seed,
        labels={name: ids[name] for name in lesson.labels},
        sentences=len(lesson.own),
        k=k,
        borrowed=len(lesson.borrowed),
        general_model=bool(lesson.general),
        unlabelled=unlabelled,
        train_seconds=round(time.perf_counter() - began, 2),
        thin_labels={ids[name]: lacking for name, lacking in snapshot.thin_labels(k).items()},
    )
    return Trained(details, files)

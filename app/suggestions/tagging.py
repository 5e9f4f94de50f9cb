"""Suggestions for the project's sentences from its current model."""

from collections.abc import Collection, Sequence
from itertools import starmap
from pathlib import Path

from kinner.app.jobs.workbench import Workbench
from kinner.app.jobs.workers import Lane
from kinner.app.training.stored_models import stored_relations, stored_tagger
from kinner.core.messages import Message
from kinner.core.progress import SILENT, Progress
from kinner.core.values import Prediction, Relation, Sentence, Suggestion
from kinner.storage.annotations.labels import list_labels
from kinner.storage.annotations.related_sentences import (
    relation_untagged_ids,
    store_relation_suggestions,
)
from kinner.storage.annotations.relation_types import list_relation_types
from kinner.storage.annotations.suggestions import store_suggestions, untagged_ids
from kinner.storage.documents.loading import read_sentences
from kinner.storage.models.relating import ids_with_relations, ids_with_suggested_pairs
from kinner.storage.models.runs import Run, current_run, required_run

_BATCH_SENTENCES = 200


def suggest(bench: Workbench, sentence_ids: Sequence[int], progress: Progress = SILENT) -> None:
    """Bring the suggestions of what is on screen up to date. Without a model, do nothing."""
    if run := current_run(bench.project):
        sentences = read_sentences(bench.project, sentence_ids)
        stale = [s for s in sentences if s.run_id != run.id and (not s.done or s.unknown)]
        _tag(bench, Lane.QUICK, run, stale, progress)
        _relate(bench, Lane.QUICK, run, sentence_ids, progress)


def tag_project(
    bench: Workbench,
    progress: Progress = SILENT,
    *,
    only: Collection[int] | None = None,
    relations: bool = True,
    renew: bool = False,
) -> int:
    """Tag every open sentence that the current model has not seen. Returns their number.

    With `renew`, for a new relation model, the relations of the others are suggested anew too.
    """
    run = required_run(bench.project)
    ids = untagged_ids(bench.project, run.id)
    if only is not None:
        ids = sorted(set(only).intersection(ids))
    if relations and run.details.relations:
        others = _relatable(bench) if renew else _marked_but_unrelated(bench, run)
        others = others if only is None else others.intersection(only)
        relate_project(bench, progress.part(0, 0), only=others.difference(ids))
    for first in range(0, len(ids), _BATCH_SENTENCES):
        progress.update(first / len(ids), Message("Tagging {count} sentences", count=len(ids)))
        batch = read_sentences(bench.project, ids[first : first + _BATCH_SENTENCES])
        stale = [s for s in batch if s.run_id != run.id]  # another job may have been quicker
        _tag(bench, Lane.BATCH, run, stale, Progress(cancelled=progress.cancelled))
        if relations:  # not cancelled: the next call would take these sentences for finished
            _relate(bench, Lane.BATCH, run, [it.id for it in stale], SILENT)
    return len(ids)


def relate_project(
    bench: Workbench,
    progress: Progress = SILENT,
    *,
    only: Collection[int] | None = None,
    most: int | None = None,
) -> None:
    """Suggest relations between the spans, and the suggested spans, of open sentences."""
    run = current_run(bench.project)
    if not run or not run.details.relations:
        return
    ids = sorted(_relatable(bench) if only is None else only)[:most]
    for first in range(0, len(ids), _BATCH_SENTENCES):
        progress.update(first / len(ids), Message("Looking for relations"))
        batch = ids[first : first + _BATCH_SENTENCES]
        _relate(bench, Lane.BATCH, run, batch, Progress(cancelled=progress.cancelled))


def _relatable(bench: Workbench) -> set[int]:
    return {*relation_untagged_ids(bench.project), *ids_with_suggested_pairs(bench.project)}


def _marked_but_unrelated(bench: Workbench, run: Run) -> set[int]:
    """Sentences that came with their spans need no tagging, but may lack their relations."""
    return set(relation_untagged_ids(bench.project)) - ids_with_relations(bench.project, run.id)


def _tag(
    bench: Workbench, lane: Lane, run: Run, sentences: list[Sentence], progress: Progress
) -> None:
    if sentences:
        arguments = (bench.project.path, run, [sentence.text for sentence in sentences])
        predictions = bench.runner.call(lane, _predict, *arguments, progress=progress)
        tagged = list(zip(sentences, predictions, strict=True))
        store_suggestions(bench.project, run.id, run.details.labels, tagged)


def _predict(path: Path, run: Run, texts: list[str], progress: Progress) -> list[Prediction]:
    return stored_tagger(path, run).predict(texts, progress)


def _relate(
    bench: Workbench, lane: Lane, run: Run, sentence_ids: Sequence[int], progress: Progress
) -> None:
    if not run.details.relations:
        return
    project = bench.project
    labels = {it.name: it.id for it in list_labels(project)}
    types = {it.name: it.id for it in list_relation_types(project)}
    sentences = read_sentences(project, sentence_ids)
    found = bench.runner.call(lane, _relations, project.path, run, sentences, progress=progress)
    tagged = list(zip(sentences, found, strict=True))
    store_relation_suggestions(project, run.id, labels, types, tagged)


def _relations(
    path: Path, run: Run, sentences: list[Sentence], progress: Progress
) -> list[dict[Relation, float]]:
    if not (model := stored_relations(path, run)):
        return [{} for _ in sentences]
    ends = [[*starmap(Suggestion, it.spans), *it.best_suggestions] for it in sentences]
    return model.predict([it.text for it in sentences], ends, progress)

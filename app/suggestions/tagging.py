"""Suggestions for the project's sentences from its current model."""

from collections.abc import Collection, Sequence
from pathlib import Path

from kinner.app.jobs.workbench import Workbench
from kinner.app.jobs.workers import Lane
from kinner.app.training.stored_models import stored_tagger
from kinner.core.messages import Message
from kinner.core.progress import SILENT, Progress
from kinner.core.values import Prediction, Sentence
from kinner.storage.annotations.suggestions import store_suggestions, untagged_ids
from kinner.storage.documents.loading import read_sentences
from kinner.storage.models.runs import Run, current_run, required_run

_BATCH_SENTENCES = 200


def suggest(bench: Workbench, sentence_ids: Sequence[int], progress: Progress = SILENT) -> None:
    """Bring the suggestions of what is on screen up to date. Without a model, do nothing."""
    if run := current_run(bench.project):
        sentences = read_sentences(bench.project, sentence_ids)
        stale = [s for s in sentences if s.run_id != run.id and (not s.done or s.unknown)]
        _tag(bench, Lane.QUICK, run, stale, progress)


def tag_project(
    bench: Workbench, progress: Progress = SILENT, *, only: Collection[int] | None = None
) -> int:
    """Tag every open sentence that the current model has not seen. Returns their number."""
    run = required_run(bench.project)
    ids = untagged_ids(bench.project, run.id)
    if only is not None:
        ids = sorted(set(only).intersection(ids))
    for first in range(0, len(ids), _BATCH_SENTENCES):
        progress.update(first / len(ids), Message("Tagging {count} sentences", count=len(ids)))
        batch = read_sentences(bench.project, ids[first : first + _BATCH_SENTENCES])
        stale = [s for s in batch if s.run_id != run.id]  # another job may have been quicker
        _tag(bench, Lane.BATCH, run, stale, Progress(cancelled=progress.cancelled))
    return len(ids)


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

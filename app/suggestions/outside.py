"""Suggestions from a file of predictions, a ready-made model or a local language model.

A source is looked at first, which gives its labels. `suggest_from` then runs it with a label map.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import batched
from pathlib import Path

from kinner.app.files.label_names import proposed_names
from kinner.app.jobs.workbench import Workbench
from kinner.app.jobs.workers import Lane
from kinner.app.suggestions import outside_jobs as jobs
from kinner.core.formats.options import ReadOptions
from kinner.core.messages import Message, UserError
from kinner.core.progress import SILENT, Progress
from kinner.core.suggesting.local_server import LocalServer
from kinner.core.suggesting.sources import (
    LanguageModel,
    PredictionFile,
    Source,
    Tagger,
)
from kinner.storage.annotations import outside_sources as stored
from kinner.storage.annotations.labels import add_label, list_labels, names_today
from kinner.storage.documents.loading import read_sentences, totals
from kinner.storage.project import Project

_STORED_AT_ONCE = 500  # sentences
_TAGGED_AT_ONCE = 64
_MOST_FAILURES = 10  # in a row, after which the fault is the model's and not the sentences'


@dataclass
class Outcome:
    suggestions: int = 0
    sentences: int = 0  # that the source answered for
    unmatched: int = 0  # entities that fit no text, or no label that was asked for
    failed: int = 0  # sentences for which the reply was of no use
    left: int = 0  # sentences that the source has yet to see

    def headline(self) -> Message:
        if not (self.sentences or self.failed or self.left):
            return Message("This source has seen every open sentence already.")
        return Message(
            "Suggestions added, which wait for your review: {count:,}.", count=self.suggestions
        )

    def remarks(self) -> list[Message]:
        counted = (
            Message(
                "Entities dropped because they match no text: {count:,}.", count=self.unmatched
            ),
            Message("Sentences without a usable reply: {count:,}.", count=self.failed),
            Message("Sentences left for the next run: {count:,}.", count=self.left),
        )
        return [it for it in counted if it.values["count"]]


def prediction_file(
    bench: Workbench, path: Path, options: ReadOptions, progress: Progress = SILENT
) -> PredictionFile:
    """Read a file of predictions through, in any format that can be imported."""
    return bench.runner.call(Lane.FILES, jobs.look_at_file, path, options, progress=progress)


def tagger(bench: Workbench, name: str, mirror: str | None, progress: Progress = SILENT) -> Tagger:
    """A token-classification model, by its folder or its name on the hub. It may be downloaded."""
    return bench.runner.call(Lane.FILES, jobs.look_at_tagger, name, mirror, progress=progress)


def language_models(
    bench: Workbench, address: str, progress: Progress = SILENT
) -> list[LanguageModel]:
    """The models that a server on this machine offers."""
    server = LocalServer.at(address)
    return bench.runner.call(Lane.FILES, jobs.look_at_server, server, progress=progress)


def proposed_map(project: Project, source: Source) -> dict[str, str]:
    """The project's label for each of the source's that has one: as last time, or by its name.

    A project without labels takes all of the source's.
    """
    own = [label.name for label in list_labels(project)]
    if not own or isinstance(source, LanguageModel):
        return {name: name for name in source.labels or own}
    earlier = names_today(project, stored.asked_labels(project, source.origin))
    proposed = proposed_names(source.labels, own)
    if earlier:
        proposed = {name: earlier.get(name) for name in source.labels}
    return {name: label for name in source.labels if (label := proposed.get(name, name))}


def suggest_from(
    bench: Workbench,
    source: Source,
    label_map: Mapping[str, str],
    *,
    again: bool = False,
    limit: int | None = None,
    progress: Progress = SILENT,
) -> Outcome:
    """Store a source's suggestions as they come. A model goes on where it stopped, unless `again`.

    A label that `label_map` leads to is added if the project lacks it; one that it omits is unused.
    """
    project = bench.project
    if not totals(project).sentences:
        raise UserError("The project has no text to make suggestions for. Import some first.")
    if not label_map:
        raise UserError("There is no label to suggest. Add a label, or say which ones to use.")
    progress.update(0, Message("Getting suggestions from {name}", name=source.origin.name))
    if isinstance(source, PredictionFile):
        return _from_file(bench, source, label_map, progress)
    labels = _label_ids(project, label_map)
    if again:
        stored.forget_asked(project, source.origin)
    waiting = stored.unasked_ids(project, source.origin, labels)
    outcome = _from_model(bench, source, labels, waiting[:limit], progress)
    outcome.left = len(waiting[limit:]) if limit is not None else 0
    return outcome


def _label_ids(project: Project, label_map: Mapping[str, str]) -> dict[str, int]:
    """The map with ids for the project's labels. Those that it lacks are added."""
    wanted = {name: " ".join(own.split()) for name, own in label_map.items()}
    present = {label.name for label in list_labels(project)}
    for own in dict.fromkeys(it for it in wanted.values() if it not in present):
        add_label(project, own)
    ids = {label.name: label.id for label in list_labels(project)}
    return {name: ids[own] for name, own in wanted.items()}


def _from_file(
    bench: Workbench, source: PredictionFile, label_map: Mapping[str, str], progress: Progress
) -> Outcome:
    arguments = (bench.project.path, source)
    offered, unmatched = bench.runner.call(
        Lane.FILES, jobs.place_file, *arguments, progress=progress.part(0, 0.7).muted()
    )
    if not offered:
        raise UserError(
            "None of the texts that {name} has predictions for is in this project. To add them, "
            "import the file.",
            name=source.path.name,
        )
    labels = _label_ids(bench.project, label_map)
    outcome = Outcome(sentences=len(offered), unmatched=unmatched)
    for first in range(0, len(offered), _STORED_AT_ONCE):
        progress.update(0.7 + 0.3 * first / len(offered))
        batch = offered[first : first + _STORED_AT_ONCE]
        outcome.suggestions += stored.store_offers(bench.project, source.origin, labels, batch)
    return outcome


def _from_model(
    bench: Workbench,
    source: Tagger | LanguageModel,
    labels: dict[str, int],
    ids: Sequence[int],
    progress: Progress,
) -> Outcome:
    project, outcome = bench.project, Outcome()
    asked = [it for it in list_labels(project) if it.id in labels.values()]
    failing: list[int] = []  # not noted as asked until a good reply clears the model of blame
    problem = None
    size = _TAGGED_AT_ONCE if isinstance(source, Tagger) else 1
    for number, batch in enumerate(batched(ids, size, strict=False)):
        progress.update(number * size / len(ids))
        # The user labels on meanwhile.
        still_open = [it for it in read_sentences(project, batch) if not it.done or it.unknown]
        if not still_open:
            continue
        arguments = (project.path, source, asked, [it.text for it in still_open])
        quiet = Progress(cancelled=progress.cancelled)
        reply = bench.runner.call(Lane.BATCH, jobs.ask, *arguments, progress=quiet)
        if problem := reply.problem:
            failing += batch
            outcome.failed += len(batch)
            if len(failing) >= _MOST_FAILURES:
                break
            continue
        offered = [(s.id, s.text, it) for s, it in zip(still_open, reply.found, strict=True)]
        outcome.suggestions += stored.store_offers(project, source.origin, labels, offered)
        stored.note_asked(project, source.origin, labels, (*failing, *batch))
        outcome.sentences += len(offered)
        outcome.unmatched += reply.unmatched
        failing = []
    if problem and (len(failing) >= _MOST_FAILURES or not outcome.sentences):
        raise UserError(
            "{name} gave no usable reply for the last {count} sentences. {why}",
            name=source.origin.name,
            count=len(failing),
            why=problem,
        )
    if outcome.sentences:
        bench.runner.call(Lane.BATCH, jobs.unload, progress=Progress(cancelled=progress.cancelled))
    return outcome

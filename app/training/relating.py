"""The step of a retrain that learns and scores relations. A project without them skips it."""

import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from kinner.app.jobs.workbench import Workbench, reader
from kinner.app.jobs.workers import Lane
from kinner.app.training.stored_models import RELATION_FILES, stored_tagger
from kinner.core.progress import SILENT, Progress
from kinner.core.scoring import estimate
from kinner.core.scoring.estimate import Score
from kinner.storage.annotations.labels import list_labels
from kinner.storage.annotations.related_sentences import related_sentences
from kinner.storage.annotations.relation_types import list_relation_types
from kinner.storage.models import runs
from kinner.storage.models.runs import RelationDetails, Run
from kinner.storage.project import Project

if TYPE_CHECKING:
    from kinner.core.relations.training import Learned
    from kinner.core.tagging.encoder.features import Encoder


def learn_relations(bench: Workbench, run: Run, progress: Progress = SILENT) -> Run:
    """Give the run a relation model that knows today's relations."""
    project, details = bench.project, None
    if list_relation_types(project):
        details, files = bench.runner.call(Lane.BATCH, _fit, project.path, run, progress=progress)
        progress.check()
        runs.add_files(project, run.id, files)
    if details != run.details.relations:
        runs.add_details(project, run.id, relations=details)
    return replace(run, details=replace(run.details, relations=details))


def inherited(
    project: Project, encoder: str | None
) -> tuple[RelationDetails | None, dict[str, bytes]]:
    """The relation model in use: a new run over the same encoder has it until it gets its own."""
    run = runs.current_run(project)
    if not run or not run.details.relations or run.details.encoder != encoder:
        return None, {}
    return run.details.relations, runs.read_model(project, run.id, RELATION_FILES)


def learned_from(
    project: Project, encoder: Encoder | None, seed: int, progress: Progress
) -> Learned | None:
    """For jobs. The model names its labels and types by their ids, which no rename changes."""
    from kinner.core.relations.training import train_relations

    types = list_relation_types(project)
    label_ids = {it.name: str(it.id) for it in list_labels(project)}
    learned = train_relations(related_sentences(project), types, encoder, seed, progress)
    if not learned:
        return None
    type_ids, model = {it.name: str(it.id) for it in types}, learned.model
    labels = tuple(label_ids.get(name, "") for name in model.labels)
    return learned._replace(
        model=replace(
            model,
            labels=labels,
            types=tuple(map(type_ids.__getitem__, model.types)),
            undirected=frozenset(),
        )
    )


def _fit(
    path: Path, run: Run, progress: Progress
) -> tuple[RelationDetails | None, dict[str, bytes]]:
    from kinner.core.relations.model import NEVER
    from kinner.core.tagging.model_files import relation_files

    began, project = time.perf_counter(), reader(path)
    ids = {it.name: it.id for it in list_relation_types(project)}
    learned = learned_from(project, stored_tagger(path, run).encoder, run.details.seed, progress)
    if not learned:
        return None, {}
    model = learned.model
    least = zip(model.types, model.least_confidences, strict=True)
    details = RelationDetails(
        created=time.time(),
        sentences=learned.sentences,
        suggested=[int(id_) for id_, confidence in least if confidence < NEVER],
        train_seconds=round(time.perf_counter() - began, 2),
        held_out=_score(learned, ids),
    )
    return details, relation_files(model)


def _score(learned: Learned, ids: dict[str, int]) -> Score | None:
    found = learned.held_out
    if len(found) < estimate.FEWEST_SCORED:
        return None
    # The networks that were scored are the model's own, so it has learned no more than they.
    size = learned.sentences
    expect = partial(estimate.expect, found, learned=size, folds_learned=size)
    documents = len({it.sentence.document_id for it in found})
    by_type = {id_: expect(name) for name, id_ in ids.items()}
    return Score(False, len(found), documents, expect(None), by_type, list(by_type))

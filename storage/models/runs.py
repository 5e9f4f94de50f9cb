"""Training runs and their models. The current, the pinned and the last few keep their weights."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec
from sqlalchemy import exists, select

from kinner.core.messages import UserError
from kinner.core.scoring.estimate import Score
from kinner.core.scoring.intervals import Interval
from kinner.core.transfer.trials import Transfer
from kinner.storage.database.schema import model_files, runs
from kinner.storage.project import Change, Project, Setting, Topic

RECENT_MODELS = 3
_CHUNK_BYTES = 1 << 20  # one transaction each, so that an edit never waits long
_CURRENT = Setting[int | None]("current_run", int | None, None)
# The run that a new one must not be clearly worse than.
TRUSTED = Setting[int | None]("trusted_run", int | None, None)
_CHANGE = Change.of(Topic.RUNS)


@dataclass(frozen=True)
class RelationDetails:
    """Of a run's relation model. Types are given by their ids, also in the score."""

    created: float
    sentences: int  # that were done for relations
    suggested: list[int]  # the types for which its suggestions were mostly right
    train_seconds: float
    held_out: Score | None  # with the spans given; None if there was too little to score


@dataclass(frozen=True)
class RunDetails:
    """How a run was trained and, once that is known, how well it does."""

    model: str = ""
    features: str = "word2vec"  # or "encoder"
    encoder: str | None = None
    seed: int = 0
    labels: dict[str, int] = field(default_factory=dict)  # those it learned, by their names then
    sentences: int = 0
    k: int = 0
    borrowed: int = 0
    general_model: bool = False  # whether training started from it
    unlabelled: int = 0
    train_seconds: float = 0
    thin_labels: dict[int, int] = field(default_factory=dict)  # not learned: sentences lacking
    scored: bool = False
    held_out: Score | None = None  # None also if there was too little to score
    worse_than: int | None = None  # the run that stayed in use in its place
    loss: float = 0  # of F1 against that run
    relations: RelationDetails | None = None

    @property
    def transfer(self) -> Transfer:
        return Transfer(self.k, self.general_model)

    @property
    def relation_f1(self) -> Interval | None:
        """On held-out documents, with the spans given."""
        score = self.relations.held_out if self.relations else None
        return score.overall.f1 if score else None


@dataclass(frozen=True)
class Run:
    id: int
    created: float
    pinned: bool
    details: RunDetails
    has_model: bool


def list_runs(project: Project) -> list[Run]:
    """Newest first."""
    kept = exists().where(model_files.c.run_id == runs.c.id)
    with project.read() as connection:
        rows = connection.execute(select(runs, kept).order_by(runs.c.id.desc())).all()
    return [
        Run(id_, created, pinned, msgspec.convert(details, RunDetails, str_keys=True), has_model)
        for id_, created, pinned, details, has_model in rows
        if details
    ]


def current_run(project: Project) -> Run | None:
    current = project.get(_CURRENT)
    return next((run for run in list_runs(project) if run.id == current), None)


def required_run(project: Project) -> Run:
    if run := current_run(project):
        return run
    raise UserError("This project has no model yet. Label some sentences, then retrain.")


def add_run(project: Project, details: RunDetails, files: Mapping[str, bytes]) -> Run:
    """Store a run without making it current. It is listed only once its files are whole."""
    created = time.time()
    with project.write(background=True) as connection:
        insert = runs.insert().values(created=created, details={}).returning(runs.c.id)
        run_id = connection.execute(insert).scalar_one()
    add_files(project, run_id, files)
    _update(project, run_id, details=msgspec.to_builtins(details, str_keys=True))
    return Run(run_id, created, False, details, True)


def add_files(project: Project, run_id: int, files: Mapping[str, bytes]) -> None:
    """Descriptions go last, so a model that has its description has its weights."""
    own = model_files.c.run_id == run_id
    with project.write(background=True) as connection:
        connection.execute(model_files.delete().where(own, model_files.c.name.in_(files)))
    for name in sorted(files, key=lambda name: name.endswith(".json")):
        content = files[name]
        size = len(content) if name.endswith(".json") else _CHUNK_BYTES
        for start in range(0, len(content), size):
            row = {"run_id": run_id, "name": name, "content": content[start : start + size]}
            with project.write(background=True) as connection:
                connection.execute(model_files.insert(), row)


def has_file(project: Project, run_id: int, name: str) -> bool:
    query = select(exists().where(model_files.c.run_id == run_id, model_files.c.name == name))
    with project.read() as connection:
        return bool(connection.scalar(query))


def add_details(project: Project, run_id: int, **details: Any) -> None:
    with project.read() as connection:
        stored = connection.execute(select(runs.c.details).where(runs.c.id == run_id)).scalar_one()
    _update(project, run_id, details=stored | msgspec.to_builtins(details, str_keys=True))


def pin_run(project: Project, run_id: int, pinned: bool) -> None:
    _update(project, run_id, pinned=pinned)


def make_current(project: Project, run_id: int) -> None:
    if not any(run.id == run_id and run.has_model for run in list_runs(project)):
        raise UserError("That run's model is no longer kept. Pin a run to keep its model.")
    project.put(_CURRENT, run_id)
    project.announce(_CHANGE)


def drop_old_models(project: Project) -> None:
    kept = (project.get(_CURRENT), project.get(TRUSTED))
    for run in [run for run in list_runs(project) if run.has_model][RECENT_MODELS:]:
        if not run.pinned and run.id not in kept:
            with project.write(background=True) as connection:
                connection.execute(model_files.delete().where(model_files.c.run_id == run.id))


def read_model(project: Project, run_id: int, prefix: str = "") -> dict[str, bytes]:
    """A run's files whose names start with `prefix`."""
    own = (model_files.c.run_id == run_id, model_files.c.name.startswith(prefix))
    query = select(model_files.c.name, model_files.c.content).where(*own)
    chunks: dict[str, list[bytes]] = {}
    with project.read() as connection:
        for name, content in connection.execute(query.order_by(model_files.c.id)):
            chunks.setdefault(name, []).append(content)
    return {name: b"".join(parts) for name, parts in chunks.items()}


def _update(project: Project, run_id: int, **values: Any) -> None:
    with project.write(background=True) as connection:
        connection.execute(runs.update().where(runs.c.id == run_id).values(values))
    project.announce(_CHANGE)

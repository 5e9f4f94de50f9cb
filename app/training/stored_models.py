"""A project's stored models: loading them in a job, and exporting one to a folder."""

import shutil
import tempfile
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from kinner.app.jobs.workbench import Workbench, reader
from kinner.app.jobs.workers import Lane
from kinner.core.messages import Message, UserError
from kinner.core.progress import SILENT, Progress
from kinner.core.values import RelationType
from kinner.storage.annotations.labels import names_today
from kinner.storage.annotations.relation_types import list_relation_types
from kinner.storage.models.runs import Run, has_file, read_model

if TYPE_CHECKING:
    from kinner.core.relations.model import RelationModel
    from kinner.core.tagging.tagger import Tagger

RELATION_FILES = "model.relations."  # how their names start
_DELETED = RelationType(0, "")


def stored_tagger(path: Path, run: Run, *, fast: bool = False, renamed: bool = False) -> Tagger:
    """A run's model, for jobs.

    With `renamed`, it follows renamed, merged and deleted labels, and has its relation model.
    """
    fast = fast and has_file(reader(path), run.id, "fast.json")
    tagger = _load(path, run.id, run.created, fast)
    if not renamed:
        return tagger
    names = names_today(reader(path), run.details.labels)
    labels = tuple(names[name] or "" for name in tagger.labels)
    return replace(tagger, labels=labels, relations=stored_relations(path, run, fast=fast))


def stored_relations(path: Path, run: Run, *, fast: bool = False) -> RelationModel | None:
    """A run's relation model, with its labels and types as they are today."""
    details, project = run.details.relations, reader(path)
    if not details or not (model := _load_relations(path, run.id, details.created, fast)):
        return None
    names = names_today(project, {id_: int(id_) for id_ in model.labels if id_})
    types = {str(it.id): it for it in list_relation_types(project)}
    return model.following(
        [names.get(id_) or "" for id_ in model.labels],
        [types.get(id_, _DELETED) for id_ in model.types],
    )


@lru_cache(maxsize=3)
def _load(path: Path, run_id: int, created: float, fast: bool) -> Tagger:
    from kinner.core.tagging.model_files import BEST, FAST, RELATIONS, from_files

    stem = FAST if fast else BEST
    files = read_model(reader(path), run_id, stem)
    return from_files({name: it for name, it in files.items() if RELATIONS not in name}, stem)


@lru_cache(maxsize=2)
def _load_relations(path: Path, run_id: int, created: float, fast: bool) -> RelationModel | None:
    from kinner.core.tagging.model_files import BEST, FAST, RELATIONS, relations_from_files

    stem = FAST if fast else BEST
    return relations_from_files(read_model(reader(path), run_id, stem + RELATIONS), stem)


def export_model(
    bench: Workbench, run: Run, folder: Path, with_encoder: bool, progress: Progress = SILENT
) -> None:
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise UserError("{folder} is in use. Choose a new or an empty folder.", folder=str(folder))
    arguments = (bench.project.path, run, folder, with_encoder)
    bench.runner.call(Lane.TRAIN, _export, *arguments, progress=progress)


def _export(path: Path, run: Run, folder: Path, with_encoder: bool, progress: Progress) -> None:
    from kinner.core.tagging.model_files import ENCODER_FOLDER, FAST, to_files

    progress.update(0, Message("Exporting the model"))
    tagger = stored_tagger(path, run, renamed=True)
    files = to_files(tagger)
    if has_file(reader(path), run.id, "fast.json"):
        files |= to_files(stored_tagger(path, run, fast=True, renamed=True), FAST)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, "model")
        draft.mkdir()
        for name, content in files.items():
            (draft / name).write_bytes(content)
        if with_encoder and tagger.encoder:
            (draft / ENCODER_FOLDER).mkdir()
            for file in tagger.encoder.files.paths:
                shutil.copyfile(file, draft / ENCODER_FOLDER / file.name)
        progress.check()
        if folder.exists():
            folder.rmdir()
        draft.rename(folder)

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
from kinner.storage.annotations.labels import names_today
from kinner.storage.models.runs import Run, has_file, read_model

if TYPE_CHECKING:
    from kinner.core.tagging.tagger import Tagger


def stored_tagger(path: Path, run: Run, *, fast: bool = False, renamed: bool = False) -> Tagger:
    """A run's model, for jobs. With `renamed`, it follows renamed, merged and deleted labels."""
    tagger = _load(path, run.id, run.created, fast and has_file(reader(path), run.id, "fast.json"))
    if not renamed:
        return tagger
    names = names_today(reader(path), run.details.labels)
    return replace(tagger, labels=tuple(names[name] or "" for name in tagger.labels))


@lru_cache(maxsize=3)
def _load(path: Path, run_id: int, created: float, fast: bool) -> Tagger:
    from kinner.core.tagging.model_files import BEST, FAST, from_files

    return from_files(read_model(reader(path), run_id), FAST if fast else BEST)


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

"""Which encoder a project uses, and getting it onto this machine."""

from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from kinner.app.jobs.workbench import Workbench, reader
from kinner.app.jobs.workers import Lane
from kinner.app.training.options import Options
from kinner.core.messages import UserError
from kinner.core.progress import SILENT, Progress
from kinner.core.text.tokens import is_chinese
from kinner.storage.documents.loading import iter_sentences
from kinner.storage.project import Project

if TYPE_CHECKING:
    from kinner.core.tagging.encoder.features import Encoder

_SENTENCES_FOR_LANGUAGE = 300


class Wanted(NamedTuple):
    name: str
    present: bool


def wanted_encoder(bench: Workbench, options: Options, progress: Progress = SILENT) -> Wanted:
    """Looks only at this machine."""
    return bench.runner.call(Lane.TRAIN, _wanted, bench.project.path, options, progress=progress)


def download_size(bench: Workbench, name: str, mirror: str | None, progress: Progress) -> int:
    return bench.runner.call(Lane.TRAIN, _download_size, name, mirror, progress=progress)


def download(bench: Workbench, name: str, mirror: str | None, progress: Progress) -> None:
    bench.runner.call(Lane.TRAIN, _download, name, mirror, progress=progress)


def install(bench: Workbench, folder: Path, progress: Progress = SILENT) -> str:
    """Returns the name by which a project can choose the encoder in `folder`."""
    return bench.runner.call(Lane.TRAIN, _install, folder, progress=progress)


def encoder_for(project: Project, options: Options) -> Encoder | None:
    """For jobs."""
    if options.features == "word2vec":
        return None
    from kinner.core.tagging.encoder import encoder_files
    from kinner.core.tagging.encoder.features import open_encoder

    name = _name(project, options)
    if files := encoder_files.find(name):
        return open_encoder(files)
    if options.features == "encoder":
        raise UserError("The encoder {name} is not on this machine.", name=name)
    return None


def _name(project: Project, options: Options) -> str:
    from kinner.core.tagging.encoder.encoder_files import CHINESE, ENGLISH

    if options.encoder:
        return options.encoder
    first = islice(iter_sentences(project), _SENTENCES_FOR_LANGUAGE)
    return CHINESE if is_chinese(sentence.text for sentence in first) else ENGLISH


def _wanted(path: Path, options: Options, progress: Progress) -> Wanted:
    from kinner.core.tagging.encoder import encoder_files

    name = _name(reader(path), options)
    return Wanted(name, encoder_files.find(name) is not None)


def _download_size(name: str, mirror: str | None, progress: Progress) -> int:
    from kinner.core.tagging.encoder import encoder_files

    return encoder_files.download_size(name, mirror)


def _download(name: str, mirror: str | None, progress: Progress) -> None:
    from kinner.core.tagging.encoder import encoder_files

    encoder_files.download(name, mirror, progress)


def _install(folder: Path, progress: Progress) -> str:
    from kinner.core.tagging.encoder import encoder_files

    return encoder_files.install(folder)

"""Which encoder a project uses, and getting it onto this machine."""

import random
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from kinner.app.jobs.workbench import Workbench, reader
from kinner.app.jobs.workers import Lane
from kinner.app.training.options import Options
from kinner.core.messages import UserError
from kinner.core.progress import SILENT, Progress
from kinner.core.tagging.encoder.languages import suited_encoders
from kinner.storage.documents.loading import read_sentences, sentence_ids
from kinner.storage.project import Project

if TYPE_CHECKING:
    from kinner.core.tagging.encoder.features import Encoder

_SENTENCES_FOR_LANGUAGE = 1000


@dataclass(frozen=True)
class Wanted:
    """The encoder that a project should use."""

    name: str
    present: bool
    stand_in: str = ""  # a less suited one that is here, and is used while this one is not


def wanted_encoder(bench: Workbench, options: Options, progress: Progress = SILENT) -> Wanted:
    """The chosen encoder, or the one for the project's languages. Contacts no hub."""
    return bench.runner.call(Lane.TRAIN, _wanted, bench.project.path, options, progress=progress)


def download_size(bench: Workbench, name: str, mirror: str | None, progress: Progress) -> int:
    """Bytes that `download` would fetch."""
    return bench.runner.call(Lane.TRAIN, _download_size, name, mirror, progress=progress)


def download(bench: Workbench, name: str, mirror: str | None, progress: Progress) -> None:
    """Fetch an encoder from the hub, or from `mirror`."""
    bench.runner.call(Lane.TRAIN, _download, name, mirror, progress=progress)


def install(bench: Workbench, folder: Path, progress: Progress = SILENT) -> str:
    """Returns the name by which a project can choose the encoder in `folder`."""
    return bench.runner.call(Lane.TRAIN, _install, folder, progress=progress)


def encoder_for(project: Project, options: Options) -> Encoder | None:
    """The encoder to train on, or None for the basic model. It loads torch, so it is for jobs."""
    if options.features == "word2vec":
        return None
    from kinner.core.tagging.encoder import encoder_files
    from kinner.core.tagging.encoder.features import open_encoder

    names = _names(project, options)
    if files := next(filter(None, map(encoder_files.find, names)), None):
        return open_encoder(files)
    if options.features == "encoder":
        raise UserError("The encoder {name} is not on this machine.", name=names[0])
    return None


def _names(project: Project, options: Options) -> list[str]:
    """The encoders that the project may use, the best first."""
    if options.encoder:
        return [options.encoder]
    ids = sentence_ids(project)
    # From all over the project, since each import may be in another language.
    sample = random.Random(0).sample(ids, min(len(ids), _SENTENCES_FOR_LANGUAGE))
    return suited_encoders(sentence.text for sentence in read_sentences(project, sample))


def _wanted(path: Path, options: Options, progress: Progress) -> Wanted:
    from kinner.core.tagging.encoder.encoder_files import find

    best, *others = _names(reader(path), options)
    return Wanted(best, True) if find(best) else Wanted(best, False, next(filter(find, others), ""))


def _download_size(name: str, mirror: str | None, progress: Progress) -> int:
    from kinner.core.tagging.encoder import downloading

    return downloading.download_size(name, mirror)


def _download(name: str, mirror: str | None, progress: Progress) -> None:
    from kinner.core.tagging.encoder import downloading

    downloading.download(name, mirror, progress)


def _install(folder: Path, progress: Progress) -> str:
    from kinner.core.tagging.encoder import encoder_files

    return encoder_files.install(folder)

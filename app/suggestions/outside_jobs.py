"""The jobs behind suggestions from outside. They run in workers, and only read the project."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from kinner.app.jobs.workbench import reader
from kinner.core.formats.options import ReadOptions
from kinner.core.formats.reading import read_documents
from kinner.core.messages import Message, UserError
from kinner.core.progress import Progress
from kinner.core.suggesting import prompting
from kinner.core.suggesting.local_server import BadReply, LocalServer
from kinner.core.suggesting.predictions import Predictions
from kinner.core.suggesting.sources import LanguageModel, PredictionFile, Tagger
from kinner.core.values import Label, Prediction, Sample, Suggestion
from kinner.storage.documents.loading import iter_documents, totals

if TYPE_CHECKING:
    from kinner.app.suggestions.examples import Examples
    from kinner.core.suggesting.token_classifier import TokenClassifier


@dataclass(frozen=True)
class Reply:
    found: Sequence[Sequence[Suggestion]] = ()  # for each text
    unmatched: int = 0
    problem: Message | None = None  # why there is nothing


def look_at_file(path: Path, options: ReadOptions, progress: Progress) -> PredictionFile:
    """The file with the labels that it uses."""
    records = read_documents([path], options, progress=progress)
    labels: set[str] = set()
    for record in records:
        labels.update((it.label for it in record.spans), (it.label for it in record.suggestions))
    if not labels:
        raise UserError("{name} marks no entities.", name=path.name)
    return PredictionFile(path, options, tuple(sorted(labels)))


def look_at_tagger(name: str, mirror: str | None, progress: Progress) -> Tagger:
    """The model with its tags."""
    from kinner.core.suggesting.ready_made import ready_made

    return ready_made(name, mirror, progress)


def look_at_server(server: LocalServer, progress: Progress) -> list[LanguageModel]:
    """The server's models."""
    return [LanguageModel(server, name) for name in server.models()]


def place_file(
    path: Path, source: PredictionFile, progress: Progress
) -> tuple[list[tuple[int, str, list[Suggestion]]], int]:
    """Sentences' ids and texts with the file's predictions, and how many of those fit nowhere."""
    records = read_documents([source.path], source.options, progress=progress.part(0, 0.5))
    predictions, offered = Predictions(records), []
    for document in iter_documents(reader(path)):
        progress.check()
        placed = predictions.place([it.text for it in document.sentences])
        offered += [
            (s.id, s.text, it) for s, it in zip(document.sentences, placed, strict=True) if it
        ]
    return offered, predictions.unplaced


def ask(
    path: Path,
    source: Tagger | LanguageModel,
    labels: Sequence[Label],
    texts: Sequence[str],
    progress: Progress,
) -> Reply:
    """What a model finds in some sentences."""
    if isinstance(source, Tagger):
        return Reply(_classifier(source).predict(texts, progress))
    from kinner.core.tagging.batching import Windows

    names, examples = [it.name for it in labels], _examples(path, totals(reader(path)).done)
    windows, answers = Windows([Sample(text) for text in texts]), []
    for window in windows.samples:
        progress.check()
        request = prompting.request(window.text, labels, examples.nearest(window.text, names))
        try:
            reply = source.server.complete(source.name, request)
            answers.append(prompting.matched(reply, window.text, names))
        except BadReply as error:
            return Reply(problem=error.message)
    found = windows.joined(Prediction(tuple(Suggestion(*s) for s in it.spans), 0) for it in answers)
    return Reply([it.suggestions for it in found], sum(it.unmatched for it in answers))


def unload(progress: Progress) -> None:
    """Give back the memory that `ask` keeps between calls."""
    _classifier.cache_clear()
    _examples.cache_clear()


@lru_cache(maxsize=1)
def _classifier(source: Tagger) -> TokenClassifier:
    from kinner.core.suggesting.token_classifier import TokenClassifier

    return TokenClassifier(source)


@lru_cache(maxsize=1)
def _examples(path: Path, done: int) -> Examples:
    """`done` only keys the cache, so that what the user finishes during a run is shown too."""
    from kinner.app.suggestions.examples import Examples

    return Examples(reader(path))

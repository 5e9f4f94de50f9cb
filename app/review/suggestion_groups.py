"""The waiting suggestions in groups, and settling many of them at once."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from kinner.app.jobs.workbench import Workbench, reader
from kinner.app.jobs.workers import Lane
from kinner.core.messages import Message
from kinner.core.progress import SILENT, Progress
from kinner.core.text.reading import read_part
from kinner.core.values import Sentence, Suggestion
from kinner.storage.annotations.annotating import Adopted, annotate
from kinner.storage.annotations.origins import run_origin
from kinner.storage.annotations.reviewing import document_names, suggested_sentences
from kinner.storage.project import Project


class Group(NamedTuple):
    """The suggestions of one document, or of one string with one label."""

    title: str
    label: str | None  # None: a document
    document_id: int | None
    sentence_ids: list[int]
    size: int
    confidence: float | None  # the mean of those that have one

    def holds(self, sentence: Sentence, suggestion: Suggestion) -> bool:
        start, end, label, _ = suggestion
        return self.label is None or (
            label == self.label and read_part(sentence.text, start, end) == self.title
        )


def by_document(bench: Workbench, progress: Progress = SILENT) -> list[Group]:
    """A group for each document that has suggestions."""
    return bench.runner.call(Lane.FILES, _by_document, bench.project.path, progress=progress)


def by_string(bench: Workbench, progress: Progress = SILENT) -> list[Group]:
    """A group for each name and label, the most frequent first."""
    return bench.runner.call(Lane.FILES, _by_string, bench.project.path, progress=progress)


def waiting(bench: Workbench, progress: Progress = SILENT) -> list[float]:
    """The confidence of every suggestion of the model's that awaits the user, ascending."""
    return bench.runner.call(Lane.FILES, _confidences, bench.project.path, progress=progress)


def accept_above(bench: Workbench, confidence: float, progress: Progress = SILENT) -> int:
    """Accept the model's suggestions that are this sure, and return their number."""
    path = bench.project.path
    mentions = bench.runner.call(Lane.FILES, _above, path, confidence, progress=progress)
    progress.check()
    settle(bench.project, mentions, accept=True)
    return len(mentions)


def mentions_in(
    sentences: Iterable[Sentence], wanted: Callable[[Sentence, Suggestion], bool]
) -> list[Adopted]:
    """The `wanted` suggestions, with their origins."""
    return [_mention(s, it) for s in sentences for it in s.suggestions if wanted(s, it)]


def acceptable_in(
    sentences: Iterable[Sentence], wanted: Callable[[Sentence, Suggestion], bool]
) -> list[Adopted]:
    """The same, but of those that overlap each other only the best."""
    narrowed = (
        replace(s, suggestions=tuple(it for it in s.suggestions if wanted(s, it)))
        for s in sentences
    )
    return [_mention(s, it) for s in narrowed for it in s.best_suggestions]


def settle(project: Project, mentions: list[Adopted], *, accept: bool) -> None:
    """Accept or reject in bulk. Accepted spans stay unchecked, and no sentence becomes done."""
    if accept:
        title = Message("Accept {count} suggestions", count=len(mentions))
        annotate(project, title, add=mentions, checked=False)
    else:
        title = Message("Reject {count} suggestions", count=len(mentions))
        annotate(project, title, reject=mentions)


def _by_document(path: Path, progress: Progress) -> list[Group]:
    found = defaultdict(list)
    for sentence, suggestion in _suggestions(path, progress):
        found[sentence.document_id].append((sentence.id, suggestion.confidence))
    names = document_names(reader(path), found)
    return [_group(names[id_], None, id_, found[id_]) for id_ in sorted(names)]


def _by_string(path: Path, progress: Progress) -> list[Group]:
    found = defaultdict(list)
    for sentence, (start, end, label, confidence) in _suggestions(path, progress):
        found[read_part(sentence.text, start, end), label].append((sentence.id, confidence))
    groups = (_group(text, label, None, places) for (text, label), places in found.items())
    return sorted(groups, key=lambda group: (-group.size, -(group.confidence or 0)))


def _group(
    title: str, label: str | None, document_id: int | None, places: list[tuple[int, float | None]]
) -> Group:
    ids = list(dict.fromkeys(id_ for id_, _ in places))
    sure = [confidence for _, confidence in places if confidence is not None]
    return Group(title, label, document_id, ids, len(places), fmean(sure) if sure else None)


def _confidences(path: Path, progress: Progress) -> list[float]:
    return sorted(suggestion.confidence or 0 for _, suggestion in _modelled(path, progress))


def _above(path: Path, confidence: float, progress: Progress) -> list[Adopted]:
    found = _modelled(path, progress)
    return [_mention(s, it) for s, it in found if (it.confidence or 0) >= confidence]


def _mention(sentence: Sentence, suggestion: Suggestion) -> Adopted:
    return Adopted(sentence.id, suggestion.span, sentence.origins.get(suggestion.span))


def _modelled(path: Path, progress: Progress) -> Iterator[tuple[Sentence, Suggestion]]:
    """Only the project's own model has confidences whose worth has been measured."""
    found = _suggestions(path, progress)
    return ((s, it) for s, it in found if s.origins[it.span] == run_origin(s.run_id))


def _suggestions(path: Path, progress: Progress) -> Iterator[tuple[Sentence, Suggestion]]:
    for sentence in suggested_sentences(reader(path)):
        progress.check()
        yield from ((sentence, suggestion) for suggestion in sentence.suggestions)

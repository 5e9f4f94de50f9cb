"""The model's waiting suggestions in groups, and settling many of them at once."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from kinner.app.jobs.workbench import Workbench, reader
from kinner.app.jobs.workers import Lane
from kinner.core.messages import Message
from kinner.core.progress import SILENT, Progress
from kinner.core.values import Sentence, Suggestion
from kinner.storage.annotations.annotating import Mention, annotate
from kinner.storage.annotations.reviewing import document_names, suggested_sentences
from kinner.storage.project import Project


class Group(NamedTuple):
    """The suggestions of one document, or of one string with one label."""

    title: str
    label: str | None  # None: a document
    document_id: int | None
    sentence_ids: list[int]
    size: int
    confidence: float  # the mean

    def holds(self, sentence: Sentence, suggestion: Suggestion) -> bool:
        start, end, label, _ = suggestion
        return self.label is None or (sentence.text[start:end], label) == (self.title, self.label)


def by_document(bench: Workbench, progress: Progress = SILENT) -> list[Group]:
    return bench.runner.call(Lane.FILES, _by_document, bench.project.path, progress=progress)


def by_string(bench: Workbench, progress: Progress = SILENT) -> list[Group]:
    """The most frequent first."""
    return bench.runner.call(Lane.FILES, _by_string, bench.project.path, progress=progress)


def waiting(bench: Workbench, progress: Progress = SILENT) -> list[float]:
    """The confidence of every suggestion that awaits the user, ascending."""
    return bench.runner.call(Lane.FILES, _confidences, bench.project.path, progress=progress)


def accept_above(bench: Workbench, confidence: float, progress: Progress = SILENT) -> int:
    """Returns how many were accepted."""
    path = bench.project.path
    mentions = bench.runner.call(Lane.FILES, _above, path, confidence, progress=progress)
    progress.check()
    settle(bench.project, mentions, accept=True)
    return len(mentions)


def mentions_in(
    sentences: Iterable[Sentence], wanted: Callable[[Sentence, Suggestion], bool]
) -> list[Mention]:
    return [Mention(s.id, it.span) for s in sentences for it in s.suggestions if wanted(s, it)]


def settle(project: Project, mentions: list[Mention], *, accept: bool) -> None:
    """Spans accepted in bulk stay unchecked, and their sentences do not become done."""
    if accept:
        title = Message("Accept {count} suggestions", count=len(mentions))
        annotate(project, title, add=mentions, checked=False)
    else:
        title = Message("Reject {count} suggestions", count=len(mentions))
        annotate(project, title, reject=mentions)


def _by_document(path: Path, progress: Progress) -> list[Group]:
    found = defaultdict(list)
    for sentence, suggestion in _suggestions(path, progress):
        found[sentence.document_id].append((sentence.id, suggestion.confidence or 0))
    names = document_names(reader(path), found)
    return [_group(names[id_], None, id_, found[id_]) for id_ in sorted(names)]


def _by_string(path: Path, progress: Progress) -> list[Group]:
    found = defaultdict(list)
    for sentence, (start, end, label, confidence) in _suggestions(path, progress):
        found[sentence.text[start:end], label].append((sentence.id, confidence or 0))
    groups = (_group(text, label, None, places) for (text, label), places in found.items())
    return sorted(groups, key=lambda group: (-group.size, -group.confidence))


def _group(
    title: str, label: str | None, document_id: int | None, places: list[tuple[int, float]]
) -> Group:
    ids = list(dict.fromkeys(id_ for id_, _ in places))
    return Group(title, label, document_id, ids, len(places), fmean(p for _, p in places))


def _confidences(path: Path, progress: Progress) -> list[float]:
    return sorted(suggestion.confidence or 0 for _, suggestion in _suggestions(path, progress))


def _above(path: Path, confidence: float, progress: Progress) -> list[Mention]:
    found = _suggestions(path, progress)
    return [Mention(s.id, it.span) for s, it in found if (it.confidence or 0) >= confidence]


def _suggestions(path: Path, progress: Progress) -> Iterator[tuple[Sentence, Suggestion]]:
    for sentence in suggested_sentences(reader(path)):
        progress.check()
        yield from ((sentence, suggestion) for suggestion in sentence.suggestions)

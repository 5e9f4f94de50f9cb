"""Merging a colleague's project or export: first a plan that changes nothing, then one edit."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from kinner.app.jobs.workbench import Workbench, reader
from kinner.app.jobs.workers import Lane
from kinner.core.messages import Message, UserError
from kinner.core.progress import SILENT, Progress
from kinner.core.teamwork.agreement import Agreement, agreement
from kinner.core.teamwork.aligning import align, with_sentences
from kinner.core.teamwork.merging import reconcile
from kinner.core.values import Document, Sentence, Span
from kinner.storage.annotations.labels import list_labels
from kinner.storage.annotations.merging import list_merges, open_differences, store_merge
from kinner.storage.database.opening import open_project
from kinner.storage.documents.loading import iter_documents


@dataclass(frozen=True)
class Plan:
    name: str
    versions: list[Sentence]  # theirs, of the user's sentences
    new: list[Document]
    new_labels: dict[str, str]  # with their guidelines
    unused_labels: list[str]  # the user's, which the colleague never had
    agreement: Agreement
    spans: int  # to be added to the user's sentences
    done: int
    differences: int
    unplaced: int
    bare: int  # records of which the file does not say whether anyone read them

    def summary(self) -> list[Message]:
        lines = {
            Message(
                "Your sentences that they worked on: {count:,}", count=len(self.versions)
            ): True,
            Message("Spans that you gain in them: {count:,}", count=self.spans): self.spans,
            Message("Sentences that become done: {count:,}", count=self.done): self.done,
            Message("Differences to settle: {count:,}", count=self.differences): self.versions,
            Message("New documents: {count:,}", count=len(self.new)): self.new,
            Message("New labels: {names}", names=", ".join(self.new_labels)): self.new_labels,
            Message(
                "Labels that their file lacks, which are not compared: {names}",
                names=", ".join(self.unused_labels),
            ): self.unused_labels,
            Message(
                "Their spans that cross the end of one of your sentences and are left out: "
                "{count:,}. Join those sentences and merge again to get them.",
                count=self.unplaced,
            ): self.unplaced,
        }
        return [line for line, applies in lines.items() if applies]


def plan_merge(
    bench: Workbench, path: Path, *, complete: bool = False, progress: Progress = SILENT
) -> Plan:
    """With `complete`, a record without spans counts as done, and not as untouched."""
    if path.exists() and path.samefile(bench.project.path):
        raise UserError("That is this project itself. Choose your colleague's file.")
    arguments = (bench.project.path, path, complete)
    return bench.runner.call(Lane.FILES, _plan, *arguments, progress=progress)


def merge(bench: Workbench, plan: Plan) -> int:
    """Returns the number of differences to settle."""
    project = bench.project
    store_merge(project, plan.name, plan.agreement, plan.new_labels, plan.versions, plan.new)
    return len(open_differences(project, list_merges(project)[0].id))


def _plan(project: Path, path: Path, complete: bool, progress: Progress) -> Plan:
    progress.update(0, Message("Comparing with {name}", name=path.name))
    theirs, guidelines = _read(path, progress.part(0, 0.5))
    if not theirs:
        raise UserError("{name} has no documents.", name=path.name)
    bare = sum(not (it.sentences or it.done or it.spans) for it in theirs)
    used = dict.fromkeys(span.label for document in theirs for span in document.spans)
    own = [label.name for label in list_labels(reader(project))]
    names = _matching_names([*guidelines, *used], own)
    new_labels = {name: guidelines.get(name, "") for name in used if names[name] not in own}
    unused = [name for name in own if name not in names.values()]

    mine = list(iter_documents(reader(project)))
    labels = frozenset((*own, *new_labels))
    prepared = (_prepared(it, names, labels, frozenset(unused), complete) for it in theirs)
    found = align(mine, prepared, progress)
    pairs = [
        (replace(sentence, unknown=sentence.unknown.union(new_labels)), found.versions[sentence.id])
        for document in mine
        for sentence in document.sentences
        if sentence.id in found.versions
    ]
    progress.update(0.8)
    outcomes = [reconcile(*pair) for pair in pairs]
    return Plan(
        *(path.name, [version for _, version in pairs], found.new, new_labels, unused),
        agreement(pairs, own),
        spans=sum(len(it.add) for it in outcomes),
        done=sum(it.done for it in outcomes),
        differences=sum(len(it.disputed) for it in outcomes),
        unplaced=found.unplaced,
        bare=bare,
    )


def _read(path: Path, progress: Progress) -> tuple[list[Document], dict[str, str]]:
    """Their documents and, from a project, their labels with the guidelines."""
    from kinner.core.formats.reading import read_documents

    if path.suffix.lower() != ".kinner":
        return list(read_documents([path], progress=progress)), {}
    with open_project(path, read_only=True) as project:
        guidelines = {label.name: label.guideline for label in list_labels(project)}
        return [document.exported() for document in iter_documents(project)], guidelines


def _matching_names(theirs: Iterable[str], own: list[str]) -> dict[str, str]:
    """`per` is the user's `PER`, unless either side tells the two apart."""
    theirs = set(theirs)
    spellings = Counter(name.casefold() for name in (*theirs, *own))
    alike = {name.casefold(): name for name in own if spellings[name.casefold()] == 2}
    return {name: alike.get(name.casefold(), name) for name in theirs}


def _prepared(
    document: Document,
    names: dict[str, str],
    labels: frozenset[str],
    unused: frozenset[str],
    complete: bool,
) -> Document:
    """In the user's label names. What the colleague had no label for is unknown, never `O`."""

    def renamed(spans: Iterable[Span]) -> list[Span]:
        return [span._replace(label=names[span.label]) for span in spans]

    done = document.done or complete or bool(document.spans)
    document = with_sentences(replace(document, done=done))
    return replace(
        document,
        spans=tuple(renamed(document.spans)),
        unchecked=frozenset(renamed(document.unchecked)),
        suggestions=(),
        sentences=tuple(
            it._replace(unknown=unused | labels & {names.get(name, name) for name in it.unknown})
            for it in document.sentences or ()
        ),
    )

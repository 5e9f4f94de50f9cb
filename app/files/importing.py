"""Importing files: a worker reads and splits them, and this process stores what it sends."""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import chain, count
from pathlib import Path

from kinner.app.jobs.workbench import Workbench
from kinner.app.jobs.workers import Lane
from kinner.core.collector import collecting_seldom
from kinner.core.formats.options import Loss, ReadOptions, Report
from kinner.core.formats.reading import read_documents
from kinner.core.formats.structure import lose_structure
from kinner.core.messages import Message, UserError
from kinner.core.progress import SILENT, Progress
from kinner.core.text.review_filter import Reason, ReviewFilter
from kinner.core.values import Document
from kinner.storage.documents.importing import Imported, import_records
from kinner.storage.documents.lasting_names import import_names
from kinner.storage.documents.records import Record, to_record

RECOGNISE = ReadOptions()
# One transaction. An edit that is made during an import waits for one at the most.
_BATCH_DOCUMENTS = 2000
_BATCH_CHARACTERS = 150_000
_ALONE = 4  # times that, where no edit can be waiting: each commit syncs the disk four times


@dataclass
class Summary:
    stored: Imported = field(default_factory=Imported)
    report: Report = field(default_factory=Report)
    blank: int = 0
    labels: set[str] = field(default_factory=set)  # of its spans and suggestions
    filtered: Counter[Reason] = field(default_factory=Counter)

    def headline(self) -> Message:
        stored = self.stored
        if stored.relations and not stored.documents:
            return self._related()
        if stored.suggestions and not stored.documents:
            return self._suggested()
        if not stored.documents:
            return Message("Nothing was added.")
        return Message(
            "Imported {documents:,} documents ({done:,} done, {started:,} started, {untouched:,} "
            "untouched) with {sentences:,} sentences and {spans:,} spans.",
            documents=stored.documents,
            done=stored.done_documents,
            started=stored.started_documents,
            untouched=stored.untouched_documents,
            sentences=stored.sentences,
            spans=stored.spans,
        )

    def _related(self) -> Message:
        return Message("Relations added: {count:,}.", count=self.stored.relations)

    def _suggested(self) -> Message:
        return Message(
            "Suggestions added, which wait for your review: {count:,}.",
            count=self.stored.suggestions,
        )

    def remarks(self) -> list[Message]:
        """All that did not simply come in."""
        stored = self.stored
        counted = [
            *[self._related()] * bool(stored.documents),
            *[self._suggested()] * bool(stored.documents or stored.relations),
            Message("Already in the project, and left out: {count:,}.", count=stored.duplicates),
            Message(
                "Records that took the place of an unfinished document with the same text: "
                "{count:,}.",
                count=stored.replaced,
            ),
            Message(
                "Texts that the project has with other labels or columns, added as further "
                "documents: {count:,}. To compare labels instead, undo this and merge the file.",
                count=stored.variants,
            ),
            Message("Records without text left out: {count:,}.", count=self.blank),
            *(
                Message("{reason}, and left out: {count:,}.", reason=it.message, count=number)
                for it, number in self.filtered.items()
            ),
        ]
        remarks = [it for it in counted if it.values["count"]]
        if stored.unknown_labels:
            unused = Message(
                "The file seems not to use these labels of yours, so its done sentences say "
                "nothing about them: {labels}.",
                labels=", ".join(stored.unknown_labels),
            )
            remarks.append(unused)
        return [*remarks, *self.report.messages()]


def import_files(
    bench: Workbench,
    paths: Sequence[Path],
    *,
    general: bool = False,
    complete: bool | None = None,
    options: ReadOptions = RECOGNISE,
    reviews: ReviewFilter | None = None,
    alone: bool = False,
    progress: Progress = SILENT,
) -> Summary:
    """Import as one undoable edit, or change nothing. `alone`: nobody edits meanwhile."""
    paths = list({path.resolve(): path for path in paths}.values())
    if complete is not None:
        options = replace(options, complete=complete)
    name, summary = _source_name(paths, import_names(bench.project)), Summary()

    def batches() -> Generator[list[Record]]:
        nonlocal summary
        arguments = (paths, options, general, reviews, _ALONE if alone else 1)
        for sent in bench.runner.stream(Lane.FILES, _read, *arguments, progress=progress):
            if isinstance(sent, Summary):
                summary = sent
            else:
                yield sent
        progress.check()

    progress.update(0, Message("Importing {name}", name=name))
    with closing(batches()) as arriving:
        stored = import_records(bench.project, name, arriving, general=general)
    if not (stored.documents or stored.duplicates or summary.filtered):
        if examples := summary.report.examples or summary.report.skipped:
            raise UserError("Nothing in {name} can be imported. {why}", name=name, why=examples[0])
        raise UserError("{name} has no text to import.", name=name)
    return replace(summary, stored=stored)


def _source_name(paths: Sequence[Path], taken: set[str]) -> str:
    """The file's name. If an earlier import has that, its folder or a number tells them apart."""
    # A name in an old encoding holds lone surrogates, which SQLite cannot store.
    first = Path(str(paths[0].absolute()).encode(errors="replace").decode())
    name = first.name if len(paths) == 1 else f"{first.name} +{len(paths) - 1}"
    placed = f"{first.parent.name}/{name}"
    numbered = (f"{placed} ({number})" for number in count(2))
    return next(it for it in chain((name, placed), numbered) if it not in taken)


def _read(
    paths: list[Path],
    options: ReadOptions,
    general: bool,
    reviews: ReviewFilter | None,
    scale: int,
    progress: Progress,
) -> Iterator[list[Record] | Summary]:
    if general and options.complete is None and _is_labelled_corpus(paths, options, progress):
        options = replace(options, complete=True)
    summary = Summary()
    documents = read_documents(paths, options, summary.report, progress.muted())
    with collecting_seldom():
        yield from _batches(_wanted(documents, reviews, general, summary), scale)
    yield summary


def _is_labelled_corpus(paths: list[Path], options: ReadOptions, progress: Progress) -> bool:
    """Whether it has spans, and does not say for itself which of its records are complete."""
    report = Report()
    documents = read_documents(paths, options, report, progress.part(0, 0).muted())
    return any(document.spans for document in documents) and not report.says_complete


def _wanted(
    documents: Iterable[Document], reviews: ReviewFilter | None, general: bool, summary: Summary
) -> Iterator[Document]:
    for document in documents:
        if not document.text or document.text.isspace():
            summary.blank += 1
        elif reviews and (reason := reviews.reason(document)):
            summary.filtered[reason] += 1
        else:
            if general:  # only labels are borrowed
                summary.report.lose(Loss.SUGGESTIONS, len(document.suggestions))
                if document.structure:
                    lose_structure(document.structure, summary.report)
            for marked in document.spans + document.suggestions:
                summary.labels.add(marked[2])
            yield document


def _batches(documents: Iterable[Document], scale: int) -> Iterator[list[Record]]:
    batch: list[Record] = []
    size = 0
    for document in documents:
        batch.append(record := to_record(document))
        size += len(document.text) + len(record[3] or "")
        if len(batch) >= scale * _BATCH_DOCUMENTS or size >= scale * _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    yield batch

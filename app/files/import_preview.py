"""A look at the start of some files, before anything is written."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from kinner.app.jobs.problems import explain
from kinner.app.jobs.workbench import Workbench
from kinner.app.jobs.workers import Lane
from kinner.core.formats.options import ColumnNeeded, ReadOptions, Report
from kinner.core.formats.reading import read_documents
from kinner.core.formats.registry import READ_FORMATS
from kinner.core.messages import Message, UserError
from kinner.core.progress import SILENT, Progress
from kinner.core.text.review_filter import Reason, ReviewFilter
from kinner.core.values import Document, Sentence, Span
from kinner.storage.documents.records import to_record

_RECORDS, _CHARACTERS = 1000, 300_000  # how much is read
_SHOWN, _SHOWN_OF_ONE, _SHOWN_LENGTH = 60, 8, 600


@dataclass
class Preview:
    report: Report = field(default_factory=Report)
    sentences: list[Sentence] = field(default_factory=list)
    captions: dict[int, str] = field(default_factory=dict)  # a document's name, at its start
    labels: Counter[str] = field(default_factory=Counter)
    suggested: Counter[str] = field(default_factory=Counter)  # by label
    kept: int = 0
    dropped: list[tuple[Reason, str]] = field(default_factory=list)
    whole: bool = False  # the files were read to their end
    error: UserError | None = None  # what stopped the reading

    @property
    def read(self) -> int:
        return self.kept + len(self.dropped)

    @property
    def problem(self) -> Message | None:
        return self.error.message if self.error else None

    @property
    def columns(self) -> list[str]:
        return self.error.columns if isinstance(self.error, ColumnNeeded) else self.report.columns

    @property
    def may_be_complete(self) -> bool:
        """Whether only the user can tell if every entity is marked."""
        labelled = self.labels or any(READ_FORMATS[it].labelled for it in self.report.formats)
        return bool(labelled and self.report.undeclared)

    def add(self, document: Document) -> None:
        self.kept += 1
        self.labels.update(span.label for span in document.spans)
        self.suggested.update(it.label for it in document.suggestions)
        if len(self.sentences) >= _SHOWN:
            return
        self.captions[len(self.sentences)] = document.name
        *_, pieces = to_record(document)
        for start, end, done, _, _, marks in pieces[:_SHOWN_OF_ONE]:
            text = document.text[start:end][:_SHOWN_LENGTH]
            spans = tuple(Span(*mark[:3]) for mark in marks if mark[1] <= len(text))
            offered = tuple(
                it._replace(start=it.start - start, end=it.end - start)
                for it in document.suggestions
                if start <= it.start and it.end <= start + len(text) and not done
            )
            self.sentences.append(
                Sentence(
                    len(self.sentences), self.kept, start, text, done, spans, suggestions=offered
                )
            )


def preview_files(
    bench: Workbench,
    paths: Sequence[Path],
    options: ReadOptions,
    reviews: ReviewFilter | None = None,
    progress: Progress = SILENT,
) -> Preview:
    """Read the first records as an import would."""
    return bench.runner.call(Lane.FILES, _look, paths, options, reviews, progress=progress)


def _look(
    paths: Sequence[Path], options: ReadOptions, reviews: ReviewFilter | None, progress: Progress
) -> Preview:
    preview, size = Preview(), 0
    try:
        for document in read_documents(paths, options, preview.report, progress):
            if preview.read >= _RECORDS or size > _CHARACTERS:
                return preview
            size += len(document.text)
            if not document.text.strip():
                continue
            if reviews and (reason := reviews.reason(document)):
                preview.dropped.append((reason, document.text[:_SHOWN_LENGTH]))
            else:
                preview.add(document)
        preview.whole = True
    except UserError as error:
        preview.error = error
    except OSError as error:
        message = explain(error)
        preview.error = UserError(message.template, **message.values)
    return preview

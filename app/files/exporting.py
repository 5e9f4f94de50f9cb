"""Exporting a collection. The job only reads, so labelling goes on meanwhile."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from kinner.app.jobs.workbench import Workbench, reader
from kinner.app.jobs.workers import Lane
from kinner.core.collector import collecting_seldom
from kinner.core.formats.options import LateLabels, Loss, Report, WriteOptions
from kinner.core.formats.registry import Format, Holds
from kinner.core.formats.writing import output_format, write_documents
from kinner.core.messages import Message, UserError
from kinner.core.progress import SILENT, Progress
from kinner.core.values import Document
from kinner.storage.annotations.labels import list_labels, unchecked_counts
from kinner.storage.annotations.relation_types import list_relation_types, structure_counts
from kinner.storage.documents.exporting import exported_documents
from kinner.storage.documents.lasting_names import document_numbering
from kinner.storage.documents.loading import totals
from kinner.storage.project import Project

BY_EXTENSION = WriteOptions()
_NAMED_LABELS = 6


class LateLabelsUnsettled(UserError):
    """The export would lose done sentences, unless it is told what to do about late labels."""


def export_files(
    bench: Workbench,
    out: Path,
    options: WriteOptions = BY_EXTENSION,
    *,
    general: bool = False,
    suggestions: bool = False,
    late_labels: LateLabels | None = None,
    progress: Progress = SILENT,
) -> Report:
    """Write the user's texts or the general corpora, and report what the format could not hold."""
    chosen = output_format(out, options)
    sentences, done = totals(bench.project, general=general)
    if not sentences:
        raise UserError("There is nothing to export. Import some text first.")
    if chosen.holds is Holds.RELATIONS:
        if general or not list_relation_types(bench.project):
            raise UserError("This format holds only relations, and there are none.")
    elif not done and chosen.holds is not Holds.EVERYTHING:
        raise UserError(
            "No sentence is done, and this format holds only done ones. Export JSONL instead."
        )
    late = {} if general else late_counts(bench.project, chosen)
    if late and not late_labels:
        cause = late_cause(late)
        raise LateLabelsUnsettled(cause.template, **cause.values)
    omitted = frozenset(late if late_labels is LateLabels.OMIT else ())
    if omitted and len(omitted) == len(list_labels(bench.project)):
        raise UserError("No label has been checked in every done sentence, so none would be left.")
    settled = omitted if late and late_labels is not LateLabels.SKIP else None
    progress.update(0, Message("Writing {name}", name=out.name))
    arguments = (bench.project.path, out, options, general, suggestions, settled)
    return bench.runner.call(Lane.FILES, _write, *arguments, progress=progress)


def late_counts(project: Project, chosen: Format) -> dict[str, int]:
    """For each label, the done sentences that the format cannot hold until they are rechecked."""
    return unchecked_counts(project) if chosen.holds is Holds.DONE_SENTENCES else {}


def foreseen_losses(project: Project, chosen: Format) -> list[Message]:
    """What the user's documents have besides spans and the format cannot hold."""
    report = Report()
    if chosen.holds is Holds.DONE_SENTENCES:
        kinds = (Loss.RELATIONS, Loss.ATTRIBUTES, Loss.FRAGMENTS, Loss.OTHER_ANNOTATIONS)
        report.losses.update(dict(zip(kinds, structure_counts(project), strict=True)))
    return report.messages()


def late_cause(counts: Mapping[str, int]) -> Message:
    """Why an export would lose done sentences, given `late_counts`."""
    named = [f"{name} ({count:,})" for name, count in counts.items()]
    return Message(
        "Some done sentences were never checked for these labels, which came later or with "
        "another file: {labels}. This format cannot say so.",
        labels=", ".join(named[:_NAMED_LABELS] + ["…"] * (len(named) > _NAMED_LABELS)),
    )


def headline(report: Report) -> Message:
    """One line on what an export wrote."""
    files = ", ".join(path.name for path in report.written)
    return Message("Wrote {count:,} documents to {files}.", count=report.documents, files=files)


@collecting_seldom()
def _write(
    path: Path,
    out: Path,
    options: WriteOptions,
    general: bool,
    suggestions: bool,
    omitted: frozenset[str] | None,
    progress: Progress,
) -> Report:
    """With `omitted` labels, even none, every done sentence counts as checked for the others."""
    report, project = Report(), reader(path)
    numbering = document_numbering(project, general=general) if options.split else None
    documents = exported_documents(
        project, general=general, suggestions=suggestions, progress=progress
    )
    if omitted is not None:
        documents = (_settled(document, omitted) for document in documents)
    write_documents(documents, out, options, report, [path], numbering)
    return report


def _settled(document: Document, omitted: frozenset[str]) -> Document:
    return replace(
        document,
        spans=tuple(it for it in document.spans if it.label not in omitted),
        sentences=tuple(it._replace(unknown=frozenset()) for it in document.sentences or ()),
    )

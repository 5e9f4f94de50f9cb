"""Exporting a collection. The job only reads, so labelling goes on meanwhile."""

from pathlib import Path

from kinner.app.jobs.workbench import Workbench, reader
from kinner.app.jobs.workers import Lane
from kinner.core.formats.options import Report, WriteOptions
from kinner.core.formats.registry import Holds
from kinner.core.formats.writing import output_format, write_documents
from kinner.core.messages import Message, UserError
from kinner.core.progress import SILENT, Progress
from kinner.storage.documents.exporting import exported_documents
from kinner.storage.documents.loading import totals

BY_EXTENSION = WriteOptions()


def export_files(
    bench: Workbench,
    out: Path,
    options: WriteOptions = BY_EXTENSION,
    *,
    general: bool = False,
    suggestions: bool = False,
    progress: Progress = SILENT,
) -> Report:
    holds = output_format(out, options).holds
    sentences, done = totals(bench.project, general=general)
    if not sentences:
        raise UserError("There is nothing to export. Import some text first.")
    if not done and holds is not Holds.EVERYTHING:
        raise UserError(
            "No sentence is done, and this format holds only done ones. Export JSONL instead."
        )
    progress.update(0, Message("Writing {name}", name=out.name))
    arguments = (bench.project.path, out, options, general, suggestions)
    return bench.runner.call(Lane.FILES, _write, *arguments, progress=progress)


def headline(report: Report) -> Message:
    files = ", ".join(path.name for path in report.written)
    return Message("Wrote {count:,} documents to {files}.", count=report.documents, files=files)


def _write(
    project: Path,
    out: Path,
    options: WriteOptions,
    general: bool,
    suggestions: bool,
    progress: Progress,
) -> Report:
    report = Report()
    documents = exported_documents(
        reader(project), general=general, suggestions=suggestions, progress=progress
    )
    write_documents(documents, out, options, report, [project])
    return report

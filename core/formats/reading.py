"""Reading documents from files, folders and ZIPs of any known format."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from kinner.core.formats import jsonl, records
from kinner.core.formats.options import ReadOptions, Report
from kinner.core.formats.source import Source
from kinner.core.progress import SILENT, Progress
from kinner.core.values import Document


def read_documents(
    paths: Iterable[Path],
    options: ReadOptions = ReadOptions(),  # noqa: B008
    report: Report | None = None,
    progress: Progress = SILENT,
) -> Iterator[Document]:
    report = Report() if report is None else report
    for path in paths:
        source = Source(
            path.name, path.stat().st_size, lambda: path.open("rb"), options, report, progress
        )
        if records.recognises(source):
            source.saw("jsonl")
            found = source.each(
                records.raw_records(source), lambda raw: jsonl.convert(source, records.parsed(raw))
            )
        else:
            source.saw("text")
            found = iter([source.document(source.text(), name=path.stem)])
        for document in found:
            report.documents += 1
            yield document

"""Reading JSON of any dialect. Each record's keys tell which."""

from collections.abc import Iterator

from kinner.core.formats.json_records.records import Record, parsed, raw_records
from kinner.core.formats.options import ColumnNeeded, LooksLabelled
from kinner.core.formats.registry import READ_FORMATS, Kind
from kinner.core.formats.sources.source import Source
from kinner.core.formats.unread_labels import check_lines, holds_labels
from kinner.core.formats.versions import Version, gathered
from kinner.core.messages import UserError
from kinner.core.values import Document

_SAMPLE_RECORDS = 200
_DIALECTS = {it.name: it for it in READ_FORMATS.values() if it.kind is Kind.RECORD}


class Dialects:
    """Reads the records of one file."""

    def __init__(self, source: Source) -> None:
        self._source = source
        chosen = source.options.format
        self._chosen = chosen if chosen in _DIALECTS and chosen != "jsonl" else None
        self._detectors = {name: it.function(it.detector) for name, it in _DIALECTS.items()}
        self._readers = {name: it.function(it.reader) for name, it in _DIALECTS.items()}
        self._last = "jsonl"

    def convert(self, record: Record) -> Document | Version:
        try:
            self._last = self._chosen or self._dialect(record)
            self._source.saw(self._last)
            found: Document | Version = self._readers[self._last](self._source, record)
        except AttributeError, LookupError, TypeError, ValueError:
            # Checking each value's shape beforehand would cost more than the reading.
            raise UserError(
                "The record's keys and values are not those of the format {format}.",
                format=self._last,
            ) from None
        return found

    def _dialect(self, record: Record) -> str:
        if self._last == "jsonl" and record.get("label") == []:
            return "jsonl"
        for name, recognises in self._detectors.items():
            if recognises(record):
                return name
        # A record without spans has too few keys to tell.
        if self._last == "cmeee" and record.get("entities") == []:
            return "cmeee"
        bare = not any(type(value) in (list, dict) for value in record.values())
        return "label-studio" if bare and self._last == "label-studio" else "jsonl"


def read(source: Source) -> Iterator[Document]:
    return gathered(_converted(source), source.report)


def _converted(source: Source) -> Iterator[Document | Version]:
    """A file's first records are searched for unread labels, unless a reader has found spans."""
    dialects = Dialects(source)
    sample: list[tuple[int, str]] = []
    doubted = not source.options.format
    for line, raw in raw_records(source):
        try:
            found = [dialects.convert(record) for record in parsed(raw)]
        except ColumnNeeded:
            raise
        except UserError as error:
            source.refuse(line, error.message)
            continue
        for it in found if doubted else ():
            if type(it) is not Document or it.spans or it.suggestions or it.sentences:
                doubted, sample = False, []
            elif holds_labels(it.columns):
                raise LooksLabelled.at(source.name, line, raw, "jsonl")
            else:
                sample.append((line, it.text))
        if len(sample) >= _SAMPLE_RECORDS:
            check_lines(source, sample, "jsonl")
            doubted, sample = False, []
        yield from found
    check_lines(source, sample, "jsonl")

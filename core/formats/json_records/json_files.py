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
        self.last = "jsonl"  # the dialect of the last record

    def convert(self, record: Record) -> Document | Version:
        try:
            self.last = self._chosen or self._dialect(record)
            found: Document | Version = self._readers[self.last](self._source, record)
        except AttributeError, LookupError, TypeError, ValueError:
            # Checking each value's shape beforehand would cost more than the reading.
            raise UserError(
                "The record's keys and values are not those of the format {format}.",
                format=self.last,
            ) from None
        return found

    def _dialect(self, record: Record) -> str:
        label = record.get("label") if self.last == "jsonl" else None
        if type(label) is list and (
            type(label[0]) is list if label else "annotation_id" not in record
        ):
            return "jsonl"  # the commonest, by its triples
        for name, recognises in self._detectors.items():
            if recognises(record):
                return name
        # A record without spans has too few keys to tell.
        if self.last == "cmeee" and record.get("entities") == []:
            return "cmeee"
        bare = not any(type(value) in (list, dict) for value in record.values())
        return "label-studio" if bare and self.last == "label-studio" else "jsonl"


def read(source: Source) -> Iterator[Document]:
    return gathered(_converted(source), source.report)


def _converted(source: Source) -> Iterator[Document | Version]:
    """Until a reader finds spans, the records are searched for labels that it has missed."""
    dialects = Dialects(source)
    sample: list[tuple[int, str]] = []
    cleared: set[str] = set()  # keys that have held something else in the sample
    doubted = not source.options.format
    for line, raw in raw_records(source):
        try:
            found = [*map(dialects.convert, parsed(raw))]
        except ColumnNeeded:
            raise
        except UserError as error:
            source.saw(dialects.last)
            source.refuse(line, error.message)
            continue
        source.saw(dialects.last)
        for it in found if doubted else ():
            if type(it) is not Document or it.spans or it.suggestions or it.sentences:
                doubted, sample = False, []
                break
            sampled = len(sample) < _SAMPLE_RECORDS
            filled = {key: value for key, value in it.columns.items() if value or value == 0}
            if (sampled or not cleared.issuperset(filled)) and holds_labels(filled):
                raise LooksLabelled.at(source.name, line, raw, "jsonl")
            cleared.update(filled)
            if sampled:
                sample.append((line, it.text))
                if len(sample) == _SAMPLE_RECORDS:
                    check_lines(source, sample, "jsonl")
        yield from found
    check_lines(source, sample, "jsonl")

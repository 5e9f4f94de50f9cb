"""The JSON of three Chinese benchmarks: CLUENER, CMeEE and CCKS 2019."""

from kinner.core.formats.json_records.records import Record, listed, other_keys, text_key
from kinner.core.formats.offsets import Quoted, settle
from kinner.core.formats.sources.source import Source
from kinner.core.values import Document


def is_cluener(record: Record) -> bool:
    return type(record.get("label")) is dict


def is_cmeee(record: Record) -> bool:
    found = record.get("entities")
    return type(found) is list and any(type(it) is dict and "start_idx" in it for it in found[:1])


def is_ccks2019(record: Record) -> bool:
    return "originalText" in record


def read_cluener(source: Source, record: Record) -> Document:
    marks = [
        Quoted(start, end, label, quote)
        for label, quotes in (record.get("label") or {}).items()
        for quote, places in quotes.items()
        for start, end in places
    ]
    return _document(source, record, "label", marks, inclusive=True)


def read_cmeee(source: Source, record: Record) -> Document:
    """Ends are inclusive in version 1 and exclusive in version 2. The quotes tell."""
    marks = [
        Quoted(it["start_idx"], it["end_idx"], it["type"], it.get("entity"))
        for it in listed(record.get("entities"))
    ]
    return _document(source, record, "entities", marks, inclusive=True)


def read_ccks2019(source: Source, record: Record) -> Document:
    marks = [
        Quoted(it["start_pos"], it["end_pos"], it["label_type"], None)
        for it in listed(record.get("entities"))
    ]
    return _document(source, record, "entities", marks, inclusive=False)


def _document(
    source: Source, record: Record, span_key: str, marks: list[Quoted], inclusive: bool
) -> Document:
    key = text_key(source, record)
    spans = settle(record[key], marks, inclusive=inclusive)
    return source.document(record[key], spans, columns=other_keys(record, key, span_key))

"""Reading JSON of any dialect. Each record's keys tell which."""

from collections.abc import Callable, Iterator

from kinner.core.formats import chinese_json, huggingface, jsonl, label_studio, prodigy
from kinner.core.formats.records import Record, parsed, raw_records
from kinner.core.formats.source import Source
from kinner.core.messages import UserError
from kinner.core.values import Document

DIALECTS: dict[str, Callable[[Source, Record], Document]] = {
    "jsonl": jsonl.convert,
    "label-studio": label_studio.convert,
    "prodigy": prodigy.convert,
    "huggingface": huggingface.convert,
    "cluener": chinese_json.convert_cluener,
    "cmeee": chinese_json.convert_cmeee,
    "ccks2019": chinese_json.convert_ccks2019,
}


def read(source: Source) -> Iterator[Document]:
    chosen = source.options.format if source.options.format != "jsonl" else None
    last = "jsonl"

    def convert(raw: str) -> Document:
        nonlocal last
        record = parsed(raw)
        try:
            last = chosen or _dialect(record, last)
            source.saw(last)
            return DIALECTS[last](source, record)
        except AttributeError, LookupError, TypeError, ValueError:
            # Checking each value's shape beforehand would cost more than the reading.
            raise UserError(
                "The record's keys and values are not those of the format {format}.", format=last
            ) from None

    return source.each(raw_records(source), convert)


def _dialect(record: Record, last: str) -> str:
    if jsonl.OWN_KEY in record:
        return "jsonl"
    label = record.get("label")
    if type(label) is list and (type(label[0]) is list if label else last == "jsonl"):
        return "jsonl"  # the commonest, by its triples
    if "originalText" in record:
        return "ccks2019"
    if huggingface.recognises(record):
        return "huggingface"
    if "answer" in record and prodigy.recognises(record):
        return "prodigy"
    if type(label) is dict:
        return "cluener"
    if label_studio.recognises(record):
        return "label-studio"
    entities = record.get("entities")
    if type(entities) is list and entities and type(entities[0]) is dict:
        return "cmeee" if "start_idx" in entities[0] else "jsonl"
    # A record without spans has too few keys to tell.
    if last == "label-studio" and not jsonl.SPAN_KEYS & record.keys():
        return last
    return last if last == "cmeee" and entities == [] else "jsonl"

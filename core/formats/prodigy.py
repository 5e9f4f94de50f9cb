"""Prodigy's JSON Lines."""

from kinner.core.formats.offsets import Quoted, settle
from kinner.core.formats.options import Loss
from kinner.core.formats.records import Record, listed, other_keys, text_key
from kinner.core.formats.source import Source
from kinner.core.values import Document

_ANSWERS = ("accept", "reject", "ignore")
_USED = ("spans", "tokens", "answer", "relations")


def recognises(record: Record) -> bool:
    return record.get("answer") in _ANSWERS


def convert(source: Source, record: Record) -> Document:
    key = text_key(source, record)
    text = record[key]
    columns = other_keys(record, key, *_USED, *(it for it in record if it.startswith("_")))
    if record.get("answer", "accept") != "accept":
        return source.rejected(text, columns)
    source.report.lose(Loss.RELATIONS, len(listed(record.get("relations"))))
    found = listed(record.get("spans"))
    accepted = [it for it in found if it.get("answer", "accept") == "accept"]
    source.report.lose(Loss.REJECTED, len(accepted) < len(found))
    marks = [Quoted(it["start"], it["end"], it["label"], it.get("text")) for it in accepted]
    return source.document(text, settle(text, marks), columns=columns)

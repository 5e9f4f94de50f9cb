"""Prodigy's JSON Lines."""

from typing import Any

from kinner.core.formats.json_records.records import Record, listed, other_keys, score_of, text_key
from kinner.core.formats.offsets import Quoted, settle
from kinner.core.formats.options import Loss
from kinner.core.formats.sources.source import Source
from kinner.core.formats.structure import as_guesses, from_scored, type_name, with_structure
from kinner.core.formats.versions import Version
from kinner.core.values import Document, Relation, Span, Structure, Suggestion

_ANSWERS = ("accept", "reject", "ignore")
_USED = ("spans", "tokens", "answer", "relations")
# In any other view, the answer is a yes or no to the spans shown, and says nothing of the rest.
_EDITING_VIEWS = ("ner_manual", "spans_manual", "relations", "review", "blocks", "pages")


def recognises(record: Record) -> bool:
    return record.get("answer") in _ANSWERS or "_input_hash" in record


def read(source: Source, record: Record) -> Document | Version:
    """A text comes once for each annotator, and once for each question about it."""
    document = _document(source, record)
    if "_input_hash" not in record:
        return document
    annotator = str(record.get("_annotator_id") or record.get("_session_id") or "")
    is_verdict = record.get("answer") == "accept" and _was_edited(record)
    return Version(document.text, document, annotator, is_verdict)


def _was_edited(record: Record) -> bool:
    if "_view_id" in record:
        return record["_view_id"] in _EDITING_VIEWS and "answer" in record
    if "answer" not in record and "_input_hash" in record:  # a task that nobody has seen yet
        return False
    return all(score_of(it) is None for it in listed(record.get("spans")))


def _document(source: Source, record: Record) -> Document:
    key = text_key(source, record)
    text = record[key]
    columns = other_keys(record, key, *_USED, *(it for it in record if it.startswith("_")))
    if record.get("answer", "accept") != "accept":
        return source.rejected(text, columns)
    found = listed(record.get("spans"))
    accepted = [it for it in found if it.get("answer", "accept") == "accept"]
    source.report.lose(Loss.REJECTED, len(accepted) < len(found))
    marks = [Quoted(it["start"], it["end"], it["label"], it.get("text")) for it in accepted]
    spans = settle(text, marks)
    structure = _relations(source, record, dict(zip((it[:3] for it in marks), spans, strict=True)))
    if _was_edited(record):
        document = source.document(text, spans, columns=columns)
        return with_structure(document, structure, source.report)
    guesses = [Suggestion(*span, score_of(it)) for span, it in zip(spans, accepted, strict=True)]
    document = source.document(text, columns=columns, guesses=guesses)
    return with_structure(document, as_guesses(structure), source.report)


def _relations(source: Source, record: Record, spans: dict[Any, Span]) -> Structure | None:
    """`spans` go by their start, end and label in the record."""
    if "relations" not in record:
        return None
    found: dict[Relation, None] = {}
    for it in listed(record["relations"]):
        ends = (it.get(key) or {} for key in ("head_span", "child_span"))
        head, tail = (spans.get((e.get("start"), e.get("end"), e.get("label"))) for e in ends)
        if head and tail:
            found[Relation(head, tail, type_name(it.get("label")))] = None
        else:  # between bare tokens
            source.report.lose(Loss.RELATIONS)
    return from_scored(found, complete=True)

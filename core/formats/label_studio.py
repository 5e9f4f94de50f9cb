"""Label Studio's JSON and JSON-MIN."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from kinner.core.formats.done import is_finished, ranges_of
from kinner.core.formats.jsonl import json_line, own_sentences, sentence_record
from kinner.core.formats.offsets import Quoted, settle
from kinner.core.formats.options import Loss, Report
from kinner.core.formats.records import Record, listed, other_keys, text_key
from kinner.core.formats.source import Source
from kinner.core.values import Document, Span, Suggestion

_BOOKKEEPING = ("annotator", "annotation_id", "created_at", "updated_at", "lead_time")


def recognises(record: Record) -> bool:
    return type(record.get("data")) is dict or "annotation_id" in record or bool(_min_keys(record))


def _min_keys(record: Record) -> list[str]:
    return [
        key
        for key, value in record.items()
        if type(value) is list and value and type(value[0]) is dict
        if "labels" in value[0] and "start" in value[0]
    ]


def convert(source: Source, record: Record) -> Document:
    if type(record.get("data")) is not dict:
        keys = _min_keys(record)
        data = other_keys(record, *keys, *_BOOKKEEPING)
        values = [value for key in keys for value in record[key]]
        key = _text_key(source, data, values)
        spans = _spans(data[key], values)
        return source.document(data[key], spans, columns=other_keys(data, key))
    annotations = listed(record.get("annotations") or record.get("completions"))
    valid = [it for it in annotations if not (it.get("was_cancelled") or it.get("skipped"))]
    source.report.lose(Loss.OTHER_ANNOTATORS, len(valid[1:]))
    # The one marked as the truth, or else the last.
    chosen = sorted(valid, key=lambda it: bool(it.get("ground_truth")))[-1:]
    values = _values(source, chosen)
    data = record["data"]
    key = _text_key(source, data, values)
    text, columns = data[key], other_keys(data, key)
    if annotations and not valid:
        return source.rejected(text, columns)
    source.report.lose(Loss.REJECTED, len(valid) < len(annotations))
    # An export lists predictions by their numbers only, unless asked for more.
    predictions = [it for it in listed(record.get("predictions")) if type(it) is dict]
    suggestions = [
        Suggestion(*span, None if value.get("score") is None else float(value["score"]))
        for value in _values(source, predictions[-1:])
        for span in _spans(text, [value])
    ]
    spans = _spans(text, values)
    own = (record.get("meta") or {}).get("kinner")
    if not own:
        return source.document(text, spans, columns=columns, suggestions=suggestions)
    # Somebody who has worked on the task in Label Studio since has labelled all of it.
    reviewed = any(it.get("lead_time") for it in chosen)
    name, done = str(own.get("name", "")), reviewed or own.get("done") is True
    document = source.document(
        text, spans, name=name, columns=columns, done=done, suggestions=suggestions
    )
    if reviewed:
        return document
    return replace(document, sentences=own_sentences(source, own, text, document.spans))


def _text_key(source: Source, data: Record, values: list[Record]) -> str:
    """The key is the user's choice. Where it is no usual one, the quotes tell."""
    if "text" not in data and not source.options.text_column:
        worded = [key for key, value in data.items() if type(value) is str]
        quotes = [word for value in values for word in str(value.get("text", "")).split()[:1]]
        quoting = [key for key in worded if all(quote in data[key] for quote in quotes)]
        if source.report.text_column in worded:
            return str(source.report.text_column)
        if len(quoting) == 1:
            source.report.text_column = quoting[0]
            return quoting[0]
    return text_key(source, data)


def _values(source: Source, annotations: list[Record]) -> list[Record]:
    values = []
    for item in (item for it in annotations for item in listed(it.get("result"))):
        value = item.get("value") or {}
        if item.get("type") == "relation":
            source.report.lose(Loss.RELATIONS)
        elif "start" in value and value.get("labels"):
            values.append(value | {"score": item["score"]} if "score" in item else value)
        else:
            source.report.lose(Loss.OTHER_ANNOTATIONS)
    return values


def _spans(text: str, values: list[Record]) -> list[Span]:
    marks = [
        Quoted(value["start"], value["end"], label, value.get("text"))
        for value in values
        for label in listed(value["labels"])
    ]
    return settle(text, marks)


def write(documents: Iterable[Document], path: Path, report: Report) -> None:
    """A task a line, in one array."""
    with path.open("wb") as file:
        file.write(b"[\n")
        for number, document in enumerate(documents):
            file.write((b"," if number else b"") + json_line(_task(document)))
        file.write(b"]\n")


def _task(document: Document) -> Record:
    text, ranges = document.text, ranges_of(document)
    columns = {"text_" if key == "text" else key: it for key, it in document.columns.items()}
    own = {"name": document.name, "done": document.done}
    if document.sentences is not None:
        own["sentences"] = [sentence_record(sentence) for sentence in ranges]
    task: Record = {"data": {"text": text, **columns}, "meta": {"kinner": own}, "annotations": []}
    # An annotation without spans says that there are none.
    if document.spans or (ranges and all(map(is_finished, ranges))):
        task["annotations"] = [{"result": [_result(text, *span) for span in document.spans]}]
    if document.suggestions:
        task["predictions"] = [{"result": [_result(text, *it) for it in document.suggestions]}]
    return task


def _result(text: str, start: int, end: int, label: str, score: float | None = None) -> Record:
    value = {"start": start, "end": end, "text": text[start:end], "labels": [label]}
    result: dict[str, Any] = {"type": "labels", "from_name": "label", "to_name": "text"}
    return result | {"value": value} | ({} if score is None else {"score": score})

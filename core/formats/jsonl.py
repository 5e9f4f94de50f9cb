"""Kinner's own JSON Lines, and doccano's, on which they build."""

from bisect import bisect_right
from collections.abc import Iterable
from operator import index
from pathlib import Path
from typing import Any

import orjson

from kinner.core.formats import limits
from kinner.core.formats.offsets import ASTRAL, Quoted, counting, not_a_span, settle
from kinner.core.formats.options import Loss, Report
from kinner.core.formats.records import Record, listed, other_keys, text_key
from kinner.core.formats.source import Source, check_span
from kinner.core.messages import UserError
from kinner.core.values import Document, SentenceRange, Span, Suggestion

OWN_KEY = "kinner"
_OWN_KEYS = ("text", "label", OWN_KEY)
SPAN_KEYS = frozenset(("label", "labels", "entities", "spans", "annotations", "entity_list"))
_STARTS = ("start_offset", "start", "begin")
_ENDS = ("end_offset", "end")
_LABELS = ("label", "type", "entity_type", "entity_group", "tag")
_NONE: frozenset[Any] = frozenset()


def convert(source: Source, record: Record) -> Document:
    if OWN_KEY in record:
        return _own(source, record)
    key = text_key(source, record)
    text = record[key]
    keys, items = [], []
    for name, value in record.items():
        if name in SPAN_KEYS and _holds_spans(value):
            keys.append(name)
            items += listed(value)
    if relations := record.get("relations"):
        source.report.lose(Loss.RELATIONS, len(listed(relations)))
    spans = [
        Span(*it)
        for it in items
        if type(it) is list and len(it) == 3 and type(it[0]) is type(it[1]) is int
    ]
    if len(spans) < len(items):  # not just triples of whole numbers
        spans = settle(text, [_mark(item) for item in items])
    if spans and ASTRAL.search(text) and _mark(items[0]).quote is None:
        spans = _in_code_points(source, record, text, spans)
    columns = other_keys(record, key, "relations", *keys)
    return source.document(text, spans, columns=columns)


def _holds_spans(value: Any) -> bool:
    """The same keys hold the classes of a whole text, which travel along as columns."""
    if type(value) is str and value.startswith(("[[", "[{", "[(")):
        raise UserError("The spans must be a JSON list, not a text that spells one.")
    if type(value) is list:
        return not value or type(value[0]) is not str
    return value is None or type(value) is dict


def _mark(item: Any) -> Quoted:
    if type(item) is dict:
        start, end, label = (
            next((item[key] for key in keys if key in item), None)
            for keys in (_STARTS, _ENDS, _LABELS)
        )
        quote = item.get("text")
        item = [start, end, label, quote if type(quote) is str else None]
    elif type(item) is not list or len(item) != 3:
        raise not_a_span(item)
    else:
        item = [*item, None]
    return Quoted(*item)


def _in_code_points(source: Source, record: Record, text: str, spans: list[Span]) -> list[Span]:
    """doccano's editor counts UTF-16 units and its importer code points, and neither says so."""
    at = counting(text, utf16=True)
    other = [Span(at(start), at(end), label) for start, end, label in spans]
    if other == spans or any(not start < end <= len(text) for start, end, _ in other):
        return spans
    if any(span.end > len(text) for span in spans):
        return other
    if "id" not in record:  # doccano numbers what it exports
        return spans
    ragged, other_ragged = _ragged_edges(text, spans), _ragged_edges(text, other)
    if ragged != other_ragged:
        return other if other_ragged < ragged else spans
    source.report.lose(Loss.UNSURE_OFFSETS)
    return other if "Comments" in record else spans


def _ragged_edges(text: str, spans: list[Span]) -> int:
    """How many edges cut an English word or take in a space or a mark."""
    pairs = [text[max(0, at - 1) : at + 1] for span in spans for at in span[:2]]
    cuts = sum(len(pair) == 2 and pair.isascii() and pair.isalnum() for pair in pairs)
    return cuts + sum(text[at] in " ,.，。、" for start, end, _ in spans for at in (start, end - 1))


def _own(source: Source, record: Record) -> Document:
    text, own, complete = record["text"], record[OWN_KEY], source.options.complete
    if type(text) is not str:
        raise TypeError
    limits.check_length(len(text))
    spans = source.checked(text, [Span(*item) for item in record["label"]])
    sentences = own_sentences(source, own, text, spans)
    columns = other_keys(record, *_OWN_KEYS) if len(record) > len(_OWN_KEYS) else {}
    if "columns" in own:
        columns |= other_keys(own["columns"])
    unchecked = _NONE
    if "unchecked" in own:
        unchecked = frozenset(Span(*item) for item in own["unchecked"]).intersection(spans)
    suggestions = tuple([_suggestion(text, *item) for item in own.get("suggestions", ())])
    done = own.get("done") is True if complete is None else complete
    name = str(own.get("name", ""))
    return Document(text, spans, name, columns, done, sentences, unchecked, suggestions)


def _suggestion(text: str, start: int, end: int, label: str, confidence: Any) -> Suggestion:
    check_span(text, Span(start, end, label))
    return Suggestion(start, end, label, None if confidence is None else float(confidence))


def _sentence(item: Record, complete: bool | None) -> SentenceRange:
    note, unknown = item.get("note"), item.get("unknown")
    return SentenceRange(
        item["start"],
        item["end"],
        item.get("done") is True if complete is None else complete,
        frozenset(map(str, unknown)) if unknown and complete is None else _NONE,
        None if note is None else str(note),
    )


def own_sentences(
    source: Source, own: Record, text: str, spans: tuple[Span, ...]
) -> tuple[SentenceRange, ...] | None:
    """None if the record lists none, or was edited so that they no longer hold text and spans."""
    if "sentences" not in own:
        return None
    sentences = tuple([_sentence(item, source.options.complete) for item in own["sentences"]])
    starts = [sentence.start for sentence in sentences]
    at = 0
    for start, end, _, _, _ in sentences:
        if not at <= start < end <= len(text) or text[at:start].strip():
            break
        at = index(end)
    else:
        held = all(sentences[bisect_right(starts, a) - 1].end >= b for a, b, _ in spans if starts)
        if held and not text[at:].strip():
            return sentences
    source.report.lose(Loss.SENTENCES)
    return None


def write(documents: Iterable[Document], path: Path, report: Report) -> None:
    with path.open("wb") as file:
        file.writelines(json_line(_record(document)) for document in documents)


def json_line(record: Any) -> bytes:
    """Some readers take the Unicode line separators for line ends, so those are escaped."""
    line = orjson.dumps(record, default=list, option=orjson.OPT_APPEND_NEWLINE)
    for separator in ("\x85", "\u2028", "\u2029"):
        line = line.replace(separator.encode(), b"\\u%04x" % ord(separator))
    return line


def _record(document: Document) -> Record:
    record: Record = {"text": document.text, "label": document.spans}
    own: Record = {"done": document.done}
    if document.name:
        own["name"] = document.name
    for key, value in document.columns.items():
        (own.setdefault("columns", {}) if key in _OWN_KEYS else record)[key] = value
    if document.sentences is not None:
        own["sentences"] = [sentence_record(sentence) for sentence in document.sentences]
    if document.unchecked:
        own["unchecked"] = sorted(document.unchecked)
    if document.suggestions:
        own["suggestions"] = document.suggestions
    record[OWN_KEY] = own
    return record


def sentence_record(sentence: SentenceRange) -> Record:
    record: Record = {"start": sentence.start, "end": sentence.end, "done": sentence.done}
    if sentence.unknown:
        record["unknown"] = sorted(sentence.unknown)
    if sentence.note is not None:
        record["note"] = sentence.note
    return record

"""Reading and writing JSON Lines in Kinner's form, which extends doccano's."""

import re
from collections.abc import Iterable
from dataclasses import replace
from operator import index
from pathlib import Path
from typing import Any

import orjson

from kinner.core.formats.json_records.json_relations import indexed, read_relations
from kinner.core.formats.json_records.records import Record, listed, other_keys, score_of, text_key
from kinner.core.formats.offsets import ASTRAL, Quoted, counting, not_a_span, settle
from kinner.core.formats.options import Loss, Report
from kinner.core.formats.own_record import OWN_KEY, all_guessed, own_record, restored
from kinner.core.formats.sources import limits
from kinner.core.formats.sources.source import Source
from kinner.core.formats.structure import with_structure
from kinner.core.messages import UserError
from kinner.core.values import NONE_DRAWN, Document, Span, Suggestion

_OWN_KEYS = ("text", "label", OWN_KEY)
_RESERVED = (*_OWN_KEYS, "relations")
_SPAN_KEYS = frozenset(
    ("label", "labels", "entities", "spans", "annotations", "entity_list", "ents")
)
_GUESS_KEYS = frozenset(("predictions", "prediction"))
_STARTS = ("start_offset", "start", "begin", "start_char")
_ENDS = ("end_offset", "end", "end_char")
_LABELS = ("label", "type", "entity_type", "entity_group", "tag", "entity")
_SEPARATORS = [(it.encode(), b"\\u%04x" % ord(it)) for it in "\x85\u2028\u2029"]
_CHECKED_RECORD = re.compile(r'"label": ?\[\[')


def recognises(record: Record) -> bool:
    """By its sure signs. A record that no dialect recognises is read as JSONL too."""
    if type(label := record.get("label")) is list and label and type(label[0]) is list:
        return True
    return OWN_KEY in record and "ner_tags" not in record


def read(source: Source, record: Record) -> Document:
    if OWN_KEY in record:
        return _own(source, record)
    key = text_key(source, record)
    text = record[key]
    keys, items, guessed = [], [], []
    for name, value in record.items():
        if name in _SPAN_KEYS and _holds_spans(value):
            keys.append(name)
            items += listed(value)
        elif name in _GUESS_KEYS and type(value) is list and _holds_spans(value):
            keys.append(name)
            guessed += value
    if related := type(record.get("relations")) is list:
        keys.append("relations")
    columns = other_keys(record, key, *keys)
    spans = [
        Span(*it)
        for it in items
        if type(it) is list and len(it) == 3 and type(it[0]) is type(it[1]) is int
    ]
    every = items
    if len(spans) < len(items):  # not just triples of whole numbers
        guessed += [it for it in items if _score(it) is not None]
        items = [it for it in items if _score(it) is None]
        spans = settle(text, [_mark(item) for item in items])
    if spans and ASTRAL.search(text) and _mark(items[0]).quote is None:
        spans = _in_code_points(source, record, text, spans)
    guesses = None
    if guessed:
        placed = zip(settle(text, [_mark(item) for item in guessed]), guessed, strict=True)
        guesses = [Suggestion(*span, _score(item)) for span, item in placed]
    document = source.document(text, spans, columns=columns, guesses=guesses)
    if not related:
        return document
    if not record["relations"]:
        return replace(document, structure=NONE_DRAWN) if document.done else document
    read_as = zip((*items, *guessed), (*spans, *(it.span for it in guesses or ())), strict=True)
    by_item = {id(item): span for item, span in read_as}
    ends = [by_item[id(item)] for item in every]
    structure = read_relations(record["relations"], every, ends, source.report)
    return with_structure(document, structure, source.report)


def _score(item: Any) -> float | None:
    if type(item) is list and len(item) == 4 and type(item[3]) in (int, float):
        return score_of({"score": item[3]})
    return score_of(item) if type(item) is dict else None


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
        if start is None and type(pair := item.get("offset") or item.get("span")) is list:
            start, end = pair
        quote = item.get("text")
        item = [start, end, label, quote if type(quote) is str else None]
    elif type(item) is not list or len(item) != 3 + (_score(item) is not None):
        raise not_a_span(item)
    else:
        item = [*item[:3], None]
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
    text, own = record["text"], record[OWN_KEY]
    if type(text) is not str:
        raise TypeError
    limits.check_length(len(text))
    # Kinner writes its own key last. doccano numbers a record, and puts its spans after that key.
    travelled = "id" in record and next(reversed(record)) != OWN_KEY
    used: tuple[str, ...] = _OWN_KEYS
    if "label" in record:
        marked = [Span(*item) for item in record["label"]]
    else:  # from a doccano project with relations
        marked = settle(text, [_mark(item) for item in record["entities"]])
        used += ("entities",)
    if travelled and ASTRAL.search(text) and (added := _added(own, marked)):
        counted = dict(zip(added, _in_code_points(source, record, text, added), strict=True))
        marked = [counted.get(it, it) for it in marked]
    spans, structure = source.checked(text, marked), None
    if type(record.get("relations")) is list:
        used += ("relations",)
        items, ends = record["label" if "label" in record else "entities"], marked
        if travelled and "label" in record and "indexed" in own:  # the tool may have reordered them
            items = ends = [Span(index(a), index(b), str(label)) for a, b, label in own["indexed"]]
        if record["relations"]:  # of a record without any, only its own part says it is done
            structure = read_relations(record["relations"], items, ends, source.report)
    columns = other_keys(record, *used) if len(record) > len(_OWN_KEYS) else {}
    if "columns" in own:
        columns |= other_keys(own["columns"])
    if "sentences" not in own and own.get("done") and _is_tagged(source, own, spans):
        own = all_guessed(own, own.get("unchecked", ()))
    return restored(source, own, text, spans, columns, travelled=travelled, structure=structure)


def _added(own: Record, spans: list[Span]) -> list[Span]:
    """Those that the record did not have when it was exported, as far as it tells."""
    made = [span for *_, listed_spans in own.get("origins", ()) for span in listed_spans]
    known = {
        Span(*it[:3]) for it in (*made, *own.get("unchecked", ()), *own.get("suggestions", ()))
    }
    return [it for it in spans if it not in known]


def _is_tagged(source: Source, own: Record, spans: tuple[Span, ...]) -> bool:
    """`kinner tag` once wrote its guesses as unchecked spans of a done record without sentences."""
    if spans or "unchecked" in own:
        return "unchecked" in own
    return '"unchecked"' in source.head or not _CHECKED_RECORD.search(source.head)


def write(documents: Iterable[Document], path: Path, report: Report, guesses: bool) -> None:
    with path.open("wb") as file:
        file.writelines(json_line(_record(document, guesses)) for document in documents)


def json_line(record: Any) -> bytes:
    """Some readers take the Unicode line separators for line ends, so those are escaped."""
    line = orjson.dumps(record, default=list, option=orjson.OPT_APPEND_NEWLINE)
    for separator, escaped in _SEPARATORS:
        line = line.replace(separator, escaped)
    return line


def _record(document: Document, guesses: bool) -> Record:
    record: Record = {"text": document.text, "label": document.spans}
    own = own_record(document, guesses)
    if document.structure and "relations_done" in own:
        record["relations"] = indexed(document.structure.relations, document.spans)
        if record["relations"]:
            own["indexed"] = document.spans
    for key, value in document.columns.items():
        (own.setdefault("columns", {}) if key in _RESERVED else record)[key] = value
    record[OWN_KEY] = own
    return record


def write_for_doccano(
    documents: Iterable[Document], path: Path, report: Report, guesses: bool
) -> None:
    """As doccano imports a project with relations."""
    with path.open("wb") as file:
        for document in documents:
            record = _record(document, guesses)
            own, spans = record.pop(OWN_KEY), record.pop("label")
            own.pop("indexed", None)
            if "entities" in record:
                own.setdefault("columns", {})["entities"] = record["entities"]
            record["entities"] = [
                {"id": id_, "start_offset": start, "end_offset": end, "label": label}
                for id_, (start, end, label) in enumerate(spans)
            ]
            record["relations"] = [
                {"id": id_, "from_id": head, "to_id": tail, "type": kind}
                for id_, (head, tail, kind) in enumerate(record.get("relations", ()))
            ]
            file.write(json_line(record | {OWN_KEY: own}))

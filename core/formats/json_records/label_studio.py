"""Label Studio's JSON and JSON-MIN, and the rows of its CSV."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from kinner.core.formats.done import is_finished, ranges_of
from kinner.core.formats.json_records.jsonl import json_line
from kinner.core.formats.json_records.records import Record, listed, other_keys, score_of, text_key
from kinner.core.formats.offsets import Quoted, settle
from kinner.core.formats.options import Loss, Report
from kinner.core.formats.own_record import OWN_KEY, all_guessed, own_record, restored
from kinner.core.formats.own_structure import restored_structure
from kinner.core.formats.sources.source import Source
from kinner.core.formats.structure import as_guesses, from_scored, type_name, with_structure
from kinner.core.formats.versions import Version, reconciled
from kinner.core.messages import UserError
from kinner.core.values import Document, Maker, Origin, Relation, Span, Structure, Suggestion

_BOOKKEEPING = ("annotator", "annotation_id", "created_at", "updated_at", "lead_time")
_ADDRESS = re.compile(
    r"(?:/data/|/storage-data/|upload/|(?:s3|gs|azure-blob)://).+|https?://\S+\.txt(?:\?\S*)?"
)


def recognises(record: Record) -> bool:
    return type(record.get("data")) is dict or "annotation_id" in record or bool(_min_keys(record))


def _min_keys(record: Record) -> list[str]:
    return [
        key
        for key, value in record.items()
        if type(value) is list and value and type(value[0]) is dict
        if "labels" in value[0] and "start" in value[0]
    ]


def read(source: Source, record: Record) -> Document | Version:
    if type(record.get("data")) is not dict:
        return _minimal(source, record)
    annotations = listed(record.get("annotations") or record.get("completions"))
    valid = [it for it in annotations if not (it.get("was_cancelled") or it.get("skipped"))]
    own = (record.get("meta") or {}).get(OWN_KEY)
    # What Kinner wrote has no lead time. Somebody who has worked on it since has seen all of it.
    worked = [it for it in valid if it.get("lead_time")] if own else valid
    chosen = [it for it in valid if it.get("ground_truth")] or worked or valid
    source.report.lose(Loss.OTHER_ANNOTATORS, len(valid) - len(chosen) if not own else 0)
    results = [_values(source, it) for it in chosen]
    data = record["data"]
    key = _text_key(source, data, [value for values in results for value in values])
    text, columns = data[key], other_keys(data, key)
    if annotations and not valid:
        return source.rejected(text, columns)
    source.report.lose(Loss.REJECTED, len(valid) < len(annotations))
    offered, origins, guessed = _proposals(source, record, text)
    if own and not worked:
        spans = source.checked(text, _spans(text, results[-1] if results else []))
        if own.get("done") and "sentences" not in own:  # as `kinner tag` once wrote its guesses
            own = all_guessed(own, spans)
        document = restored(source, own, text, spans, columns)
        if offered:
            origins |= document.origins
            document = replace(document, suggestions=tuple(offered), origins=origins)
        drawn = _structure(source, text, chosen[-1]) if chosen else None
        structure = restored_structure(own, drawn, source.options.complete)
        return with_structure(document, structure, source.report)
    name = str(own.get("name", "")) if own else ""
    proposed = source.document(text, name=name, columns=columns, guesses=offered or None)
    proposed = replace(proposed, origins=origins, structure=guessed)
    versions = [Version(0, proposed, is_verdict=False)]
    for annotation, values in zip(chosen, results, strict=True):
        done = True if own else None
        document = source.document(text, _spans(text, values), name=name, done=done)
        drawn = _structure(source, text, annotation)
        if own:  # the editor shows none of these, so they stay as they were
            unshown = {key: own[key] for key in ("fragments", "brat") if key in own}
            drawn = restored_structure(unshown, drawn)
        document = with_structure(document, drawn, source.report)
        versions.append(Version(0, document, _annotator(annotation.get("completed_by"))))
    return reconciled(versions, source.report)


def _minimal(source: Source, record: Record) -> Document | Version:
    """JSON-MIN repeats a task for each of its annotations."""
    keys = _min_keys(record)
    empty = ["label"] if record.get("label") == [] else []
    data = other_keys(record, *keys, *empty, *_BOOKKEEPING)
    values = [value for key in keys for value in record[key]]
    key = _text_key(source, data, values)
    document = source.document(data[key], _spans(data[key], values), columns=other_keys(data, key))
    if not record.get("annotation_id") or "id" not in record:
        return document
    return Version((str(record["id"]), data[key]), document, _annotator(record.get("annotator")))


def _annotator(user: Any) -> str:
    """An export names its users, or only numbers them."""
    if type(user) is dict:
        user = user.get("email") or user.get("id")
    return f"Label Studio {user}" if str(user).isdecimal() else str(user or "")


def _proposals(
    source: Source, record: Record, text: str
) -> tuple[list[Suggestion], dict[Span, Origin], Structure | None]:
    """Predictions, and drafts that nobody has submitted."""
    offered: dict[Span, Suggestion] = {}
    origins = {}
    related: dict[Relation, float | None] = {}
    for key in ("predictions", "drafts"):
        # An export lists them by their numbers only, unless asked for more.
        for proposal in (it for it in listed(record.get(key)) if type(it) is dict):
            version = str(proposal.get("model_version") or "")
            if found := as_guesses(_structure(source, text, proposal)):
                related |= found.suggested
            for value in _values(source, proposal):
                for span in source.checked(text, _spans(text, [value])):
                    offered[span] = Suggestion(*span, score_of(value))
                    if version:
                        origins[span] = Origin(Maker.MODEL, version)
    return list(offered.values()), origins, Structure(suggested=related) if related else None


def _text_key(source: Source, data: Record, values: list[Record]) -> str:
    key = _quoted_key(source, data, values) or text_key(source, data)
    if _ADDRESS.fullmatch(text := data[key]) and not any(
        it.get("text") and it["text"] in text for it in values
    ):
        raise UserError(
            "The task holds only the address of its text, {address}. Put the text itself in its "
            "place.",
            address=text[:300],
        )
    return key


def _quoted_key(source: Source, data: Record, values: list[Record]) -> str | None:
    """The key is the user's choice. Where it is no usual one, the quotes tell."""
    if "text" in data or source.options.text_column:
        return None
    worded = [key for key, value in data.items() if type(value) is str]
    if source.report.text_column not in worded:
        quotes = [word for value in values for word in str(value.get("text", "")).split()[:1]]
        quoting = [key for key in worded if all(quote in data[key] for quote in quotes)]
        if len(quoting) != 1:
            return None
        source.report.text_column = quoting[0]
    return source.report.text_column


def _values(source: Source, annotation: Record) -> list[Record]:
    values = []
    for item in listed(annotation.get("result")):
        value = item.get("value") or {}
        if "start" in value and value.get("labels"):
            values.append(value | {"score": item["score"]} if "score" in item else value)
        elif item.get("type") != "relation" and not _is_attribute(item):
            source.report.lose(Loss.OTHER_ANNOTATIONS)
    return values


def _is_attribute(item: Record) -> bool:
    """A choice that was made for one region."""
    return item.get("type") == "choices" and "start" in item["value"] and "id" in item


def _structure(source: Source, text: str, annotation: Record) -> Structure | None:
    items = listed(annotation.get("result"))
    if not any(it.get("type") == "relation" or _is_attribute(it) for it in items):
        return None
    regions = [it for it in items if "start" in (v := it.get("value") or {}) and v.get("labels")]
    ids = [it.get("id") for it in regions for _ in it["value"]["labels"]]
    placed = zip(ids, _spans(text, [it["value"] for it in regions]), strict=True)
    spans = dict(reversed(list(placed)))
    relations, undirected = {}, set()
    attributes: dict[Span, dict[str, str]] = {}
    for it in items:
        if it.get("type") == "relation":
            ends = ("to_id", "from_id") if it.get("direction") == "left" else ("from_id", "to_id")
            head, tail = (spans.get(it.get(key, "")) for key in ends)
            source.report.lose(Loss.RELATIONS, not (head and tail))
            for kind in map(type_name, listed(it.get("labels")) or [""]):
                if head and tail:
                    relations[Relation(head, tail, kind)] = score_of(it)
                if it.get("direction") == "bi":
                    undirected.add(kind)
        elif _is_attribute(it) and it["id"] in spans:
            name, value = str(it["from_name"]), ", ".join(it["value"].get("choices", ()))
            attributes.setdefault(spans[it["id"]], {})[name] = "" if value == name else value
    structure = from_scored(relations, complete=bool(relations))
    return replace(structure, undirected=frozenset(undirected), attributes=attributes)


def _spans(text: str, values: list[Record]) -> list[Span]:
    marks = [
        Quoted(value["start"], value["end"], label, value.get("text"))
        for value in values
        for label in listed(value["labels"])
    ]
    return settle(text, marks)


def write(documents: Iterable[Document], path: Path, report: Report, guesses: bool) -> None:
    """A task a line, in one array. Guesses are predictions."""
    with path.open("wb") as file:
        file.write(b"[\n")
        for number, document in enumerate(documents):
            file.write((b"," if number else b"") + json_line(_task(document, guesses)))
        file.write(b"]\n")


def _task(document: Document, guesses: bool) -> Record:
    text, ranges = document.text, ranges_of(document)
    columns = {"text_" if key == "text" else key: it for key, it in document.columns.items()}
    own = own_record(replace(document, sentences=ranges, suggestions=()), guesses)
    task: Record = {"data": {"text": text, **columns}, "meta": {OWN_KEY: own}, "annotations": []}
    guessed = {it.span for it in document.suggestions if guesses}
    spans = [it for it in document.spans if it not in guessed]
    # An annotation without spans says that there are none.
    if spans or (ranges and all(map(is_finished, ranges))):
        task["annotations"] = [{"result": [_result(text, *span) for span in spans]}]
        if structure := document.structure:
            drawn = [it for it in structure.relations if it not in structure.suggested]
            _add_structure(task["annotations"][0]["result"], spans, drawn, structure)
            own.pop("attributes", None)
    if document.suggestions:
        prediction: Record = {"result": [_result(text, *it) for it in document.suggestions]}
        if structure := document.structure:
            ends = [it.span for it in document.suggestions]
            _add_structure(prediction["result"], ends, structure.suggested, structure)
        makers = {document.origins.get(it.span) for it in document.suggestions}
        if len(makers) == 1 and (origin := makers.pop()) and origin.maker is Maker.MODEL:
            prediction["model_version"] = origin.name
        task["predictions"] = [prediction]
    return task


def _add_structure(
    results: list[Record], spans: list[Span], relations: Iterable[Relation], structure: Structure
) -> None:
    """`results` are those of `spans`. A flag is a choice of its own name."""
    ids = {span: f"s{number}" for number, span in enumerate(spans)}
    for span, region in zip(spans, list(results), strict=True):
        region["id"] = ids[span]
        for name, value in structure.attributes.get(span, {}).items():
            place = other_keys(region["value"], "labels") | {"choices": [value or name]}
            results.append(region | {"type": "choices", "from_name": name, "value": place})
    for head, tail, kind in relations:
        if head in ids and tail in ids:
            direction = "bi" if kind in structure.undirected else "right"
            ends = {"from_id": ids[head], "to_id": ids[tail], "direction": direction}
            results.append({"type": "relation", **ends, "labels": [kind]})


def _result(text: str, start: int, end: int, label: str, score: float | None = None) -> Record:
    value = {"start": start, "end": end, "text": text[start:end], "labels": [label]}
    result: dict[str, Any] = {"type": "labels", "from_name": "label", "to_name": "text"}
    return result | {"value": value} | ({} if score is None else {"score": score})

"""Hugging Face's token classification records: `tokens` and `ner_tags`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from kinner.core.formats.json_records.jsonl import json_line
from kinner.core.formats.json_records.records import Record, other_keys
from kinner.core.formats.options import Report
from kinner.core.formats.own_record import OWN_KEY
from kinner.core.formats.sources.source import Source
from kinner.core.formats.tokens.tags import aligned, joined, tagged_sentences, tagged_spans
from kinner.core.messages import UserError
from kinner.core.values import Document, Suggestion

_GUESSED = {"guessed": True}
_TOKEN_KEYS = ("tokens", "words", "text", "sentence")
_TAG_KEYS = ("ner_tags", "tags", "ner", "labels", "label")


def _keys(record: Record) -> tuple[str, str] | None:
    for tokens in _TOKEN_KEYS:
        if type(record.get(tokens)) is list:
            for tags in _TAG_KEYS:
                found = record.get(tags)
                if type(found) is list and (
                    type(found[0]) in (str, int) if found else tags == "ner_tags"
                ):
                    return tokens, tags
    return None


def recognises(record: Record) -> bool:
    return _keys(record) is not None


def read(source: Source, record: Record) -> Document:
    token_key, tag_key = _keys(record) or ("tokens", "ner_tags")
    tokens, tags = record[token_key], record[tag_key]
    if len(tokens) != len(tags):
        raise UserError(
            "The record has {tokens} tokens but {tags} tags.", tokens=len(tokens), tags=len(tags)
        )
    if tags and type(tags[0]) is int:
        tags = _named(tags, source.options.tag_names)
    text = record.get("text")
    if not (type(text) is str and (ranges := aligned(text, tokens))):
        text, ranges = joined(tokens)
    spans = tagged_spans(ranges, tags)
    columns = other_keys(record, token_key, tag_key, "text", OWN_KEY)
    if record.get(OWN_KEY) == _GUESSED:
        return source.document(text, columns=columns, guesses=[Suggestion(*it) for it in spans])
    return source.document(text, spans, columns=columns, done=True)


def _named(tags: list[Any], names: tuple[str, ...]) -> list[str]:
    if not names:
        raise UserError("The tags are numbers. Give their names in order, such as O,B-PER,I-PER.")
    if wrong := [tag for tag in tags if not 0 <= tag < len(names)]:
        raise UserError(
            "Tag {tag} has no name among the {count} given.", tag=wrong[0], count=len(names)
        )
    return [names[tag] for tag in tags]


def write(documents: Iterable[Document], path: Path, report: Report, guesses: bool) -> None:
    """`text` keeps the true spacing."""
    mark = {OWN_KEY: _GUESSED} if guesses else {}
    with path.open("wb") as file:
        for text, tokens, tags in tagged_sentences(documents, report):
            file.write(json_line({"tokens": tokens, "ner_tags": tags, "text": text} | mark))

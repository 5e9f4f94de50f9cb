"""Hugging Face's token classification records: `tokens` and `ner_tags`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from kinner.core.formats.json_records.jsonl import json_line
from kinner.core.formats.json_records.records import Record, other_keys
from kinner.core.formats.options import Report
from kinner.core.formats.own_record import OWN_KEY
from kinner.core.formats.sources.source import Source
from kinner.core.formats.tags import (
    aligned,
    joined,
    tag_list,
    tagged_sentences,
    tagged_spans,
)
from kinner.core.messages import UserError
from kinner.core.values import Document, Suggestion

_GUESSED = {"guessed": True}
_TOKEN_KEYS = ("tokens", "words", "text", "sentence")
_TAG_KEYS = ("ner_tags", "tags", "ner", "labels", "label")


def _keys(record: Record) -> tuple[str, str] | None:
    for tokens in _TOKEN_KEYS:
        if (kind := type(record.get(tokens))) in (list, str):
            for tags in _TAG_KEYS:
                if (found := record.get(tags)) is not None and _are_tags(found, tags, kind is list):
                    return tokens, tags
    return None


def _are_tags(found: Any, key: str, beside_tokens: bool) -> bool:
    """The same keys hold the classes of a whole text."""
    if type(found) is str:
        return key == "ner_tags" or bool(tag_list(found))
    if type(found) is not list or not found:
        return beside_tokens and found == [] and key == "ner_tags"
    if beside_tokens or key == "ner_tags":
        return type(found[0]) in (str, int)
    return type(found[0]) is str and bool(tag_list(" ".join(map(str, found))))


def _tokens(text: str, count: int) -> list[str]:
    """A text that was tagged by the words that spaces part, or else by its characters."""
    ways = (text.split("\x02"), text.split(), list(text), list("".join(text.split())))
    return next((tokens for tokens in ways if len(tokens) == count), ways[1])


def recognises(record: Record) -> bool:
    return _keys(record) is not None


def read(source: Source, record: Record) -> Document:
    token_key, tag_key = _keys(record) or ("tokens", "ner_tags")
    tokens, tags = record[token_key], record[tag_key]
    text = record.get("text")
    if type(tags) is str:
        tags = tag_list(tags) or tags.split()
    if type(tokens) is str:
        text, tokens = tokens, _tokens(tokens, len(tags))
        if tokens == text.split():  # the spaces may be there only to part the tokens
            text = None
    if len(tokens) != len(tags):
        raise UserError(
            "The record has {tokens} tokens but {tags} tags.", tokens=len(tokens), tags=len(tags)
        )
    if tags and type(tags[0]) is int:
        tags = _named(tags, source.options.tag_names)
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

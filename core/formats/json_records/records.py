"""JSON records, from JSON Lines or from an array, and what their dialects share."""

import json
import re
from collections.abc import Iterator
from typing import Any

import orjson

from kinner.core.formats.options import ColumnNeeded
from kinner.core.formats.sources import limits
from kinner.core.formats.sources.source import Source
from kinner.core.messages import UserError

Record = dict[str, Any]

TEXT_NAMES = (
    *("text", "data", "content", "sentence", "body", "originaltext", "document"),
    *("文本", "正文", "内容", "句子", "原文", "文本内容"),
)
_SCORES = ("score", "confidence", "probability", "prob", "conf", "confidence_score")
_OPENING = re.compile(r'\s*(?:\[\s*)*\{\s*["}]|\s*\[\s*\]\s*$|\s*(?:\[\s*){20}')
_PAIR = re.compile(r'\[\s*"(?:[^"\\]|\\.)*+"\s*,\s*\{')  # spaCy's: a text, and its entities
_SPELLED = re.compile(r"""\s*(?:\[\s*[\[{("']|\{\s*["'])""")
_WRAPPERS = ("annotations", "data", "examples", "documents", "records", "sentences", "tasks")
_SPREAD = re.compile(r"\s*(?:\[|\{\s*\n|\{[^\n]*[,\[{:]\s*\n\s*[\"\[]|\{[^\n]*\[\s*\n)")
# Commas, comments and the fences around JSON that was copied from a chat.
_BETWEEN = re.compile(r"(?:[\s,]+|(?:```|//|#)[^\n]*\n)*+")
_BELOW_A_TITLE = re.compile(r'(?:[^\n]*+\n++){1,2}?\{"[^\n]*\}(?:\n++\{"|\s*$)')


def recognises(source: Source) -> bool:
    body = _body(source)
    paired = body.startswith("[") and (_PAIR.match(body) or _PAIR.match(body[1:].lstrip()))
    return bool(paired or _OPENING.match(body) or _BELOW_A_TITLE.match(source.head[:20_000]))


def is_spelled(cell: str) -> bool:
    """Whether a text spells a list or an object."""
    return bool(_SPELLED.match(cell))


def _body(source: Source) -> str:
    return _BETWEEN.sub("", source.head, count=1)


def raw_records(source: Source) -> Iterator[tuple[int, str]]:
    """The JSON of each record, with the line on which it starts."""
    body = _body(source)
    if _SPREAD.match(body) and not (_PAIR.match(body) and body[1] == '"'):
        return _spread_records(source)
    return (it for it in source.lines() if not it[1].startswith(("```", "//", "#")))


def _spread_records(source: Source) -> Iterator[tuple[int, str]]:
    """Items of an array, or objects one after another, without holding the whole file."""
    pieces, scan = source.pieces(), json.JSONDecoder(strict=False).raw_decode
    text, at, line, inside, more = "", 0, 1, False, True
    while True:
        start = match.end() if (match := _BETWEEN.match(text, at)) else at
        line += text.count("\n", at, start)
        at = start
        if text.startswith("]" if inside else "[", at):
            inside, at = not inside, at + 1
            continue
        try:
            at = scan(text, start)[1]
        except RecursionError:
            return source.refuse(line, too_deep().message)
        except ValueError as error:
            # An error well before the end of the text read so far is not for lack of more.
            place = getattr(error, "pos", start)
            cut_short = place > len(text) - 16 or "Unterminated" in str(error)
            if more and cut_short:
                text, at, more = _extended(source, text[start:], pieces)
                continue
            if inside or text[start:].strip("`"):
                raise UserError(
                    "{file}, line {line}: The JSON is damaged or cut short here.",
                    file=source.name,
                    line=line + text.count("\n", start, place),
                ) from None
            return None
        yield line, text[start:at]
        line += text.count("\n", start, at)


def _extended(source: Source, text: str, pieces: Iterator[str]) -> tuple[str, int, bool]:
    """Doubles the text, so that a long record is scanned only a few times."""
    if len(text) > limits.MAX_RECORD_LENGTH:
        raise source.too_long()
    parts, added = [text], 0
    for piece in pieces:
        parts.append(piece)
        added += len(piece)
        if added > len(text):
            return "".join(parts), 0, True
    return "".join(parts), 0, False


def parsed(raw: str) -> list[Record]:
    """The record, or the records that it only wraps."""
    try:
        # Files that were joined have a byte order mark in the middle.
        record = orjson.loads(raw.lstrip("\ufeff"))
    except orjson.JSONDecodeError as error:
        if "surrogate" in error.msg:
            raise UserError("The text holds half a character (a lone surrogate).") from None
        if "depth" in error.msg or "recursion" in error.msg:
            raise too_deep() from None
        raise UserError("This is not valid JSON: {reason}.", reason=error.msg) from None
    if type(record) is dict and "text" in record:
        return [record]
    return [_record(it) for it in _wrapped(record) or [record] if it is not None or it is record]


def _wrapped(record: Any) -> list[Any] | None:
    if type(record) is not dict or any(type(record.get(it)) in (str, dict) for it in TEXT_NAMES):
        return None
    for items in map(record.get, _WRAPPERS):
        first = next(filter(None, items), None) if type(items) is list else None
        if _is_pair(first) or (type(first) is dict and "start" not in first and "text" in first):
            return list(items or ())
    return None


def _is_pair(item: Any) -> bool:
    return type(item) is list and list(map(type, item)) == [str, dict]


def _record(item: Any) -> Record:
    if _is_pair(item):
        return {"text": item[0], **item[1]}
    if type(item) is not dict:
        raise UserError("A record must be a JSON object with a text.")
    return item


def too_deep() -> UserError:
    return UserError("JSON may be nested {limit} levels deep.", limit=limits.MAX_NESTING)


def text_key(source: Source, record: Record) -> str:
    """The key that holds a record's text."""
    chosen = source.options.text_column
    if type(record.get(chosen or "text")) is str:
        return chosen or "text"
    worded = [key for key, value in record.items() if type(value) is str]
    named = [key for name in TEXT_NAMES for key in worded if key.lower() == name]
    if named and not chosen:
        return named[0]
    if worded and "text" not in record and not source.report.documents:
        source.report.columns = worded
        raise ColumnNeeded(source.name, worded)
    raise UserError("The record has no text under “{key}”.", key=chosen or "text")


def listed(value: Any) -> list[Any]:
    """A JSON list, for which null may stand."""
    if type(value) is not list and value is not None:
        raise TypeError
    return value or []


def score_of(span: Record) -> float | None:
    """How sure a model was of a span, from 0 to 1. A person's span has no score."""
    for key in _SCORES:
        if span.get(key) not in (None, ""):
            try:
                score = float(span[key])
            except TypeError, ValueError:  # a person's own word, such as "high"
                continue
            return min(1.0, max(0.0, score / 100 if score > 1.5 else score))
    return None


def other_keys(record: Record, *used: str) -> Record:
    """What travels along as columns."""
    columns = {key: value for key, value in record.items() if key not in used}
    if not columns:
        return columns
    level: list[Any] = [columns]
    for _ in range(limits.MAX_NESTING + 1):
        if not level:
            return columns
        level = [
            value
            for it in level
            for value in (it.values() if type(it) is dict else it)
            if type(value) in (dict, list) and value
        ]
    raise too_deep()

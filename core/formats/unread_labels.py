"""Noticing labels that no reader has accounted for, so that they never come in as text."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from kinner.core.formats.options import LooksLabelled
from kinner.core.formats.sources.source import Source
from kinner.core.formats.tags import USUAL_LABEL, tag_list

_SAMPLE_LENGTH = 1 << 16
_LEAST_SHARE = 0.2  # of the lines, or else
_MOST_APART = 400  # characters for each mark
_USUAL = f"(?:{USUAL_LABEL.pattern})"
_LABEL = rf"(?:{_USUAL}|[A-Z][A-Z_]{{1,30}})"
_NAME = r"[^\W\d][\w.-]{0,30}"
_TEXT = r"[^\[\]{}<>【】|\n]{1,100}"
_HTML = (
    "a|abbr|b|big|cite|code|del|div|em|font|h[1-6]|i|ins|kbd|label|li|mark|option|p|pre|q|s|samp"
    "|small|span|strike|strong|sub|sup|td|th|title|tt|u|var|button|summary"
)
_NOT_HTML = rf"(?!(?i:{_HTML})\b)"
_TAG_END = r"(?: [^<>\n]{0,200})?>"
_OFFSET = "[0-9]{1,7}"
_MARKUP = re.compile(
    "|".join(
        (
            # A tag amid words: one on a line of its own is a sample of code.
            rf"(?<=[^\s>`]) ?<{_NOT_HTML}(?P<a>{_NAME}){_TAG_END}{_TEXT}</(?P=a)>",
            rf"<{_NOT_HTML}(?P<b>{_NAME}){_TAG_END}{_TEXT}</(?P=b)> ?[^\s<`]",
            rf"<(?P<c>{_USUAL})>{_TEXT}</(?P=c)>|<START:{_NAME}>",
            rf"\[{_TEXT}\]\((?![a-z]+\.[a-z]){_NAME}(?<![._-])\)(?#Rasa)|\[{_TEXT}\]\{{\"entity\"",
            rf"\[\[?{_TEXT}\]?\][_/]?{_LABEL}(?![A-Za-z])",
            rf"[\[{{【]{_TEXT}(?:[|#/]|::) ?{_USUAL}[\]}}】]|[\[{{【]{_TEXT}[|#]{_LABEL}[\]}}】]",
            rf"[\[{{【]{_USUAL}(?:[:：|] ?| ){_TEXT}[\]}}】](?!\()",
            rf"\{{\{{{_NAME}:[^{{}}\n]*[\u3400-\u9fff]",
            r"\w[/_|\\](?:PER|LOC|ORG|GPE|PERSON|LOCATION)\b",
            # Offsets with a label
            rf"(?<![\w.:-]){_OFFSET}[\s,:;|-]{{1,4}}{_OFFSET}[\s,:;|'\")\]]{{1,4}}{_USUAL}(?!\w)",
            rf"(?<!\w){_USUAL}[\s,;|'\"(\[]{{1,4}}"
            rf"{_OFFSET}[\s,:;|-]{{1,4}}{_OFFSET}(?![\w.])",
            r"[(\[][0-9]{1,7}, ?[0-9]{1,7}, ?['\"][^\W\d][^'\"\n]{0,40}['\"][)\]]",
            r"""(?:start|begin)\w*["']: ?[0-9]+, ?["']end\w*["']: ?[0-9]+, ?["'](?:label|type)""",
            r"[|;,\t\"] ?[0-9]{1,7} {2,4}[0-9]{1,7} {2,4}[^\W\d]\w*[|;,\t\"](?#CHIP's, saved anew)",
            r"[0-9]+:[0-9]+ [0-9]+:[0-9]+\|\|t=(?#i2b2)",
        )
    )
)
# Every sign has one of these, and most prose has none, which spares it the slow search.
_TRIGGER = re.compile(r"[<\[{【]|[0-9][\s,，:;|-]+[0-9]|O\b|[BIM][-_]|[/_|\\][A-Z]|[\"']end")
_CODE = re.compile(r"^```.*?^```|`[^`\n]+`", re.DOTALL | re.MULTILINE)
_XML = re.compile(r"\s*(?:<\?xml\b|<(?P<root>[\w:.-]+)[^<>]*>\s*<[\w:.-]+[ >/])")
_TAG_TOKEN = re.compile(r"(?:^|[/|_\\:(\['\"])(?:O|([BIMESLU][-_][^\W\d][\w.-]*))['\"),\]]*$")
_WORD_AND_CLASS = re.compile(r"\S+[/_](?:[A-Z]{1,5}\$?|[.,:])")
_FIELDS = re.compile(r"\t|\|+|[,;，]| +")
_START_KEY = re.compile(r"(?i)start|begin|offset|span|^pos(?:ition)?s?$|^(?:from|s)$|起|开始|位置")
_END_KEY = re.compile(r"(?i)end|stop|len|^to$|止|结束|长度")
_LABEL_KEY = re.compile(r"(?i)label|type|^tag|categ|class|entit|^ner|标签|类型|类别|实体")
_SPANS_KEY = re.compile(r"(?i)entit|^ents|^ner|mention|^spans|annotation|实体")


def check_text(source: Source, text: str, format_name: str) -> None:
    """Stop at text that is full of labels, unless the user has chosen the format."""
    if not _TRIGGER.search(text, 0, _SAMPLE_LENGTH):
        return
    check_lines(source, enumerate(without_code(text[:_SAMPLE_LENGTH]).split("\n"), 1), format_name)
    if format_name == "text" and not source.options.format and _XML.match(text):
        raise LooksLabelled.at(source.name, 1, text.strip()[:200], format_name)


def check_lines(source: Source, lines: Iterable[tuple[int, str]], format_name: str) -> None:
    """As `check_text`, for numbered lines."""
    if source.options.format:
        return
    filled = [(number, line[:_SAMPLE_LENGTH]) for number, line in lines if line.strip()]
    doubtful = [it for it in filled if _TRIGGER.search(it[1])]
    length = sum([len(line) for _, line in filled]) if doubtful else 0
    signs: tuple[Callable[[str], int], ...] = (_marks, _tags, _quoted_offsets)
    for sign in signs:
        found = [(number, line, count) for number, line in doubtful if (count := sign(line))]
        total = sum(count for *_, count in found)
        # One mark may be chance, unless there is hardly anything else.
        dense = len(found) >= _LEAST_SHARE * len(filled) > 1 or total * _MOST_APART >= length
        if dense and (total > 2 or total * 60 >= length > 0):
            raise LooksLabelled.at(source.name, *found[0][:2], format_name)


def without_code(text: str) -> str:
    """The text without what stands between backquotes, where prose quotes markup."""
    if text.lstrip().startswith("```"):  # all of it, as copied from a chat
        return text
    return _CODE.sub(lambda it: "\n" * it[0].count("\n"), text)


def _marks(line: str) -> int:
    return sum(1 for _ in _MARKUP.finditer(line))


def _tags(line: str) -> int:
    """Prose has a B-cell or an E-mail, but not a line of them."""
    words = line.split()
    found = [match for word in words if (match := _TAG_TOKEN.search(word[-80:]))]
    tags = {it[1] for it in found}
    continued = any(f"B{it[1:]}" in tags for it in tags if it and it[0] in "IM")
    if len(found) >= max(2, 0.4 * len(words)) and (continued or (None in tags and found[2:])):
        return len(found)
    classed = sum(bool(_WORD_AND_CLASS.fullmatch(word[-80:])) for word in words)
    return classed * (classed > max(3, 0.9 * len(words)))


def _quoted_offsets(line: str) -> int:
    """A short line with a word, two numbers that are its length apart, and a label."""
    fields = [it for it in _FIELDS.split(line) if it] if len(line) < 200 else []
    if not 4 <= len(fields) <= 6:
        return 0
    numbers = [int(it) for it in fields if it.isdecimal()][-2:]
    words = [it for it in fields if it[0].isalpha()]
    if len(numbers) < 2 or len(words) < 2 or not re.search(r"[\t|,;]", line):
        return 0
    fits = any(numbers[1] - numbers[0] in (len(it), len(it) - 1) for it in words if len(it) > 1)
    return fits and any(re.fullmatch(_LABEL, it) for it in words)


def holds_labels(columns: Mapping[str, Any]) -> bool:
    """Whether what would travel along as a record's columns is spans or tags."""
    return _is_span(columns) or any(_lists_labels(str(key), it) for key, it in columns.items())


def _is_span(item: Mapping[str, Any]) -> bool:
    """An entity with its offsets. A clip of a recording has a start and a type too."""
    has_offset = any(_START_KEY.search(key) and _is_offset(it) for key, it in item.items())
    has_end = any(_END_KEY.search(key) and _is_offset(it) for key, it in item.items())
    return has_offset and any(
        _LABEL_KEY.search(key)
        and (_SPANS_KEY.search(key) or (has_end and USUAL_LABEL.fullmatch(str(it))))
        for key, it in item.items()
    )


def _is_offset(value: Any) -> bool:
    first = value[0] if type(value) is list and value else value
    return str(first).isdecimal() and len(str(first)) < 8


def _lists_labels(key: str, value: Any) -> bool:
    if type(value) is str:
        return bool(tag_list(value) or (_SPANS_KEY.search(key) and _MARKUP.search(value[:1000])))
    if type(value) is dict:
        listing = (name for name, it in value.items() if it and type(it) in (list, dict))
        named = any(USUAL_LABEL.fullmatch(name) for name in listing if name != "location")
        return named or holds_labels(value)
    if type(value) is not list or not value:
        return False
    if type(first := value[0]) is dict:
        placed = any(_START_KEY.search(name) and _is_offset(it) for name, it in first.items())
        typed = any(_LABEL_KEY.search(name) for name in first)
        named = bool(_SPANS_KEY.search(key)) or (placed and "result" in key)
        return placed + typed + named > 1 or holds_labels(first)
    if type(first) is list:
        kinds = [type(it) for it in first]
        spanlike = kinds.count(int) == 2 and str in kinds
        return spanlike or bool(_SPANS_KEY.search(key)) or _lists_labels(key, first)
    return all(type(it) is str for it in value) and bool(tag_list(" ".join(value)))

"""CoNLL-U: ten columns a word, with its entity tag in MISC or in an eleventh column."""

import re
from collections.abc import Iterator

from kinner.core.formats.options import Loss
from kinner.core.formats.sources.source import Source
from kinner.core.formats.tags import aligned, joined, not_a_tag, parse_tag, tagged_spans
from kinner.core.formats.tokens.gathering import Gathered
from kinner.core.messages import Message
from kinner.core.values import Document, Span

_MISC = 9
_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_FIRST_WORD = re.compile(r"^1(?:\t[^\t\n]+){5}\t(?:[0-9]+|_)(?:\t[^\t\n]+){3}", re.MULTILINE)
_TAG = re.compile(
    r"(?:^|\|)(?:name|ner?|ner_?tag|named_?entity|ent|entity(?==[^(]*$))=([^|]+)", re.I
)
_BRACKETS = re.compile(r"(?:^|\|)Entity=([^|]+)")  # coreference mentions, as in GUM


def recognises(source: Source) -> bool:
    return bool(_FIRST_WORD.search(source.head[:20_000]))


def read(source: Source) -> Iterator[Document]:
    """A treebank without any entity tag is unlabelled text."""
    gathered = Gathered(source)
    gathered.tagged = any(_tag(row) not in ("", "_") for _, row in _rows(source) if row[1:])
    words: list[tuple[int, list[str]]] = []
    true_text, last = None, 0
    for number, row in _rows(source):
        if words and (number > last + 1 or row[0].startswith("#")):
            yield from _sentence(source, gathered, words, true_text)
            words, true_text = [], None
        last = number
        if row[0].startswith("# newdoc"):
            yield from gathered.begin(row[0].partition("=")[2].strip())
        elif match := re.match(r"#\s*text\s*=(.*)", row[0]):
            true_text = match[1].strip()
        elif not row[0].startswith("#"):
            words.append((number, row))
    yield from _sentence(source, gathered, words, true_text)
    yield from gathered.finish()


def _rows(source: Source) -> Iterator[tuple[int, list[str]]]:
    for number, line in source.lines():
        yield number, [line] if line.startswith("#") else line.rstrip().split("\t")


def _tag(row: list[str]) -> str:
    for cell in row[_MISC:]:
        if (match := _TAG.search(cell)) and not match[1].endswith(")"):
            return match[1]
        if "=" not in cell and parse_tag(cell):
            return cell
    return ""


def _sentence(
    source: Source, gathered: Gathered, words: list[tuple[int, list[str]]], true_text: str | None
) -> Iterator[Document]:
    for number, row in words:
        if len(row) <= _MISC or not _ID.fullmatch(row[0]):
            source.refuse(number, Message("A word's line needs its number and nine more columns."))
            return
        if (tag := _tag(row)) not in ("", "_") and not parse_tag(tag) and not tag.isidentifier():
            source.refuse(number, not_a_tag(tag).message)
            return
        if mentions := _BRACKETS.search(row[_MISC]):
            source.report.lose(Loss.OTHER_ANNOTATIONS, mentions[1].count("("))
    if tokens := _tokens([row for _, row in words]):
        yield from gathered.add(words[0][0], *_placed(tokens, true_text))


def _tokens(rows: list[list[str]]) -> list[tuple[str, str, bool]]:
    """Each token as the text spells it, its tag, and whether a space follows."""
    words = {int(row[0]): row for row in rows if row[0].isdecimal()}
    tokens, covered = [], 0
    for row in rows:
        first, _, last = row[0].partition("-")
        if "." in row[0] or int(first) <= covered:  # an empty node, or a part of the last token
            continue
        covered = int(last or first)
        parts = [it for at, it in words.items() if int(first) <= at <= covered] if last else [row]
        tags = [_prefixed(_tag(it) or _tag(row)) for it in parts]
        spaced = "SpaceAfter=No" not in row[_MISC]
        if "".join(it[1] for it in parts) == row[1]:
            tokens += [
                (it[1], tag, spaced and it is parts[-1])
                for it, tag in zip(parts, tags, strict=True)
            ]
        else:  # "del" is "de el", and cannot be cut
            tokens.append((row[1], next((it for it in tags if it != "O"), "O"), spaced))
    return tokens


def _prefixed(tag: str) -> str:
    if tag in ("", "_"):
        return "O"
    return tag if parse_tag(tag) else f"I-{tag}"


def _placed(tokens: list[tuple[str, str, bool]], true_text: str | None) -> tuple[str, list[Span]]:
    forms, tags, spaces = zip(*tokens, strict=True)
    spelled = "" if all(spaces) else "".join(it + " " * spaced for it, _, spaced in tokens).strip()
    for text in (true_text, spelled):
        if text and (ranges := aligned(text, forms)):
            return text, tagged_spans(ranges, tags)
    text, ranges = joined(forms)
    return text, tagged_spans(ranges, tags)

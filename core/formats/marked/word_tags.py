"""MSRA and People's Daily: `word/tag`, a paragraph a line."""

import re
from collections.abc import Iterator

from kinner.core.formats.sources.source import Source
from kinner.core.formats.tags import HAS_CHINESE, joined
from kinner.core.messages import UserError
from kinner.core.values import Document, Span

_LABELS = {"nr": "PER", "nrf": "PER", "nrg": "PER", "ns": "LOC", "nt": "ORG"}
_WORD = re.compile(r"(.+)/([A-Za-z][A-Za-z0-9]{0,5})(?:\]/?([A-Za-z]+))?")
_LINE_NUMBER = re.compile(r"\s*[0-9]{8}-[0-9]{2}-[0-9]{3}-[0-9]{3}/m")


def recognises(source: Source) -> bool:
    items = source.head[:5000].split()
    tags = [match[2] for item in items if (match := _WORD.fullmatch(item))]
    evident = any(tag in ("o", "w", "n", "v", *_LABELS) for tag in tags)
    return evident and len(tags) > 0.7 * len(items) and bool(HAS_CHINESE(source.head))


def read(source: Source) -> Iterator[Document]:
    # MSRA marks whole names and calls the rest "o". People's Daily tags every word.
    split_names = not re.search(r"/o(\s|$)", source.head) or "/w" in source.head
    return source.each(source.lines(), lambda line: _document(source, line, split_names))


def _document(source: Source, line: str, split_names: bool) -> Document:
    if number := _LINE_NUMBER.match(line):
        line = line[number.end() :]
    words: list[str] = []
    found: list[tuple[int, int, str]] = []
    group, spaced, family_name = None, "", False
    items = line.split()
    grouped = "]" in line
    for item in items:
        if not (match := _WORD.fullmatch(item)):
            spaced += item + " "
            continue
        word, tag, group_tag = match.groups()
        word, spaced, at = spaced + word, "", len(words)
        if grouped and split_names and word[0] == "[" and len(word) > 1:
            word, group = word[1:], at
        words.append(word)
        if label := _LABELS.get(tag):
            joins = family_name and label == "PER" and len(word) <= 2 and group != at
            found.append((found.pop()[0] if joins else at, at, label))
            family_name = split_names and label == "PER" and not joins and len(word) <= 2
        else:
            family_name = False
        if group_tag and group is not None:
            # A named group stands for the names in it: 中央/n 人民/n 广播/vn 电台/n is one.
            if label := _LABELS.get(group_tag):
                while found and found[-1][0] >= group:
                    found.pop()
                found.append((group, at, label))
            group, family_name = None, False
    if spaced:
        raise UserError("“{word}” has no tag after a slash.", word=spaced.strip()[:60])
    text, (starts, ends) = joined(words)
    return source.document(text, [Span(starts[a], ends[b], it) for a, b, it in found], done=True)

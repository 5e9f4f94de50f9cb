"""PubTator: a title and an abstract, then a line for each mention and relation."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from kinner.core.formats.marked.standoff import placed
from kinner.core.formats.offsets import Quoted
from kinner.core.formats.options import Loss
from kinner.core.formats.sources.source import Source
from kinner.core.formats.structure import between_names, with_structure
from kinner.core.messages import Message
from kinner.core.values import Document

_PASSAGE = re.compile(r"([^|\s]+)\|[ta]\|(.*)")
_MENTION = re.compile(r"\S+\t([0-9]{1,9})\t([0-9]{1,9})\t([^\t]*)\t([^\t]+)\t?([^\t]*).*")
_RELATION = re.compile(r"\S+\t[^\t0-9][^\t]*\t.+")
_OPENING = re.compile(r"^([^|\s]+)\|t\|.*\n+\1(?:\|a\||\t[0-9])", re.MULTILINE)


def recognises(source: Source) -> bool:
    return "|t|" in source.head and bool(_OPENING.search(source.head))


def read(source: Source) -> Iterator[Document]:
    """Offsets run over the title, one character and the abstract."""
    for name, lines in groupby(source.lines(), lambda it: re.split(r"[|\t]", it[1], maxsplit=1)[0]):
        yield from _document(source, name, list(lines))


def _document(source: Source, name: str, lines: list[tuple[int, str]]) -> Iterator[Document]:
    passages, marks, ids, stated = [], [], [], []
    for number, line in lines:
        if match := _PASSAGE.fullmatch(line):
            passages.append(match[2])
        elif match := _MENTION.fullmatch(line):
            marks.append((number, Quoted(int(match[1]), int(match[2]), match[4], match[3] or None)))
            ids.append(match[5].strip())
        elif _RELATION.fullmatch(line):
            stated.append([*line.split("\t"), ""][1:4])
        else:
            source.refuse(number, Message("This is no line of PubTator."))
            return
    text = "\n".join(passages)
    if (spans := placed(source, text, marks)) is not None:
        first, known = lines[0][0], dict(zip(spans, ids, strict=False))
        mentions = defaultdict(list)
        for span, id_ in known.items():
            for part in re.split("[|,;]", id_) if id_ else ():
                mentions[part].append(span)
        structure = between_names((mentions[a], mentions[b.strip()], kind) for kind, a, b in stated)
        source.report.lose(Loss.RELATIONS, len(stated) - len(structure.relations))
        for document in source.each(
            [(first, spans)], lambda it: source.document(text, it, name=name, outside_ids=known)
        ):
            yield with_structure(document, structure, source.report)

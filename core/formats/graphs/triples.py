"""Each relation as a row: its two ends, its sentence and its source."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from kinner.core.entities.sheets import Column, Sheet
from kinner.core.entities.spreadsheet import write_xlsx
from kinner.core.formats.done import ranges_of
from kinner.core.formats.options import Report
from kinner.core.progress import SILENT
from kinner.core.text.reading import read, read_part
from kinner.core.values import Document, Span, Structure


class Triple(NamedTuple):
    head: str
    head_label: str
    relation: str
    tail: str
    tail_label: str
    status: str  # checked, unchecked or suggested
    confidence: float | None
    sentence: str  # both, if it crosses sentences
    document: str
    origin: str
    head_start: int
    tail_start: int


def wording(text: str, structure: Structure, span: Span) -> str:
    """What a span says. Its fragments read as one name."""
    parts = [read_part(text, *it) for it in structure.fragments.get(span) or [span[:2]]]
    return (" " if all(map(str.isascii, parts)) else "").join(parts)


def triples(document: Document, number: int) -> Iterator[Triple]:
    """`number` stands for the document's name if it has none."""
    text, structure = document.text, document.structure
    if not structure:
        return
    ranges = ranges_of(document)
    for it in sorted({*structure.relations, *structure.suggested}):
        places = {bisect_right(ranges, end.start, key=lambda at: at.start) - 1 for end in it[:2]}
        status = "unchecked" if it in structure.unchecked else "checked"
        origin = structure.origins.get(it)
        yield Triple(
            wording(text, structure, it.head),
            it.head.label,
            it.type,
            wording(text, structure, it.tail),
            it.tail.label,
            "suggested" if it in structure.suggested else status,
            structure.suggested.get(it),
            " … ".join(read(text[ranges[at].start : ranges[at].end]) for at in sorted(places)),
            document.name or f"#{number}",
            f"{origin.maker} {origin.name}".rstrip() if origin else "file",
            it.head.start,
            it.tail.start,
        )


def write(documents: Iterable[Document], path: Path, report: Report, guesses: bool) -> None:
    rows = [row for number, it in enumerate(documents, 1) for row in triples(it, number)]
    columns = [Column(name, 70 if name == "sentence" else 16) for name in Triple._fields]
    write_xlsx([Sheet("relations", columns, len(rows), rows)], path, SILENT)

"""Each relation as a row: its two entities, its sentence and its source."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from kinner.core.entities.names import name_key
from kinner.core.entities.sheets import Cell, Column, Sheet
from kinner.core.entities.spreadsheet import write_xlsx
from kinner.core.formats.done import ranges_of
from kinner.core.formats.options import Report
from kinner.core.formats.triple_wording import ENGLISH, TripleWording
from kinner.core.progress import SILENT
from kinner.core.text.reading import read, read_part
from kinner.core.values import Document, Maker, Origin, Span, Structure

type Status = Literal["checked", "unchecked", "suggested"]


class End(NamedTuple):
    """A relation's head or tail."""

    entity: tuple[int | str, str]  # the same for all its mentions
    name: str
    outside_id: str
    wording: str
    span: Span


class Triple(NamedTuple):
    head: End
    relation: str
    tail: End
    directed: bool
    status: Status
    confidence: float | None
    sentence: str  # both, if it crosses sentences
    document: str
    origin: Origin | None


def wording(text: str, structure: Structure, span: Span) -> str:
    """What a span says. Its fragments read as one name."""
    parts = [read_part(text, *it) for it in structure.fragments.get(span) or [span[:2]]]
    return (" " if all(map(str.isascii, parts)) else "").join(parts)


def triples(documents: Iterable[Document]) -> Iterator[Triple]:
    """An entity that the register lacks goes by its first wording."""
    names: dict[tuple[int | str, str], str] = {}

    def end(text: str, structure: Structure, span: Span) -> End:
        said = wording(text, structure, span)
        if named := structure.entities.get(span):
            return End((named.id, span.label), named.name, named.outside_id, said, span)
        entity = name_key(said), span.label
        return End(entity, names.setdefault(entity, said), "", said, span)

    for number, document in enumerate(documents, 1):
        if not (structure := document.structure):
            continue
        text, ranges = document.text, ranges_of(document)
        starts = [it.start for it in ranges]
        for it in sorted({*structure.relations, *structure.suggested}):
            places = sorted({bisect_right(starts, span.start) - 1 for span in it[:2]})
            drawn: Status = "unchecked" if it in structure.unchecked else "checked"
            yield Triple(
                end(text, structure, it.head),
                it.type,
                end(text, structure, it.tail),
                it.type not in structure.undirected,
                "suggested" if it in structure.suggested else drawn,
                structure.suggested.get(it),
                " … ".join(read(text[ranges[at].start : ranges[at].end]) for at in places),
                document.name or f"#{number}",
                structure.origins.get(it),
            )


def write(
    documents: Iterable[Document],
    path: Path,
    report: Report,
    guesses: bool,
    words: TripleWording = ENGLISH,
) -> None:
    """One sheet, with a row for each relation."""
    rows = [_cells(it, words) for it in triples(documents)]
    headings = words[1 : words._fields.index("checked")]
    columns = [Column(it, 70 if it == words.sentence else 16) for it in headings]
    write_xlsx([Sheet(words.sheet, columns, len(rows), rows)], path, SILENT)


def _cells(triple: Triple, words: TripleWording) -> tuple[Cell, ...]:
    head, tail = triple.head, triple.tail
    maker, name = triple.origin or Origin(Maker.FILE, "")
    return (
        *(head.name, head.span.label, triple.relation, tail.name, tail.span.label),
        *(getattr(words, triple.status), triple.confidence, triple.sentence, triple.document),
        getattr(words, maker).format(name=name).rstrip(":： "),
        *(head.span.start, tail.span.start, head.wording, tail.wording),
        *(head.outside_id, tail.outside_id),
    )

"""The analyst's three sheets: mentions, distinct entities, and one row a document."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

import orjson

from kinner.core.entities.counting import (
    Coverage,
    Entity,
    ReportedDocument,
    Standing,
    document_title,
    mentions,
)
from kinner.core.entities.facts import NO_FACTS, Facts, sources_of
from kinner.core.entities.register import NO_ENTRIES, Register
from kinner.core.entities.rows import EntityOf, document_rows, entity_finder
from kinner.core.entities.selection import Import, sighting
from kinner.core.entities.wording import Wording

Cell = str | int | float | date | None
_NO_FACTS: Mapping[int, Facts] = {}


class Column(NamedTuple):
    title: str
    width: int = 14


class Sheet(NamedTuple):
    title: str
    columns: Sequence[Column]
    size: int
    rows: Iterable[Sequence[Cell]]


def build_sheets(
    documents: Sequence[ReportedDocument],
    entities: Sequence[Entity],
    labels: Sequence[str],
    caveats: Sequence[str],
    words: Wording,
    imports: Sequence[Import] = (),
    register: Register = NO_ENTRIES,
    facts: Mapping[int, Facts] = _NO_FACTS,
) -> list[Sheet]:
    """`caveats` head an empty last column: every sheet has them, and row 1 is still the header."""
    own = list(dict.fromkeys(name for document in documents for name in document.columns))
    entity_of = entity_finder(entities, register)
    ends = {id_ for it in entities for id_ in (it.first_document, it.last_document)}
    seen = {
        it.id: sighting(imports, it.id, facts.get(it.id, NO_FACTS).title or document_title(it))
        for it in documents
        if it.id in ends
    }
    sheets = [
        _mention_sheet(documents, own, entities, entity_of, words),
        _entity_sheet(entities, seen, facts, words),
        _document_sheet(documents, own, entity_of, labels, words),
    ]
    notes = [Column(" ".join(caveats), 80)] if caveats else []
    return [sheet._replace(columns=[*sheet.columns, *notes]) for sheet in sheets]


def _mention_sheet(
    documents: Sequence[ReportedDocument],
    own: list[str],
    entities: Sequence[Entity],
    entity_of: EntityOf,
    words: Wording,
) -> Sheet:
    has_ids, size = any(it.outside_id for it in entities), sum(it.total for it in entities)

    def rows() -> Iterator[Sequence[Cell]]:
        for document in documents:
            first = _document_cells(document, own)
            for it in document_rows(document, entity_of):
                sure, status = it.confidence and round(it.confidence, 3), getattr(words, it.status)
                place: tuple[Cell, ...] = (it.start, it.end, it.wording, *[it.outside_id] * has_ids)
                yield [*first, it.entity, it.label, it.sentence, sure, status, *place]

    columns = [
        Column(words.entity, 26),
        Column(words.label),
        Column(words.sentence, 70),
        *map(Column, (words.confidence, words.status, words.start, words.end)),
        Column(words.wording, 26),
        *[Column(words.outside_id, 20)] * has_ids,
    ]
    return Sheet(words.mentions, _after_document_columns(own, columns, words), size, rows())


def _entity_sheet(
    entities: Sequence[Entity], seen: Mapping[int, str], facts: Mapping[int, Facts], words: Wording
) -> Sheet:
    """It has the columns for ids, notes, dates and sources only if there are any."""
    optional: dict[Column, Callable[[Entity], Cell]] = {
        Column(words.outside_id, 20): lambda it: it.outside_id,
        Column(words.note, 32): lambda it: it.entry.note if it.entry else None,
        Column(words.first_day): lambda it: it.first_day,
        Column(words.last_day): lambda it: it.last_day,
        Column(words.sources, 32): lambda it: "; ".join(sources_of(it.document_ids, facts)),
    }
    extra = {column: cell for column, cell in optional.items() if any(map(cell, entities))}

    def row(it: Entity) -> Sequence[Cell]:
        others = "; ".join(wording for wording in it.wordings if wording != it.text) or None
        first, last = seen[it.first_document], seen[it.last_document]
        more = (cell(it) for cell in extra.values())
        return [it.text, it.label, it.total, it.documents, *it.counts, first, last, others, *more]

    counts = (words.mentions, words.documents, words.checked, words.unchecked, words.suggested)
    columns = [Column(words.entity, 32), *(Column(title, 17) for title in (words.label, *counts))]
    columns += (Column(title, 32) for title in (words.first_seen, words.last_seen, words.others))
    return Sheet(words.entities, [*columns, *extra], len(entities), map(row, entities))


def _document_sheet(
    documents: Sequence[ReportedDocument],
    own: list[str],
    entity_of: EntityOf,
    labels: Sequence[str],
    words: Wording,
) -> Sheet:
    def row(document: ReportedDocument) -> Sequence[Cell]:
        found = list(mentions(document))
        by_label: dict[str, dict[str, None]] = {}
        for mention in found:
            label = mention.span.label
            by_label.setdefault(label, {})[entity_of(mention).text] = None
        return (
            *_document_cells(document, own),
            *("; ".join(by_label.get(label, ())) for label in labels),
            len(found),
            sum(mention.standing is Standing.SUGGESTED for mention in found),
            len(document.sentences),
            *Coverage.of(document.sentences),
        )

    counts = [words.mentions, words.suggested, words.sentences]
    counts += [words.done, words.tagged, words.untagged]
    taken = {words.number, words.document, *counts}
    columns = [Column(_free(label, taken, words.label_column), 32) for label in labels]
    columns += (Column(title, 19) for title in counts)
    columns = _after_document_columns(own, columns, words)
    return Sheet(words.documents, columns, len(documents), map(row, documents))


def _after_document_columns(own: list[str], columns: list[Column], words: Wording) -> list[Column]:
    first = [Column(words.number), Column(words.document, 24)]
    taken = {column.title for column in (*first, *columns)}
    return [*first, *(Column(_free(name, taken, words.own_column)) for name in own), *columns]


def _free(name: str, taken: set[str], template: str) -> str:
    """Pivot tables and scripts need every column to have a title of its own."""
    return template.format(name=name) if name in taken else name


def _document_cells(document: ReportedDocument, own: list[str]) -> list[Cell]:
    return [document.id, document_title(document), *(_cell(document.columns.get(n)) for n in own)]


def _cell(value: Any) -> Cell:
    if value is None or isinstance(value, str | float):
        return value
    # Spreadsheets keep 15 digits, so a longer number, such as an ID, must go in as text.
    return value if type(value) is int and abs(value) < 10**15 else orjson.dumps(value).decode()

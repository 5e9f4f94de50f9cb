"""The analyst's three sheets: mentions, distinct entities, and one row a document."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import orjson

from kinner.core.entities.counting import (
    Coverage,
    Entity,
    Mention,
    ReportedDocument,
    Standing,
    document_title,
    mentions,
)
from kinner.core.entities.wording import Wording
from kinner.core.text.reading import read

Cell = str | int | float | None
CONTEXT_CHARACTERS = 500  # each side of a mention, so that a run-on sentence is not repeated whole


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
) -> list[Sheet]:
    """`caveats` head an empty last column: every sheet has them, and row 1 is still the header."""
    own = list(dict.fromkeys(name for document in documents for name in document.columns))
    sheets = [
        _mention_sheet(documents, own, sum(entity.total for entity in entities), words),
        _entity_sheet(entities, words),
        _document_sheet(documents, own, labels, words),
    ]
    notes = [Column(" ".join(caveats), 80)] if caveats else []
    return [sheet._replace(columns=[*sheet.columns, *notes]) for sheet in sheets]


def _mention_sheet(
    documents: Sequence[ReportedDocument], own: list[str], size: int, words: Wording
) -> Sheet:
    statuses = (words.checked, words.unchecked, words.suggested)

    def rows() -> Iterator[Sequence[Cell]]:
        for document in documents:
            first = _document_cells(document, own)
            for mention in mentions(document):
                sentence, (start, end, label), standing, confidence = mention
                yield (
                    *first,
                    *(mention.text, label, _context(mention)),
                    *(confidence and round(confidence, 3), statuses[standing]),
                    *(sentence.start + start, sentence.start + end),
                )

    columns = [
        Column(words.entity, 26),
        Column(words.label),
        Column(words.sentence, 70),
        *map(Column, (words.confidence, words.status, words.start, words.end)),
    ]
    return Sheet(words.mentions, _after_document_columns(own, columns, words), size, rows())


def _entity_sheet(entities: Sequence[Entity], words: Wording) -> Sheet:
    counts = (words.mentions, words.documents, words.checked, words.unchecked, words.suggested)
    columns = [Column(words.entity, 32), *(Column(title, 17) for title in (words.label, *counts))]
    rows: Iterator[list[Cell]] = (
        [it.text, it.label, it.total, it.documents, *it.counts] for it in entities
    )
    return Sheet(words.entities, columns, len(entities), rows)


def _document_sheet(
    documents: Sequence[ReportedDocument], own: list[str], labels: Sequence[str], words: Wording
) -> Sheet:
    def row(document: ReportedDocument) -> Sequence[Cell]:
        found = list(mentions(document))
        by_label: dict[str, dict[str, None]] = {}
        for mention in found:
            by_label.setdefault(mention.span.label, {})[mention.text] = None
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


def _context(mention: Mention) -> str:
    text = mention.sentence.text
    start, end = mention.span.start - CONTEXT_CHARACTERS, mention.span.end + CONTEXT_CHARACTERS
    return "…" * (start > 0) + read(text[max(0, start) : end]) + "…" * (end < len(text))

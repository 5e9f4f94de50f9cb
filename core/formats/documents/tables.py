"""Tables in CSV, TSV and xlsx: a document a row, or the rows of a term list."""

import csv
import datetime
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from kinner.core.formats.documents import label_cells, office
from kinner.core.formats.json_records.json_files import Dialects
from kinner.core.formats.json_records.records import TEXT_NAMES
from kinner.core.formats.options import ColumnNeeded, LooksLabelled
from kinner.core.formats.sources import limits
from kinner.core.formats.sources.source import Source
from kinner.core.formats.sources.walking import file_source, open_zip
from kinner.core.formats.tags import tag_list
from kinner.core.formats.unread_labels import check_lines, holds_labels
from kinner.core.formats.versions import Version, gathered
from kinner.core.messages import UserError
from kinner.core.values import Document

Row = tuple[int, list[str]]  # with its line

_SUFFIXES = (".csv", ".tsv", ".tab")
_SEPARATORS = "\t,;|"
_DECLARED = re.compile(r'"?sep=(.)"?\n')
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_NUMBER = re.compile(r"[-+]?[\d.,:/ -]+")
_TOP_ROWS = 10
_SAMPLE_ROWS = 200
_LONGEST_TITLE = 40


def recognises(source: Source) -> bool:
    """Prose has commas too, so under another name a table needs tabs or a header."""
    if source.path.suffix.lower() in _SUFFIXES:
        return True
    separator = _separator(source.head, _SEPARATORS)
    if not separator:
        return False
    top = _sample(source.head, separator)
    if any(len(row) > 1 and _text_title(row, source) is not None for row in top[:_TOP_ROWS]):
        return True
    even = len(top) > 2 and len({len(row) for row in top}) == 1
    return separator == "\t" and even and all(row[0].strip() for row in top)


def has_tag_rows(source: Source) -> bool:
    """Whether a row is a sentence, a tab and its tags, and so not a token and a tag."""
    lines = [line for line in source.head.split("\n", 50)[:50] if line.strip()]
    separator = next(
        (it for it in _SEPARATORS if sum(it in line for line in lines) > len(lines) / 2), "\t"
    )
    rows = [[cell.strip('" ') for cell in line.split(separator)] for line in lines]
    return any(len(row) > 1 and any(len(tag_list(it) or ()) > 2 for it in row) for row in rows)


def _sample(head: str, separator: str) -> list[list[str]]:
    rows = csv.reader(_LINE.findall(head), delimiter=separator)
    return [row for row in islice(rows, _SAMPLE_ROWS) if "".join(row).strip()]


def _separator(head: str, candidates: str) -> str | None:
    """The one that gives most rows the same number of cells.

    csv.Sniffer is no help: a title above the header or a text of several lines misleads it.
    """
    if declared := _DECLARED.match(head):
        return declared[1]
    shares = {}
    for separator in candidates:
        rows = _sample(head, separator)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if widths and (widths.total() >= len(rows) / 2 or separator == "\t"):
            shares[separator] = max(widths.values()) / len(rows) + (separator == "\t") / 4
    return max(shares, key=shares.__getitem__, default=None)


def _exact_lines(source: Source) -> Iterator[str]:
    rest = ""
    for piece in source.pieces(exact=True):
        *lines, rest = _LINE.findall(rest + piece) or [""]
        yield from lines
        if len(rest) > limits.MAX_DOCUMENT_LENGTH * 2:
            break
    yield rest


def _text_rows(source: Source, separator: str) -> Iterator[Row]:
    csv.field_size_limit(limits.MAX_DOCUMENT_LENGTH)
    # Scripts write TSV without quoting, so there a quote may be the text's own.
    bare = separator == "\t" and re.search(
        r'(?m)(?:^|\t)"(?:[^"]|"")*+(?:"[^\t\n]|\Z)', source.head
    )
    # `id, text`: the space belongs to the separator if the header has it too.
    header = source.head.partition("\n")[0]
    spaced = 0 < header.count(separator + " ") == header.count(separator) and separator != "\t"
    reader = csv.reader(
        _exact_lines(source),
        delimiter=separator,
        quoting=csv.QUOTE_NONE if bare else csv.QUOTE_MINIMAL,
        skipinitialspace=spaced,
        strict=True,
    )
    line = 1
    try:
        for row in reader:
            fence = len(row) == 1 and re.fullmatch(r"```\w*", row[0])
            if (
                "".join(row).strip()
                and not fence
                and not (line == 1 and _DECLARED.match(source.head))
            ):
                yield line, row
            line = reader.line_num + 1
    except csv.Error:
        raise UserError(
            "{file}, line {line}: A cell's quotes are not closed, or it has over {limit:,} "
            "characters.",
            file=source.name,
            line=line,
            limit=limits.MAX_DOCUMENT_LENGTH,
        ) from None


def _sheets(source: Source) -> Iterator[Iterator[Row]]:
    import openpyxl

    def rows(sheet: openpyxl.worksheet.worksheet.Worksheet) -> Iterator[Row]:
        declared = sheet.max_row or 1
        sheet.reset_dimensions()  # some programs declare too few rows
        with office.parsing(source):
            for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
                if line % 500 == 0:
                    source.progress.update(min(1.0, line / declared))
                if "".join(row := list(map(_cell, values))).strip():
                    yield line, row

    with ExitStack() as stack:
        with office.parsing(source), warnings.catch_warnings(action="ignore"):
            open_zip(source, stack, limits.MAX_WHOLE_BYTES)
            file = stack.enter_context(source.open())
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
        yield from (rows(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible")


def _cell(value: object) -> str:
    from openpyxl.utils.escape import unescape

    if isinstance(value, str):
        return str(unescape(value)).encode(errors="replace").decode() if "_x" in value else value
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value)


def read_rows(path: Path) -> Iterator[list[str]]:
    """The rows that are not empty. A plain list of terms has one column, commas and all."""
    source = file_source(path)
    limits.check_size(source.name, source.size, limits.MAX_WHOLE_BYTES)
    if source.is_zip:
        return (row for sheet in _sheets(source) for _, row in sheet)
    source.check_text()
    separator = _separator(source.head, _SEPARATORS + "，")
    if path.suffix.lower() in _SUFFIXES:
        return (row for _, row in _text_rows(source, separator or "\t"))
    # "1,3-butadiene" is one term, and `Leeds,LOC` is not.
    if separator and not (separator == "," and re.search(r"(?m)^[^,\n]*\d,\d", source.head)):
        return (row for _, row in _text_rows(source, separator))
    return ([line] for _, line in source.lines())


def read(source: Source) -> Iterator[Document]:
    tables: Iterable[Iterator[Row]]
    if source.is_zip:
        tables = _sheets(source)
    else:
        separator = _separator(source.head, _SEPARATORS)
        # A table of one column has commas in its text, but none in its header.
        first = source.head.lstrip().partition("\n")[0]
        alone = _text_title([first.strip('"')], source) is not None
        tables = [_text_rows(source, "\t" if alone or not separator else separator)]
    for rows in tables:
        if top := list(islice(rows, _SAMPLE_ROWS)):
            yield from _documents(source, top, rows)


def _text_title(row: list[str], source: Source) -> int | None:
    titles = [cell.strip().casefold() for cell in row]
    chosen = source.options.text_column
    if chosen in row:
        return row.index(chosen or "")
    names = [chosen.strip().casefold()] if chosen else [it for it in TEXT_NAMES if it != "data"]
    return next((titles.index(name) for name in names if name in titles), None)


def _header(source: Source, top: list[list[str]]) -> tuple[int, list[str]]:
    """How many rows are title and header, and the names of the columns."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in top]
    width = max(max(at for at, cell in enumerate(row, 1) if cell.strip()) for row in top)
    wide = [at for at, count in enumerate(filled[:_TOP_ROWS]) if count > min(1, max(filled) - 1)]
    titled = [at for at in wide if _text_title(top[at], source) is not None]
    at = (titled or [at for at in wide if filled[at] > max(filled) / 2] or [0])[0]
    cells = [cell.strip() for cell in top[at]] + [""] * width
    is_data = max(filled) == 1 or any(
        len(cell) > _LONGEST_TITLE
        or cell.endswith(("。", "."))
        or _NUMBER.fullmatch(cell)
        or label_cells.holds_labels(cell)
        for cell in cells
    )
    if is_data and not titled:
        return 0, [str(number) for number in range(1, width + 1)]
    names: list[str] = []
    # In a text file, cells beyond the header mean a separator that was not quoted.
    for number, cell in enumerate(cells[: max(width * source.is_zip, len(top[at]))], 1):
        names.append(f"{cell} {number}" if cell in names else cell or str(number))
    return at + 1, names


def _text_column(
    source: Source, names: list[str], rows: list[list[str]], labelled: list[int]
) -> int:
    """The column that the user chose, is named so, or is far longer than any other."""
    if (titled := _text_title(names, source)) is not None:
        return titled
    lengths = [0] * len(names)
    for row in rows:
        for at, cell in enumerate(row[: len(names)]):
            lengths[at] += 0 if at in labelled or _NUMBER.fullmatch(cell) else len(cell.strip())
    longest, second, *_ = [*sorted(lengths, reverse=True), 0]
    if source.options.text_column or longest < 3 * second:
        raise ColumnNeeded(source.name, names)
    return lengths.index(longest)


def _documents(source: Source, top: list[Row], rest: Iterator[Row]) -> Iterator[Document]:
    skipped, names = _header(source, [row for _, row in top])
    source.report.columns = names
    rows = [(row + [""] * len(names))[: len(names)] for _, row in top[skipped:]]
    labelled = [
        at for at in range(len(names)) if any(label_cells.holds_labels(it[at]) for it in rows)
    ]
    column = _text_column(source, names, rows, labelled)
    labelled = [at for at in labelled if at != column]
    source.report.text_column = names[column]
    # A column with neither a title nor a value is a spreadsheet's margin.
    unnamed = {at for at, name in enumerate(names) if name == str(at + 1)}

    # The first labelled row may come after those of the sample.
    blank = [at for at in range(len(names)) if all(it[at] in ("", "[]") for it in rows)]
    dialects = Dialects(replace(source, options=replace(source.options, text_column=None)))

    def convert(row: list[str]) -> Document | Version:
        if "".join(row[len(names) :]).strip():
            raise UserError(
                "The row has more cells than the {count} columns. Put its text in quotes.",
                count=len(names),
            )
        cells = (row + [""] * len(names))[: len(names)]
        if blank and (late := [at for at in blank if label_cells.holds_labels(cells[at])]):
            labelled.extend(at for at in late if at not in (*labelled, column))
        kept = [at for at, it in enumerate(cells) if at != column and (it or at not in unnamed)]
        columns = {names[at]: cells[at] for at in kept if at not in labelled}
        if labelled:
            labels = {names[at]: cells[at] for at in labelled}
            return dialects.convert(label_cells.record(cells[column], labels, columns))
        return source.document(cells[column], columns=columns)

    if not labelled and not source.options.format:
        _check_unlabelled(source, names, top[skipped:], column)
    return gathered(source.each(chain(top[skipped:], rest), convert), source.report)


def _check_unlabelled(source: Source, names: list[str], top: list[Row], column: int) -> None:
    name = "xlsx" if source.is_zip else "csv"
    for line, row in top:
        others = {
            title: it for title, it in zip(names, row, strict=False) if title != names[column]
        }
        if holds_labels(others):
            raise LooksLabelled.at(source.name, line, ", ".join(row), name)
    check_lines(source, [(line, "\t".join(row)) for line, row in top], name)

"""Sheets as an Excel workbook or as CSV files. Whatever a cell's text is, it stays text."""

import csv
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any

from kinner.core.entities.sheets import Cell, Sheet
from kinner.core.formats.output import replacing
from kinner.core.messages import UserError
from kinner.core.progress import Progress

# Excel's limits.
MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL_UNITS = 32_767  # of UTF-16

_FORMULA = r"\s*[=+\-@＝＋－＠]"
_NUMBER_THAT_LOSES_DIGITS = r"(?:0\d+|\d{12,}|\d+[eE]\d+)\Z"
_MISREAD_IN_CSV = re.compile(f"{_FORMULA}|{_NUMBER_THAT_LOSES_DIGITS}")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")


def write_xlsx(sheets: Sequence[Sheet], out: Path, progress: Progress) -> None:
    """A sheet with more rows than Excel takes goes on in further ones."""
    from xlsxwriter import Workbook

    if (widest := max(len(sheet.columns) for sheet in sheets)) > MAX_COLUMNS:
        raise UserError(
            "A sheet would have {count:,} columns, more than Excel takes. Export as .csv instead.",
            count=widest,
        )
    with replacing(out) as draft, tempfile.TemporaryDirectory() as scratch:
        options = {
            "constant_memory": True,
            "tmpdir": scratch,
            "use_zip64": True,
            "default_date_format": "yyyy-mm-dd",
        }
        # Given a path, the library would wrap the error of a full disk in one of its own.
        with draft.open("wb") as file, Workbook(file, options) as book:
            heading = book.add_format({"bold": True, "bg_color": "#e6edfc"})
            for sheet, rows in _with_progress(sheets, progress):
                for part, first in enumerate(range(0, max(1, sheet.size), MAX_ROWS - 1), 1):
                    page = book.add_worksheet(f"{sheet.title} {part}" if first else sheet.title)
                    for index, column in enumerate(sheet.columns):
                        page.set_column(index, index, column.width)
                        page.write_string(0, index, _fitted(column.title), heading)
                    page.freeze_panes(1, 0)
                    last = min(sheet.size - first, MAX_ROWS - 1)
                    page.autofilter(0, 0, last, len(sheet.columns) - 1)
                    _fill(page, islice(rows, last))


def csv_paths(out: Path) -> list[Path]:
    """CSV holds one sheet, so the second and the third go beside the first."""
    return [out, *(out.with_suffix(f".{name}{out.suffix}") for name in ("entities", "documents"))]


def write_csv(sheets: Sequence[Sheet], out: Path, progress: Progress) -> None:
    with ExitStack() as stack:
        drafts = [stack.enter_context(replacing(path)) for path in csv_paths(out)]
        for draft, (sheet, rows) in zip(drafts, _with_progress(sheets, progress), strict=True):
            # Without the byte order mark, a Chinese Excel reads the file as GBK.
            with draft.open("w", encoding="utf-8-sig", newline="") as file:
                writer = csv.writer(file)
                writer.writerow(_csv_cell(column.title) for column in sheet.columns)
                for row in rows:
                    writer.writerow([*map(_csv_cell, row), *[""] * (len(sheet.columns) - len(row))])


def _fill(page: Any, rows: Iterator[Sequence[Cell]]) -> None:
    for number, row in enumerate(rows, 1):
        for index, cell in enumerate(row):
            if isinstance(cell, int | float):
                page.write_number(number, index, cell)
            elif isinstance(cell, date):
                page.write_datetime(number, index, cell)
            elif cell:
                page.write_string(number, index, _fitted(cell))


def _csv_cell(cell: Cell) -> Cell:
    if not isinstance(cell, str):
        return cell
    text = _CONTROL.sub(" ", cell)
    return _fitted("'" + text if _MISREAD_IN_CSV.match(text) else text)


def _fitted(text: str) -> str:
    if (
        len(text) * 2 <= MAX_CELL_UNITS
        or len(units := text.encode("utf-16-le")) <= 2 * MAX_CELL_UNITS
    ):
        return text
    return units[: 2 * (MAX_CELL_UNITS - 1)].decode("utf-16-le", "ignore") + "…"


def _with_progress(
    sheets: Sequence[Sheet], progress: Progress
) -> Iterator[tuple[Sheet, Iterator[Sequence[Cell]]]]:
    total = sum(sheet.size for sheet in sheets)

    def rows(sheet: Sheet, before: int) -> Iterator[Sequence[Cell]]:
        for number, row in enumerate(sheet.rows, before):
            if number % 500 == 0:
                progress.update(number / total)
            yield row

    for index, sheet in enumerate(sheets):
        yield sheet, rows(sheet, sum(earlier.size for earlier in sheets[:index]))

"""Reading the spreadsheet that holds the user's own register."""

from itertools import islice
from pathlib import Path

from kinner.app.jobs.workbench import Workbench
from kinner.app.jobs.workers import Lane
from kinner.core.messages import UserError
from kinner.core.progress import SILENT, Progress

MAX_ROWS = 200_000


def read_register_rows(
    bench: Workbench, path: Path, progress: Progress = SILENT
) -> list[list[str]]:
    """The rows that are not empty, as text."""
    return bench.runner.call(Lane.FILES, _read, path, progress=progress)


def _read(path: Path, progress: Progress) -> list[list[str]]:
    from kinner.core.formats.documents.tables import read_rows

    rows = [[it.strip() for it in row] for row in islice(read_rows(path), MAX_ROWS + 1)]
    if len(rows) > MAX_ROWS:
        raise UserError("A register may have {limit:,} rows. Split the file.", limit=MAX_ROWS)
    if not rows:
        raise UserError("The file has no names.")
    return rows

"""Writes tagged documents as the entity spreadsheet, without holding them in memory."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, cast

from kinner.app.bulk.batches import starting_in
from kinner.app.bulk.journal import Journal
from kinner.core.entities.census import distinct_entities
from kinner.core.entities.sheets import build_sheets
from kinner.core.entities.spreadsheet import csv_paths, write_csv, write_xlsx
from kinner.core.entities.wording import ENGLISH
from kinner.core.formats.output import check_target
from kinner.core.messages import UserError
from kinner.core.progress import Progress
from kinner.core.tagging.batching import moved
from kinner.core.text.sentences import split_sentences
from kinner.core.values import Document, Sentence, SentenceRange

SUFFIXES = (".xlsx", ".csv")


class _Reported(NamedTuple):
    id: int
    name: str
    text: str
    columns: Mapping[str, Any]
    sentences: Sequence[Sentence]


@dataclass(frozen=True)
class _FromDisk:
    """The journal's documents, read anew for each sheet."""

    journal: Journal

    def __len__(self) -> int:
        return self.journal.documents

    def __iter__(self) -> Iterator[_Reported]:
        for number, it in enumerate(self.journal, 1):
            yield _Reported(number, it.name, it.text, it.columns, list(_sentences(number, it)))


def check_targets(out: Path, inputs: Sequence[Path]) -> None:
    """Refuse to replace an input, a folder, or a file that the user did not name."""
    for path in _paths(out):
        check_target(path, inputs)
        if path.is_dir():
            raise UserError("{file} is a folder. Choose a file name.", file=str(path))
        if path.exists() and not out.exists():
            raise UserError(
                "A CSV export also writes {name}, which exists. Choose another name.",
                name=path.name,
            )


def write(journal: Journal, labels: Iterable[str], out: Path, progress: Progress) -> list[Path]:
    """Write the three sheets of `kinner entities`. Returns the files."""
    documents = cast("Sequence[_Reported]", _FromDisk(journal))
    names = list(filter(None, dict.fromkeys(labels)))
    sheets = build_sheets(documents, distinct_entities(documents), names, (), ENGLISH)
    paths = _paths(out)
    (write_csv if len(paths) > 1 else write_xlsx)(sheets, out, progress)
    return paths


def _paths(out: Path) -> list[Path]:
    return csv_paths(out) if out.suffix.lower() == ".csv" else [out]


def _sentences(number: int, document: Document) -> Iterator[Sentence]:
    found = sorted(document.suggestions)
    for start, end in split_sentences(document.text, [it.span for it in found]):
        inside = tuple(moved(starting_in(SentenceRange(start, end), found), -start))
        # Any run's id marks a sentence as tagged; these sentences have no id of their own.
        yield Sentence(0, number, start, document.text[start:end], suggestions=inside, run_id=1)

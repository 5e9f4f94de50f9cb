"""Reading a dictionary file, and finding labels for its terms."""

from collections.abc import Mapping
from itertools import islice
from pathlib import Path

from kinner.app.annotate.label_ranking import rank_labels
from kinner.app.jobs.workbench import Workbench
from kinner.app.jobs.workers import Lane
from kinner.core.messages import UserError
from kinner.core.progress import SILENT, Progress
from kinner.core.text.term_lists import MAX_TERMS, tidy

_GUESSED_AT_ONCE = 5000


def read_term_rows(bench: Workbench, path: Path, progress: Progress = SILENT) -> list[list[str]]:
    return bench.runner.call(Lane.FILES, _read, path, progress=progress)


def _read(path: Path, progress: Progress) -> list[list[str]]:
    from kinner.core.formats.documents.tables import read_rows

    rows = list(islice(read_rows(path), MAX_TERMS + 1))
    if len(rows) > MAX_TERMS:
        raise UserError("A dictionary may have {limit:,} rows. Split the file.", limit=MAX_TERMS)
    return tidy(rows)


def typed_terms(
    bench: Workbench, terms: Mapping[str, str], label: str, progress: Progress = SILENT
) -> dict[str, str]:
    """Give `label` to the terms that have none or, without one, the classifier's first choice.

    While nothing is labelled it has no choice, and they stay without.
    """
    typed = {term: name or label for term, name in terms.items()}
    untyped = [term for term, name in typed.items() if not name]
    for first in range(0, len(untyped), _GUESSED_AT_ONCE):
        batch = untyped[first : first + _GUESSED_AT_ONCE]
        ranked = zip(batch, rank_labels(bench, batch, progress), strict=True)
        typed |= {term: guesses[0].label for term, guesses in ranked if guesses}
    return typed

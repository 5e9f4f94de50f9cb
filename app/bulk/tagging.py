"""Tags files into a labelled file or the entity spreadsheet, in memory that does not grow."""

import hashlib
from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from kinner.app.bulk import spreadsheet
from kinner.app.bulk.batches import Batch, Found, batches
from kinner.app.bulk.cluster import tag_on_ray
from kinner.app.bulk.journal import open_journal
from kinner.app.jobs.problems import version
from kinner.core.formats.options import ReadOptions, Report, WriteOptions
from kinner.core.formats.reading import read_documents
from kinner.core.formats.writing import write_documents
from kinner.core.messages import Message, UserError
from kinner.core.progress import SILENT, Progress
from kinner.core.text.review_filter import ReviewFilter
from kinner.core.values import Document

if TYPE_CHECKING:
    from kinner.core.tagging.tagger import Tagger


@dataclass
class Tagged:
    """What a run did. `read.skipped` lists the files that it could not read."""

    documents: int = 0
    entities: int = 0
    resumed: int = 0  # documents that a stopped run had tagged already
    filtered: Counter[str] = field(default_factory=Counter)  # reviews left out, by reason
    files: list[Path] = field(default_factory=list)
    read: Report = field(default_factory=Report)
    written: Report = field(default_factory=Report)


def tag_files(
    tagger: Tagger,
    paths: Sequence[Path],
    out: Path,
    *,
    options: ReadOptions = ReadOptions(),  # noqa: B008
    reviews: ReviewFilter | None = None,
    format: str | None = None,
    inputs: Iterable[Path] = (),
    ray: str | None = None,
    progress: Progress = SILENT,
) -> Tagged:
    """Write `out`, going on from where a stopped run with the same model and input ended.

    `inputs` are further paths that `out` must not replace. `ray` is the address of a Ray
    cluster, or "local" to start one on this machine.
    """
    result, inputs = Tagged(), (*paths, *inputs)
    as_sheets = not format and out.suffix.lower() in spreadsheet.SUFFIXES
    writing = WriteOptions(format, guesses=True)
    # An output that cannot be written is refused now, not after hours of tagging.
    if as_sheets:
        spreadsheet.check_targets(out, inputs)
    else:
        with suppress(_TrialOver):
            write_documents(_trial(), out, writing, inputs=inputs)

    def wanted() -> Iterator[Document]:
        for document in read_documents(paths, options, result.read, progress.part(0, 0.95)):
            if reviews and (reason := reviews.reason(document)):
                result.filtered[reason] += 1
            else:
                yield document

    with open_journal(out, _identity(tagger)) as journal:
        todo = journal.untagged(batches(wanted()))
        with closing(tag_on_ray(tagger, todo, ray) if ray else _tag_here(tagger, todo)) as tagged:
            for batch, found in tagged:
                journal.add(batch, found)
                progress.check()
        if not journal.documents and result.read.skipped:
            raise UserError("No file could be read. {why}", why=result.read.skipped[0])
        progress.update(0.95, Message("Writing {name}", name=out.name))
        if as_sheets:
            result.files = spreadsheet.write(journal, tagger.labels, out, progress.part(0.95, 1))
        else:
            write_documents(journal, out, writing, result.written, inputs)
            result.files = result.written.written
    result.documents, result.entities = journal.documents, journal.entities
    result.resumed = journal.resumed
    return result


def _tag_here(tagger: Tagger, todo: Iterable[Batch]) -> Generator[tuple[Batch, Found]]:
    for batch in todo:
        yield batch, tagger.tag([document.text for document in batch])


def _identity(tagger: Tagger) -> bytes:
    """A digest of all that decides what is found in a text."""
    from kinner.core.tagging.hardware import precision
    from kinner.core.tagging.model_files import BEST, to_files

    description = to_files(tagger)[f"{BEST}.json"]  # it holds the checksums of the weights
    return hashlib.sha256(f"{version()} {precision()}".encode() + description).digest()


class _TrialOver(Exception):
    """Stops a write that has passed its checks, before it replaces anything."""


def _trial() -> Iterator[Document]:
    yield from ()
    raise _TrialOver

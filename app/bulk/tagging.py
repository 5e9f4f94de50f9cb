"""Tags files into a labelled file or the entity spreadsheet, in memory that does not grow."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING

from kinner.app.bulk import spreadsheet
from kinner.app.bulk.batches import batches, question
from kinner.app.bulk.cluster import tag_on_ray
from kinner.app.bulk.journal import open_journal
from kinner.app.bulk.teaching import Teaching, taught
from kinner.app.jobs.problems import version
from kinner.core.formats.options import ReadOptions, Report, WriteOptions
from kinner.core.formats.reading import read_documents
from kinner.core.formats.writing import write_documents
from kinner.core.messages import Message, UserError
from kinner.core.progress import SILENT, Progress
from kinner.core.text.review_filter import ReviewFilter
from kinner.core.values import Document, Structure

if TYPE_CHECKING:
    from kinner.core.tagging.tagger import Tagger


@dataclass
class Tagged:
    """What a run did. `read.skipped` lists the files that it could not read."""

    documents: int = 0
    entities: int = 0
    relations: int = 0
    resumed: int = 0  # documents that a stopped run had tagged already
    taught: int = 0  # characters of the input that the fast model learned from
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
    given_spans: bool = False,
    teaching: Teaching | None = None,
    progress: Progress = SILENT,
) -> Tagged:
    """Write `out`, going on from where a stopped run with the same model and input ended.

    `inputs` are further paths that `out` must not replace. `ray` is the address of a Ray
    cluster, or "local" to start one on this machine. With `given_spans`, the input keeps its
    spans, and only relations are predicted. With `teaching`, a fast model first learns from
    a sample of the input.
    """
    result, inputs = Tagged(), (*paths, *inputs)
    as_sheets = not format and out.suffix.lower() in spreadsheet.SUFFIXES
    writing = WriteOptions(format, guesses=True)
    # An output that cannot be written is refused now, not after hours of tagging.
    if as_sheets and given_spans:
        raise UserError("The entity spreadsheet holds no relations. Choose the format “triples”.")
    if as_sheets:
        spreadsheet.check_targets(out, inputs)
        tagger = replace(tagger, relations=None)
    else:
        with suppress(_TrialOver):
            write_documents(_trial(), out, writing, inputs=inputs)
    if given_spans:
        require_relations(tagger)

    def wanted(counted: Tagged, part: Progress) -> Iterator[Document]:
        for document in read_documents(paths, options, counted.read, part):
            if reviews and (reason := reviews.reason(document)):
                counted.filtered[reason] += 1
            else:
                yield document

    if teaching and not given_spans:
        pile = (it.text for it in wanted(Tagged(), progress.part(0, 0)))
        tagger, result.taught = taught(tagger, teaching, pile, progress.part(0, 0.5))
        progress = progress.part(0.5 if result.taught else 0, 1)
    with open_journal(out, _identity(tagger), given_spans) as journal:
        todo = journal.untagged(batches(wanted(result, progress.part(0, 0.95))))
        here = ((it, tagger.relate(*question(it, given_spans))) for it in todo)
        with closing(tag_on_ray(tagger, todo, ray, given_spans) if ray else here) as tagged:
            for batch, found in tagged:
                journal.add(batch, found)
                progress.check()
        if not journal.documents and result.read.skipped:
            raise UserError("No file could be read. {why}", why=result.read.skipped[0])
        progress.update(0.95, Message("Writing {name}", name=out.name))
        if as_sheets:
            result.files = spreadsheet.write(journal, tagger.labels, out, progress.part(0.95, 1))
        else:
            documents: Iterable[Document] = journal
            if given_spans:  # read again, since the journal does not hold all that a file can
                documents = _with_relations(
                    wanted(Tagged(), progress.part(0.95, 1).muted()), journal
                )
            if tagger.relations:
                documents = _knowing(tagger.relations.undirected, documents)
            write_documents(documents, out, writing, result.written, inputs)
            result.files = result.written.written
    result.documents, result.entities = journal.documents, journal.entities
    result.resumed, result.relations = journal.resumed, journal.relations
    return result


def require_relations(tagger: Tagger) -> None:
    """Refuse a model that could only hand the given spans back."""
    if not tagger.relations:
        raise UserError(
            "This model has not learned relations. Draw some, mark their sentences done for "
            "relations, then retrain."
        )


def _with_relations(inputs: Iterable[Document], tagged: Iterable[Document]) -> Iterator[Document]:
    """The inputs, with the model's relations in place of any of their own."""
    for given, found in zip_longest(inputs, tagged):
        if not given or not found or given.text != found.text:
            raise UserError("The input changed while it was tagged. Run the command again.")
        own, suggested = given.structure or Structure(), (found.structure or Structure()).suggested
        structure = Structure(
            suggested=suggested, fragments=own.fragments, attributes=own.attributes
        )
        yield replace(given, structure=structure)


def _knowing(undirected: frozenset[str], documents: Iterable[Document]) -> Iterator[Document]:
    """The documents, each saying which of its relation types have no direction."""
    for it in documents:
        structure = it.structure or Structure()
        used = undirected.intersection(relation.type for relation in structure.suggested)
        yield replace(it, structure=replace(structure, undirected=used))


def _identity(tagger: Tagger) -> bytes:
    """A digest of all that decides what is found in a text."""
    from kinner.core.tagging.hardware import arithmetic
    from kinner.core.tagging.model_files import identity

    return hashlib.sha256(f"{version()} {arithmetic()}".encode() + identity(tagger)).digest()


class _TrialOver(Exception):
    """Stops a write that has passed its checks, before it replaces anything."""


def _trial() -> Iterator[Document]:
    yield from ()
    raise _TrialOver

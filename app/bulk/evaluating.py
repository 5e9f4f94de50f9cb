"""Scores a model on labelled files, counting only what a person finished and checked."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from kinner.app.bulk.batches import batches, starting_in
from kinner.core.formats.done import ranges_of
from kinner.core.formats.options import ReadOptions, Report
from kinner.core.formats.reading import read_documents
from kinner.core.messages import UserError
from kinner.core.progress import SILENT, Progress
from kinner.core.scoring.counts import Counts, comparable, count_by_label, total
from kinner.core.values import Document, Span

if TYPE_CHECKING:
    from kinner.core.tagging.tagger import Tagger


@dataclass
class Evaluation:
    """Exact-span counts for each label."""

    labels: dict[str, Counts] = field(default_factory=dict)
    sentences: int = 0  # that were scored
    left_out: int = 0  # sentences that are not done, or hold a span that nobody checked
    read: Report = field(default_factory=Report)

    @property
    def overall(self) -> Counts:
        return total(self.labels.values())


def evaluate_files(
    tagger: Tagger,
    paths: Sequence[Path],
    *,
    options: ReadOptions = ReadOptions(),  # noqa: B008
    progress: Progress = SILENT,
) -> Evaluation:
    """A record counts as fully labelled unless its file says otherwise, as an export does."""
    report = Report()
    documents = read_documents(paths, replace(options, presume_done=True), report, progress)
    return replace(evaluate_documents(tagger, documents), read=report)


def evaluate_documents(tagger: Tagger, documents: Iterable[Document]) -> Evaluation:
    """Tags whole documents as `kinner tag` does, and scores their done, checked sentences."""
    result = Evaluation()

    def scorable() -> Iterator[Document]:
        for document in documents:
            ranges, unchecked = ranges_of(document), sorted(document.unchecked)
            kept = tuple(it for it in ranges if it.done and not starting_in(it, unchecked))
            result.sentences += len(kept)
            result.left_out += len(ranges) - len(kept)
            if kept:
                yield replace(document, sentences=kept)

    def pairs() -> Iterator[tuple[list[Span], list[Span]]]:
        for batch in batches(scorable()):
            for document, found in zip(batch, tagger.tag([it.text for it in batch]), strict=True):
                gold, found = sorted(document.spans), sorted(found)
                for it in ranges_of(document):
                    yield comparable(starting_in(it, gold), starting_in(it, found), it.unknown)

    result.labels = count_by_label(pairs())
    if not result.sentences:
        raise UserError(
            "There is nothing to score on: no sentence is done and checked by a person."
        )
    return result

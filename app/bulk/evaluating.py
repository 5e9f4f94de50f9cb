"""Scores a model on labelled files, counting only what a person finished and checked."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from kinner.app.bulk.batches import batches, starting_in
from kinner.core.formats.done import ranges_of
from kinner.core.formats.options import ReadOptions, Report
from kinner.core.formats.reading import read_documents
from kinner.core.messages import UserError
from kinner.core.progress import SILENT, Progress
from kinner.core.scoring.counts import Counts, comparable, count, count_by_label, total
from kinner.core.scoring.relations import comparable_relations
from kinner.core.values import Document, Relation, Span

if TYPE_CHECKING:
    from kinner.core.tagging.tagger import Tagger


@dataclass
class Evaluation:
    """Exact-span counts for each label, and for relations if both file and model have them."""

    labels: dict[str, Counts] = field(default_factory=dict)
    sentences: int = 0  # that were scored
    left_out: int = 0  # sentences that are not done, or hold a span that nobody checked
    # For each relation type: from plain text, and with the file's spans given.
    relations: dict[str, Counts] = field(default_factory=dict)
    relations_given_spans: dict[str, Counts] = field(default_factory=dict)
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
            texts = [it.text for it in batch]
            if tagger.relations and any(it.structure for it in batch):
                with tagger.encoder.holding() if tagger.encoder else nullcontext():
                    plain = tagger.relate(texts)
                    given = tagger.relate(texts, [it.spans for it in batch])
                undirected = tagger.relations.undirected
                for counts, said in (
                    (result.relations, plain),
                    (result.relations_given_spans, given),
                ):
                    for document, findings in zip(batch, said, strict=True):
                        _count_relations(document, findings.relations, undirected, counts)
                tagged = [it.entities for it in plain]
            else:
                tagged = tagger.tag(texts)
            for document, entities in zip(batch, tagged, strict=True):
                gold, found = sorted(document.spans), sorted(entities)
                for it in ranges_of(document):
                    yield comparable(starting_in(it, gold), starting_in(it, found), it.unknown)

    result.labels = count_by_label(pairs())
    if not result.sentences:
        raise UserError(
            "There is nothing to score on: no sentence is done and checked by a person."
        )
    return result


def _count_relations(
    document: Document,
    found: Collection[Relation],
    undirected: frozenset[str],
    counts: dict[str, Counts],
) -> None:
    """Adds those whose head is in a scored sentence that is done and checked for relations."""
    if not (structure := document.structure):
        return
    every = {it.type for it in (*structure.relations, *found)}
    undirected |= structure.undirected
    ranges = ranges_of(document)
    starts = [it.start for it in ranges]
    known: list[Collection[str]] = [every] * len(ranges)
    if structure.done is not None:
        known = [()] * len(ranges)
        for (start, end), types in structure.done.items():
            for index in range(bisect_left(starts, start), bisect_left(starts, end)):
                known[index] = types

    def sentence_of(relation: Relation) -> int | None:
        index = bisect_right(starts, relation.head.start) - 1
        return index if index >= 0 and relation.head.start < ranges[index].end else None

    unchecked = set(map(sentence_of, structure.unchecked))

    def scored(relations: Iterable[Relation]) -> set[Relation]:
        spelled = comparable_relations(relations, every, undirected)
        places = ((it, sentence_of(it)) for it in spelled)
        return {
            it
            for it, index in places
            if index is not None and index not in unchecked and it.type in known[index]
        }

    gold, predicted = scored(structure.relations), scored(found)
    for kind in sorted({it.type for it in gold | predicted}):
        sides = ([it for it in side if it.type == kind] for side in (gold, predicted))
        counts[kind] = counts.get(kind, Counts()) + count(*sides)

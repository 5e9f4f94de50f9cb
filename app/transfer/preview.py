"""Looking into F-KNST: a sentence's neighbors, and all that a given K would add."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import batched
from pathlib import Path
from typing import NamedTuple

from kinner.app.jobs.workbench import Workbench
from kinner.app.jobs.workers import Lane
from kinner.app.training.options import Options
from kinner.app.training.snapshot import Snapshot
from kinner.app.transfer.borrowing import current_k
from kinner.core.progress import SILENT, Progress
from kinner.core.transfer.methods import MAX_K
from kinner.core.transfer.neighbors import Neighbor, entity_counts
from kinner.core.values import Document, Sample, Sentence, SentenceRange
from kinner.storage.documents.loading import BATCH_IDS, read_document, read_sentences

_PLOTTED = 400  # of each kind


class Point(NamedTuple):
    x: float
    y: float
    rank: int | None  # 0: a domain sentence; n: borrowed from K = n on; None: never borrowed


@dataclass(frozen=True)
class Overview:
    """Lists are indexed by K."""

    seekers: list[int]  # ids of the domain sentences whose neighbors are borrowed
    sentences: list[int]
    entities: list[Counter[str]]
    points: list[Point]
    borrowed: int  # sentences, at the K that the next Retrain uses


def neighbors(
    bench: Workbench, options: Options, sentence: Sentence, k: int, progress: Progress = SILENT
) -> list[Neighbor]:
    """What `sentence` borrows, or would once labelled. Spans have the general corpus's types."""
    arguments = (bench.project.path, options, sentence, k)
    return bench.runner.call(Lane.QUICK, _neighbors, *arguments, progress=progress)


def overview(bench: Workbench, options: Options, progress: Progress = SILENT) -> Overview:
    return bench.runner.call(Lane.QUICK, _overview, bench.project.path, options, progress=progress)


def export_extended(
    bench: Workbench, options: Options, k: int, out: Path, progress: Progress = SILENT
) -> None:
    """The labelled sentences and those they borrow, in the user's labels."""
    from kinner.core.formats.writing import write_documents

    arguments = (bench.project.path, options, k)
    write_documents(
        bench.runner.call(Lane.QUICK, _extended_set, *arguments, progress=progress), out
    )


def _neighbors(
    path: Path, options: Options, sentence: Sentence, k: int, progress: Progress
) -> list[Neighbor]:
    snapshot = Snapshot(path, options, progress)
    asked = [sentence]
    if options.unit == "document" and (
        whole := read_document(snapshot.project, sentence.document_id)
    ):
        asked = [s for s in whole.sentences if s.done or s.spans or s.id == sentence.id]
    return snapshot.neighbors(asked, k)[sentence.id]


def _overview(path: Path, options: Options, progress: Progress) -> Overview:
    snapshot = Snapshot(path, options, progress)
    first: dict[str, Neighbor] = {}
    for near in snapshot.neighbors(snapshot.seekers, MAX_K).values():
        for neighbor in near:
            text = neighbor.sentence.text
            if text not in first or neighbor.rank < first[text].rank:
                first[text] = neighbor
    sentences, entities = [0], [Counter[str]()]
    for k in range(1, MAX_K + 1):
        added = [snapshot.sample(n.sentence) for n in first.values() if n.rank == k]
        sentences.append(sentences[-1] + len(added))
        entities.append(entities[-1] + entity_counts(added))
    ranks = {text: neighbor.rank for text, neighbor in first.items()}
    used = current_k(snapshot.project, options)
    borrowed = sentences[used] if used <= MAX_K else len(snapshot.borrowed(used))
    seekers = [s.id for s in snapshot.seekers]
    return Overview(seekers, sentences, entities, _points(snapshot, ranks), borrowed)


def _points(snapshot: Snapshot, ranks: dict[str, int]) -> list[Point]:
    if not snapshot.index:
        return []
    shown: list[tuple[str, int | None]] = [(s.text, 0) for s in snapshot.seekers[:_PLOTTED]]
    nearest = sorted(ranks.items(), key=lambda item: item[1])
    shown += nearest[:: max(1, len(nearest) // (3 * _PLOTTED))]
    shown += ((s.text, None) for s in snapshot.general_sample(_PLOTTED) if s.text not in ranks)
    plane = snapshot.index.plane([text for text, _ in shown]).tolist()
    return [Point(x, y, rank) for (x, y), (_, rank) in zip(plane, shown, strict=True)]


def _extended_set(path: Path, options: Options, k: int, progress: Progress) -> list[Document]:
    snapshot = Snapshot(path, options, progress)
    labels = frozenset(snapshot.label_ids)
    # Training takes what dictionaries labelled as done. A file must say what a person did.
    taught = {sentence.id: sentence.spans for sentence in snapshot.labelled}
    own = [
        _document(replace(it, spans=taught[it.id]).sample(labels), labels, "domain", it)
        for batch in batched(taught, BATCH_IDS, strict=False)
        for it in read_sentences(snapshot.project, batch)
    ]
    return own + [_document(sample, labels, "general") for sample in snapshot.borrowed(k)]


def _document(
    sample: Sample, labels: frozenset[str], origin: str, stored: Sentence | None = None
) -> Document:
    done = bool(sample.known)
    whole = SentenceRange(0, len(sample.text), done, labels - sample.known if done else frozenset())
    document = Document(sample.text, sample.spans, "", {"origin": origin}, done, (whole,))
    if not stored:
        return document
    origins = {span: it for span, it in stored.origins.items() if span in sample.spans}
    return replace(document, unchecked=stored.unchecked & set(sample.spans), origins=origins)

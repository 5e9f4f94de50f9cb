"""Labelling a corpus from the dictionaries, so that a model can train with no manual labels."""

import random
from collections.abc import Iterator
from pathlib import Path

from kinner.app.jobs.workbench import Workbench, reader
from kinner.app.jobs.workers import Lane
from kinner.core.messages import Message, UserError
from kinner.core.progress import SILENT, Progress
from kinner.core.values import Span
from kinner.storage.annotations import dictionary_labels
from kinner.storage.annotations.dictionaries import dictionary_terms, list_dictionaries
from kinner.storage.documents.loading import BATCH_IDS, read_sentences
from kinner.storage.project import Project

_Batch = tuple[list[str], list[tuple[int, str, list[Span]]]]


def label_from_dictionaries(bench: Workbench, progress: Progress = SILENT) -> int:
    """Replaces earlier automatic labels that nobody has read. Returns the sentences labelled."""
    project = bench.project
    if not any(it.enabled and it.size for it in list_dictionaries(project)):
        raise UserError("No dictionary is in use. Add one under Dictionaries, then try again.")
    remove_automatic_labels(project, progress.part(0, 0.2))
    round_ = dictionary_labels.last_round(project) + 1
    batches = bench.runner.stream(Lane.FILES, _match, project.path, progress=progress.part(0.2, 1))
    return sum(dictionary_labels.add_automatic(project, round_, *batch) for batch in batches)


def remove_automatic_labels(project: Project, progress: Progress = SILENT) -> None:
    batches = dictionary_labels.automatic_batches(project)
    for number, batch in enumerate(batches):
        progress.update(number / len(batches))
        dictionary_labels.remove_automatic(project, batch)


def _match(path: Path, progress: Progress) -> Iterator[_Batch]:
    from kinner.core.text.matching import Matcher

    project = reader(path)
    terms = dictionary_terms(project)
    matcher, labels = Matcher(terms), sorted(set(terms.values()))
    ids = dictionary_labels.free_ids(project)
    random.Random(0).shuffle(ids)  # the audit takes them in this order
    for first in range(0, len(ids), BATCH_IDS):
        progress.update(first / len(ids), Message("Labelling from the dictionaries"))
        found = [
            (it.id, it.text, [span for span in matcher.find(it.text) if span not in it.rejected])
            for it in read_sentences(project, ids[first : first + BATCH_IDS])
        ]
        # With no unmarked sentence a model marks too much. With all of them, it learns that the
        # names which the dictionary lacks are not entities.
        marked = sum(bool(matches) for _, _, matches in found)
        spare = set([id_ for id_, _, matches in found if not matches][marked:])
        yield labels, [item for item in found if item[0] not in spare]

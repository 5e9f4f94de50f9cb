"""Labelling a corpus from the dictionaries, so that a model can train with no manual labels."""

import random
from collections.abc import Iterator
from pathlib import Path

from kinner.app.jobs.workbench import Workbench, reader
from kinner.app.jobs.workers import Lane
from kinner.core.messages import Message, UserError
from kinner.core.progress import SILENT, Progress
from kinner.core.values import Origin, Sentence, Span
from kinner.storage.annotations import dictionary_labels
from kinner.storage.annotations.dictionaries import (
    dictionary_terms,
    list_dictionaries,
    term_origins,
)
from kinner.storage.database.undo_history import Series
from kinner.storage.documents.loading import BATCH_IDS, read_sentences
from kinner.storage.project import Project

_Batch = tuple[list[str], list[tuple[int, str, dict[Span, Origin]]]]


def label_from_dictionaries(bench: Workbench, progress: Progress = SILENT) -> int:
    """Label the untouched sentences as one step of Undo, and return their number.

    Earlier automatic labels that nobody has read are replaced.
    """
    project = bench.project
    if not any(it.enabled and it.size for it in list_dictionaries(project)):
        raise UserError("No dictionary is in use. Add one under Dictionaries, then try again.")
    series = Series()
    _remove(project, dictionary_labels.LABELLING, series, progress.part(0, 0.2))
    round_ = dictionary_labels.last_round(project) + 1
    batches = bench.runner.stream(Lane.FILES, _match, project.path, progress=progress.part(0.2, 1))
    return sum(dictionary_labels.add_automatic(project, round_, *it, series) for it in batches)


def remove_automatic_labels(project: Project, progress: Progress = SILENT) -> None:
    """Take back the automatic labels that nobody has read, as one step of Undo."""
    _remove(project, Message("Remove automatic labels"), Series(), progress)


def _remove(project: Project, title: Message, series: Series, progress: Progress) -> None:
    batches = dictionary_labels.automatic_batches(project)
    for number, batch in enumerate(batches):
        progress.update(number / len(batches))
        dictionary_labels.remove_automatic(project, batch, title, series)


def _match(path: Path, progress: Progress) -> Iterator[_Batch]:
    from kinner.core.text.matching import Matcher

    project = reader(path)
    terms, origins = dictionary_terms(project), term_origins(project)
    matcher, labels = Matcher({term: term for term in terms}), sorted(set(terms.values()))

    def matches_in(sentence: Sentence) -> dict[Span, Origin]:
        found = {
            Span(a, b, terms[term]): origins[term] for a, b, term in matcher.find(sentence.text)
        }
        return {span: origin for span, origin in found.items() if span not in sentence.rejected}

    ids = dictionary_labels.free_ids(project)
    random.Random(0).shuffle(ids)  # the audit takes them in this order
    for first in range(0, len(ids), BATCH_IDS):
        progress.update(first / len(ids), Message("Labelling from the dictionaries"))
        found = [
            (it.id, it.text, matches_in(it))
            for it in read_sentences(project, ids[first : first + BATCH_IDS])
        ]
        # With no unmarked sentence a model marks too much. With all of them, it learns that the
        # names which the dictionary lacks are not entities.
        marked = sum(bool(matches) for _, _, matches in found)
        spare = set([id_ for id_, _, matches in found if not matches][marked:])
        yield labels, [item for item in found if item[0] not in spare]

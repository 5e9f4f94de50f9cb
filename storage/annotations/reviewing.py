"""What reviewing asks of a project: open sentences, audits and waiting suggestions."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from sqlalchemy import exists, func, select

from kinner.core.values import Sentence
from kinner.storage.annotations.known_labels import unsettled
from kinner.storage.database.rows import among, visible
from kinner.storage.database.schema import (
    documents,
    model_files,
    outside_suggestions,
    sentences,
    spans,
    suggestions,
    taggings,
)
from kinner.storage.documents.loading import BATCH_IDS, id_batches, iter_sentences, sentence_ids
from kinner.storage.project import Change, Project, Topic

_NAME_LENGTH = 60


class Audits(NamedTuple):
    done: int
    waiting: list[int]


def audits(project: Project) -> Audits:
    """How many audit sentences are done, and which are waiting."""
    waiting = sentence_ids(project, sentences.c.audit, ~sentences.c.done)
    return Audits(len(sentence_ids(project, sentences.c.audit, sentences.c.done)), waiting)


def mark_audits(project: Project, drawn: Collection[int], put_back: Collection[int]) -> None:
    """Make sentences audits, or ordinary again. It is no edit of the user's, and has no undo."""
    if drawn or put_back:
        marking = sentences.update().where(among(sentences.c.id, (*drawn, *put_back)))
        marking = marking.values(audit=among(sentences.c.id, drawn))
        with project.write(background=True) as connection:
            touched = frozenset(connection.scalars(marking.returning(sentences.c.document_id)))
        project.announce(Change.of(Topic.SUGGESTIONS, documents=touched))


def open_ids(project: Project) -> list[int]:
    """The sentences that are neither done nor audits."""
    return sentence_ids(project, ~sentences.c.done, ~sentences.c.audit)


def bulk_accepted_ids(project: Project) -> list[int]:
    """The sentences that have an unchecked span."""
    unchecked = exists().where(spans.c.sentence_id == sentences.c.id, ~spans.c.checked)
    return sentence_ids(project, unchecked.correlate(sentences))


def worth_for_effort(project: Project, entity_worth: float, effort: int) -> dict[int, float]:
    """Each tagged sentence's uncertainty and entities, over its length plus `effort`."""
    entities = select(func.count()).where(suggestions.c.sentence_id == sentences.c.id)
    worth = taggings.c.uncertainty + entity_worth * entities.scalar_subquery()
    density = worth / (func.length(sentences.c.text) + effort)
    query = select(sentences.c.id, density).select_from(sentences.join(taggings))
    found: dict[int, Any] = {}
    for batch in id_batches(project, sentences, 10 * BATCH_IDS):
        with project.read() as connection:
            found.update(connection.execute(query.where(batch)).all())
    return found


def suggested_sentences(project: Project) -> Iterator[Sentence]:
    """The sentences in which a stored suggestion awaits the user."""
    modelled, outside = (
        exists().where(table.c.sentence_id == sentences.c.id).correlate(sentences)
        for table in (suggestions, outside_suggestions)
    )
    found = iter_sentences(project, unsettled(), modelled | outside)
    return (it for it in found if it.suggestions)


def document_names(project: Project, ids: Collection[int]) -> dict[int, str]:
    """The names of documents. One without a name goes by its opening."""
    opening = func.substr(documents.c.text, 1, _NAME_LENGTH)
    query = select(documents.c.id, func.coalesce(func.nullif(documents.c.name, ""), opening))
    listed = sorted(ids)
    names: dict[int, str] = {}
    for first in range(0, len(listed), BATCH_IDS):
        batch = among(documents.c.id, listed[first : first + BATCH_IDS])
        with project.read() as connection:
            names.update(connection.execute(query.where(batch, visible())).all())
    return names


def run_file(project: Project, run_id: int, name: str) -> bytes | None:
    """One JSON file of a run, without its weights."""
    own = (model_files.c.run_id == run_id, model_files.c.name == name)
    with project.read() as connection:
        return connection.scalars(select(model_files.c.content).where(*own)).first()

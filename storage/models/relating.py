"""The sentences in which a model could find relations, and those in which it has."""

from sqlalchemy import func, select

from kinner.storage.annotations.known_labels import unsettled
from kinner.storage.database.relation_tables import relation_suggestions
from kinner.storage.database.schema import sentences, spans, suggestions
from kinner.storage.documents.loading import sentence_ids
from kinner.storage.project import Project


def ids_with_suggested_pairs(project: Project) -> list[int]:
    """The open sentences with two or more spans, if the model's suggestions count too."""
    marked, suggested = (
        select(func.count()).where(table.c.sentence_id == sentences.c.id).scalar_subquery()
        for table in (spans, suggestions)
    )
    return sentence_ids(project, unsettled(), marked + suggested > 1)


def ids_with_relations(project: Project, run_id: int) -> set[int]:
    """The sentences for which this run has suggested a relation."""
    said = relation_suggestions.c
    with project.read() as connection:
        return set(connection.scalars(select(said.sentence_id).where(said.run_id == run_id)))

"""The sentences in which a model could find a relation between spans that are only suggested."""

from sqlalchemy import func, select

from kinner.storage.annotations.known_labels import unsettled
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

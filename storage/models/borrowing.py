"""The user's choices about the general corpus: the label map and excluded sentences."""

from sqlalchemy import select

from kinner.core.messages import Message
from kinner.storage.annotations.labels import label_ids
from kinner.storage.database.rows import among
from kinner.storage.database.schema import documents, labels, sentences, sources
from kinner.storage.database.undo_history import editing
from kinner.storage.project import Project


def general_version(project: Project) -> list[list[int]]:
    """Differs whenever the general corpus does."""
    first = select(documents.c.digest).where(documents.c.source_id == sources.c.id).limit(1)
    query = select(sources.c.id, sources.c.sentence_count, first.scalar_subquery())
    shown = (sources.c.general, ~sources.c.hidden, sources.c.sentence_count > 0)
    with project.read() as connection:
        return [list(row) for row in connection.execute(query.where(*shown))]


def chosen_map(project: Project) -> dict[str, int | None]:
    """The general types that the user has mapped, each to a label's id or to None."""
    query = select(labels.c.name, labels.c.maps_to).where(labels.c.general, labels.c.map_chosen)
    with project.read() as connection:
        return dict(connection.execute(query).all())


def map_type(project: Project, general_type: str, label: str | None) -> None:
    with editing(project, Message("Change the label map")) as edit:
        target = label_ids(edit.connection)[label] if label else None
        where = (labels.c.general, labels.c.name == general_type)
        edit.update(labels, *where, map_chosen=True, maps_to=target)


def excluded_ids(project: Project) -> frozenset[int]:
    with project.read() as connection:
        return frozenset(connection.scalars(select(sentences.c.id).filter_by(excluded=True)))


def exclude(project: Project, sentence_ids: frozenset[int], excluded: bool = True) -> None:
    title = Message("Exclude a neighbor") if excluded else Message("Restore excluded neighbors")
    with editing(project, title) as edit:
        edit.update(sentences, among(sentences.c.id, sentence_ids), excluded=excluded)

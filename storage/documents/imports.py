"""The order in which the user's documents came in."""

from sqlalchemy import func, select

from kinner.core.entities.selection import Import
from kinner.storage.database.schema import documents, sources
from kinner.storage.project import Project


def list_imports(project: Project) -> list[Import]:
    """The imports of domain text, oldest first."""
    own = select(func.min(documents.c.id)).where(documents.c.source_id == sources.c.id)
    first = own.scalar_subquery()
    query = select(sources.c.id, sources.c.name, first).order_by(first)
    query = query.where(~sources.c.general, ~sources.c.hidden, sources.c.sentence_count > 0)
    with project.read() as connection:
        return [Import(*row) for row in connection.execute(query)]

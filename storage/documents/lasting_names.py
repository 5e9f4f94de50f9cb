"""A document's number in a split, and the names that imports have taken."""

from collections.abc import Callable

from sqlalchemy import select

from kinner.core.values import Document
from kinner.storage.database.schema import documents, sources
from kinner.storage.documents.loading import id_batches
from kinner.storage.documents.records import digest
from kinner.storage.project import Project


def document_numbering(project: Project, *, general: bool) -> Callable[[Document], int]:
    """Numbers that survive additions, removals and typo fixes. Equal texts share the first one."""
    numbers: dict[int, int] = {}
    query = (
        select(documents.c.id, documents.c.digest, documents.c.text)
        .join(sources)
        .where(~sources.c.hidden, sources.c.general == general)
        .order_by(documents.c.id)
    )
    for batch in id_batches(project, documents):
        with project.read() as connection:
            for id_, as_imported, text in connection.execute(query.where(batch)):
                numbers.setdefault(digest(text), numbers.setdefault(as_imported, id_ - 1))
    # A text that is edited during the export is not listed.
    return lambda document: numbers.get(key := digest(document.text), key)


def import_names(project: Project) -> set[str]:
    """The names of the imports that have not been undone."""
    with project.read() as connection:
        return set(connection.scalars(select(sources.c.name).where(~sources.c.hidden)))

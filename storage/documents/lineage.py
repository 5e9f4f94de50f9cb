"""Knowing a document again in another project, whatever typos were fixed in it since."""

from collections import defaultdict

from sqlalchemy import select, union_all

from kinner.storage.database.rows import visible
from kinner.storage.database.schema import corrections, documents
from kinner.storage.project import Project


def wordings(project: Project) -> dict[int, set[int]]:
    """The digests of all the texts that each of the user's documents has had, by its id."""
    imported = select(documents.c.id, documents.c.digest).where(visible())
    fixed = select(documents.c.id, corrections.c.digest).join(corrections).where(visible())
    found = defaultdict(set)
    with project.read() as connection:
        for id_, digest in connection.execute(union_all(imported, fixed)):
            found[id_].add(digest)
    return found

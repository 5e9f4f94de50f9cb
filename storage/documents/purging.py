"""Deleting documents for good: from the project, its history, its backups and the cache."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, exists, func, select

from kinner.core.cache import clear_cache
from kinner.core.messages import UserError
from kinner.core.progress import SILENT, Progress
from kinner.storage.database import schema
from kinner.storage.database.backups import Backup, list_backups, remove_unfinished_backups
from kinner.storage.database.connecting import is_sound
from kinner.storage.database.drafts import remove_database
from kinner.storage.database.opening import inspect_file
from kinner.storage.database.rows import among, visible
from kinner.storage.database.schema import documents, sentences, sources
from kinner.storage.project import Change, Project


def purge_documents(
    project: Project, ids: Collection[int], *, models: bool = False, progress: Progress = SILENT
) -> None:
    """Undo's history goes too, since it quotes text. With `models`, so does every model.

    The project itself comes last: if this is interrupted, the documents are there to purge again.
    """
    copies = _copies(project, ids)
    with project.upkeep:
        remove_unfinished_backups(project.path)
        backups = list_backups(project.path)
        for done, backup in enumerate(backups):
            progress.update(done / (len(backups) + 1))
            if _can_edit(backup):
                with Project(backup.path) as older:
                    _erase(older, copies, models)
            else:
                remove_database(backup.path)
        clear_cache()
        _erase(project, copies, models)


def _copies(project: Project, ids: Collection[int]) -> ColumnElement[bool]:
    """These documents, and copies of them that were removed or whose import was undone.

    Found by digest, because in a backup from before a restore an id may be another document's.
    """
    chosen = among(documents.c.id, ids)
    with project.read() as connection:
        digests = connection.scalars(select(documents.c.digest).where(chosen)).all()
        alike = among(documents.c.digest, digests)
        twins = select(documents.c.id).where(alike, ~chosen, visible() | visible(general=True))
        return alike & ~among(documents.c.id, connection.scalars(twins))


def _can_edit(backup: Backup) -> bool:
    try:
        return inspect_file(backup.path) == schema.REVISION and is_sound(backup.path)
    except UserError:
        return False


def _erase(project: Project, doomed: ColumnElement[bool], models: bool) -> None:
    document_ids = select(documents.c.id).where(doomed)
    sentence_ids = select(sentences.c.id).where(sentences.c.document_id.in_(document_ids))
    counts = (func.sum(documents.c.sentence_count), func.sum(documents.c.done_count))
    with project.write(background=True) as connection:
        by_source = select(documents.c.source_id, *counts).where(doomed)
        lost = connection.execute(by_source.group_by(documents.c.source_id)).all()
        for table in schema.metadata.tables.values():
            if "sentence_id" in table.c:
                connection.execute(table.delete().where(table.c.sentence_id.in_(sentence_ids)))
        connection.execute(sentences.delete().where(sentences.c.document_id.in_(document_ids)))
        connection.execute(documents.delete().where(doomed))
        for source_id, total, done in lost:
            source = sources.c.id == source_id
            left = {
                "sentence_count": sources.c.sentence_count - total,
                "done_count": sources.c.done_count - done,
            }
            connection.execute(sources.update().where(source).values(left))
            empty = ~exists().where(documents.c.source_id == source_id)
            connection.execute(sources.delete().where(source, empty))  # it is named after a file
        connection.execute(schema.history.delete())
        if models:
            for table in (schema.runs, schema.taggings, schema.suggestions):
                connection.execute(table.delete())
    project.announce(Change(frozenset(schema.metadata.tables)))
    project.compact()

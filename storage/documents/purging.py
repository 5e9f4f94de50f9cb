"""Deleting documents for good: from the project, its history, its backups and the cache.

Backups keep their format, so only what every format has is taken from `schema`.
"""

import json
import re
from collections.abc import Collection
from functools import cached_property
from pathlib import PurePath
from typing import NamedTuple

from sqlalchemy import JSON, Connection, MetaData, Select, exists, func, select

from kinner.core.cache import clear_cache
from kinner.core.messages import UserError
from kinner.core.progress import SILENT, Progress
from kinner.core.text.likeness import Likeness
from kinner.core.values import Maker
from kinner.storage.annotations.erasing_names import erase_names
from kinner.storage.annotations.origins import erase_unused_origins
from kinner.storage.database import schema
from kinner.storage.database.backups import Backup, list_backups, remove_unfinished_backups
from kinner.storage.database.connecting import is_sound
from kinner.storage.database.drafts import remove_database
from kinner.storage.database.opening import inspect_file
from kinner.storage.database.rows import among, visible
from kinner.storage.database.schema import corrections, documents, origins, sentences, sources
from kinner.storage.documents.records import digest
from kinner.storage.project import Change, Project, Topic

_SHOWN = visible() | visible(general=True)
# How much of a text must be in a deleted one, for it to be another version of that one.
_LIKE_IF_SHOWN, _LIKE_IF_GONE = 0.9, 0.5
_MORE_FILES = re.compile(r" \+\d+$")  # as the name of an import of several files ends
_MENTIONS = (*schema.merges.c["name", "round"], *schema.differences.c["person", "theirs"])


class Twin(NamedTuple):
    id: int
    name: str


def typo_twins(project: Project, ids: Collection[int]) -> list[Twin]:
    """The other documents on show that are one of these, but for a typo fix."""
    with project.read() as connection:
        chosen = _Chosen(connection, ids)
        versions = among(corrections.c.digest, chosen.digests)
        corrected = documents.c.id.in_(select(corrections.c.document_id).where(versions))
        same = among(documents.c.digest, chosen.digests) | corrected
        query = select(documents.c.id, documents.c.name, documents.c.digest, documents.c.text, same)
        others = (_SHOWN, ~among(documents.c.id, ids), same | among(documents.c.name, chosen.names))
        return [
            Twin(id_, name)
            for id_, name, key, text, is_same in connection.execute(query.where(*others))
            # The same text with other labels is a document of its own.
            if (key, text) not in chosen.texts
            and (is_same or chosen.likeness.share(text) >= _LIKE_IF_SHOWN)
        ]


def purge_documents(
    project: Project,
    ids: Collection[int],
    *,
    twins: bool = True,
    models: bool = False,
    progress: Progress = SILENT,
) -> None:
    """Erase documents, with their `typo_twins` unless told not to, and with `models` every model.

    Undo's history goes too, since it quotes text, and so does all that only undo could bring back.
    The project itself comes last: if this is interrupted, the documents are there to purge again.
    """
    ids = [*ids, *(twin.id for twin in typo_twins(project, ids) if twins)]
    with project.read() as connection:
        chosen = _Chosen(connection, ids)
        staying = select(documents.c.id, documents.c.digest, documents.c.name)
        rows = connection.execute(staying.where(_SHOWN, ~among(documents.c.id, ids))).all()
        spared, living = {row.id for row in rows}, {row.digest for row in rows}
        chosen.names -= {row.name for row in rows}
        gone = set(connection.scalars(select(documents.c.id))) - spared
        chosen.files = set(connection.scalars(_emptied(gone)))

    def doomed_in(backup: Connection) -> set[int]:
        """By text, because in a backup from before a restore an id may be another document's."""
        found = backup.execute(select(documents.c.id, documents.c.digest)).all()
        same = {id_ for id_, key in found if key in chosen.digests}
        same -= {id_ for id_, key in found if id_ in spared and key in living}
        lost = among(documents.c.id, (i for i, key in found if key not in living and i not in same))
        texts = backup.execute(select(documents.c.id, documents.c.text).where(lost))
        return same | {id_ for id_, text in texts if chosen.likeness.share(text) >= _LIKE_IF_GONE}

    with project.upkeep:
        remove_unfinished_backups(project.path)
        backups = list_backups(project.path)
        for done, backup in enumerate(backups):
            progress.update(done / (len(backups) + 1))
            if _can_edit(backup):
                with Project(backup.path) as older:
                    with older.read() as connection:
                        doomed = doomed_in(connection)
                    _erase(older, doomed, chosen, models)
            else:
                remove_database(backup.path)
        clear_cache()
        _erase(project, gone, chosen, models)


class _Chosen:
    """What the documents to delete can be known by."""

    def __init__(self, connection: Connection, ids: Collection[int]) -> None:
        query = select(*documents.c["name", "digest", "text"]).where(among(documents.c.id, ids))
        rows = connection.execute(query).all()
        fixed = select(corrections.c.digest).where(among(corrections.c.document_id, ids))
        self.texts = {(row.digest, row.text) for row in rows}
        self.digests = {key for row in rows for key in (row.digest, digest(row.text))}
        self.digests.update(connection.scalars(fixed))
        self.names = {row.name for row in rows if row.name}  # a file's name without its ending
        self.files: set[str] = set()  # the imports of which nothing will be left

    @cached_property
    def likeness(self) -> Likeness:
        return Likeness(text for _, text in self.texts)

    def came_from(self, file: str) -> bool:
        stem = PurePath(_MORE_FILES.sub("", file)).stem
        return file in self.files or stem in self.names


def _emptied(doomed: Collection[int]) -> Select[str]:
    """The names of the imports that have no other documents than these."""
    others = exists().where(documents.c.source_id == sources.c.id, ~among(documents.c.id, doomed))
    return select(sources.c.name).where(~others)


def _can_edit(backup: Backup) -> bool:
    try:
        inspect_file(backup.path)
    except UserError:
        return False
    return is_sound(backup.path)


def _erase(project: Project, ids: Collection[int], chosen: _Chosen, models: bool) -> None:
    doomed = among(documents.c.id, ids)
    sentence_ids = select(sentences.c.id).where(among(sentences.c.document_id, ids))
    counts = (func.sum(documents.c.sentence_count), func.sum(documents.c.done_count))
    with project.write(background=True) as connection:
        (stored := MetaData()).reflect(connection)
        if schema.entity_tables.entities.name in stored.tables:
            erase_names(connection, ids)
        by_source = select(documents.c.source_id, *counts).where(doomed)
        lost = connection.execute(by_source.group_by(documents.c.source_id)).all()
        for table in stored.tables.values():
            if "sentence_id" in table.c:
                connection.execute(table.delete().where(table.c.sentence_id.in_(sentence_ids)))
        connection.execute(sentences.delete().where(among(sentences.c.document_id, ids)))
        connection.execute(documents.delete().where(doomed))
        for source_id, total, done in lost:
            left = {
                "sentence_count": sources.c.sentence_count - total,
                "done_count": sources.c.done_count - done,
            }
            shown = (sources.c.id == source_id, ~sources.c.hidden)
            connection.execute(sources.update().where(*shown).values(left))
        empty = ~exists().where(documents.c.source_id == sources.c.id)
        connection.execute(sources.delete().where(empty))
        connection.execute(schema.history.delete())
        _forget_file_names(connection, stored, chosen)
        if models:
            for table in (schema.runs, schema.taggings, schema.suggestions):
                connection.execute(table.delete())
    project.announce(Change.of(*Topic))
    project.compact()


def _forget_file_names(connection: Connection, stored: MetaData, chosen: _Chosen) -> None:
    """Imports, merges and origins are named after files. Those that stay get a number instead."""
    named = [sources.c.name, schema.merges.c.name]
    names = {name for column in named for name in connection.scalars(select(column))}
    names |= {part for name in names for part in name.split(", ")} | chosen.files
    if origins.name in stored.tables:
        erase_unused_origins(connection)
        of_files = origins.c.maker == Maker.FILE
        for id_, name in connection.execute(select(*origins.c["id", "name"]).where(of_files)).all():
            if chosen.came_from(name):
                connection.execute(
                    origins.update().where(origins.c.id == id_).values(name=f"#{id_}")
                )
    for number, name in enumerate(sorted(filter(chosen.came_from, names), reverse=True), 1):
        alias = f"#{number}"
        connection.execute(sources.update().where(sources.c.name == name).values(name=alias))
        for column in _MENTIONS:
            if column.name in stored.tables[column.table.name].c:
                pair = (
                    map(json.dumps, (name, alias))
                    if isinstance(column.type, JSON)
                    else (name, alias)
                )
                connection.execute(
                    column.table.update().values({column: func.replace(column, *pair)})
                )

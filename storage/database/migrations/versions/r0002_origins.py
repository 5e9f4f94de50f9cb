"""Origins, suggestions from outside, gaps in what is known, and the fate of merged labels."""

import hashlib
from collections.abc import Iterator
from typing import Any

import orjson
import sqlalchemy as sa
from alembic import op

from kinner.core.progress import SILENT, Progress

revision = "0002"
down_revision = "0001"

_ROWS_A_STEP = 20_000
# The first format did not record origins, so they get no names.
_PERSON, _DICTIONARY, _MODEL = 1, 2, 3


def upgrade() -> None:
    progress: Progress = op.get_context().config.attributes.get("progress", SILENT)  # type: ignore[union-attr]
    connection = op.get_bind()
    _change_tables()
    _give_origins(connection, progress.part(0, 0.5))
    _note_corrected_texts(connection, progress.part(0.5, 0.9))
    op.execute(
        "UPDATE differences SET theirs = "
        "(SELECT json_group_array(json_insert(value, '$[#]', NULL)) FROM json_each(theirs))"
    )
    _convert_history(connection, progress.part(0.9, 1))


def _change_tables() -> None:
    """Columns are added in place, which takes no time however many rows there are."""

    def create(name: str, *columns: Any) -> None:
        op.create_table(
            name, sa.Column("id", sa.Integer, primary_key=True), *columns, sqlite_autoincrement=True
        )

    def required(name: str, kind: Any = sa.Integer) -> sa.Column[Any]:
        return sa.Column(name, kind, nullable=False)

    def parent(name: str, table: str, ondelete: str | None = "CASCADE") -> sa.Column[Any]:
        key = sa.ForeignKey(f"{table}.id", ondelete=ondelete)
        return sa.Column(name, sa.Integer, key, nullable=False, index=True)

    unique = sa.UniqueConstraint("maker", "name")
    create("origins", required("maker", sa.Text), required("name", sa.Text), unique)
    create("gaps", required("epoch"), parent("label_id", "labels", None))
    create("corrections", parent("document_id", "documents"), required("digest"))
    create(
        "outside_suggestions",
        parent("sentence_id", "sentences"),
        required("start"),
        required("end"),
        parent("label_id", "labels"),
        sa.Column("confidence", sa.Float),
        sa.Column("origin_id", sa.Integer, sa.ForeignKey("origins.id")),
    )
    op.execute("ALTER TABLE spans ADD COLUMN origin_id INTEGER REFERENCES origins (id)")
    op.execute("ALTER TABLE labels ADD COLUMN merged_into INTEGER")
    op.execute("ALTER TABLE merges ADD COLUMN round JSON")
    op.execute("ALTER TABLE differences ADD COLUMN person TEXT")
    op.execute("ALTER TABLE differences ADD COLUMN epoch INTEGER")
    op.execute("ALTER TABLE history ADD COLUMN continues BOOLEAN DEFAULT 0 NOT NULL")
    op.create_index("ix_history_continues", "history", ["continues"])


def _give_origins(connection: sa.Connection, progress: Progress) -> None:
    """A general corpus came from its file. An unchecked span is a dictionary's or a model's."""
    connection.exec_driver_sql(
        "INSERT INTO origins VALUES (?, ?, '')",
        [(_PERSON, "person"), (_DICTIONARY, "dictionary"), (_MODEL, "model")],
    )
    for ids in _steps(connection, "spans", progress.part(0, 0.8)):
        connection.exec_driver_sql(
            f"UPDATE spans SET origin_id = iif(checked, {_PERSON}, {_MODEL}) "
            "WHERE id BETWEEN ? AND ? AND +label_id IN (SELECT id FROM labels WHERE NOT general)",
            ids,
        )
    for ids in _steps(connection, "automatic", progress.part(0.8, 1)):
        connection.exec_driver_sql(
            f"UPDATE spans SET origin_id = {_DICTIONARY} WHERE id IN (SELECT value "
            "FROM automatic, json_each(span_ids) WHERE automatic.id BETWEEN ? AND ?)",
            ids,
        )


def _note_corrected_texts(connection: sa.Connection, progress: Progress) -> None:
    query = "SELECT id, digest, CAST(text AS BLOB) FROM documents WHERE id BETWEEN ? AND ?"
    for ids in _steps(connection, "documents", progress):
        for id_, imported, text in connection.exec_driver_sql(query, ids):
            digest = int.from_bytes(hashlib.blake2b(text, digest_size=8).digest(), signed=True)
            if digest != imported:
                insert = "INSERT INTO corrections (document_id, digest) VALUES (?, ?)"
                connection.exec_driver_sql(insert, (id_, digest))


def _convert_history(connection: sa.Connection, progress: Progress) -> None:
    """The whole rows that undo and redo put back need the new values too."""
    entries = connection.exec_driver_sql("SELECT id FROM history").scalars().all()
    for number, id_ in enumerate(entries):
        progress.update(number / len(entries))
        stored = connection.exec_driver_sql("SELECT steps FROM history WHERE id = ?", (id_,))
        steps = orjson.loads(stored.scalar_one())
        unchecked = _DICTIONARY if any(step[0] == "automatic" for step in steps) else _MODEL
        for table, before, after in steps:
            for row in () if before and after else before or after:
                if table == "spans":
                    row["origin_id"] = _PERSON if row.get("checked", True) else unchecked
                elif table == "differences":
                    row["theirs"] = [[*span, None] for span in row["theirs"]]
        update = "UPDATE history SET steps = ? WHERE id = ?"
        connection.exec_driver_sql(update, (orjson.dumps(steps), id_))


def _steps(connection: sa.Connection, table: str, progress: Progress) -> Iterator[tuple[int, int]]:
    last = connection.exec_driver_sql(f"SELECT max(id) FROM {table}").scalar() or 0
    for first in range(1, last + 1, _ROWS_A_STEP):
        progress.update(first / last)
        yield first, first + _ROWS_A_STEP - 1

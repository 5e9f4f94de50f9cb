"""Entities with their aliases, and what the user has decided about names."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    def create(name: str, *columns: Any) -> None:
        key = sa.Column("id", sa.Integer, primary_key=True)
        op.create_table(name, key, *columns, sqlite_autoincrement=True)

    def words(name: str, default: str | None = None) -> sa.Column[Any]:
        return sa.Column(name, sa.Text, nullable=False, server_default=default)

    def reference(name: str, table: str, ondelete: str | None = "CASCADE") -> sa.Column[Any]:
        target = sa.ForeignKey(f"{table}.id", ondelete=ondelete)
        return sa.Column(name, sa.Integer, target, nullable=False, index=True)

    def label() -> sa.Column[Any]:
        return reference("label_id", "labels", None)

    listed = sa.Column("listed", sa.Boolean, nullable=False, server_default=sa.text("0"))
    create("entities", label(), words("name", ""), words("note", ""), words("outside_id", ""))
    create("aliases", reference("entity_id", "entities"), words("text"), listed)
    create("links", reference("span_id", "spans"), reference("entity_id", "entities"))
    create("distinct_names", label(), words("first"), words("second"))
    create("banned_names", label(), words("text"))

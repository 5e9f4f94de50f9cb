"""Relations, attributes and fragments, and what brat files hold besides."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    def create(name: str, *columns: Any) -> None:
        op.create_table(
            name, sa.Column("id", sa.Integer, primary_key=True), *columns, sqlite_autoincrement=True
        )

    def required(name: str, kind: Any, default: str | None = None) -> sa.Column[Any]:
        return sa.Column(name, kind, nullable=False, server_default=default and sa.text(default))

    def parent(name: str, table: str, ondelete: str | None = "CASCADE") -> sa.Column[Any]:
        target = sa.ForeignKey(f"{table}.id", ondelete=ondelete)
        return sa.Column(name, sa.Integer, target, nullable=False, index=True)

    def kind(*lists: str) -> list[sa.Column[Any]]:
        named = [required("name", sa.Text), required("hidden", sa.Boolean)]
        return named + [required(name, sa.JSON, "'[]'") for name in lists]

    def stretch(side: str = "") -> list[sa.Column[Any]]:
        return [required(side + name, sa.Integer) for name in ("start", "end")]

    def between_places() -> list[sa.Column[Any]]:
        columns = [parent("type_id", "relation_types", None), sa.Column("confidence", sa.Float)]
        for side in ("", "tail_"):
            columns.append(parent(f"{side}sentence_id", "sentences"))
            columns += (parent(f"{side}label_id", "labels"), *stretch(side))
        return columns

    def origin() -> sa.Column[Any]:
        return sa.Column("origin_id", sa.Integer, sa.ForeignKey("origins.id"))

    directed = required("directed", sa.Boolean, "1")
    create("relation_types", *kind("heads", "tails"), sa.Column("key", sa.Text), directed)
    create(
        "relations",
        parent("head_id", "spans"),
        parent("tail_id", "spans"),
        parent("type_id", "relation_types", None),
        required("checked", sa.Boolean),
        origin(),
    )
    create("relation_marks", parent("sentence_id", "sentences"), required("type_ids", sa.JSON))
    create("relation_proposals", *between_places(), required("rejected", sa.Boolean), origin())
    op.create_table("relation_suggestions", *between_places(), parent("run_id", "runs"))
    create("attribute_types", *kind("choices", "labels"))
    create(
        "attributes",
        parent("span_id", "spans"),
        parent("type_id", "attribute_types", None),
        required("value", sa.Text),
    )
    create("fragments", parent("span_id", "spans"), *stretch())
    create("brat_ids", parent("span_id", "spans"), required("name", sa.Text))
    create("brat_lines", parent("document_id", "documents"), required("lines", sa.JSON))

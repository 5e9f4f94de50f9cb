"""The first format."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "dictionaries",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("enabled", sa.Boolean, server_default=sa.text("1"), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "history",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("undone", sa.Boolean, server_default=sa.text("0"), nullable=False),
        sa.Column("title", sa.JSON, nullable=False),
        sa.Column("documents", sa.JSON, nullable=False),
        sa.Column("steps", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "labels",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("general", sa.Boolean, nullable=False),
        sa.Column("color", sa.Text, nullable=False),
        sa.Column("key", sa.Text),
        sa.Column("guideline", sa.Text, server_default=sa.text("''"), nullable=False),
        sa.Column("hidden", sa.Boolean, server_default=sa.text("0"), nullable=False),
        sa.Column("epoch", sa.Integer, nullable=False),
        sa.Column("map_chosen", sa.Boolean, server_default=sa.text("0"), nullable=False),
        sa.Column("maps_to", sa.Integer),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "ix_labels_name",
        "labels",
        ["name", "general"],
        unique=True,
        sqlite_where=sa.text("hidden = 0"),
    )
    op.create_table(
        "merges",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("agreement", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "runs",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("created", sa.Float, nullable=False),
        sa.Column("pinned", sa.Boolean, server_default=sa.text("0"), nullable=False),
        sa.Column("details", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "settings",
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("value", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "sources",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("general", sa.Boolean, nullable=False),
        sa.Column("hidden", sa.Boolean, nullable=False),
        sa.Column("sentence_count", sa.Integer, server_default=sa.text("0"), nullable=False),
        sa.Column("done_count", sa.Integer, server_default=sa.text("0"), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "differences",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("merge_id", sa.Integer, nullable=False),
        sa.Column("sentence_id", sa.Integer, nullable=False),
        sa.Column("digest", sa.Integer, nullable=False),
        sa.Column("start", sa.Integer, nullable=False),
        sa.Column("end", sa.Integer, nullable=False),
        sa.Column("theirs", sa.JSON, nullable=False),
        sa.Column("settled", sa.Boolean, server_default=sa.text("0"), nullable=False),
        sa.ForeignKeyConstraint(["merge_id"], ["merges.id"]),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_differences_merge_id", "differences", ["merge_id"])
    op.create_table(
        "documents",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("source_id", sa.Integer, nullable=False),
        sa.Column("removed", sa.Boolean, server_default=sa.text("0"), nullable=False),
        sa.Column("sentence_count", sa.Integer, nullable=False),
        sa.Column("done_count", sa.Integer, nullable=False),
        sa.Column("digest", sa.Integer, nullable=False),
        sa.Column("imprint", sa.Integer),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("columns", sa.Text),
        sa.Column("text", sa.Text, nullable=False),
        sa.ForeignKeyConstraint(["source_id"], ["sources.id"]),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_documents_source_id", "documents", ["source_id"])
    op.create_table(
        "model_files",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("run_id", sa.Integer, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("content", sa.LargeBinary, nullable=False),
        sa.ForeignKeyConstraint(["run_id"], ["runs.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_model_files_run_id", "model_files", ["run_id"])
    op.create_table(
        "patterns",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("expression", sa.Text, nullable=False),
        sa.Column("label_id", sa.Integer, nullable=False),
        sa.ForeignKeyConstraint(["label_id"], ["labels.id"]),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_patterns_label_id", "patterns", ["label_id"])
    op.create_table(
        "terms",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("dictionary_id", sa.Integer, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("label_id", sa.Integer, nullable=False),
        sa.ForeignKeyConstraint(["dictionary_id"], ["dictionaries.id"]),
        sa.ForeignKeyConstraint(["label_id"], ["labels.id"]),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_terms_dictionary_id", "terms", ["dictionary_id"])
    op.create_index("ix_terms_label_id", "terms", ["label_id"])
    op.create_table(
        "sentences",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("document_id", sa.Integer, nullable=False),
        sa.Column("start", sa.Integer, nullable=False),
        sa.Column("done", sa.Boolean, server_default=sa.text("0"), nullable=False),
        sa.Column("epoch", sa.Integer, server_default=sa.text("0"), nullable=False),
        sa.Column("audit", sa.Boolean, server_default=sa.text("0"), nullable=False),
        sa.Column("excluded", sa.Boolean, server_default=sa.text("0"), nullable=False),
        sa.Column("note", sa.Text),
        sa.Column("text", sa.Text, nullable=False),
        sa.ForeignKeyConstraint(["document_id"], ["documents.id"]),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_sentences_document_id", "sentences", ["document_id"])
    op.create_index("ix_sentences_epoch", "sentences", ["epoch"])
    op.create_index(
        "ix_sentences_excluded", "sentences", ["id"], sqlite_where=sa.text("excluded = 1")
    )
    op.create_table(
        "automatic",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("sentence_id", sa.Integer, nullable=False),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("label_ids", sa.JSON, nullable=False),
        sa.Column("span_ids", sa.JSON, nullable=False),
        sa.Column("verdict", sa.Boolean),
        sa.ForeignKeyConstraint(["sentence_id"], ["sentences.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_automatic_sentence_id", "automatic", ["sentence_id"])
    op.create_table(
        "rejections",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("sentence_id", sa.Integer, nullable=False),
        sa.Column("start", sa.Integer, nullable=False),
        sa.Column("end", sa.Integer, nullable=False),
        sa.Column("label_id", sa.Integer, nullable=False),
        sa.ForeignKeyConstraint(["label_id"], ["labels.id"]),
        sa.ForeignKeyConstraint(["sentence_id"], ["sentences.id"]),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_rejections_label_id", "rejections", ["label_id"])
    op.create_index("ix_rejections_sentence_id", "rejections", ["sentence_id"])
    op.create_table(
        "spans",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("sentence_id", sa.Integer, nullable=False),
        sa.Column("start", sa.Integer, nullable=False),
        sa.Column("end", sa.Integer, nullable=False),
        sa.Column("label_id", sa.Integer, nullable=False),
        sa.Column("checked", sa.Boolean, server_default=sa.text("1"), nullable=False),
        sa.ForeignKeyConstraint(["label_id"], ["labels.id"]),
        sa.ForeignKeyConstraint(["sentence_id"], ["sentences.id"]),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_spans_label_id", "spans", ["label_id"])
    op.create_index("ix_spans_sentence_id", "spans", ["sentence_id"])
    op.create_table(
        "suggestions",
        sa.Column("sentence_id", sa.Integer, nullable=False),
        sa.Column("start", sa.Integer, nullable=False),
        sa.Column("end", sa.Integer, nullable=False),
        sa.Column("label_id", sa.Integer, nullable=False),
        sa.Column("confidence", sa.Float),
        sa.ForeignKeyConstraint(["label_id"], ["labels.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["sentence_id"], ["sentences.id"], ondelete="CASCADE"),
    )
    op.create_index("ix_suggestions_label_id", "suggestions", ["label_id"])
    op.create_index("ix_suggestions_sentence_id", "suggestions", ["sentence_id"])
    op.create_table(
        "taggings",
        sa.Column("sentence_id", sa.Integer, nullable=False),
        sa.Column("run_id", sa.Integer, nullable=False),
        sa.Column("uncertainty", sa.Float, nullable=False),
        sa.ForeignKeyConstraint(["sentence_id"], ["sentences.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("sentence_id"),
    )

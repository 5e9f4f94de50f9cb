"""The tables of a project file. A change here needs a migration."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    String,
    Table,
    Text,
    UniqueConstraint,
    text,
)
from sqlalchemy.schema import SchemaItem

from kinner.storage.database import entity_tables as entity_tables
from kinner.storage.database import relation_tables as relation_tables
from kinner.storage.database.table_parts import metadata as metadata
from kinner.storage.database.table_parts import numbered, parent, required

APPLICATION_ID = int.from_bytes(b"KNNR")
REVISION = "0004"


def _place(ondelete: str | None = None) -> list[SchemaItem]:
    """A labelled stretch of a sentence; offsets count from the sentence's start."""
    return [
        parent("sentence_id", "sentences", ondelete),
        required("start", Integer),
        required("end", Integer),
        parent("label_id", "labels", ondelete),
    ]


def _origin() -> Column[int]:
    """NULL stands for the file that the document was imported from."""
    return Column("origin_id", ForeignKey("origins.id"))


# Alembic's own table, declared here so that creating a project need not import Alembic.
revisions = Table("alembic_version", metadata, Column("version_num", String(32), primary_key=True))

settings = Table(
    "settings", metadata, Column("name", Text, primary_key=True), required("value", JSON)
)

# One import. It is written hidden, and shown, undone and redone by this one flag.
sources = numbered(
    "sources",
    required("name", Text),
    required("general", Boolean),
    required("hidden", Boolean),
    required("sentence_count", Integer, "0"),
    required("done_count", Integer, "0"),
)

labels = numbered(
    "labels",
    required("name", Text),
    required("general", Boolean),
    required("color", Text),
    Column("key", Text),
    required("guideline", Text, "''"),
    required("hidden", Boolean, "0"),  # came with an import that is unfinished or undone
    required("epoch", Integer),  # see annotations/known_labels.py
    required("map_chosen", Boolean, "0"),  # a general type: the user has set `maps_to`
    Column("maps_to", Integer),  # the id of the user's label, or NULL for "do not use"
    Column("merged_into", Integer),  # the id of the label that has its spans now
    Index("ix_labels_name", "name", "general", unique=True, sqlite_where=text("hidden = 0")),
)

# An epoch in which a label is unknown, although the label is older.
gaps = numbered("gaps", required("epoch", Integer), parent("label_id", "labels"))

documents = numbered(
    "documents",
    parent("source_id", "sources"),
    required("removed", Boolean, "0"),
    required("sentence_count", Integer),
    required("done_count", Integer),
    required("digest", Integer),  # of the text as imported
    Column("imprint", Integer),  # of the whole record as imported: text, labels and columns
    required("name", Text),
    Column("columns", Text),  # JSON
    required("text", Text),
)

# The digest of a document's text after each typo fix, by which an import knows it again.
corrections = numbered(
    "corrections", parent("document_id", "documents", "CASCADE"), required("digest", Integer)
)

sentences = numbered(
    "sentences",
    parent("document_id", "documents"),
    required("start", Integer),
    required("done", Boolean, "0"),
    Column("epoch", Integer, nullable=False, server_default=text("0"), index=True),
    required("audit", Boolean, "0"),
    required("excluded", Boolean, "0"),  # a general sentence that is never borrowed
    Column("note", Text),
    required("text", Text),
    Index("ix_sentences_excluded", "id", sqlite_where=text("excluded = 1")),
)

origins = numbered(
    "origins", required("maker", Text), required("name", Text), UniqueConstraint("maker", "name")
)

# The annotations. A row is changed in place, so other tables can refer to it.
spans = numbered("spans", *_place(), required("checked", Boolean, "1"), _origin())
rejections = numbered("rejections", *_place())
# Suggestions that no retrain can make again, such as a file's. Edits move them as they move spans.
outside_suggestions = numbered(
    "outside_suggestions", *_place("CASCADE"), Column("confidence", Float), _origin()
)

dictionaries = numbered("dictionaries", required("name", Text), required("enabled", Boolean, "1"))
terms = numbered(
    "terms",
    parent("dictionary_id", "dictionaries"),
    required("text", Text),
    parent("label_id", "labels"),
)
patterns = numbered("patterns", required("expression", Text), parent("label_id", "labels"))

# A sentence labelled from the dictionaries. Rows are in random order, which the audit follows.
automatic = numbered(
    "automatic",
    parent("sentence_id", "sentences", "CASCADE"),
    required("round", Integer),  # each labelling of the corpus has its own audit
    required("label_ids", JSON),  # the dictionaries' labels: unmarked text is `O` for these
    required("span_ids", JSON),  # the spans that it was given
    Column("verdict", Boolean),  # whether the user found them right; NULL: not audited
)

# A merge of a colleague's work, with the agreement as it was before anything was settled.
merges = numbered(
    "merges",
    required("name", Text),
    required("agreement", JSON),
    Column("round", JSON),  # who took part, their progress and agreement by pair
)
# A stretch that the colleague labelled differently. No foreign key to the sentence: a difference
# just lapses once no sentence has this id and digest. It holds none of the text.
differences = numbered(
    "differences",
    parent("merge_id", "merges"),
    required("sentence_id", Integer),
    required("digest", Integer),
    required("start", Integer),
    required("end", Integer),
    required("theirs", JSON),  # their spans, as [start, end, label id, checked, origin]
    required("settled", Boolean, "0"),
    Column("person", Text),  # whose version it is, where several files were merged at once
    Column("epoch", Integer),  # in which they finished the sentence; NULL: not done
)

history = numbered(
    "history",
    required("undone", Boolean, "0"),
    required("title", JSON),
    required("documents", JSON),
    required("steps", LargeBinary),
    required("continues", Boolean, "0"),  # one step of Undo together with the entry before it
    Index("ix_history_continues", "continues"),  # or counting steps would read through them all
)

runs = numbered(
    "runs",
    required("created", Float),
    required("pinned", Boolean, "0"),
    required("details", JSON),
)
model_files = numbered(
    "model_files",
    parent("run_id", "runs", "CASCADE"),
    required("name", Text),
    required("content", LargeBinary),
)

# What the project's model said: outside the history, and gone when its sentence's text changes.
taggings = Table(
    "taggings",
    metadata,
    Column("sentence_id", ForeignKey("sentences.id", ondelete="CASCADE"), primary_key=True),
    required("run_id", Integer),
    required("uncertainty", Float),
)
suggestions = Table("suggestions", metadata, *_place("CASCADE"), Column("confidence", Float))

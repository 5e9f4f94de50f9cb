"""The tables of a project file. A change here needs a migration."""

from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    UniqueConstraint,
    text,
)
from sqlalchemy.schema import SchemaItem

APPLICATION_ID = int.from_bytes(b"KNNR")
REVISION = "0002"

metadata = MetaData()


def _table(name: str, *items: SchemaItem) -> Table:
    # Ids are never reused, so undo can put a row back under its old one.
    key = Column("id", Integer, primary_key=True)
    return Table(name, metadata, key, *items, sqlite_autoincrement=True)


def _required(name: str, kind: Any, default: str | None = None) -> Column[Any]:
    return Column(name, kind, nullable=False, server_default=default and text(default))


def _parent(name: str, table: str, ondelete: str | None = None) -> Column[int]:
    return Column(name, ForeignKey(f"{table}.id", ondelete=ondelete), nullable=False, index=True)


def _place(ondelete: str | None = None) -> list[SchemaItem]:
    """A labelled stretch of a sentence; offsets count from the sentence's start."""
    return [
        _parent("sentence_id", "sentences", ondelete),
        _required("start", Integer),
        _required("end", Integer),
        _parent("label_id", "labels", ondelete),
    ]


def _origin() -> Column[int]:
    """NULL stands for the file that the document was imported from."""
    return Column("origin_id", ForeignKey("origins.id"))


# Alembic's own table, declared here so that creating a project need not import Alembic.
revisions = Table("alembic_version", metadata, Column("version_num", String(32), primary_key=True))

settings = Table(
    "settings", metadata, Column("name", Text, primary_key=True), _required("value", JSON)
)

# One import. It is written hidden, and shown, undone and redone by this one flag.
sources = _table(
    "sources",
    _required("name", Text),
    _required("general", Boolean),
    _required("hidden", Boolean),
    _required("sentence_count", Integer, "0"),
    _required("done_count", Integer, "0"),
)

labels = _table(
    "labels",
    _required("name", Text),
    _required("general", Boolean),
    _required("color", Text),
    Column("key", Text),
    _required("guideline", Text, "''"),
    _required("hidden", Boolean, "0"),  # came with an import that is unfinished or undone
    _required("epoch", Integer),  # see annotations/known_labels.py
    _required("map_chosen", Boolean, "0"),  # a general type: the user has set `maps_to`
    Column("maps_to", Integer),  # the id of the user's label, or NULL for "do not use"
    Column("merged_into", Integer),  # the id of the label that has its spans now
    Index("ix_labels_name", "name", "general", unique=True, sqlite_where=text("hidden = 0")),
)

# An epoch in which a label is unknown, although the label is older.
gaps = _table("gaps", _required("epoch", Integer), _parent("label_id", "labels"))

documents = _table(
    "documents",
    _parent("source_id", "sources"),
    _required("removed", Boolean, "0"),
    _required("sentence_count", Integer),
    _required("done_count", Integer),
    _required("digest", Integer),  # of the text as imported
    Column("imprint", Integer),  # of the whole record as imported: text, labels and columns
    _required("name", Text),
    Column("columns", Text),  # JSON
    _required("text", Text),
)

# The digest of a document's text after each typo fix, by which an import knows it again.
corrections = _table(
    "corrections", _parent("document_id", "documents", "CASCADE"), _required("digest", Integer)
)

sentences = _table(
    "sentences",
    _parent("document_id", "documents"),
    _required("start", Integer),
    _required("done", Boolean, "0"),
    Column("epoch", Integer, nullable=False, server_default=text("0"), index=True),
    _required("audit", Boolean, "0"),
    _required("excluded", Boolean, "0"),  # a general sentence that is never borrowed
    Column("note", Text),
    _required("text", Text),
    Index("ix_sentences_excluded", "id", sqlite_where=text("excluded = 1")),
)

origins = _table(
    "origins", _required("maker", Text), _required("name", Text), UniqueConstraint("maker", "name")
)

# The annotations. A row is changed in place, so other tables can refer to it.
spans = _table("spans", *_place(), _required("checked", Boolean, "1"), _origin())
rejections = _table("rejections", *_place())
# Suggestions that no retrain can make again, such as a file's. Edits move them as they move spans.
outside_suggestions = _table(
    "outside_suggestions", *_place("CASCADE"), Column("confidence", Float), _origin()
)

dictionaries = _table("dictionaries", _required("name", Text), _required("enabled", Boolean, "1"))
terms = _table(
    "terms",
    _parent("dictionary_id", "dictionaries"),
    _required("text", Text),
    _parent("label_id", "labels"),
)
patterns = _table("patterns", _required("expression", Text), _parent("label_id", "labels"))

# A sentence labelled from the dictionaries. Rows are in random order, which the audit follows.
automatic = _table(
    "automatic",
    _parent("sentence_id", "sentences", "CASCADE"),
    _required("round", Integer),  # each labelling of the corpus has its own audit
    _required("label_ids", JSON),  # the dictionaries' labels: unmarked text is `O` for these
    _required("span_ids", JSON),  # the spans that it was given
    Column("verdict", Boolean),  # whether the user found them right; NULL: not audited
)

# A merge of a colleague's work, with the agreement as it was before anything was settled.
merges = _table(
    "merges",
    _required("name", Text),
    _required("agreement", JSON),
    Column("round", JSON),  # who took part, their progress and agreement by pair
)
# A stretch that the colleague labelled differently. No foreign key to the sentence: a difference
# just lapses once no sentence has this id and digest. It holds none of the text.
differences = _table(
    "differences",
    _parent("merge_id", "merges"),
    _required("sentence_id", Integer),
    _required("digest", Integer),
    _required("start", Integer),
    _required("end", Integer),
    _required("theirs", JSON),  # their spans, as [start, end, label id, checked, origin]
    _required("settled", Boolean, "0"),
    Column("person", Text),  # whose version it is, where several files were merged at once
    Column("epoch", Integer),  # in which they finished the sentence; NULL: not done
)

history = _table(
    "history",
    _required("undone", Boolean, "0"),
    _required("title", JSON),
    _required("documents", JSON),
    _required("steps", LargeBinary),
    _required("continues", Boolean, "0"),  # one step of Undo together with the entry before it
    Index("ix_history_continues", "continues"),  # or counting steps would read through them all
)

runs = _table(
    "runs",
    _required("created", Float),
    _required("pinned", Boolean, "0"),
    _required("details", JSON),
)
model_files = _table(
    "model_files",
    _parent("run_id", "runs", "CASCADE"),
    _required("name", Text),
    _required("content", LargeBinary),
)

# What the project's model said: outside the history, and gone when its sentence's text changes.
taggings = Table(
    "taggings",
    metadata,
    Column("sentence_id", ForeignKey("sentences.id", ondelete="CASCADE"), primary_key=True),
    _required("run_id", Integer),
    _required("uncertainty", Float),
)
suggestions = Table("suggestions", metadata, *_place("CASCADE"), Column("confidence", Float))

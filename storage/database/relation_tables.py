"""The tables of relations, attributes and fragments. A change here needs a migration."""

from sqlalchemy import JSON, Boolean, Column, Float, ForeignKey, Integer, Table, Text
from sqlalchemy.schema import SchemaItem

from kinner.storage.database.table_parts import metadata, numbered, parent, required

HEAD_PLACE = ("sentence_id", "start", "end", "label_id")
TAIL_PLACE = tuple(f"tail_{name}" for name in HEAD_PLACE)


def _between_places() -> list[SchemaItem]:
    """A relation whose ends need not be spans. Offsets count from each end's sentence."""
    items: list[SchemaItem] = [parent("type_id", "relation_types")]
    for sentence, start, end, label in (HEAD_PLACE, TAIL_PLACE):
        items += (parent(sentence, "sentences", "CASCADE"), parent(label, "labels", "CASCADE"))
        items += (required(start, Integer), required(end, Integer))
    return [*items, Column("confidence", Float)]


# Types are hidden and never deleted, as labels are. An empty list of label ids stands for any.
relation_types = numbered(
    "relation_types",
    required("name", Text),
    required("hidden", Boolean),
    Column("key", Text),
    required("directed", Boolean, "1"),
    required("heads", JSON, "'[]'"),
    required("tails", JSON, "'[]'"),
)
relations = numbered(
    "relations",
    parent("head_id", "spans", "CASCADE"),
    parent("tail_id", "spans", "CASCADE"),
    parent("type_id", "relation_types"),
    required("checked", Boolean),
    Column("origin_id", ForeignKey("origins.id")),
)
# A sentence that is done for these relation types.
relation_marks = numbered(
    "relation_marks", parent("sentence_id", "sentences", "CASCADE"), required("type_ids", JSON)
)
# What a file suggested, and what the user has rejected. Edits move them as they move spans.
relation_proposals = numbered(
    "relation_proposals",
    *_between_places(),
    required("rejected", Boolean),
    Column("origin_id", ForeignKey("origins.id")),
)
# What the project's model said: outside the history, and gone when its sentence's text changes.
relation_suggestions = Table(
    "relation_suggestions", metadata, *_between_places(), parent("run_id", "runs", "CASCADE")
)

attribute_types = numbered(
    "attribute_types",
    required("name", Text),
    required("hidden", Boolean),
    required("choices", JSON, "'[]'"),
    required("labels", JSON, "'[]'"),
)
attributes = numbered(
    "attributes",
    parent("span_id", "spans", "CASCADE"),
    parent("type_id", "attribute_types"),
    required("value", Text),
)
# Offsets count from the sentence's start.
fragments = numbered(
    "fragments",
    parent("span_id", "spans", "CASCADE"),
    required("start", Integer),
    required("end", Integer),
)

# What a brat file held, to be written back while its spans stand.
brat_ids = numbered("brat_ids", parent("span_id", "spans", "CASCADE"), required("name", Text))
brat_lines = numbered(
    "brat_lines", parent("document_id", "documents", "CASCADE"), required("lines", JSON)
)

"""The tables of what the user has decided about entities. A change here needs a migration.

An entity about which nothing was decided has no row: it is the mentions of one name and label.
"""

from sqlalchemy import Boolean, Text

from kinner.storage.database.table_parts import numbered, parent, required

entities = numbered(
    "entities",
    parent("label_id", "labels"),
    required("name", Text, "''"),  # empty: none was chosen
    required("note", Text, "''"),
    required("outside_id", Text, "''"),
)
# Where two entities have one name, a mention without a link belongs to the older row's entity.
aliases = numbered(
    "aliases",
    parent("entity_id", "entities", "CASCADE"),
    required("text", Text),
    required("listed", Boolean, "0"),  # it came from the user's own register
)
links = numbered(
    "links", parent("span_id", "spans", "CASCADE"), parent("entity_id", "entities", "CASCADE")
)
# Two names that are not proposed as aliases again.
distinct_names = numbered(
    "distinct_names",
    parent("label_id", "labels"),
    required("first", Text),
    required("second", Text),
)
# A name that is never suggested with this label.
banned_names = numbered("banned_names", parent("label_id", "labels"), required("text", Text))

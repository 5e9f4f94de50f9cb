"""Reading and editing labels.

A label's row is only ever hidden, never deleted, because rows outside the history refer to it:
a model's suggestions and the spans of an import that was undone.
"""

from collections import Counter
from collections.abc import Mapping
from itertools import chain, cycle, islice
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from kinner.core.messages import Message, UserError
from kinner.core.values import Label
from kinner.storage.database.rows import among, visible
from kinner.storage.database.schema import (
    documents,
    labels,
    patterns,
    rejections,
    sentences,
    spans,
    terms,
)
from kinner.storage.database.undo_history import Edit, Row, editing
from kinner.storage.documents.loading import BATCH_IDS, id_batches, sentence_ids
from kinner.storage.project import Project

COLORS = (
    *("#3b82f6", "#f59e0b", "#10b981", "#ec4899", "#8b5cf6", "#06b6d4"),
    *("#ef4444", "#84cc16", "#f97316", "#6366f1", "#14b8a6", "#a16207"),
)
KEYS = "1234567890QWERTYUPSDGHJLZCVM"  # commands have the other letters
MAX_NAME_LENGTH = 60


class Usage(NamedTuple):
    spans: int
    rules: int  # dictionary terms and patterns


def list_labels(project: Project, *, general: bool = False) -> list[Label]:
    query = select(labels.c.id, labels.c.name, labels.c.color, labels.c.key, labels.c.guideline)
    query = query.where(labels.c.general == general, ~labels.c.hidden).order_by(labels.c.id)
    with project.read() as connection:
        return [Label(*row) for row in connection.execute(query)]


def label_ids(connection: Connection) -> dict[str, int]:
    """The user's labels by name."""
    query = select(labels.c.name, labels.c.id).where(~labels.c.general, ~labels.c.hidden)
    return dict(connection.execute(query).all())


def current_epoch(connection: Connection) -> int:
    """The epoch of a sentence that is done now: every label there is is known in it."""
    own = (~labels.c.general, ~labels.c.hidden)
    return connection.scalar(select(func.max(labels.c.epoch)).where(*own)) or 0


def fresh_epoch(connection: Connection) -> int:
    """An epoch later than any sentence's, also after the newest label was deleted."""
    newest = (select(func.max(table.c.epoch)) for table in (labels, sentences))
    return max(connection.scalar(query) or 0 for query in newest) + 1


def new_label_row(connection: Connection, name: str, *, general: bool = False) -> Row:
    """A label with the first colour and key that are free."""
    query = select(labels.c.color, labels.c.key).where(labels.c.general == general)
    taken = connection.execute(query.where(labels.c.color != "")).all()
    colors, keys = {row.color for row in taken}, {row.key for row in taken}
    free = (color for color in COLORS if color not in colors)
    return {
        "name": name,
        "general": general,
        "color": next(chain(free, islice(cycle(COLORS), len(taken), None))),
        "key": None if general else next((key for key in KEYS if key not in keys), None),
        "epoch": fresh_epoch(connection),
    }


def proposed_label(project: Project) -> Label:
    """A nameless label with the colour and key that the next one would get."""
    with project.read() as connection:
        row = new_label_row(connection, "")
    return Label(0, "", row["color"], row["key"], "")


def label_id(connection: Connection, name: str) -> int:
    if (found := label_ids(connection).get(name)) is None:
        raise UserError("There is no label named {name}.", name=name)
    return found


def add_label(project: Project, name: str, **details: str | None) -> None:
    """`details` may set `color`, `key` and `guideline`."""
    with editing(project, Message("Add the label {name}", name=name.strip())) as edit:
        create_label(edit, name, **details)


def add_labels(project: Project, guidelines: Mapping[str, str]) -> None:
    """Add those of a template's labels that the project lacks."""
    with editing(project, Message("Add labels from a template")) as edit:
        for name in [name for name in guidelines if name not in label_ids(edit.connection)]:
            create_label(edit, name, guideline=guidelines[name])


def create_label(edit: Edit, name: str, **details: str | None) -> int:
    name = _free_name(edit.connection, name)
    query = select(labels.c.id).where(labels.c.name == name, ~labels.c.general)
    id_ = edit.connection.scalar(query)
    if id_ is None:
        blank = {"name": name, "general": False, "hidden": True, "color": "", "epoch": 0}
        id_ = edit.connection.scalar(labels.insert().values(blank).returning(labels.c.id))
    row = new_label_row(edit.connection, name) | details
    _release_key(edit, row["key"])
    edit.update(labels, labels.c.id == id_, hidden=False, **row)
    return int(id_ or 0)


def change_label(project: Project, old_name: str, /, **details: str | None) -> None:
    """`details` may set `name`, `color`, `key` and `guideline`. A key moves from its last label."""
    name = (details.pop("name", old_name) or "").strip()
    title = Message("Edit the label {name}", name=name)
    if name != old_name:
        title = Message("Rename {old} to {new}", old=old_name, new=name)
    with editing(project, title) as edit:
        id_ = label_id(edit.connection, old_name)
        if name != old_name:
            details["name"] = _free_name(edit.connection, name)
        _release_key(edit, details.get("key"), but=id_)
        edit.update(labels, labels.c.id == id_, **details)


def usage(project: Project, name: str) -> Usage:
    with project.read() as connection:
        id_ = label_id(connection, name)
        count = select(func.count())
        shown = count.select_from(spans.join(sentences).join(documents)).where(visible())
        marked, *rules = (
            connection.scalar(query.where(table.c.label_id == id_)) or 0
            for table, query in ((spans, shown), (terms, count), (patterns, count))
        )
    return Usage(marked, sum(rules))


def span_counts(project: Project) -> dict[int, int]:
    """By label id."""
    query = select(spans.c.label_id, func.count()).select_from(
        spans.join(sentences).join(documents)
    )
    counts: Counter[int] = Counter()
    for batch in id_batches(project, spans, 10 * BATCH_IDS):
        with project.read() as connection:
            found = connection.execute(query.where(batch, visible()).group_by(spans.c.label_id))
            counts.update(dict(found.all()))
    return counts


def delete_label(project: Project, name: str) -> None:
    with editing(project, Message("Delete the label {name}", name=name)) as edit:
        id_ = label_id(edit.connection, name)
        _touch_documents(edit, id_)
        for table in (spans, rejections, terms, patterns):
            edit.delete(table, table.c.label_id == id_)
        edit.update(labels, labels.c.maps_to == id_, maps_to=None, map_chosen=False)
        _retire(edit, id_)


def merge_labels(project: Project, name: str, into: str) -> None:
    if name == into:
        raise UserError("Choose another label to merge {name} into.", name=name)
    with editing(project, Message("Merge {name} into {other}", name=name, other=into)) as edit:
        source, target = (label_id(edit.connection, each) for each in (name, into))
        _touch_documents(edit, source)
        if edit.documents:  # where either was unknown, so is their union
            both = select(func.max(labels.c.epoch)).where(labels.c.id.in_((source, target)))
            edit.update(labels, labels.c.id == target, epoch=edit.connection.scalar(both))
        edit.delete(rejections, rejections.c.label_id == source)
        edit.delete(spans, among(spans.c.id, _doubles(edit.connection, source, target)))
        for table in (spans, terms, patterns):
            edit.update(table, table.c.label_id == source, label_id=target)
        edit.update(labels, labels.c.maps_to == source, maps_to=target)
        _retire(edit, source)


def unchecked_ids(project: Project, name: str) -> list[int]:
    """The sentences that were done before this label existed."""
    epoch = select(labels.c.epoch).where(labels.c.name == name, ~labels.c.general, ~labels.c.hidden)
    return sentence_ids(project, sentences.c.done, sentences.c.epoch < epoch.scalar_subquery())


def unchecked_counts(project: Project) -> dict[str, int]:
    """The size of `unchecked_ids` for each label that has any."""
    query = select(sentences.c.epoch, func.count()).join(documents).where(visible())
    own = select(labels.c.name, labels.c.epoch).where(~labels.c.general, ~labels.c.hidden)
    with project.read() as connection:
        late = query.where(sentences.c.done, sentences.c.epoch < current_epoch(connection))
        done = connection.execute(late.group_by(sentences.c.epoch)).all()
        counts = {
            name: sum(count for at, count in done if at < epoch)
            for name, epoch in connection.execute(own)
        }
    return {name: count for name, count in counts.items() if count}


def none_missed(project: Project, name: str) -> None:
    """Take the done sentences as complete for a label that came after them."""
    with editing(project, Message("Confirm that no {name} was missed", name=name)) as edit:
        edit.update(labels, labels.c.id == label_id(edit.connection, name), epoch=0)


def _free_name(connection: Connection, name: str) -> str:
    name = " ".join(name.split())
    if not name:
        raise UserError("A label needs a name.")
    if len(name) > MAX_NAME_LENGTH:
        raise UserError("A label's name may have {limit} characters.", limit=MAX_NAME_LENGTH)
    if name in label_ids(connection):
        raise UserError("There is already a label named {name}.", name=name)
    return name


def _release_key(edit: Edit, key: str | None, but: int = 0) -> None:
    if key is not None:
        edit.update(labels, labels.c.key == key, labels.c.id != but, key=None)


def _touch_documents(edit: Edit, id_: int) -> None:
    for table in (spans, rejections):
        query = select(sentences.c.document_id).join(table).where(table.c.label_id == id_)
        edit.documents.update(edit.connection.scalars(query))


def _doubles(connection: Connection, source: int, target: int) -> list[int]:
    """The spans of one label that have a twin of the other."""
    place = spans.c["sentence_id", "start", "end"]
    taken = set(connection.execute(select(*place).where(spans.c.label_id == target)))
    rows = connection.execute(select(spans.c.id, *place).where(spans.c.label_id == source))
    return [row[0] for row in rows if row[1:] in taken]


def _retire(edit: Edit, id_: int) -> None:
    """It gives up its name, so that a later label of that name starts afresh."""
    edit.update(labels, labels.c.id == id_, hidden=True, name=f"\n{id_}", key=None, color="")

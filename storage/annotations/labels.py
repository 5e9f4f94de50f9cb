"""Reading and editing labels.

A label's row is only ever hidden, never deleted, because rows outside the history refer to it:
models, suggestions and the spans of an import that was undone.
"""

from collections import Counter
from collections.abc import Mapping
from itertools import chain, cycle, islice
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, func, select

from kinner.core.messages import Message, UserError
from kinner.core.values import Label
from kinner.storage.annotations.following import hand_over
from kinner.storage.annotations.known_labels import (
    OWN,
    UnknownLabels,
    current_epoch,
    fresh_epoch,
    lacks_label,
    merge_known,
    set_known,
)
from kinner.storage.database.rows import among, visible
from kinner.storage.database.schema import (
    documents,
    gaps,
    labels,
    patterns,
    rejections,
    sentences,
    spans,
    terms,
)
from kinner.storage.database.undo_history import Edit, Row, editing
from kinner.storage.documents.loading import BATCH_IDS, id_batches, label_names, sentence_ids
from kinner.storage.project import Project

# Far apart also without one of the three kinds of cone.
COLORS = (
    *("#3388ee", "#aa8800", "#ee66aa", "#88cc66", "#4444cc", "#00ccff"),
    *("#aa0099", "#bbcc00", "#ffaaaa", "#778855", "#884455", "#116600"),
)
KEYS = "1234567890QWERTYUPSDGHJLZCVM"  # commands have the other letters
MAX_NAME_LENGTH = 60


class Usage(NamedTuple):
    spans: int
    rules: int  # dictionary terms and patterns


def list_labels(project: Project, *, general: bool = False) -> list[Label]:
    """The user's labels or the general corpus's, oldest first."""
    query = select(labels.c.id, labels.c.name, labels.c.color, labels.c.key, labels.c.guideline)
    query = query.where(labels.c.general == general, ~labels.c.hidden).order_by(labels.c.id)
    with project.read() as connection:
        return [Label(*row) for row in connection.execute(query)]


def label_ids(connection: Connection) -> dict[str, int]:
    """The user's labels by name."""
    query = select(labels.c.name, labels.c.id).where(OWN)
    return dict(connection.execute(query).all())


def names_today(project: Project, ids: Mapping[str, int]) -> dict[str, str | None]:
    """What the labels that had these names and ids are called now; None for a deleted one."""
    with project.read() as connection:
        names = label_names(connection)
    return {name: names.get(id_) for name, id_ in ids.items()}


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
    """The id of one of the user's labels."""
    if (found := label_ids(connection).get(name)) is None:
        raise UserError("There is no label named {name}.", name=name)
    return found


def add_label(project: Project, name: str, **details: str | None) -> None:
    """Add a label. `details` may set `color`, `key` and `guideline`."""
    with editing(project, Message("Add the label {name}", name=name.strip())) as edit:
        create_label(edit, name, **details)


def add_labels(project: Project, guidelines: Mapping[str, str]) -> None:
    """Add those of a template's labels that the project lacks."""
    with editing(project, Message("Add labels from a template")) as edit:
        for name in [name for name in guidelines if name not in label_ids(edit.connection)]:
            create_label(edit, name, guideline=guidelines[name])


def create_label(edit: Edit, name: str, **details: str | None) -> int:
    """Add a label within an edit, and return its id."""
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
    """Set a label's `name`, `color`, `key` or `guideline`. A key moves from its last label."""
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
    """How many spans and rules have a label."""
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
    """The number of the user's spans, by label id."""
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
    """Delete a label with its spans and rules. Its suggestions are no longer shown."""
    with editing(project, Message("Delete the label {name}", name=name)) as edit:
        id_ = label_id(edit.connection, name)
        _touch_documents(edit, id_)
        for table in (spans, rejections, terms, patterns):
            edit.delete(table, table.c.label_id == id_)
        edit.update(labels, labels.c.maps_to == id_, maps_to=None, map_chosen=False)
        _retire(edit, id_)


def merge_labels(project: Project, name: str, into: str) -> None:
    """Give all that a label has to another. Its suggestions are read as the other's from now on."""
    if name == into:
        raise UserError("Choose another label to merge {name} into.", name=name)
    with editing(project, Message("Merge {name} into {other}", name=name, other=into)) as edit:
        source, target = (label_id(edit.connection, each) for each in (name, into))
        _touch_documents(edit, source)
        if edit.documents:
            merge_known(edit, source, target)
        _merge_places(edit, source, target)
        for table in (spans, rejections, terms, patterns):
            edit.update(table, table.c.label_id == source, label_id=target)
        edit.update(labels, labels.c.maps_to == source, maps_to=target)
        followers = (labels.c.id == source) | (labels.c.merged_into == source)
        edit.update(labels, followers, merged_into=target)
        _retire(edit, source)


def unchecked_ids(project: Project, name: str) -> list[int]:
    """The done sentences that were not checked for this label."""
    return sentence_ids(project, sentences.c.done, lacks_label(labels.c.name == name))


def unchecked_counts(project: Project) -> dict[str, int]:
    """The size of `unchecked_ids` for each label that has any."""
    epoch = sentences.c.epoch
    query = select(epoch, func.count()).join(documents).where(visible(), sentences.c.done)
    with project.read() as connection:
        now, unknown_at = current_epoch(connection), UnknownLabels(connection)
        gapped = select(gaps.c.epoch).join(labels).where(OWN, gaps.c.epoch >= now)
        done = [
            row
            for late in (epoch < now, epoch.in_(gapped))  # apart, each can use the index
            for row in connection.execute(query.where(late).group_by(epoch))
        ]
        names = label_ids(connection)
    counts = {name: sum(count for at, count in done if name in unknown_at[at]) for name in names}
    return {name: count for name, count in counts.items() if count}


def none_missed(project: Project, name: str) -> None:
    """Take the done sentences as complete for a label that they were not checked for."""
    with editing(project, Message("Confirm that no {name} was missed", name=name)) as edit:
        set_known(edit, label_id(edit.connection, name))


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


def _merge_places(edit: Edit, source: int, target: int) -> None:
    """Leave one span or one rejection where the two labels meet. A checked span goes first."""

    def places(table: Table, *where: ColumnElement[bool]) -> dict[tuple[int, ...], int]:
        rows = select(*table.c["id", "sentence_id", "start", "end"]).where(*where)
        return {tuple(place): id_ for id_, *place in edit.connection.execute(rows)}

    marked = [places(spans, spans.c.label_id == id_) for id_ in (source, target)]
    checked = places(spans, spans.c.label_id == target, spans.c.checked)
    heirs = {
        marked[it not in checked][it]: marked[it in checked][it]
        for it in marked[0].keys() & marked[1].keys()
    }
    hand_over(edit, heirs)
    edit.delete(spans, among(spans.c.id, heirs))
    taken = {*marked[0], *marked[1], *places(rejections, rejections.c.label_id == target)}
    refused = places(rejections, rejections.c.label_id == source)
    edit.delete(rejections, among(rejections.c.id, (refused[it] for it in taken & refused.keys())))


def _retire(edit: Edit, id_: int) -> None:
    """It gives up its name, so that a later label of that name starts afresh."""
    edit.update(labels, labels.c.id == id_, hidden=True, name=f"\n{id_}", key=None, color="")

"""Reading and creating labels."""

from itertools import chain, cycle, islice

from sqlalchemy import Connection, func, select

from kinner.core.messages import Message, UserError
from kinner.core.values import Label
from kinner.storage.history import Row, editing
from kinner.storage.project import Project
from kinner.storage.schema import labels, sentences

COLORS = (
    *("#3b82f6", "#f59e0b", "#10b981", "#ec4899", "#8b5cf6", "#06b6d4"),
    *("#ef4444", "#84cc16", "#f97316", "#6366f1", "#14b8a6", "#a16207"),
)
KEYS = "1234567890"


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
    taken = connection.execute(query).all()
    colors, keys = {row.color for row in taken}, {row.key for row in taken}
    free = (color for color in COLORS if color not in colors)
    return {
        "name": name,
        "general": general,
        "color": next(chain(free, islice(cycle(COLORS), len(taken), None))),
        "key": None if general else next((key for key in KEYS if key not in keys), None),
        "epoch": fresh_epoch(connection),
    }


def add_label(project: Project, name: str, **details: str | None) -> None:
    """`details` may set `color`, `key` and `guideline`."""
    name = name.strip()
    if not name:
        raise UserError("A label needs a name.")
    with editing(project, Message("Add the label {name}", name=name)) as edit:
        if name in label_ids(edit.connection):
            raise UserError("There is already a label named {name}.", name=name)
        row = new_label_row(edit.connection, name) | details
        same_name = (labels.c.name == name, ~labels.c.general)
        if edit.connection.scalar(select(labels.c.id).where(*same_name)):
            edit.update(labels, *same_name, hidden=False, **row)
        else:
            edit.insert(labels, [row])

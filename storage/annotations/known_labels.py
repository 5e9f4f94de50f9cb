"""For which labels a done sentence is complete.

Sentences that know the same labels share an *epoch*. A label is unknown in the epochs before its
own, so adding one rewrites no sentence, and in those where it has a *gap*. An epoch with gaps is
never a label's own.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable

from sqlalchemy import ColumnElement, Connection, func, select

from kinner.storage.database.schema import gaps, labels, sentences
from kinner.storage.database.undo_history import Edit

OWN = ~labels.c.general & ~labels.c.hidden  # the condition for the user's labels
_EPOCHS = select(*labels.c["id", "name", "epoch"]).where(OWN)
_GAPS = select(gaps.c.epoch, gaps.c.label_id)


class UnknownLabels(dict[int, frozenset[str]]):
    """The names of the labels that are unknown in each epoch."""

    def __init__(self, connection: Connection) -> None:
        self._labels = connection.execute(_EPOCHS).all()
        self._gaps: dict[int, set[int]] = defaultdict(set)
        for epoch, label_id in connection.execute(_GAPS):
            self._gaps[epoch].add(label_id)

    def __missing__(self, epoch: int) -> frozenset[str]:
        missing = self._gaps[epoch]
        self[epoch] = frozenset(
            name for id_, name, since in self._labels if since > epoch or id_ in missing
        )
        return self[epoch]


def lacks_label(*which: ColumnElement[bool]) -> ColumnElement[bool]:
    """The condition on `sentences` that one of the user's labels, or of `which`, is unknown."""
    newest = select(func.ifnull(func.max(labels.c.epoch), 0)).where(OWN, *which).correlate(None)
    gapped = select(gaps.c.epoch).join(labels).where(OWN, *which).correlate(None)
    # `+ 0` keeps SQLite from walking the index on epoch anew for each batch of sentences.
    epoch = sentences.c.epoch + 0
    return (epoch < newest.scalar_subquery()) | epoch.in_(gapped)


def unsettled() -> ColumnElement[bool]:
    """The condition on `sentences` for those that may still have an entity unmarked."""
    return ~sentences.c.done | lacks_label()


def current_epoch(connection: Connection) -> int:
    """The epoch of a sentence that is done now: every label there is is known in it."""
    return connection.scalar(select(func.max(labels.c.epoch)).where(OWN)) or 0


def fresh_epoch(connection: Connection) -> int:
    """An epoch later than any in use, also after the newest label was deleted."""
    newest = (select(func.max(table.c.epoch)) for table in (labels, sentences, gaps))
    return max(connection.scalar(query) or 0 for query in newest) + 1


def epoch_without(edit: Edit, unknown: Collection[str]) -> int:
    """An epoch in which just these of the user's labels are unknown."""
    ids = [id_ for id_, name, _ in edit.connection.execute(_EPOCHS) if name in unknown]
    if not ids:
        return current_epoch(edit.connection)
    epoch = fresh_epoch(edit.connection)
    edit.insert(gaps, [{"epoch": epoch, "label_id": id_} for id_ in ids])
    return epoch


def set_known(edit: Edit, label_id: int, since: int = 0, but: Iterable[int] = ()) -> None:
    """Make a label known from the epoch `since` on, with gaps at the epochs `but`."""
    edit.update(labels, labels.c.id == label_id, epoch=since)
    edit.delete(gaps, gaps.c.label_id == label_id)
    edit.insert(gaps, [{"epoch": epoch, "label_id": label_id} for epoch in but])


def merge_known(edit: Edit, source: int, target: int) -> None:
    """Say where `target` is known, now that it takes in the spans of `source`.

    That is where both were known. But two labels that each came with a file that lacked the other
    are two names for one thing, which is known where either was.
    """
    since = {id_: epoch for id_, _, epoch in edit.connection.execute(_EPOCHS)}
    older, newer = sorted((source, target), key=since.__getitem__)
    rows = edit.connection.execute(_GAPS).all()
    old_gaps, new_gaps = ({at for at, id_ in rows if id_ == it} for it in (older, newer))
    neither = {epoch for epoch in old_gaps if epoch < since[newer] or epoch in new_gaps}
    if neither != old_gaps:
        set_known(edit, target, since[older], neither)
    else:
        set_known(edit, target, since[newer], old_gaps | new_gaps)

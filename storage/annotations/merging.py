"""Storing a colleague's work, and the differences that the user has yet to settle."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from kinner.core.messages import Message, UserError
from kinner.core.teamwork.agreement import Agreement, Score
from kinner.core.teamwork.merging import Choice, Difference, Stretch, reconcile
from kinner.core.values import Document, Sentence, Span, overlap
from kinner.storage.annotations.labels import create_label, current_epoch, label_ids
from kinner.storage.database.rows import among, visible
from kinner.storage.database.schema import differences, labels, merges, rejections, sentences, spans
from kinner.storage.database.undo_history import Edit, Row, editing
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.loading import load_sentences
from kinner.storage.documents.records import digest
from kinner.storage.project import Project

_BATCH_DOCUMENTS = 500


class Merge(NamedTuple):
    id: int
    name: str
    agreement: Agreement


def store_merge(
    project: Project,
    name: str,
    agreement: Agreement,
    new_labels: Mapping[str, str],
    versions: Sequence[Sentence],
    new: Sequence[Document],
) -> None:
    """One undoable edit. `new_labels` gives the guideline of each label that the user lacks."""

    def merge(edit: Edit) -> None:
        for label, guideline in new_labels.items():
            if label not in label_ids(edit.connection):
                create_label(edit, label, guideline=guideline)
        stored = [agreement.sentences, [list(score) for score in agreement.scores]]
        [merge_id] = edit.insert(merges, [{"name": name, "agreement": stored}])
        _record(edit, merge_id, name, _take_over(edit, versions))

    title = Message("Merge {name}", name=name)
    if new:
        batches = (new[i : i + _BATCH_DOCUMENTS] for i in range(0, len(new), _BATCH_DOCUMENTS))
        import_documents(project, name, batches, title=title, also=merge)
    else:
        with editing(project, title) as edit:
            merge(edit)


def list_merges(project: Project) -> list[Merge]:
    """Newest first."""
    with project.read() as connection:
        rows = connection.execute(select(merges).order_by(merges.c.id.desc())).all()
    return [
        Merge(id_, name, Agreement(size, [Score(*score) for score in scores]))
        for id_, name, (size, scores) in rows
    ]


def open_differences(project: Project, merge_id: int) -> list[Difference]:
    with project.read() as connection:
        return _load(connection, differences.c.merge_id == merge_id)


def settle(project: Project, difference_id: int, choice: Choice) -> None:
    """Only `Choice.THEIRS` removes spans of the user's: those of the difference, undoably."""
    with editing(project, Message("Settle a difference")) as edit:
        found = _load(edit.connection, differences.c.id == difference_id)
        if not found:
            raise UserError("The sentence has changed, so this difference is gone.")
        difference, ids = found[0], label_ids(edit.connection)
        mine = difference.mine
        edit.documents.add(mine.document_id)
        if choice is Choice.THEIRS:
            for row in _rows(mine, difference.only_mine, ids):
                edit.delete(spans, *(spans.c[name] == value for name, value in row.items()))
        offered = difference.only_theirs
        if choice is Choice.MINE:
            refused = [span for span in offered if span not in mine.rejected]
            edit.insert(rejections, _rows(mine, refused, ids))
        else:
            edit.insert(spans, [row | {"checked": True} for row in _rows(mine, offered, ids)])
        edit.update(differences, differences.c.id == difference_id, settled=True)


def _take_over(edit: Edit, versions: Sequence[Sentence]) -> list[Row]:
    """Add what is undisputed, and return the rest as rows of `differences`."""
    connection = edit.connection
    own = _sentences(connection, (version.id for version in versions))
    ids, now = label_ids(connection), current_epoch(connection)
    query = select(labels.c.name, labels.c.epoch).where(among(labels.c.id, ids.values()))
    epochs = dict(connection.execute(query).all())
    added: list[Row] = []
    disputed: list[Row] = []
    finished, noted, seen = [], [], []
    for theirs in versions:
        mine = own.get(theirs.id)
        if mine is None or mine.text != theirs.text:
            raise UserError("Your text has changed since it was compared. Merge the file again.")
        outcome = reconcile(mine, theirs)
        for span, row in zip(outcome.add, _rows(mine, outcome.add, ids), strict=True):
            added.append(row | {"checked": span not in theirs.unchecked})
        if outcome.done:
            epoch = min((epochs[name] - 1 for name in theirs.unknown if name in ids), default=now)
            finished.append({"id": mine.id, "done": True, "epoch": epoch})
        if not mine.done and (outcome.add or outcome.done):
            seen.append(mine.id)
        if mine.note is None and theirs.note is not None:
            noted.append({"id": mine.id, "note": theirs.note})
        edit.documents.add(mine.document_id)
        version = sorted(
            [it.start, it.end, ids[it.label], it not in theirs.unchecked] for it in theirs.spans
        )
        place = {"sentence_id": mine.id, "digest": digest(mine.text), "theirs": version}
        disputed += (place | stretch._asdict() for stretch in outcome.disputed)
    edit.insert(spans, added)
    edit.update_each(sentences, finished)
    edit.update_each(sentences, noted)
    # They may have seen suggestions, so these sentences no longer serve as a blind audit.
    edit.update(sentences, among(sentences.c.id, seen), audit=False)
    return disputed


def _record(edit: Edit, merge_id: int, name: str, disputed: list[Row]) -> None:
    """A file that is merged again replaces its open differences, and repeats no settled one."""

    def key(row: Mapping[Any, Any]) -> str:
        stretch = Stretch(row["start"], row["end"])
        theirs = [it[:3] for it in row["theirs"] if overlap(Stretch(*it[:2]), stretch)]
        return str((row["sentence_id"], row["digest"], stretch, theirs))

    earlier = select(merges.c.id).where(merges.c.name == name)
    again = among(differences.c.sentence_id, {row["sentence_id"] for row in disputed})
    edit.delete(differences, differences.c.merge_id.in_(earlier), again, ~differences.c.settled)
    rows = edit.connection.execute(select(differences).where(again, differences.c.settled))
    settled = set(map(key, rows.mappings()))
    fresh = (row for row in disputed if key(row) not in settled)
    edit.insert(differences, [row | {"merge_id": merge_id, "settled": False} for row in fresh])


def _load(connection: Connection, *where: Any) -> list[Difference]:
    query = select(differences).where(~differences.c.settled, *where).order_by(differences.c.id)
    rows = connection.execute(query).all()
    own = _sentences(connection, (row.sentence_id for row in rows))
    names = {id_: name for name, id_ in label_ids(connection).items()}
    found = []
    for row in rows:
        mine = own.get(row.sentence_id)
        if mine and digest(mine.text) == row.digest and all(it[2] in names for it in row.theirs):
            marked = {Span(a, b, names[label]): checked for a, b, label, checked in row.theirs}
            theirs = Sentence(
                *(mine.id, mine.document_id, mine.start, mine.text),
                spans=tuple(marked),
                unchecked=frozenset(span for span in marked if not marked[span]),
            )
            found.append(Difference(row.id, Stretch(row.start, row.end), mine, theirs))
    return [it for it in found if it.only_mine or it.only_theirs]


def _sentences(connection: Connection, ids: Iterable[int]) -> dict[int, Sentence]:
    return {it.id: it for it in load_sentences(connection, among(sentences.c.id, ids), visible())}


def _rows(sentence: Sentence, marked: Iterable[Span], ids: Mapping[str, int]) -> list[Row]:
    return [
        {"sentence_id": sentence.id, "start": start, "end": end, "label_id": ids[label]}
        for start, end, label in marked
    ]

"""Storing a colleague's work, and the differences that the user has yet to settle."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from kinner.core.messages import Message, UserError
from kinner.core.teamwork.agreement import Agreement, Score
from kinner.core.teamwork.merging import Choice, Difference, Stretch, reconcile
from kinner.core.values import Document, Maker, Origin, Sentence, Span, overlap
from kinner.storage.annotations.annotating import Adopted, Mention, add_rejections, change_spans
from kinner.storage.annotations.known_labels import epoch_without
from kinner.storage.annotations.labels import create_label, label_ids
from kinner.storage.database.rows import among, visible
from kinner.storage.database.schema import differences, merges, sentences
from kinner.storage.database.undo_history import Edit, Row, editing
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.loading import label_names, load_sentences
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
    """Store a merge as one edit. `new_labels` has the guidelines of those that the user lacks."""

    def merge(edit: Edit) -> None:
        for label, guideline in new_labels.items():
            if label not in label_ids(edit.connection):
                create_label(edit, label, guideline=guideline)
        stored = [agreement.sentences, [list(score) for score in agreement.scores]]
        [merge_id] = edit.insert(merges, [{"name": name, "agreement": stored}])
        _record(edit, merge_id, name, _take_over(edit, versions, Origin(Maker.FILE, name)))

    title = Message("Merge {name}", name=name)
    if new:
        batches = (new[i : i + _BATCH_DOCUMENTS] for i in range(0, len(new), _BATCH_DOCUMENTS))
        import_documents(project, name, batches, title=title, also=merge)
    else:
        with editing(project, title) as edit:
            merge(edit)


def list_merges(project: Project) -> list[Merge]:
    """The merges, newest first."""
    with project.read() as connection:
        rows = connection.execute(
            select(*merges.c["id", "name", "agreement"]).order_by(merges.c.id.desc())
        ).all()
    return [
        Merge(id_, name, Agreement(size, [Score(*score) for score in scores]))
        for id_, name, (size, scores) in rows
    ]


def open_differences(project: Project, merge_id: int) -> list[Difference]:
    """The differences of a merge that are still to be settled."""
    with project.read() as connection:
        return _load(connection, differences.c.merge_id == merge_id)


def settle(project: Project, difference_id: int, choice: Choice) -> None:
    """Settle a difference. Only `Choice.THEIRS` changes or removes spans of the user's."""
    with editing(project, Message("Settle a difference")) as edit:
        found = _load(edit.connection, differences.c.id == difference_id)
        if not found:
            raise UserError("The sentence has changed, so this difference is gone.")
        _, _, mine, theirs = difference = found[0]
        edit.documents.add(mine.document_id)
        offered = [Adopted(mine.id, it, theirs.origins[it]) for it in difference.only_theirs]
        if choice is Choice.MINE:
            add_rejections(edit, offered)
        else:
            given_up = difference.only_mine if choice is Choice.THEIRS else []
            change_spans(edit, offered, [Mention(mine.id, it) for it in given_up])
        edit.update(differences, differences.c.id == difference_id, settled=True)


def _take_over(edit: Edit, versions: Sequence[Sentence], file: Origin) -> list[Row]:
    """Add what is undisputed, and return the rest as rows of `differences`."""
    connection = edit.connection
    own = _sentences(connection, (version.id for version in versions))
    ids, epoch_for = label_ids(connection), cache(partial(epoch_without, edit))
    added: dict[bool, list[Adopted]] = {True: [], False: []}  # by whether they are checked
    disputed: list[Row] = []
    finished, noted, seen = [], [], []
    for theirs in versions:
        mine = own.get(theirs.id)
        if mine is None or mine.text != theirs.text:
            raise UserError("Your text has changed since it was compared. Merge the file again.")
        outcome = reconcile(mine, theirs)
        for it in outcome.add:
            added[it not in theirs.unchecked].append(
                Adopted(mine.id, it, theirs.origins.get(it, file))
            )
        if outcome.done:
            finished.append({"id": mine.id, "done": True, "epoch": epoch_for(theirs.unknown)})
        if not mine.done and (outcome.add or outcome.done):
            seen.append(mine.id)
        if mine.note is None and theirs.note is not None:
            noted.append({"id": mine.id, "note": theirs.note})
        edit.documents.add(mine.document_id)
        version = [
            [it.start, it.end, ids[it.label], it not in theirs.unchecked, origin and list(origin)]
            for it in sorted(theirs.spans)
            for origin in [theirs.origins.get(it)]
        ]
        place = {"sentence_id": mine.id, "digest": digest(mine.text), "theirs": version}
        disputed += (place | stretch._asdict() for stretch in outcome.disputed)
    for checked, mentions in added.items():
        change_spans(edit, mentions, checked=checked)
    edit.update_each(sentences, finished)
    edit.update_each(sentences, noted)
    # They may have seen suggestions, so these sentences no longer serve as a blind audit.
    edit.update(sentences, among(sentences.c.id, seen), audit=False)
    return disputed


def _record(edit: Edit, merge_id: int, name: str, disputed: list[Row]) -> None:
    """A file that is merged again replaces its open differences, and repeats no settled one."""

    def key(row: Mapping[Any, Any]) -> str:
        stretch = Stretch(row["start"], row["end"])
        theirs = sorted(it[:3] for it in row["theirs"] if overlap(Stretch(*it[:2]), stretch))
        return str((row["sentence_id"], row["digest"], stretch, theirs))

    earlier = select(merges.c.id).where(merges.c.name == name)
    again = among(differences.c.sentence_id, {row["sentence_id"] for row in disputed})
    edit.delete(differences, differences.c.merge_id.in_(earlier), again, ~differences.c.settled)
    rows = edit.connection.execute(select(differences).where(again, differences.c.settled))
    settled = set(map(key, rows.mappings()))
    fresh = (row for row in disputed if key(row) not in settled)
    edit.insert(differences, [row | {"merge_id": merge_id, "settled": False} for row in fresh])


def _load(connection: Connection, *where: Any) -> list[Difference]:
    query = select(differences, merges.c.name).join(merges).where(~differences.c.settled, *where)
    rows = connection.execute(query.order_by(differences.c.id)).all()
    own = _sentences(connection, (row.sentence_id for row in rows))
    names = label_names(connection)
    found = []
    for row in rows:
        mine = own.get(row.sentence_id)
        if mine and digest(mine.text) == row.digest and all(it[2] in names for it in row.theirs):
            marked = {Span(a, b, names[label]): more for a, b, label, *more in row.theirs}
            theirs = Sentence(
                *(mine.id, mine.document_id, mine.start, mine.text),
                spans=tuple(marked),
                unchecked=frozenset(span for span, (checked, _) in marked.items() if not checked),
                origins={
                    span: Origin(Maker(by[0]), by[1]) if by else Origin(Maker.FILE, row.name)
                    for span, (_, by) in marked.items()
                },
            )
            found.append(Difference(row.id, Stretch(row.start, row.end), mine, theirs))
    return [it for it in found if it.only_mine or it.only_theirs]


def _sentences(connection: Connection, ids: Iterable[int]) -> dict[int, Sentence]:
    return {it.id: it for it in load_sentences(connection, among(sentences.c.id, ids), visible())}

"""Storing colleagues' work: what is undisputed as the user's spans, the rest as differences."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from itertools import batched
from typing import NamedTuple

import msgspec
from sqlalchemy import select

from kinner.core.messages import Message, UserError
from kinner.core.teamwork.agreement import Agreement
from kinner.core.teamwork.merging import Versions, giver, reconcile
from kinner.core.teamwork.rounds import Round
from kinner.core.values import Document, Structure
from kinner.storage.annotations.annotating import Adopted, change_spans
from kinner.storage.annotations.differences import Dispute, record, shown_sentences, withdraw
from kinner.storage.annotations.known_labels import epoch_without
from kinner.storage.annotations.labels import create_label, label_id, label_ids
from kinner.storage.annotations.origins import origin_ids
from kinner.storage.database.rows import among
from kinner.storage.database.schema import merges, sentences
from kinner.storage.database.undo_history import Edit, editing
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.structure_importing import StructureImport
from kinner.storage.project import Project

_BATCH_DOCUMENTS = 500


class Merge(NamedTuple):
    id: int
    name: str
    agreement: Agreement
    round: Round


def store_merge(
    project: Project,
    name: str,
    agreement: Agreement,
    round_: Round,
    new_labels: Mapping[str, str],
    versions: Mapping[int, Versions],
    new: Sequence[Document],
    structures: Sequence[tuple[int, Structure]] = (),
) -> None:
    """Store a merge as one edit. `new_labels` has the guidelines of those that the user lacks."""

    def merge(edit: Edit) -> None:
        for label, guideline in new_labels.items():
            if label not in label_ids(edit.connection):
                create_label(edit, label, guideline=guideline)
        row = msgspec.to_builtins({"name": name, "agreement": agreement, "round": round_})
        [merge_id] = edit.insert(merges, [row])
        _take_over(edit, merge_id, versions)
        adding = StructureImport(label_id, lambda to, it: it and origin_ids(to, [it])[it])
        adding.add(edit, structures)
        adding.show(edit)

    title = Message("Merge {name}", name=name)
    if new:
        batches = batched(new, _BATCH_DOCUMENTS, strict=False)
        import_documents(project, name, batches, title=title, also=merge)
    else:
        with editing(project, title) as edit:
            merge(edit)


def list_merges(project: Project) -> list[Merge]:
    """The merges, newest first."""
    query = select(*merges.c["id", "name", "agreement", "round"]).order_by(merges.c.id.desc())
    with project.read() as connection:
        rows = connection.execute(query).all()
    return [msgspec.convert((*row[:3], row.round or {}), Merge) for row in rows]


def _take_over(edit: Edit, merge_id: int, versions: Mapping[int, Versions]) -> None:
    own, epoch_for = shown_sentences(edit.connection, versions), cache(partial(epoch_without, edit))
    earlier = withdraw(edit, own)
    added: dict[bool, list[Adopted]] = {True: [], False: []}  # by whether they are checked
    disputes: list[Dispute] = []
    finished, noted, seen = [], [], []
    for id_, arrived in versions.items():
        mine = own.get(id_)
        if mine is None or any(mine.text != it.text for it in arrived.values()):
            raise UserError("Your text has changed since it was compared. Merge the file again.")
        everyone = {**earlier.get(id_, {}), **arrived}
        theirs = everyone.values()
        outcome = reconcile(mine, *theirs)
        for span in outcome.add:
            source = giver(span, theirs)
            added[span not in source.unchecked].append(Adopted(id_, span, source.origins[span]))
        if outcome.done:
            unknown = frozenset.intersection(*(it.unknown for it in theirs if it.done))
            finished.append({"id": id_, "done": True, "epoch": epoch_for(unknown)})
        if not mine.done and (outcome.add or outcome.done):
            seen.append(id_)
        notes = dict.fromkeys(it.note for it in theirs if it.note is not None)
        if mine.note is None and notes:
            noted.append({"id": id_, "note": "\n".join(filter(None, notes))})
        edit.documents.add(mine.document_id)
        disputes += (Dispute(mine, stretch, everyone) for stretch in outcome.disputed)
    for checked, mentions in added.items():
        change_spans(edit, mentions, checked=checked)
    edit.update_each(sentences, finished)
    edit.update_each(sentences, noted)
    # They may have seen suggestions, so these sentences no longer serve as a blind audit.
    edit.update(sentences, among(sentences.c.id, seen), audit=False)
    record(edit, merge_id, disputes, epoch_for)

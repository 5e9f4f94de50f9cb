"""Writing a project for a colleague.

It is built anew from what it is meant to hold. A copy of the file would also have removed
documents, undone imports, the history and models.
"""

import shutil
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import batched
from pathlib import Path

from kinner.core.cache import scratch_folder
from kinner.core.messages import Message
from kinner.core.values import AttributeType, Document, Label, RelationType
from kinner.storage.annotations.labels import create_label
from kinner.storage.annotations.related_sentences import related_sentences
from kinner.storage.annotations.relation_types import store_type
from kinner.storage.database.drafts import drafting
from kinner.storage.database.opening import open_project
from kinner.storage.database.undo_history import editing, forget_history
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.loading import iter_sentences
from kinner.storage.documents.records import digest
from kinner.storage.project import Setting

_BATCH_DOCUMENTS = 500


@dataclass(frozen=True)
class Assignment:
    """What a project that was made for a colleague says of itself."""

    person: str = ""
    given: list[int] = field(default_factory=list)  # digests of the sentences that came done
    labels: dict[int, int] = field(default_factory=dict)  # each label's id, to that in the source
    related: list[int] = field(default_factory=list)  # as `given`, for relations


ASSIGNMENT = Setting("assignment", Assignment, Assignment())


def write_project(
    target: Path,
    labels: Iterable[Label],
    documents: Iterable[Document],
    person: str = "",
    kinds: Iterable[RelationType | AttributeType] = (),
) -> None:
    """Make a project of just these labels, types and documents, less their suggestions."""
    with scratch_folder() as folder:
        with open_project(Path(folder, target.name), create=True) as made:
            with editing(made, Message("Add labels from a template")) as edit:
                ids = {
                    create_label(
                        edit, it.name, color=it.color, key=it.key, guideline=it.guideline
                    ): it.id
                    for it in labels
                }
                for kind in kinds:
                    store_type(edit, replace(kind, id=0))
            plain = map(_without_suggestions, documents)
            import_documents(made, target.name, batched(plain, _BATCH_DOCUMENTS, strict=False))
            forget_history(made)
            given = [digest(it.text) for it in iter_sentences(made) if it.done]
            related = [digest(it.sentence.text) for it in related_sentences(made) if it.known]
            made.put(ASSIGNMENT, Assignment(person, given, ids, related))
        with drafting(target) as draft:
            shutil.copyfile(made.path, draft)


def _without_suggestions(document: Document) -> Document:
    structure = document.structure and replace(document.structure, suggested={})
    return replace(document, suggestions=(), structure=structure)

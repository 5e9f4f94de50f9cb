"""Which entities the user is looking at, and in which import each was first seen."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from kinner.core.entities.counting import Entity
from kinner.core.entities.names import name_key


class Import(NamedTuple):
    """One import. Documents are numbered in the order in which they were imported."""

    id: int
    name: str
    first_document: int


@dataclass(frozen=True)
class Selection:
    """A filter on entities, for the table and for an export alike."""

    search: str = ""
    label: str | None = None
    new_since: Import | date | None = None  # only those that no earlier document has
    listed: bool | None = None  # only those that are in the user's register, or are not

    def of(self, entities: Iterable[Entity]) -> list[Entity]:
        """The entities that pass."""
        found, since = list(entities), self.new_since
        if wanted := name_key(self.search):
            found = [it for it in found if wanted in it.searched]
        if self.label is not None:
            found = [it for it in found if it.label == self.label]
        if isinstance(since, date):
            found = [it for it in found if it.first_day and it.first_day >= since]
        elif since:
            found = [it for it in found if it.first_document >= since.first_document]
        return found if self.listed is None else [it for it in found if it.listed == self.listed]


ALL = Selection()


def import_name(imports: Sequence[Import], document_id: int) -> str:
    """The name of the import that brought a document. `imports` are the oldest first."""
    at = bisect_right(imports, document_id, key=lambda it: it.first_document)
    return imports[at - 1].name if at else ""


def sighting(imports: Sequence[Import], document_id: int, title: str) -> str:
    """A document's import and title. An import of one file has its document's name already."""
    name = import_name(imports, document_id)
    return name if name.rpartition(".")[0] == title else " · ".join(filter(None, (name, title)))

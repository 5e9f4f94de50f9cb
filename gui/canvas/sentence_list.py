"""A list of sentences that holds their ids and reads the rest when it is asked for."""

from collections.abc import Sequence
from typing import Any

from kinner.core.values import Sentence
from kinner.gui.common.context import Context
from kinner.storage.documents.loading import read_sentences
from kinner.storage.project import Change, Topic

_PAGE = 24
_KEPT = 2000
_GONE = 0  # the document of a sentence that is no more


class Feed(Sequence[Sentence]):
    def __init__(self, context: Context, ids: Sequence[int] = ()) -> None:
        self.ids = ids
        self._context = context
        self._stored: dict[int, Sentence] = {}
        self._matched: dict[int, Sentence] = {}  # with the suggestions of terms and patterns

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        id_ = self.ids[index]
        if id_ not in self._matched:
            if id_ not in self._stored:
                self._read_page(index % len(self) // _PAGE * _PAGE)
            self._matched[id_] = self._context.matches.added_to(self._stored[id_])
        return self._matched[id_]

    def find(self, sentence_id: int) -> int | None:
        try:
            return self.ids.index(sentence_id)
        except ValueError:
            return None

    def foresee(self, sentence: Sentence) -> None:
        """Show an edit before it is on disk."""
        self._matched[sentence.id] = sentence

    def forget(self, change: Change | None = None) -> None:
        if change and change.documents and not change.touches(Topic.LABELS):
            stale = change.documents | {_GONE}
            kept = (s for s in self._stored.values() if s.document_id not in stale)
            self._stored = {sentence.id: sentence for sentence in kept}
            self._matched = {i: s for i, s in self._matched.items() if i in self._stored}
        else:
            self._stored, self._matched = {}, {}

    def forget_matches(self) -> None:
        self._matched = {}

    def _read_page(self, first: int) -> None:
        if len(self._stored) > _KEPT:
            self.forget()
        ids = [id_ for id_ in self.ids[first : first + _PAGE] if id_ not in self._stored]
        found = {s.id: s for s in read_sentences(self._context.project, ids)}
        # One that has just been removed or joined is blank until the list is made anew.
        self._stored |= {id_: found.get(id_) or Sentence(id_, _GONE, 0, "") for id_ in ids}

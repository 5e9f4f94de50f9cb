"""Every mention in memory, so that an edit, a merge or a filter recounts only what it changes."""

from collections.abc import Collection, Iterable, Mapping
from datetime import date
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kinner.core.entities.counting import Entity, Occurrence, Standing, tally
from kinner.core.entities.names import Identity, name_key
from kinner.core.entities.register import NO_ENTRIES, Register

_FIELDS = ("document", "sentence", "wording", "standing", "span")
_ROW = np.dtype([*((name, np.int32) for name in _FIELDS), ("confidence", np.float64)])
_UNCOUNTED = 0  # in place of an entity's number
_ROWS_AT_ONCE = 50_000


class Census:
    """Give it each document's mentions with `replace`, then ask for `entities`."""

    def __init__(self) -> None:
        self._rows: NDArray[Any] = np.empty(0, _ROW)
        self._staged: list[tuple[Collection[int], NDArray[Any]]] = []
        self._wordings: dict[tuple[str, str], int] = {}  # text and label, numbered
        self._numbers: dict[Identity, int] = {("", ""): _UNCOUNTED}
        self._owners: NDArray[Any] = np.empty(0, np.int32)  # each row's entity at the last count
        self._entities: dict[int, Entity] = {}
        self._register = NO_ENTRIES
        self._dates: Mapping[int, date] = {}

    def replace(self, document_ids: Collection[int], occurrences: Iterable[Occurrence]) -> None:
        """These documents now have these mentions."""
        known = self._wordings
        rows = [
            (document, sentence, known.setdefault((text, label), len(known)), standing, span, sure)
            for document, sentence, text, label, standing, span, sure in occurrences
        ]
        self._staged.append((document_ids, np.array(rows, _ROW)))

    def entities(
        self,
        register: Register,
        dates: Mapping[int, date],
        documents: range,
        min_confidence: float | None,
    ) -> list[Entity]:
        """Those of `documents`, the most frequent first. Unchanged ones are not counted again."""
        changed = self._settle()
        owners = self._assign(register, documents, min_confidence)
        moved = owners != self._owners
        stale = np.full(len(self._numbers), dates != self._dates)
        for numbers in (changed, owners[moved], self._owners[moved]):
            stale[numbers] = True
        for id_, entry in register.entries.items() if register is not self._register else ():
            if entry != self._register.entries.get(id_):
                stale[self._numbers.get(entry.identity, _UNCOUNTED)] = True
        stale[_UNCOUNTED] = False
        self._owners, self._register, self._dates = owners, register, dates
        for number in np.flatnonzero(stale).tolist():
            self._entities.pop(number, None)
        recounted = tally(self._occurrences(self._rows[stale[owners]]), register, dates)
        self._entities |= {self._numbers[it.identity]: it for it in recounted}
        totals = np.bincount(owners, minlength=len(self._numbers))
        totals[_UNCOUNTED] = 0
        order = np.argsort(-totals, kind="stable")[: len(self._entities)]
        return [self._entities[number] for number in order.tolist()]

    def companions(self, entity: Entity, limit: int) -> list[tuple[Entity, int]]:
        """The entities that share the most documents with this one, and how many they share."""
        near = np.isin(self._rows["document"][: len(self._owners)], list(entity.by_document))
        count = len(self._numbers)
        pairs = self._rows["document"][near].astype(np.int64) * count + self._owners[near]
        pairs.sort()
        shared = np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] % count, minlength=count)
        shared[[_UNCOUNTED, self._numbers.get(entity.identity, _UNCOUNTED)]] = 0
        best = np.argsort(-shared, kind="stable")[:limit].tolist()
        return [(self._entities[it], int(shared[it])) for it in best if shared[it]]

    def _settle(self) -> NDArray[Any]:
        """Take in what was staged. Returns the entities that have lost rows."""
        if not self._staged:
            return self._owners[:0]
        replaced: set[int] = set()
        blocks = []
        for ids, rows in reversed(self._staged):
            again = list(replaced.intersection(ids))
            blocks.append(rows[~np.isin(rows["document"], again)])
            replaced.update(ids)
        kept = ~np.isin(self._rows["document"], list(replaced))
        lost, self._staged = self._owners[~kept], []
        self._rows = np.concatenate([self._rows[kept], *reversed(blocks)])
        self._owners = np.pad(self._owners[kept], (0, sum(map(len, blocks))))
        return lost

    def _assign(self, register: Register, documents: range, least: float | None) -> NDArray[Any]:
        rows, numbers, wordings = self._rows, self._numbers, list(self._wordings)

        def number(wording: tuple[str, str], span_id: int = 0) -> int:
            return numbers.setdefault(register.identity(*wording, span_id), len(numbers))

        owners: NDArray[Any] = np.array(list(map(number, wordings)), np.int32)[rows["wording"]]
        if register.links:
            linked = np.isin(rows["span"], list(register.links))
            places = rows[linked][["wording", "span"]].tolist()
            owners[linked] = [number(wordings[wording], span) for wording, span in places]
        unwanted = rows["confidence"] < (np.inf if least is None else least)
        if register.banned:
            banned = [(name_key(text), label) in register.banned for text, label in wordings]
            unwanted |= np.array(banned, bool)[rows["wording"]]
        outside = (rows["document"] < documents.start) | (rows["document"] >= documents.stop)
        owners[outside | (unwanted & (rows["standing"] == Standing.SUGGESTED))] = _UNCOUNTED
        return owners

    def _occurrences(self, rows: NDArray[Any]) -> Iterable[Occurrence]:
        order, wordings = np.argsort(rows["document"], kind="stable"), list(self._wordings)
        for first in range(0, len(order), _ROWS_AT_ONCE):
            batch = rows[order[first : first + _ROWS_AT_ONCE]].tolist()
            for document, sentence, wording, standing, span, sure in batch:
                text, label = wordings[wording]
                yield document, sentence, text, label, standing, span, sure

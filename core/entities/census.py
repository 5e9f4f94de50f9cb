"""Counting mentions into entities.

Every mention is a row of one array, so an edit, a merge or a filter recounts only what it changes.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from datetime import date
from itertools import batched, count, islice, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kinner.core.entities.counting import Entity, Occurrences, ReportedDocument, Standing, mentions
from kinner.core.entities.names import Identity, name_key
from kinner.core.entities.register import NO_ENTRIES, Entry, Register

ALL_DOCUMENTS = range(2**31 - 1)
NO_DATES: Mapping[int, date] = {}
_FIELDS = ("document", "sentence", "wording", "standing", "span")
_ROW = np.dtype([*((name, np.int32) for name in _FIELDS), ("confidence", np.float64)])
_MENTIONS_AT_ONCE = 2000
_UNCOUNTED = 0  # in place of an entity's number
_UNDATED = date.max.toordinal()

type _Array = NDArray[Any]


class Count(NamedTuple):
    """It stays as it is when the census changes."""

    entities: list[Entity]  # the most frequent first
    find: Callable[[Identity], Entity | None]
    has_unchecked: bool


class Census:
    """Give it each document's mentions with `replace`, then ask it to `count`."""

    def __init__(self) -> None:
        self._rows: _Array = np.empty(0, _ROW)  # by document, then sentence
        self._staged: list[tuple[Collection[int], _Array]] = []
        self._wordings = defaultdict[tuple[str, str], int](count().__next__)  # text and label
        self._numbers: dict[Identity, int] = {("", ""): _UNCOUNTED}  # of names and entries
        self._names = array("i")  # the number of each wording's name
        self._entries: dict[int, Entry] = {}  # by number
        self._owners: _Array = np.empty(0, np.int32)  # each row's entity at the last count
        self._entities: dict[int, Entity] = {}
        self._dates = NO_DATES

    def replace(self, document_ids: Collection[int], parts: Iterable[Occurrences]) -> None:
        """These documents now have these mentions."""
        rows = np.concatenate([np.empty(0, _ROW), *map(self._as_rows, parts)])
        self._staged.append((document_ids, rows))

    def count(
        self,
        register: Register,
        dates: Mapping[int, date],
        documents: range = ALL_DOCUMENTS,
        min_confidence: float | None = 0,
    ) -> Count:
        """The entities of `documents`. Unchanged ones are not counted again."""
        lost = self._settle()
        entries = {self._number(it.identity): it for it in register.entries.values()}
        owners = self._assign(register, documents, min_confidence)
        moved = owners != self._owners
        edited = [number for number, it in entries.items() if it != self._entries.get(number)]
        stale = np.full(len(self._numbers), dates != self._dates)
        for some in (lost, owners[moved], self._owners[moved], edited):
            stale[some] = True
        stale[_UNCOUNTED] = False
        self._owners, self._entries, self._dates = owners, entries, dates
        for number in np.flatnonzero(stale).tolist():
            self._entities.pop(number, None)
        self._entities.update(self._counted(np.flatnonzero(stale[owners])))
        totals, first = np.bincount(owners, minlength=len(stale)), np.full(len(stale), len(owners))
        totals[_UNCOUNTED] = 0
        np.minimum.at(first, owners, np.arange(len(owners)))
        order = np.lexsort((first, -totals))[: len(self._entities)]
        entities, numbers = self._entities.copy(), self._numbers
        return Count(
            list(map(entities.__getitem__, order.tolist())),
            lambda identity: entities.get(numbers.get(identity, _UNCOUNTED)),
            bool(owners[self._rows["standing"] == Standing.UNCHECKED].any()),
        )

    def companions(self, entity: Entity, limit: int) -> list[tuple[Entity, int]]:
        """The entities that share the most documents with this one, and how many they share."""
        documents = self._rows["document"]
        near = np.isin(documents, entity.document_ids)
        owners, _, _ = _distinct_pairs(self._owners[near], documents[near])
        shared = np.bincount(owners, minlength=len(self._numbers))
        shared[[_UNCOUNTED, self._numbers.get(entity.identity, _UNCOUNTED)]] = 0
        best = np.argsort(-shared, kind="stable")[:limit].tolist()
        return [(self._entities[it], int(shared[it])) for it in best if shared[it]]

    def _number(self, identity: Identity) -> int:
        return self._numbers.setdefault(identity, len(self._numbers))

    def _as_rows(self, found: Occurrences) -> _Array:
        known, before = self._wordings, len(self._wordings)
        wordings = list(map(known.__getitem__, zip(found.texts, found.labels, strict=True)))
        new = list(islice(reversed(known), len(known) - before))
        self._names.extend(self._number((name_key(text), label)) for text, label in reversed(new))
        rows = np.empty(len(wordings), _ROW)
        rows["document"], rows["sentence"] = found.document_ids, found.sentence_ids
        rows["wording"], rows["standing"] = wordings, found.standings
        rows["span"], rows["confidence"] = found.span_ids, found.confidences
        return rows

    def _settle(self) -> _Array:
        """Take in what was staged. Returns the entities that have lost rows."""
        if not self._staged:
            return self._owners[:0]
        replaced: set[int] = set()
        blocks = []
        for ids, rows in reversed(self._staged):
            again = list(replaced.intersection(ids))
            blocks.append(rows[~np.isin(rows["document"], again)] if again else rows)
            replaced.update(ids)
        kept = ~np.isin(self._rows["document"], list(replaced))
        lost, self._staged = self._owners[~kept], []
        rows = np.concatenate([self._rows.compress(kept), *reversed(blocks)])
        order = np.argsort(_packed(rows["document"], rows["sentence"]), kind="stable")
        self._rows = rows.take(order)
        self._owners = np.pad(self._owners[kept], (0, sum(map(len, blocks))))[order]
        return lost

    def _assign(self, register: Register, documents: range, least: float | None) -> _Array:
        """The number of each row's entity."""
        rows, numbers = self._rows, self._numbers
        usual = np.arange(len(numbers), dtype=np.int32)
        for name, entry in register.usual_entries():
            if name in numbers:
                usual[numbers[name]] = numbers[entry.identity]
        names = np.array(self._names)[rows["wording"]]
        owners: _Array = usual[names]
        if register.links:
            linked, wordings = np.isin(rows["span"], list(register.links)), list(self._wordings)
            places: list[tuple[int, int]] = rows[linked][["wording", "span"]].tolist()
            owners[linked] = [numbers[register.identity(*wordings[it], id_)] for it, id_ in places]
        unwanted = rows["confidence"] < (np.inf if least is None else least)
        unwanted |= np.isin(names, [numbers[it] for it in register.banned if it in numbers])
        outside = (rows["document"] < documents.start) | (rows["document"] >= documents.stop)
        owners[outside | (unwanted & (rows["standing"] == Standing.SUGGESTED))] = _UNCOUNTED
        return owners

    def _counted(self, chosen: _Array) -> Iterator[tuple[int, Entity]]:
        """The entities of the chosen rows, each with its number."""
        if not len(chosen):
            return
        owners, chosen, _ = _distinct_pairs(self._owners[chosen], chosen)
        rows, (numbers, starts) = self._rows.take(chosen), _runs(owners)
        counts = (np.add.reduceat(rows["standing"] == it, starts).tolist() for it in Standing)
        opens = np.diff(_packed(owners, rows["sentence"]), prepend=-1) != 0
        of_wording, wordings, uses = _distinct_pairs(owners, rows["wording"])
        of_document, documents, per_document = _distinct_pairs(owners, rows["document"])
        texts, identities = list(self._wordings), list(self._numbers)
        for number, by_standing, ids, used, times, holders, held, days in zip(
            numbers.tolist(),
            zip(*counts, strict=True),
            _split(owners[opens], rows["sentence"][opens]),
            _split(of_wording, wordings),
            _split(of_wording, uses),
            _split(of_document, documents),
            _split(of_document, per_document),
            self._first_and_last_days(of_document, documents),
            strict=True,
        ):
            written = {texts[it][0]: n for it, n in zip(used, times, strict=True)}
            if len(written) > 1:
                written = dict(sorted(written.items(), key=lambda it: (-it[1], len(it[0]), it[0])))
            entry, identity = self._entries.get(number), identities[number]
            it = Entity.of_entry(entry) if entry else Entity.of_name(next(iter(written)), identity)
            it.total, it.counts, it.wordings = sum(by_standing), list(by_standing), written
            it.sentence_ids, it.document_ids, it.per_document = ids, holders, held
            it.first_day, it.last_day = days
            yield number, it

    def _first_and_last_days(
        self, owners: _Array, documents: _Array
    ) -> Iterator[tuple[date | None, date | None]]:
        ordinals = np.zeros(max(documents.max(), max(self._dates, default=0)) + 1, np.int32)
        ordinals[list(self._dates)] = [it.toordinal() for it in self._dates.values()]
        days, (_, starts) = ordinals[documents], _runs(owners)
        firsts = np.minimum.reduceat(np.where(days, days, _UNDATED), starts).tolist()
        for first, last in zip(firsts, np.maximum.reduceat(days, starts).tolist(), strict=True):
            yield (date.fromordinal(first), date.fromordinal(last)) if last else (None, None)


def distinct_entities(
    documents: Iterable[ReportedDocument],
    register: Register = NO_ENTRIES,
    dates: Mapping[int, date] = NO_DATES,
) -> list[Entity]:
    """The entities of whole documents, the most frequent first."""
    found = (it for document in documents for it in mentions(document))
    census = Census()
    census.replace((), map(Occurrences.of, batched(found, _MENTIONS_AT_ONCE, strict=False)))
    return census.count(register, dates).entities


def _packed(high: _Array, low: _Array) -> _Array:
    """Two columns as one that sorts by both."""
    return high.astype(np.int64) << 32 | low


def _runs(values: _Array) -> tuple[_Array, _Array]:
    """The distinct values of a sorted array, and where each starts."""
    starts = np.flatnonzero(np.diff(values, prepend=-1))
    return values[starts], starts


def _distinct_pairs(first: _Array, second: _Array) -> tuple[_Array, _Array, _Array]:
    """Both columns of the distinct pairs, sorted, and how often each pair occurs."""
    pairs, starts = _runs(np.sort(_packed(first, second)))
    return pairs >> 32, pairs.astype(np.int32), np.diff(starts, append=len(first))


def _split(owners: _Array, values: _Array) -> Iterator[array[int]]:
    """The values of each owner. `owners` is sorted."""
    whole = array("i", values.astype(np.intc).tobytes())
    return (whole[start:end] for start, end in pairwise([*_runs(owners)[1].tolist(), len(whole)]))

"""DuIE and CMeIE: relation triples, which name their subjects and objects but give no offsets."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from kinner.core.formats.json_records.records import Record, listed, other_keys, text_key
from kinner.core.formats.options import Loss
from kinner.core.formats.sources.source import Source
from kinner.core.formats.structure import between_names, with_structure
from kinner.core.formats.tags import UNTYPED
from kinner.core.values import Document, Span

_LATIN = "A-Za-z0-9"
_MAIN_SLOT = "@value"

type _Name = tuple[str, str]  # with its label


def recognises(record: Record) -> bool:
    return "spo_list" in record


def read(source: Source, record: Record) -> Document:
    """Entities that are in no relation go unnamed, so a record is only started."""
    key = text_key(source, record)
    text, triples = record[key], listed(record.get("spo_list"))
    stated = [it for triple in triples for it in _stated(triple)]
    named = {end for it in stated for end in it[:2] if end[0]}
    spans: list[Span] = []
    mentions: dict[_Name, list[Span]] = defaultdict(list)
    for name, label in sorted(named, key=lambda it: (-len(it[0]), it)):
        places = _places(text, name)
        source.report.lose(Loss.UNFOUND_NAMES, not places)
        free = [
            (start, end)
            for start, end in places
            if not any(a <= start and end <= b and b - a > end - start for a, b, _ in spans)
        ]
        mentions[name, label] = [Span(*it, label) for it in free or places[:1]]
        spans += mentions[name, label]
    source.report.undeclared += 1
    columns = other_keys(record, key, "spo_list", "postag")
    document = source.document(text, sorted(spans), columns=columns, done=False)
    structure = between_names((mentions[a], mentions[b], kind) for a, b, kind in stated)
    source.report.lose(Loss.RELATIONS, len(set(stated)) - len(structure.relations))
    structure = replace(structure, done=None if document.done else {})
    return with_structure(document, structure, source.report)


def _stated(triple: Record | list[str]) -> Iterator[tuple[_Name, _Name, str]]:
    """An object may have several slots, such as a role and the work that it is in."""
    if isinstance(triple, list):
        yield (triple[0].strip(), UNTYPED), (triple[2].strip(), UNTYPED), triple[1]
        return
    kind = triple.get("predicate") or ""
    for _, subject in _slots(triple, "subject"):
        for slot, name in _slots(triple, "object"):
            yield subject, name, kind if slot == _MAIN_SLOT else f"{kind}.{slot}"


def _slots(triple: Record, role: str) -> Iterator[tuple[str, _Name]]:
    names, labels = triple[role], triple.get(f"{role}_type")
    for slot, name in names.items() if type(names) is dict else [(_MAIN_SLOT, names)]:
        label = labels.get(slot) if type(labels) is dict else labels
        yield slot, (name.strip(), label or UNTYPED)


def _places(text: str, name: str) -> list[tuple[int, int]]:
    """Whole words where there are any, and the same case where there is any."""
    before = f"(?<![{_LATIN}])" * (name[0].isascii() and name[0].isalnum())
    after = f"(?![{_LATIN}])" * (name[-1].isascii() and name[-1].isalnum())
    for pattern in (before + re.escape(name) + after, f"(?i){re.escape(name)}"):
        if places := [it.span() for it in re.finditer(pattern, text)]:
            return places
    return []

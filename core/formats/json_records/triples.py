"""DuIE and CMeIE: relation triples, which name their subjects and objects but give no offsets."""

import re
from collections.abc import Iterator

from kinner.core.formats.json_records.records import Record, listed, other_keys, text_key
from kinner.core.formats.options import Loss
from kinner.core.formats.sources.source import Source
from kinner.core.formats.tokens.tags import UNTYPED
from kinner.core.values import Document, Span

_LATIN = "A-Za-z0-9"


def recognises(record: Record) -> bool:
    return "spo_list" in record


def read(source: Source, record: Record) -> Document:
    """Entities that are in no relation go unnamed, so a record is only started."""
    key = text_key(source, record)
    text, triples = record[key], listed(record.get("spo_list"))
    source.report.lose(Loss.RELATIONS, len(triples))
    named = {(name.strip(), label) for it in triples for name, label in _ends(it) if name.strip()}
    spans: list[Span] = []
    for name, label in sorted(named, key=lambda it: (-len(it[0]), it)):
        places = _places(text, name)
        source.report.lose(Loss.UNFOUND_NAMES, not places)
        free = [
            (start, end)
            for start, end in places
            if not any(a <= start and end <= b and b - a > end - start for a, b, _ in spans)
        ]
        spans += [Span(*it, label) for it in free or places[:1]]
    source.report.undeclared += 1
    columns = other_keys(record, key, "spo_list", "postag")
    return source.document(text, sorted(spans), columns=columns, done=False)


def _ends(triple: Record | list[str]) -> Iterator[tuple[str, str]]:
    if isinstance(triple, list):
        yield from ((triple[0], UNTYPED), (triple[2], UNTYPED))
        return
    for role in ("subject", "object"):
        names, labels = triple[role], triple.get(f"{role}_type")
        # An object may have several slots, such as a role and the work that it is in.
        for slot, name in names.items() if type(names) is dict else [("@value", names)]:
            yield name, (labels.get(slot) if type(labels) is dict else labels) or UNTYPED


def _places(text: str, name: str) -> list[tuple[int, int]]:
    """Whole words where there are any, and the same case where there is any."""
    before = f"(?<![{_LATIN}])" * (name[0].isascii() and name[0].isalnum())
    after = f"(?![{_LATIN}])" * (name[-1].isascii() and name[-1].isalnum())
    for pattern in (before + re.escape(name) + after, f"(?i){re.escape(name)}"):
        if places := [it.span() for it in re.finditer(pattern, text)]:
            return places
    return []

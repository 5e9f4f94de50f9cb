"""The part of Kinner's own record that is about relations, fragments and attributes."""

from collections import defaultdict
from dataclasses import replace
from operator import index
from typing import Any

from kinner.core.formats.structure import type_name
from kinner.core.values import Maker, Origin, Relation, Span, Stretch, Structure

type Own = dict[str, Any]

_KEYS = frozenset(("relations_done", "fragments", "attributes", "brat"))


def structure_record(structure: Structure) -> Own:
    """All but the relations themselves, which each format holds in its own way."""
    made: dict[Origin, list[Relation]] = defaultdict(list)
    for relation, origin in structure.origins.items():
        made[origin].append(relation)
    ids = [(*span, name) for span, name in structure.brat_ids.items()]
    parts = {
        "undirected": sorted(structure.undirected),
        "unchecked_relations": sorted(structure.unchecked),
        "suggested_relations": [(*it, sure) for it, sure in structure.suggested.items()],
        "relation_origins": [(*origin, relations) for origin, relations in made.items()],
        "fragments": [(*span, stretches) for span, stretches in structure.fragments.items()],
        "attributes": [
            (*span, {name: value or True for name, value in values.items()})
            for span, values in structure.attributes.items()
        ],
        "brat": structure.brat_lines and {"ids": ids, "lines": structure.brat_lines},
    }
    own: Own = {key: value for key, value in parts.items() if value}
    if structure.done is None:
        own["relations_done"] = True
    elif structure.relations or structure.suggested or structure.done:
        own["relations_done"] = [(*at, sorted(types)) for at, types in structure.done.items()]
    return own


def restored_structure(
    own: Own, found: Structure | None, complete: bool | None = None
) -> Structure | None:
    """`found` is what the file itself has now, which another tool may have changed."""
    if found is None and _KEYS.isdisjoint(own):
        return None
    found = found or Structure()
    suggested = {
        _relation(it): None if it[3] is None else float(it[3])
        for it in own.get("suggested_relations", ())
    }
    done, said = found.done, own.get("relations_done")
    if own.get("guessed") or complete is False:
        done = {}
    elif said is not None:
        done = None if said is True else {_stretch(it): _types(it[2]) for it in said}
    if complete and found.relations and not own.get("guessed"):
        done = None
    carried, guessed = own.get("brat", {}), suggested if own.get("guessed") else {}
    return replace(
        found,
        relations=tuple(it for it in found.relations if it not in guessed),
        unchecked=frozenset(map(_relation, own.get("unchecked_relations", ()))),
        suggested={**found.suggested, **suggested},
        origins={
            _relation(it): Origin(Maker(maker), str(name))
            for maker, name, listed in own.get("relation_origins", ())
            for it in listed
        },
        undirected=found.undirected | _types(own.get("undirected", ())),
        done=done,
        fragments=found.fragments
        or {_span(it): tuple(map(_stretch, it[3])) for it in own.get("fragments", ())},
        attributes=found.attributes
        or {_span(it): attribute_values(it[3]) for it in own.get("attributes", ())},
        brat_ids=found.brat_ids or {_span(it): str(it[3]) for it in carried.get("ids", ())},
        brat_lines=found.brat_lines or tuple(filter(None, map(str, carried.get("lines", ())))),
    )


def attribute_values(given: dict[str, Any]) -> dict[str, str]:
    """In JSON a flag is `true`."""
    present = ((name, it) for name, it in given.items() if it is not None and it is not False)
    return {name: "" if it is True else str(it) for name, it in present}


def _stretch(item: Any) -> Stretch:
    return index(item[0]), index(item[1])


def _span(item: Any) -> Span:
    return Span(*_stretch(item), str(item[2]))


def _relation(item: Any) -> Relation:
    return Relation(_span(item[0]), _span(item[1]), type_name(item[2]))


def _types(names: Any) -> frozenset[str]:
    return frozenset(map(type_name, names))

"""The lines of a brat file that are no spans: relations, events, attributes, references, notes."""

import re
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import unquote

from kinner.core.values import Relation, Span, Structure

GUESS = "Guess"  # an attribute of a span, or the note on a relation
OWN_DATABASE = "Kinner:"  # for an id that names none
# brat takes only these characters in a type's name. Others are spelled as XML names spell them.
_UNSAFE = re.compile(r"[^A-Za-z0-9_-]|_(?=x[0-9A-F]{4})|^-")
_SPELLED = re.compile(r"_x((?!D[89A-F]..)[0-9A-F]{4}|(?:10|[1-9A-F])[0-9A-F]{4})_")


def spelled(name: str) -> str:
    """A name in the characters that brat allows."""
    return _UNSAFE.sub(lambda it: f"_x{ord(it[0]):04X}_", name)


def unspelled(name: str) -> str:
    """The name that `spelled` was given."""
    return _SPELLED.sub(lambda it: chr(int(it[1], 16)), name)


class Line(NamedTuple):
    text: str
    id: str
    type: str
    targets: tuple[str, ...]  # the ids of what it is about
    value: str  # of an attribute, a reference or a note

    @classmethod
    def of(cls, text: str) -> Line:
        id_, kind, *words = *text.split(), "", ""
        words = list(filter(None, words))
        if id_[:1] in ("R", "E"):
            roles = [it for it in (kind, *words) if ":" in it][id_[0] == "R" and ":" in kind :]
            targets = tuple(it.rpartition(":")[2] for it in roles)
            return cls(text, id_, kind.partition(":")[0] if id_[0] == "E" else kind, targets, "")
        if id_ == "*":
            return cls(text, id_, kind, tuple(words), "")
        value = " ".join(words[1:2] if id_[:1] == "N" else words[1:])
        return cls(text, id_, kind, tuple(words[:1]), value)

    @property
    def kind(self) -> str:
        """R, E, A, N, # or *."""
        return self.id[:1].replace("M", "A")

    @property
    def is_guess(self) -> bool:
        return {"A": self.type, "#": self.value}.get(self.kind) == GUESS

    @property
    def outside_id(self) -> str:
        return unquote(self.value.removeprefix(OWN_DATABASE))

    def span(self, spans: Mapping[str, Span]) -> Span | None:
        """The span that an attribute, a reference or a note is about, if it is about one."""
        return spans.get(self.targets[0]) if self.targets else None

    def relations(self, spans: Mapping[str, Span]) -> list[Relation]:
        """Those between spans. A set of equivalent spans is a chain."""
        if self.kind not in ("R", "*") or not all(it in spans for it in self.targets):
            return []
        ends = pairwise(spans[it] for it in self.targets)
        return [Relation(head, tail, unspelled(self.type)) for head, tail in ends if head != tail]


def structure_of(lines: Iterable[Line], spans: Mapping[str, Span]) -> Structure:
    """What the lines say, given the span of each id."""
    lines = list(lines)
    guessed = {target for it in lines if it.is_guess for target in it.targets}
    found = {relation: it for it in lines for relation in it.relations(spans)}
    directed = {it.type for it, line in found.items() if line.kind == "R"}
    attributes: dict[Span, dict[str, str]] = {}
    for it in lines:
        if it.kind == "A" and not it.is_guess and (span := it.span(spans)):
            attributes.setdefault(span, {})[unspelled(it.type)] = unspelled(it.value)
    names: dict[Span, str] = {}
    for id_, span in spans.items():
        names[span] = f"{names.get(span, '')} {id_}".lstrip()
    return Structure(
        tuple(it for it, line in found.items() if line.id not in guessed),
        suggested={it: None for it, line in found.items() if line.id in guessed},
        undirected=frozenset(it.type for it in found) - directed,
        done=None if found and not guessed else {},
        attributes=attributes,
        brat_ids=names,
        brat_lines=tuple(it.text for it in lines if not it.is_guess),
    )

"""Writing brat. What came from brat keeps its ids and lines, while its spans stand."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import quote

from kinner.core.formats.marked.brat_lines import GUESS, OWN_DATABASE, Line, spelled, unspelled
from kinner.core.formats.options import Loss, Report
from kinner.core.formats.own_files import write_beside
from kinner.core.values import Document, Relation, Span, Structure

_LINE = re.compile(r"[^\r\n\x0b\x0c\x1c-\x1e\x85\u2028\u2029]+")
_NUMBERED = re.compile(r"([A-Z#])([0-9]{1,18})")
_NOTHING = Structure()


def write(documents: Iterable[Document], folder: Path, report: Report, guesses: bool) -> None:
    """Beside each pair goes a file that brat ignores, which says what is done."""
    configuration = _Configuration()
    for number, document in enumerate(documents, 1):
        stem = write_beside(folder, number, document, guesses, "fragments", "brat")
        # A first character that looks like a byte order mark is kept by a real one before it.
        mark = "\ufeff" * document.text.startswith("\ufeff")
        annotations = _Annotations(document, guesses, report)
        configuration.add(document, annotations.others)
        lines = (*annotations.span_lines, *(it.text for it in annotations.others))
        (folder / f"{stem}.txt").write_bytes((mark + document.text).encode())
        (folder / f"{stem}.ann").write_bytes("".join([f"{it}\n" for it in lines]).encode())
    for name, rows in configuration.files():
        (folder / f"{name}.conf").write_bytes("\n".join([*rows, ""]).encode())


class _Annotations:
    """The lines of one `.ann` file."""

    def __init__(self, document: Document, guesses: bool, report: Report) -> None:
        self._document = document
        self._structure = structure = document.structure or _NOTHING
        self.span_lines: list[str] = []
        self._spans: dict[str, Span] = {}
        self._ids: dict[Span, str] = {}
        carried = [Line.of(it) for it in structure.brat_lines]
        # A new id follows all old ones, also those of what is gone.
        self._last: dict[str, int] = defaultdict(int)
        old = " ".join(structure.brat_ids.values()).split()
        for id_ in (*old, *(id_ for it in carried for id_ in (it.id, *it.targets))):
            if match := _NUMBERED.fullmatch(id_):
                self._last[match[1]] = max(self._last[match[1]], int(match[2]))
        for span in document.spans:
            self._add_span(span)
        self.others = self._standing(carried, report)
        self._add_details({it.span for it in document.suggestions if guesses})
        self._add_relations(set(structure.suggested) if guesses else set())

    def _new_id(self, kind: str) -> str:
        self._last[kind] += 1
        return f"{kind}{self._last[kind]}"

    def _add(self, kind: str, rest: str) -> str:
        self.others.append(line := Line.of(f"{self._new_id(kind)}\t{rest}"))
        return line.id

    def _add_span(self, span: Span) -> None:
        stretches = self._structure.fragments.get(span) or [span[:2]]
        parts = [it for at in stretches for it in _LINE.finditer(self._document.text, *at)]
        places = ";".join([f"{it.start()} {it.end()}" for it in parts])
        words = " ".join([it[0] for it in parts])
        for id_ in self._structure.brat_ids.get(span, "").split() or [self._new_id("T")]:
            self._spans[id_] = span
            self._ids.setdefault(span, id_)
            self.span_lines.append(f"{id_}\t{spelled(span.label)} {places}\t{words}")

    def _standing(self, carried: list[Line], report: Report) -> list[Line]:
        """The carried lines that are still true, and about things that are still there."""
        relations, referenced = set(self._structure.relations), set()
        kept, lost = [], 0
        for it in carried:
            span, true = it.span(self._spans), relations.issuperset(it.relations(self._spans))
            if span and it.kind == "A":
                value = self._structure.attributes.get(span, {}).get(unspelled(it.type))
                true = value == unspelled(it.value)
            elif span and it.kind == "N" and span not in referenced:
                referenced.add(span)
                true = self._document.outside_ids.get(span, it.outside_id) == it.outside_id
            if true:
                kept.append(it)
        while True:
            ids = {*self._spans, *(it.id for it in kept)}
            if not (loose := [it for it in kept if not ids.issuperset(it.targets)]):
                report.lose(Loss.OTHER_ANNOTATIONS, lost)
                return kept
            lost += sum(it.kind in "E#" for it in loose)
            kept = [it for it in kept if ids.issuperset(it.targets)]

    def _add_details(self, guessed: set[Span]) -> None:
        said = {
            (it.span(self._spans), it.kind, it.outside_id if it.kind == "N" else it.type)
            for it in self.others
        }
        for span, id_ in self._ids.items():
            outside = self._document.outside_ids.get(span)
            if outside and (span, "N", outside) not in said:
                database = "" if re.match(r"(?!Kinner:)[^:]+:.", outside) else OWN_DATABASE
                words = " ".join(self._document.text[span.start : span.end].split())
                self._add("N", f"Reference {id_} {database}{quote(outside, ':/|+,')}\t{words}")
            for name, value in self._structure.attributes.get(span, {}).items():
                if (span, "A", spelled(name)) not in said:
                    self._add("A", f"{spelled(name)} {id_} {spelled(value)}".rstrip())
            if span in guessed:
                self._add("A", f"{GUESS} {id_}")

    def _add_relations(self, guessed: set[Relation]) -> None:
        said = {relation for it in self.others for relation in it.relations(self._spans)}
        for it in self._structure.relations:
            if it not in said:
                ends = f"Arg1:{self._ids[it.head]} Arg2:{self._ids[it.tail]}"
                id_ = self._add("R", f"{spelled(it.type)} {ends}\t")
                if it in guessed:
                    self._add("#", f"AnnotatorNotes {id_}\t{GUESS}")


class _Configuration:
    """The types that brat must be told of."""

    def __init__(self) -> None:
        self._labels: set[str] = set()
        self._relations: dict[str, str] = {}
        self._events: dict[str, set[str]] = defaultdict(set)
        self._attributes: dict[str, set[str]] = defaultdict(set)

    def add(self, document: Document, lines: Iterable[Line]) -> None:
        self._labels.update(spelled(span.label) for span in document.spans)
        for it in lines:
            if it.kind == "*":
                self._relations[it.type] = ", <REL-TYPE>:symmetric-transitive"
            elif it.kind == "R":
                self._relations.setdefault(it.type, "")
            elif it.kind == "E":
                roles = (word.partition(":")[0] for word in it.text.split()[2:])
                self._events[it.type].update(role.rstrip("0123456789") for role in roles)
            elif it.kind == "A":
                self._attributes[it.type].update(filter(None, [it.value]))

    def files(self) -> Iterator[tuple[str, list[str]]]:
        rows = ["[entities]", *sorted(self._labels - self._events.keys()), "[relations]"]
        rows += (f"{it}\tArg1:<ANY>, Arg2:<ANY>{more}" for it, more in self._relations.items())
        rows.append("[events]")
        for name, roles in self._events.items():
            rows.append(f"{name}\t{', '.join(f'{role}*:<ANY>' for role in sorted(roles))}".rstrip())
        rows.append("[attributes]")
        for name, values in self._attributes.items():
            choices = f", Value:{'|'.join(sorted(values))}" if values else ""
            rows.append(f"{name}\tArg:{'<ANY>' if self._events else '<ENTITY>'}{choices}")
        yield "annotation", rows
        names = sorted({*self._labels, *self._relations})
        shown = (f"{it} | {' '.join(unspelled(it).replace('|', '/').split())}" for it in names)
        yield "visual", ["[labels]", *shown, "[drawing]"]

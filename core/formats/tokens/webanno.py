"""WebAnno TSV 3, as INCEpTION exports it. Offsets count UTF-16 units through the document."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from kinner.core.formats.marked.brat_lines import GUESS, unspelled
from kinner.core.formats.marked.layers import entity_layers, is_linguistic
from kinner.core.formats.offsets import counting
from kinner.core.formats.options import Loss
from kinner.core.formats.own_files import read_with_own
from kinner.core.formats.sources.limits import MAX_DOCUMENT_LENGTH
from kinner.core.formats.sources.source import Source
from kinner.core.formats.structure import type_name
from kinner.core.formats.tags import UNTYPED
from kinner.core.messages import Message
from kinner.core.values import Document, Relation, Span, Stretch, Structure

_ROW = re.compile(r"[0-9]+-[0-9]+(?:\.[0-9]+)?\t([0-9]{1,9})-([0-9]{1,9})\t(.*)")
_STACKED = re.compile(r"(?:\\.|[^|\\])+")
_NUMBERED = re.compile(r"(.*?)(?:(?<!\\)\[([0-9]+)\])?")
_ESCAPE = re.compile(r"\\(->|[\\\[\]|_;*tnrfb\x00-\x1f])")
_CONTROLS = {"t": "\t", "n": "\n", "r": "\r", "f": "\f", "b": "\b"}


def recognises(source: Source) -> bool:
    return source.head.lstrip().startswith("#FORMAT=WebAnno TSV 3")


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda it: _CONTROLS.get(it[1], it[1]), text) if "\\" in text else text


type _Key = tuple[str, object]  # a span's layer, and its number or a stand-in for one


class _Link(NamedTuple):
    layer: str
    source: str  # a token's address, and the numbers of both spans if either has one
    target: str
    features: dict[str, str]


class _Layers:
    """The columns that the header declares, and the spans found in them."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.width = 0
        self.labelled: dict[int, tuple[str, str]] = {}  # by column: its layer, the label for `*`
        self.features: dict[str, dict[int, str]] = defaultdict(dict)  # by layer and column
        self.values: dict[_Key, dict[str, str]] = defaultdict(dict)
        self.unnumbered: dict[tuple[str, str], object] = {}  # keys, by layer and token
        self.related: dict[range, tuple[str, list[str]]] = {}  # by columns: base layer, features
        self.links: list[_Link] = []
        self.others: list[int] = []
        self.spans: dict[str, dict[object, Span]] = defaultdict(dict)

    def declare(self, line: str) -> None:
        layer, *features = line[6:].rstrip("\t").split("|")
        features = [it for it in features if it]
        if line.startswith("#T_SP") and not is_linguistic(layer):
            plain = [at for at, it in enumerate(features) if it != "identifier"]
            at = features.index("value") if "value" in features else next(iter(plain), 0)
            untyped = UNTYPED if features else layer.rpartition(".")[2]
            self.labelled[self.width + at] = layer, untyped
            for place, name in enumerate(features):
                if name.startswith("ROLE_"):  # a slot, whose target's layer is the next column
                    self.others.append(self.width + place)
                elif place != at and "." not in name:
                    self.features[layer][self.width + place] = name
        elif line.startswith("#T_RL") and features:
            columns = range(self.width, self.width + len(features))
            self.related[columns] = features[-1].removeprefix("BT_"), features[:-1]
        else:
            self.others.append(self.width)
        self.width += len(features) or 1

    def add(self, address: str, start: int, end: int, cells: list[str]) -> None:
        for column, (layer, untyped) in self.labelled.items():
            if column >= len(cells) or cells[column] == "_" or start == end:
                continue
            spans = self.spans[layer]
            for label, number in _stacked(cells, column):
                key = number or len(spans)
                if not number:
                    self.unnumbered[layer, address] = key
                label = untyped if label == "*" else _unescaped(label)
                first, last, _ = spans.get(key, (start, end, label))
                spans[key] = Span(min(first, start), max(last, end), label)
                for at, name in self.features[layer].items():
                    for value, own in _stacked(cells, at):
                        if own == number and value not in ("*", "false"):
                            self.values[layer, key][name] = _unescaped(value)
        for columns, (layer, names) in self.related.items():
            *stacks, sources = ([it for it, _ in _stacked(cells, at)] for at in columns)
            for place, source in enumerate(sources):
                values = (it[place] if place < len(it) else "*" for it in stacks)
                given = {
                    n: _unescaped(it) for n, it in zip(names, values, strict=True) if it != "*"
                }
                self.links.append(_Link(layer, source, address, given))
        for column in self.others:
            self.source.report.lose(Loss.OTHER_ANNOTATIONS, len(_stacked(cells, column)))

    def structure(self, spans: dict[_Key, Span]) -> Structure:
        """Given those of its spans that are read as entities."""
        found: dict[Relation, None] = {}
        guessed: dict[Relation, None] = {}
        for layer, source, target, given in self.links:
            address, _, numbers = source.rstrip("]").partition("[")
            head, tail = (
                spans.get((layer, self.unnumbered.get((layer, at)) if it in ("", "0") else it))
                for at, it in zip((address, target), numbers.partition("_")[::2], strict=True)
            )
            is_guess = given.pop(GUESS, "") == "true"
            kind = type_name(given.get("value") or next(iter(given.values()), ""))
            if head and tail:
                (guessed if is_guess else found)[Relation(head, tail, kind)] = None
            else:
                self.source.report.lose(Loss.RELATIONS)
        attributes = {}
        for key, span in spans.items():
            own = (it for it in self.values[key].items() if it[0] not in ("identifier", GUESS))
            if named := {unspelled(name): "" if it == "true" else it for name, it in own}:
                attributes[span] = named
        done: dict[Stretch, frozenset[str]] | None = None if found and not guessed else {}
        return Structure(tuple(found), suggested=guessed, done=done, attributes=attributes)


def _stacked(cells: list[str], column: int) -> list[tuple[str, str | None]]:
    """The values in a cell, each with the number of its span if it has one."""
    if column >= len(cells) or cells[column] == "_":
        return []
    found = map(_NUMBERED.fullmatch, _STACKED.findall(cells[column]))
    return [(it[1], it[2]) for it in found if it]


def _last_tokens(source: Source) -> dict[int, tuple[int, str]]:
    """The end and text of each sentence's last token, by the line of its first."""
    found, first = {}, 0
    for number, line in source.lines():
        if not (match := _ROW.fullmatch(line)):
            first = 0
        elif "." not in line.partition("\t")[0]:
            first = first or number
            found[first] = int(match[2]), _unescaped(match[3].partition("\t")[0])
    return found


def _spelling(written: str, last_token: tuple[int, str] | None, start: int) -> str:
    """Versions differ in what they escape in `#Text`. The true text has its last token in place."""
    if "\\" not in written or not last_token:
        return written
    end, token = last_token
    controls = _ESCAPE.sub(lambda it: it[0] if it[1] in "[]|_;*->" else _unescaped(it[0]), written)
    ending = token.encode("utf-16-le")
    for text in (controls, _unescaped(written), written):
        if text.encode("utf-16-le")[: 2 * (end - start)].endswith(ending):
            return text
    return controls


def read(source: Source) -> Iterator[Document]:
    layers = _Layers(source)
    pieces: list[str] = []
    waiting: list[str] = []
    ranges: list[tuple[int, int]] = []
    last_tokens = _last_tokens(source)
    units, length, sentence = 0, 0, b""
    for number, line in source.lines():
        if line.startswith(("#T_SP=", "#T_RL=", "#T_CH=")):
            layers.declare(line)
        elif line.startswith("#Text="):
            waiting.append(line[6:].rstrip("\t"))
        elif match := _ROW.fullmatch(line):
            start, end = int(match[1]), int(match[2])
            token, *cells = match[3].split("\t")
            if waiting and units <= start <= 2 * MAX_DOCUMENT_LENGTH:
                # What stood between the sentences is not in the file; only its length is.
                text = _spelling("\n".join(waiting), last_tokens.get(number), start)
                gap = "\n" * (start - units)
                pieces += [gap, text]
                sentence, waiting = text.encode("utf-16-le"), []
                units = start + len(sentence) // 2
                ranges.append((length + len(gap), length := length + len(gap) + len(text)))
            first = 2 * (start - units) + len(sentence)
            found = sentence[first : first + 2 * (end - start)].decode("utf-16-le", "replace")
            if first < 0 or found not in (token, _unescaped(token)):
                source.refuse(number, Message("The token is not at its offsets in the sentence."))
                return
            layers.add(line.partition("\t")[0], start, end, cells)
        elif not line.startswith("#"):
            source.refuse(number, Message("This is no line of WebAnno TSV 3."))
            return
        if length > MAX_DOCUMENT_LENGTH:
            break
    text = "".join(pieces)
    at = counting(text, utf16=True)
    named = entity_layers({name: it.values() for name, it in layers.spans.items()}, source.report)
    chosen = set(named)
    spans = {
        (layer, key): Span(at(it.start), at(it.end), it.label)
        for layer, own in layers.spans.items()
        for key, it in own.items()
        if it in chosen
    }
    ids = {span: layers.values[key].get("identifier", "") for key, span in spans.items()}
    guesses = {span for key, span in spans.items() if layers.values[key].get(GUESS) == "true"}
    ends = {end for _, end in ranges}
    crossed = any(not ends.isdisjoint(range(start + 1, end)) for start, end, _ in spans.values())
    marked, structure = [*spans.values()], layers.structure(spans)
    yield from read_with_own(
        source, text, marked, guesses, ids, structure, None if crossed else ranges
    )

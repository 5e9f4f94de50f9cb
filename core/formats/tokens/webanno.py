"""WebAnno TSV 3, as INCEpTION exports it. Offsets count UTF-16 units through the document."""

import re
from collections import defaultdict
from collections.abc import Iterator

from kinner.core.formats.marked.layers import entity_layers, is_linguistic
from kinner.core.formats.offsets import counting
from kinner.core.formats.options import Loss
from kinner.core.formats.sources.limits import MAX_DOCUMENT_LENGTH
from kinner.core.formats.sources.source import Source
from kinner.core.formats.tokens.tags import UNTYPED
from kinner.core.messages import Message
from kinner.core.values import Document, Span

_ROW = re.compile(r"[0-9]+-[0-9]+(?:\.[0-9]+)?\t([0-9]{1,9})-([0-9]{1,9})\t(.*)")
_STACKED = re.compile(r"(?:\\.|[^|\\])+")
_NUMBERED = re.compile(r"(.*?)(?:(?<!\\)\[([0-9]+)\])?")
_ESCAPE = re.compile(r"\\(->|[\\\[\]|_;*tnrfb\x00-\x1f])")
_CONTROLS = {"t": "\t", "n": "\n", "r": "\r", "f": "\f", "b": "\b"}


def recognises(source: Source) -> bool:
    return source.head.lstrip().startswith("#FORMAT=WebAnno TSV 3")


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda it: _CONTROLS.get(it[1], it[1]), text) if "\\" in text else text


class _Layers:
    """The columns that the header declares, and the spans found in them."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.width = 0
        self.labelled: dict[int, tuple[str, str]] = {}  # by column: its layer, the label for `*`
        self.id_columns: dict[str, int] = {}  # by layer
        self.ids: dict[tuple[str, object], str] = {}  # by layer and key in `spans`
        self.others: dict[int, Loss] = {}
        self.spans: dict[str, dict[object, Span]] = defaultdict(dict)

    def declare(self, line: str) -> None:
        layer, *features = line[6:].rstrip("\t").split("|")
        features = [it for it in features if it]
        if line.startswith("#T_SP") and not is_linguistic(layer):
            plain = [at for at, it in enumerate(features) if it != "identifier"]
            at = features.index("value") if "value" in features else next(iter(plain), 0)
            untyped = UNTYPED if features else layer.rpartition(".")[2]
            self.labelled[self.width + at] = layer, untyped
            if "identifier" in features:
                self.id_columns[layer] = self.width + features.index("identifier")
        elif line.startswith("#T_RL"):
            self.others[self.width + max(0, len(features) - 1)] = Loss.RELATIONS
        else:
            self.others[self.width] = Loss.OTHER_ANNOTATIONS
        self.width += len(features) or 1

    def add(self, start: int, end: int, cells: list[str]) -> None:
        for column, (layer, untyped) in self.labelled.items():
            if column >= len(cells) or cells[column] == "_" or start == end:
                continue
            spans = self.spans[layer]
            at = self.id_columns.get(layer, len(cells))
            ids = _STACKED.findall(cells[at]) if at < len(cells) else []
            for place, value in enumerate(_STACKED.findall(cells[column])):
                label, number = (
                    match.groups() if (match := _NUMBERED.fullmatch(value)) else ("", "")
                )
                key = number or len(spans)
                label = untyped if label == "*" else _unescaped(label)
                first, last, _ = spans.get(key, (start, end, label))
                spans[key] = Span(min(first, start), max(last, end), label)
                if place < len(ids) and (match := _NUMBERED.fullmatch(ids[place])):
                    self.ids[layer, key] = _unescaped(match[1])
        for column, kind in self.others.items():
            if column < len(cells) and cells[column] != "_":
                self.source.report.lose(kind, len(_STACKED.findall(cells[column])))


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
            layers.add(start, end, cells)
        elif not line.startswith("#"):
            source.refuse(number, Message("This is no line of WebAnno TSV 3."))
            return
        if length > MAX_DOCUMENT_LENGTH:
            break
    text = "".join(pieces)
    at = counting(text, utf16=True)
    named = entity_layers({name: it.values() for name, it in layers.spans.items()}, source.report)
    spans = [Span(at(start), at(end), label) for start, end, label in named]
    ids = {}
    for (layer, key), id_ in layers.ids.items():
        start, end, label = layers.spans[layer][key]
        ids[Span(at(start), at(end), label)] = id_
    crossed = {end for _, end in ranges}
    if any(not crossed.isdisjoint(range(start + 1, end)) for start, end, _ in spans):
        yield from source.whole(text, spans, outside_ids=ids)
    else:
        yield from source.whole(text, spans, ranges=ranges, outside_ids=ids)

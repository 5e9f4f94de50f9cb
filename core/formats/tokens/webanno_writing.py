"""Writing WebAnno TSV 3.3: a file for each document, with a layer of spans and one of relations."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from kinner.core.formats.done import ranges_of
from kinner.core.formats.marked.brat_lines import GUESS, spelled
from kinner.core.formats.offsets import ASTRAL
from kinner.core.formats.options import Report
from kinner.core.formats.own_files import write_beside
from kinner.core.text.tokens import tokenize
from kinner.core.values import Document, Relation, Span, Structure, shifted

_SPANS, _RELATIONS = "webanno.custom.Entity", "webanno.custom.Relation"
_RESERVED = re.compile(r"->|[\\\[\]|_;*]")
_CONTROLS = str.maketrans({"\t": "\\t", "\r": "\\r", "\f": "\\f", "\b": "\\b"})


def write(documents: Iterable[Document], folder: Path, report: Report, guesses: bool) -> None:
    for number, document in enumerate(documents, 1):
        stem = write_beside(folder, number, document, guesses)
        (folder / f"{stem}.tsv").write_bytes("\n".join([*_lines(document, guesses), ""]).encode())


def _escaped(text: str) -> str:
    return _RESERVED.sub(r"\\\g<0>", text).translate(_CONTROLS).replace("\n", "\\n")


def _lines(document: Document, guesses: bool) -> Iterator[str]:
    text, structure = document.text, document.structure or Structure()
    features = _features(document, structure, guesses)
    names = list(dict.fromkeys(["value", *(name for own in features.values() for name in own)]))
    yield "#FORMAT=WebAnno TSV 3.3"
    yield f"#T_SP={_SPANS}|{'|'.join(names)}"
    if structure.relations:
        yield f"#T_RL={_RELATIONS}|value|{f'{GUESS}|' * guesses}BT_{_SPANS}"
    yield ""
    spans, sentences = sorted(document.spans), ranges_of(document)
    tokens: list[tuple[int, int, str]] = []  # with their addresses
    for number, (start, end, *_) in enumerate(sentences, 1):
        inside = shifted(spans[bisect_left(spans, (start,)) : bisect_left(spans, (end,))], -start)
        found = enumerate(tokenize(text[start:end], inside), 1)
        tokens += ((start + a, start + b, f"{number}-{place}") for place, (a, b) in found)
    numbers = {span: number for number, span in enumerate(spans, 1)}
    covering: dict[int, list[Span]] = defaultdict(list)
    for span in spans:
        for at in range(bisect_left(tokens, (span.start,)), bisect_left(tokens, (span.end,))):
            covering[at].append(span)
    arriving: dict[int, list[Relation]] = defaultdict(list)
    for relation in structure.relations:
        arriving[bisect_left(tokens, (relation.tail.start,))].append(relation)
    wide = [it.start() for it in ASTRAL.finditer(text)]
    for at, (start, end, address) in enumerate(tokens):
        sentence, _, place = address.partition("-")
        if place == "1":
            yield ""
            for line in text[slice(*sentences[int(sentence) - 1][:2])].split("\n"):
                yield "#Text=" + line.replace("\\", "\\\\").translate(_CONTROLS)
        cells = [
            [f"{_escaped(features[it].get(name, '')) or '*'}[{numbers[it]}]" for it in covering[at]]
            for name in names
        ]
        if structure.relations:
            own = arriving[at]
            cells.append([_escaped(it.type) for it in own])
            cells += [[str(it in structure.suggested).lower() for it in own]] * guesses
            sources = (tokens[bisect_left(tokens, (it.head.start,))][2] for it in own)
            ends = (f"[{numbers[it.head]}_{numbers[it.tail]}]" for it in own)
            cells.append([source + pair for source, pair in zip(sources, ends, strict=True)])
        units = "-".join(str(edge + bisect_left(wide, edge)) for edge in (start, end))
        row = (address, units, _escaped(text[start:end]), *("|".join(it) or "_" for it in cells))
        yield "\t".join(row) + "\t"


def _features(
    document: Document, structure: Structure, guesses: bool
) -> dict[Span, dict[str, str]]:
    features = {span: {"value": span.label} for span in document.spans}
    for span, own in features.items():
        if span in document.outside_ids:
            own["identifier"] = document.outside_ids[span]
        for name, value in structure.attributes.get(span, {}).items():
            # An attribute that is named as a feature of the layer's own has a letter spelled out.
            taken = name in ("value", "identifier")
            own[f"_x{ord(name[0]):04X}_{name[1:]}" if taken else spelled(name)] = value or "true"
    for it in document.suggestions if guesses else ():
        features[it.span][GUESS] = "true"
    return features

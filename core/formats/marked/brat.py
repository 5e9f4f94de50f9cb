"""Reading brat: a `.txt` file and an `.ann` file for each document."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from kinner.core.formats.marked.brat_lines import Line, structure_of, unspelled
from kinner.core.formats.marked.standoff import placed, text_file
from kinner.core.formats.offsets import Quoted
from kinner.core.formats.options import Loss
from kinner.core.formats.own_files import has_own, read_with_own
from kinner.core.formats.sources.source import Source
from kinner.core.messages import Message
from kinner.core.values import Document, Span, Stretch

_RANGE = "[0-9]{1,9} +[0-9]{1,9}"
_SPAN = re.compile(
    f"T\\S*\\s+(\\S[^\t]{{0,200}}?) ++({_RANGE}(?: *; *{_RANGE})*)(?:[\t ](.*)|$)", re.DOTALL
)
_ANY_LINE = re.compile(r"\s*[TREAMN#*][0-9]*\t\S+ |\s*T[0-9]+\s+\S+ [0-9]+ [0-9]+")


def _is_annotations(source: Source) -> bool:
    if source.path.suffix.lower() != ".ann":
        return bool(re.match(r"T[0-9]+\t\S+ [0-9]+ [0-9]+\S*( [0-9;]+)*\t", source.head))
    return not source.head.strip() or bool(_ANY_LINE.match(source.head))


def annotations_of(source: Source) -> Source:
    """The `.ann` file, given either of the two."""
    if source.path.suffix.lower() == ".txt":
        for suffix in (".ann", ".ANN"):
            if found := source.companion(source.path.stem + suffix):
                return found
    return source


def recognises(source: Source) -> bool:
    return _is_annotations(annotations_of(source))


def read(source: Source) -> Iterator[Document]:
    texts = text_file(source, source.path.stem + ".txt", source.path.stem + ".TXT")
    if texts.identity == source.identity:
        texts = text_file(source, source.path.stem + ".ann")
    marks: list[tuple[int, Quoted]] = []
    ids: list[str] = []
    others: list[Line] = []
    seen: set[str] = set()
    for number, line in _entries(source):
        if line[0] in "RE*AMN#":
            others.append(Line.of(line))
        elif match := _SPAN.fullmatch(line):
            label, id_ = unspelled(match[1]), line.split()[0]
            id_ = f"{id_}_{number}" if id_ in seen else id_  # scripts repeat ids
            seen.add(id_)
            marks += [(number, it) for it in _marks(texts, label, match[2], match[3])]
            ids += [id_] * (len(marks) - len(ids))
        else:
            source.refuse(number, Message("A span's line must be like: T1, a tab, LOC 0 5."))
            return
    if (parts := placed(source, texts.text, marks)) is None:
        return
    spans, fragments = _joined(source, texts.text, ids, parts)
    guesses = {span for it in others if it.kind == "A" and it.is_guess and (span := it.span(spans))}
    references = (it for it in reversed(others) if it.kind == "N")
    known = {span: it.outside_id for it in references if (span := it.span(spans))}
    structure = replace(structure_of(others, spans), fragments=fragments)
    in_turn = list(spans) == [f"T{number + 1}" for number in range(len(spans))]
    if in_turn and not structure.brat_lines and len(set(spans.values())) == len(spans):
        marked = list(spans.values())
        if marked == sorted(marked) or has_own(source):  # an export gives them these ids anyway
            structure = replace(structure, brat_ids={})
    yield from read_with_own(source, texts.text, [*spans.values()], guesses, known, structure)


def _entries(source: Source) -> list[tuple[int, str]]:
    """The lines, where a script has let a quote run on over a line end."""
    entries: list[tuple[int, str]] = []
    missing = 0
    for number, line in source.lines():
        if missing > 0 and not _ANY_LINE.match(line):
            entries[-1] = entries[-1][0], f"{entries[-1][1]}\n{line}"
            missing -= len(line) + 1
            continue
        entries.append((number, line))
        missing = 0
        if match := _SPAN.fullmatch(line):
            edges = re.findall("[0-9]+", match[2])
            missing = int(edges[-1]) - int(edges[0]) - len(match[3] or "")
    return entries


def _joined(
    source: Source, text: str, ids: list[str], parts: list[Span]
) -> tuple[dict[str, Span], dict[Span, tuple[Stretch, ...]]]:
    """The span of each id, and the fragments of those that have several."""
    stretches: dict[str, list[Stretch]] = {}
    spans: dict[str, Span] = {}
    fragments: dict[Span, tuple[Stretch, ...]] = {}
    for id_, (start, end, label) in sorted(zip(ids, parts, strict=False), key=lambda it: it[1]):
        own = stretches.setdefault(id_, [])
        if own and not text[own[-1][1] : start].strip():
            own[-1] = own[-1][0], max(end, own[-1][1])
        else:
            own.append((start, end))
        spans[id_] = Span(own[0][0], own[-1][1], label)
    for id_, span in spans.items():
        if fragments.setdefault(span, tuple(stretches[id_])) != tuple(stretches[id_]):
            source.report.lose(Loss.FRAGMENTS)
            fragments[span] = ()
    in_order = {id_: spans[id_] for id_ in ids if id_ in spans}
    return in_order, {span: it for span, it in fragments.items() if len(it) > 1}


def _marks(texts: Source, label: str, places: str, quote: str) -> list[Quoted]:
    ranges = [tuple(map(int, place.split())) for place in places.split(";")]
    whole = Quoted(ranges[0][0], ranges[-1][1], label, quote or None)
    if len(ranges) == 1:
        return [whole]
    # brat also cuts a span at a line end. Then only white space lies between the fragments.
    gaps = [(left[1], right[0]) for left, right in pairwise(ranges)]
    readings = (texts.text, texts.text.replace("\r\n", "\n"))
    if any(all(a <= b and not text[a:b].strip() for a, b in gaps) for text in readings):
        return [whole]
    marks, at = [], 0
    for start, end in ranges:
        marks.append(Quoted(start, end, label, quote[at : at + end - start] if quote else None))
        at += end - start + 1
    return marks

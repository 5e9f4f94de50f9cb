"""brat: a `.txt` file and an `.ann` file for each document."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

from kinner.core.formats.done import with_plain_labels
from kinner.core.formats.offsets import Quoted
from kinner.core.formats.options import Loss, Report
from kinner.core.formats.source import Source
from kinner.core.formats.standoff import paired, text_file
from kinner.core.messages import Message
from kinner.core.values import Document

_RANGE = "[0-9]{1,9} +[0-9]{1,9}"
_SPAN = re.compile(
    f"T\\S*\\s+(\\S[^\t]{{0,200}}?) ++({_RANGE}(?: *; *{_RANGE})*)(?:[\t ](.*)|$)", re.DOTALL
)
_ANY_LINE = re.compile(r"\s*[TREAMN#*][0-9]*\t\S+ |\s*T[0-9]+\s+\S+ [0-9]+ [0-9]+")
_LINE = re.compile(r"[^\r\n\x0b\x0c\x1c-\x1e\x85\u2028\u2029]+")
_UNSAFE_IN_NAME = re.compile(r"[^\w-]+")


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
    for number, line in source.lines():
        if line[0] in "RE*":
            source.report.lose(Loss.RELATIONS)
        elif line[0] in "AMN#":
            source.report.lose(Loss.OTHER_ANNOTATIONS)
        elif match := _SPAN.fullmatch(line):
            marks += [(number, mark) for mark in _marks(source, texts, *match.groups())]
        else:
            source.refuse(number, Message("A span's line must be like: T1, a tab, LOC 0 5."))
            return
    yield from paired(source, texts, marks)


def _marks(source: Source, texts: Source, label: str, places: str, quote: str) -> list[Quoted]:
    ranges = [tuple(map(int, place.split())) for place in places.split(";")]
    whole = Quoted(ranges[0][0], ranges[-1][1], label, quote or None)
    if len(ranges) == 1:
        return [whole]
    # brat also cuts a span at a line end. Then only white space lies between the fragments.
    gaps = [(left[1], right[0]) for left, right in pairwise(ranges)]
    readings = (texts.text, texts.text.replace("\r\n", "\n"))
    if any(all(a <= b and not text[a:b].strip() for a, b in gaps) for text in readings):
        return [whole]
    source.report.lose(Loss.FRAGMENTS)
    marks, at = [], 0
    for start, end in ranges:
        marks.append(Quoted(start, end, label, quote[at : at + end - start] if quote else None))
        at += end - start + 1
    return marks


def write(documents: Iterable[Document], folder: Path, report: Report) -> None:
    labels: set[str] = set()
    for number, named in enumerate(documents, 1):
        document = with_plain_labels(named, report)
        labels.update(span.label for span in document.spans)
        stem = f"{number:06}-{_UNSAFE_IN_NAME.sub('_', document.name)[:40]}".rstrip("-")
        # A first character that looks like a byte order mark is kept by a real one before it.
        mark = "\ufeff" * document.text.startswith("\ufeff")
        (folder / f"{stem}.txt").write_bytes((mark + document.text).encode())
        (folder / f"{stem}.ann").write_bytes("".join(_lines(document)).encode())
    sections = ["[entities]", *sorted(labels), "[relations]", "[events]", "[attributes]", ""]
    (folder / "annotation.conf").write_bytes("\n".join(sections).encode())


def _lines(document: Document) -> Iterator[str]:
    for number, (start, end, label) in enumerate(document.spans, 1):
        parts = list(_LINE.finditer(document.text, start, end))
        places = ";".join([f"{part.start()} {part.end()}" for part in parts])
        yield f"T{number}\t{label} {places}\t{' '.join([part[0] for part in parts])}\n"

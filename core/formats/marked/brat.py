"""brat: a `.txt` file and an `.ann` file for each document."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from urllib.parse import quote as escaped
from urllib.parse import unquote

import orjson

from kinner.core.formats.marked.standoff import placed, text_file
from kinner.core.formats.offsets import Quoted
from kinner.core.formats.options import Loss, Report
from kinner.core.formats.own_record import own_record, restored
from kinner.core.formats.sources.source import Source, with_ids
from kinner.core.messages import Message
from kinner.core.values import Document, Span, Suggestion

_RANGE = "[0-9]{1,9} +[0-9]{1,9}"
_SPAN = re.compile(
    f"T\\S*\\s+(\\S[^\t]{{0,200}}?) ++({_RANGE}(?: *; *{_RANGE})*)(?:[\t ](.*)|$)", re.DOTALL
)
_ANY_LINE = re.compile(r"\s*[TREAMN#*][0-9]*\t\S+ |\s*T[0-9]+\s+\S+ [0-9]+ [0-9]+")
_LINE = re.compile(r"[^\r\n\x0b\x0c\x1c-\x1e\x85\u2028\u2029]+")
_GUESS = re.compile(r"A\S*\s+Guess (T\S*)\s*")
# brat takes only these characters in a type's name. Others are spelled as XML names spell them.
_UNSAFE_IN_TYPE = re.compile(r"[^A-Za-z0-9_-]|_(?=x[0-9A-F]{4})|^-")
_SPELLED = re.compile(r"_x((?!D[89A-F]..)[0-9A-F]{4}|(?:10|[1-9A-F])[0-9A-F]{4})_")
_REFERENCE = re.compile(r"N\S*\s+\S+ (T\S*) (\S+)")
_OWN_DATABASE = "Kinner:"  # for an id that names none
_OWN_SUFFIX = ".kinner.json"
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
    ids: list[str] = []
    guessed, references = set(), {}
    for number, line in _entries(source):
        if line[0] in "RE*":
            source.report.lose(Loss.RELATIONS)
        elif match := _GUESS.fullmatch(line):
            guessed.add(match[1])
        elif (match := _REFERENCE.match(line)) and match[1] not in references:
            references[match[1]] = unquote(match[2].removeprefix(_OWN_DATABASE))
        elif line[0] in "AMN#":
            source.report.lose(Loss.OTHER_ANNOTATIONS)
        elif match := _SPAN.fullmatch(line):
            label = _SPELLED.sub(lambda it: chr(int(it[1], 16)), match[1])
            marks += [(number, it) for it in _marks(source, texts, label, match[2], match[3])]
            ids += line.split()[:1] * (len(marks) - len(ids))
        else:
            source.refuse(number, Message("A span's line must be like: T1, a tab, LOC 0 5."))
            return
    if (spans := placed(source, texts.text, marks)) is None:
        return
    guesses = {span for span, id_ in zip(spans, ids, strict=False) if id_ in guessed}
    kept = [it for it in spans if it not in guesses]
    offered = [Suggestion(*it) for it in sorted(guesses)]
    known = {span: references.get(id_, "") for span, id_ in zip(spans, ids, strict=False)}
    if notes := source.companion(source.path.stem + _OWN_SUFFIX):
        found = notes.each([(1, notes)], lambda it: _restored(it, texts.text, kept, offered))
        yield from (with_ids(it, known) for it in found)
    else:
        yield from source.whole(texts.text, kept, guesses=offered or None, outside_ids=known)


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


def _restored(notes: Source, text: str, spans: list[Span], guesses: list[Suggestion]) -> Document:
    """The `.ann` file has the last word on what is a guess."""
    try:
        with notes.open() as file:
            own = orjson.loads(file.read())
        if own.pop("guessed", False) or guesses:
            sure = {Span(*it[:3]): it[3] for it in own.get("suggestions", ())}
            own |= {
                "guessed": True,
                "suggestions": [(*it.span, sure.get(it.span)) for it in guesses],
            }
        marked = notes.checked(text, [*spans, *(it.span for it in guesses)])
        return restored(notes, own, text, marked, own.get("columns", {}))
    except AttributeError, LookupError, TypeError, ValueError:
        raise notes.damaged() from None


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


def write(documents: Iterable[Document], folder: Path, report: Report, guesses: bool) -> None:
    """Beside each pair goes a file that brat ignores, which says what is done."""
    labels: set[str] = set()
    for number, document in enumerate(documents, 1):
        labels.update(span.label for span in document.spans)
        stem = f"{number:06}-{_UNSAFE_IN_NAME.sub('_', document.name)[:40]}".rstrip("-")
        # A first character that looks like a byte order mark is kept by a real one before it.
        mark = "\ufeff" * document.text.startswith("\ufeff")
        own = own_record(document, guesses) | {"columns": document.columns}
        (folder / f"{stem}.txt").write_bytes((mark + document.text).encode())
        (folder / f"{stem}.ann").write_bytes("".join(_lines(document, guesses)).encode())
        (folder / f"{stem}{_OWN_SUFFIX}").write_bytes(orjson.dumps(own, default=list))
    types = {_type(it): " ".join(it.replace("|", "/").split()) for it in sorted(labels)}
    attributes = ["Guess\tArg:<ENTITY>"] * guesses
    for name, lines in {
        "annotation": [
            "[entities]",
            *types,
            "[relations]",
            "[events]",
            "[attributes]",
            *attributes,
        ],
        "visual": ["[labels]", *(f"{it} | {shown}" for it, shown in types.items()), "[drawing]"],
    }.items():
        (folder / f"{name}.conf").write_bytes("\n".join([*lines, ""]).encode())


def _type(label: str) -> str:
    return _UNSAFE_IN_TYPE.sub(lambda it: f"_x{ord(it[0]):04X}_", label)


def _lines(document: Document, guesses: bool) -> Iterator[str]:
    guessed = {it.span for it in document.suggestions if guesses}
    for number, span in enumerate(document.spans, 1):
        parts = list(_LINE.finditer(document.text, span.start, span.end))
        places = ";".join([f"{part.start()} {part.end()}" for part in parts])
        yield f"T{number}\t{_type(span.label)} {places}\t{' '.join([it[0] for it in parts])}\n"
        if id_ := document.outside_ids.get(span):
            database = "" if re.match(r"(?!Kinner:)[^:]+:.", id_) else _OWN_DATABASE
            reference = database + escaped(id_, ":/|+,")
            yield f"N{number}\tReference T{number} {reference}\t{parts[0][0]}\n"
        if span in guessed:
            yield f"A{number}\tGuess T{number}\n"

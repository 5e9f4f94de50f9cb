"""The file that goes beside each document in brat and WebAnno TSV, and holds Kinner's record."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import orjson

from kinner.core.formats.own_record import own_record, restored
from kinner.core.formats.sources.source import Source, with_ids
from kinner.core.formats.structure import with_structure
from kinner.core.values import Document, Span, Structure, Suggestion

_SUFFIX = ".kinner.json"
_UNSAFE_IN_NAME = re.compile(r"[^\w-]+")


def write_beside(folder: Path, number: int, document: Document, guesses: bool, *held: str) -> str:
    """Returns the name, without an ending, that the document's other files must have.

    Those files hold the attributes, and the parts of the record that `held` names.
    """
    stem = f"{number:06}-{_UNSAFE_IN_NAME.sub('_', document.name)[:40]}".rstrip("-")
    own = own_record(document, guesses) | {"columns": document.columns}
    for key in ("attributes", *held):
        own.pop(key, None)
    (folder / f"{stem}{_SUFFIX}").write_bytes(orjson.dumps(own, default=list))
    return stem


def has_own(source: Source) -> bool:
    """Whether Kinner's record lies beside this file."""
    return source.companion(source.path.stem + _SUFFIX) is not None


def read_with_own(
    source: Source,
    text: str,
    spans: Sequence[Span],
    guesses: set[Span],
    outside_ids: dict[Span, str],
    structure: Structure,
    ranges: list[tuple[int, int]] | None = None,
) -> Iterator[Document]:
    """A file as one document. The file has the last word on which of its spans are `guesses`."""
    kept = [it for it in spans if it not in guesses]
    if not (notes := source.companion(source.path.stem + _SUFFIX)):
        offered = [Suggestion(*it) for it in sorted(guesses)] or None
        found = source.whole(text, kept, guesses=offered, outside_ids=outside_ids, ranges=ranges)
        return (with_structure(it, structure, source.report) for it in found)

    def read(notes: Source) -> Document:
        try:
            with notes.open() as file:
                own = orjson.loads(file.read())
            if own.pop("guessed", False) or guesses:
                sure = {Span(*it[:3]): it[3] for it in own.get("suggestions", ())}
                offered = [(*it, sure.get(it)) for it in sorted(guesses)]
                own |= {"guessed": True, "suggestions": offered}
            marked = notes.checked(text, [*kept, *sorted(guesses)])
            made = restored(notes, own, text, marked, own.get("columns", {}), structure=structure)
        except AttributeError, LookupError, TypeError, ValueError:
            raise notes.damaged() from None
        return with_ids(made, outside_ids)

    return notes.each([(1, notes)], read)

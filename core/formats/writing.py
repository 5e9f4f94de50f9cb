"""Writing documents in any format, whole or split into train, dev and test."""

import pickle
import random
import tempfile
from array import array
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from typing import IO

from kinner.core.formats.options import WRITE_FORMATS, Report, WriteOptions, known_format
from kinner.core.formats.output import replacing, replacing_folder
from kinner.core.messages import UserError
from kinner.core.values import Document

PARTS = ("train", "dev", "test")

# Module and function. A module is imported when it is needed.
_WRITERS = {
    "jsonl": ("jsonl", "write"),
    "bio": ("columns_out", "write_bio"),
    "bioes": ("columns_out", "write_bioes"),
    "bmes": ("columns_out", "write_bmes"),
    "label-studio": ("label_studio", "write"),
    "brat": ("brat", "write"),
    "huggingface": ("huggingface", "write"),
    "spacy": ("docbin", "write"),
}
_SAY_NOT_LABELLED = ("jsonl", "label-studio")
_EXTENSIONS = {
    **{it.extension: name for name, it in reversed(WRITE_FORMATS.items()) if it.extension},
    **dict.fromkeys((".conll", ".iob", ".iob2"), "bio"),
}


def write_documents(
    documents: Iterable[Document],
    out: Path,
    options: WriteOptions = WriteOptions(),  # noqa: B008
    report: Report | None = None,
    inputs: Iterable[Path] = (),
) -> None:
    """Nothing is replaced until every file is complete. `report.written` lists them."""
    report = Report() if report is None else report
    name = output_format(out, options)
    module, function = _WRITERS[name]
    write = getattr(import_module(f"kinner.core.formats.{module}"), function)
    replace = replacing if WRITE_FORMATS[name].extension else replacing_folder
    targets, inputs = output_paths(out, options), tuple(inputs)
    documents = _counted(documents, report, done_only=name not in _SAY_NOT_LABELLED)
    with ExitStack() as stack:
        drafts = [stack.enter_context(replace(target, inputs)) for target in targets]
        parts: Iterable[Iterable[Document]] = [documents]
        if options.split:
            spool = stack.enter_context(tempfile.TemporaryFile(dir=out.parent))
            parts = _split(documents, options.split, options.seed, spool)
        for draft, part in zip(drafts, parts, strict=True):
            write(part, draft, report)
    report.formats.append(name)
    report.written += targets


def output_format(out: Path, options: WriteOptions) -> str:
    if options.format:
        return known_format(options.format, WRITE_FORMATS)
    if name := _EXTENSIONS.get(out.suffix.lower()):
        return name
    raise UserError(
        "The name {file} does not tell the format. End it in .jsonl, or choose one of: {names}.",
        file=out.name,
        names=", ".join(WRITE_FORMATS),
    )


def output_paths(out: Path, options: WriteOptions) -> list[Path]:
    """`out` or, with a split, `out.train.ext` and so on for each share above zero."""
    if not options.split:
        return [out]
    if not all(share >= 0 for share in options.split) or not 0 < sum(options.split) < float("inf"):
        raise UserError("A split needs three shares of zero or more, such as 80, 10 and 10.")
    parts = [part for part, share in zip(PARTS, options.split, strict=True) if share]
    return [out.with_name(f"{out.stem}.{part}{out.suffix}") for part in parts]


def _counted(documents: Iterable[Document], report: Report, done_only: bool) -> Iterator[Document]:
    from kinner.core.formats.done import done_part

    for document in documents:
        if kept := done_part(document, report) if done_only else document:
            report.documents += 1
            yield kept


def _split(
    documents: Iterable[Document], shares: tuple[float, ...], seed: int, spool: IO[bytes]
) -> Iterator[Iterator[Document]]:
    """Exact shares of whole documents. They wait in an unnamed file until they are counted."""
    places = array("q")
    for document in documents:
        places.append(spool.tell())
        pickle.dump(document, spool)
    random.Random(seed).shuffle(places)

    def part(first: int, last: int) -> Iterator[Document]:
        for place in sorted(places[first:last]):
            spool.seek(place)
            yield pickle.load(spool)

    shares = tuple(filter(None, shares))
    first = 0
    for at in range(1, len(shares) + 1):
        last = round(len(places) * sum(shares[:at]) / sum(shares))
        if len(places) >= len(shares):  # no part stays empty
            last = min(max(last, first + 1), len(places) - len(shares) + at)
        yield part(first, last)
        first = last

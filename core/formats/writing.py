"""Writing documents in any format, whole or split into train, dev and test."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

from kinner.core.annotations.structures import within
from kinner.core.formats.done import held_part
from kinner.core.formats.options import Loss, Report, WriteOptions
from kinner.core.formats.output import replacing, replacing_folder
from kinner.core.formats.registry import WRITE_FORMATS, Format, Holds, known_format
from kinner.core.formats.splitting import Numbering, split
from kinner.core.formats.structure import lose_structure
from kinner.core.messages import UserError
from kinner.core.values import Document, Span, Structure

PARTS = ("train", "dev", "test")


def write_documents(
    documents: Iterable[Document],
    out: Path,
    options: WriteOptions = WriteOptions(),  # noqa: B008
    report: Report | None = None,
    inputs: Iterable[Path] = (),
    numbering: Numbering | None = None,
) -> None:
    """Write the files that `report.written` then lists. None is replaced until all are complete.

    `numbering` gives each document the lasting number by which a split places it.
    """
    report = Report() if report is None else report
    chosen = output_format(out, options)
    write = chosen.function(chosen.writer)
    if chosen is WRITE_FORMATS["triples"]:
        write = partial(write, words=options.triple_wording)
    draft_of = replacing if chosen.extension else replacing_folder
    targets, inputs = output_paths(out, options), tuple(inputs)
    with ExitStack() as stack:
        drafts = [stack.enter_context(draft_of(target, inputs)) for target in targets]
        parts: Iterable[Iterable[Document]] = [documents]
        if options.split:
            spool = stack.enter_context(tempfile.TemporaryFile(dir=drafts[0].parent))
            parts = split(documents, options.split, options.seed, numbering, spool)
        for draft, part in zip(drafts, parts, strict=True):
            before = report.documents
            write(_held(part, chosen, options, report), draft, report, options.guesses)
            report.lose(Loss.EMPTY_PARTS, bool(options.split) and report.documents == before)
    report.formats.append(chosen.name)
    report.written += targets


def output_format(out: Path, options: WriteOptions) -> Format:
    """The format that was chosen, or else the one that the extension tells."""
    if options.format:
        return known_format(options.format, WRITE_FORMATS)
    for found in WRITE_FORMATS.values():
        if out.suffix.lower() in found.extensions.split():
            return found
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


def _held(
    documents: Iterable[Document], chosen: Format, options: WriteOptions, report: Report
) -> Iterator[Document]:
    for document in documents:
        kept: Document | None
        if chosen.holds is Holds.RELATIONS:
            kept = document
        elif options.guesses:
            spans = sorted({*document.spans, *(it.span for it in document.suggestions)})
            kept = replace(document, spans=tuple(spans), done=False, sentences=None)
            if structure := document.structure:
                kept = replace(kept, structure=_with_guesses(structure, spans))
                if chosen.holds is Holds.DONE_SENTENCES:
                    lose_structure(kept.structure or structure, report)
        elif chosen.holds is Holds.EVERYTHING:
            kept = document
        else:
            kept = held_part(document, chosen.holds, report)
        if kept:
            report.documents += 1
            yield kept


def _with_guesses(structure: Structure, spans: list[Span]) -> Structure:
    listed = tuple(sorted({*structure.relations, *structure.suggested}))
    return within(replace(structure, relations=listed, done={}), set(spans))

"""Reading documents from files, folders and ZIPs, each recognised by its content."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

from kinner.core.annotations.structures import moved
from kinner.core.formats.documents import office
from kinner.core.formats.json_records import doccano_users, json_files, records
from kinner.core.formats.options import Loss, ReadOptions, Report
from kinner.core.formats.registry import READ_FORMATS, Format, Kind, known_format
from kinner.core.formats.sources import limits
from kinner.core.formats.sources.long_paths import unlimited
from kinner.core.formats.sources.source import NoText, Source
from kinner.core.formats.sources.walking import (
    ZIP_ERRORS,
    file_source,
    folder_sources,
    name_apart,
    open_zip,
    zip_sources,
)
from kinner.core.messages import Message, UserError
from kinner.core.progress import SILENT, Progress
from kinner.core.values import Document, Span, Suggestion

# What tools keep beside their data
_NOT_DATA = re.compile(
    r"(?:annotation|visual|tools|kb_shortcuts)\.conf|TypeSystem\.xml|.*\.kinner\.json"
)


def read_documents(
    paths: Iterable[Path],
    options: ReadOptions = ReadOptions(),  # noqa: B008
    report: Report | None = None,
    progress: Progress = SILENT,
) -> Iterator[Document]:
    """Streams the documents, and fills in `report` on the way."""
    report = Report() if report is None else report
    options = _checked(options)
    listed: list[tuple[Source, bool]] = []
    for path in paths:
        inside = folder_sources(path) if unlimited(path).is_dir() else None
        if inside == []:
            raise UserError("{file} holds no files.", file=path.name)
        listed += [(it, bool(inside)) for it in inside or [file_source(path)]]
    for source, _ in listed:
        limits.check_size(source.name, source.size, limits.MAX_FILE_BYTES)
        source.options, source.report = options, report
    for document in _read_all(listed, progress, set(), in_zip=False):
        report.documents += 1
        yield _renamed(document, options.label_names) if options.label_names else document


def _renamed(document: Document, names: Mapping[str, str]) -> Document:
    def renamed(span: Span) -> Span:
        return span._replace(label=names.get(span.label, span.label))

    checked = {renamed(it) for it in document.spans if it not in document.unchecked}
    offered = {renamed(it.span): it.confidence for it in document.suggestions}
    return replace(
        document,
        spans=tuple(dict.fromkeys(map(renamed, document.spans))),
        sentences=document.sentences
        and tuple(
            it._replace(unknown=frozenset(names.get(name, name) for name in it.unknown))
            for it in document.sentences
        ),
        unchecked=frozenset(map(renamed, document.unchecked)) - checked,
        suggestions=tuple(Suggestion(*span, sure) for span, sure in offered.items()),
        outside_ids={renamed(span): id_ for span, id_ in document.outside_ids.items()},
        origins={renamed(span): origin for span, origin in document.origins.items()},
        structure=document.structure and moved(document.structure, renamed),
    )


def _checked(options: ReadOptions) -> ReadOptions:
    try:
        b"a".decode(options.encoding or "utf-8", "replace")
    except LookupError, UnicodeError:
        raise UserError(
            "There is no encoding “{name}”. Try utf-8, gb18030 or utf-16.", name=options.encoding
        ) from None
    return replace(
        options, format=options.format and known_format(options.format, READ_FORMATS).name
    )


def _read_all(
    listed: list[tuple[Source, bool]], progress: Progress, seen: set[str], in_zip: bool
) -> Iterator[Document]:
    """Each source comes with whether it may be skipped, as one that the user did not name."""
    total, before = sum(source.size for source, _ in listed) or 1, 0
    name_apart([source for source, _ in listed])
    teams = doccano_users.teams([source for source, _ in listed])
    for source, optional in listed:
        progress.update(before / total)
        # A copy, so that what is cached of each file is freed after it.
        part = progress.part(before / total, (before + source.size) / total)
        before += source.size
        try:
            if (optional or len(listed) > 1) and _NOT_DATA.fullmatch(source.path.name):
                continue
            if team := teams.get(source.identity):
                if source is team[0]:
                    yield from doccano_users.read(
                        [replace(it, progress=part) for it in team], in_zip
                    )
                continue
            try:
                yield from _read(replace(source, progress=part), seen, in_zip)
            except ZIP_ERRORS:
                raise source.damaged() from None
        except UserError as error:
            empty = isinstance(error, NoText)
            if not (optional if empty else source.options.skip_bad and len(listed) > 1):
                raise
            source.report.lose(Loss.FILES if empty else Loss.BAD_FILES)
            source.report.skipped.append(error.message)


def _read(source: Source, seen: set[str], in_zip: bool) -> Iterator[Document]:
    # Both files of a pair lead to its annotations, which are read once.
    if source.identity.endswith(".txt") and source.identity[:-3] + "ann" in seen:
        return
    with ExitStack() as stack:
        name = "pdf" if source.sample.startswith(b"%PDF-") else None
        if source.is_zip:
            archive = open_zip(source, stack, limits.MAX_FILE_BYTES)
            if not (name := office.kind_of(source, archive)):
                yield from _read_zip(source, archive, seen, in_zip)
                return
    if name:
        limits.check_size(source.name, source.size, limits.MAX_WHOLE_BYTES)
    found = READ_FORMATS[name] if name else _text_format(source)
    if found.kind is Kind.RECORD:
        yield from json_files.read(source)
        return
    if found.locator:
        source = found.function(found.locator)(source)
        if source.identity in seen:
            return
        seen.add(source.identity)
    source.saw(found.name)
    yield from found.function(found.reader)(source)


def _read_zip(source: Source, archive: ZipFile, seen: set[str], in_zip: bool) -> Iterator[Document]:
    if in_zip:
        raise NoText.saying(Message("{file} is a ZIP in a ZIP. Unpack it first.", file=source.name))
    if not (members := [(member, True) for member in zip_sources(source, archive)]):
        raise NoText.saying(Message("{file} holds no files.", file=source.name))
    yield from _read_all(members, source.progress, seen, in_zip=True)


def _text_format(source: Source) -> Format:
    chosen = source.options.format
    if chosen and READ_FORMATS[chosen].kind is Kind.BINARY:
        raise NoText.saying(
            Message("{file} is not in the format {format}.", file=source.name, format=chosen)
        )
    source.check_text()
    if chosen or records.recognises(source):
        return READ_FORMATS[chosen or "jsonl"]
    for found in READ_FORMATS.values():
        if found.kind is Kind.TEXT and found.detector and found.function(found.detector)(source):
            return found
    return READ_FORMATS["text"]

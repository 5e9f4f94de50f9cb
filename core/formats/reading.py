"""Reading documents from files, folders and ZIPs, each recognised by its content."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

from kinner.core.formats import (
    brat,
    ccks2017,
    columns,
    json_files,
    limits,
    office,
    plain,
    records,
    tables,
    web_pages,
    webanno,
    word_tags,
    yedda,
)
from kinner.core.formats.options import READ_FORMATS, Loss, ReadOptions, Report, known_format
from kinner.core.formats.source import NoText, Source
from kinner.core.formats.walking import (
    ZIP_ERRORS,
    file_source,
    folder_sources,
    open_zip,
    zip_sources,
)
from kinner.core.messages import Message, UserError
from kinner.core.progress import SILENT, Progress
from kinner.core.values import Document

_READERS: dict[str, Callable[[Source], Iterator[Document]]] = {
    **dict.fromkeys(json_files.DIALECTS, json_files.read),
    "columns": columns.read,
    "brat": brat.read,
    "yedda": yedda.read,
    "webanno": webanno.read,
    "ccks2017": ccks2017.read,
    "word-tag": word_tags.read,
    "text": plain.read,
    "docx": office.read_docx,
    "pdf": office.read_pdf,
    "html": web_pages.read,
    "csv": tables.read,
    "xlsx": tables.read,
}
# The more particular a format's signs are, the earlier it is tried.
_TEXT_FORMATS = (
    ("webanno", webanno.recognises),
    ("jsonl", records.recognises),
    ("html", web_pages.recognises),
    ("brat", brat.recognises),
    ("ccks2017", ccks2017.recognises),
    ("yedda", yedda.recognises),
    ("columns", columns.recognises),
    ("word-tag", word_tags.recognises),
    ("csv", tables.recognises),
)
_PAIRS = {"brat": brat.annotations_of, "ccks2017": ccks2017.annotations_of}
_NOT_DATA = ("annotation.conf", "visual.conf", "tools.conf", "kb_shortcuts.conf")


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
        inside = folder_sources(path) if path.is_dir() else None
        if inside == []:
            raise UserError("{file} holds no files.", file=path.name)
        listed += [(it, bool(inside)) for it in inside or [file_source(path)]]
    for source, _ in listed:
        limits.check_size(source.name, source.size, limits.MAX_FILE_BYTES)
        source.options, source.report = options, report
    for document in _read_all(listed, progress, set(), in_zip=False):
        report.documents += 1
        yield document


def _checked(options: ReadOptions) -> ReadOptions:
    try:
        b"a".decode(options.encoding or "utf-8", "replace")
    except LookupError, UnicodeError:
        raise UserError(
            "There is no encoding “{name}”. Try utf-8, gb18030 or utf-16.", name=options.encoding
        ) from None
    return replace(options, format=options.format and known_format(options.format, READ_FORMATS))


def _read_all(
    listed: list[tuple[Source, bool]], progress: Progress, seen: set[str], in_zip: bool
) -> Iterator[Document]:
    """Each source comes with whether it may be skipped, as one that the user did not name."""
    total, before = sum(source.size for source, _ in listed) or 1, 0
    for source, optional in listed:
        progress.update(before / total)
        # A copy, so that what is cached of each file is freed after it.
        part = progress.part(before / total, (before + source.size) / total)
        before += source.size
        try:
            if optional and source.path.name in _NOT_DATA:
                continue
            yield from _read(replace(source, progress=part), seen, in_zip)
        except NoText as error:
            if not optional:
                raise
            source.report.lose(Loss.FILES, example=error.message)
        except ZIP_ERRORS:
            raise source.damaged() from None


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
    name = name or _text_format(source)
    if name in _PAIRS:
        source = _PAIRS[name](source)
        if source.identity in seen:
            return
        seen.add(source.identity)
    if name not in json_files.DIALECTS:
        source.saw(name)
    yield from _READERS[name](source)


def _read_zip(source: Source, archive: ZipFile, seen: set[str], in_zip: bool) -> Iterator[Document]:
    if in_zip:
        raise NoText.saying(Message("{file} is a ZIP in a ZIP. Unpack it first.", file=source.name))
    if not (members := [(member, True) for member in zip_sources(source, archive)]):
        raise NoText.saying(Message("{file} holds no files.", file=source.name))
    yield from _read_all(members, source.progress, seen, in_zip=True)


def _text_format(source: Source) -> str:
    chosen = source.options.format
    if chosen in ("docx", "pdf", "xlsx"):
        raise NoText.saying(
            Message("{file} is not in the format {format}.", file=source.name, format=chosen)
        )
    source.check_text()
    return chosen or next((name for name, test in _TEXT_FORMATS if test(source)), "text")

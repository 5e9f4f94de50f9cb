"""The text of Word documents and PDFs, and what their properties state."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from typing import Any
from zipfile import ZipFile

from kinner.core.formats.documents.file_facts import fact_columns, with_columns
from kinner.core.formats.documents.plain import prose
from kinner.core.formats.options import Loss
from kinner.core.formats.sources import limits
from kinner.core.formats.sources.source import NoText, Source
from kinner.core.messages import Message, UserError
from kinner.core.progress import Cancelled
from kinner.core.values import Document

# Text boxes are stored twice, and moved text stays at its old place too.
# `rt` is a phonetic guide.
_HIDDEN = " or ".join(f"local-name()='{it}'" for it in ("Fallback", "moveFrom", "del", "rt"))
_SHOWN = f"[not(ancestor::*[{_HIDDEN}])]"
# Older versions of Word keep the guide and the text below it in a field's code.
_GUIDED = re.compile(r"\\o\s*(?:\\a[a-z]\s*)?\(\\s\s*\\up\s*[0-9]+\(.*?\)[,;](.*)\)")
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_TEMPLATE_MADE = datetime(2013, 12, 23, 23, 15, tzinfo=UTC)  # in all that python-docx writes
_PDF_DAY = re.compile(r"(?:D:)?(\d{8})")


def kind_of(source: Source, archive: ZipFile) -> str | None:
    """The format of a ZIP that is one document, or None for a ZIP of files."""
    names = set(archive.namelist())
    if not names & {"[Content_Types].xml", "META-INF/manifest.xml", "META-INF/container.xml"}:
        return None
    limits.check_expansion(source.name, archive, source.size, limits.MAX_WHOLE_BYTES)
    if "xl/workbook.xml" in names:
        return "xlsx"
    if any(name.startswith("word/document") for name in names):
        return "docx"
    raise NoText.saying(
        Message("{file} is not a kind of file that Kinner can read.", file=source.name)
    )


@contextmanager
def parsing(source: Source) -> Iterator[None]:
    """The libraries raise errors of any class for a damaged file."""
    try:
        yield
    except UserError, Cancelled, OSError, MemoryError:
        raise
    except Exception as error:
        raise source.damaged() from error


def read_docx(source: Source) -> Iterator[Document]:
    """The paragraphs, with those in tables and text boxes, and tracked changes accepted."""
    import docx

    with parsing(source), source.open() as file:
        document = docx.Document(file)
        paragraphs = document.element.body.xpath(f".//w:p{_SHOWN}")
        text = "".join(map(_with_ending, paragraphs, [*paragraphs[1:], None], strict=False))
    return with_columns(prose(source, text, "docx"), _word_facts(document))


def _word_facts(document: Any) -> dict[str, str]:
    """Damaged properties cost nothing but themselves."""
    with suppress(Exception):
        stated = document.core_properties
        made = stated.created
        days = [str(made.astimezone().date())] if made and made != _TEMPLATE_MADE else []
        return fact_columns([stated.title], days, [stated.author])
    return {}


def _with_ending(paragraph: Any, following: Any) -> str:
    """A blank line ends a sentence for sure.

    Plain paragraphs get none, since text pasted from a PDF has one for each of its lines.
    """
    if following is None:
        return _paragraph_text(paragraph)
    apart = paragraph.getparent() is not following.getparent() or any(
        it.xpath("w:pPr/w:numPr | w:pPr/w:outlineLvl | w:pPr/w:jc[@w:val='center']")
        for it in (paragraph, following)
    )
    styled = paragraph.style != following.style or "list" in (paragraph.style or "").lower()
    return _paragraph_text(paragraph) + ("\n\n" if apart or styled else "\n")


def _paragraph_text(paragraph: Any) -> str:
    pieces, code = [], ""
    for run in paragraph.xpath(f".//w:r{_SHOWN}"):
        if next(run.iterancestors(f"{_WORD}p")) is paragraph:
            code += "".join(it.text or "" for it in run.iterfind(f"{_WORD}instrText"))
            if code and run.find(f"{_WORD}fldChar") is not None:
                pieces += _GUIDED.findall(code)
                code = ""
            pieces.append(run.text)
    return "".join(pieces)


def read_pdf(source: Source) -> Iterator[Document]:
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # its warnings quote the file
    pages, length = [], 0
    with parsing(source), source.open() as file:
        reader = pypdf.PdfReader(file)
        if reader.is_encrypted and not reader.decrypt(""):
            raise UserError("{file} has a password. Save it without one.", file=source.name)
        for number, page in enumerate(reader.pages):
            source.progress.update(number / len(reader.pages))
            # A font's broken table can yield half a character.
            pages.append(page.extract_text().encode(errors="replace").decode().strip())
            if (length := length + len(pages[-1])) > limits.MAX_DOCUMENT_LENGTH:
                break
        facts = _pdf_facts(reader)
    if not length:
        raise NoText.saying(
            Message("{file} has no text. If it is a scan, run OCR on it first.", file=source.name)
        )
    source.report.lose(Loss.PAGES, pages.count(""))
    return with_columns(prose(source, "\n".join(filter(None, pages)), "pdf"), facts)


def _pdf_facts(reader: Any) -> dict[str, str]:
    """Damaged properties cost nothing but themselves."""
    with suppress(Exception):
        if stated := reader.metadata:
            days = _PDF_DAY.findall(stated.creation_date_raw or "")
            return fact_columns([stated.title], days[:1], [stated.author])
    return {}

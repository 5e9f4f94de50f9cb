"""The text of Word documents and PDFs."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from zipfile import ZipFile

from kinner.core.formats.options import Loss
from kinner.core.formats.sources import limits
from kinner.core.formats.sources.source import NoText, Source
from kinner.core.messages import Message, UserError
from kinner.core.progress import Cancelled
from kinner.core.values import Document

# Text boxes are stored twice, and moved text stays at its old place too.
_SHOWN = (
    "[not(ancestor::*[local-name()='Fallback' or local-name()='moveFrom' or local-name()='del'])]"
)
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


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
    """A paragraph a line, with those in tables and text boxes, and tracked changes accepted."""
    import docx

    with parsing(source), source.open() as file:
        paragraphs = docx.Document(file).element.body.xpath(f".//w:p{_SHOWN}")
        text = "\n".join(map(_paragraph_text, paragraphs))
    return source.whole(text)


def _paragraph_text(paragraph: Any) -> str:
    runs = paragraph.xpath(f".//w:r{_SHOWN}")
    return "".join(run.text for run in runs if next(run.iterancestors(f"{_WORD}p")) is paragraph)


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
    if not length:
        raise NoText.saying(
            Message("{file} has no text. If it is a scan, run OCR on it first.", file=source.name)
        )
    source.report.lose(Loss.PAGES, pages.count(""))
    return source.whole("\n".join(filter(None, pages)))

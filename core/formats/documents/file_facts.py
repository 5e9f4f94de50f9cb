"""The title, date and source that a web page, a Word file or a PDF states about itself."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from kinner.core.entities.facts import FILE_COLUMNS, read_date
from kinner.core.text.reading import without_radicals
from kinner.core.values import Document

_LONGEST = 300
# What programs fill in by themselves.
_NO_TITLE = re.compile(
    r"untitled.*|(?:word )?document ?\d*|(?:无标题|未命名).*|(?:文档|幻灯片) ?\d*"
    r"|microsoft \w+ - .*|.*\.(?:docx?|wps|rtf|pdf|txt|indd|dvi|tex)",
    re.IGNORECASE,
)
_NO_SOURCE = re.compile(
    r"admin\w*|owner|unknown|anonymous|author|(?:(?:windows|microsoft office) ?)?(?:user|用户)\d*"
    r"|微软用户|作者|pc|dell|hp|lenovo|asus|acer|python-docx|apache poi",
    re.IGNORECASE,
)


def fact_columns(
    titles: Iterable[object], days: Iterable[object], sources: Iterable[object]
) -> dict[str, str]:
    """The first usable one of each, as a document's columns."""
    found = (
        (it for it in map(_line, titles) if it and not _NO_TITLE.fullmatch(it)),
        (str(day) for it in days if (day := read_date(_line(it)))),
        (it for it in map(_line, sources) if it and not _NO_SOURCE.fullmatch(it)),
    )
    firsts = (next(it, "") for it in found)
    return {column: it for column, it in zip(FILE_COLUMNS, firsts, strict=True) if it}


def with_columns(documents: Iterable[Document], columns: dict[str, str]) -> Iterator[Document]:
    """The documents of a file, with its `fact_columns`."""
    return (replace(it, columns=columns) for it in documents)


def _line(value: object) -> str:
    """Empty for what is no text, such as a PDF's string in an unknown encoding."""
    text = " ".join(value.split()).strip("\0") if isinstance(value, str) else ""
    return without_radicals(text[:_LONGEST]) if text.isprintable() else ""

"""Text without labels."""

from collections.abc import Iterator

from kinner.core.formats.sources.limits import MAX_DOCUMENT_LENGTH
from kinner.core.formats.sources.source import Source
from kinner.core.formats.unread_labels import check_text
from kinner.core.text.reading import without_radicals
from kinner.core.values import Document


def read(source: Source) -> Iterator[Document]:
    if not source.options.lines:
        text = source.text
        if len(text) <= MAX_DOCUMENT_LENGTH or source.options.lines is False:
            return prose(source, text, "text")
    check_text(source, source.head, "text")
    return source.each(source.lines(), lambda line: source.document(without_radicals(line)))


def prose(source: Source, text: str, format_name: str) -> Iterator[Document]:
    """The file's one document. PDFs spell common characters as radicals that only look alike."""
    check_text(source, text, format_name)
    return source.whole(without_radicals(text))

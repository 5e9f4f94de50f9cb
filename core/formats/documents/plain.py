"""Text without labels."""

from collections.abc import Iterator

from kinner.core.formats.sources.limits import MAX_DOCUMENT_LENGTH
from kinner.core.formats.sources.source import Source
from kinner.core.values import Document


def read(source: Source) -> Iterator[Document]:
    if not source.options.lines:
        text = source.text
        if len(text) <= MAX_DOCUMENT_LENGTH or source.options.lines is False:
            return source.whole(text)
    return source.each(source.lines(), source.document)

"""What brat and CCKS 2017 share: spans in one file, which quote the text in another."""

from collections.abc import Iterator

from kinner.core.formats.limits import MAX_DOCUMENT_LENGTH
from kinner.core.formats.offsets import Misquoted, Quoted, settle
from kinner.core.formats.source import Source
from kinner.core.messages import UserError
from kinner.core.values import Document


def text_file(annotations: Source, *names: str) -> Source:
    if found := next(filter(None, map(annotations.companion, names)), None):
        return found
    raise UserError(
        "{file} needs {other} in the same folder.", file=annotations.name, other=names[0]
    )


def paired(
    annotations: Source, texts: Source, marks: list[tuple[int, Quoted]], inclusive: bool = False
) -> Iterator[Document]:
    """`marks` come with their lines. One that fits no reading spoils the document."""
    text = texts.text
    if len(text) > MAX_DOCUMENT_LENGTH:
        yield from texts.whole(text)
        return
    try:
        spans = settle(text, [mark for _, mark in marks], inclusive=inclusive)
    except Misquoted as error:
        annotations.refuse(marks[error.index][0], error.message)
    else:
        yield from annotations.whole(text, spans)

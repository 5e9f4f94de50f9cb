"""Placing quoted spans in their text, for the formats that list them apart from it."""

from kinner.core.formats.offsets import Misquoted, Quoted, settle
from kinner.core.formats.sources.limits import MAX_DOCUMENT_LENGTH
from kinner.core.formats.sources.source import Source
from kinner.core.messages import UserError
from kinner.core.values import Span


def text_file(annotations: Source, *names: str) -> Source:
    """The first of `names` that lies beside the annotations."""
    if found := next(filter(None, map(annotations.companion, names)), None):
        return found
    raise UserError(
        "{file} needs {other} in the same folder.", file=annotations.name, other=names[0]
    )


def placed(
    annotations: Source, text: str, marks: list[tuple[int, Quoted]], inclusive: bool = False
) -> list[Span] | None:
    """The spans of `marks`, which come with their lines. None if one fits no reading."""
    if len(text) > MAX_DOCUMENT_LENGTH:
        return []  # the text is only read in part, and is refused for its length
    try:
        return settle(text, [mark for _, mark in marks], inclusive=inclusive)
    except Misquoted as error:
        annotations.refuse(marks[error.index][0], error.message)
        return None

"""The words of the sheet of triples."""

from typing import NamedTuple

from kinner.core.messages import Message


class TripleWording(NamedTuple):
    """The sheet's own words. The window translates them."""

    sheet: str = Message("Relations").template
    # The headings, in order.
    head: str = Message("Head entity").template
    head_label: str = Message("Head label").template
    relation: str = Message("Relation type").template
    tail: str = Message("Tail entity").template
    tail_label: str = Message("Tail label").template
    status: str = Message("Status").template
    confidence: str = Message("Confidence").template
    sentence: str = Message("Sentence").template
    document: str = Message("Document").template
    origin: str = Message("Origin").template
    head_start: str = Message("Head offset").template
    tail_start: str = Message("Tail offset").template
    head_wording: str = Message("Head wording").template
    tail_wording: str = Message("Tail wording").template
    head_id: str = Message("Head id").template
    tail_id: str = Message("Tail id").template
    # Values in the cells.
    checked: str = Message("Checked").template
    unchecked: str = Message("Accepted in bulk").template
    suggested: str = Message("Suggested").template
    person: str = Message("Person: {name}").template
    dictionary: str = Message("Dictionary: {name}").template
    model: str = Message("Model: {name}").template
    file: str = Message("File: {name}").template


ENGLISH = TripleWording()

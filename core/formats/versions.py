"""One document from several records of the same text, such as one for each annotator."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from kinner.core.formats.options import Loss, Report
from kinner.core.formats.structure import pooled, with_structure
from kinner.core.values import Document, Maker, Origin, Span, Suggestion


class Version(NamedTuple):
    """A record that shares its text with every other of the same `key`."""

    key: Hashable
    document: Document
    annotator: str = ""
    is_verdict: bool = True  # on the whole text; False if it only adds to the others


def gathered(records: Iterable[Document | Version], report: Report) -> Iterator[Document]:
    """Versions wait for the end of the records, since files list them in any order."""
    waiting: dict[Hashable, list[Version]] = {}
    for record in records:
        if isinstance(record, Version):
            waiting.setdefault(record.key, []).append(record)
        else:
            yield record
    for versions in waiting.values():
        yield reconciled(versions, report)


def reconciled(versions: Sequence[Version], report: Report) -> Document:
    """A span that only some annotators marked is a suggestion, and leaves the text not done."""
    # Somebody who has labelled a text twice means the later one.
    latest = {it.annotator or at: it for at, it in enumerate(versions) if it.is_verdict}
    verdicts = [it.document for it in latest.values()]
    counted = [*latest.values(), *(it for it in versions if not it.is_verdict)]
    spans: dict[Span, None] = {}
    offered: dict[Span, Suggestion] = {}
    origins: dict[Span, Origin] = {}
    for _, document, annotator, _ in counted:
        spans |= dict.fromkeys(document.spans)
        offered |= {it.span: it for it in document.suggestions}
        own = dict.fromkeys(document.spans if annotator else (), Origin(Maker.PERSON, annotator))
        origins = own | dict(document.origins) | origins
    marked = [set(it.spans) for it in verdicts]
    disputed = set[Span]().union(*marked) - set(spans).intersection(*marked)
    first = counted[0].document
    if disputed:
        report.lose(Loss.DISPUTES)
        offered |= {it: Suggestion(*it) for it in sorted(disputed)}
        undone = first.sentences and tuple([it._replace(done=False) for it in first.sentences])
        first = replace(first, done=False, sentences=undone)
    made = replace(
        first,
        spans=tuple([it for it in spans if it not in disputed]),
        columns=_joined_columns([it.document for it in counted]),
        unchecked=first.unchecked - disputed,
        suggestions=tuple([it for at, it in offered.items() if at in disputed or at not in spans]),
        origins=origins,
    )
    if not any(it.document.structure for it in counted):
        return made
    others = [it.document.structure for it in versions if not it.is_verdict]
    return with_structure(made, pooled([it.structure for it in verdicts], others), report)


def _joined_columns(documents: list[Document]) -> dict[str, Any]:
    """The first one's, but with everybody's items in a list, such as doccano's comments."""
    columns = dict(documents[0].columns)
    for name, value in (item for it in documents[1:] for item in it.columns.items()):
        if type(known := columns.setdefault(name, value)) is list and type(value) is list:
            columns[name] = known + [it for it in value if it not in known]
    return columns

"""The part of a document that may go into a format in which unmarked text means `O`."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace

from kinner.core.formats.options import Loss, Report
from kinner.core.formats.registry import Holds
from kinner.core.formats.structure import lose_structure
from kinner.core.text.sentences import split_sentences
from kinner.core.text.tokens import flatten
from kinner.core.values import Document, SentenceRange, Span, shifted


def ranges_of(document: Document) -> tuple[SentenceRange, ...]:
    """Its sentences, split now if it has none yet."""
    if document.sentences is not None:
        return document.sentences
    found = split_sentences(document.text, document.spans)
    return tuple([SentenceRange(start, end, document.done) for start, end in found])


def is_finished(sentence: SentenceRange) -> bool:
    """A sentence that was done before a label was added may hide spans of that label."""
    return sentence.done and not sentence.unknown


def held_part(document: Document, holds: Holds, report: Report) -> Document | None:
    """The document with the sentences that the format can hold. Its text stays as it is."""
    ranges = ranges_of(document)
    kept = tuple(filter(is_finished, ranges))
    if holds is Holds.WHOLE_DOCUMENTS and any(it.done for it in ranges):
        report.lose(Loss.SHOWN_AS_DONE, len(ranges) - len(kept))
        return replace(document, sentences=ranges)
    if len(kept) < len(ranges):
        done = sum([it.done for it in ranges])
        report.lose(Loss.NOT_DONE, len(ranges) - done)
        report.lose(Loss.LATE_LABELS, done - len(kept))
    if document.structure:
        lose_structure(document.structure, report)
    report.lose(Loss.SUGGESTIONS, len(document.suggestions))
    report.lose(Loss.NOTES, sum([sentence.note is not None for sentence in kept]))
    return Document(document.text, document.spans, sentences=kept) if kept else None


def sentences_of(document: Document) -> Iterator[tuple[str, tuple[Span, ...]]]:
    """Each sentence's text, and its spans counted from its start."""
    spans = sorted(document.spans)
    for start, end, *_ in ranges_of(document):
        inside = spans[bisect_left(spans, (start,)) : bisect_left(spans, (end,))]
        yield document.text[start:end], shifted(inside, -start) if start else tuple(inside)


def flattened(spans: tuple[Span, ...], report: Report) -> list[Span]:
    """The spans without overlaps. Those left out are reported."""
    flat = flatten(spans)
    if len(flat) < len(spans):
        report.lose(Loss.OVERLAPS, len(set(spans)) - len(flat))
    return flat


def with_plain_labels(document: Document, report: Report) -> Document:
    """For formats in which white space would end a label's name."""
    count = sum([label.split() != [label] for _, _, label in document.spans])
    if not count:
        return document
    report.lose(Loss.RENAMED_LABELS, count)
    spans = [Span(start, end, "_".join(label.split())) for start, end, label in document.spans]
    return replace(document, spans=tuple(spans))

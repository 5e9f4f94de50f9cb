"""Entities as answers to questions: a record for each label, each with the same context."""

from kinner.core.formats.json_records.records import Record, listed
from kinner.core.formats.sources.source import Source
from kinner.core.formats.tags import joined
from kinner.core.formats.versions import Version
from kinner.core.messages import UserError
from kinner.core.values import Span


def recognises(record: Record) -> bool:
    return "context" in record and "entity_label" in record


def read(source: Source, record: Record) -> Version:
    """Positions count the context's tokens, and include the last one."""
    tokens = record["context"].split()
    text, (starts, ends) = joined(tokens)
    if "span_position" in record:
        pairs = [it.replace(",", ";").split(";") for it in listed(record["span_position"])]
    else:
        pairs = list(zip(record["start_position"], record["end_position"], strict=True))
    spans = []
    for first, last in (map(int, pair) for pair in pairs):
        if not 0 <= first <= last < len(tokens):
            raise UserError(
                "The span from token {start} to {end} does not fit the {count} tokens.",
                start=first,
                end=last,
                count=len(tokens),
            )
        spans.append(Span(starts[first], ends[last], record["entity_label"]))
    number = str(record.get("qas_id", "")).rpartition(".")[0]
    return Version((number, text), source.document(text, spans, done=True), is_verdict=False)

"""What Kinner notes beside a document's spans: done marks, guesses and origins.

JSONL holds it under `kinner`, Label Studio under `meta`, and brat in a file of its own.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from operator import index
from typing import Any

from kinner.core.formats.done import ranges_of
from kinner.core.formats.options import Loss
from kinner.core.formats.own_structure import Own, restored_structure, structure_record
from kinner.core.formats.sources.source import Source, check_span, with_ids
from kinner.core.formats.structure import with_structure
from kinner.core.values import Document, Maker, Origin, SentenceRange, Span, Structure, Suggestion

OWN_KEY = "kinner"
_NONE: frozenset[Any] = frozenset()


def own_record(document: Document, guesses: bool = False) -> Own:
    """With `guesses`, the file lists the document's suggestions among its spans."""
    own: Own = {"done": document.done}
    if document.name:
        own["name"] = document.name
    sentences = document.sentences
    if sentences is None and document.done and (document.unchecked or not document.spans):
        sentences = ranges_of(document)  # or it would pass for a model's work
    if sentences is not None:
        own["sentences"] = [_sentence_record(sentence) for sentence in sentences]
    if guesses:
        own["guessed"] = True
    elif not document.done and not any(it.done for it in sentences or ()):
        own["checked"] = len(document.spans) - len(document.unchecked)
    if document.unchecked:
        own["unchecked"] = sorted(document.unchecked)
    if document.suggestions:
        own["suggestions"] = document.suggestions
    if document.origins:
        made: dict[Origin, list[Span]] = defaultdict(list)
        for span, origin in document.origins.items():
            made[origin].append(span)
        own["origins"] = [(*origin, spans) for origin, spans in made.items()]
    if document.outside_ids:
        own["ids"] = [(*span, id_) for span, id_ in document.outside_ids.items()]
    if document.structure:
        own |= structure_record(document.structure)
    return own


def _sentence_record(sentence: SentenceRange) -> Own:
    record: Own = {"start": sentence.start, "end": sentence.end, "done": sentence.done}
    if sentence.unknown:
        record["unknown"] = sorted(sentence.unknown)
    if sentence.note is not None:
        record["note"] = sentence.note
    return record


def all_guessed(own: Own, spans: Iterable[Span]) -> Own:
    """The record as it would be if it said that a model made `spans`."""
    return own | {"done": False, "guessed": True, "suggestions": [(*it, None) for it in spans]}


def restored(
    source: Source,
    own: Own,
    text: str,
    spans: tuple[Span, ...],
    columns: dict[str, Any],
    *,
    travelled: bool = False,
    structure: Structure | None = None,
) -> Document:
    """The document with the spans that the file has now, which another tool may have changed.

    `travelled` is whether the file is known to come from such a tool. `structure` is as it has it.
    """
    complete = source.options.complete
    suggestions: tuple[Suggestion, ...] = ()
    if "suggestions" in own:
        suggestions = tuple([_suggestion(text, *item) for item in own["suggestions"]])
    if own.get("guessed"):
        listed = set(spans)
        suggestions = tuple([it for it in suggestions if it.span in listed])
        guessed = {it.span for it in suggestions}
        spans, complete = tuple([it for it in spans if it not in guessed]), False
    unchecked = _NONE
    if "unchecked" in own:
        unchecked = frozenset(Span(*item) for item in own["unchecked"]).intersection(spans)
    doubted = complete is None and (travelled or "checked" in own)
    if doubted and len(spans) > len(unchecked) and _was_untouched(own):
        source.report.undeclared += 1  # it is now a record of the tool in which it was labelled
        complete = True
    origins: dict[Span, Origin] = {}
    if "origins" in own:
        present = {*spans, *(it.span for it in suggestions)}
        for maker, name, listing in own["origins"]:
            origin = Origin(Maker(maker), str(name))
            origins |= {span: origin for it in listing if (span := Span(*it)) in present}
    done = own.get("done") is True if complete is None else complete
    sentences = _sentences(source, own, text, spans, complete) if "sentences" in own else None
    name = str(own.get("name", ""))
    made = Document(text, spans, name, columns, done, sentences, unchecked, suggestions, origins)
    if structure := restored_structure(own, structure, source.options.complete):
        made = with_structure(made, structure, source.report)
    return (
        with_ids(made, {Span(*it[:3]): str(it[3]) for it in own["ids"]}) if "ids" in own else made
    )


def _was_untouched(own: Own) -> bool:
    if "checked" in own:
        return not own["checked"]
    return not any(it.get("done") for it in (own, *own.get("sentences", ())))


def _suggestion(text: str, start: int, end: int, label: str, confidence: Any) -> Suggestion:
    check_span(text, Span(start, end, label))
    return Suggestion(start, end, label, None if confidence is None else float(confidence))


def _sentence(item: Own, complete: bool | None) -> SentenceRange:
    note, unknown = item.get("note"), item.get("unknown")
    return SentenceRange(
        item["start"],
        item["end"],
        item.get("done") is True if complete is None else complete,
        frozenset(map(str, unknown)) if unknown and complete is None else _NONE,
        None if note is None else str(note),
    )


def _sentences(
    source: Source, own: Own, text: str, spans: tuple[Span, ...], complete: bool | None
) -> tuple[SentenceRange, ...] | None:
    """None if the record was edited so that they no longer hold its text and spans."""
    sentences = tuple([_sentence(item, complete) for item in own["sentences"]])
    starts = [sentence.start for sentence in sentences]
    at = 0
    for start, end, _, _, _ in sentences:
        if not at <= start < end <= len(text) or text[at:start].strip():
            break
        at = index(end)
    else:
        held = all(sentences[bisect_right(starts, a) - 1].end >= b for a, b, _ in spans if starts)
        if held and not text[at:].strip():
            return sentences
    source.report.lose(Loss.SENTENCES)
    return None

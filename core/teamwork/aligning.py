"""Finding a colleague's version of each of the user's sentences.

Texts are compared without their white space, which exports change. Whole documents are matched
first, then those that were the same before a typo fix, and then single sentences, for files that
group them into documents differently.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from typing import NamedTuple

from kinner.core.annotations.structures import moved, relocated
from kinner.core.entities.counting import ReportedDocument
from kinner.core.progress import SILENT, Progress
from kinner.core.teamwork.rewording import reworded
from kinner.core.text.sentences import split_sentences
from kinner.core.values import (
    Document,
    Origin,
    Sentence,
    SentenceRange,
    Span,
    State,
    shifted,
    trimmed,
)


class Kin(NamedTuple):
    """The user's document that one of theirs is another wording of."""

    document_id: int
    corrected: bool  # by them: the user has never had their wording


@dataclass
class Alignment:
    versions: dict[int, Sentence] = field(default_factory=dict)  # by the id of the user's sentence
    new: list[Document] = field(default_factory=list)  # text that the user lacks
    reworded: int = 0  # sentences that are matched although their words differ
    unplaced: int = 0  # their spans that run across the end of one of the user's sentences


class _ByText[T]:
    """The second copy of a text is matched with the second copy, or else with the last."""

    def __init__(self, items: Sequence[tuple[str, T]]) -> None:
        self._copies: dict[str, list[T]] = defaultdict(list)
        for text, item in reversed(items):
            self._copies[_squeezed(text)].append(item)

    def take(self, text: str) -> T | None:
        copies = self._copies.get(_squeezed(text))
        return None if not copies else copies.pop() if len(copies) > 1 else copies[0]


def align(
    mine: Sequence[ReportedDocument],
    theirs: Iterable[Document],
    kin: Mapping[str, Kin],
    progress: Progress = SILENT,
) -> Alignment:
    """Match their documents with the user's. `kin` goes by the text of theirs."""
    found = Alignment()
    documents, by_id = _ByText([(it.text, it) for it in mine]), {it.id: it for it in mine}
    matched, rest = set(), []
    for document in theirs:
        progress.check()
        if own := documents.take(document.text):
            matched.add(own.id)
            _place(document, own.text, own.sentences, found)
        elif related := kin.get(document.text):
            matched.add(related.document_id)
            _place_reworded(document, by_id[related.document_id].sentences, related, found)
        else:
            rest.append(document)
    sentences = _ByText([(s.text, s) for it in mine if it.id not in matched for s in it.sentences])
    for document in rest:
        progress.check()
        missing = []
        for piece in _pieces(document):
            if sentence := sentences.take(piece.text):
                _place_piece(piece, sentence, found)
            else:
                missing.append(piece)
        # A new article may share a stock sentence with an old one, and should still come whole.
        if 2 * len(missing) > len(document.sentences or ()):
            found.new.append(document)
        elif missing:
            found.new.append(_joined(document, missing))
    return found


def with_sentences(document: Document) -> Document:
    """The document with its spans trimmed and in order, and in sentences, as `align` needs it."""
    kept = {span: it for span in document.spans if (it := trimmed(document.text, span))}
    spans = sorted(set(kept.values()))
    ranges = document.sentences or tuple(
        SentenceRange(*found, document.done) for found in split_sentences(document.text, spans)
    )
    structure = document.structure and moved(document.structure, kept.get)
    return carried(document, kept, replace(document, sentences=ranges, structure=structure))


def carried[T: (Document, Sentence)](
    source: Document | Sentence, moves: Mapping[Span, Span], target: T
) -> T:
    """`target` with the spans that `moves` makes of `source`'s, checked and signed as before."""
    return replace(
        target,
        spans=tuple(sorted(set(moves.values()))),
        unchecked=frozenset(new for old, new in moves.items() if old in source.unchecked),
        origins={new: source.origins[old] for old, new in moves.items() if old in source.origins},
    )


def _place_reworded(theirs: Document, own: Sequence[Sentence], kin: Kin, found: Alignment) -> None:
    """Pair the sentences in their order. What cannot be paired safely comes as new text."""
    pieces, missing = list(_pieces(theirs)), []
    texts = [_squeezed(it.text) for it in pieces], [_squeezed(it.text) for it in own]
    for _, first, end, own_first, own_end in SequenceMatcher(None, *texts).get_opcodes():
        if end - first != own_end - own_first:
            missing += pieces[first:end]
            continue
        for piece, sentence in zip(pieces[first:end], own[own_first:own_end], strict=True):
            if _squeezed(piece.text) == _squeezed(sentence.text):
                _place_piece(piece, sentence, found)
            elif (moves := reworded(piece.text, sentence.text, piece.spans)) is None:
                missing.append(piece)
            else:
                [state] = piece.sentences or ()
                if kin.corrected:  # the user's words stay, so theirs are kept as a note
                    state = state._replace(note="\n".join(filter(None, (piece.text, state.note))))
                whole = (state._replace(end=len(sentence.text)),)
                placed = carried(piece, moves, Document(sentence.text, sentences=whole))
                _place_piece(placed, sentence, found)
                found.reworded += 1
    if missing:
        found.new.append(_joined(theirs, missing))


def _place_piece(piece: Document, sentence: Sentence, found: Alignment) -> None:
    _place(piece, sentence.text, [replace(sentence, start=0)], found)


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _place(theirs: Document, text: str, sentences: Sequence[Sentence], found: Alignment) -> None:
    """Share their spans out among `sentences`, which lie in `text`."""
    move = _mover(theirs.text, text)
    starts, ends = [s.start for s in sentences], [s.end for s in sentences]

    def reached(start: int, end: int) -> range:
        return range(bisect_right(ends, start), bisect_left(starts, end))

    states: dict[int, list[SentenceRange]] = defaultdict(list)
    for state in theirs.sentences or ():
        for index in reached(*move(state.start, state.end)):
            states[index].append(state)
    spans: dict[int, dict[Span, Span]] = defaultdict(dict)  # in their document, and as placed
    broken: set[int] = set()
    for span in theirs.spans:
        start, end = move(span.start, span.end)
        indices = reached(start, end)
        if indices and starts[first := indices[0]] <= start and end <= ends[first]:
            placed = Span(start - starts[first], end - starts[first], span.label)
            spans[first][span] = placed
        else:
            found.unplaced += 1
            broken.update(indices)
    for index, ranges in states.items():
        sentence = sentences[index]
        version = Sentence(
            *(sentence.id, sentence.document_id, sentence.start, sentence.text),
            done=all(it.done for it in ranges) and index not in broken,
            unknown=frozenset().union(*(it.unknown for it in ranges)),
            note=next((it.note for it in ranges if it.note is not None), None),
        )
        version = carried(theirs, spans[index], version)
        if version.state is not State.UNTOUCHED or version.note is not None:
            found.versions.setdefault(sentence.id, version)


def _mover(old: str, new: str) -> Callable[[int, int], tuple[int, int]]:
    """Carries a range over to a text that differs only in white space."""
    if old == new:
        return lambda start, end: (start, end)
    before, after = ([i for i, it in enumerate(text) if not it.isspace()] for text in (old, new))

    def move(start: int, end: int) -> tuple[int, int]:
        first, last = bisect_left(before, start), bisect_left(before, end) - 1
        return (after[first], after[last] + 1) if first <= last else (0, 0)

    return move


def _pieces(document: Document) -> Iterator[Document]:
    """Each sentence as a document of its own."""
    starts = [span.start for span in document.spans]
    for state in document.sentences or ():
        start, end = state.start, state.end
        spans = document.spans[bisect_left(starts, start) : bisect_left(starts, end)]
        piece = Document(
            document.text[start:end], sentences=(state._replace(start=0, end=end - start),)
        )
        yield carried(document, _shifts(spans, -start), piece)


def _joined(document: Document, pieces: Sequence[Document]) -> Document:
    spans: list[Span] = []
    unchecked: list[Span] = []
    origins: dict[Span, Origin] = {}
    ranges: list[SentenceRange] = []
    moves: dict[Span, Span] = {}
    start, sources = 0, iter(document.sentences or ())
    for piece in pieces:
        end = start + len(piece.text)
        source = next(it.start for it in sources if document.text[it.start : it.end] == piece.text)
        moves |= zip(shifted(piece.spans, source), shifted(piece.spans, start), strict=True)
        placed = carried(piece, _shifts(piece.spans, start), piece)
        spans += placed.spans
        unchecked += placed.unchecked
        origins |= placed.origins
        ranges += (state._replace(start=start, end=end) for state in piece.sentences or ())
        start = end + 1
    return replace(
        document,
        text="\n".join(piece.text for piece in pieces),
        spans=tuple(spans),
        sentences=tuple(ranges),
        unchecked=frozenset(unchecked),
        origins=origins,
        structure=document.structure and relocated(document.structure, moves),
    )


def _shifts(spans: Iterable[Span], by: int) -> dict[Span, Span]:
    return {it: Span(it.start + by, it.end + by, it.label) for it in spans}

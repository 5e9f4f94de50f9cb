"""What to do with colleagues' versions of a sentence. A merge only ever adds to the user's."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from kinner.core.values import Sentence, Span, overlap

type Versions = Mapping[str, Sentence]  # of one sentence, by person
type Spans = tuple[Span, ...]

_CONTEXT = 200  # characters on each side of a difference


class Stretch(NamedTuple):
    start: int
    end: int


class Outcome(NamedTuple):
    add: list[Span]
    done: bool  # the sentence becomes done
    disputed: list[Stretch]


class Majority(NamedTuple):
    spans: Spans
    votes: int
    voters: int


class Difference(NamedTuple):
    """A disputed stretch, with every version of its sentence."""

    id: int
    stretch: Stretch
    mine: Sentence  # as it is now
    theirs: Versions
    echo: bool = False  # `mine` came from one of them, so it is no opinion of its own

    @property
    def choices(self) -> list[Spans]:
        """What each version has in the stretch that not all have. The user's comes first."""
        versions = (self.mine, *self.theirs.values())
        agreed = set(self.mine.spans).intersection(*(it.spans for it in versions))
        return [
            tuple(sorted(s for s in it.spans if s not in agreed and overlap(s, self.stretch)))
            for it in versions
        ]

    @property
    def everything(self) -> Spans:
        return tuple(sorted(set().union(*self.choices)))

    @property
    def majority(self) -> Majority | None:
        """What more than half say, if those are two or more. Guesses and silence are no votes."""
        versions, everything = (self.mine, *self.theirs.values()), self.everything
        votes = Counter(
            spans
            for it, spans in list(zip(versions, self.choices, strict=True))[self.echo :]
            if it.unchecked.isdisjoint(spans) and (spans or any(_denies(it, s) for s in everything))
        )
        for spans, count in votes.most_common(1):
            if count > max(1, votes.total() / 2):
                return Majority(spans, count, votes.total())
        return None


def reconcile(mine: Sentence, *theirs: Sentence) -> Outcome:
    """Take over what nobody disputes. To lack a span disputes it only by `_denies`."""
    versions = [(it, set(it.spans)) for it in (mine, *theirs)]
    own, *others = (spans for _, spans in versions)
    add: list[Span] = []
    disputed = []
    for group in _overlapping(own.union(*others) - own.intersection(*others)):
        clash = any(0 < len(spans.intersection(group)) < len(group) for _, spans in versions)
        if clash or any(s not in spans and _denies(it, s) for it, spans in versions for s in group):
            disputed.append(Stretch(group[0].start, max(span.end for span in group)))
        else:
            add += (span for span in group if span not in own)
    return Outcome(add, any(it.done for it in theirs) and not mine.done and not disputed, disputed)


def giver(span: Span, versions: Iterable[Sentence]) -> Sentence:
    """The version to take a span from: the first that has it checked, or else that has it."""
    return min((it for it in versions if span in it.origins), key=lambda it: span in it.unchecked)


def around(sentence: Sentence, stretch: Stretch) -> Sentence:
    """The sentence with only its spans near a stretch. Unpunctuated, it may have thousands."""
    edges = (stretch.start - _CONTEXT, stretch.end + _CONTEXT)
    first, last = (bisect_left(sentence.spans, (edge,)) for edge in edges)
    return replace(sentence, spans=sentence.spans[first:last])


def pieced(mine: Sentence, parts: Sequence[tuple[Stretch, Sentence]]) -> Sentence:
    """A colleague's version, from its parts `around` differences. Elsewhere it is the user's."""
    spans, origins, unchecked = set(mine.spans), dict(mine.origins), set(mine.unchecked)
    for stretch, _ in parts:
        spans.difference_update(around(mine, stretch).spans)
    for _, part in parts:
        spans.update(part.spans)
        origins |= part.origins
        unchecked.difference_update(part.spans)
        unchecked |= part.unchecked
    return replace(
        parts[0][1],
        spans=tuple(sorted(spans)),
        unchecked=frozenset(unchecked & spans),
        origins={span: origins[span] for span in spans},
    )


def _denies(sentence: Sentence, span: Span) -> bool:
    return span in sentence.rejected or (sentence.done and span.label not in sentence.unknown)


def _overlapping(spans: Iterable[Span]) -> list[list[Span]]:
    groups: list[list[Span]] = []
    reach = 0
    for span in sorted(spans):
        if span.start >= reach:
            groups.append([])
        groups[-1].append(span)
        reach = max(reach, span.end)
    return groups

"""What to do with a colleague's version of a sentence. A merge only ever adds to the user's."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from kinner.core.values import Sentence, Span, overlap


class Stretch(NamedTuple):
    start: int
    end: int


class Outcome(NamedTuple):
    add: list[Span]
    done: bool  # the sentence becomes done
    disputed: list[Stretch]


class Choice(Enum):
    MINE = auto()
    THEIRS = auto()
    BOTH = auto()


class Difference(NamedTuple):
    """A disputed stretch, with both versions of its sentence as they are now."""

    id: int
    stretch: Stretch
    mine: Sentence
    theirs: Sentence

    @property
    def only_mine(self) -> list[Span]:
        return self._only(self.mine, self.theirs)

    @property
    def only_theirs(self) -> list[Span]:
        return self._only(self.theirs, self.mine)

    def _only(self, one: Sentence, other: Sentence) -> list[Span]:
        return [it for it in one.spans if it not in other.spans and overlap(it, self.stretch)]


def reconcile(mine: Sentence, theirs: Sentence) -> Outcome:
    """A span that one side lacks is disputed only if that side has spoken against it."""
    own = set(mine.spans)
    add: list[Span] = []
    disputed = []
    for group in _overlapping(own.symmetric_difference(theirs.spans)):
        offered = [span for span in group if span not in own]
        clash = 0 < len(offered) < len(group)
        if clash or any(_denies(theirs if span in own else mine, span) for span in group):
            disputed.append(Stretch(group[0].start, max(span.end for span in group)))
        else:
            add += offered
    return Outcome(add, theirs.done and not mine.done and not disputed, disputed)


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

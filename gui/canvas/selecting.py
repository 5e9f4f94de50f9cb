"""The stretches of a sentence by which a selection grows: characters, tokens and words."""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from kinner.core.text.reading import Reading
from kinner.core.text.tokens import Token, tokenize

Unit = Callable[[str], Sequence[Token]]
_JUMP_KEYS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_STOPS = "，。、；：！？,.;:!?"  # no entity begins or ends with one, as it may with a bracket


@lru_cache(maxsize=8)
def tokens(text: str) -> Sequence[Token]:
    """Chinese characters and Latin words. A word goes on across a hard wrap."""
    reading = Reading(text)
    return [reading.to_source(*token) for token in tokenize(reading.text)]


def characters(text: str) -> Sequence[Token]:
    """Letters and digits singly. An accent or a joined emoji stays with its base."""
    found: list[Token] = []
    for start, end in tokens(text):
        cuts = [start, *(at for at in range(start + 1, end) if text[at].isalnum()), end]
        found += pairwise(cuts)
    return found


@lru_cache(maxsize=8)
def words(text: str) -> Sequence[Token]:
    """Tokens, with Chinese characters joined into words."""
    from kinner.core.text.segmenting import segment  # loads a dictionary, so not at launch

    reading = Reading(text)
    cuts = set(accumulate(len(word) for word, _ in segment(reading.text)))
    found: list[Token] = []
    for start, end in tokenize(reading.text):
        if found and found[-1][1] == start and start not in cuts:
            start = found.pop()[0]
        found.append((start, end))
    return [reading.to_source(*word) for word in found]


def whole(text: str) -> Sequence[Token]:
    """The sentence as one unit."""
    return [(0, len(text))]


def snapped(units: Sequence[Token], first: int, second: int) -> Token | None:
    """All units that the stretch between two positions touches."""
    low, high = sorted((first, second))
    touched = [unit for unit in units if unit[0] < high and low < unit[1]]
    return (touched[0][0], touched[-1][1]) if touched and low < high else None


def stepped(units: Sequence[Token], position: int, step: int, anchor: int | None) -> int:
    """One unit further. A selection from `anchor` always ends on a unit, never in a gap."""
    if not units:
        return position
    pivot = units[-1][0] if anchor is None else anchor
    stops = [pivot, *(s for s, _ in units if s < pivot), *(e for _, e in units if e > pivot)]
    if step > 0:
        return min((stop for stop in stops if stop > position), default=position)
    return max((stop for stop in stops if stop < position), default=position)


def jump_targets(text: str, start: int, edges: Collection[int] = ()) -> dict[str, Token]:
    """A letter for each word from `start` on. Words are also cut at `edges`."""
    pieces = (
        piece
        for first, last in words(text)
        for piece in pairwise([first, *(at for at in range(first + 1, last) if at in edges), last])
    )
    wanted = (it for it in pieces if it[0] >= start and text[it[0]] not in _STOPS)
    return dict(zip(_JUMP_KEYS, wanted, strict=False))

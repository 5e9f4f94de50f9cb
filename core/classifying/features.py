"""The binary features of a phrase. A token is a Chinese character or a word of an alphabet."""

import re
from itertools import pairwise

from kinner.core.classifying.values import Phrase
from kinner.core.text.tokens import words

_SHAPES = [
    (re.compile(pattern), mark)
    for pattern, mark in (("[a-z]+", "a"), ("[A-Z]+", "A"), ("[0-9]+", "0"), ("[一-鿿]+", "字"))
]


def bag(phrase: Phrase) -> set[str]:
    """The paper's features: which characters occur, and the kind of mention."""
    return {*words(phrase.text.lower()), *([f"kind {phrase.kind}"] if phrase.kind else [])}


def rich(phrase: Phrase) -> set[str]:
    """Also order, shape and the text around the phrase."""
    text = shape = phrase.text
    for pattern, mark in _SHAPES:
        shape = pattern.sub(mark, shape)
    tokens, before, after = (words(part.lower()) for part in (text, phrase.before, phrase.after))
    return {
        *bag(phrase),
        *(f"pair {left} {right}" for left, right in pairwise(["^", *tokens, "$"])),
        *(f"ends {token[-3:]}" for token in tokens if len(token) > 3),
        *(f"before {before[-size:]}" for size in (1, 2) if before),
        *(f"after {after[:size]}" for size in (1, 2) if after),
        *(f"near {token}" for token in (*before, *after)),
        f"whole {tokens}",
        f"last {tokens[-2:]}",
        f"shape {shape}",
        f"length {min(len(tokens), 8)} {phrase.kind}",
    }

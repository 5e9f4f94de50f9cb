"""BIO tags as numbers: 0 is `O`; label i has `B` at 2i + 1 and `I` at 2i + 2."""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from kinner.core.text.tokens import Token, flatten
from kinner.core.values import Sample, Span


def tag_count(labels: Sequence[str]) -> int:
    return 2 * len(labels) + 1


def legal_steps(tags: int) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Which tags may come first [tags], and which may follow which [tags, tags]."""
    index = np.arange(tags)
    opens = (index % 2 == 1) | (index == 0)
    label = (index + 1) // 2
    return opens, opens[None, :] | (label[:, None] == label[None, :])


def covered(tokens: Sequence[Token], span: Span) -> tuple[int, int]:
    """The range of the tokens that start inside a span."""
    return bisect_left(tokens, (span.start, 0)), bisect_left(tokens, (span.end, 0))


def allowed_tags(
    sample: Sample, tokens: Sequence[Token], labels: Sequence[str], parts: Sequence[Span] = ()
) -> NDArray[np.bool_]:
    """[tokens, tags]: the tags that do not contradict what is known of the sample.

    Each of `parts` lies within an entity of its label, which may be longer.
    """
    unmarked = np.ones(tag_count(labels), dtype=bool)
    unmarked[1:] = np.repeat([label not in sample.known for label in labels], 2)
    allowed = np.tile(unmarked, (len(tokens), 1))
    for span in sample.masked:
        allowed[slice(*covered(tokens, span))] = True
    for part in parts:
        (first, end), begin = covered(tokens, part), 2 * labels.index(part.label) + 1
        if first < end:
            allowed[first:end] = False
            allowed[first, begin] = allowed[first:end, begin + 1] = True
    spans = flatten(span for span in sample.spans if span.label in labels)
    ranges = [(*covered(tokens, span), 2 * labels.index(span.label) + 1) for span in spans]
    for first, end, begin in ranges:
        if first < end:
            allowed[first:end] = False
            allowed[first, begin] = allowed[first + 1 : end, begin + 1] = True
            allowed[end : end + 1, begin + 1] = False  # the span ends where the user ended it
    return allowed

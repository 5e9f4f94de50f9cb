"""Changing one BIO tag, said in terms of spans."""

from collections.abc import Sequence

from kinner.core.text.tokens import Token, bio_tags, flatten, spans_from_bio
from kinner.core.values import Span


def retagged(
    tokens: Sequence[Token], spans: Sequence[Span], index: int, tag: str
) -> tuple[list[Span], list[Span]]:
    """The spans to add and those to remove. Spans that tags cannot express are left alone.

    A new label is passed on to the `I-` tags that follow, so that their span stays in one piece.
    """
    tags = bio_tags(tokens, spans)
    tags[index] = tag
    for following in range(index + 1, len(tags)) if tag != "O" else ():
        if not tags[following].startswith("I-"):
            break
        tags[following] = "I-" + tag[2:]
    before, after = set(flatten(spans)), set(spans_from_bio(tokens, tags))
    return sorted(after - before), sorted(before - after)

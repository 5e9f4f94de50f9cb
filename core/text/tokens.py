"""Tokens: a Chinese character, a word of an alphabet, a number, or any other one character."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from kinner.core.values import Span, overlap

LETTERS = "A-Za-zÀ-ÖØ-öø-ɏ\u0300-\u036fΆ-ԯḀ-ỿ"
_JOINED = "(?:[\u0300-\u036f\ufe0f\U0001f3fb-\U0001f3ff]|\u200d\\S)*"
_TOKEN = re.compile(f"[{LETTERS}]+|[0-9]+|\\S{_JOINED}")
_HAN = re.compile("[\u3400-\u9fff]")
_WORD = re.compile(f"[{LETTERS}]+")

Token = tuple[int, int]


def tokenize(text: str, spans: Iterable[Span] = ()) -> list[Token]:
    """Token ranges, cut also wherever one of `spans` starts or ends inside a word."""
    edges = sorted({0, len(text)}.union(*(span[:2] for span in spans)))
    return [
        match.span()
        for start, end in pairwise(edges)
        for match in _TOKEN.finditer(text, start, end)
    ]


def words(text: str) -> list[str]:
    """The text of each token."""
    return _TOKEN.findall(text)


def is_chinese(texts: Iterable[str]) -> bool:
    """Whether Chinese is the main language. A Chinese word has about two characters."""
    joined = " ".join(texts)
    return len(_HAN.findall(joined)) >= len(_WORD.findall(joined)) / 2


def flatten(spans: Iterable[Span]) -> list[Span]:
    """Spans that tags can express: where two overlap, the longer, then the earlier, stays."""
    ordered = sorted(set(spans))
    if all(left.end <= right.start for left, right in pairwise(ordered)):
        return ordered
    kept: list[Span] = []
    for span in sorted(ordered, key=lambda span: span.start - span.end):
        if not any(overlap(span, other) for other in kept):
            kept.append(span)
    return sorted(kept)


def bio_tags(tokens: Sequence[Token], spans: Iterable[Span]) -> list[str]:
    """A tag for each token. Of spans that overlap, only one is tagged."""
    tags = ["O"] * len(tokens)
    position = 0
    for start, end, label in flatten(spans):
        prefix = "B-"
        while position < len(tokens) and tokens[position][0] < end:
            if tokens[position][0] >= start:
                tags[position] = prefix + label
                prefix = "I-"
            position += 1
    return tags


def spans_from_bio(tokens: Sequence[Token], tags: Sequence[str]) -> list[Span]:
    """An `I-` tag that continues nothing starts a span, as in IOB1."""
    spans: list[Span] = []
    previous = "O"
    for (start, end), tag in zip(tokens, tags, strict=True):
        if tag[0] == "I" and previous[2:] == tag[2:]:
            spans[-1] = Span(spans[-1].start, end, tag[2:])
        elif tag != "O":
            spans.append(Span(start, end, tag[2:]))
        previous = tag
    return spans

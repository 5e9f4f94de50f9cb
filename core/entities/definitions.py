"""Names that a text itself declares equal, as in 永丰纸业（以下简称“永丰”）."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kinner.core.entities.counting import mentions_of
from kinner.core.text.reading import read
from kinner.core.values import Sentence

SIGNS = ("(", "（", "称", "稱", "又名", "known as")  # a sentence without any defines nothing
_REACH = 80
_CALLED = (
    r"(?:简称|簡稱|下称|以下称|又称|又名|也称|亦称|俗称|原名|曾用名)(?:为|作)?"
    r"|hereinafter(?: referred to as| called)?|(?:also|formerly) known as|formerly"
)
_CLOSERS = r"[”’\"'》」\s]*"
_DECLARED = re.compile(
    rf"{_CLOSERS}(?:[(（][^()（）]*?|[,，]\s*(?:以下)?)(?:{_CALLED})([^()（）。;；]+)"
)
_BRACKETED = re.compile(rf"{_CLOSERS}[(（]([^()（）]+)[)）]")
_BETWEEN_NAMES = re.compile(r"[“”‘\"「」《》,，、:：;；]|或者?| or ")


class Definition(NamedTuple):
    name: str
    label: str
    other: str
    declared: bool  # in words; otherwise it only follows in brackets


def definitions(sentence: Sentence) -> Iterator[Definition]:
    """What follows each mention as another name for it. Not all of that need be a name."""
    for it in mentions_of(sentence):
        after = read(sentence.text[it.span.end : it.span.end + _REACH])
        declared = _DECLARED.match(after)
        if match := declared or _BRACKETED.match(after):
            for other in filter(str.strip, _BETWEEN_NAMES.split(match[1])):
                yield Definition(it.text, it.span.label, other.strip(), bool(declared))

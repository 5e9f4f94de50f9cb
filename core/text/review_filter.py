"""Leaving out shopping reviews that are too short, too long or not about the product."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from kinner.core.messages import Message, UserError
from kinner.core.values import Document

# A Chinese character, or a word of a script that has spaces.
_UNIT = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff]|[^\W\u3040-\u9fff]+")
_SEPARATORS = re.compile(r"[,，、;；\n]")


class Reason(StrEnum):
    SHORT = "short"
    LONG = "long"
    UNRELATED = "unrelated"

    @property
    def message(self) -> Message:
        return {
            Reason.SHORT: Message("Too short"),
            Reason.LONG: Message("Too long"),
            Reason.UNRELATED: Message("Unrelated to the product"),
        }[self]


@dataclass(frozen=True)
class ReviewFilter:
    """Lengths are in Chinese characters or words, without punctuation. 0 sets no limit."""

    shortest: int = 0
    longest: int = 0
    keywords: tuple[str, ...] = ()  # a related review mentions one of them

    def __post_init__(self) -> None:
        if 0 < self.longest < self.shortest:
            raise UserError(
                "The shortest length, {shortest}, is above the longest, {longest}.",
                shortest=self.shortest,
                longest=self.longest,
            )

    def reason(self, document: Document) -> Reason | None:
        """Why it is left out. A record with spans never is: somebody has worked on it."""
        if document.spans:
            return None
        units = _UNIT.findall(document.text)
        # Shops reward long reviews, so people pad them: 好好好好好好 says no more than 好.
        if len(set(units)) < min(self.shortest, 3) or len(units) < self.shortest:
            return Reason.SHORT
        if 0 < self.longest < len(units):
            return Reason.LONG
        if self.keywords and not self._mentions.search(_folded(document.text)):
            return Reason.UNRELATED
        return None

    @cached_property
    def _mentions(self) -> re.Pattern[str]:
        """A Latin keyword must begin a word: `fit` is in `fits`, and not in `profit`."""
        words = (_folded(keyword) for keyword in self.keywords)
        return re.compile("|".join("(?<![a-z])" * it[0].isascii() + re.escape(it) for it in words))


def parse_keywords(text: str) -> tuple[str, ...]:
    """Commas separate them; between Chinese words, so do spaces."""
    parts = (part.strip() for part in _SEPARATORS.split(text))
    return tuple(word for it in parts for word in ([it] if it.isascii() else it.split()) if word)


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()

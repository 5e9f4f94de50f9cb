"""Qt counts UTF-16 units and Kinner counts code points. Only this module converts."""

import re
from bisect import bisect_left

from kinner.core.text.reading import LINE_BREAKS, Reading

# A one-for-one swap, so that no position moves.
_SHOWN_AS_SPACE = dict.fromkeys([*range(32), 0x85, 0x2028, 0x2029, 0xFEFF, 0xFFFC], " ")
# A Chinese font draws the curly apostrophe as wide as a character.
_APOSTROPHE = re.compile(r"(?<=[A-Za-zÀ-ž0-9])’(?=[A-Za-zÀ-ž])|(?<=[a-z]s)’(?= )")


def on_one_line(text: str) -> str:
    """The text with a space for each line break and control character."""
    return text.translate(_SHOWN_AS_SPACE)


def displayed(text: str) -> str:
    """The same for reading only: an apostrophe in a Latin word is narrow."""
    return _APOSTROPHE.sub("'", on_one_line(text))


def unwrapped(text: str) -> str:
    """The same, but a hard wrap is only as wide as it reads: 北京⏎大学 shows no gap."""
    reading = Reading(text)

    def joint(space: re.Match[str]) -> str:
        wraps = any(it in LINE_BREAKS for it in space[0])
        return reading.part(*space.span()).ljust(len(space[0]), "\u2060") if wraps else space[0]

    return displayed(text if reading.text == text else re.sub(r"\s+", joint, text))


class Positions:
    def __init__(self, text: str) -> None:
        self._wide = [index for index, character in enumerate(text) if character > "\uffff"]
        self._wide_units = [index + before for before, index in enumerate(self._wide)]

    def to_qt(self, index: int) -> int:
        return index + bisect_left(self._wide, index)

    def from_qt(self, unit: int) -> int:
        return unit - bisect_left(self._wide_units, unit)

"""Qt counts UTF-16 units and Kinner counts code points. Only this module converts."""

from bisect import bisect_left

# A one-for-one swap, so that no position moves.
_SHOWN_AS_SPACE = dict.fromkeys([*range(32), 0x85, 0x2028, 0x2029, 0xFEFF, 0xFFFC], " ")


def displayed(text: str) -> str:
    return text.translate(_SHOWN_AS_SPACE)


class Positions:
    def __init__(self, text: str) -> None:
        self._wide = [index for index, character in enumerate(text) if character > "\uffff"]
        self._wide_units = [index + before for before, index in enumerate(self._wide)]

    def to_qt(self, index: int) -> int:
        return index + bisect_left(self._wide, index)

    def from_qt(self, unit: int) -> int:
        return unit - bisect_left(self._wide_units, unit)

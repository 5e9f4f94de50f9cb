"""What a model finds in a text. This module needs no torch."""

from typing import NamedTuple

from kinner.core.values import Relation, Suggestion


class Findings(NamedTuple):
    entities: list[Suggestion]
    relations: dict[Relation, float]  # with their confidences

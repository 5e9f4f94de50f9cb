"""What a classifier of mentions is given and what it answers."""

from typing import NamedTuple

from kinner.core.text.reading import Reading

CLASSIFIERS = ("logistic", "dbn", "svm", "bp")  # the first is the default
CONTEXT = 24  # characters on each side of a mention


class Phrase(NamedTuple):
    """A stretch of text that wants a label."""

    text: str
    before: str = ""
    after: str = ""
    kind: str = ""  # "NAM", "NOM" or "PRO" for name, nominal and pronoun, where the data has it


class Example(NamedTuple):
    phrase: Phrase
    label: str


class Guess(NamedTuple):
    label: str
    probability: float


def phrase_in(text: str, start: int, end: int) -> Phrase:
    """A range of a stored sentence and the text around it, as they read."""
    reading = Reading(text)
    text, (start, end) = reading.text, reading.from_source(start, end)
    return Phrase(text[start:end], text[max(0, start - CONTEXT) : start], text[end : end + CONTEXT])


def split_kind(label: str) -> tuple[str, str]:
    """`PER.NOM` is the type `PER` and the kind `NOM`."""
    name, _, kind = label.rpartition(".")
    return (name, kind) if name and kind in ("NAM", "NOM", "PRO") else (label, "")

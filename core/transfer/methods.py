"""The choices that shape what is borrowed. No heavy library is needed to name them."""

from dataclasses import dataclass

METHODS = ("entities", "tfidf", "doc2vec")
UNITS = ("sentence", "document")
MAX_K = 30


@dataclass(frozen=True)
class Search:
    method: str = METHODS[0]
    unit: str = UNITS[0]

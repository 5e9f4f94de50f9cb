"""The choices that shape what is borrowed. No heavy library is needed to name them."""

from dataclasses import dataclass

METHODS = ("entities", "tfidf", "doc2vec")
UNITS = ("sentence", "document")
MAX_K = 30
DOC2VEC_SIZE = 64


@dataclass(frozen=True)
class Search:
    method: str = METHODS[0]
    unit: str = UNITS[0]


def similarity(distance: float, method: str) -> float:
    """A method's distance as a figure from 0, for unrelated texts, to 1, for the same text."""
    # Unrelated whitened vectors have a squared distance of about twice their size.
    unlike = distance**2 / (2 * DOC2VEC_SIZE) if method == "doc2vec" else distance
    return max(0.0, 1 - unlike)

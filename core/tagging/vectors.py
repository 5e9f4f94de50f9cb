"""Skip-gram vectors for tokens, learned with gensim from the project's own text."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from kinner.core.gensim_build import gensim_advice

Vectors = tuple[list[str], NDArray[np.float32]]
_TOKENS_SEEN = 1_000_000  # over all epochs: a few seconds


@lru_cache(maxsize=2)
def learn_vectors(corpus: tuple[tuple[str, ...], ...], size: int) -> Vectors:
    """A vector for each token of `corpus`; none at all where gensim is not installed."""
    if gensim_advice():
        return [], np.zeros((0, size), np.float32)
    from gensim.models import Word2Vec  # slow to import, and encoder models never need it

    epochs = int(np.clip(_TOKENS_SEEN // max(1, sum(map(len, corpus))), 3, 15))
    # One worker and a seed make it repeatable.
    model = Word2Vec(
        corpus, vector_size=size, sg=1, window=2, min_count=1, epochs=epochs, workers=1, seed=1
    )
    return list(model.wv.index_to_key), standardized(model.wv.vectors)


def standardized(table: NDArray[np.float32]) -> NDArray[np.float32]:
    """`table` with columns of mean 0, and an overall deviation of 1."""
    centred = table - table.mean(axis=0)
    return np.asarray(centred / (centred.std() + 1e-6), dtype=np.float32)

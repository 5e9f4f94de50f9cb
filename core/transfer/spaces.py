"""The two spaces in which a domain text is compared with the general corpus's texts."""

import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain, pairwise
from typing import Any, Protocol

import numpy as np
import orjson
from numpy.typing import NDArray
from scipy import sparse
from sklearn.covariance import ledoit_wolf
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.preprocessing import normalize

from kinner.core.gensim_build import gensim_advice
from kinner.core.messages import UserError
from kinner.core.progress import Progress
from kinner.core.text.tokens import words
from kinner.core.transfer.methods import DOC2VEC_SIZE

Arrays = Mapping[str, NDArray[Any]]
_BUILD_BATCH = 5000


class Space(Protocol):
    """`build` gives plain arrays, which can be cached; the constructor takes them."""

    def __init__(self, arrays: Arrays) -> None: ...

    @staticmethod
    def build(general: Sequence[str], domain: Sequence[str], progress: Progress) -> Arrays: ...

    def vectors(self, texts: Sequence[str]) -> Any: ...

    def distances(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """[texts, general texts]"""


def _grams(text: str) -> list[str]:
    tokens = words(text.lower())
    return [*tokens, *map(" ".join, pairwise(tokens))]


_HASHER = HashingVectorizer(analyzer=_grams, alternate_sign=False, norm=None, dtype=np.float32)


class TfidfSpace:
    """Cosine distance over tokens and pairs of tokens: for Chinese, character 1- and 2-grams."""

    def __init__(self, arrays: Arrays) -> None:
        self._weights = arrays["weights"]
        parts = (arrays["data"], arrays["indices"], arrays["indptr"])
        self._by_gram = sparse.csr_matrix(parts, shape=tuple(arrays["shape"]))

    @staticmethod
    def build(general: Sequence[str], domain: Sequence[str], progress: Progress) -> Arrays:
        parts = []
        for first in range(0, len(general), _BUILD_BATCH):
            progress.update(first / len(general))
            parts.append(_HASHER.transform(general[first : first + _BUILD_BATCH]))
        counts = sparse.vstack(parts, format="csr")
        holders = np.bincount(counts.indices, minlength=counts.shape[1])
        weights = (np.log((1 + len(general)) / (1 + holders)) + 1).astype(np.float32)
        by_gram = _weighted(counts, weights).T.tocsr()
        stored = {name: np.asarray(getattr(by_gram, name)) for name in _SPARSE_PARTS}
        return {"weights": weights, **stored}

    def vectors(self, texts: Sequence[str]) -> Any:
        return _weighted(_HASHER.transform(texts), self._weights)

    def distances(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return np.asarray(np.maximum(1 - (self.vectors(texts) @ self._by_gram).toarray(), 0))


_SPARSE_PARTS = ("data", "indices", "indptr", "shape")


def _weighted(counts: Any, weights: NDArray[np.float32]) -> Any:
    counts.data = (1 + np.log(counts.data)) * weights[counts.indices]
    return normalize(counts, copy=False)


class Doc2VecSpace:
    """The paper's: Mahalanobis distance between Doc2Vec vectors, here from one joint model."""

    _SIZE, _EPOCHS, _RATE = DOC2VEC_SIZE, 10, 0.05

    def __init__(self, arrays: Arrays) -> None:
        self._model = self._untrained(orjson.loads(arrays["counts"].tobytes()))
        self._model.syn1neg = arrays["output"].copy()
        self._whiten = arrays["whiten"]
        self._general = arrays["general"] @ self._whiten
        self._norms = (self._general**2).sum(axis=1)

    @classmethod
    def _untrained(cls, counts: dict[str, int]) -> Any:
        if advice := gensim_advice():
            raise UserError(advice.template, **advice.values)
        from gensim.models import Doc2Vec  # slow to import, and only this method needs it

        model = Doc2Vec(
            dm=0, vector_size=cls._SIZE, min_count=1, alpha=cls._RATE, workers=1, seed=1
        )
        model.build_vocab_from_freq(counts)
        return model

    @classmethod
    def build(cls, general: Sequence[str], domain: Sequence[str], progress: Progress) -> Arrays:
        corpus = [words(text.lower()) for text in chain(general, domain)]
        counts = dict(Counter(chain.from_iterable(corpus)))
        model = cls._untrained(counts)
        vectors = cls._descend(model, corpus, learn=True, progress=progress)
        # Shrinkage keeps the covariance invertible with fewer texts than dimensions.
        covariance = ledoit_wolf(vectors)[0] if len(vectors) > 1 else np.eye(cls._SIZE)
        values, axes = np.linalg.eigh(covariance)
        return {
            "counts": np.frombuffer(orjson.dumps(counts), np.uint8),
            "output": model.syn1neg,
            "general": vectors[: len(general)],
            "whiten": (axes / np.sqrt(np.maximum(values, 1e-8))).astype(np.float32),
        }

    @classmethod
    def _descend(
        cls, model: Any, corpus: list[list[str]], *, learn: bool, progress: Progress
    ) -> NDArray[np.float32]:
        """gensim's PV-DBOW steps. Its own `infer_vector` differs from process to process."""
        from gensim.models.doc2vec_inner import train_document_dbow

        vectors = np.zeros((len(corpus), cls._SIZE), dtype=np.float32)
        for row, tokens in zip(vectors, corpus, strict=True):
            seed = zlib.crc32(" ".join(tokens).encode())
            row[:] = (np.random.default_rng(seed).random(cls._SIZE) - 0.5) / cls._SIZE
        model.random.seed(1)
        work, locks = np.zeros(cls._SIZE, np.float32), np.ones(1, np.float32)
        for epoch in range(cls._EPOCHS):
            rate = cls._RATE * (1 - epoch / cls._EPOCHS)
            for index, tokens in enumerate(corpus):
                if index % _BUILD_BATCH == 0:
                    progress.update((epoch + index / len(corpus)) / cls._EPOCHS)
                train_document_dbow(
                    *(model, tokens, [index], rate, work),
                    learn_words=False,
                    learn_hidden=learn,
                    doctag_vectors=vectors,
                    doctags_lockf=locks,
                )
        return vectors

    def vectors(self, texts: Sequence[str]) -> Any:
        inferred = [
            self._descend(self._model, [words(text.lower())], learn=False, progress=Progress())
            for text in texts
        ]
        return np.concatenate([vector @ self._whiten for vector in inferred])

    def distances(self, texts: Sequence[str]) -> NDArray[np.float32]:
        # Row by row, so that rounding never depends on which texts are asked together.
        squares = [self._norms - 2 * (self._general @ v) + v @ v for v in self.vectors(texts)]
        return np.asarray(np.sqrt(np.maximum(squares, 0)))

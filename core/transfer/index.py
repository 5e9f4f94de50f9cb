"""The general corpus, searchable: which of its sentences are nearest to the domain's."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence

import numpy as np
import orjson
import safetensors.numpy
from filelock import FileLock
from numpy.typing import NDArray
from sklearn.decomposition import TruncatedSVD

from kinner.core.cache import disk_cache
from kinner.core.folders import cache_folder
from kinner.core.messages import Message
from kinner.core.progress import SILENT, Progress
from kinner.core.text.reading import read
from kinner.core.transfer.methods import MAX_K, Search
from kinner.core.transfer.neighbors import Neighbor
from kinner.core.transfer.spaces import Doc2VecSpace, Space, TfidfSpace
from kinner.core.values import Sentence

_DISTANCES_AT_ONCE = 1 << 22
_WORTH_WITHOUT_ENTITIES = 0.75  # favouring many entities brings in lists of names, which mislead


class Index:
    """Built once and cached on disk. Any new text gets neighbors without a rebuild."""

    def __init__(
        self,
        general: Sequence[Sentence],
        search: Search,
        domain_texts: Callable[[], Sequence[str]] = tuple,
        progress: Progress = SILENT,
        owner: str = "",
    ) -> None:
        """Doc2Vec learns from the domain's texts too, so its index is cached for `owner` alone.

        That names a project, whose index then lasts while it is labelled.
        """
        self.general, self.search = general, search
        # A text that the corpus holds twice is one candidate.
        units = {_text(unit): unit for unit in reversed(self.samples(general))}
        self._units = list(units.values())[::-1]
        texts = list(units)[::-1]
        kind: type[Space] = Doc2VecSpace if search.method == "doc2vec" else TfidfSpace
        private = (owner or domain_texts()) if kind is Doc2VecSpace else None
        key = hashlib.sha256(orjson.dumps([kind.__name__, private, texts])).hexdigest()
        # Under the lock, the preview's process and the training's share one build.
        with FileLock(cache_folder() / "index.lock"), disk_cache() as cache:
            if (stored := cache.read(key)) is None:
                progress.update(0, Message("Indexing the general corpus"))
                own = list(map(read, domain_texts()))
                stored = safetensors.numpy.save(dict(kind.build(texts, own, progress)))
                cache.write(key, stored)
        self._space = kind(safetensors.numpy.load(stored))
        has_entities = [any(sentence.spans for sentence in unit) for unit in self._units]
        self._worth = np.where(has_entities, 1, _WORTH_WITHOUT_ENTITIES)
        self._ranked: dict[tuple[str, int], list[tuple[int, float]]] = {}

    def samples(self, sentences: Iterable[Sentence]) -> list[list[Sentence]]:
        """Sentences grouped into the paper's samples: each alone, or by document."""
        if self.search.unit == "sentence":
            return [[sentence] for sentence in sentences]
        by_document = defaultdict(list)
        for sentence in sentences:
            by_document[sentence.document_id].append(sentence)
        return list(by_document.values())

    def neighbors(
        self, domain: Sequence[Sentence], k: int, excluded: Collection[int] = ()
    ) -> dict[int, list[Neighbor]]:
        """The sentences of the `k` nearest samples, by the id of each domain sentence."""
        samples = self.samples(domain)
        depth = max(k, MAX_K) + len(excluded)
        found: dict[int, list[Neighbor]] = {}
        for sample, ranked in zip(
            samples, self._rank(list(map(_text, samples)), depth), strict=True
        ):
            nearest: list[Neighbor] = []
            rank = 0
            for unit, distance in ranked:
                kept = [s for s in self._units[unit] if s.id not in excluded]
                rank += bool(kept)
                if rank > k:
                    break
                nearest += (Neighbor(sentence, distance, rank) for sentence in kept)
            found |= {sentence.id: nearest for sentence in sample}
        return found

    def plane(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """[texts, 2]: a flat picture of the space."""
        vectors = self._space.vectors(list(map(read, texts)))
        if isinstance(self._space, TfidfSpace):
            vectors = vectors[:, np.unique(vectors.indices)]
        if min(vectors.shape) < 4:
            return np.zeros((len(texts), 2), dtype=np.float32)
        # Without centring, the first axis only says how typical a text is.
        return np.asarray(TruncatedSVD(3, random_state=0).fit_transform(vectors)[:, 1:])

    def _rank(self, texts: list[str], depth: int) -> list[list[tuple[int, float]]]:
        new = [text for text in dict.fromkeys(texts) if (text, depth) not in self._ranked]
        step = max(1, _DISTANCES_AT_ONCE // len(self._units))
        last = min(depth, len(self._units)) - 1
        for first in range(0, len(new), step):
            batch = new[first : first + step]
            for text, row in zip(batch, self._space.distances(batch), strict=True):
                if self.search.method == "entities":
                    row = 1 - (1 - row) * self._worth
                near = np.flatnonzero(row <= np.partition(row, last)[last])
                near = near[np.argsort(row[near], kind="stable")[:depth]]
                self._ranked[text, depth] = list(
                    zip(near.tolist(), row[near].tolist(), strict=True)
                )
        return [self._ranked[text, depth] for text in texts]


def _text(sample: Sequence[Sentence]) -> str:
    return " ".join(read(sentence.text) for sentence in sample)

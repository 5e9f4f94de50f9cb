"""The done sentences that are shown to a language model as examples."""

from collections.abc import Collection

from kinner.core.progress import SILENT
from kinner.core.text.reading import read
from kinner.core.transfer.spaces import TfidfSpace
from kinner.core.values import Sample, Sentence
from kinner.storage.annotations.outside_sources import done_ids
from kinner.storage.documents.loading import read_sentences
from kinner.storage.project import Project

_SHOWN = 5
_SEARCHED = 3000  # the last done sentences
_CHARACTERS = 1000  # of all examples together, so that a context of 4,096 tokens is enough


class Examples:
    def __init__(self, project: Project) -> None:
        self._project = project
        done = read_sentences(project, done_ids(project)[-_SEARCHED:])
        texts = {it.id: read(it.text) for it in done if _is_checked(it)}
        self._ids, pool = list(texts), list(texts.values())
        self._space = TfidfSpace(TfidfSpace.build(pool, (), SILENT)) if pool else None

    def nearest(self, text: str, labels: Collection[str]) -> list[Sample]:
        """Those that share most wording with `text`, as they are labelled now."""
        if not self._space:
            return []
        order = self._space.distances([read(text)])[0].argsort(kind="stable")[: 4 * _SHOWN]
        chosen, room = list[Sample](), _CHARACTERS
        for it in read_sentences(self._project, (self._ids[index] for index in order)):
            if _is_checked(it) and len(it.text) <= room and len(chosen) < _SHOWN:
                chosen.append(Sample(it.text, tuple(s for s in it.spans if s.label in labels)))
                room -= len(it.text)
        return chosen


def _is_checked(sentence: Sentence) -> bool:
    """Whether a person checked all of it, for every label."""
    return sentence.done and not (sentence.unknown or sentence.unchecked)

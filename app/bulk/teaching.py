"""Before a large pile is tagged with the fast model, the best model teaches it on part of it."""

import hashlib
import heapq
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING

import orjson

from kinner.core.messages import Message, UserError
from kinner.core.progress import Progress
from kinner.core.text.sentences import split_sentences

if TYPE_CHECKING:
    from kinner.core.tagging.tagger import Tagger

# The teacher is some 40 times as slow, so this share of a pile about doubles the run's time.
SHARE = 1 / 50
FEWEST_CHARACTERS, MOST_CHARACTERS = 100_000, 1_000_000
_OF_A_DOCUMENT = 10_000  # characters: a few long documents must not be the whole sample


@dataclass(frozen=True)
class Teaching:
    teacher: Callable[[], Tagger]  # loads the best model
    characters: int | None = None  # to teach from; None: by the size of the pile


def taught(
    student: Tagger, teaching: Teaching, pile: Iterable[str], progress: Progress
) -> tuple[Tagger, int]:
    """The student to tag `pile` with, and the characters of it that it has learned from."""
    from kinner.core.tagging.model_files import cache_model, cached_model, identity
    from kinner.core.tagging.student import teach_further

    if student.encoder or teaching.characters == 0:
        return student, 0
    try:
        teacher = teaching.teacher()
    except UserError:  # the fast model needs no encoder, so the machine may have none
        if teaching.characters:
            raise
        return student, 0
    if not teacher.encoder or not (sentences := sample(pile, teaching.characters)):
        return student, 0
    # Cached, so that a stopped run goes on with the same model.
    key = hashlib.sha256(
        identity(teacher) + identity(student) + orjson.dumps(sentences)
    ).hexdigest()
    if not (model := cached_model(key)):
        progress.update(0, Message("Teaching the fast model on a sample of these files"))
        cache_model(key, model := teach_further(student, teacher, sentences, progress.muted()))
    return model, sum(map(len, sentences))


def sample(pile: Iterable[str], characters: int | None) -> list[str]:
    """Distinct sentences from all over the pile, in memory that does not grow with it."""
    most = characters or MOST_CHARACTERS
    drawn: list[tuple[int, str]] = []
    held, size, seen = set[str](), 0, 0
    for text in pile:
        seen += len(text)
        if (start := text[:_OF_A_DOCUMENT]) in held:
            continue
        heapq.heappush(drawn, (zlib.crc32(start.encode(errors="replace")), start))
        held.add(start)
        size += len(start)
        while size - len(drawn[0][1]) >= most:
            held.remove(dropped := heapq.heappop(drawn)[1])
            size -= len(dropped)
    wanted = characters or min(most, round(SHARE * seen))
    if not characters and wanted < FEWEST_CHARACTERS:
        return []
    texts = (text for _, text in sorted(drawn, reverse=True))
    sentences = dict.fromkeys(it[a:b] for it in texts for a, b in split_sentences(it))
    sizes = accumulate(map(len, sentences))
    return [it for it, size in zip(sentences, sizes, strict=True) if size <= wanted]

"""F-KNST's feedback: train at several K and let held-out documents choose."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from kinner.core.messages import Message
from kinner.core.progress import SILENT, Progress
from kinner.core.scoring.counts import Counts, comparable, count, total
from kinner.core.scoring.folds import enough_documents, folds
from kinner.core.scoring.intervals import change_error
from kinner.core.tagging.training import Lesson, train
from kinner.core.transfer.k_trials import Outcome, Trial
from kinner.core.values import Sample

FEWER_K, FIRST_K, MORE_K = 3, 10, 20
FOLDS = 3
NOISE_TO_BEAT = 1.5  # standard errors of the paired difference
_MOST_HELD_OUT = 600
_EFFORT = 0.75  # a trial has only to rank the Ks

Borrow = Callable[[list[int], int], list[Sample]]


def search_k(
    lesson: Lesson, documents: Sequence[int], borrow: Borrow, progress: Progress = SILENT
) -> Outcome:
    """Choose K. `documents` has the document of each of the lesson's own samples.

    `borrow(indices, k)` gives what those samples would borrow.
    """
    if not enough_documents(id_ for id_, it in zip(documents, lesson.own, strict=True) if it.known):
        return Outcome(0, (), 0, too_few_documents=True)
    held: set[int] = set()
    results: dict[int, dict[int, Counts]] = {}

    def trial(k: int, part: Progress, turn: int = 0) -> None:
        part.update(0, Message("Trying K = {k}", k=k))
        sums = results.setdefault(k, defaultdict(Counts))
        seeded = replace(lesson, seed=lesson.seed + turn)
        for index, counts in _held_out(seeded, documents, borrow, k, part):
            sums[documents[index]] += counts
            held.add(index)

    def outcome() -> Outcome:
        chosen = choose({k: list(sums.values()) for k, sums in results.items()})
        return chosen._replace(sentences=len(held))

    trial(0, progress.part(0, 0.15))
    if not results[0]:
        return Outcome(0, (), 0)
    trial(FIRST_K, progress.part(0.15, 0.6))
    best, (without, borrowing), *_ = outcome()
    if best or borrowing.score <= without.score:
        trial(MORE_K if best else FEWER_K, progress.part(0.6, 1))
    else:  # a lead within noise, much of which is the fits' own and averages out over new folds
        trial(0, progress.part(0.6, 0.7), turn=1)
        trial(FIRST_K, progress.part(0.7, 1), turn=1)
    return outcome()


def _held_out(
    lesson: Lesson, documents: Sequence[int], borrow: Borrow, k: int, progress: Progress
) -> Iterator[tuple[int, Counts]]:
    """One cross-validation: the index of each own sample held out, and how it was tagged."""
    own = lesson.own
    scorable = [index for index, sample in enumerate(own) if sample.known]
    groups = folds([documents[index] for index in scorable], FOLDS, lesson.seed)
    groups = groups[: max(1, _MOST_HELD_OUT // len(groups[0]))]
    for number, group in enumerate(groups):
        held_out = [scorable[position] for position in group]
        hidden = {own[index].text for index in held_out}
        apart = {documents[index] for index in held_out}
        kept = [
            i for i, it in enumerate(own) if it.text not in hidden and documents[i] not in apart
        ]
        if not any(span.label in lesson.labels for index in kept for span in own[index].spans):
            continue
        fold = replace(
            lesson,
            own=[own[index] for index in kept],
            borrowed=[sample for sample in borrow(kept, k) if sample.text not in hidden],
            texts=tuple(text for text in lesson.texts if text not in hidden),
            effort=_EFFORT,
        )
        part = progress.part(number / len(groups), (number + 1) / len(groups)).muted()
        predictions = train(fold, part).predict([own[index].text for index in held_out])
        for index, (found, _) in zip(held_out, predictions, strict=True):
            unknown = set(lesson.labels) - own[index].known
            yield index, count(*comparable(own[index].spans, found, unknown))


def choose(results: dict[int, list[Counts]]) -> Outcome:
    """Going up from K = 0, a larger K takes over only if it is better by more than noise.

    `results` has each document's counts, for each K.
    """
    scores = {k: total(counts).f1 or 0.0 for k, counts in results.items()}

    def noise(k: int, other: int) -> float:
        return change_error(results[other], results[k])

    best = 0
    for k in sorted(results):
        if scores[k] - scores[best] > NOISE_TO_BEAT * noise(k, best):
            best = k
    trials = tuple(Trial(k, scores[k], noise(k, 0)) for k in sorted(results))
    return Outcome(best, trials, len(results[0]))

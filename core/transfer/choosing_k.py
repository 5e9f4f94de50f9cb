"""F-KNST's feedback: held-out documents choose K, and whether to start from the general model."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from kinner.core.messages import Message
from kinner.core.progress import SILENT, Progress
from kinner.core.scoring.counts import Counts, comparable, count, total
from kinner.core.scoring.folds import enough_documents, folds
from kinner.core.scoring.intervals import change_error
from kinner.core.tagging.training import Lesson, train
from kinner.core.transfer.trials import Outcome, Transfer, Trial, title
from kinner.core.values import Sample

FEWER_K, FIRST_K, MORE_K = 3, 10, 20
FOLDS = 3
# In standard errors of the paired difference. Borrowing at all doubles a retrain's time, and a
# larger K seldom gains anything.
NOISE_TO_BORROW, NOISE_TO_BORROW_MORE = 0.5, 1.5
_MOST_HELD_OUT = 600
_EFFORT, _EFFORT_OVER_AN_ENCODER = 0.75, 0.5  # a trial has only to rank the choices

Borrow = Callable[[list[int], int], list[Sample]]


def search_k(
    lesson: Lesson,
    documents: Sequence[int],
    borrow: Borrow | None,
    progress: Progress = SILENT,
    *,
    starts: Sequence[bool] = (False,),
    thorough: bool = True,
) -> Outcome:
    """Choose what to take. `documents` has the document of each of the lesson's own samples.

    `borrow(indices, k)` gives what those samples would borrow. Each K is tried for each of
    `starts`: with `lesson.general` or without. Only a `thorough` search goes on
    after the first K.
    """
    if not can_search(lesson, documents):
        return Outcome(0, (), 0, too_few_documents=True)
    held: set[int] = set()
    results: dict[Transfer, dict[int, Counts]] = {}

    def trial(k: int, part: Progress, turn: int = 0) -> None:
        for number, general_model in enumerate(starts):
            choice, step = Transfer(k, general_model), part.step(number, len(starts))
            step.update(0, Message("Trying: {choice}", choice=title(choice)))
            sums = results.setdefault(choice, defaultdict(Counts))
            general = lesson.general if general_model else None
            seeded = replace(lesson, general=general, seed=lesson.seed + turn)
            for index, counts in _held_out(seeded, documents, borrow, k, step):
                sums[documents[index]] += counts
                held.add(index)

    def outcome() -> Outcome:
        chosen = choose({choice: list(sums.values()) for choice, sums in results.items()})
        return chosen._replace(sentences=len(held))

    first = progress.part(0, 0.6) if thorough else progress
    trial(0, first.part(0, 0.3) if borrow else progress)
    if not held:
        return Outcome(0, (), 0)
    if borrow:
        trial(FIRST_K, first.part(0.3, 1))
    if borrow and thorough:
        if (so_far := outcome()).k:
            trial(MORE_K, progress.part(0.6, 1))
        elif sum(it.score if it.k else -it.score for it in so_far.trials) <= 0:
            trial(FEWER_K, progress.part(0.6, 1))
        else:  # a lead within noise, much of which is the fits' own and averages out over new folds
            trial(0, progress.part(0.6, 0.7), turn=1)
            trial(FIRST_K, progress.part(0.7, 1), turn=1)
    return outcome()


def can_search(lesson: Lesson, documents: Sequence[int]) -> bool:
    """Whether the done sentences come from enough documents to hold some out."""
    return enough_documents(id_ for id_, it in zip(documents, lesson.own, strict=True) if it.known)


def _held_out(
    lesson: Lesson, documents: Sequence[int], borrow: Borrow | None, k: int, progress: Progress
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
            borrowed=[it for it in borrow(kept, k) if it.text not in hidden] if borrow else (),
            texts=tuple(text for text in lesson.texts if text not in hidden),
            effort=_EFFORT_OVER_AN_ENCODER if lesson.encoder else _EFFORT,
            brisk=True,
        )
        model = train(fold, progress.step(number, len(groups)).muted())
        predictions = model.predict([own[index].text for index in held_out])
        for index, (found, _) in zip(held_out, predictions, strict=True):
            unknown = set(lesson.labels) - own[index].known
            yield index, count(*comparable(own[index].spans, found, unknown))


def choose(results: Mapping[Transfer, list[Counts]]) -> Outcome:
    """The general model is taken if it leads, and a larger K if it leads by more than noise.

    `results` has each document's counts. Each question is judged on all trials, pooled over the
    answers to the other, which halves the luck of single fits.
    """

    def pooled(wanted: Callable[[Transfer], bool]) -> list[Counts]:
        trials = (counts for choice, counts in results.items() if wanted(choice))
        return list(map(total, zip(*trials, strict=True)))

    def f1(counts: list[Counts]) -> float:
        return total(counts).f1 or 0.0

    def at(k: int) -> list[Counts]:
        return pooled(lambda it: it.k == k)

    best = 0
    for k in sorted({choice.k for choice in results}):
        noise = NOISE_TO_BORROW_MORE if best else NOISE_TO_BORROW
        if f1(at(k)) - f1(at(best)) > noise * change_error(at(best), at(k)):
            best = k
    started, plain = pooled(lambda it: it.general_model), pooled(lambda it: not it.general_model)
    least = results[min(results)]
    trials = tuple(
        Trial(it.k, f1(counts), change_error(least, counts), it.general_model)
        for it, counts in sorted(results.items())
    )
    return Outcome(best, trials, len(least), general_model=not plain or f1(started) > f1(plain))

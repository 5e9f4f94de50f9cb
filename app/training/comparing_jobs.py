"""The job behind a comparison: each model is fitted and timed on the same folds."""

import statistics
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from kinner.app.annotate.label_ranking import MOST_EXAMPLES
from kinner.app.training.options import Options
from kinner.app.training.scoring_jobs import steps, without
from kinner.app.training.snapshot import Snapshot
from kinner.core.classifying.values import CLASSIFIERS
from kinner.core.messages import Message, UserError
from kinner.core.progress import Progress
from kinner.core.scoring.estimate import (
    FEWEST_SCORED,
    HeldOut,
    held_out_groups,
    measure,
)
from kinner.core.scoring.folds import FEWEST_DOCUMENTS
from kinner.core.scoring.intervals import Interval, share
from kinner.core.text.tokens import words
from kinner.storage.annotations.classifier_examples import newest_mentions

_TIMED = 100  # sentences


class Result(NamedTuple):
    name: str
    score: Interval  # a tagger's F1, a classifier's accuracy
    train_seconds: float  # for one fold
    speed: float  # characters, or a classifier's mentions, a second
    scored: int  # sentences, or a classifier's mentions
    encoder: bool = False

    @property
    def is_classifier(self) -> bool:
        return self.name in CLASSIFIERS

    @property
    def figures(self) -> tuple[str, str, str]:
        score = f"{100 * self.score.value:.1f} ±{100 * self.score.margin:.1f}"
        return score, f"{self.train_seconds:.2f}", f"{self.speed:,.0f}"


class _Clock:
    """It stands still inside `progress`, where a job waits while more urgent work runs."""

    def __init__(self, progress: Progress) -> None:
        self._cancelled, self._waited = progress.cancelled, 0.0
        self.progress = replace(progress, cancelled=self._wait)

    def now(self) -> float:
        return time.perf_counter() - self._waited

    def _wait(self) -> bool:
        began = time.perf_counter()
        cancelled = self._cancelled()
        self._waited += time.perf_counter() - began
        return cancelled


def compare(
    path: Path,
    options: Options,
    taggers: Sequence[str],
    classifiers: Sequence[str],
    progress: Progress,
) -> Iterator[Result]:
    snapshot, names = Snapshot(path, options), [*taggers, *classifiers]
    for number, name in enumerate(names):
        clock = _Clock(progress.step(number, len(names)))
        clock.progress.update(0, Message("Comparing models: {name}", name=name))
        yield (_try_tagger if name in taggers else _try_classifier)(snapshot, name, clock)


def _try_tagger(snapshot: Snapshot, name: str, clock: _Clock) -> Result:
    groups, _ = held_out_groups(snapshot.labelled)
    rests = [without(snapshot.labelled, group) for group in groups]
    if not rests or not all(any(sentence.spans for sentence in rest) for rest in rests):
        raise _too_few_sentences()
    from kinner.core.tagging.training import train

    # One snapshot serves every model, so edits made meanwhile cannot change the folds.
    snapshot.options = replace(snapshot.options, model=name)
    lesson = snapshot.lesson(0)
    if lesson.encoder:  # or the first model would pay for the features that all of them use
        texts = [words(sentence.text) for sentence in snapshot.labelled]
        lesson.encoder.features(texts, clock.progress.part(0, 0).muted())
    found: list[HeldOut] = []
    seconds = []
    for rest, (group, part) in zip(rests, steps(groups, clock.progress), strict=True):
        began = clock.now()
        tagger = train(replace(lesson, own=[s.sample(lesson.labels) for s in rest]), part)
        seconds.append(clock.now() - began)
        predictions = tagger.predict([sentence.text for sentence in group])
        found += (HeldOut(s, it.suggestions) for s, it in zip(group, predictions, strict=True))
    if not (f1 := measure(found).f1):
        raise _too_few_sentences()
    # The added stop makes each sentence new to the cache of encoder features, as fresh text is.
    fresh = [f"{it.sentence.text}." for it in found[:_TIMED]]
    began = clock.now()
    tagger.predict(fresh, keep=False)
    speed = sum(map(len, fresh)) / (clock.now() - began)
    return Result(name, f1, statistics.median(seconds), speed, len(found), bool(tagger.encoder))


def _try_classifier(snapshot: Snapshot, name: str, clock: _Clock) -> Result:
    from kinner.core.classifying.fitting import fit, splits

    examples = list(newest_mentions(snapshot.project, MOST_EXAMPLES, checked=True).values())
    if len({it.phrase.text for it in examples}) < FEWEST_SCORED:
        raise UserError(
            "To compare classifiers, label at least {count} different entities.",
            count=FEWEST_SCORED,
        )
    hits, seconds, typing = [], [], 0.0
    for rest, group, part in splits(examples, clock.progress):
        began = clock.now()
        classifier = fit(name, rest, progress=part)
        seconds.append((fitted := clock.now()) - began)
        hits += [classifier.rank(examples[i].phrase)[0].label == examples[i].label for i in group]
        typing += clock.now() - fitted
    accuracy = share([(hit, 1) for hit in hits])
    assert accuracy
    return Result(name, accuracy, statistics.median(seconds), len(hits) / typing, len(hits))


def _too_few_sentences() -> UserError:
    return UserError(
        "To compare models, mark at least {count} sentences done, with entities in at least "
        "{documents} documents.",
        count=FEWEST_SCORED,
        documents=FEWEST_DOCUMENTS,
    )

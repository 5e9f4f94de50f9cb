"""What predictions for held-out sentences say about a model: scores, intervals and confusions."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from kinner.core.messages import Message
from kinner.core.scoring.counts import Counts, comparable, count, total
from kinner.core.scoring.folds import FEWEST_DOCUMENTS, enough_documents, folds
from kinner.core.scoring.intervals import Interval, f1_change, share
from kinner.core.values import Sentence, Span, Suggestion, overlap

FEWEST_SCORED = 20
FEWEST_AUDITS = 40
_MOST_SCORED = 800
_ENOUGH_DOCUMENTS = 30
_FOLDS = 5
# F1's odds grow with this power of the sentences, from 50 to 200 in six domains.
_ODDS_GROWTH = 0.35
_MOST_GROWTH = 1.15
_CLEAR_LOSS = 0.03  # two trainings on the same sentences can differ by less


class Scored(Protocol):
    """A sentence whose spans, or whose relations, can be counted as right and wrong."""

    @property
    def sentence(self) -> Sentence: ...
    def counts(self, label: str | None = None, /) -> Counts: ...


class HeldOut(NamedTuple):
    """A done sentence, and what a model that was not fitted on it found there."""

    sentence: Sentence
    predicted: tuple[Suggestion, ...]

    def spans(self) -> tuple[list[Span], list[Span]]:
        return comparable(self.sentence.spans, self.predicted, self.sentence.unknown)

    def counts(self, label: str | None = None) -> Counts:
        return count(*([s for s in spans if label in (None, s.label)] for spans in self.spans()))


class Opinion(NamedTuple):
    """Of a sentence, by a model that was not fitted on it."""

    predicted: tuple[Suggestion, ...] = ()
    own: tuple[Suggestion, ...] = ()  # the user's spans, each with its probability


class Measures(NamedTuple):
    precision: Interval | None
    recall: Interval | None
    f1: Interval | None
    spans: int


class Score(NamedTuple):
    """How a run did on held-out documents. Labels are given by their ids."""

    audited: bool  # otherwise it is a cross-validated estimate
    sentences: int
    documents: int
    overall: Measures
    by_label: dict[int, Measures]
    covered: list[int]  # the labels that `overall` speaks for


def is_ground_truth(sentence: Sentence) -> bool:
    return sentence.done and not sentence.unchecked


def too_little_to_score() -> Message:
    return Message(
        "A score needs {sentences} done sentences that you have checked, spread over at least "
        "{documents} documents. Names repeat within a document, so fewer would flatter the model.",
        sentences=FEWEST_SCORED,
        documents=FEWEST_DOCUMENTS,
    )


def held_out_groups(labelled: Sequence[Sentence]) -> tuple[list[list[Sentence]], bool]:
    """The sentences to score on, in groups to hold out in turn, and whether they are audits.

    No document is in two groups. There are none if a score would mean nothing.
    """
    truth = [sentence for sentence in labelled if is_ground_truth(sentence)]
    audits = [sentence for sentence in truth if sentence.audit]
    audited = len(audits) >= FEWEST_AUDITS and enough_documents(it.document_id for it in audits)
    scored = audits if audited else truth
    documents = [sentence.document_id for sentence in scored]
    if len(scored) < FEWEST_SCORED or not enough_documents(documents):
        return [], False
    distinct = set(documents)
    hidden = sum(sentence.document_id in distinct for sentence in truth)
    turns = math.ceil(_FOLDS * hidden / len(truth))
    groups = [[scored[i] for i in group] for group in folds(documents, turns)]
    wanted = max(_MOST_SCORED / len(scored), _ENOUGH_DOCUMENTS / len(distinct))
    return groups[: math.ceil(wanted * len(groups))], audited


def apart_from(labelled: Sequence[Sentence], group: Sequence[Sentence]) -> list[Sentence]:
    """Those of `labelled` that share neither a document nor their text with `group`."""
    documents, texts = {it.document_id for it in group}, {it.text for it in group}
    return [it for it in labelled if it.document_id not in documents and it.text not in texts]


def measure(held_out: Sequence[Scored], label: str | None = None, widening: float = 1) -> Measures:
    """How the models that made these predictions did."""
    counts = _by_document(held_out, label)
    return Measures(
        share([(c.right, c.predicted) for c in counts], widening),
        share([(c.right, c.gold) for c in counts], widening),
        share([(c.right, (c.predicted + c.gold) / 2) for c in counts], widening),
        int(total(counts).gold),
    )


def expect(
    held_out: Sequence[Scored], label: str | None, *, learned: int, folds_learned: float
) -> Measures:
    """How a model of `learned` sentences will do, from models of `folds_learned` on average.

    It knows more than they do, and it is another model: the luck of which documents it was given
    is as large as that of which were scored, if they are as many.
    """
    found = measure(held_out, label, 1 + min(1, len(held_out) / learned))
    factor = (learned / max(1, folds_learned)) ** _ODDS_GROWTH
    precision, recall, f1 = (
        it and it.with_odds_times(min(factor, _MOST_GROWTH)) for it in found[:3]
    )
    return Measures(precision, recall, f1, found.spans)


def is_covered(held_out: Sequence[HeldOut], label: str) -> bool:
    """Whether a score on these sentences speaks for the label: most were checked for it."""
    return 2 * sum(label in it.sentence.unknown for it in held_out) <= len(held_out)


def gain(before: Sequence[HeldOut], after: Sequence[HeldOut]) -> Interval | None:
    """The change in F1 on the sentences that both have."""
    old = {it.sentence.id: it for it in before}
    shared = [it for it in after if it.sentence.id in old]
    if len(shared) < FEWEST_SCORED:
        return None
    return f1_change(_by_document([old[it.sentence.id] for it in shared]), _by_document(shared))


def _by_document(held_out: Sequence[Scored], label: str | None = None) -> list[Counts]:
    sums: dict[int, Counts] = defaultdict(Counts)
    for it in held_out:
        sums[it.sentence.document_id] += it.counts(label)
    return list(sums.values())


def is_clear_loss(change: Interval) -> bool:
    return change.high < 0 and change.value < -_CLEAR_LOSS


def precision_above(held_out: Sequence[HeldOut], confidence: float) -> Interval | None:
    """How often suggestions this sure were right. None if too few were."""
    sure = [
        HeldOut(sentence, tuple(it for it in predicted if (it.confidence or 0) >= confidence))
        for sentence, predicted in held_out
    ]
    enough = sum(len(it.predicted) for it in sure) >= FEWEST_SCORED
    return measure(sure).precision if enough else None


class Confusion(NamedTuple):
    """A cell of the confusion matrix. A label of None stands for unmarked text."""

    own: str | None
    predicted: str | None
    wrong_edge: bool = False  # the label is right


def confusions(held_out: Sequence[HeldOut]) -> dict[Confusion, list[HeldOut]]:
    """Each cell lists a sentence once for every span of it that falls there."""
    cells: dict[Confusion, list[HeldOut]] = defaultdict(list)
    for it in held_out:
        gold, found = it.spans()
        # A span that is right does not also stand for one that lies inside or around it.
        missed, wrong = [s for s in gold if s not in found], [s for s in found if s not in gold]
        for span in gold:
            other = span if span in found else closest(span, wrong)
            wrong_edge = other is not None and other != span and other.label == span.label
            cells[Confusion(span.label, other.label if other else None, wrong_edge)].append(it)
        for span in wrong:
            if not closest(span, missed):
                cells[Confusion(None, span.label)].append(it)
    return dict(cells)


def closest(span: Span, others: Sequence[Span]) -> Span | None:
    """The one of `others` that shares most text with `span`."""
    touching = (other for other in others if overlap(span, other))

    def likeness(other: Span) -> tuple[int, bool]:
        return min(other.end, span.end) - max(other.start, span.start), other[:2] == span[:2]

    return max(touching, key=likeness, default=None)

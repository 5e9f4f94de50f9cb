"""Jobs that judge a run by models of its recipe that have not seen what they predict."""

import random
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from kinner.app.training.options import Options
from kinner.app.training.snapshot import Snapshot
from kinner.core.messages import Message
from kinner.core.progress import Progress
from kinner.core.scoring.estimate import HeldOut, Opinion, apart_from, held_out_groups
from kinner.core.scoring.folds import folds
from kinner.core.transfer.trials import NO_TRANSFER, Transfer
from kinner.core.values import Sentence
from kinner.storage.models.runs import Run

if TYPE_CHECKING:
    from kinner.core.tagging.tagger import Tagger

_OPINION_FOLDS = 3
_CURVE_SHARES = (0.125, 0.25, 0.5, 1.0)


class Predicted(NamedTuple):
    found: list[HeldOut]
    audited: bool
    learned: float  # the sentences that the predicting models were trained on, on average


def held_out(path: Path, options: Options, run: Run, progress: Progress) -> Predicted:
    """Predictions to score a run by."""
    progress.update(0, Message("Scoring the model"))
    snapshot = Snapshot(path, options)
    groups, audited = held_out_groups(snapshot.labelled)
    found, learned = [], 0
    for group, part in steps(groups, progress):
        # Labelling may have gone on since the run; this model must not know more than it did.
        kept = without(snapshot.labelled, group)[: run.details.sentences]
        model = _fold_model(
            snapshot, kept, group, run.details.transfer, bool(run.details.unlabelled), part
        )
        found += _predict(model, group)
        learned += len(kept) * len(group)
    return Predicted(found, audited, learned / max(1, len(found)))


def curve(path: Path, options: Options, progress: Progress) -> list[tuple[int, list[HeldOut]]]:
    """The same held-out sentences, predicted from ever more labelled ones and nothing else."""
    progress.update(0, Message("Drawing the learning curve"))
    snapshot = Snapshot(path, options)
    groups, _ = held_out_groups(snapshot.labelled)
    points = []
    for share in _CURVE_SHARES if groups else ():
        found = []
        for group, part in steps(groups, progress.part(share / 2, share)):
            # Whole documents, as a user labels them.
            rest = sorted(without(snapshot.labelled, group), key=_document_order)
            kept = rest[: round(share * len(rest))]
            found += _predict(_fold_model(snapshot, kept, group, NO_TRANSFER, False, part), group)
        points.append((len(kept), found))
    return points


def opinions(path: Path, options: Options, progress: Progress) -> dict[int, tuple[str, Opinion]]:
    """For each labelled sentence, its text and an out-of-fold view of it."""
    progress.update(0, Message("Checking your labels"))
    snapshot = Snapshot(path, options)
    own = [sentence for sentence in snapshot.labelled if not sentence.unchecked]
    # By sentence: how the rest of a document is labelled is good evidence of a slip in it.
    groups = [[own[i] for i in group] for group in folds([s.text for s in own], _OPINION_FOLDS)]
    found = {}
    for group, part in steps(groups, progress):
        hidden = {sentence.text for sentence in group}
        rest = [sentence for sentence in own if sentence.text not in hidden]
        if model := _fold_model(snapshot, rest, group, NO_TRANSFER, False, part):
            assessed = model.assess([sentence.sample(snapshot.label_ids) for sentence in group])
            for (sentence, predicted), it in zip(_predict(model, group), assessed, strict=True):
                found[sentence.id] = sentence.text, Opinion(predicted, it)
    return found


def steps(
    groups: list[list[Sentence]], progress: Progress
) -> Iterator[tuple[list[Sentence], Progress]]:
    for number, group in enumerate(groups):
        yield group, progress.step(number, len(groups)).muted()


def without(labelled: Sequence[Sentence], group: Sequence[Sentence]) -> list[Sentence]:
    """What a model may learn from if it is to be scored on `group`, in a fixed random order."""
    rest = apart_from(labelled, group)
    return random.Random(0).sample(rest, len(rest))


def _fold_model(
    snapshot: Snapshot,
    kept: Sequence[Sentence],
    group: Sequence[Sentence],
    transfer: Transfer,
    refined: bool,
    progress: Progress,
) -> Tagger | None:
    """None if `kept` has nothing to teach."""
    from kinner.core.tagging.self_training import refine
    from kinner.core.tagging.training import train

    k = transfer.k
    labels = snapshot.learnable_labels(k)
    if not any(span.label in labels for sentence in kept for span in sentence.spans):
        return None
    hidden = {sentence.text for sentence in group}
    lesson = replace(
        snapshot.lesson_of(transfer._replace(k=0), progress.part(0, 0)),
        labels=labels,
        own=[sentence.sample(snapshot.label_ids) for sentence in kept],
        borrowed=[sample for sample in snapshot.borrowed(k, kept) if sample.text not in hidden],
    )
    texts = [sentence.text for sentence in apart_from(snapshot.untouched, group)]
    lesson = replace(lesson, texts=() if lesson.encoder else tuple(texts))
    return refine(lesson, texts, progress) if refined else train(lesson, progress)


def _document_order(sentence: Sentence) -> int:
    return zlib.crc32(sentence.document_id.to_bytes(8))


def _predict(model: Tagger | None, group: Sequence[Sentence]) -> list[HeldOut]:
    if model is None:
        return [HeldOut(sentence, ()) for sentence in group]
    predictions = model.predict([sentence.text for sentence in group])
    return [HeldOut(s, it.suggestions) for s, it in zip(group, predictions, strict=True)]

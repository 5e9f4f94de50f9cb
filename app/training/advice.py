"""What would most improve a scored model, and what more labelling would bring."""

from enum import Enum, auto
from typing import NamedTuple

from kinner.app.training.scoring import stored_curve
from kinner.core.scoring.forecast import gain_from_doubling
from kinner.storage.documents.loading import totals
from kinner.storage.models.runs import Run
from kinner.storage.project import Project

ROUGH = 0.1  # a margin beyond which a score is given as a range
_WORTHWHILE_GAIN = 0.02
_GROWTH = 1.25  # of the done sentences, after which a run is out of date


class Remedy(Enum):
    RETRAIN = auto()
    ENCODER = auto()
    MORE_DOCUMENTS = auto()
    MORE_LABELS = auto()
    MISTAKES = auto()


class Advice(NamedTuple):
    remedy: Remedy
    sentences: int = 0  # so many more would raise F1
    gain: float = 0  # by about this much


def advise(project: Project, run: Run) -> Advice:
    """The cheapest remedy that applies."""
    count, done = totals(project)
    learned, score = run.details.sentences, run.details.held_out
    if done > _GROWTH * learned:
        return Advice(Remedy.RETRAIN)
    if not (score and (f1 := score.overall.f1)):
        return Advice(Remedy.MORE_DOCUMENTS)
    curve = stored_curve(project)
    recent = curve and 2 * curve.points[-1][0] > learned
    gain = gain_from_doubling(f1, curve.last_gain if curve and recent else None)
    if not run.details.encoder:
        remedy = Remedy.ENCODER
    elif done == count:
        remedy = Remedy.MISTAKES
    elif f1.margin > ROUGH:
        remedy = Remedy.MORE_DOCUMENTS
    else:
        remedy = Remedy.MORE_LABELS if gain >= _WORTHWHILE_GAIN else Remedy.MISTAKES
    return Advice(remedy, learned, gain)

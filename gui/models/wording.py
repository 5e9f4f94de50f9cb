"""Scores in words."""

from kinner.app.training.scoring import Score
from kinner.core.scoring.estimate import FEWEST_AUDITS, Interval
from kinner.gui.common.i18n import tr


def points(interval: Interval | None) -> str:
    return f"{100 * interval.value:.0f} ±{100 * interval.margin:.0f}" if interval else "–"


def bounds(interval: Interval | None) -> str:
    if not interval:
        return ""
    return tr("95% interval: {low:.0%} to {high:.0%}", low=interval.low, high=interval.high)


def basis(score: Score) -> str:
    if score.audited:
        return tr(
            "Measured on {count} randomly drawn audit sentences, predicted by a model trained "
            "the same way without them.",
            count=score.sentences,
        )
    return tr(
        "A cross-validated estimate on {count} of your sentences, which may not be typical of "
        "the rest. After {audits} audit sentences from Review, the score comes from those.",
        count=score.sentences,
        audits=FEWEST_AUDITS,
    )

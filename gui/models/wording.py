"""Scores in words."""

from collections.abc import Sequence

from kinner.app.training.remarks import not_covered
from kinner.core.scoring.estimate import FEWEST_AUDITS, Interval, Score
from kinner.gui.common.i18n import said, tr


def points(interval: Interval | None) -> str:
    return f"{100 * interval.value:.0f} ±{100 * interval.margin:.0f}" if interval else "–"


def bounds(interval: Interval | None) -> str:
    if not interval:
        return ""
    return tr("95% interval: {low:.0%} to {high:.0%}", low=interval.low, high=interval.high)


def basis(score: Score, left_out: Sequence[str]) -> str:
    """What a score was measured on, and which labels it does not speak for."""
    sizes = {"count": score.sentences, "documents": score.documents}
    if score.audited:
        text = tr(
            "Measured on {count} randomly drawn audit sentences, by models trained the same way "
            "without their {documents} documents.",
            **sizes,
        )
    else:
        text = tr(
            "Estimated on {count} of your sentences, by models trained without their {documents} "
            "documents. After {audits} audit sentences from Review, the score comes from those.",
            audits=FEWEST_AUDITS,
            **sizes,
        )
    return f"{text} {said(not_covered(left_out))}" if left_out else text

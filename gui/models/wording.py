"""Scores in words."""

from collections.abc import Sequence

from kinner.app.training.advice import ROUGH
from kinner.app.training.remarks import not_covered
from kinner.core.scoring.estimate import FEWEST_AUDITS, Measures, Score
from kinner.core.scoring.intervals import Interval
from kinner.gui.common.i18n import said, tr


def points(interval: Interval | None) -> str:
    return f"{100 * interval.value:.0f} ±{100 * interval.margin:.0f}" if interval else "–"


def in_ten(share: Interval) -> str:
    """A share as people say it: a range while it is rough."""
    low, value, high = (round(10 * it) for it in (share.low, share.value, share.high))
    if share.margin > ROUGH or (value in (0, 10) and high - low > 1):
        return tr("{low} to {high} in 10", low=low, high=high)
    if value == 0:
        return tr("under 1 in 10")
    return tr("over 9 in 10") if value == 10 else tr("about {count} in 10", count=value)


def plainly(measures: Measures) -> str:
    """What precision and recall mean for someone who reviews the suggestions."""
    if not (measures.recall and (right := measures.precision)):
        return tr("On new documents the model finds nothing yet.")
    return tr(
        "On new documents the model finds {found} entities, and is wrong in {wrong} suggestions.",
        found=in_ten(measures.recall),
        wrong=in_ten(Interval(1 - right.value, 1 - right.high, 1 - right.low)),
    )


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

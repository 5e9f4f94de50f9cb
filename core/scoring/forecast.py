"""About how much a score would rise if the labelled sentences were doubled."""

from kinner.core.scoring.intervals import Interval

# From 100 to 200 sentences, the mean of six domains: F1's odds grew by a fifth, and F1 gained half
# of what it had gained from 50 to 100.
_ODDS_GROWTH = 1.2
_SLOWING = 0.5


def gain_from_doubling(f1: Interval, last_gain: Interval | None = None) -> float:
    """The usual gain at this score, or its mean with what the project's last doubling foretells.

    One project's curve is too noisy to go by alone.
    """
    usual = f1.with_odds_times(_ODDS_GROWTH).value - f1.value
    if last_gain is None:
        return usual
    return (usual + min(max(0, _SLOWING * last_gain.value), 1 - f1.value)) / 2

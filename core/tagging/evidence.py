"""How much the samples say about each label, and what training assumes where they say little.

Unmarked text is unknown for a label unless its sentence is done for it. A label that is unknown
nearly everywhere could be put on all text at no loss, so there an unmarked span has a price.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from kinner.core.text.matching import Matcher
from kinner.core.values import Sample, Span, overlap

FEWEST_MARKED = 8  # sentences, for a label that most done sentences were not checked for
_ENOUGH_CHECKED = 100  # sentences, from which on a label needs no price
_PRICE = 0.1  # in log probability; more would teach the model to miss the label's unmarked spans
_PRICE_BESIDE_A_MARK = 3.0  # someone who marks a label in a sentence mostly marks all of it there
_LEAST_CONFIDENCE = 0.55  # of a label that no sentence is checked for


def thin_labels(own: Sequence[Sample], labels: Sequence[str]) -> dict[str, int]:
    """The labels that cannot be learned yet, each with the number of further sentences it needs."""
    marked, checked = _marked(own), _checked(own)
    done = sum(bool(sample.known) for sample in own)
    needed = {label: 1 if 2 * checked[label] > done else FEWEST_MARKED for label in labels}
    return {
        label: needed[label] - marked[label] for label in labels if marked[label] < needed[label]
    }


def repeats(own: Sequence[Sample], labels: Sequence[str]) -> list[list[Span]]:
    """For each sample, where strings of a hardly checked label stand unmarked and unknown.

    At a price they would be learned as no entity, and a common label would be missed everywhere.
    """
    late = {label for label, lack in zip(labels, _lack(own, labels), strict=True) if lack > 0.5}
    if all(late <= sample.known for sample in own):
        return [[] for _ in own]
    marks = Counter((it.text[start:end], label) for it in own for start, end, label in it.spans)
    matcher = Matcher(dict(mark for mark, _ in reversed(marks.most_common())))

    def found_in(sample: Sample) -> list[Span]:
        unknown = late.difference(sample.known, (span.label for span in sample.spans))
        found = (span for span in matcher.find(sample.text) if span.label in unknown)
        return [span for span in found if not any(overlap(span, it) for it in sample.spans)]

    return list(map(found_in, own))


def prices(
    samples: Sequence[Sample], own: Sequence[Sample], labels: Sequence[str]
) -> NDArray[np.float32]:
    """[samples, tags]: what it costs in training to open a span that the user did not mark."""
    lack = _lack(own, labels)
    table = np.zeros((len(samples), 2 * len(labels) + 1), dtype=np.float32)
    for row, sample in zip(table, samples, strict=True):
        here = {span.label for span in sample.spans}
        row[1::2] = lack * np.where([it in here for it in labels], _PRICE_BESIDE_A_MARK, _PRICE)
    return table


def least_confidences(own: Sequence[Sample], labels: Sequence[str]) -> tuple[float, ...]:
    """For each label, the confidence that a suggestion needs because of what was assumed."""
    checked = _checked(own)
    unknown = np.array([1 - checked[label] / len(own) for label in labels])
    return tuple((_LEAST_CONFIDENCE * np.sqrt(unknown * _lack(own, labels))).round(2).tolist())


def _lack(own: Sequence[Sample], labels: Sequence[str]) -> NDArray[np.float64]:
    """For each label, from 1 if no sentence is checked for it down to 0."""
    checked = _checked(own)
    return np.array([max(0, 1 - checked[label] / _ENOUGH_CHECKED) for label in labels])


def _marked(own: Sequence[Sample]) -> Counter[str]:
    return Counter(label for sample in own for label in {span.label for span in sample.spans})


def _checked(own: Sequence[Sample]) -> Counter[str]:
    return Counter(label for sample in own for label in sample.known)

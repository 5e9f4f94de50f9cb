import random

import pytest
from seqeval.metrics import classification_report

from kinner.core.scoring.counts import count, count_by_label, total
from kinner.core.text.tokens import spans_from_bio

TAGS = ["O", "O", "O", "B-PER", "I-PER", "B-LOC", "I-LOC"]


@pytest.mark.parametrize("seed", range(3))
def test_span_scores_agree_with_seqeval(seed):
    chance = random.Random(seed)
    gold = [chance.choices(TAGS, k=chance.randint(1, 12)) for _ in range(80)]
    found = [[t if chance.random() < 0.8 else chance.choice(TAGS) for t in row] for row in gold]

    def spans(rows):
        return [spans_from_bio([(i, i + 1) for i in range(len(row))], row) for row in rows]

    ours = count_by_label(zip(spans(gold), spans(found), strict=True))
    ours["micro avg"] = total(map(count, spans(gold), spans(found), strict=False))
    theirs = classification_report(gold, found, output_dict=True)
    for name in ("PER", "LOC", "micro avg"):
        figures = [ours[name].precision, ours[name].recall, ours[name].f1, ours[name].gold]
        assert figures == pytest.approx(list(theirs[name].values()))


def test_nothing_to_score_is_not_a_score_of_zero():
    assert count([], []).f1 is None

import random

import pytest
from sklearn.metrics import cohen_kappa_score, f1_score

from kinner.core.teamwork.agreement import agreement
from kinner.core.values import Sentence, Span

LABELS = ["人名", "地点", "机构"]
TEXT = "甲乙丙丁戊己庚辛壬癸子丑"


def version(*spans, done=True, **details):
    return Sentence(1, 1, 0, TEXT, done, tuple(spans), **details)


def random_spans(rng):
    starts = [start for start in range(0, len(TEXT), 3) if rng.random() < 0.6]
    return [Span(start, start + rng.randint(1, 3), rng.choice(LABELS)) for start in starts]


def per_character(sentences):
    return [
        next((span.label for span in sentence.spans if span.start <= i < span.end), "O")
        for sentence in sentences
        for i in range(len(TEXT))
    ]


@pytest.mark.parametrize("seed", range(3))
def test_kappa_and_f1_match_scikit_learn(seed):
    rng = random.Random(seed)
    mine = [version(*random_spans(rng)) for _ in range(80)]
    theirs = [it if rng.random() < 0.6 else version(*random_spans(rng)) for it in mine]
    found = agreement(zip(mine, theirs, strict=True), LABELS)
    assert [score.label for score in found.scores] == [*sorted(LABELS), None]
    for score in found.scores:
        tags = [per_character(side) for side in (mine, theirs)]
        if score.label:
            tags = [[tag == score.label for tag in side] for side in tags]
        assert score.kappa == pytest.approx(cohen_kappa_score(*tags))
        first, second = (
            {
                (i, s)
                for i, it in enumerate(side)
                for s in it.spans
                if score.label in (s.label, None)
            }
            for side in (mine, theirs)
        )
        marks = [[span in side for span in first | second] for side in (first, second)]
        assert score.f1 == pytest.approx(f1_score(*marks))


def test_only_what_both_have_finished_counts():
    person, place = Span(0, 2, "人名"), Span(4, 6, "地点")
    pairs = [
        (version(person), version(done=False)),
        (version(person, unchecked=frozenset({person})), version(place)),
        (version(person, place), version(person, unknown=frozenset({"地点"}))),
    ]
    found = agreement(pairs, LABELS)
    assert found.sentences == 1
    assert [(it.label, it.f1, it.kappa) for it in found.scores] == [("人名", 1, 1), (None, 1, 1)]


def test_without_spans_there_is_no_score():
    [overall] = agreement([(version(), version())], LABELS).scores
    assert (overall.f1, overall.kappa) == (None, None)

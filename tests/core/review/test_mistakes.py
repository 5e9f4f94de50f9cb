from dataclasses import replace

import pytest

from kinner.core.review.mistakes import Fix, is_open, likely_mistakes
from kinner.core.scoring.estimate import Opinion
from kinner.core.values import Sentence, Span, Suggestion

CITY = Span(2, 4, "LOC")
USUAL = [Sentence(i, 1, 0, f"他在北京，住了{i}年", True, (CITY,)) for i in range(1, 6)]


def odd_one(*spans, **more):
    return Sentence(9, 1, 0, "她在北京，开了店", spans=spans, **{"done": True} | more)


def found(sentences, opinions=None, guesses=None):
    return likely_mistakes(sentences, opinions or {}, guesses or {})


def test_consistent_labels_have_no_mistakes():
    assert found([*USUAL, odd_one(CITY)]) == []


@pytest.mark.parametrize("old", [None, Span(2, 4, "ORG"), Span(2, 5, "LOC"), Span(2, 3, "LOC")])
def test_a_string_treated_otherwise_elsewhere_is_found_without_a_model(old):
    (mistake,) = found([*USUAL, odd_one(*filter(None, [old]))])
    assert (mistake.sentence.id, mistake.fix) == (9, Fix(old, CITY))
    assert "You labelled “北京” as LOC elsewhere: 5×." in map(str, mistake.reasons)


@pytest.mark.parametrize("state", [{"done": False}, {"unknown": frozenset({"LOC"})}])
def test_unlabelled_text_is_not_a_missed_span(state):
    assert found([*USUAL, odd_one(**state)]) == []


def test_a_stray_edge_needs_no_other_evidence():
    old = Span(2, 5, "LOC")
    assert [mistake.fix for mistake in found([odd_one(old)])] == [Fix(old, CITY)]


def test_a_sure_model_outranks_a_doubtful_one():
    sentences = [replace(odd_one(), id=i) for i in (1, 2, 3)]
    opinions = {i: Opinion((Suggestion(*CITY, p),)) for i, p in ((1, 0.9), (2, 0.999), (3, 0.5))}
    assert [mistake.sentence.id for mistake in found(sentences, opinions)] == [2, 1]


def test_the_classifier_is_a_second_opinion():
    old = Span(2, 4, "ORG")
    opinions = {9: Opinion((Suggestion(*CITY, 0.99),), (Suggestion(*old, 0.001),))}
    (alone,) = found([odd_one(old)], opinions)
    (backed,) = found([odd_one(old)], opinions, {(9, old): {"LOC": 0.9, "ORG": 0.1}})
    assert backed.odds > alone.odds
    assert len(backed.reasons) == len(alone.reasons) + 1


def test_a_mistake_closes_when_it_is_fixed_or_refused():
    (mistake,) = found([*USUAL, odd_one()])
    refused = odd_one(rejected=frozenset({CITY}))
    assert is_open(odd_one(), mistake)
    assert not is_open(odd_one(CITY), mistake)
    assert not is_open(refused, mistake)
    assert found([*USUAL, refused]) == []

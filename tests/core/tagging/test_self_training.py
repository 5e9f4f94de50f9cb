from kinner.core.tagging.self_training import vote
from kinner.core.values import Prediction, Span, Suggestion


def opinions(*teachers):
    return [Prediction(tuple(Suggestion(*it) for it in spans), 0.0) for spans in teachers]


def test_teachers_outvote_a_lone_guess_and_a_rival_edge():
    found = opinions(
        [(0, 4, "ORG", 0.7), (6, 8, "LOC", 0.6)], [(0, 4, "ORG", 0.6)], [(0, 2, "ORG", 0.99)]
    )
    assert vote(found, nested=False) == (Span(0, 4, "ORG"),)


def test_inner_spans_stay_if_the_users_spans_nest():
    found = opinions([(0, 4, "ORG", 0.9), (0, 2, "LOC", 0.8), (3, 6, "LOC", 0.7)])
    assert vote(found, nested=True) == (Span(0, 2, "LOC"), Span(0, 4, "ORG"))

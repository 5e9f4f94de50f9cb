from dataclasses import replace
from types import SimpleNamespace

import pytest

from kinner.core.scoring.counts import Counts
from kinner.core.tagging.recipes import DEFAULT
from kinner.core.tagging.training import Lesson
from kinner.core.transfer import choosing_k
from kinner.core.values import Prediction, Sample, Span, Suggestion


def test_the_search_holds_nothing_against_a_model_for_a_label_not_yet_checked(journeys):
    labels, documents = ("人名", "地点"), journeys(0, 60)
    whole = [Sample(it.text, it.spans, frozenset(labels)) for it in documents[:45]]
    before_places = [Sample(it.text, it.spans[:1], frozenset(labels[:1])) for it in documents[45:]]
    lesson = Lesson(labels, whole + before_places, recipe=replace(DEFAULT, epochs=5))
    outcome = choosing_k.search_k(lesson, range(60), lambda kept, k: [])
    assert outcome.k == 0
    assert [trial.k for trial in outcome.trials] == [0, 3, 10]
    assert outcome.trials[0].score > 0.97


def test_the_search_holds_out_whole_documents_and_needs_several(monkeypatch):
    own = [Sample(f"{n // 10}{n}", (Span(0, 1, "ORG"),), frozenset({"ORG"})) for n in range(60)]
    leaks = []

    def scripted(lesson, progress):
        def predict(texts):
            leaks.append({it[0] for it in texts} & {it.text[0] for it in lesson.own})
            return [Prediction((), 0.0) for _ in texts]

        return SimpleNamespace(predict=predict)

    def search(documents):
        return choosing_k.search_k(Lesson(("ORG",), own), documents, lambda kept, k: [])

    monkeypatch.setattr(choosing_k, "train", scripted)
    assert search([n // 10 for n in range(60)]).sentences == 60
    assert leaks == [set()] * 9
    assert "5 documents" in str(search([n // 20 for n in range(60)]).summary())


def test_a_larger_k_must_win_by_more_than_noise():
    def results(right):
        return [Counts(it, 1, 1) for it in right]

    half = results([1, 0] * 30)
    assert choosing_k.choose({0: half, 3: results([0, 1] * 29 + [1, 1])}).k == 0
    assert choosing_k.choose({0: half, 3: results([1] * 60), 10: results([1] * 60)}).k == 3
    nearly_all = results([0] + [1] * 59)
    assert choosing_k.choose({0: half, 10: nearly_all, 20: results([1] * 60)}).k == 10


@pytest.mark.parametrize(
    ("right", "chosen", "scores"),
    [
        ({0: [30], 10: [50], 20: [51]}, 10, {0: 30, 10: 50, 20: 51}),
        ({0: [30], 10: [40], 20: [60]}, 20, {0: 30, 10: 40, 20: 60}),
        ({0: [30], 10: [20], 3: [45]}, 3, {0: 30, 3: 45, 10: 20}),
        ({0: [30, 28], 10: [31, 43]}, 10, {0: 29, 10: 37}),
        ({0: [30, 32], 10: [31, 31]}, 0, {0: 31, 10: 31}),
    ],
)
def test_the_search_goes_up_after_a_win_down_after_a_loss_and_looks_again_at_a_narrow_lead(
    monkeypatch, right, chosen, scores
):
    """`right` has, for each K and turn, how many of 60 sentences the model gets right."""

    def scripted(lesson, progress):
        def predicted(text):
            end = 1 if int(text) < right[len(lesson.borrowed)][lesson.seed] else 2
            return Prediction((Suggestion(0, end, "ORG", 1.0),), 0.0)

        return SimpleNamespace(predict=lambda texts: list(map(predicted, texts)))

    monkeypatch.setattr(choosing_k, "train", scripted)
    own = [Sample(f"{n:02}", (Span(0, 1, "ORG"),), frozenset({"ORG"})) for n in range(60)]
    lesson = Lesson(("ORG",), own)
    outcome = choosing_k.search_k(lesson, range(60), lambda kept, k: [Sample("新闻")] * k)
    assert outcome.k == chosen
    assert {trial.k: round(60 * trial.score) for trial in outcome.trials} == scores
    assert outcome.sentences == 60

from dataclasses import replace
from types import SimpleNamespace

import pytest

from kinner.core.scoring.counts import Counts
from kinner.core.tagging.recipes import DEFAULT
from kinner.core.tagging.training import Lesson
from kinner.core.transfer import choosing_k
from kinner.core.transfer.trials import Transfer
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
    def chosen(by_k):
        results = {Transfer(k): [Counts(it, 1, 1) for it in right] for k, right in by_k.items()}
        return choosing_k.choose(results).chosen

    half = [1, 0] * 30
    assert chosen({0: half, 3: [0, 1] * 29 + [1, 1]}) == Transfer(0)
    assert chosen({0: half, 3: [1] * 60, 10: [1] * 60}) == Transfer(3)
    assert chosen({0: half, 10: [0] + [1] * 59, 20: [1] * 60}) == Transfer(10)


def scripted_search(monkeypatch, right, **how):
    """`right(lesson)` says which of 60 sentences its model gets right."""

    def scripted(lesson, progress):
        def predicted(text):
            end = 1 if int(text) in right(lesson) else 2
            return Prediction((Suggestion(0, end, "ORG", 1.0),), 0.0)

        return SimpleNamespace(predict=lambda texts: list(map(predicted, texts)))

    monkeypatch.setattr(choosing_k, "train", scripted)
    own = [Sample(f"{n:02}", (Span(0, 1, "ORG"),), frozenset({"ORG"})) for n in range(60)]
    lesson = Lesson(("ORG",), own, general="the general model")
    return choosing_k.search_k(lesson, range(60), lambda kept, k: [Sample("新闻")] * k, **how)


@pytest.mark.parametrize(("k", "general_model"), [(0, False), (0, True), (10, False), (10, True)])
def test_feedback_chooses_among_nothing_sentences_the_general_model_and_both(
    monkeypatch, k, general_model
):
    def right(lesson):
        return range(
            30 + 9 * (len(lesson.borrowed) == k) + 6 * (bool(lesson.general) == general_model)
        )

    outcome = scripted_search(monkeypatch, right, starts=(False, True), thorough=False)
    assert outcome.chosen == Transfer(k, general_model)
    assert len(outcome.trials) == 4
    assert outcome.gain(outcome.chosen).startswith(f"+{15 * bool(k) + 10 * general_model}.0 ±")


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

    def which(lesson):
        first = 5 * bool(lesson.borrowed)  # borrowing also loses a few, as real models do
        count = right[len(lesson.borrowed)][lesson.seed]
        return {n % 60 for n in range(first, first + count)}

    outcome = scripted_search(monkeypatch, which)
    assert outcome.k == chosen
    assert {trial.k: round(60 * trial.score) for trial in outcome.trials} == scores
    assert outcome.sentences == 60

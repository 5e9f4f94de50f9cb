import pickle
from dataclasses import replace

import pytest
import torch

from kinner.app.training import retraining
from kinner.app.training.options import Options
from kinner.app.training.snapshot import Snapshot
from kinner.app.training.stored_models import stored_tagger
from kinner.app.transfer import borrowing
from kinner.core.cache import clear_cache
from kinner.core.progress import SILENT
from kinner.core.tagging import training
from kinner.core.tagging.encoder import encoder_files
from kinner.core.transfer.trials import Outcome, Transfer, Trial
from kinner.core.values import Span
from kinner.storage.documents.importing import import_documents


@pytest.fixture
def options(bench, journeys, tiny_encoder):
    """The corpus has types of its own, and also holds the user's sentences."""
    import_documents(bench.project, "own", [journeys(0, 24, ("甲", "乙"))])
    import_documents(bench.project, "news", [journeys(0, 140, ("PER", "LOC"))], general=True)
    return Options(features="encoder", encoder=encoder_files.install(tiny_encoder, "tiny"))


@pytest.fixture
def lessons(monkeypatch):
    given, train = [], training.train
    monkeypatch.setattr(training, "train", lambda it, *rest: given.append(it) or train(it, *rest))
    return given


def test_it_is_trained_once_and_never_on_the_users_own_sentences(bench, options, lessons, journeys):
    always = replace(options, k=0, general_model=True)
    runs = [retraining.retrain(bench, always) for _ in range(2)]
    assert [it.details.transfer for it in runs] == [Transfer(0, True)] * 2
    general, *own = lessons
    assert (general.labels, [it.labels for it in own]) == (("LOC", "PER"), [("甲", "乙")] * 2)
    assert {it.text for it in general.own} == {it.text for it in journeys(24, 140)}
    clear_cache()  # the user's model stands on its own
    found = stored_tagger(bench.project.path, runs[-1]).tag(["李明去北京出差。"])[0]
    assert [it.label for it in found] == ["甲", "乙"]


def test_a_model_starts_from_its_weights_whatever_the_labels(bench, options):
    lesson = Snapshot(bench.project.path, options).lesson_of(Transfer(0, True), SILENT)
    untrained = training.train(replace(lesson, effort=0))
    theirs, ours = lesson.general.network, untrained.network
    assert torch.equal(ours.project.weight, theirs.project.weight)
    assert untrained.general is theirs
    assert not torch.equal(ours.emit.weight, theirs.emit.weight)
    for part, row in lesson.general.vocabulary["part"].items():
        assert torch.equal(
            ours.tables["part"][untrained.vocabulary["part"][part]], theirs.tables["part"][row]
        )


def test_a_model_of_nested_spans_uses_it_too_and_survives_its_files(bench, options):
    lesson = Snapshot(bench.project.path, options).lesson_of(Transfer(0, True), SILENT)
    whole = [replace(it, spans=(Span(0, len(it.text), "甲"), *it.spans[1:])) for it in lesson.own]
    model = training.train(replace(lesson, own=whole, effort=0.3))
    found = model.tag(["李明去北京出差。"])
    assert [it.span for it in found[0]] == [Span(0, 8, "甲"), Span(3, 5, "乙")]
    assert pickle.loads(pickle.dumps(model)).tag(["李明去北京出差。"]) == found


def test_retrain_never_waits_for_it_and_the_background_makes_it_good(bench, options):
    trials = (Trial(0, 0.5, 0), Trial(0, 0.6, 0.01, True))
    borrowing.store_proposal(bench.project, {"PER": None, "LOC": None})
    borrowing.store_search(bench.project, options, Outcome(0, trials, 24, general_model=True))
    first = retraining.retrain(bench, options)
    assert not first.details.general_model
    assert retraining.reconsider_k(bench, options, first).details.general_model
    assert retraining.retrain(bench, options).details.general_model
    assert "model, which changes the score on your held-out documents by +10.0 ±2.0" in str(
        borrowing.verdict(bench.project, options, 0)
    )
    assert not retraining.retrain(bench, replace(options, k=0)).details.general_model


def test_it_is_tried_where_no_type_maps_to_a_label(bench, options):
    trials = retraining.search_k(bench, options).trials
    assert [(it.k, it.general_model) for it in trials] == [(0, False), (0, True)]

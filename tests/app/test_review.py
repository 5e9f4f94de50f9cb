"""The queue, scoring and mistakes on a real project, with real small models."""

import random
from dataclasses import replace

import pytest

from kinner.app.review import suggestion_groups
from kinner.app.review.mistakes import dismiss_mistake, find_mistakes, fix_mistake
from kinner.app.review.queue import next_sentences
from kinner.app.suggestions import tagging
from kinner.app.training import retraining, scoring
from kinner.app.training.options import Options, store_options
from kinner.core.messages import Message
from kinner.core.scoring import estimate
from kinner.core.tagging import recipes, self_training
from kinner.core.tagging import training as learning
from kinner.core.values import Document, Span
from kinner.storage.annotations.annotating import Mention, annotate
from kinner.storage.annotations.labels import change_label
from kinner.storage.annotations.reviewing import audits
from kinner.storage.database.undo_history import undo
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.loading import iter_sentences, read_sentences
from kinner.storage.models import runs

BASIC = Options(features="word2vec", k=0)
EDIT = Message("Edit")


def visits(count, *, done=True, seed=0):
    chance = random.Random(seed)
    for number in range(count):
        person = chance.choice(["张伟", "李娜", "王芳", "刘洋"])
        city = chance.choice(["北京", "上海", "成都", "杭州"])
        spans = (Span(0, 2, "PER"), Span(4, 6, "LOC")) if done else ()
        yield Document(f"{person}去了{city}，住了{seed}{number}天。", spans, done=done)


@pytest.fixture(autouse=True)
def short_training(monkeypatch, project):
    store_options(project, features="word2vec", k=0)
    monkeypatch.setitem(recipes.RECIPES, BASIC.model, replace(recipes.DEFAULT, epochs=3))
    monkeypatch.setitem(
        recipes.RECIPES, "lstm", replace(recipes.RECIPES["lstm"], learning_rate=0, epochs=1)
    )


@pytest.fixture
def trained(bench):
    import_documents(bench.project, "visits", [[*visits(32), *visits(30, done=False, seed=1)]])
    return retraining.retrain(bench, BASIC)


def stored(project, run):
    return next(it for it in runs.list_runs(project) if it.id == run.id)


def test_the_queue_hands_out_every_sentence_once_and_some_as_audits(bench):
    import_documents(bench.project, "visits", [list(visits(100, done=False))])
    batch = next_sentences(bench, 20)
    assert sum(it.audit for it in read_sentences(bench.project, batch)) == 3
    assert set(audits(bench.project).waiting) <= set(next_sentences(bench, 20))
    served = []
    while batch := next_sentences(bench, 20):
        annotate(bench.project, EDIT, done=batch)
        served += batch
    assert sorted(served) == [it.id for it in iter_sentences(bench.project)]


def test_audits_that_are_passed_over_do_not_pile_up(bench):
    import_documents(bench.project, "visits", [list(visits(100, done=False))])
    first = next_sentences(bench, 20)
    second = next_sentences(bench, 20, skip=first)
    assert not set(first) & set(second)
    assert set(audits(bench.project).waiting) < set(second)


def test_with_a_model_the_strange_sentence_comes_first_and_audits_show_nothing(bench, trained):
    import_documents(bench.project, "odd", [[Document("欧阳锋、乌鲁木齐")]])
    batch = read_sentences(bench.project, next_sentences(bench, 5))
    tagging.tag_project(bench)
    assert batch[0].text == "欧阳锋、乌鲁木齐"
    batch = read_sentences(bench.project, [it.id for it in batch[1:]])
    assert sorted((it.audit, bool(it.suggestions)) for it in batch) == [(False, True)] * 3 + [
        (True, False)
    ]


def test_no_audit_is_predicted_by_a_model_that_saw_its_text(bench, trained, monkeypatch):
    project, lessons, train = bench.project, [], learning.train
    batch = read_sentences(project, next_sentences(bench, 30))
    spans = [Mention(it.id, Span(0, 2, "PER")) for it in batch]
    annotate(project, EDIT, add=spans, done=[it.id for it in batch])
    drawn = {it.text for it in batch if it.audit}
    import_documents(project, "copies", [[Document(text, done=True) for text in drawn]])
    monkeypatch.setattr(estimate, "FEWEST_AUDITS", 5)
    monkeypatch.setattr(estimate, "FEWEST_SCORED", 5)
    monkeypatch.setattr(
        learning, "train", lambda it, progress: lessons.append(it) or train(it, progress)
    )
    scoring.score_run(bench, trained)
    assert stored(project, trained).details.held_out[:2] == (True, len(drawn))
    assert {it.sentence.text for it in scoring.held_out(project, trained)} == drawn
    (lesson,) = lessons
    assert not drawn & {sample.text for sample in lesson.own}
    assert len(lesson.own) == trained.details.sentences


def test_a_clearly_worse_run_is_taken_out_of_use_unless_the_user_insists(bench, trained):
    project = bench.project
    assert scoring.score_run(bench, trained) is None
    score = stored(project, trained).details.held_out
    assert not score.audited
    assert score.overall.f1.value > 0.8
    for _ in range(runs.RECENT_MODELS + 1):
        worse = retraining.retrain(bench, replace(BASIC, model="lstm"))
    assert scoring.score_run(bench, worse).id == trained.id == runs.current_run(project).id
    assert stored(project, worse).details.worse_than == trained.id
    scoring.use_run(project, worse.id)
    assert scoring.score_run(bench, worse) is None
    assert runs.current_run(project).id == worse.id

    before = estimate.measure(scoring.held_out(project, trained), "LOC")
    change_label(project, "LOC", name="地点")
    assert estimate.measure(scoring.held_out(project, trained), "地点") == before


def test_twins_borrow_and_self_train_like_their_run_but_never_on_held_out_text(bench, monkeypatch):
    own, options, lessons, refine = list(visits(20)), replace(BASIC, k=2), [], self_training.refine
    copies = [Document(it.text) for it in own]
    import_documents(bench.project, "own", [[*own, *copies, *visits(100, done=False, seed=1)]])
    import_documents(bench.project, "news", [[*own, *visits(20, seed=2)]], general=True)
    run = retraining.improve(bench, options, retraining.retrain(bench, options))

    def watched(lesson, unlabelled, progress):
        assert lesson.borrowed
        lessons.append({*unlabelled, *(it.text for it in (*lesson.own, *lesson.borrowed))})
        return refine(lesson, unlabelled, progress)

    monkeypatch.setattr(self_training, "refine", watched)
    scoring.score_run(bench, run)
    assert [sum(it.text not in seen for seen in lessons) for it in own] == [1] * 20


def test_too_few_sentences_give_no_score_and_no_curve(bench):
    import_documents(bench.project, "visits", [list(visits(5))])
    run = retraining.retrain(bench, BASIC)
    scoring.score_run(bench, run)
    run = stored(bench.project, run)
    assert run.details.held_out is None
    assert run.details.scored
    assert scoring.draw_curve(bench) is None


def test_bulk_accepted_spans_are_unchecked_and_one_undo_takes_them_back(bench, trained):
    tagging.tag_project(bench)
    before = suggestion_groups.waiting(bench)
    least = before[len(before) // 2]
    assert suggestion_groups.accept_above(bench, least) == sum(p >= least for p in before)
    assert suggestion_groups.waiting(bench) == [p for p in before if p < least]
    started = [it for it in iter_sentences(bench.project) if not it.done and it.spans]
    assert started
    assert all(it.unchecked == set(it.spans) for it in started)
    undo(bench.project)
    assert suggestion_groups.waiting(bench) == before


def test_planted_mistakes_come_first_and_can_be_fixed_or_refused(bench):
    first, second, *rest = visits(36)
    dropped = replace(first, spans=first.spans[:1])
    mistyped = replace(second, spans=(second.spans[0], Span(4, 6, "PER")))
    import_documents(bench.project, "visits", [[dropped, mistyped, *rest]])
    found = {it.sentence.text: it for it in find_mistakes(bench)[:2]}
    assert found.keys() == {first.text, second.text}
    fix_mistake(bench.project, found[second.text])
    dismiss_mistake(bench.project, found[first.text])
    assert [it.spans for it in iter_sentences(bench.project)][:2] == [dropped.spans, second.spans]
    assert not found.keys() & {it.sentence.text for it in find_mistakes(bench)}

import random

import pytest

from kinner.core.scoring.estimate import (
    Confusion,
    HeldOut,
    apart_from,
    confusions,
    expect,
    gain,
    held_out_groups,
    is_clear_loss,
    measure,
    precision_above,
)
from kinner.core.scoring.intervals import share
from kinner.core.values import Sentence, Span, Suggestion

NAME = Span(0, 2, "PER")


def done(id_, spans=(NAME,), document=None, **more):
    return Sentence(
        id_,
        id_ if document is None else document,
        0,
        f"张三去了北京{id_}",
        True,
        tuple(spans),
        **more,
    )


def right_in(count, of):
    wrong = Suggestion(0, 2, "LOC", 0.6)
    return [HeldOut(done(i), (Suggestion(*NAME, 0.95) if i < count else wrong,)) for i in range(of)]


def test_the_interval_covers_the_truth_although_spans_fail_together():
    chance = random.Random(0)
    samples = [[(4 * (chance.random() < 0.7), 4) for _ in range(100)] for _ in range(400)]
    covered = sum(low <= 0.7 <= high for _, low, high in map(share, samples))
    assert 0.92 <= covered / 400 <= 0.98


def test_the_interval_covers_the_truth_from_five_documents_that_differ():
    chance = random.Random(0)

    def document():
        size, skill = chance.randint(10, 40), chance.betavariate(6, 4)
        return chance.binomialvariate(size, skill), size

    intervals = [share([document() for _ in range(5)]) for _ in range(400)]
    assert 0.92 <= sum(low <= 0.6 <= high for _, low, high in intervals) / 400 <= 0.99


def test_the_spread_between_documents_widens_the_interval():
    def margin(document_of):
        held = [
            HeldOut(done(i, document=document_of(i)), (Suggestion(*NAME),) * (i < 60))
            for i in range(100)
        ]
        return measure(held).recall.margin

    assert margin(lambda i: i // 10) > 2.5 * margin(lambda i: i)


@pytest.mark.parametrize("audits", [False, True])
def test_whole_documents_are_held_out(audits):
    labelled = [done(i, document=i // 25, audit=audits and i % 5 == 0) for i in range(300)]
    groups, audited = held_out_groups(labelled)
    assert (len(groups), audited) == (5, audits)
    for group in groups:
        rest = apart_from(labelled, group)
        assert len(rest) >= 225
        assert not {it.document_id for it in group} & {it.document_id for it in rest}


@pytest.mark.parametrize("sizes", [[200], [50, 50, 50, 50], [200, 1, 1, 1, 1, 1]])
def test_too_few_documents_give_no_score(sizes):
    documents = [number for number, size in enumerate(sizes) for _ in range(size)]
    assert held_out_groups([done(i, document=it) for i, it in enumerate(documents)]) == ([], False)


def test_a_run_is_expected_to_do_a_little_better_than_its_folds_and_less_surely():
    held = right_in(60, of=100)
    folds, run = measure(held).f1, expect(held, None, learned=100, folds_learned=80).f1
    assert (folds.value, round(run.value, 3)) == (0.6, 0.619)
    assert run.margin == pytest.approx(1.38 * folds.margin, rel=0.03)
    assert expect(right_in(0, of=100), None, learned=100, folds_learned=80).f1.value == 0


def test_three_right_spans_are_no_certainty_and_nothing_is_no_score():
    assert measure(right_in(3, of=3)).f1.low < 0.5
    assert measure(right_in(3, of=3), "ORG") == (None, None, None, 0)


def test_a_label_that_came_after_a_sentence_is_not_scored_in_it():
    predicted = (Suggestion(*NAME), Suggestion(4, 6, "LOC"))
    assert measure([HeldOut(done(1, unknown=frozenset({"LOC"})), predicted)]).f1.value == 1
    assert measure([HeldOut(done(1), predicted)]).precision.value == 0.5


def test_enough_audits_replace_cross_validation():
    def scored(audits):
        groups, audited = held_out_groups([done(i, audit=i < audits) for i in range(200)])
        return sorted(sentence.id for group in groups for sentence in group), len(groups), audited

    assert scored(39) == (list(range(200)), 5, False)
    assert scored(40) == (list(range(40)), 1, True)


def test_bulk_accepted_and_unfinished_sentences_are_never_ground_truth():
    bulk = [done(i, unchecked=frozenset({NAME}), audit=True) for i in range(100, 200)]
    started = [Sentence(i, 1, 0, str(i), spans=(NAME,)) for i in range(200, 300)]
    assert held_out_groups(bulk + started) == ([], False)
    groups, _ = held_out_groups([*map(done, range(30)), *bulk, *started])
    assert {sentence.id for group in groups for sentence in group} == set(range(30))


def test_only_a_loss_beyond_noise_is_clear():
    assert is_clear_loss(gain(right_in(80, of=100), right_in(60, of=100)))
    assert not is_clear_loss(gain(right_in(80, of=100), right_in(78, of=100)))
    assert gain(right_in(10, of=10), right_in(0, of=10)) is None


def test_expected_precision_is_that_of_suggestions_as_sure():
    assert precision_above(right_in(30, of=40), 0.5).value == 0.75
    assert precision_above(right_in(30, of=40), 0.9).value == 1
    assert precision_above(right_in(5, of=40), 0.9) is None


def test_each_kind_of_error_has_its_cell():
    cases = {
        Confusion("PER", "PER"): [NAME],
        Confusion("PER", "PER", wrong_edge=True): [Span(0, 3, "PER")],
        Confusion("PER", "LOC"): [Span(0, 2, "LOC")],
        Confusion("PER", None): [Span(4, 6, "LOC")],
    }
    held = [HeldOut(done(i), (Suggestion(*it[0]),)) for i, it in enumerate(cases.values())]
    expected = {cell: [it] for cell, it in zip(cases, held, strict=True)}
    assert confusions(held) == expected | {Confusion(None, "LOC"): [held[3]]}

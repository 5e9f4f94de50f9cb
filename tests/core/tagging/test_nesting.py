import pickle
from dataclasses import replace

import pytest

from kinner.core.scoring.counts import count_by_label
from kinner.core.scoring.estimate import Confusion, HeldOut, confusions
from kinner.core.tagging.nesting import is_nested
from kinner.core.tagging.recipes import DEFAULT
from kinner.core.tagging.swapping import swap_mentions
from kinner.core.tagging.training import Lesson, train
from kinner.core.values import Sample, Sentence, Span, Suggestion, shifted

LABELS = ("人名", "地点", "姓")
QUICK = replace(DEFAULT, epochs=8)


@pytest.fixture(scope="module")
def surnamed(journeys):
    def make(first, end, known=LABELS):
        return [
            Sample(
                it.text,
                (*it.spans, Span(it.spans[0].start, it.spans[0].start + 1, "姓")),
                frozenset(known),
            )
            for it in journeys(first, end)
        ]

    return make


@pytest.fixture(scope="module")
def tagger(surnamed):
    return train(Lesson(LABELS, surnamed(0, 80), recipe=QUICK))


def counts(tagger, samples):
    found = ([it.span for it in row] for row in tagger.tag([it.text for it in samples]))
    return count_by_label(zip((it.spans for it in samples), found, strict=True))


def test_inner_spans_are_learned_and_survive_saving(tagger, surnamed):
    samples = surnamed(100, 160)
    assert all(counts(tagger, samples)[label].f1 > 0.9 for label in LABELS)
    texts = [it.text for it in samples]
    assert pickle.loads(pickle.dumps(tagger)).tag(texts) == tagger.tag(texts)


def test_a_long_sentence_keeps_its_inner_spans_once(tagger, surnamed):
    text, spans = "", []
    for sample in surnamed(0, 256):
        spans += shifted(sample.spans, len(text))
        text += sample.text
    found = [it.span for it in tagger.predict([text])[0].suggestions]
    assert len(found) == len(set(found))
    assert len(set(found) - set(spans)) < 0.1 * len(spans)
    assert sum(it.label == "姓" for it in found) > 100


def test_a_late_inner_label_does_not_tag_everything(journeys, surnamed):
    done = [Sample(it.text, it.spans, frozenset(LABELS[:2])) for it in journeys(0, 60)]
    late = train(Lesson(LABELS, done + surnamed(60, 76, known=()), recipe=QUICK))
    found = counts(late, surnamed(100, 160))
    assert found["姓"].precision > 0.9
    assert found["人名"].f1 > 0.9


def test_a_few_slips_do_not_make_a_project_nested(journeys, surnamed):
    flat = [Sample(it.text, it.spans) for it in journeys(0, 200)]
    assert not is_nested(flat + surnamed(0, 6))
    assert is_nested(flat[:20] + surnamed(0, 6))


def test_a_swapped_mention_brings_its_inner_spans(surnamed):
    for sample in swap_mentions(surnamed(0, 20), 20, 0):
        assert sorted(it.label for it in sample.spans) == sorted(LABELS)


def test_a_missed_inner_span_is_scored_as_missed():
    outer, inner = Span(0, 2, "人名"), Span(0, 1, "姓")
    held_out = HeldOut(Sentence(1, 1, 0, "李明", True, (inner, outer)), (Suggestion(*outer),))
    assert held_out.counts().recall == 0.5
    assert set(confusions([held_out])) == {Confusion("人名", "人名"), Confusion("姓", None)}

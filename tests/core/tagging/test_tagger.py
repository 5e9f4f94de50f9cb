import tracemalloc
from dataclasses import replace

import pytest

from kinner.core.tagging.channels import CHANNELS, build_vocabulary, tokenized
from kinner.core.tagging.recipes import DEFAULT
from kinner.core.tagging.training import Lesson, train
from kinner.core.values import Sample, Span, shifted

LABELS = ("人名", "地点")


def run_on(documents):
    """The documents as one sentence without a stop."""
    text, spans = "", []
    for document in documents:
        spans += shifted(document.spans, len(text))
        text += document.text.replace("。", "，")
    return Sample(text, tuple(spans), frozenset(LABELS))


@pytest.fixture(scope="module")
def tagger(journeys):
    own = [run_on(journeys(first, first + 3)) for first in range(0, 120, 3)]
    return train(Lesson(LABELS, own, recipe=replace(DEFAULT, epochs=8)))


def test_a_model_reads_wrapped_text_as_it_reads_the_unwrapped():
    plain = tokenized(Sample("在北京大学做PET检查", (Span(1, 5, "ORG"),)))
    wrapped = tokenized(Sample("在北\n京\u2f24学做PE\r\nT检查", (Span(1, 6, "ORG"),)))
    for channel in CHANNELS.values():
        assert list(channel(wrapped)) == list(channel(plain))
    assert wrapped.words == plain.words
    assert wrapped.tokens[6] == (7, 12)


def test_an_entity_across_a_wrap_is_one(tagger):
    text = "昨天李明抵达北京，听说王芳住在哈尔\n滨附近，"
    assert tagger.predict([text])[0].suggestions[-1].span == Span(15, 19, "地点")


def test_no_entity_of_a_long_sentence_is_cut_lost_or_doubled(tagger, journeys):
    long = run_on(journeys(0, 256) * 4)
    assert tuple(it.span for it in tagger.tag([long.text])[0]) == long.spans
    assert tuple(it.span for it in tagger.assess([long])[0]) == long.spans


def test_memory_does_not_grow_with_a_sentence(tagger, monkeypatch):
    monkeypatch.setattr("kinner.core.tagging.tagger._CHUNK_CHARACTERS", 3200)
    peaks = []
    for length in (4000, 12_000):
        tracemalloc.start()
        tagger.tag(["很长" * (length // 2)])
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.3 * peaks[0]


def test_a_deleted_label_is_dropped_and_merged_ones_share_a_name(tagger):
    def labels(*names):
        return [it.label for it in replace(tagger, labels=names).tag(["昨天李明抵达北京，"])[0]]

    assert labels("", "地点") == ["地点"]
    assert labels("名称", "名称") == ["名称", "名称"]


def test_one_string_is_refused(tagger):
    with pytest.raises(TypeError, match=r"tag\(\[text\]\)"):
        tagger.tag("昨天李明抵达北京。")


def test_a_vocabulary_spells_out_no_text():
    vocabulary = build_vocabulary(CHANNELS, [tokenized(Sample("李明患有肺炎"))])
    assert list(vocabulary["form"]) == sorted("李明患有肺炎")
    assert vocabulary["pair"] == vocabulary["pair_before"] == {}

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kinner.core.text.sentences import split_sentences
from kinner.core.values import Span


@pytest.mark.parametrize(
    "marked",
    [
        "他说：“明天开工。”|大家都同意了！|真的吗？",
        "厚度为0.35毫米。|售价3.5元。",
        "他读了《谁动了纸箱？》这本书。|很好。",
        "“好！”，他说。|走吧。",
        "第一行\r\n|第二行\n\n|第三行",
        "Dr. Lind paid $3.50 at Acme Inc. on Monday. |She left.",
        'He said "Stop." |Nobody did.',
        "It ships from the U.S. |The price is low.",
        "J. R. Moss wrote to a.b@example.org, e.g. Monday. |Fine?",
        "A line broken to fit\nthe page goes on. |Next.",
        "我们用PET瓶。|It works well. |成本低了2.5%。",
    ],
)
def test_text_is_cut_at_the_bars(marked):
    text = marked.replace("|", "")
    assert [text[a:b] for a, b in split_sentences(text)] == [s.strip() for s in marked.split("|")]


def test_no_sentence_ends_inside_a_span():
    assert split_sentences("看了你好！李焕英。好看。", [Span(2, 8, "电影")]) == [(0, 9), (9, 12)]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(st.sampled_from("甲a B.。！?”\"'1\r\n…𠮷")))
def test_only_white_space_is_left_out(text):
    ranges = split_sentences(text)
    assert all(left[1] <= right[0] for left, right in pairwise(ranges))
    assert "".join("".join(text[a:b].split()) for a, b in ranges) == "".join(text.split())

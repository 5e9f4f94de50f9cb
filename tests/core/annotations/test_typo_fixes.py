import pytest

from kinner.core.annotations.bio_editing import retagged
from kinner.core.annotations.typo_fixes import Draft, Retyping
from kinner.core.text.tokens import tokenize
from kinner.core.values import Span


@pytest.mark.parametrize(
    ("old", "new", "kept"),
    [
        ("我在[北经]工作", "我在北京工作", "北京"),
        ("我在[北大学]工作", "我在北京大学工作", "北京大学"),
        ("我[北京]工作", "我在北京市工作", "北京"),
        ("我再[北京]工做", "我在北京工作", "北京"),
        ("我在[北北京]工作", "我在北京工作", "北京"),
        ("我在在[北京]", "我在北京", "北京"),
        ("we met [Jonh Smith] there", "we met John Smith there", "John Smith"),
        ("we met [Smit] there", "we met Smith there", "Smith"),
        ("in [aris] now", "in Paris now", "Paris"),
        ("in [Paris] now", "in Paris, France now", "Paris"),
        ("我在[北京]工作", "我在工作", None),
    ],
)
def test_a_span_stays_on_its_words(old, new, kept):
    span = Span(old.index("["), old.index("]") - 1, "X")
    carried = Retyping(old.replace("[", "").replace("]", ""), new).carried(span)
    assert (carried and new[carried.start : carried.end]) == kept


@pytest.mark.parametrize(
    ("old", "edits", "kept"),
    [
        ("他他[他们公司]", ["|他他们公司"], "他们公司"),
        ("他他[他们公司]", ["他|他们公司", "|他们公司"], "他们公司"),
        ("[阿里巴巴]巴巴来了", ["阿里巴巴|巴来了"], "阿里巴巴"),
        ("[阿里巴巴巴]巴来了", ["阿里|巴巴巴来了"], "阿里巴巴"),
        ("[北京]京好", ["|京京好", "南|京京好"], "南京"),
        ("在[哈哈]镜", ["在哈|哈哈镜"], "哈哈"),
        ("我再[北京]工做", ["|", "我在北京工作|"], "北京"),
    ],
)
def test_the_caret_tells_which_of_like_characters_changed(old, edits, kept):
    span = Span(old.index("["), old.index("]") - 1, "X")
    old = old.replace("[", "").replace("]", "")
    draft = Draft.of(old)
    for edit in edits:
        draft = draft.edited(edit.replace("|", ""), edit.index("|"))
    start, end, _ = Retyping(old, *draft).carried(span)
    assert draft.text[start:end] == kept


def test_a_span_between_two_far_typos_is_found_in_a_long_text():
    middle = "".join(f"第{n}家工厂投产了。" for n in range(2000))
    span = Span(1 + middle.index("第999家"), 6 + middle.index("第999家"), "X")
    new = f"改{middle.replace('第5家', '第五十家')}改过"
    start, end, _ = Retyping(f"错{middle}错", new).carried(span)
    assert new[start:end] == "第999家"


def test_a_new_tag_relabels_the_rest_of_its_span_and_spares_nested_ones():
    spans = [Span(0, 2, "LOC"), Span(0, 4, "ORG")]
    tokens = tokenize("北京大学好")
    assert retagged(tokens, spans, 0, "B-X") == ([Span(0, 4, "X")], [Span(0, 4, "ORG")])
    assert retagged(tokens, spans, 3, "O") == ([Span(0, 3, "ORG")], [Span(0, 4, "ORG")])

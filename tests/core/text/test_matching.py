import random

import pytest

from kinner.core.messages import UserError
from kinner.core.text import matching
from kinner.core.text.matching import Matcher, Pattern
from kinner.core.values import Span


def marked(text, spans):
    return [(text[start:end], label) for start, end, label in spans]


def test_the_longest_term_wins():
    text = "😀𠮷在北京大学和北京"
    found = Matcher({"北京": "地点", "北京大学": "机构", "大学": "机构"}).find(text)
    assert marked(text, found) == [("北京大学", "机构"), ("北京", "地点")]


def test_latin_words_are_not_cut_but_need_no_space_beside_chinese():
    text = "PETG, CARPET, PET2, éPET, PET瓶 and (PET)"
    assert [span.start for span in Matcher({"PET": "M"}).find(text)] == [26, 36]


def test_a_longer_term_that_cuts_a_word_leaves_room_for_a_shorter():
    text = "New Yorker"
    assert marked(text, Matcher({"New York": "A", "New": "B"}).find(text)) == [("New", "B")]


def test_no_terms_match_nothing():
    assert Matcher({}).find("北京") == Matcher({"": "A"}).find("北京") == []


def test_it_agrees_with_a_plain_search_across_several_automata(monkeypatch):
    monkeypatch.setattr(matching, "_TERMS_PER_AUTOMATON", 3)
    chance = random.Random(0)
    for _ in range(200):
        terms = {"".join(chance.choices("甲乙𠮷", k=chance.randint(1, 4))): "A" for _ in range(8)}
        text, at, expected = "".join(chance.choices("甲乙𠮷", k=30)), 0, []
        while at < len(text):
            length = max((len(term) for term in terms if text.startswith(term, at)), default=0)
            expected += [(at, at + length, "A")] if length else []
            at += length or 1
        assert Matcher(terms).find(text) == expected


@pytest.mark.parametrize(
    ("expression", "text", "expected"),
    [
        (r"\d{4}", "2024年, 123456", ["2024"]),
        (r"《(?<entity>.+?)》", "读《红楼梦》", ["红楼梦"]),
        (r"x*", "no match here", []),
        (r"(?<entity>甲)?乙", "乙", []),
        (r"\s*甲\s*", "乙 甲 乙", ["甲"]),
    ],
)
def test_what_a_pattern_marks(expression, text, expected):
    assert [
        text[start:end] for start, end, _ in Pattern(expression, "A").find_all(text)
    ] == expected


def test_a_pathological_pattern_times_out():
    with pytest.raises(TimeoutError):
        Pattern(r"(a|aa)+$", "A").find_all("a" * 80 + "!")


@pytest.mark.parametrize(
    "expression",
    [
        "(",
        "a" * 3000,
        "a{99999999}",
        "((a{999}){999}){999}",
        "(" * 900 + ")" * 900,
        "(?x)((a{1 0 0 0})#\n{1 0 0 0})#\n{1 0 0 0}",
    ],
)
def test_patterns_that_cannot_be_compiled_quickly_are_refused(expression):
    with pytest.raises(UserError):
        Pattern(expression, "A")


def test_terms_and_patterns_are_found_across_wraps_at_stored_offsets():
    text = "他在北京\n\u2f24学，电话138\r\n00001111。"
    assert Matcher({"北京大\n学": "ORG"}).find(text) == [Span(2, 7, "ORG")]
    assert Pattern(r"\d{11}", "TEL").find_all(text) == [Span(10, 23, "TEL")]
    assert Matcher({"138": "TEL"}).find(text) == []

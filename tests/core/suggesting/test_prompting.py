"""Matching a language model's answer to the stored text."""

import json

import pytest

from kinner.core.suggesting.local_server import BadReply
from kinner.core.suggesting.prompting import matched

BEIJING = '{"entities": [{"text": "北京", "label": "LOC"}]}'


@pytest.mark.parametrize(
    ("text", "names", "found", "unmatched"),
    [
        ("他在北京\n大学，不在北京。", ["北京", "北京大学"], ["北京\n大学", "北京"], 0),
        ("去⻓沙和 北京 。", ["长沙", "北 京"], ["⻓沙", "北京"], 0),
        (
            "In New\r\nYork and Cam-\nbridge",
            ["New York", "Cambridge"],
            ["New\r\nYork", "Cam-\nbridge"],
            0,
        ),
        ("Annual news from Ann", ["Ann"], ["Ann"], 0),
        ("The US told us", ["US"], ["US"], 0),
        ("😀 ＩＢＭ and Parkinson’s", ["ibm", "Parkinson's"], ["ＩＢＭ", "Parkinson’s"], 0),
        ("他在北京。", ["Beijing", "Beijing", "", " ", "\ud800"], [], 4),
    ],
)
def test_names_are_found_as_the_text_has_them(text, names, found, unmatched):
    reply = json.dumps({"entities": [{"text": name, "label": "loc"} for name in names]})
    answer = matched(reply, text, ["LOC"])
    assert [(text[a:b], label) for a, b, label in answer.spans] == [(it, "LOC") for it in found]
    assert answer.unmatched == unmatched


@pytest.mark.parametrize(
    "reply",
    [
        f"Sure [1]:\n```json\n{BEIJING}\n```\nAnything else?",
        f'<think>Perhaps {{"entities": []}}</think>{BEIJING}',
        '[{"text": "北京", "label": "LOC"}]',
    ],
)
def test_json_is_found_in_a_talkative_reply(reply):
    assert matched(reply, "去北京", ["LOC"]) == ([(1, 3, "LOC")], 0)


def test_items_of_another_shape_or_label_are_counted():
    reply = '{"entities": [3, "北京", {"text": 1, "label": "LOC"}, {"text": "北京", "label": "X"}]}'
    assert matched(reply, "去北京", ["LOC"]) == ([], 4)


@pytest.mark.parametrize(
    "reply",
    ["", "北京", BEIJING[:-2], '{"entities": null}', f"<think>{BEIJING}", '[{"a":' * 100_000],
    ids=lambda reply: reply[:20],
)
def test_a_reply_without_a_whole_list_is_bad(reply):
    with pytest.raises(BadReply):
        matched(reply, "去北京", ["LOC"])

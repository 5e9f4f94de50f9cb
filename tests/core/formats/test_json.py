import json
import pickle

import pytest

from kinner.core.formats.options import BadRecord, ColumnNeeded, Loss
from kinner.core.messages import UserError

TEXT = "运往常德"
GOOD = {"text": TEXT, "label": [[2, 4, "LOC"]]}


def result(start, end, text="常德", **more):
    return {
        "type": "labels",
        "value": {"start": start, "end": end, "text": text, "labels": ["LOC"]},
        **more,
    }


def task(text, *results, **more):
    return {"data": {"text": text}, "annotations": [{"result": list(results), **more}]}


@pytest.mark.parametrize(
    ("name", "record"),
    [
        ("jsonl", GOOD),
        ("jsonl", {"text": TEXT, "label": [[2.0, "4", " LOC "]]}),
        ("jsonl", {"data": TEXT, "labels": [[2, 4, "LOC"], [2, 4, "LOC"]]}),
        ("jsonl", {"text": "运往 常德 ", "label": [[2, 6, "LOC"]]}),
        (
            "jsonl",
            {"text": TEXT, "entities": [{"start_offset": 2, "end_offset": 4, "label": "LOC"}]},
        ),
        ("jsonl", {"text": "🚚" + TEXT + "了", "label": [[3, 5, "LOC"]]}),
        ("jsonl", {"text": "🚚" + TEXT, "label": [[4, 6, "LOC"]]}),
        ("jsonl", {"id": 1, "text": "🚚运往常德了", "label": [[4, 6, "LOC"]], "Comments": []}),
        (
            "prodigy",
            {"text": TEXT, "spans": [{"start": 2, "end": 4, "label": "LOC"}], "answer": "accept"},
        ),
        ("cluener", {"text": TEXT, "label": {"LOC": {"常德": [[2, 3]]}}}),
        (
            "cmeee",
            {
                "text": TEXT,
                "entities": [{"start_idx": 2, "end_idx": 3, "type": "LOC", "entity": "常德"}],
            },
        ),
        (
            "cmeee",
            {
                "text": TEXT + "了",
                "entities": [{"start_idx": 2, "end_idx": 4, "type": "LOC", "entity": "常德"}],
            },
        ),
        (
            "ccks2019",
            {
                "originalText": TEXT,
                "entities": [{"start_pos": 2, "end_pos": 4, "label_type": "LOC"}],
            },
        ),
        ("huggingface", {"tokens": list(TEXT), "ner_tags": ["O", "O", "B-LOC", "I-LOC"]}),
        ("label-studio", task(TEXT, result(2, 4))),
        ("label-studio", task("🚚🚚运往常德的货", result(6, 8))),
        ("label-studio", task("单\r\n\r\n常德的货", result(3, 5))),
        (
            "label-studio",
            {"data": {"by": "me", "ner": TEXT}, "completions": [{"result": [result(2, 4)]}]},
        ),
        ("label-studio", {"text": TEXT, "id": 1, "label": [result(2, 4)["value"]]}),
    ],
)
def test_each_dialect_as_lines_and_as_an_array(files, name, record):
    spread = json.dumps(record, indent=1)
    for content in ([record] * 2, json.dumps([record] * 2), f"[{spread},{spread}]", spread * 2):
        assert files.entities(content) == [("常德", "LOC")] * 2
        assert files.report.formats == [name]


@pytest.mark.parametrize(
    ("complete", "done"), [(None, [True, False]), (True, [True, True]), (False, [False, False])]
)
def test_what_is_done(files, complete, done):
    documents = files.load([GOOD, {"text": "", "label": [], "page": 3}], complete=complete)
    assert [it.done for it in documents] == done
    assert (documents[1].text, documents[1].columns) == ("", {"page": 3})
    assert not files.report.says_complete


def test_rejected_records_keep_their_text_and_are_never_done(files):
    rejected = {"text": TEXT, "spans": [{"start": 0, "end": 2, "label": "X"}], "answer": "reject"}
    documents = files.load([rejected, task(TEXT, result(2, 4), was_cancelled=True)], complete=True)
    assert [(it.text, it.spans, it.done) for it in documents] == [(TEXT, (), False)] * 2
    assert files.report.losses == {Loss.REJECTED: 2}


def test_predictions_are_suggestions_and_relations_without_ends_are_counted(files):
    record = task("New\n York", result(0, 9, "New\\n York"), {"type": "relation"})
    record["predictions"] = [{"result": [result(5, 9, "York", score=0.5)]}]
    (document,) = files.load([record])
    assert (document.spans, document.suggestions) == (((0, 9, "LOC"),), ((5, 9, "LOC", 0.5),))
    assert [str(it) for it in files.report.messages()] == ["Relations left out: 1."]


@pytest.mark.parametrize("body", [json.dumps(GOOD), json.dumps([GOOD], indent=1)])
def test_json_is_never_taken_for_prose_because_of_its_first_line(files, body):
    assert files.entities(f"```json\n{body}\n```") == [("常德", "LOC")]
    assert files.entities(f"// exported today\n{body}") == [("常德", "LOC")]
    with pytest.raises(BadRecord, match="line 1"):
        files.load(f"My labels\n{json.dumps(GOOD)}\n")


def test_integer_tags_need_names(files):
    records = [{"tokens": ["to", "Oslo"], "ner_tags": [0, 1]}]
    with pytest.raises(UserError, match="names"):
        files.load(records)
    assert files.entities(records, tag_names=("O", "B-LOC")) == [("Oslo", "LOC")]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "ab", "label": [[1, 9, "X"]]}', "does not fit"),
        ('{"text": "ab", "label": [[-1, 1, "X"]]}', "does not fit"),
        ('{"text": "ab", "label": [[0, 1.5, "X"]]}', "whole numbers"),
        ('{"text": "ab", "label": [[0, 1, 7]]}', "a label"),
        ('{"text": "ab", "label": [[0, 1, " "]]}', "no label"),
        ('{"text": "ab", "label": "[[0, 1, \\"X\\"]]"}', "list"),
        ('{"text": "\\udc00"}', "half a character"),
        ('{"text": "ab", "label": {"X": {"zz": [[0, 1]]}}}', "should be “zz”"),
        ('{"text": "ab", "label": {"X": 3}}', "cluener"),
        ('{"text": null}', "no text"),
        ('{"text": "ab"', "not valid JSON"),
        ("[1]", "JSON object"),
        pytest.param('{"text": "a", "m": ' + "[" * 200 + "]" * 200 + "}", "nested", id="deep"),
        pytest.param('{"text": "a", "m": ' + "[" * 5000 + "]" * 5000 + "}", "nested", id="deeper"),
        pytest.param('{"text": "' + "a" * 2_000_001 + '"}', "2,000,000", id="long"),
    ],
)
def test_a_bad_record_is_named_or_skipped(files, line, cause):
    content = f"{json.dumps(GOOD)}\n\n{line}\n{json.dumps(GOOD)}"
    with pytest.raises(BadRecord) as caught:
        files.load(content, "in.jsonl")
    said = str(pickle.loads(pickle.dumps(caught.value)))
    assert said.startswith("in.jsonl, line 3: ") and cause in said
    assert len(files.load(content, skip_bad=True)) == 2
    assert files.report.losses == {Loss.BAD_RECORDS: 1}


def test_a_long_array_is_streamed_and_its_lines_counted(files):
    content = "[\n" + (json.dumps(GOOD) + ",\n") * 12_000
    assert len(files.load(content + '{"text": "a"}]')) == 12_001
    with pytest.raises(BadRecord, match="line 12002"):
        files.load(content + '{"text": 1}]')
    with pytest.raises(UserError, match="line 12002: The JSON is damaged or cut short"):
        files.load(content)


def test_an_unknown_text_key_is_asked_for(files):
    records = [{"question": "Why?", "reply": "So."}]
    with pytest.raises(ColumnNeeded) as caught:
        files.load(records)
    assert pickle.loads(pickle.dumps(caught.value)).columns == ["question", "reply"]
    assert files.load(records, text_column="reply")[0].text == "So."


def test_sentences_that_no_longer_fit_are_split_anew(files):
    own = {"done": False, "sentences": [{"start": 0, "end": 3, "done": True}]}
    (document,) = files.load([GOOD | {"kinner": own}])
    assert (document.sentences, document.done) == (None, False)
    assert files.report.losses == {Loss.SENTENCES: 1}

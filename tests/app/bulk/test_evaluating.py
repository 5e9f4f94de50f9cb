import json

import pytest

from kinner.app.bulk.evaluating import evaluate_files
from kinner.app.bulk.tagging import tag_files
from kinner.core.formats.writing import write_documents
from kinner.core.messages import UserError
from kinner.core.scoring.counts import Counts
from kinner.core.values import Document, SentenceRange, Span

TEXT = "李明去北京出差。"
PERSON, PLACE = Span(0, 2, "人名"), Span(3, 5, "地点")


@pytest.mark.parametrize("name", ["export.jsonl", "export.json"])
def test_of_an_export_only_done_and_checked_work_counts(tagger, tmp_path, name):
    def sentence(**state):
        return (SentenceRange(0, 8, **state),)

    half = (SentenceRange(0, 8, True), SentenceRange(8, 16))
    documents = [
        Document(TEXT, sentences=sentence()),
        Document(TEXT, (PERSON,), sentences=sentence()),
        Document(TEXT, (PERSON, PLACE), sentences=sentence(done=True), unchecked={PLACE}),
        Document(TEXT, (PERSON,), sentences=sentence(done=True, unknown=frozenset({"地点"}))),
        Document(TEXT * 2, (PERSON, PLACE), sentences=half),
    ]
    write_documents(documents, tmp_path / name)
    found = evaluate_files(tagger, [tmp_path / name])
    assert found.labels == {"人名": Counts(2, 2, 2), "地点": Counts(1, 1, 1)}
    assert (found.sentences, found.left_out) == (2, 4)


def test_a_plain_file_is_fully_labelled_and_an_inner_span_counts_too(tagger, tmp_path):
    records = [{"text": TEXT, "label": spans} for spans in ([], [PERSON, PLACE, (0, 1, "姓")])]
    (tmp_path / "gold.jsonl").write_text("\n".join(map(json.dumps, records)))
    assert evaluate_files(tagger, [tmp_path / "gold.jsonl"]).overall == Counts(2, 4, 3)


def test_a_model_is_not_scored_on_its_own_output(tagger, pile, tmp_path):
    tag_files(tagger, [pile(2)], tmp_path / "out.jsonl")
    with pytest.raises(UserError, match="nothing to score"):
        evaluate_files(tagger, [tmp_path / "out.jsonl"])

import json
import shutil
import subprocess
import sys

import pytest

from kinner.cli.main import main
from kinner.core.values import shifted
from kinner.storage.database.opening import open_project
from kinner.storage.models.runs import current_run


@pytest.fixture
def kinner(capsys, tmp_path, monkeypatch):
    """Runs a command in a scratch folder. Gives its JSON, or its complaint if it is to fail."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, fails=False):
        code = main([*map(str, arguments), "--json"])
        out, err = capsys.readouterr()
        assert code == int(fails), err
        return err if fails else json.loads(out)

    return run


@pytest.fixture
def files(tmp_path, journeys, kinner):
    def write(name, documents, *, spans=True):
        rows = ({"text": it.text, "label": it.spans if spans else []} for it in documents)
        (tmp_path / name).write_text("\n".join(map(json.dumps, rows)))

    write("own.jsonl", journeys(0, 40))
    write("test.jsonl", journeys(40, 70))
    write("raw.jsonl", journeys(70, 180), spans=False)
    write("news.jsonl", journeys(180, 250, ("PER", "LOC")))
    kinner("import", "项目.kinner", "own.jsonl", "--complete")
    return tmp_path


def test_training_with_borrowing_then_scoring_and_tagging(kinner, files):
    assert "general corpus is empty" in kinner("neighbors", "项目.kinner", "北京", fails=True)
    assert "no model yet" in kinner("evaluate", "项目.kinner", "test.jsonl", fails=True)
    kinner("import", "项目.kinner", "news.jsonl", "--general")
    near = kinner("neighbors", "项目.kinner", "谁住在株洲附近", "-k", "2")
    assert ["住在株洲" in it["text"] for it in near] == [True, True]
    run = kinner("train", "项目.kinner", "--features", "word2vec", "--k", "2", "--no-score")
    assert (run["k"], run["label_map"]) == (2, {"PER": "人名", "LOC": "地点"})
    assert run["borrowed"] > 0
    assert kinner("evaluate", "项目.kinner", "test.jsonl")["f1"] > 0.9

    texts = ["  李明去北京出差。\r\n王芳去上海出差。", "", "没有。"]
    (files / "new.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in texts))
    kinner("tag", "项目.kinner", "new.jsonl", "-o", "out.jsonl")
    rows = [json.loads(line) for line in (files / "out.jsonl").read_bytes().splitlines()]
    assert [row["text"] for row in rows] == texts
    assert [texts[0][a:b] for a, b, _ in rows[0]["label"]] == ["李明", "北京", "王芳", "上海"]


def test_training_reports_the_score_that_the_window_shows(kinner, files):
    score = kinner("train", "项目.kinner", "--model", "crf", "--features", "word2vec")["score"]
    with open_project(files / "项目.kinner") as project:
        stored = current_run(project).details.held_out
    assert (score["f1"], score["low"], score["high"]) == stored.overall.f1
    assert score["low"] < kinner("evaluate", "项目.kinner", "test.jsonl")["f1"] <= score["high"]


def test_one_long_document_gets_a_reason_in_place_of_a_score(kinner, files, journeys, capsys):
    text, spans = "", []
    for it in journeys(0, 40):
        spans += shifted(it.spans, len(text))
        text += it.text
    (files / "long.jsonl").write_text(json.dumps({"text": text, "label": spans}))
    kinner("import", "long.kinner", "long.jsonl", "--complete")
    assert main(["train", "long.kinner", "--model", "crf", "--features", "word2vec", "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["score"] is None
    assert "at least 5 documents" in err


def test_without_a_hub_training_goes_on_with_the_basic_model(kinner, files):
    assert kinner("train", "项目.kinner", "--quick", "--no-score")["features"] == "word2vec"
    assert "HF_ENDPOINT" in kinner("train", "项目.kinner", "--features", "encoder", fails=True)
    assert "bilstm-crf" in kinner("train", "项目.kinner", "--model", "gpt", fails=True)


def test_a_refined_model_and_its_student_work_from_a_folder(kinner, files, tiny_encoder):
    encoder = shutil.copytree(tiny_encoder, files / "bert")
    kinner("import", "项目.kinner", "raw.jsonl")
    run = kinner("train", "项目.kinner", "--encoder", encoder, "--no-score")
    assert (run["features"], run["unlabelled"]) == ("encoder", 110)
    kinner("export-model", "项目.kinner", "model", "--with-encoder")
    shutil.rmtree(encoder)
    (files / "项目.kinner").unlink()
    for options in ([], ["--fast"]):
        assert kinner("evaluate", "model", "test.jsonl", *options)["f1"] > 0.9

    program = """
import sys
from kinner.core.tagging.model_files import load_model
found = load_model("model", fast=True).tag([sys.argv[1]])[0]
print([(s.start, s.end) for s in found], {"PySide6", "sqlalchemy"} & set(sys.modules))
"""
    printed = subprocess.check_output(
        [sys.executable, "-c", program, "李明去北京出差。"], text=True
    )
    assert printed.strip() == "[(0, 2), (3, 5)] set()"


def test_with_nothing_labelled_training_is_refused(kinner, files):
    kinner("import", "raw.kinner", "raw.jsonl")
    assert "nothing to learn" in kinner("train", "raw.kinner", fails=True)

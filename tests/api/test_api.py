import json
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

import kinner

PAGE = (Path(__file__).parents[2] / "docs" / "python.md").read_text("utf-8")
*EXAMPLES, SPACY_EXAMPLE = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture
def files(tmp_path, monkeypatch, journeys):
    monkeypatch.chdir(tmp_path)
    for name, documents in (("labelled", journeys(0, 24)), ("test", journeys(24, 44))):
        rows = (json.dumps({"text": it.text, "label": it.spans}) for it in documents)
        Path(f"{name}.jsonl").write_text("\n".join(rows))
    Path("articles").mkdir()
    Path("articles/一.txt").write_text("天气很好。听说吴刚住在长沙附近。", "utf-8")


def test_the_documented_examples_run(files, capsys):
    names = {"__name__": "__main__"}
    for example in EXAMPLES:
        exec(example, names)
    assert "2 4 人名" in capsys.readouterr().out
    assert names["project"].training is None
    suggested = [(it.document, it.entity, it.start) for it in names["rows"] if it.confidence]
    assert {("一", "吴刚", 7), ("一", "长沙", 11)} <= set(suggested)
    assert list(names["rows"][0]._fields) == re.findall(
        r"`(\w+)`", PAGE.split("the columns")[1].split(".")[0]
    )
    assert [[it.span for it in found] for (found,) in names["tagged"]] == [
        [(0, 2, "人名"), (3, 5, "地点")],
        [(2, 4, "人名"), (6, 8, "地点")],
    ]
    assert len(Path("labels.jsonl").read_bytes().splitlines()) == 25
    with pytest.raises(TypeError, match="list of texts"):
        names["model"].tag("王芳去上海出差。")


@pytest.mark.skipif(not find_spec("spacy"), reason="needs the extra kinner[spacy]")
def test_spacy_finds_the_component_by_its_entry_point(files):
    with kinner.open("shop.kinner", create=True) as project:
        project.import_files("labelled.jsonl", complete=True)
        project.train(quick=True, score=False, model="crf", features="word2vec")
        project.export_model("my-model")
    names = {}
    exec(SPACY_EXAMPLE, names)
    assert names["entities"] == [("王芳", "人名"), ("上海", "地点")]


def test_annotations_count_from_their_document_and_say_where_they_came_from(tmp_path):
    record = {"text": "你好。李明来了。", "label": [[3, 5, "PER"]], "date": "周一"}
    (tmp_path / "a.jsonl").write_text(json.dumps(record))
    with kinner.open(tmp_path / "a.kinner", create=True) as project:
        project.import_files(str(tmp_path / "a.jsonl"))
        ((document, annotation),) = project.annotations()
        assert project.labels == ["PER"]
    assert (document.columns, document.done) == ({"date": "周一"}, True)
    assert annotation[1:] == (3, 5, "PER", ("file", "a.jsonl"), True)


def test_a_project_that_is_read_only_refuses_changes_clearly(files):
    with (
        kinner.open("shop.kinner", create=True),
        kinner.open("shop.kinner", read_only=True) as beside,
        pytest.raises(kinner.UserError, match="read_only"),
    ):
        beside.import_files("labelled.jsonl")


def test_reading_a_project_loads_neither_qt_nor_torch(tmp_path):
    program = """
import sys, kinner
with kinner.open(sys.argv[1], create=True) as project:
    print(list(project.documents()), {"PySide6", "torch"} & set(sys.modules))
"""
    printed = subprocess.check_output([sys.executable, "-c", program, tmp_path / "a.kinner"])
    assert printed.strip() == b"[] set()"

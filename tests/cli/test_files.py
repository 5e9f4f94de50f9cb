import json
from pathlib import Path

import pytest

from kinner.cli.main import main
from kinner.core.messages import Message
from kinner.core.values import Span
from kinner.storage.annotations.annotating import Mention, annotate
from kinner.storage.annotations.labels import add_label
from kinner.storage.database.opening import open_project
from kinner.storage.documents.lasting_names import import_names
from kinner.storage.documents.loading import iter_documents, iter_sentences
from kinner.storage.documents.text_edits import remove_documents, retype_sentence

LABELLED = {"text": "王芳在北京。她很忙。", "label": [[0, 2, "人物"]], "来源": "日报"}
BARE = {"text": "今天下雨。"}
BAD = {"text": "短", "label": [[0, 9, "人物"]]}


@pytest.fixture
def kinner(tmp_path, monkeypatch, capsys):
    """Runs a command in an empty folder, and gives its JSON or else its one line of error."""
    monkeypatch.chdir(tmp_path)

    def run(line):
        code = main([*line.split(), "--json"])
        out, error = capsys.readouterr()
        assert (code, bool(out)) in ((0, True), (1, False))
        return error if code else json.loads(out)

    return run


def write(name, *records):
    Path(name).write_text("".join(json.dumps(record) + "\n" for record in records))


@pytest.mark.parametrize(
    ("flags", "records", "counts"),
    [
        ("", [LABELLED, BARE], (1, 1)),
        ("--complete", [LABELLED, BARE], (2, 0)),
        ("--general", [BARE, LABELLED], (2, 0)),
        ("--general", [BARE], (0, 1)),
    ],
)
def test_what_counts_as_fully_labelled(kinner, flags, records, counts):
    write("a.jsonl", *records)
    result = kinner(f"import p.kinner a.jsonl {flags}")
    assert (result["done_documents"], result["untouched_documents"]) == counts
    assert kinner(f"import p.kinner a.jsonl ./a.jsonl {flags}")["duplicates"] == len(records)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("bad.jsonl", "bad.jsonl, line 2"),
        ("good.jsonl missing.jsonl", "missing.jsonl"),
        ("blank.jsonl", "has no text"),
        ("good.jsonl --format nonsense", "nonsense"),
        ("good.jsonl --encoding nonsense", "nonsense"),
        ("good.jsonl --min-length 9 --max-length 3", "above the longest"),
        ("keys.jsonl", "--text-column"),
    ],
)
def test_a_failed_import_leaves_no_project(kinner, tmp_path, arguments, words):
    write("bad.jsonl", LABELLED, BAD)
    write("good.jsonl", LABELLED)
    write("blank.jsonl", {"text": " "})
    write("keys.jsonl", {"问": "多少钱？", "答": "十元。"})
    assert words in kinner(f"import p.kinner {arguments}")
    assert {path.suffix for path in tmp_path.iterdir()} == {".jsonl"}


def test_all_that_is_left_out_is_counted(kinner):
    write("a.jsonl", LABELLED, BAD, BARE, {"text": ""}, {"text": "好"}, {"text": "电池很耐用"})
    result = kinner("import p.kinner a.jsonl --skip-bad --min-length 2 --keywords 电池")
    assert (result["documents"], result["blank"]) == (2, 1)
    assert result["filtered"] == {"short": 1, "unrelated": 1}
    assert result["losses"] == {"bad_records": 1}


def test_a_project_comes_back_exactly_through_jsonl(kinner):
    write("a.jsonl", LABELLED, LABELLED, BARE, {"text": " 𠮷野家\r\n开\0业。\u2028"})
    kinner("import p.kinner a.jsonl")
    with open_project(Path("p.kinner")) as project:
        add_label(project, "地点")
        add_label(project, "时间")
        place = Mention(1, Span(3, 5, "地点"))
        annotate(project, Message("Edit"), add=[place], reopen=[2], done=[3], checked=False)
        before = [it.exported() for it in iter_documents(project)]
    kinner("export p.kinner out.jsonl")
    assert kinner("import p.kinner out.jsonl")["duplicates"] == 4
    kinner("import q.kinner out.jsonl")
    with open_project(Path("q.kinner")) as project:
        assert [it.exported() for it in iter_documents(project)] == before


def test_an_export_that_would_be_empty_or_harmful_is_refused(kinner):
    write("a.jsonl", BARE)
    kinner("import p.kinner a.jsonl")
    assert "No sentence is done" in kinner("export p.kinner out.bio")
    assert "nothing to export" in kinner("export p.kinner out.jsonl --general")
    assert "Choose another name" in kinner("export p.kinner p.kinner --format jsonl")
    assert kinner("export p.kinner out.jsonl")["documents"] == 1


def test_a_split_follows_its_seed(kinner):
    write("a.jsonl", *({"text": f"第{n}句"} for n in range(50)))
    kinner("import p.kinner a.jsonl")

    def parts(seed):
        files = kinner(f"export p.kinner out.jsonl --split 80,10,10 --seed {seed}")["files"]
        return [Path(name).read_bytes().splitlines() for name in files]

    assert [len(part) for part in parts(1)] == [40, 5, 5]
    assert parts(1) == parts(1) != parts(2)


def exported(kinner):
    kinner("export p.kinner all.jsonl --suggestions")
    return [json.loads(line) for line in Path("all.jsonl").read_bytes().splitlines()]


def test_a_document_keeps_its_side_as_the_project_changes(kinner):
    def sides():
        files = kinner("export p.kinner out.jsonl --split 60,20,20 --seed 3")["files"]
        lines = [(name, it) for name in files for it in Path(name).read_bytes().splitlines()]
        return {json.loads(line)["text"]: name for name, line in lines}

    write("a.jsonl", *({"text": f"第{n}句"} for n in range(30)))
    kinner("import p.kinner a.jsonl")
    before = sides()
    labelled = ({"text": f"第{n}句", "label": [[0, 1, "X"]]} for n in range(10))
    write("b.jsonl", *({"text": f"新{n}句"} for n in range(7)), *labelled)
    assert kinner("import p.kinner b.jsonl")["replaced"] == 10
    with open_project(Path("p.kinner")) as project:
        remove_documents(project, [12])
        for sentence in list(iter_sentences(project)):
            retype_sentence(project, sentence.id, sentence.text.replace("句", "行"))
    del before["第11句"]
    assert {it.replace("句", "行"): side for it, side in before.items()}.items() < sides().items()


def test_a_late_label_is_settled_before_an_export_is_written(kinner):
    def tags(way):
        kinner(f"export p.kinner out.bio --late-labels {way}")
        return [it for it in Path("out.bio").read_text("utf-8").split() if it.startswith("B-")]

    write("a.jsonl", LABELLED)
    write("b.jsonl", {"text": "李明去常德。", "label": [[0, 2, "人物"], [3, 5, "地点"]]})
    kinner("import p.kinner a.jsonl")
    kinner("import p.kinner b.jsonl")
    refusal = kinner("export p.kinner out.bio")
    assert "地点 (2)" in refusal and "--late-labels" in refusal
    assert not Path("out.bio").exists()
    assert tags("absent") == ["B-人物", "B-人物", "B-地点"]
    assert tags("omit") == ["B-人物", "B-人物"]
    assert tags("skip") == ["B-人物", "B-地点"]


def test_unknown_label_names_are_pointed_out_and_can_be_mapped(kinner, capsys):
    write("a.jsonl", LABELLED)
    write("b.jsonl", {"text": "李明去常德。", "label": [[0, 2, "PER"]]})
    write("c.jsonl", {"text": "赵伟去常德。", "label": [[0, 2, "Person"]]})
    kinner("import p.kinner a.jsonl")
    kinner("import p.kinner b.jsonl --map PER=人物")
    assert [it["label"] for it in exported(kinner)] == [[[0, 2, "人物"]]] * 2
    main(["import", "p.kinner", "c.jsonl"])
    assert "Person=人物" in capsys.readouterr().err


def test_imports_of_the_same_file_name_are_told_apart(kinner):
    for number, folder in enumerate(("may", "june", "june")):
        Path(folder).mkdir(exist_ok=True)
        write(f"{folder}/a.jsonl", {"text": f"第{number}句"})
        kinner(f"import p.kinner {folder}/a.jsonl")
    with open_project(Path("p.kinner")) as project:
        assert import_names(project) == {"a.jsonl", "june/a.jsonl", "june/a.jsonl (2)"}


def test_a_models_spans_arrive_as_suggestions_also_for_a_text_that_is_there(kinner):
    scored = [{"start": 0, "end": 2, "label": "时间", "score": 0.5}]
    write("a.jsonl", BARE)
    write("b.jsonl", BARE | {"spans": scored})
    kinner("import p.kinner a.jsonl")
    result = kinner("import p.kinner b.jsonl")
    assert (result["documents"], result["suggestions"], result["losses"]) == (0, 1, {})
    (record,) = exported(kinner)
    assert (record["label"], record["kinner"]["done"]) == ([], False)
    assert record["kinner"]["suggestions"] == [[0, 2, "时间", 0.5]]

"""Labels that no reader understands stop the import, and prose with odd marks does not."""

import pickle

import pytest

from kinner.core.formats.options import LooksLabelled, Loss

PROSE = "The parcel left the depot on Monday, and nobody has heard of it since then.\n"


@pytest.mark.parametrize(
    "line",
    [
        "<PER>王芳</PER>到<LOC>常德</LOC>了。",
        "患者<症状部位>左膝</症状部位>肿胀。",
        'Then <ENAMEX TYPE="PERSON">Mia</ENAMEX> left.',
        "<START:person> Mia <END> left .",
        "fly to [Oslo](city) today",
        "[王芳]PER到[常德]LOC了。",
        "[王芳|人名]到[常德|地名]了。",
        "[PER Mia] went to [LOC Oslo] .",
        "Mia/B-PER went/O to/O Oslo/B-LOC",
        "Mia|PERSON went|O to|O it|O",
        "王 芳 到 => B-PER I-PER O",
        "The/DT box/NN left/VBD today/NN ./.",
        "王芳到常德了。\t0,2,PER 3,5,LOC",
        "王芳到了。;;;0    1    per;;;",
        "d1\t3\t8\tfever\tSIGN",
        '("Mia left", {"entities": [(0, 3, "Who")]}),',
        'c="a rash" 3:1 3:2||t="problem"',
    ],
)
def test_a_labelled_text_is_stopped_at_its_line(files, line):
    content = "Notes\n" + f"{line}\n" * 3
    with pytest.raises(LooksLabelled) as caught:
        files.load(content, "a.txt")
    said = str(pickle.loads(pickle.dumps(caught.value)))
    assert said.startswith("a.txt, line 2 ") and "--format text" in said
    assert " ".join(line.split()) in said
    assert files.load(content, format="text")[0].text == content


@pytest.mark.parametrize(
    ("name", "content", "option"),
    [
        ("a.xml", '<?xml version="1.0"?>\n<doc><span from="0" to="2"/></doc>', "text"),
        (
            "a.jsonl",
            [{"text": "王芳到了", "result": [{"from": 0, "to": 2, "kind": "x", "type": "人"}]}],
            "jsonl",
        ),
        ("a.jsonl", [{"text": "王芳到了", "gold": [["人", 0, 2]]}], "jsonl"),
        ("a.jsonl", [{"text": "王芳到了", "output": {"PER": ["王芳"]}}], "jsonl"),
        ("a.jsonl", [{"text": "<PER>王芳</PER>到了"}] * 3, "jsonl"),
        ("a.jsonl", [{"text": "王芳到了", "result_list": [{"start": 0, "end": 2}]}], "jsonl"),
        (
            "a.jsonl",
            [{"text": "好", "gold": []}] * 300 + [{"text": "沪", "gold": [[0, 1, "X"]]}],
            "jsonl",
        ),
        ("a.csv", "text,start,end,label\n王芳到了,0,2,PER\n", "csv"),
        ("a.csv", "id,text\n1,[王芳]PER到了\n2,[李明]PER走了\n", "csv"),
    ],
)
def test_labels_never_come_in_as_columns(files, name, content, option):
    with pytest.raises(LooksLabelled, match=f"--format {option}"):
        files.load(content, name)
    assert not files.quoted(files.load(content, name, format=option))
    assert files.report.documents


@pytest.mark.parametrize(
    "line",
    [
        "Write {{name}} or {{date:short}} in the template, and {a, b} for a set.",
        "| Size | 10 | 20 | USD |",
        "if (a || b) { return c[0]; } ||| done",
        "B-cell and I-band, by E-mail or U-Net",
        "See [the guide](https://example.org/a), [notes](notes.md) and [3, 4].",
        "Use <b>bold</b> or List<String> here, when a < b and c > d.",
        "```\n<PER>Mia</PER> left\n```",
        "YEDDA writes `[@Oslo#LOC*]`, and Boson `{{location:Oslo}}`.",
        "    <version>1.2</version>",
        "[INFO] 2024-05-06 10:20 ERROR disk",
        "Location: 10-12 Harbour Road, and/or TCP/IP",
        "【提示】患者（男，45岁）[1]诉头痛3-5天。",
    ],
)
def test_prose_with_braces_bars_or_code_is_text(files, line):
    content = (PROSE + line + "\n") * 4
    assert [it.text for it in files.load(content, "a.txt")] == [content]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.jsonl",
            [{"text": PROSE, "label": "positive", "tags": ["news"], "start": 3, "type": "clip"}],
        ),
        ("a.csv", "text,type,sizes\n" + '"Boxes, big",O,"S, M"\n' * 3),
        ("a.csv", "正文,位置,类型\n头痛三天,3,疾病\n"),
        ("a.jsonl", [{"text": PROSE, "meta": {"person": "Mia", "location": [3, 4]}}]),
        ("a.csv", "name,group\nMia,O\nTom,A\nAda,O\nLeo,AB\n"),
    ],
)
def test_ordinary_columns_travel_along(files, name, content):
    column = "name" if "group" in content else None
    assert all(it.columns and not it.spans for it in files.load(content, name, text_column=column))


def test_one_such_file_stops_a_folder_unless_bad_files_are_skipped(files):
    files.save("a.txt", PROSE)
    files.save("b.txt", "<PER>王芳</PER>到了。")
    files.save("c.pdf", b"%PDF-1.4 cut")
    with pytest.raises(LooksLabelled, match=r"b\.txt"):
        files.read(files.folder)
    assert len(files.read(files.folder, skip_bad=True)) == 1
    assert files.report.losses == {Loss.BAD_FILES: 2}
    assert [str(it)[:5] for it in files.report.skipped] == ["b.txt", "c.pdf"]

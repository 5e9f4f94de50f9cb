import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QLabel

from kinner.core.values import Document, Span
from kinner.gui.files.commands import import_paths
from kinner.gui.files.export_dialog import ExportDialog
from kinner.gui.files.import_dialog import ImportDialog
from kinner.gui.files.running import Outcome
from kinner.storage.documents.loading import iter_documents, totals

LABELLED = json.dumps({"text": "王芳在北京。", "label": [[0, 2, "人物"]]}) + "\n"
BARE = json.dumps({"text": "今天下雨。"}) + "\n"


@pytest.fixture
def click(qtbot):
    def press(widget):
        qtbot.waitUntil(widget.isEnabled, timeout=30_000)
        qtbot.mouseClick(widget, Qt.MouseButton.LeftButton)

    return press


@pytest.fixture
def previewed(window, dialog, settle, tmp_path, monkeypatch):
    def start(name, content, command="import"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], ""))
        window.run(command)
        settle()
        return dialog(ImportDialog)

    return start


def texts(context):
    return [document.text for document in iter_documents(context.project)]


def test_the_preview_writes_nothing_and_asks_about_completeness(context, previewed, click, settle):
    shown = previewed("a.jsonl", LABELLED + BARE)
    assert "JSONL" in shown.reading.format.currentText()
    assert shown.view.sentences[0].spans == (Span(0, 2, "人物"),)
    assert totals(context.project) == (0, 0)
    assert shown.reading.complete.isVisible()
    shown.reading.complete.setCurrentIndex(1)
    click(shown.ok)
    settle()
    assert totals(context.project) == (2, 2)

    general = previewed("a.jsonl", LABELLED + BARE, "import_general")
    assert not general.reading.complete.isVisible()
    click(general.ok)
    settle()
    assert totals(context.project, general=True) == (2, 2)


def test_the_encoding_can_be_overridden(context, previewed, click, settle):
    shown = previewed("a.txt", "東京の工場です。".encode("cp932"))
    assert not shown.reading.complete.isVisible()
    shown.reading.encoding.setCurrentText("Shift JIS")
    click(shown.ok)
    settle()
    assert texts(context) == ["東京の工場です。"]


def test_a_tables_column_is_chosen_and_reviews_are_filtered(
    context, previewed, click, settle, dialog, qtbot
):
    rows = [
        ("电池很耐用，满意", "谢谢您的支持和喜爱"),
        ("好", "欢迎再来"),
        ("今天天气真不错", "感谢评价"),
    ]
    shown = previewed("a.csv", "\n".join(map(",".join, [("甲", "乙"), *rows])))
    shown.reading.text_column.setCurrentText("乙")
    qtbot.waitUntil(lambda: [it.text for it in shown.view.sentences] == [it[1] for it in rows])
    shown.reading.text_column.setCurrentText("甲")
    shown.filter.wanted.setChecked(True)
    shown.filter.keywords.setText("电池")
    qtbot.waitUntil(shown.ok.isEnabled)
    assert [[shown.dropped.item(at, it).text() for it in (0, 1)] for at in (0, 1)] == [
        ["Too short", "好"],
        ["Unrelated to the product", "今天天气真不错"],
    ]
    click(shown.ok)
    assert "Too short, and left out: 1." in dialog(Outcome).remarks.text()
    assert [(it.text, it.columns) for it in iter_documents(context.project)] == [
        (rows[0][0], {"乙": rows[0][1]})
    ]


def test_a_bad_record_stops_the_import_until_the_user_skips_it(context, previewed, click, dialog):
    bad = '{"text": "短", "label": [[0, 9, "人物"]]}\n'
    early = previewed("early.jsonl", LABELLED + bad)
    assert "early.jsonl, line 2" in early.warning.text()
    assert early.reading.skip_bad.isVisible()
    assert not early.ok.isEnabled()
    early.reject()

    click(previewed("late.jsonl", LABELLED * 2500 + bad).ok)
    question = dialog()
    assert "late.jsonl, line 2501" in question.findChild(QLabel).text()
    assert (texts(context), context.labels) == ([], [])
    click(question.ok)
    assert "Bad records skipped: 1." in dialog(Outcome).remarks.text()
    assert totals(context.project) == (2500, 2500)


def test_cancel_adds_nothing(window, context, tmp_path, click, dialog, qtbot):
    (tmp_path / "big.jsonl").write_text(LABELLED * 200_000)
    import_paths(context, window, [tmp_path / "big.jsonl"])
    click(dialog(ImportDialog).ok)
    qtbot.waitUntil(lambda: context.jobs.shown().fraction > 0.02, timeout=30_000)
    click(window.status.job.cancel)
    context.jobs.wait()
    assert totals(context.project) == (0, 0)


def test_an_export_says_what_it_left_out_and_asks_before_replacing(
    window, fill, click, dialog, qtbot, tmp_path, monkeypatch
):
    fill(*[Document(f"王芳{n}", (Span(0, 2, "人物"),), done=True) for n in range(10)], "没标。")
    (tmp_path / "out.dev.bio").write_text("older")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "out"), ""))
    window.run("export")
    shown = dialog(ExportDialog)
    shown.format.setCurrentText("BIO")
    assert "Only the 10 done sentences of 11" in shown.contents.text()
    shown.split.setChecked(True)
    click(shown.ok)
    question = dialog()
    assert "out.dev.bio" in question.findChild(QLabel).text()
    click(question.ok)
    assert "not done: 1." in dialog(Outcome).remarks.text()
    parts = [(tmp_path / f"out.{part}.bio").read_text("utf-8") for part in ("train", "dev", "test")]
    assert [part.count("B-人物") for part in parts] == [8, 1, 1]


def test_unknown_labels_are_mapped_and_late_ones_settled_before_an_export(
    window, context, fill, previewed, click, settle, dialog, tmp_path, monkeypatch
):
    fill(Document("李明到了。", (Span(0, 2, "人物"),), done=True))
    shown = previewed("a.txt", "{{PER:王芳}}在{{LOC:北京}}。")
    assert shown.label_names.mapping() == {"PER": "人物", "LOC": "LOC"}
    click(shown.ok)
    settle()
    assert [label.name for label in context.labels] == ["人物", "LOC"]

    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "out"), ""))
    window.run("export")
    shown = dialog(ExportDialog)
    assert shown.ok.isEnabled() and not shown.late_cause.isVisible()
    shown.format.setCurrentText("BIO")
    assert "LOC (1)" in shown.late_cause.text() and not shown.ok.isEnabled()
    shown.late_labels.setCurrentIndex(0)
    click(shown.ok)
    settle()
    assert (tmp_path / "out.bio").read_text("utf-8").count("B-人物") == 2


def test_a_file_that_looks_labelled_is_imported_only_as_plain_text(
    context, previewed, click, settle
):
    shown = previewed("a.txt", "<PER>王芳</PER>到了。")
    assert "line 1 looks labelled" in shown.warning.text() and not shown.ok.isEnabled()
    shown.reading.format.setCurrentText("TXT")
    click(shown.ok)
    settle()
    assert texts(context) == ["<PER>王芳</PER>到了。"]

"""The main job from a new project to a spreadsheet, by mouse and keys, with real workers."""

import json
import os
import signal

import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from kinner.app.jobs.workers import Lane
from kinner.app.training.options import store_options
from kinner.gui.files.import_dialog import ImportDialog
from kinner.gui.labels.editor import LabelEditor
from kinner.gui.models.encoder_dialog import EncoderDialog
from kinner.gui.shell.new_project import NewProjectDialog
from kinner.storage.models.runs import current_run


def click(widget):
    assert widget.isVisible()
    assert widget.isEnabled()
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton)


@pytest.fixture
def choose(monkeypatch):
    """Answers the system's file dialogs, which no test can click."""

    def answer(path):
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], ""))
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(path))

    return answer


def test_from_a_new_project_to_a_spreadsheet(
    welcome, sit_down, dialog, settle, choose, journeys, qtbot, tmp_path
):
    window = welcome

    def back_to_the_window():
        settle()
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)

    def bring_in(name, content, command="import"):
        (tmp_path / name).write_text(content, "utf-8")
        choose(tmp_path / name)
        window.run(command)
        importing = dialog(ImportDialog)
        qtbot.waitUntil(importing.ok.isEnabled, timeout=60_000)
        click(importing.ok)
        back_to_the_window()

    def as_jsonl(documents):
        return "\n".join(json.dumps({"text": it.text, "label": it.spans}) for it in documents)

    # 1. A project, with plain text, labelled text and a general corpus.
    QTest.keyClick(window, Qt.Key.Key_N, Qt.KeyboardModifier.ControlModifier)
    new = dialog(NewProjectDialog)
    QTest.keyClicks(new.name, "trips")
    new.folder.setText(str(tmp_path))
    click(new.ok)
    bring_in(
        "notes.txt", "李明去成都出差。孙丽去北京出差。昨天吴刚抵达上海。经理刘洋从广州回来了。"
    )
    bring_in("earlier.jsonl", as_jsonl(journeys(0, 17, ("PER", "POS"))))
    bring_in("news.jsonl", as_jsonl(journeys(21, 80, ("PER", "LOC"))), "import_general")
    desk, workspace = sit_down(), window.workspace
    assert (tmp_path / "trips.kinner").exists()

    # 2. A label, a span, its tags, done, and undo.
    window.run("add_label")
    editor = dialog(LabelEditor)
    QTest.keyClicks(editor.name, "EVENT")
    click(editor.ok)
    back_to_the_window()
    keys = {label.name: label.key for label in workspace.context.labels}
    desk.page.show_sentence(1)
    for start, end, name in ((0, 2, "PER"), (3, 5, "POS"), (5, 7, "EVENT")):
        desk.drag(0, start, end)
        desk.press(keys[name])
    desk.press("Ctrl+Z", "Ctrl+B")
    tags = [cell.tag for cell in desk.canvas.block(0).cells]
    assert tags == ["B-PER", "I-PER", "O", "B-POS", "I-POS", "O", "O", "O"]
    desk.press("Ctrl+B", "Ctrl+Return")
    assert (desk.stored()[0].done, desk.spans()[:2]) == (True, [("李明", "PER"), ("成都", "POS")])

    # 3. What the sentence, and the whole project, would borrow.
    settle()
    assert "出差" in desk.page.neighbors.view.sentences[0].text
    click(workspace.buttons["transfer"])
    settle()
    transfer = workspace.pages["transfer"]
    QTest.keyClicks(transfer.label_map.choices["LOC"], "POS")
    QTest.keyClick(transfer.slider, Qt.Key.Key_Home)
    assert transfer.totals.text().startswith("K = 0 would add 0 sentences")
    QTest.keyClick(transfer.slider, Qt.Key.Key_Right)
    assert len(transfer.neighbors.view.sentences) == 1
    assert 0 < transfer.neighbors.view.similarities[0] <= 1
    assert transfer.overview.sentences[1] > 0

    # 4. Retrain. No hub answers, so the basic model it is.
    click(workspace.buttons["annotate"])
    click(workspace.retrain.button)
    offer = dialog(EncoderDialog, 60)
    click(offer.download)
    qtbot.waitUntil(lambda: "HF_ENDPOINT" in offer.problem.text(), timeout=30_000)
    click(offer.basic)
    settle()
    back_to_the_window()
    assert workspace.retrain.basic.isVisible()
    assert current_run(desk.project).details.borrowed == transfer.overview.sentences[5]

    # 5. Accept, correct and reject its suggestions.
    desk.page.show_sentence(2)
    settle()
    assert [desk.offered(n) for n in (1, 2)] == [["孙丽", "北京"], ["吴刚", "上海"]]
    assert all(it.confidence for it in desk.canvas.sentences[1].suggestions)
    desk.click(1, desk.chip(1, "孙丽").box.center())
    desk.press("A")
    desk.click(1, desk.chip(1, "北京").box.center())
    desk.press(keys["EVENT"])
    desk.click(2, desk.chip(2, "吴刚").box.center())
    desk.press("X")
    settle()
    assert desk.spans()[2:4] == [("孙丽", "PER"), ("北京", "EVENT")]
    assert desk.offered(2) == ["上海"]

    # 6. A folder of articles becomes a spreadsheet.
    (tmp_path / "articles").mkdir()
    (tmp_path / "articles" / "一.txt").write_text("听说王芳住在长沙附近。", "utf-8")
    click(workspace.buttons["entities"])
    choose(tmp_path / "articles")
    window.run("tag_folder")
    settle()
    choose(tmp_path / "entities.xlsx")
    click(workspace.pages["entities"].export)
    settle()
    header, *rows = openpyxl.load_workbook(tmp_path / "entities.xlsx")["Mentions"].values
    found = [(row[header.index("Entity")], row[header.index("Label")]) for row in rows]
    assert found == [("王芳", "PER"), ("长沙", "POS")]


def test_retrain_goes_on_to_map_the_types_and_try_several_k(
    window, context, fill, settle, journeys
):
    fill(*journeys(0, 30, ("人名", "POS")))
    fill(*journeys(30, 120, ("PER", "LOC")), general=True)
    store_options(context.project, features="word2vec", model="crf")  # the quickest to fit
    page = window.workspace.show_page("transfer")
    settle()
    assert (page.label_map.choices["LOC"].currentData(), page.feedback.curve.isVisible()) == (
        None,
        False,
    )
    click(window.workspace.retrain.button)
    settle()
    assert (page.label_map.choices["LOC"].currentData(), page.feedback.curve.isVisible()) == (
        "POS",
        True,
    )
    used = current_run(context.project).details
    lead = f"Training borrows {used.borrowed} sentences (K = {used.k}), which changes the score"
    assert page.verdict.text().startswith(lead if used.k else "Borrowing did not clearly help")
    QTest.keyClick(page.slider, Qt.Key.Key_End)
    QTest.keyClick(page.pin, Qt.Key.Key_Space)
    settle()
    assert f"borrows {page.overview.sentences[30]} sentences (K = 30)" in page.verdict.text()
    assert window.minimumSizeHint().height() <= 640


def test_retrain_with_nothing_labelled_says_what_to_do(window, fill, dialog):
    fill("李明去北京出差。", labels=["人名"])
    click(window.workspace.retrain.button)
    assert "nothing to learn" in dialog(QMessageBox).text()
    assert window.workspace.retrain.button.isEnabled()


def test_without_a_general_corpus_the_transfer_page_says_so(window, settle):
    page = window.workspace.show_page("transfer")
    settle()
    assert not page.slider.isVisible()


def test_training_can_be_cancelled_or_killed_and_begun_again(
    window, context, desk, fill, settle, dialog, journeys, qtbot
):
    fill("还没有标注。", *journeys(0, 19))
    store_options(context.project, features="word2vec")
    before = desk.spans()

    def begin():
        click(window.workspace.retrain.button)
        qtbot.waitUntil(lambda: context.runner.process_id(Lane.TRAIN) is not None, timeout=30_000)

    begin()
    os.kill(context.runner.process_id(Lane.TRAIN), signal.SIGTERM)
    box = dialog(QMessageBox)
    assert "Your labels are saved" in box.text()
    box.close()
    begin()
    click(window.status.job.cancel)
    settle()
    assert (current_run(context.project), desk.spans()) == (None, before)
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    begin()
    desk.drag(0, 0, 2)
    desk.press("1")
    settle()
    assert desk.spans() == [("还没", "人名"), *before]
    assert current_run(context.project).details.k == 0

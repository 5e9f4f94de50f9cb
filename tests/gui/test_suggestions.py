"""The dialog for suggestions from outside, and the strip that offers a first step."""

import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from kinner.app.suggestions.first_steps import Step
from kinner.gui.suggestions.dialog import OutsideDialog
from kinner.gui.transfer.corpus_dialog import CorpusDialog
from kinner.storage.annotations.outside_sources import standings


def click(button):
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)


@pytest.fixture
def look(window, dialog, settle):
    """Opens the dialog, and has it look at a source on one of its tabs."""

    def run(tab, text):
        window.run("outside")
        shown = dialog(OutsideDialog)
        click(shown.tabs.button(tab))
        shown.forms[tab].field.setText(str(text))
        QTest.keyClick(shown.forms[tab].field, Qt.Key.Key_Return)
        settle()
        return shown

    return run


def test_a_language_model_is_cancelled_resumed_and_removed(
    window, desk, fill, look, settle, chat_server, qtbot
):
    fill("去北京。去上海。", labels=["地点"])
    answer, released = chat_server.answer, threading.Event()
    chat_server.answer = lambda text: answer(text) if "北京" in text or released.wait(60) else []
    click(look(1, chat_server.address).ok)
    qtbot.waitUntil(lambda: len(chat_server.requests) == 2, timeout=60_000)
    click(window.status.job.cancel)
    settle()
    assert (desk.offered(0), desk.offered(1)) == (["北京"], [])
    released.set()
    click(look(1, chat_server.address).ok)
    settle()
    assert (desk.offered(1), len(chat_server.requests)) == (["上海"], 3)
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    desk.click(0, desk.chip(0, "北京").box.center())
    desk.press("A")
    shown = look(1, "http://example.invalid")
    assert ("not an address on this machine" in shown.problem.text(), shown.ok.isEnabled()) == (
        True,
        False,
    )
    table = shown.sources.table
    assert [table.item(0, n).text() for n in range(3)] == ["small", "1", "100% (1 of 1)"]
    table.selectRow(0)
    click(shown.sources.remove)
    settle()
    assert (standings(desk.project), desk.offered(1)) == ([], [])
    assert desk.spans() == [("北京", "地点")]


def test_a_files_labels_are_mapped_or_left_out(desk, fill, look, settle, tmp_path):
    fill("李明昨天去北京。", labels=["人名", "城市"])
    labels = '[[0, 2, "PER"], [2, 4, "DATE"], [5, 7, "LOC"]]'
    (path := tmp_path / "out.jsonl").write_text(
        f'{{"text": "李明昨天去北京。", "label": {labels}}}', "utf-8"
    )
    shown = look(2, path)
    assert shown.mapping.mapping() == {"PER": "人名"}
    shown.mapping.choices["LOC"].setCurrentText("城市")
    click(shown.ok)
    settle()
    assert [it.label for it in desk.canvas.sentences[0].suggestions] == ["人名", "城市"]


def test_the_strip_follows_a_new_chinese_project_to_its_first_model(
    window, fill, settle, dialog, journeys
):
    strip = window.workspace.first_step
    settle()
    assert not strip.isVisible()
    fill("李明去北京出差。")
    assert (strip.isVisible(), strip.step) == (True, Step.ADD_LABELS)
    fill(labels=["症状"])
    assert strip.step == Step.LABEL_SOME
    fill(labels=["人名", "地点"])
    click(strip.go)
    dialog(CorpusDialog).reject()
    fill(*journeys(20, 25, ("PER", "LOC")), general=True)
    assert strip.step == Step.TRAIN_ON_GENERAL
    click(strip.dismiss)
    settle()
    assert not strip.isVisible()
    fill(*journeys(0, 10))
    assert (strip.isVisible(), strip.step) == (True, Step.TRAIN)
    window.workspace.show_page("entities")
    assert not strip.isVisible()


def test_english_text_is_offered_the_ready_made_model(window, fill, dialog):
    fill("The mayor of Paris said that she was in Rome.")
    click(window.workspace.first_step.go)
    form = dialog(OutsideDialog).forms[0]
    assert (form.isVisible(), form.field.text()) == (True, "dslim/bert-base-NER")

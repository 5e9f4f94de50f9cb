import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from kinner.core.values import Document, Span
from kinner.gui.labels.editor import LabelEditor
from kinner.gui.labels.manager import LabelManager
from kinner.gui.labels.panel import LabelsPanel
from kinner.storage.annotations.labels import COLORS
from kinner.storage.documents.loading import iter_sentences

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def manager(window, fill, dialog):
    spans = (Span(0, 2, "City"), Span(3, 5, "City"), Span(6, 8, "Place"))
    fill(Document("北京、上海和西湖。", spans, done=True), labels=["City", "Place"])
    window.run("labels")
    return dialog(LabelManager)


def marked(context):
    return [span.label for sentence in iter_sentences(context.project) for span in sentence.spans]


def words(dialog):
    return " ".join(label.text() for label in dialog.findChildren(QLabel) if label.isVisible())


def test_a_label_added_late_offers_its_sentences(window, context, qtbot, fill, dialog, settle):
    fill(Document("北京很大。", (Span(0, 2, "City"),), done=True))
    panel = window.findChild(LabelsPanel)
    assert not panel.late.isVisible()
    qtbot.mouseClick(panel.add, LEFT)
    editor = dialog(LabelEditor)
    qtbot.keyClicks(editor.name, "City\r")
    assert "already" in editor.problem.text()
    qtbot.mouseClick(editor.swatches[COLORS[5]], LEFT)
    qtbot.keyClicks(editor.guideline, "<b>big</b>")
    qtbot.keyClicks(editor.name, " size\r")
    settle()
    label = context.labels[1]
    assert (label.name, label.color, label.key) == ("City size", COLORS[5], "2")
    assert "&lt;b&gt;" in panel.list.item(1).toolTip()
    assert panel.late.text.text() == "Done sentences not checked for City size: 1"
    qtbot.mouseClick(panel.late.none_missed, LEFT)
    settle()
    assert not panel.late.isVisible()
    window.run("undo")
    settle()
    qtbot.mouseClick(panel.late.recheck, LEFT)
    assert window.workspace.current.name == "review"


def test_renaming_says_how_many_spans_it_touches(manager, context, qtbot, dialog):
    qtbot.mouseClick(manager.edit, LEFT)
    editor = dialog(LabelEditor)
    qtbot.mouseClick(editor.examples, LEFT)
    qtbot.keyClick(editor.name, Qt.Key.Key_End)
    qtbot.keyClicks(editor.name, "!")
    assert "new name: 2" in words(editor)
    qtbot.mouseClick(editor.ok, LEFT)
    assert marked(context) == ["City!", "City!", "Place"]
    assert "上海" in context.labels[0].guideline


@pytest.mark.parametrize(("action", "left"), [("merge", ["Place"] * 3), ("delete", ["Place"])])
def test_merging_and_deleting_count_and_can_be_undone(
    manager, context, qtbot, dialog, settle, action, left
):
    qtbot.mouseClick(getattr(manager, action), LEFT)
    question = dialog()
    assert "Spans: 2" in words(question)
    qtbot.mouseClick(question.ok, LEFT)
    settle()
    assert marked(context) == left
    assert manager.table.item(0, 1).text() == str(len(left))
    manager.activateWindow()
    qtbot.waitUntil(manager.isActiveWindow)
    qtbot.keyClick(manager, "z", Qt.KeyboardModifier.ControlModifier)
    qtbot.waitUntil(lambda: marked(context) == ["City", "City", "Place"])

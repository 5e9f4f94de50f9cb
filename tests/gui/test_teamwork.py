import json

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from kinner.core.values import Document, Span
from kinner.gui.teamwork.differences import DifferencesDialog
from kinner.gui.teamwork.merge_dialog import MergeDialog
from kinner.storage.documents.loading import read_sentences

TEXT = "李明在北京市见了王芳。"
LI, CITY, BEIJING, WANG = Span(0, 2, "人"), Span(3, 6, "地"), Span(3, 5, "地"), Span(8, 10, "人")


def test_merge_see_agreement_and_settle_by_keys(
    window, context, fill, settle, dialog, qtbot, monkeypatch, tmp_path
):
    def spans():
        return read_sentences(context.project, [1])[0].spans

    def differences():
        shown = dialog(DifferencesDialog)
        settle()
        qtbot.waitUntil(shown.isActiveWindow)
        return shown

    fill(Document(TEXT, (LI, CITY), done=True))
    theirs = tmp_path / "theirs.jsonl"
    theirs.write_text(json.dumps({"text": TEXT, "label": [LI, BEIJING, WANG]}))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(theirs), ""))
    window.run("merge")
    preview = dialog(MergeDialog)
    assert "Differences to settle: 2" in preview.summary.text()
    overall = [preview.agreement.table.item(2, place).text() for place in range(5)]
    assert overall == ["All labels", "2", "3", "1", "40"]
    qtbot.mouseClick(preview.ok, Qt.MouseButton.LeftButton)

    shown = differences()
    assert spans() == shown.mine.sentences[0].spans == (LI, CITY)
    assert shown.theirs.sentences[0].spans == (LI, BEIJING, WANG)
    qtbot.keyClick(shown.list, Qt.Key.Key_2)
    assert spans() == shown.mine.sentences[0].spans == (LI, BEIJING)
    for _ in range(2):  # the second has nothing of this dialog's to undo
        qtbot.keyClick(shown.list, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
        settle()
        assert (spans(), shown.list.rowCount()) == ((LI, CITY), 2)
    qtbot.keyClick(shown.list, Qt.Key.Key_1)
    qtbot.keyClick(shown.list, Qt.Key.Key_Escape)

    window.run("differences")
    shown = differences()
    assert shown.list.item(0, 0).text() == "王芳"
    for _ in range(2):
        qtbot.keyClick(shown, Qt.Key.Key_2)
    assert (spans(), shown.left.text()) == ((LI, CITY, WANG), "0 to settle")

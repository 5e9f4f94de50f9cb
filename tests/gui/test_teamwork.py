import json

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from kinner.core.messages import Message
from kinner.core.values import Document, Span
from kinner.gui.teamwork.deal_dialog import DealDialog
from kinner.gui.teamwork.differences import DifferencesDialog
from kinner.gui.teamwork.merge_dialog import MergeDialog
from kinner.storage.annotations.annotating import Mention, annotate
from kinner.storage.annotations.labels import change_label
from kinner.storage.database.opening import open_project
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
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(theirs)], ""))
    window.run("merge")
    preview = dialog(MergeDialog)
    assert "Differences to settle: 2" in preview.summary.text()
    overall = [preview.agreement.table.item(2, place).text() for place in range(5)]
    assert overall == ["All labels", "2", "3", "1", "40"]
    qtbot.mouseClick(preview.ok, Qt.MouseButton.LeftButton)

    shown = differences()
    assert spans() == shown.versions.cards[0].view.sentences[0].spans == (LI, CITY)
    assert shown.versions.cards[1].view.sentences[0].spans == (LI, BEIJING, WANG)
    qtbot.keyClick(shown.list, Qt.Key.Key_2)
    assert spans() == shown.versions.cards[0].view.sentences[0].spans == (LI, BEIJING)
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


def test_deal_out_merge_back_with_a_renamed_label_and_follow_the_majority(
    window, context, fill, settle, dialog, qtbot, monkeypatch, tmp_path
):
    fill(TEXT, "李明在北京市见了赵六。", labels=["地"])
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "out"))
    window.run("deal")
    dealing = dialog(DealDialog)
    dealing.names.setText("甲，甲")
    assert "same name" in dealing.problem.text()
    dealing.names.setText("甲，乙、丙")
    dealing.overlap.setValue(100)
    dealing.ok.click()
    settle()
    dialog().reject()
    paths = sorted((tmp_path / "out").iterdir())
    for path, span in zip(paths, (CITY, BEIJING, BEIJING), strict=True):
        with open_project(path) as theirs:
            annotate(
                theirs, Message("Label"), add=[Mention(1, span), Mention(2, span)], done=[1, 2]
            )
            change_label(theirs, "地", name="place")

    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (list(map(str, paths)), ""))
    window.run("merge")
    preview = dialog(MergeDialog)
    for key, is_new in ((Qt.Key.Key_Up, True), (Qt.Key.Key_Down, False)):
        assert ("New labels: place" in preview.summary.text()) != is_new
        qtbot.keyClick(preview.labels.choices["place"], key)
        settle()
    assert "New labels" not in preview.summary.text()
    assert preview.agreement.pairs.rowCount() == 4  # everyone, and three pairs
    preview.ok.click()

    shown = dialog(DifferencesDialog)
    settle()
    qtbot.waitUntil(shown.isActiveWindow)
    assert [it.badge.isVisible() for it in shown.versions.cards] == [False, False, True, True]
    assert shown.progress.table.item(0, 3).text() == "100%"
    qtbot.keyClick(shown.list, Qt.Key.Key_Return)
    qtbot.keyClick(shown.list, Qt.Key.Key_2)
    stored = read_sentences(context.project, [1, 2])
    assert [(it.done, it.spans) for it in stored] == [(True, (BEIJING,)), (True, (CITY,))]

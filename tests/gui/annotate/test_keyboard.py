import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QApplication

from kinner.core.messages import UserError
from kinner.core.values import Document, Span
from kinner.gui.canvas.occurrences import OccurrencesDialog
from kinner.storage.annotations.labels import change_label
from kinner.storage.annotations.reviewing import mark_audits

LABELS = ("ORG", "Place", "Person")


def test_select_label_finish_and_undo(desk, fill):
    fill("我在北京工作。", "The Bank of China opened.", labels=LABELS)
    desk.press("Right", "Right", "Shift+Right", "Shift+Right", "2", "Return")
    desk.press("Right", *["Shift+Right"] * 4, "Shift+Left", "1")
    assert desk.spans() == [("北京", "Place"), ("Bank of China", "ORG")]
    assert [s.done for s in desk.stored()] == [True, False]
    desk.press("Ctrl+Z", "Ctrl+Z")
    assert desk.canvas.current == 0
    assert (desk.canvas.sentence.done, desk.spans()) == (False, [("北京", "Place")])


def test_words_are_picked_by_their_letters(desk, fill):
    fill("The Bank of China opened in Paris.", labels=LABELS)
    desk.press("Space", "B", "D", "1", "Space", "G", "2")
    assert desk.spans() == [("Bank of China", "ORG"), ("Paris", "Place")]


def test_both_edges_of_a_span_move(desk, fill):
    fill(Document("在北京大学里。", (Span(2, 4, "ORG"),)))
    desk.press("Tab", "[", "Shift+Right", "Return")
    assert desk.spans() == [("北京大学", "ORG")]


def test_typing_finds_a_label_or_makes_a_new_one(desk, fill):
    fill("Ada met Acme today.", labels=LABELS)
    desk.press("Shift+Right")
    desk.type("psn")
    desk.press("Return", "Right", "Right", "Shift+Right", "Space")
    desk.type("Firm")
    desk.press("Return")
    assert desk.spans() == [("Ada", "Person"), ("Acme", "Firm")]
    assert desk.canvas.hasFocus()


def test_enter_takes_the_pickers_first_choice_which_follows_the_ranking(
    desk, fill, monkeypatch, context
):
    fill("Ada met Acme today.", labels=LABELS)
    monkeypatch.setattr(desk.page.labeller.ranker, "rank", lambda *_: context.labels[::-1])
    desk.press("Shift+Right", "Return", "Right", "Right", "Shift+Right", "Down", "Return")
    assert desk.spans() == [("Ada", "Person"), ("Acme", "Place")]


def test_an_input_method_is_off_on_the_canvas_and_on_in_the_picker(desk, fill):
    fill("北京和上海。", labels=("机构", "地点"))
    assert not desk.canvas.inputMethodQuery(Qt.InputMethodQuery.ImEnabled)
    desk.press("Shift+Right", "Shift+Right")
    wide = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, "２")
    QApplication.sendEvent(desk.canvas, wide)
    desk.press("Right", "Shift+Right", "Shift+Right", "Space")
    composed = QInputMethodEvent()
    composed.setCommitString("地")
    QApplication.sendEvent(QApplication.focusWidget(), composed)
    desk.press("Return")
    assert desk.spans() == [("北京", "地点"), ("上海", "地点")]


def test_a_labels_key_goes_before_a_command(desk, fill):
    fill("Ada left.", labels=LABELS)
    change_label(desk.project, "Person", key="p")
    desk.press("Shift+Right", "P")
    assert desk.spans() == [("Ada", "Person")]


@pytest.fixture
def suggested(desk, fill):
    spans = (Span(0, 2, "Place"), Span(3, 5, "Place"), Span(6, 8, "Place"))
    fill(
        Document("北京、上海、广州。", spans, done=True),
        "北京上海广州都大。",
        "从北京到上海。",
        labels=LABELS,
    )
    desk.press("Down")


def test_enter_steps_through_suggestions_and_drops_none_unseen(desk, suggested):
    desk.press("Return", "Return", "X", "1")
    assert desk.spans()[3:] == [("北京", "Place"), ("广州", "ORG")]
    assert not desk.stored()[1].done
    desk.press("Return", "Shift+Return")
    assert desk.spans()[5:] == [("北京", "Place"), ("上海", "Place")]
    assert all(s.done for s in desk.stored())


def test_done_without_the_suggestions(desk, suggested):
    desk.press("Ctrl+Return", "N", "N", "A")
    assert desk.spans()[3:] == [("上海", "Place")]
    assert (desk.stored()[1].done, desk.offered(1)) == (True, [])


def test_an_audit_sentence_shows_no_suggestions(desk, suggested, settle):
    mark_audits(desk.project, {desk.stored()[2].id}, set())
    settle()
    assert desk.offered(1)
    assert not desk.offered(2)


def test_tags_are_typed(desk, fill):
    fill("北京大学很大。", labels=LABELS)
    desk.press("Ctrl+B", "B", "I", "I", "I", "O")
    assert [cell.tag for cell in desk.canvas.block(0).cells][2:5] == ["I-ORG", "I-ORG", "O"]
    desk.press("Home", "Right", "Right", "B")
    assert desk.spans() == [("北京", "ORG"), ("大学", "ORG")]


def test_all_occurrences_but_those_unticked_are_one_undo(desk, fill, dialog, settle, qtbot):
    clash = Document("Li Ning sells.", (Span(0, 7, "ORG"),))
    fill("Li left.", "Lisa met Li.", "Li and Li.", clash, labels=LABELS)
    desk.press("Shift+Right", "3", "Ctrl+Shift+L")
    box = dialog(OccurrencesDialog)
    settle()
    assert box.matches.ticked == [True, True, True, False]
    last = box.table.visualRect(box.matches.index(3)).center()
    for ticked in (True, False):
        qtbot.mouseClick(box.table.viewport(), Qt.MouseButton.LeftButton, pos=last)
        assert box.matches.ticked[3] == ticked
    for key in (Qt.Key.Key_Up, Qt.Key.Key_Up, Qt.Key.Key_Space, Qt.Key.Key_Return):
        qtbot.keyClick(box.table, key)
    settle()
    assert [[span.start for span in s.spans] for s in desk.stored()] == [[0], [9], [7], [0]]
    desk.page.window().run("undo")
    assert desk.spans() == [("Li", "Person"), ("Li Ning", "ORG")]


def test_an_edit_that_is_not_saved_does_not_stay_on_screen(desk, fill, monkeypatch):
    def full(*_, **__):
        raise UserError("The disk is full.")

    fill("Ada left.", labels=LABELS)
    monkeypatch.setattr("kinner.gui.canvas.gestures.annotate", full)
    desk.press("Shift+Right")
    with pytest.raises(UserError):
        desk.page.labeller.label("Person")
    assert desk.canvas.sentence.spans == ()


def test_zoom(desk, fill):
    fill("北京很大。")
    usual = desk.canvas.block(0).caret_box(4).left()
    desk.press("Ctrl+=", "Ctrl+=")
    assert desk.canvas.block(0).caret_box(4).left() > usual
    desk.press("Ctrl+0")
    assert desk.canvas.block(0).caret_box(4).left() == usual

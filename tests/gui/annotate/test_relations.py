import re
from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from kinner.app.training.options import store_options
from kinner.core.messages import Message
from kinner.core.values import (
    AttributeType,
    Document,
    Relation,
    RelationType,
    Span,
    Structure,
    Suggestion,
)
from kinner.gui.relations.type_editor import TypeEditor
from kinner.storage.annotations.relating import read_structured, relate
from kinner.storage.annotations.relation_types import save_type

TEXT = "阿司匹林治疗偏头痛。布洛芬也可以。左、右肺正常。"
DRUG, PAIN, OTHER, LUNG = Span(0, 4, "药"), Span(6, 9, "病"), Span(10, 13, "药"), Span(17, 18, "病")
LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


@pytest.fixture
def typed(desk, fill):
    fill(Document(TEXT, (DRUG, PAIN, OTHER, LUNG)))
    drugs, ills = frozenset({"药"}), frozenset({"病"})
    save_type(desk.project, RelationType(0, "治疗", "1", heads=drugs, tails=ills))
    save_type(desk.project, RelationType(0, "替代", "2", heads=drugs, tails=drugs))
    save_type(desk.project, RelationType(0, "提及", "3"))
    return desk


def stored(desk):
    found = read_structured(desk.project, 1)
    return found.structure if found else Structure()


def pick(key):
    """Returns what the open menu offered."""
    menu = QApplication.activePopupWidget()
    offered = [it.text().split()[-1] for it in menu.actions() if it.text()]
    QTest.keyClick(menu, key)
    QApplication.processEvents()
    return offered


def test_a_project_without_relations_shows_nothing_of_them(desk, fill):
    fill(Document(TEXT, (DRUG, PAIN)))
    assert desk.page.relations.isHidden()
    desk.drag(0, 2, 7)
    assert desk.canvas.selection == (2, 7)


def test_the_panel_has_room_as_soon_as_there_is_a_type_and_the_first_picker_is_one_row(typed):
    assert typed.page.relations.height() > 100
    assert not typed.page.relations.visibleRegion().isEmpty()
    typed.press("Tab")
    assert 0 < typed.picker.height() < 2 * typed.picker.list.height()


def test_a_trained_models_suggestions_are_shown_accepted_and_rejected(
    desk, window, fill, settle, journeys
):
    def goes(document):
        return Relation(*document.spans, "前往")

    marked, plain = journeys(100, 102)
    done = [replace(it, structure=Structure((goes(it),), done=None)) for it in journeys(0, 16)]
    fill(marked, Document(plain.text), *done)
    store_options(desk.project, model="crf", features="word2vec", k=0)
    window.run("retrain")
    settle()
    desk.page.show_sentence(1)
    settle()
    assert [it.suggested for it in desk.canvas.block(0).decor.arcs] == [True]
    assert re.fullmatch(r"前往 \d+%", desk.page.relations.table.item(0, 1).text())
    desk.press("F", "X")
    settle()
    assert (stored(desk).relations, desk.page.relations.table.rowCount()) == ((), 0)
    desk.page.show_sentence(2)
    settle()
    desk.press("F", "Return")
    assert read_structured(desk.project, 2).structure.relations == (goes(plain),)
    assert desk.stored()[1].spans == plain.spans


def test_keys_alone_draw_across_sentences_reverse_retype_and_delete(typed, qtbot):
    def back_at_the_text():
        typed.page.window().activateWindow()
        qtbot.waitUntil(typed.canvas.hasFocus)

    typed.press("Tab", "K", "Tab", "Tab", "Return")
    assert pick("2") == ["替代", "提及", "type…"]
    assert stored(typed).relations == (Relation(DRUG, OTHER, "替代"),)
    back_at_the_text()
    typed.press("Shift+K", "K")
    pick("3")
    assert stored(typed).relations == (Relation(OTHER, DRUG, "提及"),)
    back_at_the_text()
    typed.press("X")
    assert (stored(typed).relations, len(typed.spans())) == ((), 4)
    typed.press("Ctrl+Z", "Ctrl+Shift+Return")
    assert (len(stored(typed).relations), list(stored(typed).done)) == (1, [(10, 17)])
    assert not any(it.done for it in typed.stored())


def test_a_drag_draws_an_arc_that_covers_no_text(typed):
    typed.drag(0, 7, 2)
    assert pick("1") == ["提及", "reversed", "type…"]
    assert stored(typed).relations == (Relation(DRUG, PAIN, "治疗"),)
    block = typed.canvas.block(0)
    (run,) = block.runs
    assert run.name.bottom() < block.rows[0].top
    assert typed.page.relations.table.item(0, 2).text() == "→ 偏头痛"
    typed.canvas.set_current(1)
    assert not typed.canvas.block(0).runs


def test_a_drag_between_chips_crosses_sentences_and_may_make_a_type(typed, dialog):
    first, last = (
        (typed.canvas.origin(at) + typed.chip(at, text).box.center()).toPoint()
        for at, text in ((1, "布洛芬"), (0, "偏头痛"))
    )
    view = typed.canvas.viewport()
    QTest.mousePress(view, LEFT, PLAIN, first)
    move = QMouseEvent(QEvent.Type.MouseMove, last, last, Qt.MouseButton.NoButton, LEFT, PLAIN)
    QApplication.sendEvent(view, move)
    QTest.mouseRelease(view, LEFT, PLAIN, last)
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Up)
    pick(Qt.Key.Key_Return)
    editor = dialog(TypeEditor)
    editor.name.setText("缓解")
    editor.ok.click()
    assert stored(typed).relations == (Relation(OTHER, PAIN, "缓解"),)


def test_suggestions_are_accepted_with_their_ends_or_rejected(desk, fill):
    wrong, right = Relation(DRUG, PAIN, "导致"), Relation(DRUG, PAIN, "治疗")
    guessed = Structure(suggested={wrong: 0.6, right: 0.9})
    fill(Document(TEXT, (DRUG,), suggestions=(Suggestion(*PAIN),), structure=guessed))
    desk.press("F", "X", "Return")
    assert (stored(desk).relations, stored(desk).suggested) == ((right,), {})
    assert desk.spans() == [("阿司匹林", "药"), ("偏头痛", "病")]


def test_fragments_and_attributes(typed):
    save_type(typed.project, AttributeType(0, "否定"))
    typed.press("Down", "Down", "Tab", "Ctrl+Shift+F")
    typed.drag(2, 3, 4)
    typed.press("Return", "Home", "Tab", "Ctrl+Shift+A")
    pick(Qt.Key.Key_Return)
    whole = Span(17, 21, "病")
    assert stored(typed).fragments == {whole: ((17, 18), (20, 21))}
    assert stored(typed).attributes == {whole: {"否定": ""}}
    block = typed.canvas.block(2)
    assert (len(block.rows[0].bars), block.chips[0].text) == (2, "病 · 否定")


def test_no_text_moves_while_a_drag_enters_another_sentence(typed):
    relate(typed.project, Message("Draw"), 1, add=[Relation(DRUG, PAIN, "治疗")])
    before, view = typed.edge(1, 4), typed.canvas.viewport()
    QTest.mousePress(view, LEFT, PLAIN, before.toPoint())
    assert (typed.canvas.current, typed.edge(1, 4)) == (1, before)
    QTest.mouseRelease(view, LEFT, PLAIN, before.toPoint())
    assert not typed.canvas.block(0).runs

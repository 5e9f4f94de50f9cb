from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from kinner.core.values import Document, Span
from kinner.storage.documents.loading import iter_documents

LABELS = ("机构", "地点")
LEFT = Qt.MouseButton.LeftButton


def test_offsets_hold_after_emoji_rare_characters_and_line_ends(desk, fill):
    text = "\ufeff第一行\r\n👨‍👩‍👧😀\u00a0𠮷野家在北京。"
    fill(text, labels=LABELS)
    start = desk.canvas.sentences[1].text.index("𠮷")
    desk.drag(1, start, start + 3)
    desk.press("1")
    exported = next(iter_documents(desk.project)).exported()
    assert exported.text == text
    assert exported.spans == (Span(text.index("𠮷"), text.index("在"), "机构"),)


def test_a_drag_snaps_to_latin_words_unless_alt_is_held(desk, fill):
    fill("The Bank of China opened.", labels=LABELS)
    desk.drag(0, 15, 6)
    assert desk.canvas.selection == (4, 17)
    desk.drag(0, 5, 7, Qt.KeyboardModifier.AltModifier)
    assert desk.canvas.selection == (5, 7)


def test_double_click_takes_a_chinese_word_and_the_picker_labels_it(desk, fill):
    fill("他们住在哈尔滨附近。", labels=LABELS)
    QTest.mouseDClick(
        desk.canvas.viewport(), LEFT, pos=desk.canvas.point_of(0, 5).toPoint() + QPoint(3, 0)
    )
    QTest.mouseRelease(desk.canvas.viewport(), LEFT)
    chips = desk.picker.list
    assert desk.picker.isVisible()
    QTest.mouseClick(chips.viewport(), LEFT, pos=chips.visualItemRect(chips.item(1)).center())
    assert desk.spans() == [("哈尔滨", "地点")]
    assert not desk.picker.isVisible()


def test_nested_and_overlapping_spans_each_have_a_chip_to_click(desk, fill):
    spans = (Span(0, 2, "地点"), Span(0, 4, "机构"), Span(0, 8, "机构"), Span(6, 10, "地点"))
    fill(Document("北京大学第三医院南门很远。", spans))
    boxes = [chip.box for chip in desk.canvas.block(0).chips]
    assert not any(a.intersects(b) for n, a in enumerate(boxes) for b in boxes[:n])
    desk.click(0, desk.chip(0, "北京大学").box.center())
    desk.press("1")
    desk.click(0, desk.chip(0, "医院南门").box.center())
    desk.press("Del")
    assert desk.spans() == [("北京", "地点"), ("北京大学", "地点"), ("北京大学第三医院", "机构")]


def test_an_edge_is_dragged_but_a_selection_can_begin_next_to_it(desk, fill):
    fill(Document("北京大学第三医院很远。", (Span(0, 2, "机构"),)))
    desk.drag(0, 2, 4, nudge=-2)
    assert desk.spans() == [("北京大学", "机构")]
    desk.drag(0, 4, 8, nudge=2)
    desk.press("1")
    assert desk.spans() == [("北京大学", "机构"), ("第三医院", "机构")]


def test_a_drag_from_a_marks_edge_across_it_is_a_new_selection(desk, fill):
    fill(Document("中国人民大学很远。", (Span(0, 2, "地点"),)), labels=["机构"])
    desk.drag(0, 0, 6, nudge=2)
    assert (desk.canvas.selection, desk.spans()) == ((0, 6), [("中国", "地点")])
    desk.press("1")
    assert desk.spans() == [("中国", "地点"), ("中国人民大学", "机构")]


def test_suggestions_are_corrected_and_rejected_with_one_gesture(desk, fill, settle):
    fill(Document("我在上海。", (Span(2, 4, "地点"),)), "上海市很大。", "上海菜好吃。", "去上海。")
    assert desk.offered(1) == ["上海"]
    desk.drag(1, 2, 3, nudge=-2)
    chip = desk.chip(3, "上海")
    desk.click(3, chip.box.center())
    QTest.mouseDClick(
        desk.canvas.viewport(), LEFT, pos=(desk.canvas.origin(3) + chip.box.center()).toPoint()
    )
    chip = desk.chip(2, "上海")
    QTest.mouseMove(desk.canvas.viewport(), (desk.canvas.origin(2) + chip.box.center()).toPoint())
    desk.click(2, chip.cross.center())
    settle()
    assert [text for text, _ in desk.spans()] == ["上海", "上海市", "上海"]
    assert desk.stored()[2].rejected == {Span(0, 2, "地点")}
    assert desk.offered(2) == []


def test_the_ring_marks_a_sentence_done_and_reopens_it(desk, fill):
    fill("一句话。", "又一句。")
    desk.click(1, QPointF(-24, 20))
    assert [s.done for s in desk.stored()] == [False, True]
    desk.click(1, QPointF(-24, 20))
    assert [s.done for s in desk.stored()] == [False, False]


def test_a_click_on_a_tag_changes_it(desk, fill):
    fill(Document("北京市很大。", (Span(0, 2, "地点"),)))
    desk.press("Ctrl+B")
    desk.click(0, desk.canvas.block(0).cells[2].box.center())
    menu = QApplication.activePopupWidget()
    assert [action.text() for action in menu.actions()] == ["I-地点", "B-地点", "O"]
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[0]).center())
    assert desk.spans() == [("北京市", "地点")]


def test_a_long_document_scrolls_from_end_to_end(desk, fill):
    fill("".join(f"这是第{n}句{'很长' * (n % 40)}。" for n in range(600)))
    canvas, bar = desk.canvas, desk.canvas.verticalScrollBar()
    bar.setValue(bar.maximum())
    assert canvas.origin(599).y() + canvas.block(599).height == canvas.viewport().height()
    bar.setValue(bar.maximum() // 2)
    index = next(canvas.visible())
    before = canvas.origin(index).y()
    plain, phase = Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    wheel = QWheelEvent(
        QPointF(), QPointF(), QPoint(0, 70), QPoint(), Qt.MouseButton.NoButton, plain, phase, False
    )
    QApplication.sendEvent(canvas.viewport(), wheel)
    assert 250 < index < 350
    assert canvas.origin(index).y() == before + 70
    bar.setValue(0)
    assert canvas.origin(0).y() == 0


def test_a_label_clicked_without_a_selection_marks_each_drag_until_escape(desk, fill):
    fill("北京上海广州。", labels=LABELS)
    desk.page.labels.chosen.emit("地点")
    desk.drag(0, 0, 2)
    desk.drag(0, 4, 2)
    desk.press("Esc")
    desk.drag(0, 6, 4)
    assert desk.spans() == [("北京", "地点"), ("上海", "地点")]
    assert desk.picker.isVisible()

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHelpEvent, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from kinner.core.annotations.annotator import given_name
from kinner.core.values import Document, Maker, Origin, Prediction, SentenceRange, Span, Suggestion
from kinner.gui.annotate.typos import TypoDialog
from kinner.gui.canvas import selecting
from kinner.gui.canvas.notes import NoteDialog
from kinner.storage.annotations.labels import add_label
from kinner.storage.annotations.suggestions import store_suggestions
from kinner.storage.documents.loading import iter_documents
from kinner.storage.documents.search import Status


def article(name, sentences=12):
    return Document("".join(f"{name}第{n}句。" for n in range(sentences)), name=name)


def test_short_documents_are_one_run_and_long_ones_stand_alone(desk, fill):
    fill("一。", "二。", article("甲"), "三。")
    assert desk.texts() == ["一。", "二。"]
    desk.press("Return", "Return")
    assert (desk.page.header.title.text(), len(desk.texts())) == ("甲", 12)
    assert desk.page.documents.currentIndex().row() == 2
    desk.press("Return", "Ctrl+Down", "Up")
    assert desk.canvas.sentence.text == "甲第11句。"
    desk.press("Ctrl+Up", "Ctrl+Down")
    assert desk.canvas.sentence.text == "甲第1句。"
    assert desk.page.documents.documents.document(2)[3:] == (12, 1)


def test_documents_are_found_by_the_names_of_their_files(desk, fill, qtbot):
    listing = desk.page.documents
    fill("一。", "二。")
    assert listing.finder.isHidden()
    fill(article("甲"), article("乙"))
    qtbot.waitUntil(listing.finder.isVisible)
    listing.finder.wanted.setText("乙")
    qtbot.waitUntil(lambda: listing.documents.ids == [4])


def test_the_next_document_is_the_next_in_the_list(desk, fill, settle):
    fill(*map(article, ("b1", "x", "a1", "c1")))
    settle()
    finder, title = desk.page.documents.finder, desk.page.header.title.text
    finder.orders.actions()[3].trigger()  # by title
    finder.wanted.setText("1")
    settle()
    visited = []
    for key in ("Ctrl+Up", "Ctrl+Up", "Ctrl+Down", "Ctrl+Down", "Ctrl+Down"):
        desk.press(key)
        visited.append(title())
    assert visited == ["a1", "a1", "b1", "c1", "c1"]


def test_undo_and_redo_go_to_the_place_of_the_change(desk, fill):
    fill(article("甲"), article("乙"), labels=["X"])
    desk.press("Down", "Down", "Shift+Right", "1", "Ctrl+Down", "Ctrl+Z")
    assert (desk.canvas.sentence.text, desk.canvas.sentence.spans) == ("甲第2句。", ())
    desk.press(*["Down"] * 5, "Ctrl+Shift+Z")
    assert desk.canvas.sentence.spans == (Span(0, 1, "X"),)


def test_search_as_you_type_and_label_in_the_results(desk, fill, settle):
    fill("Acme grew.", "Nothing here.", "We sued ACME.", labels=["ORG"])
    desk.press("Down", "Ctrl+F")
    desk.type("acm")
    settle()
    assert desk.texts() == ["Acme grew.", "We sued ACME."]
    desk.type("x")
    settle()
    assert not desk.canvas.isVisible()
    desk.press("Backspace")
    settle()
    desk.press("Return", "Shift+Right", "1")
    assert desk.spans() == [("Acme", "ORG")]
    assert not any(s.done for s in desk.stored())
    desk.press("Ctrl+F", "Esc")
    assert desk.canvas.sentence.text == "Nothing here."
    assert desk.canvas.hasFocus()


def test_flag_filter_and_recheck(desk, fill, settle, dialog, qtbot):
    def show(status):
        choice = desk.page.filters.status
        choice.setCurrentIndex(choice.findData(status))
        settle()
        return desk.texts()

    fill("一。", "二。", "三。", labels=["A"])
    desk.press("Return")
    add_label(desk.project, "Late")
    desk.press("Ctrl+M")
    note = dialog(NoteDialog).note
    qtbot.keyClicks(note, "<b>ask Wu")
    qtbot.keyClick(note, Qt.Key.Key_Return)
    assert show(Status.FLAGGED) == ["二。"]
    assert desk.canvas.sentence.note == "<b>ask Wu"
    assert show(Status.RECHECK) == ["一。"]
    assert "Late" in desk.canvas.block(0).caption
    qtbot.mouseClick(desk.page.labeller.bar.done, Qt.MouseButton.LeftButton)
    assert show(Status.OPEN) == ["二。", "三。"]
    assert show(Status.RECHECK) == []


def test_split_and_join(desk, fill):
    fill(Document("标题北京很大。上海也大。", (Span(2, 4, "LOC"),)))
    desk.press("Right", "Right", "Ctrl+Shift+J")
    assert desk.texts() == ["标题", "北京很大。", "上海也大。"]
    desk.press("Ctrl+J")
    assert desk.texts() == ["标题", "北京很大。上海也大。"]
    desk.press("Ctrl+Z", "Ctrl+Z")
    assert desk.texts() == ["标题北京很大。", "上海也大。"]
    assert desk.spans() == [("北京", "LOC")]


def test_a_typo_is_fixed_and_the_rest_of_the_text_is_left_alone(desk, fill, dialog, qtbot):
    text = "😀\u00a0Teh bank in\r\nold Paris. It shut."
    paris, ranges = Span(19, 24, "LOC"), (SentenceRange(0, 25), SentenceRange(26, 34))
    fill(Document(text, (paris,), sentences=ranges))
    desk.press("Right", "Shift+Right", "F2")
    box = dialog(TypoDialog)
    qtbot.keyClicks(box.field, "The big")
    assert box.preview.sentences[0].spans
    qtbot.keyClick(box.field, Qt.Key.Key_Return)
    assert next(iter_documents(desk.project)).text == text.replace("Teh", "The big")
    assert desk.spans() == [("Paris", "LOC")]
    assert "The big" in desk.canvas.sentence.text


@pytest.mark.parametrize(("caret", "key"), [(0, "Delete"), (1, "Backspace"), (1, "Delete")])
def test_deleting_a_repeated_character_beside_a_span_leaves_it_whole(
    desk, fill, dialog, caret, key
):
    fill(Document("他他他们公司", (Span(2, 6, "ORG"),)))
    desk.press(*["Right"] * caret, "F2")
    box = dialog(TypoDialog)
    QTest.keyClick(box.field, getattr(Qt.Key, f"Key_{key}"))
    QTest.keyClick(box.field, Qt.Key.Key_Return)
    assert (desk.texts(), desk.spans()) == (["他他们公司"], [("他们公司", "ORG")])


def test_a_wrap_shows_as_it_reads_and_a_drag_across_it_is_one_span(desk, fill):
    texts = ("在北京\r\n大学 New\n  York 住", "在北京大学 New York 住")
    fill(*(Document(it, sentences=(SentenceRange(0, len(it)),)) for it in texts), labels=["ORG"])
    assert desk.edge(0, len(texts[0])).x() == pytest.approx(desk.edge(1, len(texts[1])).x(), abs=1)
    desk.drag(0, 1, 7)
    desk.press("1")
    assert desk.spans() == [("北京\r\n大学", "ORG")]
    assert (1, 7) in selecting.words(texts[0])
    assert (2, 8) in selecting.tokens("给予XEL\nOX方案")


def hovered(desk, position):
    view, point = desk.canvas.viewport(), desk.canvas.point_of(0, position).toPoint()
    QApplication.sendEvent(view, QHelpEvent(QEvent.Type.ToolTip, point, view.mapToGlobal(point)))
    return QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText().splitlines()


def test_hovering_shows_where_a_span_came_from_and_the_name_is_asked_once(desk, fill, window):
    offers = (Suggestion(3, 5, "LOC"), Suggestion(6, 8, "LOC"))
    origins = {offers[0].span: Origin(Maker.MODEL, "<b>big")}
    fill(Document("北京和上海、广州。", suggestions=offers, origins=origins))
    assert desk.page.name.isVisible()
    assert desk.canvas.hasFocus()
    desk.page.name.ask()
    desk.type("Wu x1")
    desk.press("Return")
    assert (given_name(), desk.page.name.isVisible()) == ("Wu x1", False)
    assert hovered(desk, 6) == ["LOC · Suggestion", "From the file test"]
    desk.press("Shift+Right", "Shift+Right", "1", "N", "A")
    assert hovered(desk, 0) == ["LOC · Checked", "Labelled by Wu x1"]
    assert hovered(desk, 3) == ["LOC · Checked", "From the model <b>big"]
    window.close_project()
    window.open_project(desk.project.path)
    assert not window.workspace.show_page("annotate").name.isVisible()


def test_documents_are_removed_from_the_list_and_come_back(desk, fill, settle):
    fill(article("甲"), article("乙"), article("丙"))
    rows = desk.page.documents
    second = rows.visualRect(rows.model().index(1)).center()
    QTest.mouseClick(rows.viewport(), Qt.MouseButton.LeftButton, pos=second)
    assert (desk.canvas.sentence.text, desk.canvas.hasFocus()) == ("乙第0句。", True)
    desk.press("F6", "Shift+Down", "Del")
    settle()
    assert (rows.model().rowCount(), desk.canvas.sentence.text) == (1, "甲第0句。")
    desk.press("Ctrl+Z")
    settle()
    assert (rows.model().rowCount(), desk.canvas.sentence.text) == (3, "乙第0句。")


def test_undoing_the_only_import_and_redoing_it(desk, fill, settle):
    fill("一。")
    desk.press("Ctrl+Z")
    settle()
    assert not desk.canvas.isVisible()
    desk.press("Ctrl+Shift+Z")
    settle()
    assert desk.texts() == ["一。"]
    assert desk.canvas.hasFocus()


def test_the_queue_gives_open_sentences_until_none_is_left(desk, fill, settle):
    fill(Document("已经完成。", done=True), "北京很大。", "上海很远。", labels=["LOC"])
    desk.press("Ctrl+Shift+G")
    settle()
    assert sorted(desk.texts()) == ["上海很远。", "北京很大。"]
    desk.press("Return", "Return")
    settle()
    assert desk.texts() == []
    assert all(s.done for s in desk.stored())


def test_a_project_reopens_where_the_user_left_off(desk, fill, window, context, qtbot):
    fill(article("甲"), article("乙", 200))
    context.sentence_wanted.emit(desk.stored()[150].id)
    window.close_project()
    window.open_project(desk.project.path)
    canvas = window.workspace.show_page("annotate").canvas
    qtbot.waitUntil(lambda: canvas.current in canvas.visible())
    assert canvas.sentence.text == "乙第138句。"


def test_a_model_that_tags_meanwhile_changes_no_span_and_no_selection(desk, fill, context):
    fill(Document("北京和上海都很大。", (Span(0, 2, "LOC"),)))
    desk.press("End", "Shift+Left", "Shift+Left")
    said = Prediction((Suggestion(0, 3, "LOC", 0.6), Suggestion(3, 5, "LOC", 0.87)), 1.0)
    store_suggestions(desk.project, 1, {"LOC": context.labels[0].id}, [(desk.stored()[0], said)])
    assert [chip.text for chip in desk.canvas.block(0).chips] == ["LOC", "LOC 87%"]
    assert (desk.canvas.selection, desk.spans()) == ((7, 9), [("北京", "LOC")])

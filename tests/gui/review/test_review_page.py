import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from kinner.core.values import Document, Prediction, Span, Suggestion
from kinner.gui.review.bulk import AcceptAboveDialog
from kinner.storage.annotations.labels import add_label
from kinner.storage.annotations.suggestions import store_suggestions
from kinner.storage.documents.loading import iter_sentences, totals
from kinner.storage.models import runs

Key, SHIFT = Qt.Key, Qt.KeyboardModifier.ShiftModifier
CITY = Span(2, 4, "LOC")
SURE = {"北京": 0.95, "上海": 0.6}


@pytest.fixture
def press(qtbot, settle):
    def key(*keys):
        assert QApplication.focusWidget()
        qtbot.keyClick(QApplication.focusWidget(), *keys)
        settle()

    return key


@pytest.fixture
def review(window, qtbot, settle):
    def show(panel=None):
        page = window.workspace.show_page("review")
        if panel:
            qtbot.mouseClick(page.tabs[getattr(page, panel)], Qt.MouseButton.LeftButton)
        settle()
        return page

    return show


@pytest.fixture
def suggest(context, fill, settle):
    """Two documents, and a stored run whose suggestions `suggest()` writes afresh."""
    fill("他在北京。她在上海。", "我在北京。", labels=["LOC"])
    project, ids = context.project, {"LOC": context.labels[0].id}
    details = runs.RunDetails(labels=ids, scored=True)
    run = runs.add_run(project, details, {"weights": b"none"})

    def write():
        tagged = [
            (it, Prediction((Suggestion(*CITY, SURE[it.text[2:4]]),), 1.0))
            for it in iter_sentences(project)
        ]
        store_suggestions(project, run.id, ids, tagged)
        settle()

    write()
    runs.make_current(project, run.id)
    settle()
    return write


def states(context):
    found = iter_sentences(context.project)
    return [(it.spans, bool(it.unchecked), bool(it.suggestions), it.done) for it in found]


WAITING, BULK, GONE = (
    ((), False, True, False),
    ((CITY,), True, False, False),
    ((), False, False, False),
)


def test_one_key_settles_a_string_everywhere_and_a_rejection_lasts(context, suggest, review, press):
    page = review("strings")
    assert [(it.title, it.size) for it in page.strings.groups] == [("北京", 2), ("上海", 1)]
    assert [it.text for it in page.editor.feed] == ["他在北京。", "我在北京。"]
    press(Key.Key_A, SHIFT)
    assert states(context) == [BULK, WAITING, BULK]
    press(Key.Key_X, SHIFT)
    suggest()
    assert states(context) == [BULK, GONE, BULK]
    press(Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert [it.title for it in page.strings.groups] == ["上海"]

    review("unchecked")
    press(Key.Key_Return)
    assert states(context) == [((CITY,), False, False, True), WAITING, BULK]


def test_documents_are_reviewed_by_span_sentence_or_whole(context, suggest, review, press):
    page = review("documents")
    press(Key.Key_Return, SHIFT)
    assert page.documents.groups[0].size == 1
    press(Key.Key_Down, Qt.KeyboardModifier.AltModifier)
    press(Key.Key_A, SHIFT)
    press(Key.Key_A)
    checked = ((CITY,), False, False)
    assert states(context) == [(*checked, True), (*checked, False), BULK]


def test_accepting_above_a_confidence(context, suggest, review, dialog, settle, qtbot):
    qtbot.mouseClick(review("documents").above, Qt.MouseButton.LeftButton)
    shown = dialog(AcceptAboveDialog)
    settle()
    assert shown.count.text() == "2 of 3 suggestions"
    assert "itself expects 95%" in shown.expected.text()
    qtbot.keyClick(shown.slider, Key.Key_End)
    assert not shown.ok.isEnabled()
    qtbot.keyClick(shown.slider, Key.Key_PageDown)
    qtbot.mouseClick(shown.ok, Qt.MouseButton.LeftButton)
    settle()
    assert states(context) == [BULK, WAITING, BULK]


def test_the_queue_refills_and_its_audits_hide_matches(context, fill, review, press):
    fill(Document("他在北京。", (CITY,), done=True), *(f"他在北京{i}。" for i in range(30)))
    page = review()
    first = list(page.editor.feed)
    assert [not it.suggestions for it in first] == [it.audit for it in first]
    assert sum(it.audit for it in first) == 3
    for _ in range(30):
        press(Key.Key_Return, SHIFT)
    assert totals(context.project) == (31, 31)
    assert not page.editor.isVisible()


def test_mistakes_are_fixed_or_kept_with_one_key(context, fill, review, press):
    usual = [Document(f"他在北京，住了{i}年。", (CITY,), done=True) for i in range(12)]
    mistyped = Document("她在北京。", (Span(2, 4, "ORG"),), done=True)
    fill(mistyped, Document("我在北京。", done=True), *usual)
    page = review("mistakes")
    assert [it.sentence.text for it in page.mistakes.mistakes] == ["我在北京。", "她在北京。"]
    assert "LOC elsewhere: 12×" in page.mistakes.reasons.text()
    press(Key.Key_K)
    press(Key.Key_F)
    assert [spans for spans, *_ in states(context)[:2]] == [(CITY,), ()]
    assert not page.mistakes.mistakes
    press(Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert page.editor.canvas.sentence.spans == mistyped.spans


def test_a_batch_that_arrives_behind_another_page_is_there_on_return(window, fill, review, settle):
    fill("他在北京。她在上海。")
    window.workspace.show_page("review")
    annotate = window.workspace.show_page("annotate")
    settle()
    assert annotate.isAncestorOf(QApplication.focusWidget())
    assert len(review().editor.feed) == 2


def test_a_late_label_is_rechecked(window, context, fill, press, settle):
    fill(*(Document(text, (CITY,), done=True) for text in ("他在北京。", "她在上海。")))
    add_label(context.project, "PER")
    context.recheck_wanted.emit("PER")
    settle()
    press(Key.Key_Return)
    assert [it.unknown for it in iter_sentences(context.project)] == [set(), {"PER"}]
    window.workspace.pages["review"].unchecked.none_missed.click()
    assert not any(it.unknown for it in iter_sentences(context.project))

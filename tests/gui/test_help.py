"""The manual in the window, the demo's tour, and the strips at the foot of the window."""

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from kinner.app.files.demo import create_demo
from kinner.app.suggestions.first_steps import TOUR_STOP
from kinner.gui.common.commands import Menu
from kinner.gui.help.manual import Manual
from kinner.gui.teamwork.deal_dialog import DealDialog


def click(button):
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)


def heading_on_top(manual):
    view = manual.view
    assert view.viewport().rect().contains(view.cursorRect())
    return view.textCursor().block().text()


@pytest.mark.parametrize(
    ("language", "titles"),
    [("en", ["Annotating", "The score", "Fold"]), ("zh_CN", ["标注", "得分", "交叉验证"])],
)
def test_f1_opens_the_manual_at_the_page_on_screen(window, dialog, language, titles):
    window.run(f"language_{language}")
    QApplication.processEvents()
    QTest.keyClick(window, Qt.Key.Key_F1)
    manual = dialog(Manual)
    assert (heading_on_top(manual), manual.isModal()) == (titles[0], False)
    window.run("models")
    window.run("manual")
    assert heading_on_top(manual) == titles[1]
    read = manual.view.verticalScrollBar().value()
    manual.view.anchorClicked.emit(QUrl(f"terms.md#{titles[2].lower()}"))
    assert heading_on_top(manual) == titles[2]
    click(manual.back)
    assert (manual.view.page.name, manual.view.verticalScrollBar().value()) == ("review.md", read)


def test_f1_in_a_dialog_opens_a_manual_that_it_does_not_block(window, fill, dialog):
    fill("北京大学在北京。")
    window.run("deal")
    deal = dialog(DealDialog)
    QTest.keyClick(deal.focusWidget() or deal, Qt.Key.Key_F1)
    manual = dialog(Manual)
    assert heading_on_top(manual) == "Teamwork"
    QTest.keyClick(manual.windowHandle(), Qt.Key.Key_Escape)
    shown = [it for it in QApplication.topLevelWidgets() if it.isVisible()]
    assert set(shown) == {window, deal}


def test_the_tutorial_has_its_pictures_and_the_search_goes_through_the_pages(welcome, dialog):
    click(welcome.centralWidget().buttons["tutorial"])
    manual = dialog(Manual)
    assert manual.view.toPlainText().count("\ufffc") == 6
    assert manual.view.loadResource(2, "pictures/label.png").width() > 500
    manual.search.setText("KAPPA")
    seen = set()
    for _ in range(12):
        assert manual.view.textCursor().selectedText().lower() == "kappa"
        seen.add(manual.view.page.name)
        QTest.keyClick(manual.search, Qt.Key.Key_Return)
    assert {"terms.md", "teamwork.md"} <= seen
    assert manual.list.isRowHidden(0)


def test_no_page_of_the_manual_scrolls_sideways(window, dialog):
    window.run("manual")
    manual = dialog(Manual)
    for row in range(manual.list.count()):
        manual.list.setCurrentRow(row)
        QApplication.processEvents()
        assert not manual.view.horizontalScrollBar().maximum(), manual.view.page


def test_a_term_is_one_click_from_the_models_page(window, dialog):
    click(window.workspace.show_page("models").summary.terms)
    assert heading_on_top(dialog(Manual)) == "F1"


def test_the_demos_tour_follows_the_user_and_stays_skipped(welcome, sit_down, settle):
    welcome.open_project(path := create_demo())
    settle()
    workspace, desk = welcome.workspace, sit_down()
    tour = workspace.tour
    strips = (tour, workspace.first_step, desk.page.name)
    assert [it.isVisible() for it in strips] == [True, False, False]
    desk.drag(0, 0, 4)
    desk.press("1")
    assert tour.count.text() == "Step 2 of 5"
    desk.drag(0, 4, 6)
    desk.press("1")
    assert tour.count.text() == "Step 2 of 5"
    desk.press("Ctrl+Return")
    assert "Start training" in tour.advice.text()
    click(tour.next)
    assert (workspace.current.name, tour.isVisible()) == ("review", True)
    click(tour.skip)
    workspace.show_page("annotate")
    settle()
    assert [it.isVisible() for it in strips] == [False, True, False]
    welcome.close_project()
    welcome.open_project(path)
    assert not welcome.workspace.tour.isVisible()


def test_the_tour_ends_on_the_entities(welcome, settle):
    welcome.open_project(create_demo())
    workspace = welcome.workspace
    for _ in range(5):
        click(workspace.tour.next)
    settle()
    assert (workspace.current.name, workspace.tour.isVisible()) == ("entities", False)
    assert workspace.context.project.get(TOUR_STOP) is None


def test_the_name_is_asked_while_no_first_step_is_offered(window, desk, fill, settle):
    step = window.workspace.first_step
    settle()
    assert (desk.page.name.isVisible(), step.isVisible()) == (True, False)
    fill("李明去北京出差。")
    assert (desk.page.name.isVisible(), step.isVisible()) == (False, True)
    click(step.dismiss)
    settle()
    assert (desk.page.name.isVisible(), step.isVisible()) == (True, False)


def test_no_menu_item_has_a_key_that_belongs_to_one_page(window, fill):
    """macOS would fire it on every page, also while a word is picked by that letter."""
    fill("北京大学在北京。", labels=["地点"])
    window.workspace.build_pages()
    everywhere = {
        QKeySequence(key) for it in window.table if not it.page for key in it.command.keys
    }
    menus = window.table.menus
    keys = {key for menu in menus.values() for item in menu.actions() for key in item.shortcuts()}
    assert keys <= everywhere
    assert {it.toString() for it in everywhere if "Ctrl" not in it.toString()} == {"F1"}
    menus[Menu.ANNOTATE].aboutToShow.emit()
    QApplication.processEvents()
    assert "Reject or delete\tX" in [it.text() for it in menus[Menu.ANNOTATE].actions()]

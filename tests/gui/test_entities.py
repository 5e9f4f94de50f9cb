from datetime import date

import openpyxl
import pytest
from PySide6.QtCore import QDate, QPoint, Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDateEdit, QFileDialog, QMessageBox

from kinner.app.jobs.workbench import Workbench
from kinner.app.training.options import Options
from kinner.app.training.retraining import retrain
from kinner.core.messages import Message
from kinner.core.values import Document, Span, Suggestion
from kinner.gui.entities.alias_list import AliasList
from kinner.gui.entities.aliases import AliasDialog
from kinner.gui.entities.dialogs import DetailsDialog, EntityPicker
from kinner.gui.entities.register_import import RegisterImport
from kinner.storage.annotations.annotating import Mention, annotate
from kinner.storage.annotations.labels import add_label
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.loading import read_sentences
from kinner.storage.documents.search import find_sentences

LEFT = Qt.MouseButton.LeftButton


def trip(name, place):
    spans = (Span(0, 2, "人名"), Span(3, 5, "地点"))
    return Document(f"{name}去{place}出差。", spans, done=True)


@pytest.fixture
def page(window, fill, settle):
    fill(trip("李明", "北京"), trip("王芳", "北京"), trip("李明", "上海"), trip("赵六", "北京"))
    shown = window.workspace.show_page("entities")
    settle()
    return shown


@pytest.fixture
def save_as(monkeypatch):
    def answer(path, kind=""):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), kind))

    return answer


def listed(page):
    return [
        [page.model.index(row, c).data() for c in (0, 2)] for row in range(page.model.rowCount())
    ]


def contexts(page):
    return [(it.text[:5], it.spans) for it in page.contexts.view.sentences]


def test_an_apostrophe_leaves_no_gap_in_a_name(window, fill, settle):
    fill(Document("患Parkinson’s病。", (Span(1, 13, "疾病"),), done=True))
    page = window.workspace.show_page("entities")
    settle()
    assert listed(page) == [["Parkinson's病", "1"]]


def test_choosing_searching_and_sorting(page, qtbot):
    assert listed(page)[:2] == [["北京", "3"], ["李明", "2"]]
    second = page.table.visualRect(page.model.index(1, 0)).center()
    qtbot.mouseClick(page.table.viewport(), LEFT, pos=second)
    name = (Span(0, 2, "人名"),)
    assert contexts(page) == [("李明去北京", name), ("李明去上海", name)]
    header = page.table.horizontalHeader()
    qtbot.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionPosition(2) + 20, 8))
    assert (listed(page)[-1], page.contexts.title.text()) == (["北京", "3"], "李明")
    qtbot.keyClick(page.filters.label, Qt.Key.Key_End)
    assert listed(page) == [["上海", "1"], ["北京", "3"]]
    page.filters.search.insert("海")
    assert (listed(page), page.contexts.title.text()) == ([["上海", "1"]], "上海")
    qtbot.keyClicks(page.filters.search, "x")
    assert (listed(page), contexts(page), page.contexts.open.isEnabled()) == ([], [], False)


def test_it_follows_edits_and_opens_a_context(page, context, settle, qtbot):
    annotate(context.project, Message("Remove"), remove=[Mention(1, Span(3, 5, "地点"))])
    settle()
    assert ["北京", "2"] in listed(page)
    with qtbot.waitSignal(context.sentence_wanted) as wanted:
        qtbot.mouseDClick(page.contexts.view.viewport(), LEFT, pos=QPoint(30, 15))
    assert wanted.args == [2]


def test_without_a_model_the_export_says_what_it_lacks(
    window, page, fill, settle, save_as, dialog, tmp_path
):
    fill("还没有标注。")
    assert page.caveats.text().startswith("Unfinished: 1 of 5")
    assert not page.finish.isVisible()
    save_as(tmp_path / "report", "CSV, three files (*.csv)")
    window.run("export_entities")
    settle()
    box = dialog(QMessageBox)
    assert "Unfinished: 1 of 5" in box.text()
    assert "李明" in (tmp_path / "report.entities.csv").read_text("utf-8-sig")
    box.close()
    window.run("tag_folder")
    assert "needs a model" in dialog(QMessageBox).text()


def test_a_folder_is_tagged_and_ends_as_a_spreadsheet(
    window, context, fill, settle, save_as, qtbot, monkeypatch, tmp_path, dialog
):
    names, places = ["李明", "王芳", "赵六", "陈静", "刘洋"], ["北京", "上海", "广州", "深圳"]
    fill(*(trip(name, place) for name in names for place in places))
    retrain(Workbench(context.project), Options(features="word2vec"))
    folder = tmp_path / "新闻"
    folder.mkdir()
    (folder / "一.txt").write_text("李明去深圳出差。王芳去深圳出差。", "utf-8")
    (folder / "照片.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(64))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
    window.run("tag_folder")
    settle()
    assert "照片.png" in dialog().remarks.text()
    dialog().accept()
    page = window.workspace.pages["entities"]
    assert (page.isVisible(), listed(page)[0], page.caveats.text()) == (True, ["深圳", "2"], "")
    add_label(context.project, "机构")
    save_as(tmp_path / "report.xlsx")
    qtbot.mouseClick(page.export, LEFT)
    settle()
    header, *rows = openpyxl.load_workbook(tmp_path / "report.xlsx")["Mentions"].values
    found = [dict(zip(header, row, strict=True)) for row in rows]
    assert [it["Entity"] for it in found] == ["李明", "深圳", "王芳", "深圳"]
    assert {it["Status"] for it in found} == {"Suggested"}
    assert header[-1].endswith("never suggests: 机构.")


def test_new_entities_are_settled_on_their_rows_and_exported(
    page, context, settle, save_as, dialog, qtbot, monkeypatch, tmp_path
):
    offered = (Suggestion(0, 2, "人名", 0.9), Suggestion(3, 5, "地点", 0.8))
    texts = ("李明去株洲。", "明天去长沙。")
    import_documents(
        context.project, "week 2", [[Document(it, suggestions=offered) for it in texts]]
    )
    settle()
    qtbot.keyClick(page.filters.new, Qt.Key.Key_End)
    settle()
    assert [name for name, _ in listed(page)] == ["株洲", "明天", "长沙"]
    page.table.selectRow(1)
    qtbot.mouseClick(page.contexts.edits.reject, LEFT)
    settle()
    assert (page.contexts.title.text(), len(listed(page))) == ("长沙", 2)
    page.contexts.edits.labels.actions()[0].trigger()
    settle()
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.fileName()))
    save_as(tmp_path / "new.xlsx")
    qtbot.mouseClick(page.export, LEFT)
    settle()
    _, *rows = openpyxl.load_workbook(tmp_path / "new.xlsx").worksheets[1].values
    assert [row[:2] for row in rows] == [("株洲", "地点"), ("长沙", "人名")]
    box = dialog(QMessageBox)
    assert "new since week 2" in box.text()
    next(it for it in box.buttons() if it.text() == "Open the file").click()
    assert opened == ["new.xlsx"]


def test_the_annotate_page_filters_by_origin(window, page, context, settle):
    annotate(context.project, Message("Label"), add=[Mention(2, Span(5, 7, "地点"))])
    filters = window.workspace.show_page("annotate").filters
    for title, ids in (("By a person", [2]), ("From a file", [1, 2, 3, 4]), ("Not checked", [])):
        filters.origin.setCurrentText(title)
        settle()
        assert find_sentences(context.project, filters.query) == ids


def company(name, day, title):
    columns = {"标题": title, "日期": day, "来源": "晚报" if "永" in name else "日报"}
    offered = (
        Suggestion(0, len(name), "公司", 0.9),
        Suggestion(len(name) + 1, len(name) + 3, "地点", 0.9),
    )
    return Document(f"{name}在株洲建厂。", suggestions=offered, columns=columns)


@pytest.fixture
def news(window, fill, settle):
    names = ["永丰纸业股份有限公司", "永丰纸业", "青禾科技", "青禾科技有限公司", "<b>大川"]
    fill(*(company(it, f"0{n}/03/2026", f"第{9 - n}篇") for n, it in enumerate(names, 1)))
    page = window.workspace.show_page("entities")
    settle()
    return page


def choose(page, *names):
    page.table.clearSelection()
    for name in names:
        (number,) = (at for at, it in enumerate(page.model.rows) if it.text == name)
        spot = page.table.visualRect(page.model.index(number, 0)).center()
        QTest.mouseClick(page.table.viewport(), LEFT, Qt.KeyboardModifier.ControlModifier, spot)


def test_aliases_take_one_key_each_and_one_to_go_back(news, settle, dialog, qtbot):
    qtbot.mouseClick(news.aliases, LEFT)
    asking = dialog(AliasDialog)
    first = {it.title.text() for it in asking.sides}
    for key in (Qt.Key.Key_N, Qt.Key.Key_Backspace, Qt.Key.Key_2, Qt.Key.Key_Backspace):
        qtbot.keyClick(asking, key)
        settle()
    assert {it.title.text() for it in asking.sides} == first
    assert all(len(it.view.sentences) == 1 for it in asking.sides)
    for _ in range(2):
        qtbot.keyClick(asking, Qt.Key.Key_Y)
        settle()
    assert ["永丰纸业股份有限公司  (+1)", "2"] in listed(news)
    assert len(listed(news)) == 4


def test_the_likeliest_aliases_are_merged_as_a_list(news, settle, dialog, qtbot):
    qtbot.mouseClick(news.aliases, LEFT)
    asking = dialog(AliasDialog)
    qtbot.keyClick(asking, Qt.Key.Key_L)
    pairs = dialog(AliasList)
    doubted = {pairs.pairs.item(0, side).text() for side in (0, 1)}
    qtbot.keyClick(pairs.pairs, Qt.Key.Key_Space)
    qtbot.mouseClick(pairs.ok, LEFT)
    settle()
    assert (len(listed(news)), {it.title.text() for it in asking.sides}) == (5, doubted)
    qtbot.mouseClick(asking.back, LEFT)
    settle()
    assert len(listed(news)) == 6


def test_rows_are_merged_named_and_banned_by_keys(news, settle, dialog, qtbot):
    choose(news, "永丰纸业", "<b>大川")
    qtbot.keyClick(news.table, Qt.Key.Key_M)
    settle()
    assert (news.contexts.title.text(), len(news.contexts.view.sentences)) == ("永丰纸业", 2)
    qtbot.keyClick(news.table, Qt.Key.Key_M)
    picker = dialog(EntityPicker)
    assert picker.found.item(0).text().startswith("永丰纸业股份")
    qtbot.keyClick(picker.search, Qt.Key.Key_Return)
    settle()
    qtbot.keyClick(news.table, Qt.Key.Key_F2)
    details = dialog(DetailsDialog)
    details.name.setCurrentText("<i>永丰")
    qtbot.keyClick(details.outside_id, Qt.Key.Key_Return)
    settle()
    choose(news, "株洲")
    settle()
    assert "&lt;i&gt;永丰</a>&nbsp;3" in news.contexts.near.text()
    qtbot.keyClick(news.table, Qt.Key.Key_X, Qt.KeyboardModifier.ShiftModifier)
    settle()
    assert listed(news) == [["<i>永丰  (+2)", "3"], ["青禾科技", "1"], ["青禾科技有限公司", "1"]]


def test_shift_and_end_choose_the_rest_of_the_rows(news, settle, qtbot):
    qtbot.keyClick(news.table, Qt.Key.Key_Down)
    qtbot.keyClick(news.table, Qt.Key.Key_End, Qt.KeyboardModifier.ShiftModifier)
    qtbot.keyClick(news.table, Qt.Key.Key_X)
    settle()
    assert listed(news) == [["株洲", "5"]]


def test_one_mention_is_corrected_where_it_is_seen(news, context, settle, qtbot):
    choose(news, "株洲")
    view = news.contexts.view
    qtbot.keyClick(view, Qt.Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
    for key in (Qt.Key.Key_A, Qt.Key.Key_X, Qt.Key.Key_A):
        qtbot.keyClick(view, key)
        settle()
    first, second, third = read_sentences(context.project, [1, 2, 3])
    assert (first.spans, first.unchecked, first.done) == ((Span(11, 14, "地点"),), set(), False)
    assert (second.rejected, third.spans) == ({Span(5, 7, "地点")}, (Span(5, 7, "地点"),))
    assert ["株洲", "3"] in listed(news)


def test_dates_are_asked_about_and_then_tell_what_is_new(news, settle, dialog, qtbot):
    assert "01/03/2026" in news.dates.text.text()
    qtbot.mouseClick(news.dates.answers[True], LEFT)
    settle()
    assert (news.dates.isVisible(), news.contexts.chart.bars) == (False, [1] * 5)
    for choice, last in ((1, date(2026, 5, 3)), (0, date(2026, 3, 5))):
        news.more_menu.aboutToShow.emit()
        answers = [it for it in news.date_menu.actions() if it.isCheckable()]
        assert [it.isChecked() for it in answers] == [choice == 1, choice == 0]
        answers[choice].trigger()
        settle()
        assert news.counted.period[1] == last
    qtbot.keyClick(news.filters.new, Qt.Key.Key_End)
    asking = dialog()
    asking.findChild(QDateEdit).setDate(QDate(2026, 3, 4))
    asking.accept()
    settle()
    assert [name for name, _ in listed(news)] == ["青禾科技有限公司", "<b>大川"]


def test_documents_show_their_facts_and_are_found_by_them(window, news, settle, qtbot):
    page = window.workspace.show_page("annotate")
    settle()
    finder, listing = page.documents.finder, page.documents.documents
    qtbot.mouseClick(finder.dates.answers[True], LEFT)
    finder.orders.actions()[1].trigger()
    settle()
    assert (listing.ids, page.header.title.text()) == ([5, 4, 3, 2, 1], "第8篇")
    assert (page.header.detail.text(), page.documents.selected_ids()) == ("2026-03-01 · 晚报", [1])
    for wanted, ids in {
        "晚报 2026年3月": [2, 1],
        "2026/3/2 ~ 2026年3月3日": [3, 2],
        "2026-03-04~": [5, 4],
        "第5": [4],
    }.items():
        finder.wanted.setText(wanted)
        settle()
        assert listing.ids == ids


def test_a_register_is_imported_and_shows_what_it_lacks(
    window, news, settle, dialog, qtbot, monkeypatch, tmp_path
):
    assert not news.filters.listed.isVisible()
    file = tmp_path / "list.csv"
    file.write_text("编号,名称,别名\n7,永丰,永丰纸业、永丰纸业股份有限公司\n8,青禾科技,\n", "gbk")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(file), ""))
    news.filters.label.setCurrentText("公司")
    window.run("import_register")
    qtbot.mouseClick(dialog(RegisterImport).ok, LEFT)
    settle()
    assert listed(news)[0] == ["永丰  (+2)", "2"]
    qtbot.keyClick(news.filters.listed, Qt.Key.Key_End)
    assert [name for name, _ in listed(news)] == ["青禾科技有限公司", "<b>大川"]

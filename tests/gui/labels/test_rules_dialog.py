import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from kinner.core.values import Document, Span
from kinner.gui.canvas.editor import SpanCanvas
from kinner.gui.labels.dictionary_import import DictionaryImport
from kinner.gui.labels.rules import RulesDialog
from kinner.storage.annotations.dictionaries import dictionary_terms, list_patterns

LEFT = Qt.MouseButton.LeftButton
TEXT = "华彩包装公司2024年在苏州市生产瓦楞纸。"


@pytest.fixture
def rules(window, fill, dialog):
    fill(TEXT, "a" * 80 + "!", labels=["机构", "地点"])
    window.run("dictionaries")
    return dialog(RulesDialog)


@pytest.fixture
def suggested(window, settle):
    def read():
        settle()
        canvas = window.workspace.pages["annotate"].findChild(SpanCanvas)
        return [(TEXT[s.start : s.end], s.label) for s in canvas.sentences[0].suggestions]

    return read


@pytest.fixture
def preview(rules, dialog, settle, monkeypatch, tmp_path):
    def show(name, content):
        (tmp_path / name).write_bytes(content)
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / name), ""))
        rules.dictionaries.import_first.click()
        shown = dialog(DictionaryImport)
        settle()
        return shown

    return show


def test_a_table_is_imported_edited_and_switched_off(rules, preview, suggested, context, qtbot):
    shown = preview("词表.csv", "词条;类别\r\n瓦楞纸;材料\r\n苏州市;机构\r\n".encode("utf-8-sig"))
    assert "New labels: 材料" in shown.summary.text()
    qtbot.mouseClick(shown.ok, LEFT)
    assert suggested() == [("苏州市", "机构"), ("瓦楞纸", "材料")]
    tab = rules.dictionaries
    tab.search.setText("苏州")
    tab.terms.selectAll()
    tab.label.setCurrentText("地点")
    qtbot.mouseClick(tab.relabel, LEFT)
    qtbot.keyClicks(tab.term, "PET\r")
    assert dictionary_terms(context.project) == {"瓦楞纸": "材料", "苏州市": "地点", "PET": "地点"}
    assert suggested()[0] == ("苏州市", "地点")
    qtbot.keyClick(tab.list, Qt.Key.Key_Space)
    assert suggested() == []


def test_untyped_terms_need_a_label_or_spans_to_guess_from(preview, fill, context, qtbot, settle):
    shown = preview("terms.txt", "苏州市\n华彩包装公司\n".encode())
    assert not shown.ok.isEnabled() and "Choose a label" in shown.summary.text()
    shown.reject()
    names = {"地点": ("杭州市", "广州市", "南京市"), "机构": ("永丰纸业公司", "东方包装公司")}
    fill(*(Document(n, (Span(0, len(n), label),)) for label in names for n in names[label]))
    qtbot.mouseClick(preview("terms.txt", "苏州市\n华彩包装公司\n".encode()).ok, LEFT)
    settle()
    assert dictionary_terms(context.project) == {"苏州市": "地点", "华彩包装公司": "机构"}


def test_only_a_pattern_that_passes_its_trial_can_be_saved(rules, suggested, context, qtbot):
    tab = rules.patterns
    rules.tabs.setCurrentWidget(tab)
    for expression, outcome in (
        ("(", "not valid"),
        ("(a|aa)+$", "too slow"),
        (r"\d+", "Matches: 1"),
    ):
        assert list_patterns(context.project) == []
        tab.expression.clear()
        qtbot.keyClicks(tab.expression, expression)
        qtbot.waitUntil(lambda outcome=outcome: outcome in tab.outcome.text(), timeout=30_000)
        qtbot.keyClick(tab.expression, Qt.Key.Key_Return)
    assert suggested() == [("2024", "机构")]
    tab.table.selectRow(0)
    qtbot.mouseClick(tab.remove, LEFT)
    assert suggested() == []

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from kinner.app.training.options import store_options
from kinner.core.values import Document, Span
from kinner.gui.models.confusion import CellDialog
from kinner.gui.models.headline import Headline
from kinner.storage.models.runs import current_run, list_runs

LEFT = Qt.MouseButton.LeftButton
CITIES = ("北京", "上海", "成都")


def test_runs_are_made_scored_explained_and_gone_back_to(
    window, context, fill, settle, dialog, qtbot
):
    def visit(number, done):
        text = f"他在{CITIES[number % 3]}住了{number}天。"
        return Document(text, (Span(2, 4, "LOC"),) * done, done=done)

    project, failures = context.project, []
    context.jobs.failed.connect(failures.append)
    store_options(project, features="word2vec", model="crf", k=0)
    fill(*(visit(number, number < 15) for number in range(30)))
    window.run("retrain")
    settle()
    headline = window.findChild(Headline)
    assert headline.score.text() == "Too few documents to score"

    review = window.workspace.show_page("review")
    review.queue.automatic.click()
    review.queue.every.setValue(6)
    settle()
    for _ in range(6):
        assert len(list_runs(project)) == 1
        assert QApplication.focusWidget()
        qtbot.keyClick(
            QApplication.focusWidget(), Qt.Key.Key_Return, Qt.KeyboardModifier.ShiftModifier
        )
        settle()
    newer, older = list_runs(project)
    assert headline.score.text().startswith("Finds ")

    qtbot.mouseClick(headline.score, LEFT)
    page = window.workspace.pages["models"]
    assert [page.by_label.item(row, 0).text() for row in range(2)] == ["All labels", "LOC"]
    assert page.by_label.item(0, 3).text() in headline.score.text()
    assert "in 10 entities" in page.summary.meaning.text()
    assert page.runs.item(0, 5).text().endswith("cross-validated")
    hits = page.matrix.item(0, 0)
    qtbot.mouseClick(page.matrix.viewport(), LEFT, pos=page.matrix.visualItemRect(hits).center())
    cell = dialog(CellDialog)
    assert len(cell.view.sentences) == int(hits.text())
    cell.reject()

    qtbot.mouseClick(page.curve.draw, LEFT)
    settle()
    assert "sentences changed F1 by" in page.curve.verdict.text()

    page.runs.selectRow(1)
    qtbot.mouseClick(page.use, LEFT)
    settle()
    assert current_run(project).id == older.id != newer.id
    assert headline.score.text() == "Too few documents to score"
    assert not failures

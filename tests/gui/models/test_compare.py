from PySide6.QtCore import QPoint, Qt

from kinner.app.annotate.label_ranking import chosen_classifier
from kinner.app.training.options import store_options
from kinner.core.values import Document, Span
from kinner.gui.canvas.ranker import LabelRanker
from kinner.gui.labels.dictionary_labelling import AutomaticDialog
from kinner.gui.models.compare import USE_COLUMN, CompareDialog
from kinner.storage.annotations.dictionaries import add_dictionary
from kinner.storage.documents.loading import iter_sentences
from kinner.storage.models.runs import current_run

LEFT = Qt.MouseButton.LeftButton
LABELLED = [
    Document(f"我们去{a}{b}{ending}看看", (Span(3, 7, label),), done=True)
    for a in "东南西北"
    for b in "山湖海"
    for ending, label in (("公园", "景点"), ("饭店", "餐馆"))
]


def rows(table):
    return {table.item(place, 0).text(): place for place in range(table.rowCount())}


def test_compare_two_models_and_adopt_one(window, context, fill, dialog, settle, qtbot):
    fill(*LABELLED)
    store_options(context.project, features="word2vec")
    window.run("choose_model")
    panel = dialog(CompareDialog).panel
    table = panel.table
    for name, place in rows(table).items():
        if name not in ("hmm", "crf"):
            cell = table.visualItemRect(table.item(place, 0))
            qtbot.mouseClick(table.viewport(), LEFT, pos=QPoint(12, cell.center().y()))
    qtbot.mouseClick(panel.start, LEFT)
    settle()
    scored = {name for name, place in rows(table).items() if "±" in table.item(place, 2).text()}
    assert scored == {"hmm", "crf"}
    assert panel.bars.isVisible()
    qtbot.mouseClick(table.cellWidget(rows(table)["crf"], USE_COLUMN), LEFT)
    settle()
    assert current_run(context.project).details.model == "crf"
    assert table.cellWidget(rows(table)["crf"], USE_COLUMN).text() == "In use"

    qtbot.mouseClick(panel.classifiers, LEFT)
    assert not panel.bars.isVisible()
    qtbot.mouseClick(table.cellWidget(rows(table)["svm"], USE_COLUMN), LEFT)
    assert chosen_classifier(context.project) == "svm"


def test_label_from_a_dictionary_and_audit(window, context, fill, dialog, settle, qtbot):
    fill(*(f"他第{n}次去故宫" for n in range(6)))
    window.run("label_from_dictionary")
    first = dialog(AutomaticDialog)
    assert not first.label.isEnabled()
    first.close()
    add_dictionary(context.project, "spots", {"故宫": "景点"})
    window.run("label_from_dictionary")
    shown = dialog(AutomaticDialog)
    with qtbot.waitActive(shown):
        shown.activateWindow()
    qtbot.mouseClick(shown.label, LEFT)
    settle()
    assert shown.summary.text().startswith("6 sentences")

    qtbot.keyClicks(shown, "aaxax")
    assert "3 of 5 sentences" in shown.estimate.text()
    qtbot.mouseClick(shown.back, LEFT)
    assert shown.estimate.text().startswith("Label accuracy 75% (95% interval: 30% to 95%)")
    states = sorted((len(s.spans), len(s.unchecked)) for s in iter_sentences(context.project))
    assert states == [(0, 0), (1, 0), (1, 0), (1, 0), (1, 1), (1, 1)]

    doubtful = shown.view.sentences[0].id
    with qtbot.waitSignal(context.sentence_wanted) as wanted:
        qtbot.mouseClick(shown.correct, LEFT)
    assert wanted.args == [doubtful]


def test_the_ranker_answers_at_once_and_learns_in_the_background(context, fill, qtbot):
    fill(labels=["景点", "餐馆"])
    ranker = LabelRanker(context)

    def order():
        return [label.name for label in ranker.rank("在安康饭店吃", 1, 5)]

    assert order() == ["景点", "餐馆"]
    fill(*LABELLED)
    qtbot.waitUntil(lambda: order() == ["餐馆", "景点"], timeout=60_000)

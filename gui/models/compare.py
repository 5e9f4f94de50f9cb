"""Choosing the tagger and the classifier, and comparing them on the user's own labels."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QHeaderView, QTableWidgetItem, QWidget

from kinner.app.annotate import label_ranking
from kinner.app.training import comparing
from kinner.app.training.comparing_jobs import Result
from kinner.app.training.options import store_options, stored_options
from kinner.core.classifying.values import CLASSIFIERS
from kinner.core.tagging.recipes import RECIPES
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.page import Page
from kinner.gui.common.widgets import Dialog, button, card, column, row, table, text_label
from kinner.gui.help.links import term_link
from kinner.gui.models.comparison_bars import ResultBars
from kinner.gui.models.descriptions import descriptions
from kinner.storage.documents.loading import has_spans
from kinner.storage.project import Change, Topic

JOB = "compare"
USE_COLUMN = 5
_ABOUT_COLUMN = 1
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class ComparePanel(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._unticked: set[str] = set()
        self.taggers = button(tr("Taggers"), self._show, "tab")
        self.classifiers = button(tr("Classifiers"), self._show, "tab")
        group = QButtonGroup(self)
        for tab in (self.taggers, self.classifiers):
            tab.setCheckable(True)
            group.addButton(tab)
        self.taggers.setChecked(True)
        self.start = button(tr("Compare models"), self._start_or_stop, "primary")
        self.advice = text_label("", "muted", wrap=True)
        self.table = table(tr("Models to compare"), [""] * (USE_COLUMN + 1))
        self.table.itemChanged.connect(self._ticked)
        self.table.verticalHeader().setDefaultSectionSize(30)
        header = self.table.horizontalHeader()
        header.setStretchLastSection(False)
        header.setMinimumSectionSize(84)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.setTextElideMode(Qt.TextElideMode.ElideNone)
        header.setSectionResizeMode(_ABOUT_COLUMN, QHeaderView.ResizeMode.Stretch)
        self.bars = ResultBars()
        self._chart = card(self.bars)
        folds = term_link(tr("What is a fold?"), "fold")
        top = row(self.taggers, self.classifiers, None, folds, self.start, spacing=4)
        layout = column(top, self.advice, card(self.table, margin=4), self._chart)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        context.jobs.changed.connect(self._show_start)

    def refresh(self, change: Change | None) -> None:
        if change is None or change.touches(Topic.SETTINGS):
            self._show()

    @property
    def _names(self) -> list[str]:
        return list(CLASSIFIERS if self.classifiers.isChecked() else RECIPES)

    def _show(self) -> None:
        project = self.context.project
        results = [it for it in comparing.last_results(project) if it.name in self._names]
        if self.classifiers.isChecked():
            in_use = label_ranking.chosen_classifier(project)
            titles = (tr("Accuracy"), tr("Training, seconds"), tr("Mentions a second"))
        else:
            in_use = stored_options(project).model
            titles = (tr("F1"), tr("Training, seconds"), tr("Characters a second"))
        self.table.setHorizontalHeaderLabels([tr("Model"), "", *titles, ""])
        for place in range(_ABOUT_COLUMN + 1, USE_COLUMN):
            if heading := self.table.horizontalHeaderItem(place):
                heading.setTextAlignment(_RIGHT)
        measured = {it.name: it for it in results}
        names = list(dict.fromkeys([*measured, *self._names]))
        self.table.setRowCount(len(names))
        for place, name in enumerate(names):
            self._show_row(place, name, measured.get(name), name == in_use)
        self._chart.setVisible(bool(results))
        if results:
            self.bars.show_results(results, titles, in_use)
        self.advice.setText(self._advice(results))
        self._show_start()

    def _show_row(self, place: int, name: str, result: Result | None, in_use: bool) -> None:
        first = QTableWidgetItem(name)
        ticked = name not in self._unticked
        first.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
        self.table.setItem(place, 0, first)
        self.table.setItem(place, _ABOUT_COLUMN, QTableWidgetItem(descriptions()[name]))
        for position, figure in enumerate(result.figures if result else "–––", _ABOUT_COLUMN + 1):
            item = QTableWidgetItem(figure)
            item.setTextAlignment(_RIGHT)
            self.table.setItem(place, position, item)
        use = button(tr("In use") if in_use else tr("Use"), partial(self._adopt, name), "flat")
        use.setAccessibleName(tr("Use {name}", name=name))
        use.setEnabled(not in_use)
        self.table.setCellWidget(place, USE_COLUMN, use)

    def _advice(self, results: list[Result]) -> str:
        count = results[0].scored if results else 0
        if self.classifiers.isChecked():
            about = tr("A classifier proposes the label for text that you select.")
            scored = tr("Scored on {count:,} mentions whose strings it had not seen.", count=count)
        else:
            about = tr("A tagger finds entities. Using another one retrains the model.")
            scored = tr("Scored on {count:,} sentences of unseen documents.", count=count)
        if not results:
            return f"{about} {tr('Tick those to compare on the same folds of your labels.')}"
        noise = tr("A difference smaller than the ± may be chance.")
        return f"{about} {scored} {noise}"

    def _ticked(self, item: QTableWidgetItem) -> None:
        if item.column() == 0:
            ticked = item.checkState() == Qt.CheckState.Checked
            (self._unticked.discard if ticked else self._unticked.add)(item.text())
            self._show_start()

    def _show_start(self) -> None:
        running = self.context.jobs.running(JOB)
        self.start.setText(tr("Stop") if running else tr("Compare models"))
        self.start.setEnabled(running or not self._unticked.issuperset(self._names))

    def _start_or_stop(self) -> None:
        context = self.context
        if context.jobs.running(JOB):
            context.jobs.cancel(JOB)
            return
        names = [name for name in self._names if name not in self._unticked]
        work = partial(comparing.compare, context.bench, stored_options(context.project), names)
        context.jobs.start(JOB, work, title=tr("Comparing models"))

    def _adopt(self, name: str) -> None:
        project = self.context.project
        if name in CLASSIFIERS:
            label_ranking.choose_classifier(project, name)
        else:
            store_options(project, model=name)
            if has_spans(project):
                self.context.command_wanted.emit("retrain")


class CompareDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(parent, tr("Choose and compare models"))
        self.panel = ComparePanel(context)
        self.setLayout(column(self.panel, row(None, button(tr("Close"), self.accept)), margin=16))
        self.resize(920, 720)

"""Settling differences with a colleague, one key each, with both versions side by side."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QKeySequence, QPainter, QPen, QShortcut
from PySide6.QtWidgets import (
    QComboBox,
    QHeaderView,
    QPushButton,
    QStackedWidget,
    QTableWidgetItem,
    QTabWidget,
    QWidget,
)

from kinner.core.teamwork.merging import Choice, Difference, Stretch
from kinner.core.values import Sentence, Span
from kinner.gui.canvas.view import SentenceView
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.theme import colors
from kinner.gui.common.widgets import (
    Dialog,
    button,
    card,
    column,
    confirm,
    empty_state,
    row,
    table,
    text_label,
)
from kinner.gui.teamwork.agreement import AgreementPanel
from kinner.storage.annotations.merging import list_merges, open_differences, settle
from kinner.storage.database import undo_history
from kinner.storage.documents.loading import read_sentences

_LOAD = "load differences"  # the job's name


def show_differences(context: Context, parent: QWidget) -> None:
    if list_merges(context.project):
        DifferencesDialog(context, parent).open()
    else:
        text = tr("To compare your labels with a colleague's, first merge their project or export.")
        confirm(
            parent, text, tr("Choose their file…"), lambda: context.command_wanted.emit("merge")
        )


class VersionView(SentenceView):
    """One side's version of a sentence, with a frame around the disputed text."""

    def __init__(self, name: str) -> None:
        super().__init__(name, point_size=13.0)
        self._stretch = Stretch(0, 0)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_version(self, sentence: Sentence, stretch: Stretch, context: Context) -> None:
        self._stretch = stretch
        self.show_sentences([replace(sentence, suggestions=())], context.label_colors)
        top = next((box.top() for box in self.block(0).boxes(*stretch)), 0)
        self.verticalScrollBar().setValue(round(top - self.viewport().height() / 2))

    def paint_under(self, painter: QPainter, index: int) -> None:
        painter.setPen(QPen(QColor(colors().text), 1.6))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for box in self.block(index).boxes(*self._stretch):
            painter.drawRoundedRect(box.adjusted(-1, -2, 1, 2), 4, 4)


class DifferencesDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(parent, tr("Differences and agreement"))
        self._context = context
        self._merges = list_merges(context.project)
        self._settled_rows: list[int] = []  # for Undo
        self.differences: list[Difference] = []
        self.colleague = QComboBox()
        self.colleague.setAccessibleName(tr("Merged file"))
        self.colleague.addItems([merge.name for merge in self._merges])
        self.left = text_label(role="muted")
        self.list = table(tr("Differences"), (tr("Text"), tr("Yours"), tr("Theirs")))
        self.list.setSelectionMode(self.list.SelectionMode.SingleSelection)
        self.list.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.mine, self.theirs = VersionView(tr("Yours")), VersionView(tr("Theirs"))
        self.agreement = AgreementPanel(context)
        titles = (tr("Keep mine (1)"), tr("Take theirs (2)"), tr("Keep both (3)"))
        self.choices = {
            choice: button(title, partial(self._settle, choice))
            for choice, title in zip(Choice, titles, strict=True)
        }
        self.undo = button(tr("Undo"), self._undo)
        for keys, target in zip(
            ("1", "2", "3", "Ctrl+Z"), (*self.choices.values(), self.undo), strict=True
        ):
            QShortcut(QKeySequence(keys), self, partial(_press, target))
        self._views = QStackedWidget()
        self._lay_out()
        self.colleague.activated.connect(self._show_merge)
        self.list.itemSelectionChanged.connect(self._show_current)
        self.finished.connect(lambda: context.jobs.cancel(_LOAD))
        self._show_merge()

    def _lay_out(self) -> None:
        sides = row(
            card(text_label(tr("Yours"), "heading"), self.mine),
            card(text_label(tr("Theirs"), "heading"), self.theirs),
            spacing=12,
        )
        work = QWidget()
        layout = column(sides, row(None, *self.choices.values(), None), card(self.list, margin=6))
        layout.setStretch(0, 1)
        layout.setStretch(2, 1)
        layout.setSpacing(12)
        work.setLayout(layout)
        advice = tr("Nothing from this file is left to settle.")
        for view in (work, empty_state("check", tr("No differences"), advice), QWidget()):
            self._views.addWidget(view)
        tabs = QTabWidget(documentMode=True)
        tabs.tabBar().setDrawBase(False)
        tabs.addTab(self._views, tr("Differences"))
        tabs.addTab(self.agreement, tr("Agreement"))
        for page in (work, self.agreement):
            page.setContentsMargins(0, 10, 0, 0)
        top = row(text_label(tr("Merged file")), self.colleague, None, self.left)
        bottom = row(self.undo, None, button(tr("Close"), self.accept))
        self.setLayout(column(top, tabs, bottom, margin=16, spacing=12))
        self.resize(1080, 720)

    def _show_merge(self) -> None:
        self._settled_rows.clear()
        self.agreement.show_agreement(self._merges[self.colleague.currentIndex()].agreement)
        self._load(0)

    def _load(self, number: int) -> None:
        project, merge = self._context.project, self._merges[self.colleague.currentIndex()]
        self._views.setCurrentIndex(2)
        self.undo.setEnabled(False)
        self._context.jobs.start(
            _LOAD, lambda _: open_differences(project, merge.id), partial(self._fill, number)
        )

    def _fill(self, number: int, differences: list[Difference]) -> None:
        self.list.setRowCount(0)
        self.differences = differences
        self.list.setRowCount(len(differences))
        for index, it in enumerate(differences):
            text = it.mine.text
            cells = (
                text[slice(*it.stretch)],
                _listed(it, it.only_mine),
                _listed(it, it.only_theirs),
            )
            for place, cell in enumerate(cells):
                self.list.setItem(index, place, QTableWidgetItem(cell))
        self._go_to(number)

    def _go_to(self, number: int) -> None:
        self._views.setCurrentIndex(0 if self.differences else 1)
        self.left.setText(tr("{count:,} to settle", count=len(self.differences)))
        self.undo.setEnabled(bool(self._settled_rows))
        self.list.selectRow(min(number, len(self.differences) - 1))
        self.list.setFocus()
        self._show_current()

    def _show_current(self) -> None:
        if 0 <= self.list.currentRow() < len(self.differences):
            it = self.differences[self.list.currentRow()]
            # Another difference in the same sentence may have been settled since it was loaded.
            [mine] = read_sentences(self._context.project, [it.mine.id]) or [it.mine]
            self.mine.show_version(mine, it.stretch, self._context)
            self.theirs.show_version(it.theirs, it.stretch, self._context)
            self.choices[Choice.BOTH].setEnabled(bool(it.only_mine and it.only_theirs))

    def _settle(self, choice: Choice) -> None:
        number = self.list.currentRow()
        settle(self._context.project, self.differences[number].id, choice)
        self._settled_rows.append(number)
        del self.differences[number]
        self.list.removeRow(number)
        self._go_to(number)

    def _undo(self) -> None:
        undo_history.undo(self._context.project)
        self._load(self._settled_rows.pop())


def _press(target: QPushButton) -> None:
    if target.isVisible():
        target.click()


def _listed(difference: Difference, spans: Sequence[Span]) -> str:
    texts = (f"{difference.mine.text[start:end]} · {label}" for start, end, label in spans)
    return ",  ".join(texts) or tr("(nothing)")

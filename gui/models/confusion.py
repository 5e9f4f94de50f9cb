"""The confusion matrix of a run. A cell opens its sentences."""

from dataclasses import replace

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
)

from kinner.core.scoring.estimate import Confusion, HeldOut, confusions
from kinner.gui.canvas.view import SentenceView
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.theme import colors, tinted
from kinner.gui.common.widgets import (
    Dialog,
    button,
    card,
    column,
    plain_table,
    row,
    text_label,
    tooltip,
)


class ConfusionMatrix(QTableWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        plain_table(self, tr("Confusion matrix"))
        self._context = context
        self._cells: dict[Confusion, list[HeldOut]] = {}
        self._places: dict[tuple[int, int], Confusion] = {}
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectItems)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.verticalHeader().show()
        self.verticalHeader().setHighlightSections(False)
        self.verticalHeader().setMaximumWidth(160)
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setMinimumSectionSize(56)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignCenter)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().setMinimumSectionSize(self.fontMetrics().height() + 4)
        self.verticalHeader().setStyleSheet("::section { border: none; padding: 0 6px; }")
        self.setItemDelegate(_Tinted(self))
        self.cellClicked.connect(self._open)
        self.cellActivated.connect(self._open)

    def show_held_out(self, held_out: list[HeldOut]) -> None:
        self._cells = confusions(held_out)
        present = {name for cell in self._cells for name in cell[:2]}
        names = [label.name for label in self._context.labels if label.name in present]
        self.clear()
        self.setRowCount(len(names) + 1 if names else 0)
        self.setColumnCount(len(names) + 2 if names else 0)
        self.setVerticalHeaderLabels([*names, tr("Unmarked")])
        self.setHorizontalHeaderLabels([*names, tr("Edge"), tr("Missed")])
        index: dict[str | None, int] = {name: number for number, name in enumerate(names)}
        self._places = {}
        for cell, found in self._cells.items():
            down = index.get(cell.own, len(names))
            across = len(names) if cell.wrong_edge else index.get(cell.predicted, len(names) + 1)
            in_row = sum(len(some) for it, some in self._cells.items() if it.own == cell.own)
            color = colors().good if down == across else colors().warning
            item = QTableWidgetItem(str(len(found)))
            item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            item.setBackground(tinted(color, 0.08 + 0.4 * len(found) / in_row))
            item.setToolTip(tooltip(_described(cell)))
            self.setItem(down, across, item)
            self._places[down, across] = cell

    def _open(self, down: int, across: int) -> None:
        opened = any(it.isVisible() for it in self.findChildren(CellDialog))
        if (cell := self._places.get((down, across))) and not opened:
            CellDialog(self, self._context, _described(cell), self._cells[cell]).open()


class _Tinted(QStyledItemDelegate):
    """The style sheet's rule for items would leave their backgrounds unpainted."""

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        if brush := index.data(Qt.ItemDataRole.BackgroundRole):
            painter.fillRect(option.rect.adjusted(1, 1, -1, -1), brush)
        super().paint(painter, option, index)


class CellDialog(Dialog):
    def __init__(
        self, parent: ConfusionMatrix, context: Context, title: str, found: list[HeldOut]
    ) -> None:
        super().__init__(parent, tr("Confusion matrix"))
        self._context = context
        self.view = SentenceView(tr("Sentences"))
        shown = [
            replace(sentence, suggestions=tuple(p for p in found if p.span not in sentence.spans))
            for sentence, found in {it.sentence.id: it for it in found}.values()
        ]
        self.view.show_sentences(shown, context.label_colors)
        self.view.set_current(0)
        self.view.activated.connect(self._edit)
        key = text_label(tr("Filled: your spans. Outlined: where the model differs."), "muted")
        edit = button(tr("Open in Annotate"), self._edit, "primary")
        buttons = row(key, None, button(tr("Close"), self.reject), edit)
        heading = text_label(title, "heading")
        self.setLayout(column(heading, card(self.view, margin=4), buttons, margin=16, spacing=12))
        self.resize(820, 540)

    def _edit(self) -> None:
        self.accept()
        self._context.sentence_wanted.emit(self.view.sentences[self.view.current].id)


def _described(cell: Confusion) -> str:
    own, predicted, wrong_edge = cell
    if wrong_edge:
        return tr("{own}, found with another edge", own=own)
    if not own:
        return tr("Unmarked text, taken for {predicted}", predicted=predicted)
    if not predicted:
        return tr("{own}, missed", own=own)
    if own == predicted:
        return tr("{own}, found exactly", own=own)
    return tr("{own}, taken for {predicted}", own=own, predicted=predicted)

"""Label all occurrences of a text, after a look at each in its context."""

from typing import Any

from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    Qt,
)
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QComboBox,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from kinner.core.messages import Message
from kinner.core.text.reading import Reading, read
from kinner.gui.canvas.painting import shades
from kinner.gui.canvas.positions import displayed
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.theme import colors
from kinner.gui.common.widgets import Dialog, button, column, plain_table, row, text_label
from kinner.storage.annotations.annotating import Mention, annotate
from kinner.storage.documents.search import Occurrence, find_occurrences

LIMIT = 20_000
_CONTEXT = 70  # characters to each side
_JOB = "occurrences"
Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole


class OccurrencesDialog(Dialog):
    def __init__(self, context: Context, text: str, label: str, parent: QWidget) -> None:
        super().__init__(parent, tr("Label all occurrences"))
        text = read(text)
        self._context, self._text = context, text
        self.matches = _Matches(self)
        self.label = QComboBox()
        self.label.setAccessibleName(tr("Label"))
        self.label.addItems(list(context.label_colors))
        self.label.setCurrentText(label)
        self.summary = text_label(role="muted", wrap=True)
        self.table = plain_table(QTableView(), tr("Occurrences"))
        self.table.horizontalHeader().hide()
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.setModel(self.matches)
        self.table.setItemDelegate(_InContext(self))
        buttons = self.buttons(tr("Label"), self._apply)
        buttons.insertWidget(0, button(tr("Tick all"), lambda: self.matches.tick_all(True), "flat"))
        buttons.insertWidget(
            1, button(tr("Untick all"), lambda: self.matches.tick_all(False), "flat")
        )
        heading = row(
            text_label(tr("Label “{text}” as", text=text[:40]), "heading"), self.label, None
        )
        self.setLayout(column(heading, self.summary, self.table, buttons, margin=18, spacing=10))
        self.resize(820, 560)
        self.table.setFocus()
        self.matches.dataChanged.connect(self._count)
        self.label.currentTextChanged.connect(self._search)
        self.finished.connect(lambda: context.jobs.cancel(_JOB))
        self._search()

    def _search(self) -> None:
        project, text, label = self._context.project, self._text, self.label.currentText()
        self.ok.setEnabled(False)
        self.summary.setText(tr("Searching…"))
        self.matches.color = self._context.label_colors[label]
        self._context.jobs.start(
            _JOB,
            lambda progress: find_occurrences(project, text, label, LIMIT, progress),
            self._show,
        )

    def _show(self, found: list[Occurrence]) -> None:
        self.matches.show_found(found)
        self.table.selectRow(0)
        if len(found) == LIMIT:
            advice = tr(
                "These are the first {count:,}. Label them, then do this again.", count=LIMIT
            )
        elif found:
            advice = tr(
                "Untick what is no entity (click, or Space). Places that you labelled otherwise or "
                "rejected begin unticked."
            )
        else:
            advice = tr("Every occurrence has this label already.")
        self.summary.setText(advice)
        self._count()

    def _count(self) -> None:
        count = sum(self.matches.ticked)
        self.ok.setText(
            tr("Label {count:,} of {total:,}", count=count, total=len(self.matches.found))
        )
        self.ok.setEnabled(count > 0)

    def _apply(self) -> None:
        context, pairs = self._context, zip(self.matches.found, self.matches.ticked, strict=True)
        add = [Mention(it.sentence.id, it.span) for it, ticked in pairs if ticked]
        title = Message("Label {count:,} occurrences", count=len(add))
        context.jobs.start(
            f"label all {id(add)}",
            lambda _: annotate(context.project, title, add=add),
            lambda _: context.notice.emit(tr("Labelled {count:,} occurrences", count=len(add))),
        )
        self.accept()


class _Matches(QAbstractListModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.found: list[Occurrence] = []
        self.ticked: list[bool] = []
        self.color = ""

    def show_found(self, found: list[Occurrence]) -> None:
        """What the user has unticked stays so when the label is changed."""
        pairs = zip(self.found, self.ticked, strict=True)
        unticked = {(it.sentence.id, it.span.start) for it, ticked in pairs if not ticked}
        self.beginResetModel()
        self.found = found
        self.ticked = [
            not (it.clashes or (it.sentence.id, it.span.start) in unticked) for it in found
        ]
        self.endResetModel()

    def tick_all(self, ticked: bool) -> None:
        self.ticked = [ticked] * len(self.found)
        self.dataChanged.emit(self.index(0), self.index(len(self.found) - 1))

    def parts(self, number: int) -> list[str]:
        sentence, span = self.found[number]
        reading = Reading(sentence.text)
        start, end = reading.from_source(span.start, span.end)
        cuts = (max(0, start - _CONTEXT), start, end, end + _CONTEXT)
        return [displayed(reading.text[cuts[n] : cuts[n + 1]]) for n in range(3)]

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.found)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.CheckStateRole:
            return Qt.CheckState.Checked if self.ticked[index.row()] else Qt.CheckState.Unchecked
        return "".join(self.parts(index.row())) if role == Role.AccessibleTextRole else None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        self.ticked[index.row()] = Qt.CheckState(value) == Qt.CheckState.Checked
        self.dataChanged.emit(index, index)
        return True


class _InContext(QStyledItemDelegate):
    """The matches stand in one column, with their contexts to the left and right."""

    def editorEvent(
        self, event: QEvent, model: QAbstractItemModel, option: QStyleOptionViewItem, index: Index
    ) -> bool:
        """A click anywhere on a row ticks or unticks it."""
        if event.type() != QEvent.Type.MouseButtonRelease:
            return super().editorEvent(event, model, option, index)
        ticked = Qt.CheckState(index.data(Role.CheckStateRole)) == Qt.CheckState.Checked
        return model.setData(index, Qt.CheckState.Unchecked if ticked else Qt.CheckState.Checked)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        model: Any = index.model()
        theme, metrics, middle = colors(), option.fontMetrics, Qt.AlignmentFlag.AlignVCenter
        before, match, after = model.parts(index.row())
        area, ticked = QRectF(option.rect).adjusted(34, 3, -6, -3), model.ticked[index.row()]
        box = QRectF(0, 0, min(metrics.horizontalAdvance(match) + 6, area.width()), area.height())
        box.moveCenter(area.center())
        side = round(box.left() - area.left())
        painter.fillRect(box, shades(model.color, theme).fill if ticked else QColor(theme.hover))
        painter.setPen(theme.text if ticked else theme.muted)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, match)
        left = metrics.elidedText(before, Qt.TextElideMode.ElideLeft, side)
        right = metrics.elidedText(after, Qt.TextElideMode.ElideRight, side)
        ends = middle | Qt.AlignmentFlag.AlignRight | Qt.TextFlag.TextIncludeTrailingSpaces
        painter.drawText(QRectF(area.topLeft(), box.bottomLeft()), ends, left)
        painter.drawText(QRectF(box.topRight(), area.bottomRight()), middle, right)

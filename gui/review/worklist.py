"""What the Review page's side panels share: each chooses the sentences that the editor shows."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QFrame,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from kinner.core.text.tokens import Token
from kinner.gui.canvas.labeller import Labeller
from kinner.gui.common.theme import colors
from kinner.storage.project import Change

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_ROOT = QModelIndex()


class Panel(QFrame):
    """Only the chosen panel drives the editor, also while another page is on screen."""

    emptied = Signal(str, str)  # there is nothing to show: a title, and what to do next
    filled = Signal()

    def __init__(self, editor: Labeller) -> None:
        super().__init__()
        self.editor, self.context = editor, editor.context
        self.setProperty("role", "card")

    def enter(self) -> None:
        """Take over the editor."""
        raise NotImplementedError

    def hear(self, change: Change) -> None:
        """The project has changed."""

    def ran_out(self, step: int) -> None:
        """The user has moved past the last sentence or the first."""

    def caption(self, index: int) -> str:
        return ""

    def highlights(self, text: str) -> list[Token]:
        return []

    def offer(self, ids: Sequence[int], current: int = 0) -> None:
        if not self.isHidden():
            self.filled.emit()
            self.editor.show_ids(ids, current)

    def offer_nothing(self, title: str, advice: str = "") -> None:
        if not self.isHidden():
            self.editor.show_ids(())
            self.emptied.emit(title, advice)


def occurrences(string: str, text: str) -> list[Token]:
    return [match.span() for match in re.finditer(re.escape(string), text)]


class Worklist(QListView):
    """Rows of two lines, worded only when they are on screen."""

    picked = Signal(int)  # by the user

    def __init__(self, name: str, describe: Callable[[int], tuple[str, str]]) -> None:
        super().__init__()
        self._rows = _Rows(describe)
        self.setAccessibleName(name)
        self.setModel(self._rows)
        self.setItemDelegate(_TwoLines(self))
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the text
        self._quiet = False
        self.selectionModel().currentRowChanged.connect(self._moved)

    @property
    def row(self) -> int:
        return self.currentIndex().row()

    def show_rows(self, count: int, current: int) -> None:
        place = self.verticalScrollBar().value()
        self._rows.beginResetModel()
        self._rows.count = count
        self._rows.endResetModel()
        self.verticalScrollBar().setValue(place)
        self.go_to(min(current, count - 1))

    def go_to(self, row: int) -> None:
        self._quiet = True
        self.setCurrentIndex(self._rows.index(row))
        self._quiet = False

    def _moved(self, index: QModelIndex) -> None:
        if index.isValid() and not self._quiet:
            self.picked.emit(index.row())


class _Rows(QAbstractListModel):
    def __init__(self, describe: Callable[[int], tuple[str, str]]) -> None:
        super().__init__()
        self.count, self._describe = 0, describe

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.count

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.AccessibleTextRole:
            return "\n".join(" ".join(line.split()) for line in self._describe(index.row()))
        return None


class _TwoLines(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, 2 * option.fontMetrics.height() + 14)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, metrics = colors(), option.fontMetrics
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(theme.selected))
        box = option.rect.adjusted(8, 6, -8, 0)
        lines = index.data(Role.AccessibleTextRole).split("\n")
        for line, color in zip(lines, (theme.text, theme.muted), strict=True):
            painter.setPen(color)
            elided = metrics.elidedText(line, Qt.TextElideMode.ElideRight, box.width())
            painter.drawText(box, Qt.TextFlag.TextSingleLine, elided)
            box.translate(0, metrics.height() + 2)

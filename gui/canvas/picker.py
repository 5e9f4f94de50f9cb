"""The small panel over a selection that offers labels, likeliest first."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from kinner.core.values import Label
from kinner.gui.canvas.painting import shades
from kinner.gui.common.i18n import tr
from kinner.gui.common.theme import colors, tinted
from kinner.gui.common.widgets import button, column, row, tooltip

_WIDEST, _ROWS, _MARGIN, _SHADOW = 600, 3, 9, 4
_LABEL = Qt.ItemDataRole.UserRole
_STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Tab: 1, Qt.Key.Key_Up: -1, Qt.Key.Key_Backtab: -1}


def matching(labels: Sequence[Label], typed: str) -> list[Label]:
    """Exact names first, then those that begin so, hold it, or hold its letters in order."""
    wanted = typed.strip().casefold()

    def grade(label: Label) -> int:
        name = label.name.casefold()
        letters = iter(name)
        tests = (name == wanted, name.startswith(wanted), wanted in name)
        return (*tests, all(letter in letters for letter in wanted), True).index(True)

    return sorted((label for label in labels if grade(label) < 4), key=grade)


class LabelPicker(QWidget):
    """The keys stay with the canvas until `find_label` is called."""

    chosen = Signal(str)  # a label's name, which may be new
    left = Signal()

    def __init__(self, canvas: QWidget, *extras: QPushButton) -> None:
        super().__init__(canvas)
        self._labels: Sequence[Label] = ()
        self._around = QRectF()
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.field = QLineEdit(placeholderText=tr("Find a label, or name a new one"))
        self.field.setAccessibleName(tr("Find a label"))
        self.field.installEventFilter(self)
        self.field.textChanged.connect(self._fill)
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Labels"))
        self.list.setFlow(QListWidget.Flow.LeftToRight)
        self.list.setWrapping(True)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setItemDelegate(_Chips(self))
        self.list.itemClicked.connect(lambda item: self.chosen.emit(item.data(_LABEL).name))
        search = tool_button("search", tr("Find a label (Space)"), self.find_label)
        self._tools = QWidget()
        self._tools.setLayout(row(search, *extras, spacing=0))
        line = row(self.list, self._tools, spacing=4)
        line.setAlignment(self._tools, Qt.AlignmentFlag.AlignTop)
        self.setLayout(column(self.field, line, margin=_MARGIN, spacing=4))
        self.hide()

    @property
    def choice(self) -> str | None:
        item = self.list.currentItem()
        return item.data(_LABEL).name if item else None

    def offer(self, labels: Sequence[Label]) -> None:
        self._labels = labels
        self.field.setVisible(not labels)
        self.field.clear()
        self._fill()

    def place(self, around: QRectF | None) -> None:
        """Above the selection, where it hides only what has been read, or else below."""
        area = self.parentWidget().rect()  # type: ignore[union-attr]
        if around is None or not around.intersects(QRectF(area)):
            self.hide()
            return
        self._around = around
        above, below = around.top() - self.height(), around.bottom() + 2
        x = min(around.left() - 14, area.width() - self.width() - 14)
        self.move(
            round(max(2, x)),
            round(above if above >= 0 else min(below, area.height() - self.height())),
        )
        self.show()

    def find_label(self, typed: str = "") -> None:
        self.field.show()
        self.field.setText(typed)
        self._fill()
        self.field.setFocus()

    def step(self, by: int) -> None:
        if self.list.count():
            self.list.setCurrentRow((self.list.currentRow() + by) % self.list.count())

    def paintEvent(self, event: QPaintEvent) -> None:
        """A card with a soft shadow, painted here because a graphics effect is slow."""
        theme, box = colors(), QRectF(self.rect())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(0, 0, 0, 9))
            for radius in range(8 + _SHADOW, 8, -1):
                painter.drawRoundedRect(box, radius, radius)
                box.adjust(1, 1, -1, -1)
            painter.setPen(tinted(theme.muted, 0.45))
            painter.setBrush(QColor(theme.surface))
            painter.drawRoundedRect(box.adjusted(0.5, -0.5, -0.5, -1.5), 8, 8)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        key = Qt.Key(event.key())
        enter = key in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not (enter or key in _STEPS or key == Qt.Key.Key_Escape):
            return False
        event.accept()  # also as a ShortcutOverride: these keys are the picker's
        if event.type() == QEvent.Type.KeyPress:
            if key in _STEPS:
                self.step(_STEPS[key])
            elif not enter:
                self.left.emit()
            elif self.choice:
                self.chosen.emit(self.choice)
        return True

    def _fill(self) -> None:
        typed = self.field.text().strip()
        shown = [(label.name, label) for label in matching(self._labels, typed)]
        if typed and typed.casefold() not in (label.name.casefold() for label in self._labels):
            shown.append(
                (tr("New label: {name}", name=typed), Label(0, typed, colors().muted, "", ""))
            )
        self.list.clear()
        metrics = self.fontMetrics()
        height = metrics.height() + 12
        room = min(_WIDEST, self.parentWidget().width() - 30)  # type: ignore[union-attr]
        room -= self._tools.sizeHint().width() + 2 * _MARGIN + 8
        rows, x, widest = 1, 0, 0 if self.field.isHidden() else room
        for text, label in shown:
            item = QListWidgetItem(text, self.list)
            width = min(room, metrics.horizontalAdvance(text) + (40 if label.key else 24))
            item.setSizeHint(QSize(width, height))
            item.setData(_LABEL, label)
            item.setToolTip(tooltip(label.guideline))
            rows, x = (rows, x + width) if x + width <= room else (rows + 1, width)
            widest = max(widest, x)
        self.list.setCurrentRow(0)
        self.list.setFixedSize(widest + 2, min(rows, _ROWS) * height + 1)
        self.layout().activate()  # type: ignore[union-attr]  # or its size hint is the last list's
        self.adjustSize()
        if self.isVisible():
            self.place(self._around)


def tool_button(picture: str, title: str, run: Callable[[], object]) -> QPushButton:
    made = button("", run, "flat", picture)
    made.setAccessibleName(title)
    made.setToolTip(title)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    made.setFixedSize(30, 28)
    return made


class _Chips(QStyledItemDelegate):
    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        label: Label = index.data(_LABEL)
        color, box = shades(label.color, colors()), QRectF(option.rect).adjusted(2, 2, -2, -2)
        lit = option.state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_MouseOver)
        first = option.state & QStyle.StateFlag.State_Selected
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(color.solid, 1.6) if first else Qt.PenStyle.NoPen)
        painter.setBrush(color.fill if lit else color.faint)
        painter.drawRoundedRect(box, 5, 5)
        box.adjust(8, 0, -6, 0)
        if label.key:
            painter.setPen(QColor(colors().muted))
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, label.key.upper())
            box.adjust(16, 0, 0, 0)
        painter.setPen(color.ink)
        painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, index.data())

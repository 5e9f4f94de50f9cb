"""The canvas in which the user selects text, spans and suggestions."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter

from kinner.core.text.tokens import tokenize
from kinner.core.values import Sentence
from kinner.gui.canvas.block import PADDING, Mark
from kinner.gui.canvas.view import SentenceView
from kinner.gui.theme import colors, icon, tinted


class SpanCanvas(SentenceView):
    """It takes no text input, so an input method leaves its keys alone."""

    selection_changed = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(name, point_size=14.0, gutter=40.0)
        self.selection: tuple[int, int] | None = None  # in the current sentence
        self.mark: Mark | None = None  # the selected span or suggestion
        self._anchor = 0
        self.viewport().setCursor(Qt.CursorShape.IBeamCursor)
        self.current_changed.connect(lambda _: self.select(None))

    @property
    def sentence(self) -> Sentence | None:
        return self.sentences[self.current] if self.current >= 0 else None

    def select(self, selection: tuple[int, int] | None, mark: Mark | None = None) -> None:
        self.selection, self.mark = selection, mark
        self.viewport().update()
        self.selection_changed.emit()

    def select_mark(self, mark: Mark | None) -> None:
        self.select(mark and (mark.start, mark.end), mark)

    def point_of(self, index: int, position: int) -> QPointF:
        """The viewport point just inside the left edge of a character."""
        box = next(self.block(index).boxes(position, position + 1))
        return self.origin(index) + QPointF(box.left() + 1, box.center().y())

    def paint_under(self, painter: QPainter, index: int) -> None:
        if self.sentences[index].done:
            icon("check", colors().good).paint(painter, QRectF(-28, PADDING + 5, 16, 16).toRect())
        if index == self.current and self.selection:
            painter.setPen(QColor(colors().accent))
            painter.setBrush(tinted(colors().accent, 0.22))
            for box in self.block(index).boxes(*self.selection):
                painter.drawRoundedRect(box, 3, 3)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if self.sentence:
            point = event.position() - self.origin(self.current)
            self._anchor = self.block(self.current).position_at(point)
            self.select_mark(self.block(self.current).mark_at(point))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.sentence and event.buttons() & Qt.MouseButton.LeftButton:
            position = self.block(self.current).position_at(
                event.position() - self.origin(self.current)
            )
            low, high = sorted((self._anchor, position))
            touched = [(s, e) for s, e in tokenize(self.sentence.text) if s < high and low < e]
            if touched and low < high:
                self.select((touched[0][0], touched[-1][1]))

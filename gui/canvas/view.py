"""A scrolling list of sentences. Only those on screen are laid out."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from kinner.core.values import Sentence
from kinner.gui.canvas.block import PADDING, Block, Look
from kinner.gui.theme import colors, tinted

_RIGHT_MARGIN = 14


class SentenceView(QAbstractScrollArea):
    """Shows sentences of any documents, and lets the user pick one."""

    current_changed = Signal(int)
    activated = Signal(int)

    def __init__(self, name: str, point_size: float = 12.0, gutter: float = 12.0) -> None:
        super().__init__()
        self.sentences: list[Sentence] = []
        self.current = -1
        self.label_colors: Mapping[str, str] = {}
        self.gutter = gutter
        self._point_size = point_size
        self._blocks: dict[int, Block] = {}
        self._heights: list[float] = []
        self._tops: list[float] = [0.0]
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(24)

    def show_sentences(
        self, sentences: Sequence[Sentence], label_colors: Mapping[str, str]
    ) -> None:
        """If they are the same sentences as before, the view stays where it is."""
        old, self.sentences, self.label_colors = self.sentences, list(sentences), label_colors
        if [s.id for s in old] == [s.id for s in sentences]:
            self._blocks = {i: b for i, b in self._blocks.items() if b.sentence == sentences[i]}
        else:
            self.current = -1
            self._estimate()
            self.verticalScrollBar().setValue(0)
        self.viewport().update()

    def set_current(self, index: int) -> None:
        if not 0 <= index < len(self.sentences):
            return
        changed, self.current = index != self.current, index
        height, bar = self.block(index).height, self.verticalScrollBar()
        lowest = self._tops[index] + height - self.viewport().height()
        bar.setValue(round(min(max(bar.value(), lowest), self._tops[index])))
        self.viewport().update()
        if changed:
            self.current_changed.emit(index)

    def set_point_size(self, size: float) -> None:
        self._point_size = size
        self._estimate()

    def block(self, index: int) -> Block:
        if index not in self._blocks:
            block = self._blocks[index] = Block(self.sentences[index], self._look())
            if block.height != self._heights[index]:
                self._heights[index] = block.height
                self._measure()
        return self._blocks[index]

    def origin(self, index: int) -> QPointF:
        """Where a block's top left corner is in the viewport."""
        return QPointF(self.gutter, self._tops[index] - self.verticalScrollBar().value())

    def index_at(self, y: float) -> int:
        found = bisect_right(self._tops, y + self.verticalScrollBar().value()) - 1
        return max(0, min(found, len(self.sentences) - 1))

    def visible(self) -> Iterator[int]:
        for index in range(self.index_at(0), len(self.sentences)):
            if self.origin(index).y() > self.viewport().height():
                return
            self.block(index)
            yield index

    def paint_under(self, painter: QPainter, index: int) -> None:
        """For subclasses: paint in the block's coordinates, before its text."""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(event.rect(), QColor(colors().surface))
            for index in self.visible():
                block = self.block(index)
                painter.resetTransform()
                painter.translate(self.origin(index))
                if index == self.current:
                    band = QRectF(-self.gutter, 0, self.viewport().width(), block.height)
                    painter.fillRect(band, tinted(colors().accent, 0.07))
                    painter.fillRect(
                        QRectF(-self.gutter, 0, 3, block.height), QColor(colors().accent)
                    )
                self.paint_under(painter, index)
                block.paint(painter, self.label_colors)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.set_current(self.index_at(event.position().y()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.current >= 0:
            self.activated.emit(self.current)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._estimate()
        self._measure()

    def _look(self) -> Look:
        font = QFont(self.font())
        font.setPointSizeF(self._point_size)
        return Look(font, max(60, self.viewport().width() - self.gutter - _RIGHT_MARGIN))

    def _estimate(self) -> None:
        look = self._look()
        line = QFontMetricsF(look.font).height()
        across = look.width / (0.7 * line)
        self._blocks = {}
        self._heights = [2 * PADDING + line * (1 + len(s.text) // across) for s in self.sentences]
        self._measure()
        self.viewport().update()

    def _measure(self) -> None:
        self._tops = list(accumulate(self._heights, initial=0.0))
        bar, height = self.verticalScrollBar(), self.viewport().height()
        bar.setRange(0, max(0, round(self._tops[-1]) - height))
        bar.setPageStep(height)

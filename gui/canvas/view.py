"""A scrolling list of sentences. Only those on screen are read and laid out.

The scroll position is a sentence and a distance into it. So no height is needed of what is off
screen, and nothing on screen moves when a sentence above it grows.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from kinner.core.text.tokens import Token
from kinner.core.values import Sentence
from kinner.gui.canvas.arcs import Decor
from kinner.gui.canvas.block import Block, Look
from kinner.gui.canvas.origins import mark_text
from kinner.gui.canvas.painting import paint_block
from kinner.gui.common.theme import colors, tinted
from kinner.gui.common.widgets import tooltip

_RIGHT_MARGIN = 14
_STEPS = 128  # of the scroll bar, to a sentence
_KEPT_BLOCKS = 300
_WHEEL_PIXELS = 0.8  # to an eighth of a degree


class SentenceView(QAbstractScrollArea):
    """Shows sentences of any documents, and lets the user pick one."""

    current_changed = Signal(int)
    activated = Signal(int)
    scrolled = Signal()

    spare_lanes = 0
    look_ahead = 0.0  # the share of the view kept below the current sentence

    def __init__(self, name: str, point_size: float = 12.0, gutter: float = 12.0) -> None:
        super().__init__()
        self.sentences: Sequence[Sentence] = []
        self.current = -1
        self.label_colors: Mapping[str, str] = {}
        self.captions: Callable[[int], str] = lambda index: ""
        self.decor: Callable[[int], Decor] = lambda index: Decor()
        self.highlights: Callable[[str], list[Token]] = lambda text: []
        self.gutter, self.point_size = gutter, point_size
        self._top, self._into = 0, 0.0
        self._blocks: dict[int, Block] = {}
        self._look: Look | None = None
        self._moving_bar = False
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.verticalScrollBar().setSingleStep(_STEPS // 2)

    def show_sentences(
        self, sentences: Sequence[Sentence], label_colors: Mapping[str, str]
    ) -> None:
        """If they are the same sentences as before, the view stays where it is."""
        same = [s.id for s in self.sentences] == [s.id for s in sentences]
        self.label_colors = label_colors
        self.replace(list(sentences), 0 if same else None)

    def replace(self, sentences: Sequence[Sentence], shift: int | None) -> None:
        """`shift` is how far the sentences on screen have moved in the list; None starts afresh."""
        self.sentences = sentences
        if shift is None:
            self.current, self._top, self._into = -1, 0, 0.0
        else:
            self.current, self._top = self.current + shift, self._top + shift
        self.scroll_by(0)

    def set_current(self, index: int) -> None:
        if not 0 <= index < len(self.sentences):
            return
        changed, self.current = index != self.current, index
        self.reveal(index, 0, self.block(index).height, self.look_ahead)
        if changed:
            self.current_changed.emit(index)

    def set_point_size(self, size: float) -> None:
        self.point_size = size
        self._lay_out_again()

    def reveal(self, index: int, top: float, bottom: float, ahead: float = 0.0) -> None:
        """Scroll just enough to show this part of a block, or else its top."""
        height = self.viewport().height()
        shown = list(self.visible())
        if not shown or not shown[0] - 1 <= index <= shown[-1] + 1:
            self._top, self._into = index, -height / 4
        y = self.origin(index).y()
        self.scroll_by(min(max(0, y + bottom - height * (1 - ahead)), y + top))

    def scroll_by(self, pixels: float) -> None:
        self._top = max(0, min(self._top, len(self.sentences) - 1))
        self._into += round(pixels)
        self._normalize()
        end = self._place_at(self.viewport().height())
        if end >= len(self.sentences) > 0:
            last = len(self.sentences) - 1
            self._into -= self.viewport().height() - self.origin(last).y() - self.block(last).height
            self._normalize()
        self._move_bar(self._place_at(0), end)
        self.viewport().update()
        self.scrolled.emit()

    def shows_bio(self, index: int) -> bool:
        return False

    def block(self, index: int) -> Block:
        wanted = (
            self.sentences[index],
            self.captions(index),
            self.shows_bio(index),
            self.decor(index),
        )
        block = self._blocks.get(wanted[0].id)
        if block is None or (block.sentence, block.caption, block.bio, block.decor) != wanted:
            if len(self._blocks) > _KEPT_BLOCKS:
                del self._blocks[next(iter(self._blocks))]
            block = self._blocks[wanted[0].id] = Block(wanted[0], self.look, *wanted[1:])
        return block

    @property
    def look(self) -> Look:
        if self._look is None:
            font = QFont(self.font())
            font.setPointSizeF(self.point_size)
            self._look = Look(font, self._text_width(), self.spare_lanes)
        return self._look

    def origin(self, index: int) -> QPointF:
        """Where a block's top left corner is in the viewport. Ask only for one near the screen."""
        between = range(*sorted((self._top, index)))
        distance = sum(self.block(each).height for each in between)
        return QPointF(self.gutter, (distance if index > self._top else -distance) - self._into)

    def index_at(self, y: float) -> int:
        return max(0, min(int(self._place_at(y)), len(self.sentences) - 1))

    def visible(self) -> Iterator[int]:
        return (index for index, _, _ in self._on_screen(self.viewport().height()))

    def paint_under(self, painter: QPainter, index: int) -> None:
        """In the block's coordinates, before its text: here, a rule between two sentences."""
        if index:
            rule = QRectF(0, 0, self.block(index).look.width, 1)
            painter.fillRect(rule, tinted(colors().border, 0.55))

    def paint_over(self, painter: QPainter, index: int) -> None:
        """For subclasses: the same, after its text."""

    def paintEvent(self, event: QPaintEvent) -> None:
        area, theme = event.rect(), colors()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(area, QColor(theme.surface))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, block, y in self._on_screen(area.bottom() + 1):
                if y + block.height <= area.top():
                    continue
                painter.resetTransform()
                painter.translate(self.gutter, y)
                if index == self.current:
                    band = QRectF(-self.gutter, 0, self.viewport().width(), block.height)
                    painter.fillRect(band, tinted(theme.accent, 0.06))
                    band.setWidth(3)
                    painter.fillRect(band, QColor(theme.accent))
                self.paint_under(painter, index)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(255, 205, 0, 100))
                for found in self.highlights(block.sentence.text):
                    for box in block.boxes(*found):
                        painter.drawRoundedRect(box, 3, 3)
                paint_block(painter, block, self.label_colors, area.top() - y, area.bottom() - y)
                self.paint_over(painter, index)

    def viewportEvent(self, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and self.sentences):
            return super().viewportEvent(event)
        index = self.index_at(event.y())
        mark = self.block(index).mark_at(QPointF(event.pos()) - self.origin(index))
        text = mark_text(self.sentences[index], mark) if mark else ""
        QToolTip.showText(event.globalPos(), tooltip(text), self.viewport())
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.set_current(self.index_at(event.position().y()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.current >= 0:
            self.activated.emit(self.current)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.set_current(self.current + (1 if key == Qt.Key.Key_Down else -1))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.current >= 0:
            self.activated.emit(self.current)
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.scroll_by(-(event.pixelDelta().y() or event.angleDelta().y() * _WHEEL_PIXELS))

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        bar = self.verticalScrollBar()
        if self.sentences and not self._moving_bar:
            at_end = bar.value() == bar.maximum()
            place = len(self.sentences) - 1 / _STEPS if at_end else bar.value() / _STEPS
            self._top = int(place)
            self._into = round(place % 1 * self.block(self._top).height)
            self.scroll_by(0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._look and self._look.width != self._text_width():
            self._lay_out_again()
        else:
            self.scroll_by(0)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._lay_out_again()
        super().changeEvent(event)

    def _text_width(self) -> float:
        return max(60, self.viewport().width() - self.gutter - _RIGHT_MARGIN)

    def _lay_out_again(self) -> None:
        self._look, self._blocks = None, {}
        self.scroll_by(0)

    def _on_screen(self, bottom: float) -> Iterator[tuple[int, Block, float]]:
        y = -self._into
        for index in range(self._top, len(self.sentences)):
            if y >= bottom:
                return
            block = self.block(index)
            yield index, block, y
            y += block.height

    def _place_at(self, y: float) -> float:
        """How many sentences are above a height in the viewport, with a fraction."""
        for index, block, top in self._on_screen(max(y, 0) + 1):
            if y < top + block.height:
                return index + (y - top) / block.height
        return len(self.sentences)

    def _normalize(self) -> None:
        """Make the top sentence the one that the viewport's top edge crosses."""
        while self._into < 0 < self._top:
            self._top -= 1
            self._into += self.block(self._top).height
        while self._top < len(self.sentences) - 1 and self._into >= self.block(self._top).height:
            self._into -= self.block(self._top).height
            self._top += 1
        self._into = max(0.0, self._into)

    def _move_bar(self, first: float, end: float) -> None:
        bar = self.verticalScrollBar()
        if not bar.isSliderDown():
            self._moving_bar = True
            bar.setRange(0, round((len(self.sentences) - end + first) * _STEPS))
            bar.setPageStep(round((end - first) * _STEPS))
            bar.setValue(round(first * _STEPS))
            bar.setEnabled(bar.maximum() > 0)
            self._moving_bar = False

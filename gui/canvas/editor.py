"""The canvas in which the user selects text, spans and suggestions. It changes nothing itself."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent

from kinner.core.text.tokens import Token
from kinner.core.values import Sentence, Span
from kinner.gui.canvas import selecting
from kinner.gui.canvas.arc_painting import paint_runs
from kinner.gui.canvas.arcs import Arc
from kinner.gui.canvas.block import PADDING, Block, Cell, Chip, Mark
from kinner.gui.canvas.painting import paint_ring
from kinner.gui.canvas.selecting import Unit
from kinner.gui.canvas.view import SentenceView
from kinner.gui.common.theme import colors, icon, tinted

POINT_SIZE = 14.0
CHORD = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
_GRIP = 4  # pixels at a span's edge by which it is dragged
_STATE_X = -24  # the centre of a sentence's done mark


class _Drag(NamedTuple):
    anchor: int
    resizing: Mark | None = None
    word: Token | None = None  # begun with a double click on it


class SpanCanvas(SentenceView):
    """It takes no text input, so an input method leaves its keys alone."""

    selection_changed = Signal()
    resized = Signal()  # the edge of `mark` was dragged to that of `selection`
    swept = Signal()  # new text was selected with the mouse
    mark_activated = Signal()
    mark_dismissed = Signal()
    state_clicked = Signal()
    cell_clicked = Signal(Cell)
    zoom_wanted = Signal(int)

    spare_lanes = 1
    look_ahead = 0.3

    def __init__(self, name: str) -> None:
        super().__init__(name, point_size=POINT_SIZE, gutter=46.0)
        self.anchor = self.caret = 0  # in the current sentence
        self.mark: Mark | None = None  # the selected span or suggestion
        self.bio = False
        self.targets: dict[str, Token] = {}  # the letters shown under words, to jump to them
        self.stands_out: Callable[[Arc], bool] = lambda arc: False
        self.rubber_band: QLineF | None = None  # of a relation that is being dragged
        self._drag: _Drag | None = None
        self._by_mouse = False
        self._hovered: tuple[Block, Chip] | None = None
        self.viewport().setMouseTracking(True)
        self.current_changed.connect(self._enter_sentence)

    @property
    def sentence(self) -> Sentence | None:
        return self.sentences[self.current] if self.current >= 0 else None

    @property
    def selection(self) -> Token | None:
        low, high = sorted((self.anchor, self.caret))
        return (low, high) if low < high else None

    @property
    def dragging(self) -> bool:
        return self._drag is not None

    def select(self, selection: Token | None, mark: Mark | None = None) -> None:
        self.anchor, self.caret = selection or (self.caret, self.caret)
        self.mark, self.targets, self._by_mouse = mark, {}, self.dragging
        self.viewport().update()
        self.selection_changed.emit()

    def drop_drag(self) -> None:
        """End a drag without effect."""
        self._drag = None

    def select_mark(self, mark: Mark | None) -> None:
        self.select(mark and (mark.start, mark.end), mark)
        self.reveal_caret()

    def place_caret(self, position: int) -> None:
        self.select((position, position))

    def move_caret(self, unit: Unit, step: int, *, extend: bool = False) -> None:
        """Extending keeps `mark`, so that a span can be resized from the keyboard."""
        if not self.sentence:
            return
        anchor = self.anchor if extend else None
        to = selecting.stepped(unit(self.sentence.text), self.caret, step, anchor)
        if extend:
            self.select((self.anchor, to), self.mark if to != self.anchor else None)
        elif self.selection and unit is selecting.tokens:
            self.place_caret(self.selection[step > 0])
        else:
            self.place_caret(to)
        self.reveal_caret()

    def move_start(self, step: int) -> None:
        if self.sentence and self.selection:
            start, end = self.selection
            to = selecting.stepped(selecting.tokens(self.sentence.text), start, step, end)
            self.select((to if to < end else start, end), self.mark)

    def reveal_caret(self) -> None:
        if self.sentence:
            box = self.block(self.current).caret_box(self.caret)
            self.reveal(self.current, box.top() - 8, box.bottom() + box.height())

    def point_of(self, index: int, position: int) -> QPointF:
        """The viewport point just inside the left edge of a character."""
        box = next(self.block(index).boxes(position, position + 1))
        return self.origin(index) + QPointF(box.left() + 1, box.center().y())

    def selection_box(self) -> QRectF | None:
        """What the picker must stay clear of, in the viewport, if the selection is on screen.

        It comes close to a selection by mouse. Otherwise it leaves the whole sentence in sight.
        """
        if not self.selection or self.current not in self.visible():
            return None
        block = self.block(self.current)
        boxes = list(block.boxes(*self.selection))
        around = QRectF(boxes[0])
        around.setBottom(boxes[-1].bottom() + block.look.chip_height)
        if not self._by_mouse and block.height < self.viewport().height() / 2:
            around.setTop(PADDING)
            around.setBottom(block.height - PADDING)
        return around.translated(self.origin(self.current))

    def shows_bio(self, index: int) -> bool:
        return self.bio

    def paint_under(self, painter: QPainter, index: int) -> None:
        block = self.block(index)
        if index and self.sentences[index - 1].document_id != block.sentence.document_id:
            super().paint_under(painter, index)
        _paint_state(painter, block)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.rubber_band:
            with QPainter(self.viewport()) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(QColor(colors().accent), 2, Qt.PenStyle.DashLine))
                painter.drawLine(self.rubber_band)

    def paint_over(self, painter: QPainter, index: int) -> None:
        block, accent = self.block(index), QColor(colors().accent)
        if block.runs:
            top, height = -painter.transform().dy(), self.viewport().height()
            seen = [it for it in block.runs if it.foot >= top and it.name.top() <= top + height]
            paint_runs(painter, seen, self.stands_out)
        if self._hovered and self._hovered[0] is block:
            _paint_cross(painter, self._hovered[1].cross)
        if index != self.current:
            return
        if self.selection:
            painter.setPen(QPen(accent, 1.5))
            painter.setBrush(tinted(accent, 0.06 if self.mark else 0.18))
            boxes = list(block.boxes(*self.selection))
            for box in boxes:
                painter.drawRoundedRect(box, 3, 3)
            painter.setBrush(accent)
            for x, box in ((boxes[0].left(), boxes[0]), (boxes[-1].right(), boxes[-1])):
                if self.mark:
                    painter.drawRoundedRect(QRectF(x - 1.5, box.center().y() - 6, 3, 12), 1.5, 1.5)
        elif self.hasFocus():
            painter.fillRect(block.caret_box(self.caret).adjusted(-1, 2, 1, -2), accent)
        _paint_targets(painter, block, self.targets)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.sentences:
            return
        index, point = self._under(event.position())
        block, grip = self.block(index), self._grip(index, point)
        if index != self.current:  # without scrolling: the text must stay under the pointer
            self.current = index
            self.current_changed.emit(index)
        position, mark = block.position_at(point), block.mark_at(point)
        crossed = (
            self._crossed(block, point) if event.button() == Qt.MouseButton.LeftButton else None
        )
        if gone := (mark if event.button() == Qt.MouseButton.MiddleButton else crossed):
            self.select((gone.start, gone.end), gone)
            self.mark_dismissed.emit()
        elif event.button() != Qt.MouseButton.LeftButton:
            if not (self.selection and self.selection[0] <= position <= self.selection[1]):
                self.select((mark.start, mark.end) if mark else (position, position), mark)
        elif _on_ring(block, point):
            self.state_clicked.emit()
        elif cell := block.cell_at(point):
            self.cell_clicked.emit(cell)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._drag = _Drag(self.anchor)
            self.mouseMoveEvent(event)
        else:
            self._drag = grip or _Drag(position)
            mark = grip.resizing if grip else mark
            self.select((mark.start, mark.end) if mark else (position, position), mark)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._drag or not self.sentence:
            self._show_pointer(event.position())
            return
        anchor, resizing, word = self._drag
        text, block = self.sentence.text, self.block(self.current)
        position = block.position_at(event.position() - self.origin(self.current))
        if resizing:
            gripped = resizing.start + resizing.end - anchor
            if (position - anchor) * (gripped - anchor) <= 0:  # across it all: a new selection
                anchor, resizing = gripped, None
        exact = event.modifiers() & CHORD  # some desktops keep Alt for moving windows
        unit = selecting.words if word else selecting.characters if exact else selecting.tokens
        ends = (min(word[0], position), max(word[1], position)) if word else (anchor, position)
        selection = selecting.snapped(unit(text), *ends)
        if selection and resizing:  # the other edge stays, also inside a word
            selection = (anchor, selection[1]) if position > anchor else (selection[0], anchor)
        if selection or not self.mark:
            self.select(selection or (anchor, anchor), resizing)
        y = event.position().y()
        self.scroll_by((y - min(max(y, 0), self.viewport().height())) / 2)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, self._drag = self._drag, None
        if drag and drag.resizing and self.mark and self.selection != self.mark[:2]:
            self.resized.emit()
        elif drag:
            self.selection_changed.emit()
            if self.selection and not self.mark:
                self.swept.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        index, point = self._under(event.position()) if self.sentences else (-1, QPointF())
        if not self.sentence or index != self.current or point.x() < 0:
            return
        if self.mark and not isinstance(self.mark, Span):
            self.mark_activated.emit()
            return
        at = self.block(index).position_at(point, on_character=True)
        if word := selecting.snapped(selecting.words(self.sentence.text), at, at + 1):
            self._drag = _Drag(word[0], word=word)
            self.select(word, next((s for s in self.sentence.spans if s[:2] == word), None))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().wheelEvent(event)
        elif turn := event.angleDelta().y():
            self.zoom_wanted.emit(1 if turn > 0 else -1)

    def _enter_sentence(self, index: int) -> None:
        self.setAccessibleDescription(self.sentences[index].text)
        self.place_caret(0)

    def _under(self, point: QPointF) -> tuple[int, QPointF]:
        index = self.index_at(point.y())
        return index, point - self.origin(index)

    def _grip(self, index: int, point: QPointF) -> _Drag | None:
        """Other marks are gripped only from inside, so that a selection can begin next to one."""
        row = self.block(index).row_at(point.y())
        selected = self.mark if index == self.current else None
        for mark, box, _ in sorted(row.bars, key=lambda bar: bar.mark != selected):
            outside = _GRIP if mark == selected else 0
            reach = box.adjusted(-outside, 0, outside, 0)
            if reach.contains(point):
                if mark.start >= row.start and point.x() < box.left() + _GRIP:
                    return _Drag(mark.end, mark)
                if mark.end <= row.end and point.x() > box.right() - _GRIP:
                    return _Drag(mark.start, mark)
        return None

    def _crossed(self, block: Block, point: QPointF) -> Mark | None:
        """The mark whose cross, which shows beside a chip under the pointer, is at `point`."""
        if self._hovered and self._hovered[0] is block and self._hovered[1].cross.contains(point):
            return self._hovered[1].mark
        return None

    def _show_pointer(self, position: QPointF) -> None:
        if not self.sentences:
            return
        index, point = self._under(position)
        block, shape = self.block(index), Qt.CursorShape.IBeamCursor
        if not self._crossed(block, point):
            chips = (it for it in block.row_at(point.y()).chips if it.box.contains(point))
            self._hover(next(((block, chip) for chip in chips), None))
        if self._hovered or _on_ring(block, point) or block.cell_at(point):
            shape = Qt.CursorShape.PointingHandCursor
        elif self._grip(index, point):
            shape = Qt.CursorShape.SizeHorCursor
        self.viewport().setCursor(shape)

    def _hover(self, hovered: tuple[Block, Chip] | None) -> None:
        if hovered != self._hovered:
            self._hovered = hovered
            self.viewport().update()


def _on_ring(block: Block, point: QPointF) -> bool:
    return point.x() < _STATE_X / 2 and point.y() < block.caret_box(0).bottom() + 4


def _paint_cross(painter: QPainter, box: QRectF) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colors().muted))
    painter.drawRoundedRect(box.adjusted(1, 0, 0, 0), 3, 3)
    icon("close", colors().surface).paint(painter, box.adjusted(3, 2, -2, -2).toRect())


def _paint_state(painter: QPainter, block: Block) -> None:
    """An empty ring, a half-filled one or a tick: untouched, started, done."""
    sentence, theme = block.sentence, colors()
    ring = QRectF(0, 0, 15, 15)
    ring.moveCenter(QPointF(_STATE_X, block.caret_box(0).center().y()))
    share = 1 if sentence.done else 0.5 if sentence.spans else 0
    settled = theme.warning if sentence.unknown else theme.good
    paint_ring(painter, ring, share, settled if sentence.done else theme.muted)
    if block.decor.done:  # a small arc over the ring
        painter.setPen(QPen(QColor(theme.good), 1.6, c=Qt.PenCapStyle.RoundCap))
        painter.drawArc(ring.adjusted(-4, -4, 4, 4), 40 * 16, 100 * 16)
    if sentence.note is not None:
        icon("flag", theme.warning).paint(painter, ring.translated(0, 20).toRect())


def _paint_targets(painter: QPainter, block: Block, targets: dict[str, Token]) -> None:
    theme = colors()
    font = painter.font()
    font.setBold(True)
    painter.setFont(font)
    for letter, word in targets.items():
        box = next(block.boxes(*word))
        key = QRectF(box.left() + 1, box.bottom(), max(box.width() - 2, 12), block.look.chip_height)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.border))
        painter.drawRoundedRect(key, 3, 3)
        painter.setPen(theme.text)
        painter.drawText(key, Qt.AlignmentFlag.AlignCenter, letter)

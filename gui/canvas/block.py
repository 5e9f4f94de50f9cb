"""One sentence laid out: wrapped lines, with lanes of label chips under each."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QTextLayout, QTextLine

from kinner.core.values import Sentence, Span, Suggestion
from kinner.gui.canvas.positions import Positions, displayed
from kinner.gui.theme import colors, ink, tinted

Mark = Span | Suggestion
PADDING = 8.0
_OTHER_COLOR = "#8a93a3"


class Chip(NamedTuple):
    mark: Mark
    text: str
    box: QRectF


class Bar(NamedTuple):
    mark: Mark
    text_box: QRectF
    y: float


@dataclass(frozen=True)
class Look:
    font: QFont
    width: float

    @property
    def chip_font(self) -> QFont:
        font = QFont(self.font)
        font.setPointSizeF(max(7.5, self.font.pointSizeF() * 0.62))
        return font


class Block:
    """Coordinates count from the block's top left corner."""

    def __init__(self, sentence: Sentence, look: Look) -> None:
        self.sentence, self._look = sentence, look
        self.chips: list[Chip] = []
        self._bars: list[Bar] = []
        self._positions = Positions(sentence.text)
        self._layout = QTextLayout(displayed(sentence.text), look.font)
        self._layout.setCacheEnabled(True)
        option = self._layout.textOption()
        option.setWrapMode(option.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self._layout.setTextOption(option)
        self._lines: list[QTextLine] = []
        self._layout.beginLayout()
        while (line := self._layout.createLine()).isValid():
            line.setLineWidth(look.width)
            self._lines.append(line)
        self._layout.endLayout()
        y = PADDING
        marks: list[Mark] = [*sentence.spans, *sentence.suggestions]
        marks.sort(key=lambda mark: (mark.end - mark.start, mark.start))
        for line in self._lines:
            line.setPosition(QPointF(0, y))
            y = self._stack(line, marks)
        self.height = y + PADDING

    def boxes(self, start: int, end: int) -> Iterator[QRectF]:
        return filter(None, (self._box(line, start, end) for line in self._lines))

    def position_at(self, point: QPointF, *, on_character: bool = False) -> int:
        line = next((it for it in reversed(self._lines) if it.y() <= point.y()), self._lines[0])
        mode = QTextLine.CursorPosition
        how = mode.CursorOnCharacter if on_character else mode.CursorBetweenCharacters
        return self._positions.from_qt(line.xToCursor(point.x(), how))

    def mark_at(self, point: QPointF) -> Mark | None:
        """A chip's mark, or else the shortest one over that text."""
        boxes = [(c.mark, c.box) for c in self.chips] + [(b.mark, b.text_box) for b in self._bars]
        return next((mark for mark, box in boxes if box.contains(point)), None)

    def paint(self, painter: QPainter, label_colors: Mapping[str, str]) -> None:
        for mark, box, y in self._bars:
            color = label_colors.get(mark.label, _OTHER_COLOR)
            own = isinstance(mark, Span)
            painter.setPen(Qt.PenStyle.NoPen if own else _dashes(color))
            painter.setBrush(tinted(color, 0.22 if own else 0.05))
            painter.drawRoundedRect(box.adjusted(0.5, 0, -0.5, 0), 3, 3)
            if own:
                painter.fillRect(QRectF(box.left() + 1, y, box.width() - 2, 2), QColor(color))
        painter.setPen(QColor(colors().text))
        self._layout.draw(painter, QPointF())
        painter.setFont(self._look.chip_font)
        for mark, text, box in self.chips:
            color = label_colors.get(mark.label, _OTHER_COLOR)
            if isinstance(mark, Span):
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(tinted(color, 0.22))
                painter.drawRoundedRect(box, 3, 3)
            painter.setPen(ink(color))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    def _box(self, line: QTextLine, start: int, end: int) -> QRectF | None:
        first = max(self._positions.to_qt(start), line.textStart())
        last = min(self._positions.to_qt(end), line.textStart() + line.textLength())
        if first >= last:
            return None
        left, right = sorted(line.cursorToX(unit)[0] for unit in (first, last))  # type: ignore[index]
        return QRectF(left, line.y(), right - left, line.height())

    def _stack(self, line: QTextLine, marks: list[Mark]) -> float:
        """Give each mark on the line the first lane with room. Returns the next line's y."""
        metrics = QFontMetricsF(self._look.chip_font)
        top, lane_height = line.y() + line.height(), metrics.height() + 4
        lanes: list[list[tuple[float, float]]] = []
        for mark in marks:
            if not (box := self._box(line, mark.start, mark.end)):
                continue
            text = ""
            if self._positions.to_qt(mark.start) >= line.textStart():
                text = metrics.elidedText(self._caption(mark), Qt.TextElideMode.ElideMiddle, 180)
            width = metrics.horizontalAdvance(text) + 8 if text else 0
            x = max(0, min(box.left() + 1, self._look.width - width))
            left, right = min(x, box.left() + 1), max(x + width, box.right() - 1)
            free = (all(right <= a or b <= left for a, b in lane) for lane in lanes)
            lane = next((number for number, fits in enumerate(free) if fits), len(lanes))
            if lane == len(lanes):
                lanes.append([])
            lanes[lane].append((left, right))
            y = top + lane * lane_height
            self._bars.append(Bar(mark, box, y - 1))
            if text:
                self.chips.append(Chip(mark, text, QRectF(x, y + 2, width, metrics.height())))
        return top + len(lanes) * lane_height + 2

    def _caption(self, mark: Mark) -> str:
        if isinstance(mark, Span):
            return mark.label + (" ?" if mark in self.sentence.unchecked else "")
        return mark.label if mark.confidence is None else f"{mark.label} {mark.confidence:.0%}"


def _dashes(color: str) -> QPen:
    return QPen(QColor(color), 1.2, Qt.PenStyle.DashLine)

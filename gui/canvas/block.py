"""One sentence laid out: wrapped lines, with lanes of label chips under each."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontInfo, QFontMetricsF, QTextLayout, QTextLine

from kinner.core.text.tokens import Token, bio_tags, tokenize
from kinner.core.values import Sentence, Span, Suggestion
from kinner.gui.canvas.arcs import Decor, Run, free_lane, route, stack
from kinner.gui.canvas.positions import Positions, unwrapped

Mark = Span | Suggestion
PADDING = 8.0
_WIDEST_CHIP = 180
_PLAIN = Decor()


class Chip(NamedTuple):
    mark: Mark
    text: str
    box: QRectF

    @property
    def cross(self) -> QRectF:
        """The button beside it that deletes or rejects its mark."""
        return QRectF(self.box.right(), self.box.top(), self.box.height(), self.box.height())


class Bar(NamedTuple):
    """The part of a mark that is on one line."""

    mark: Mark
    box: QRectF  # around the text
    y: float  # the top of its lane


class Cell(NamedTuple):
    token: Token
    tag: str
    box: QRectF


@dataclass
class Row:
    """A line of text with what hangs under it."""

    line: QTextLine
    start: int
    end: int
    top: float = 0.0
    bars: list[Bar] = field(default_factory=list)
    bridges: list[Bar] = field(default_factory=list)  # under the gaps between fragments
    chips: list[Chip] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)


@dataclass(frozen=True)
class Look:
    font: QFont
    width: float
    spare_lanes: int = 0  # kept free, so that a new span moves no text from under the pointer

    @cached_property
    def small_font(self) -> QFont:
        font = QFont(self.font)
        font.setPointSizeF(max(8.0, self.font.pointSizeF() * 0.62))
        return font

    @cached_property
    def small(self) -> QFontMetricsF:
        return QFontMetricsF(self.small_font)

    @cached_property
    def chip_height(self) -> float:
        return round(QFontInfo(self.small_font).pixelSize() * 1.45)


class Block:
    """Coordinates count from the block's top left corner."""

    def __init__(
        self,
        sentence: Sentence,
        look: Look,
        caption: str = "",
        bio: bool = False,
        decor: Decor = _PLAIN,
    ):
        self.decor, self._fragments = decor, dict(decor.fragments)
        self._attributes = dict(decor.attributes)
        self.sentence, self.look, self.caption, self.bio = sentence, look, caption, bio
        self._positions = Positions(sentence.text)
        self._layout = QTextLayout(unwrapped(sentence.text), look.font)
        self.rows = self._wrap()
        self._starts = [row.start for row in self.rows]
        marks: list[Mark] = [*sentence.spans, *sentence.suggestions]
        on_row: list[list[Mark]] = [[] for _ in self.rows]
        for mark in sorted(marks, key=lambda mark: (mark.end - mark.start, mark.start)):
            for number in self._row_numbers(mark.start, mark.end):
                on_row[number].append(mark)
        y = PADDING + (look.chip_height + 2 if caption else 0)
        above = (
            route(decor.arcs, self._place, look.small.horizontalAdvance, look.width)
            if decor.arcs
            else {}
        )
        self.runs: list[Run] = [run for runs in above.values() for run in runs]
        for number, (row, its_marks) in enumerate(zip(self.rows, on_row, strict=True)):
            if number in above:
                y = stack(above[number], y, look.chip_height + 2)
            row.top = y
            row.line.setPosition(QPointF(0, y))
            y = self._stack(row, its_marks, y + round(row.line.height()))
        if bio:
            self._lay_tags()
        self.note_top = y
        spare = PADDING / 2 if look.spare_lanes else PADDING
        self.height = y + spare + (look.chip_height + 6 if sentence.note else 0)

    @cached_property
    def tokens(self) -> list[Token]:
        return tokenize(self.sentence.text, self.sentence.spans)

    @property
    def chips(self) -> list[Chip]:
        return [chip for row in self.rows for chip in row.chips]

    @property
    def cells(self) -> list[Cell]:
        """The BIO row."""
        return [cell for row in self.rows for cell in row.cells]

    def rows_between(self, top: float, bottom: float) -> list[Row]:
        first, last = (bisect_right(self.rows, y, key=lambda row: row.top) for y in (top, bottom))
        return self.rows[max(0, first - 1) : max(1, last)]

    def row_at(self, y: float) -> Row:
        return self.rows_between(y, y)[0]

    def boxes(self, start: int, end: int) -> Iterator[QRectF]:
        return (self._box(self.rows[n], start, end) for n in self._row_numbers(start, end))

    def caret_box(self, position: int) -> QRectF:
        return self._box(self.rows[bisect_right(self._starts, position) - 1], position, position)

    def position_at(self, point: QPointF, *, on_character: bool = False) -> int:
        mode = QTextLine.CursorPosition
        how = mode.CursorOnCharacter if on_character else mode.CursorBetweenCharacters
        return self._positions.from_qt(self.row_at(point.y()).line.xToCursor(point.x(), how))

    def mark_at(self, point: QPointF) -> Mark | None:
        """A chip's mark, or else the shortest one over that text."""
        row = self.row_at(point.y())
        parts: list[Chip | Bar] = [*row.chips, *row.bars]
        return next((part.mark for part in parts if part.box.contains(point)), None)

    def cell_at(self, point: QPointF) -> Cell | None:
        return next((it for it in self.row_at(point.y()).cells if it.box.contains(point)), None)

    def _wrap(self) -> list[Row]:
        layout, rows = self._layout, []
        layout.setCacheEnabled(True)
        option = layout.textOption()
        option.setWrapMode(option.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(self.look.width)
            first, from_qt = line.textStart(), self._positions.from_qt
            rows.append(Row(line, from_qt(first), from_qt(first + line.textLength())))
        layout.endLayout()
        return rows

    def _row_numbers(self, start: int, end: int) -> range:
        return range(bisect_right(self._starts, start) - 1, bisect_left(self._starts, end))

    def _box(self, row: Row, start: int, end: int) -> QRectF:
        units = map(self._positions.to_qt, (max(start, row.start), min(end, row.end)))
        left, right = sorted(row.line.cursorToX(unit)[0] for unit in units)  # type: ignore[index]
        return QRectF(left, row.top, right - left, round(row.line.height()))

    def _place(self, span: Span) -> tuple[int, QRectF]:
        """The first row of a span, and the box of its first fragment there."""
        number = self._row_numbers(span.start, span.end).start
        return number, self._box(self.rows[number], *self._fragments.get(span, [span[:2]])[0])

    def _stack(self, row: Row, marks: list[Mark], top: float) -> float:
        """Give each mark on the row the first lane with room. Returns the next row's top."""
        look = self.look
        lane_height = look.chip_height + 3
        top += lane_height if self.bio else 0
        lanes: list[list[tuple[float, float]]] = [[] for _ in range(look.spare_lanes)]
        for mark in marks:
            box = self._box(row, mark.start, mark.end)
            text = self._chip_text(mark) if mark.start >= row.start else ""
            width = look.small.horizontalAdvance(text) + 8 if text else 0
            x = max(0, min(box.left() + 0.5, look.width - width))
            left, right = min(x, box.left() + 0.5), max(x + width + 1, box.right() - 0.5)
            y = top + free_lane(lanes, left, right) * lane_height
            if isinstance(mark, Span) and mark in self._fragments:
                parts = (
                    it for it in self._fragments[mark] if it[0] < row.end and it[1] > row.start
                )
                row.bars += (Bar(mark, self._box(row, *it), y) for it in parts)
                row.bridges.append(Bar(mark, box, y))
            else:
                row.bars.append(Bar(mark, box, y))
            if text:
                row.chips.append(Chip(mark, text, QRectF(x, y, width, look.chip_height)))
        return top + len(lanes) * lane_height + 2

    def _lay_tags(self) -> None:
        for token, tag in zip(self.tokens, bio_tags(self.tokens, self.sentence.spans), strict=True):
            row = self.rows[self._row_numbers(*token).start]
            box = self._box(row, *token)
            width = max(box.width() - 2, 8)
            cell = QRectF(
                box.center().x() - width / 2, box.bottom() + 1, width, self.look.chip_height
            )
            row.cells.append(Cell(token, tag, cell))

    def _chip_text(self, mark: Mark) -> str:
        name = self.look.small.elidedText(mark.label, Qt.TextElideMode.ElideMiddle, _WIDEST_CHIP)
        if isinstance(mark, Span):
            if values := self._attributes.get(mark):
                name += " · " + self.look.small.elidedText(
                    values, Qt.TextElideMode.ElideRight, _WIDEST_CHIP
                )
            return name + (" ?" if mark in self.sentence.unchecked else "")
        return name if mark.confidence is None else f"{name} {mark.confidence:.0%}"

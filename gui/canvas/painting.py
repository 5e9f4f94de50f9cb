"""How a block looks. Spans are filled and suggestions outlined, so colour is not the only sign."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from kinner.core.values import Span
from kinner.gui.canvas.block import PADDING, Block, Row
from kinner.gui.canvas.positions import displayed
from kinner.gui.common.theme import Colors, colors, ink, tinted

_OTHER_COLOR = "#8a93a3"
_CENTER = Qt.AlignmentFlag.AlignCenter


class Shades(NamedTuple):
    solid: QColor
    fill: QColor
    faint: QColor
    ink: QColor
    dashes: QPen


@cache
def shades(color: str, theme: Colors) -> Shades:
    """`theme` only keys the cache."""
    dashes = QPen(QColor(color), 1, Qt.PenStyle.DashLine)
    return Shades(QColor(color), tinted(color, 0.24), tinted(color, 0.06), ink(color), dashes)


def paint_block(
    painter: QPainter, block: Block, label_colors: Mapping[str, str], top: float, bottom: float
) -> None:
    """Only the rows between `top` and `bottom` are painted."""
    theme, rows = colors(), block.rows_between(top, bottom)

    def of(label: str) -> Shades:
        return shades(label_colors.get(label, _OTHER_COLOR), theme)

    painter.setFont(block.look.small_font)
    for row in rows:
        for mark, box, y in row.bridges:
            painter.setPen(of(mark.label).dashes)
            painter.drawLine(QPointF(box.left(), y - 0.5), QPointF(box.right(), y - 0.5))
        for mark, box, y in row.bars:
            _paint_bar(painter, of(mark.label), isinstance(mark, Span), box, y)
        for mark, text, box in row.chips:
            if isinstance(mark, Span):
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(of(mark.label).fill)
                painter.drawRoundedRect(box, 3, 3)
            painter.setPen(of(mark.label).ink)
            painter.drawText(box, _CENTER, text)
        _paint_cells(painter, block, row, label_colors, theme)
        painter.setPen(theme.text)
        row.line.draw(painter, QPointF())
    _paint_remark(painter, block, block.caption, PADDING, theme.muted)
    _paint_remark(painter, block, block.sentence.note or "", block.note_top, theme.warning)


def paint_ring(painter: QPainter, box: QRectF, share: float, color: str) -> None:
    """Progress: a ring that fills like a clock, and gets a tick when it is full."""
    theme, full = colors(), share >= 1
    painter.setPen(QPen(QColor(color) if full else tinted(theme.muted, 0.5), 1.3))
    painter.setBrush(QColor(color) if full else Qt.BrushStyle.NoBrush)
    painter.drawEllipse(box)
    if full:
        painter.setPen(QPen(QColor(theme.surface), 1.6, c=Qt.PenCapStyle.RoundCap))
        tick = ((-0.22, 0.02), (-0.06, 0.19), (0.23, -0.16))
        painter.drawPolyline([box.center() + QPointF(*at) * box.width() for at in tick])
    elif share:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(tinted(color, 0.75))
        painter.drawPie(box, 90 * 16, -round(share * 360 * 16))


def _paint_bar(painter: QPainter, color: Shades, own: bool, box: QRectF, y: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen if own else color.dashes)
    painter.setBrush(color.fill if own else color.faint)
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 3, 3)
    if own:
        painter.fillRect(QRectF(box.left() + 0.5, y - 2, box.width() - 1, 2), color.solid)
    elif y > box.bottom():
        painter.drawLine(QPointF(box.left(), y - 0.5), QPointF(box.right(), y - 0.5))


def _paint_cells(
    painter: QPainter, block: Block, row: Row, label_colors: Mapping[str, str], theme: Colors
) -> None:
    """Unmarked text is `O` only once its sentence is done; until then it shows as a dot."""
    for _, tag, box in row.cells:
        color = shades(label_colors.get(tag[2:], _OTHER_COLOR), theme)
        painter.fillRect(box.adjusted(0, 0, 0, -1), color.faint if tag == "O" else color.fill)
        painter.setPen(theme.muted if tag == "O" else color.ink)
        text = tag if block.look.small.horizontalAdvance(tag) < box.width() else tag[0]
        painter.drawText(box, _CENTER, "·" if tag == "O" and not block.sentence.done else text)


def _paint_remark(painter: QPainter, block: Block, text: str, y: float, color: str) -> None:
    if text:
        look = block.look
        painter.setPen(color)
        shown = look.small.elidedText(displayed(text), Qt.TextElideMode.ElideRight, look.width)
        painter.drawText(QPointF(0, y + look.small.ascent()), shown)

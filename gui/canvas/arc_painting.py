"""How relations look: a line in its type's colour, which is dashed for a suggestion."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from kinner.gui.canvas.arcs import Arc, Run
from kinner.gui.canvas.painting import shades
from kinner.gui.common.theme import colors

_DIMMED = 0.3
_ARROW = (QPointF(-3, -5), QPointF(3, -5), QPointF(0, 1))


def paint_runs(painter: QPainter, runs: Sequence[Run], wanted: Callable[[Arc], bool]) -> None:
    """If any arc is `wanted`, all others fade."""
    theme = colors()
    chosen = [[it for it in run.arcs if wanted(it) and _lands(it, run)] for run in runs]
    if narrowed := any(chosen):
        painter.setOpacity(_DIMMED)
        for run in runs:
            _paint_line(painter, run, run.arcs, 1)
        for run in runs:
            _paint_name(painter, run, theme.surface)
        painter.setOpacity(1)
    shown = [
        (run, own if narrowed else run.arcs)
        for run, own in zip(runs, chosen, strict=True)
        if own or not narrowed
    ]
    for run, own in shown:
        _paint_line(painter, run, own, 2 if narrowed else 1)
    for run, _ in shown:  # last, so that no line crosses a name
        _paint_name(painter, run, theme.surface)


def _lands(arc: Arc, run: Run) -> bool:
    return any(it.span in (arc.head, arc.tail) for it in run.drops)


def _paint_line(painter: QPainter, run: Run, arcs: Sequence[Arc], thickness: int) -> None:
    first, y = run.arcs[0], round(run.name.center().y()) + 0.5
    color = shades(first.color, colors()).solid
    ends = {(end, bool(at)) for it in arcs for at, end in enumerate((it.head, it.tail))}
    drops = [it for it in run.drops if (it.span, it.is_tail) in ends]
    style = Qt.PenStyle.DashLine if first.suggested else Qt.PenStyle.SolidLine
    painter.setPen(QPen(color, thickness, style))
    lines = [QLineF(it.x, y, it.x, run.foot - 1) for it in drops]
    painter.drawLines([QLineF(run.left, y, run.right, y), *lines])
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(color)
    for drop in drops:
        if drop.is_tail and first.directed:
            painter.drawPolygon([QPointF(drop.x, run.foot) + corner for corner in _ARROW])


def _paint_name(painter: QPainter, run: Run, ground: str) -> None:
    first = run.arcs[0]
    color = shades(first.color, colors())
    painter.setPen(color.dashes if first.suggested else QPen(color.solid))
    painter.setBrush(QColor(ground))
    painter.drawRoundedRect(run.name.adjusted(0.5, 0.5, -0.5, -0.5), 3, 3)
    painter.setPen(color.ink)
    painter.drawText(run.name, Qt.AlignmentFlag.AlignCenter, first.text)

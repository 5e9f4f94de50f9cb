"""A small chart of an entity's mentions over time."""

from collections.abc import Mapping
from datetime import date

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from kinner.gui.common.i18n import tr
from kinner.gui.common.theme import colors

_MOST_BARS = 62
_STEPS = (1, 7, 30, 91, 365)  # days to a bar
_BARS_HEIGHT = 30


class MentionChart(QWidget):
    """It spans all the project's dates, so that the charts of two entities can be compared."""

    def __init__(self) -> None:
        super().__init__()
        self.bars: list[int] = []
        self._words = ("", "", "")
        self.setAccessibleName(tr("Mentions over time"))
        self.setFixedHeight(_BARS_HEIGHT + self.fontMetrics().height() + 3)

    def show_counts(self, by_day: Mapping[date, int], first: date, last: date) -> None:
        days = (last - first).days + 1
        step = next((it for it in _STEPS if days <= it * _MOST_BARS), days // _MOST_BARS + 1)
        self.bars = [0] * -(-days // step)
        for day, count in by_day.items():
            self.bars[(day - first).days // step] += count
        peak = tr("At most {count:,} in {days:,} days", count=max(self.bars), days=step)
        peak = tr("At most {count:,} a day", count=max(self.bars)) if step == 1 else peak
        self._words = (str(first), peak, str(last))
        self.setAccessibleDescription(peak)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, width, align = colors(), self.width() / max(len(self.bars), 1), Qt.AlignmentFlag
        peak = max([1, *self.bars])
        with QPainter(self) as painter:
            painter.fillRect(0, _BARS_HEIGHT, self.width(), 1, QColor(theme.border))
            for number, count in enumerate(self.bars):
                height = count and max(2, _BARS_HEIGHT * count / peak)
                bar = QRectF(number * width + 1, _BARS_HEIGHT - height, width - 2, height)
                painter.fillRect(bar, QColor(theme.accent))
            painter.setPen(theme.muted)
            sides = (align.AlignLeft, align.AlignHCenter, align.AlignRight)
            for text, side in zip(self._words, sides, strict=True):
                painter.drawText(self.rect(), side | align.AlignBottom, text)

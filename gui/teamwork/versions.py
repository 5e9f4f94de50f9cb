"""Each person's version of a disputed sentence, side by side."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QFrame, QGridLayout, QSizePolicy, QWidget

from kinner.core.teamwork.merging import Difference, Stretch
from kinner.core.values import Sentence
from kinner.gui.canvas.view import SentenceView
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.theme import colors
from kinner.gui.common.widgets import button, column, row, text_label

KEYS = "123456789"
_IN_A_ROW = 4


class VersionView(SentenceView):
    """One version of a sentence, with a frame around the disputed text."""

    def __init__(self) -> None:
        super().__init__("", point_size=13.0)
        self._stretch = Stretch(0, 0)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_version(self, sentence: Sentence, stretch: Stretch, context: Context) -> None:
        self._stretch = stretch
        self.show_sentences([replace(sentence, suggestions=())], context.label_colors)
        top = next((box.top() for box in self.block(0).boxes(*stretch)), 0)
        self.verticalScrollBar().setValue(round(top - self.viewport().height() / 2))

    def paint_under(self, painter: QPainter, index: int) -> None:
        painter.setPen(QPen(QColor(colors().text), 1.6))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for box in self.block(index).boxes(*self._stretch):
            painter.drawRoundedRect(box.adjusted(-1, -2, 1, 2), 4, 4)


class VersionCard(QFrame):
    def __init__(self, number: int, take: Callable[[int], None]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.title, self.view = text_label(role="heading"), VersionView()
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.badge = text_label(tr("Majority"), "muted")
        words = tr("Take this") if number else tr("Keep mine")
        keyed = tr("{action} ({key})", action=words, key=number + 1)
        self.take = button(keyed if number < len(KEYS) else words, partial(take, number))
        top = row(self.title, self.badge)
        top.setStretch(0, 1)
        self.setLayout(column(top, self.view, self.take, margin=10))


class Versions(QWidget):
    def __init__(self, context: Context, take: Callable[[int], None]) -> None:
        super().__init__()
        self._context, self._take = context, take
        self.cards: list[VersionCard] = []  # the user's is the first
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)

    def show_difference(self, difference: Difference) -> None:
        versions = [(tr("Yours"), difference.mine), *difference.theirs.items()]
        for number in range(len(self.cards), len(versions)):
            self.cards.append(VersionCard(number, self._take))
            self._grid.addWidget(self.cards[-1], *divmod(number, _IN_A_ROW))
        for number, card in enumerate(self.cards):
            card.setVisible(number < len(versions))
        self._grid.activate()  # each view scrolls to the frame, so it must have its size
        majority = difference.majority
        for card, (name, sentence), spans in zip(
            self.cards, versions, difference.choices, strict=False
        ):
            card.title.setText(name)
            card.badge.setVisible(majority is not None and majority.spans == spans)
            card.view.setAccessibleName(name)
            card.view.show_version(sentence, difference.stretch, self._context)

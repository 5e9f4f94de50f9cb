import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from kinner.storage.reading import iter_sentences

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class Desk:
    """A user's hands on the Annotate page."""

    def __init__(self, window):
        self.page = window.workspace.show_page("annotate")
        self.canvas, self.picker = self.page.canvas, self.page.labeller.picker
        self.project = window.workspace.context.project

    def press(self, *keys):
        for key in keys:
            QApplication.processEvents()
            chord = QKeySequence(key)[0]
            QTest.keyClick(QApplication.focusWidget(), chord.key(), chord.keyboardModifiers())
        QApplication.processEvents()

    def type(self, text):
        for letter in text:
            QTest.keyClicks(QApplication.focusWidget(), letter)

    def edge(self, index, position):
        box = self.canvas.block(index).caret_box(position)
        return self.canvas.origin(index) + box.center()

    def drag(self, index, start, end, held=PLAIN, nudge=0):
        first = (self.edge(index, start) + QPointF(nudge, 0)).toPoint()
        last, view = self.edge(index, end).toPoint(), self.canvas.viewport()
        QTest.mousePress(view, LEFT, held, first)
        move = QMouseEvent(QEvent.Type.MouseMove, last, last, Qt.MouseButton.NoButton, LEFT, held)
        QApplication.sendEvent(view, move)
        QTest.mouseRelease(view, LEFT, held, last)

    def click(self, index, point, button=LEFT):
        at = (self.canvas.origin(index) + point).toPoint()
        QTest.mouseMove(self.canvas.viewport(), at)
        QTest.mouseClick(self.canvas.viewport(), button, PLAIN, at)

    def chip(self, index, text):
        block = self.canvas.block(index)
        return next(c for c in block.chips if block.sentence.text[slice(*c.mark[:2])] == text)

    def stored(self):
        return list(iter_sentences(self.project))

    def spans(self):
        """What is on disk, as (text, label)."""
        return [(s.text[a:b], label) for s in self.stored() for a, b, label in s.spans]

    def offered(self, index):
        sentence = self.canvas.sentences[index]
        return [sentence.text[it.start : it.end] for it in sentence.suggestions]

    def texts(self):
        return [sentence.text for sentence in self.canvas.sentences]


@pytest.fixture
def desk(window):
    return Desk(window)

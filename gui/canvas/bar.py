"""The strip under the canvas: the keys that matter just now, and the Done buttons."""

import re
from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from kinner.core.values import Span
from kinner.gui.canvas.editor import SpanCanvas
from kinner.gui.canvas.gestures import Gestures
from kinner.gui.common.commands import key_text
from kinner.gui.common.i18n import tr
from kinner.gui.common.theme import colors
from kinner.gui.common.widgets import button, row

Hint = tuple[str, str]  # keys, and what they do


class ActionBar(QWidget):
    def __init__(self, gestures: Gestures) -> None:
        super().__init__()
        self._gestures, self._canvas = gestures, gestures.canvas
        self.hints = _Hints()
        self.other_hints: Callable[[], list[Hint]] = list  # while there are any, they are shown
        self.accept_all = button(tr("Accept all"), lambda: gestures.finish(accept_all=True))
        self.accept_all.setToolTip(tr("Accept this sentence's suggestions and go on (Shift+Enter)"))
        self.done = button(tr("Done"), gestures.finish, "", "check")
        self.done.setToolTip(tr("All entities in this sentence are labelled (Ctrl+Enter)"))
        self.pen = button("", lambda: gestures.choose(None), "primary", "close")
        self.pen.setAccessibleName(tr("Stop marking (Esc)"))
        self.pen.setToolTip(tr("Stop marking (Esc)"))
        self.setLayout(row(self.pen, self.hints, self.accept_all, self.done, margin=8))

    def show_state(self) -> None:
        sentence, pen = self._canvas.sentence, self._gestures.pen
        self.pen.setVisible(pen is not None)
        if pen:
            self.pen.setText(tr("Drag to mark as {name}", name=pen[:24]).replace("&", "&&"))
        self.accept_all.setEnabled(bool(sentence and sentence.suggestions))
        self.done.setEnabled(sentence is not None)
        self.hints.show_hints(self.other_hints() or _hints(self._canvas))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(0, 0, self.width(), 1, QColor(colors().border))


def _hints(canvas: SpanCanvas) -> list[Hint]:
    def keys(*names: str) -> str:
        return " ".join(key_text(names))

    enter, space = keys("Return"), keys("Space")
    resize = ("Shift ← →", tr("resize"))
    if not canvas.sentence:
        return []
    if canvas.targets and canvas.selection:
        return [("a–z", tr("last word")), ("1–9", tr("label")), (enter, tr("first label"))]
    if canvas.targets:
        return [("a–z", tr("first word")), (keys("Esc"), tr("cancel"))]
    chosen = canvas.sentence.text[slice(*canvas.selection or (0, 0))]
    letters = [("< >", tr("part of a word"))] if re.search(r"[A-Za-z0-9]{2}", chosen) else []
    relabel, find = ("1–9", tr("relabel")), (space, tr("find a label"))
    if isinstance(canvas.mark, Span):
        return [relabel, ("X", tr("delete")), *letters, resize, find]
    if canvas.mark:
        return [(enter, tr("accept")), ("X", tr("reject")), *letters, relabel, resize]
    if canvas.selection:
        return [(enter, tr("first label")), *letters, ("1–9", tr("label")), find, resize]
    tags = [("B I O", tr("tag"))] if canvas.bio else []
    select = [(space, tr("pick words")), *tags, ("Shift ← →", tr("select"))]
    if canvas.sentence.suggestions:
        return [(enter, tr("check suggestions")), (keys("Shift+Return"), tr("accept all")), *select]
    return [(enter, tr("done and next")), *select]


class _Hints(QWidget):
    """As many as fit."""

    def __init__(self) -> None:
        super().__init__()
        self._hints: list[Hint] = []
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setAccessibleName(tr("Keys"))

    def show_hints(self, hints: list[Hint]) -> None:
        if hints != self._hints:
            self._hints = hints
            self.setAccessibleDescription(", ".join(" ".join(hint) for hint in hints))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, metrics, x = colors(), self.fontMetrics(), 4.5
        height = metrics.height() + 3
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for keys, meaning in self._hints:
                top = (self.height() - height) // 2 + 0.5
                cap = QRectF(x, top, metrics.horizontalAdvance(keys) + 10, height)
                words = QRectF(cap.right() + 5, top, metrics.horizontalAdvance(meaning) + 2, height)
                if words.right() > self.width():
                    return
                painter.setPen(theme.border)
                painter.setBrush(QColor(theme.window))
                painter.drawRoundedRect(cap, 4, 4)
                painter.setPen(theme.muted)
                painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, keys)
                painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, meaning)
                x = words.right() + 12

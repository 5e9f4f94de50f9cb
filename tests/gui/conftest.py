import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from kinner.core.values import Document
from kinner.gui.common.i18n import install_language
from kinner.gui.common.preferences import preferences
from kinner.gui.common.theme import apply_theme
from kinner.gui.models.retrain_bar import RetrainBar
from kinner.gui.shell.window import Window
from kinner.storage.annotations.labels import add_label
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.loading import iter_sentences

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


@pytest.fixture(scope="session")
def themed(qapp):
    apply_theme(qapp, dark=False)


@pytest.fixture
def welcome(qapp, qtbot, themed, monkeypatch):
    """The real window, in English, before a project is open."""
    # Workers start when a test needs them: warming them up costs seconds.
    monkeypatch.setattr(RetrainBar, "warm_up", lambda self: None)
    preferences().setValue("language", "en")
    install_language(qapp)
    window = Window()
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    yield window
    for widget in QApplication.topLevelWidgets():
        if isinstance(widget, QDialog):
            widget.close()
    window.close()
    preferences().setValue("language", "en")
    install_language(qapp)
    window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def window(welcome, tmp_path):
    """The real window on an empty project, with real worker processes."""
    welcome.open_project(tmp_path / "window.kinner", create=True)
    QApplication.processEvents()
    return welcome


@pytest.fixture
def context(window):
    return window.workspace.context


@pytest.fixture
def settle(welcome, qtbot):
    """Wait until all background work has ended and its results are shown."""

    def wait(seconds=120):
        QApplication.processEvents()
        qtbot.waitUntil(lambda: welcome.workspace.context.idle(), timeout=seconds * 1000)
        QApplication.processEvents()

    return wait


@pytest.fixture
def fill(context, settle):
    """Add labels, and documents given as texts or `Document`s."""

    def add(*texts, labels=(), general=False):
        for name in labels:
            add_label(context.project, name)
        documents = [Document(text) if isinstance(text, str) else text for text in texts]
        if documents:
            import_documents(context.project, "test", [documents], general=general)
        settle()

    return add


@pytest.fixture
def dialog(qtbot):
    """Wait for a visible dialog of a class, and return it."""

    def wait(kind=QDialog, seconds=30):
        def shown():
            found = QApplication.topLevelWidgets()
            return [widget for widget in found if isinstance(widget, kind) and widget.isVisible()]

        qtbot.waitUntil(lambda: bool(shown()), timeout=seconds * 1000)
        found = shown()
        top = next((it for it in found if it is QApplication.activeModalWidget()), found[0])
        QApplication.processEvents()  # until it is active, the window's shortcuts take its keys
        return top

    return wait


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
def sit_down(welcome):
    """Gives the desk of the project that is open by then."""
    return lambda: Desk(welcome)


@pytest.fixture
def desk(window, sit_down):
    return sit_down()

"""PySide makes each class at its first use, and crashes if two threads do that at once."""

from collections.abc import Callable, Iterator
from importlib import import_module

from PySide6.QtCore import QObject, QTimer

# Those that the pages and pyqtgraph import.
_MODULES = ("QtCore", "QtGui", "QtWidgets", "QtSvg", "QtOpenGL", "QtOpenGLWidgets", "QtTest")
_A_TURN = 40  # classes, which take a few milliseconds


def make_all_classes(owner: QObject, then: Callable[[], object]) -> None:
    """On the window's thread, between its events. After that, a job may import Qt code."""
    making = _making()

    def go_on() -> None:
        finished = any(next(making, None) is None for _ in range(_A_TURN))
        QTimer.singleShot(0, owner, then if finished else go_on)

    go_on()


def _making() -> Iterator[str]:
    for module in (import_module(f"PySide6.{name}") for name in _MODULES):
        for name in dir(module):
            getattr(module, name)
            yield name

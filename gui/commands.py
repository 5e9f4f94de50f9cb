"""A command is one record, from which its menu entry and its shortcut are made."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget


class Menu(Enum):
    FILE = auto()
    EDIT = auto()
    ANNOTATE = auto()
    REVIEW = auto()
    MODEL = auto()
    VIEW = auto()
    HELP = auto()


@dataclass(frozen=True)
class Command:
    name: str
    menu: Menu
    title: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()
    enabled: Callable[[], bool] = lambda: True

    def __call__(self) -> None:
        if self.enabled():
            self.run()

    def action(self, scope: QWidget) -> QAction:
        """Its keys work while the focus is inside `scope`."""
        action = QAction(self.title, scope)
        action.setObjectName(self.name)
        action.setShortcuts([QKeySequence(key) for key in self.keys])
        action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        action.triggered.connect(lambda: self())
        scope.addAction(action)
        return action

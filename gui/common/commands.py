"""A command is one record, which feeds the menus, the keys, the palette and the shortcut sheet."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from kinner.gui.common.i18n import tr

_ARROWS = {"Up": "↑", "Down": "↓", "Left": "←", "Right": "→"}  # Qt's Chinese has 下方向


class Menu(Enum):
    FILE = auto()
    EDIT = auto()
    ANNOTATE = auto()
    REVIEW = auto()
    MODEL = auto()
    VIEW = auto()
    HELP = auto()

    @property
    def title(self) -> str:
        titles = tr("File"), tr("Edit"), tr("Annotate"), tr("Review"), tr("Model"), tr("View")
        return (*titles, tr("Help"))[self.value - 1]


@dataclass(frozen=True)
class Command:
    name: str
    menu: Menu
    title: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()
    enabled: Callable[[], bool] = lambda: True
    listed: bool = True  # False: only a key, found on the shortcut sheet
    checked: Callable[[], bool] | None = None
    section: bool = False  # its menu has a separator above it
    submenu: str = ""
    caption: Callable[[], str] | None = None  # a title that depends on the moment

    @property
    def text(self) -> str:
        return self.caption() if self.caption else self.title

    def __call__(self) -> None:
        if self.enabled():
            self.run()

    def action(self, scope: QWidget) -> QAction:
        """Its keys work while the focus is inside `scope`."""
        action = QAction(self.title, scope)
        action.setCheckable(self.checked is not None)
        action.setObjectName(self.name)
        action.setShortcuts([QKeySequence(key) for key in self.keys])
        action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        action.triggered.connect(lambda: self())
        scope.addAction(action)
        return action


def key_text(keys: tuple[str, ...]) -> list[str]:
    """As this platform writes them."""
    native = QKeySequence.SequenceFormat.NativeText
    signed = (re.sub(r"\b\w+$", lambda it: _ARROWS.get(it[0], it[0]), key) for key in keys)
    shown = (QKeySequence(key).toString(native).replace("Return", "Enter") for key in signed)
    return list(dict.fromkeys(shown))

"""What the window expects of a page."""

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from kinner.gui.common.commands import Command
from kinner.gui.common.context import Context
from kinner.gui.common.theme import colors
from kinner.storage.project import Change


class Page(QWidget):
    """A hidden page does no work: it is refreshed when it is next shown."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self._stale = True
        self._colors = colors()
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # its keys need the focus inside it
        context.changed.connect(self._hear)

    def commands(self) -> list[Command]:
        """Their keys work on this page only."""
        return []

    def refresh(self, change: Change | None) -> None:
        """Show the project as it is now. None: anything may have changed."""
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._stale:
            self._stale = False
            self.refresh(None)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and colors() is not self._colors:
            self._colors = colors()
            QTimer.singleShot(0, self, lambda: self._hear(None))

    def _hear(self, change: Change | None) -> None:
        if self.isVisible():
            self.refresh(change)
        else:
            self._stale = True

"""Undo and Redo inside a dialog, which keeps the window's own keys from working."""

from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from kinner.gui.common.context import Context
from kinner.gui.common.i18n import said, tr
from kinner.gui.common.widgets import button, row, tooltip
from kinner.storage.database.undo_history import titles


class UndoButtons(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._project = context.project
        self._undo = button(tr("Undo"), partial(context.command_wanted.emit, "undo"), "flat")
        self._redo = button(tr("Redo"), partial(context.command_wanted.emit, "redo"), "flat")
        self._undo.setShortcut(QKeySequence("Ctrl+Z"))
        self._redo.setShortcut(QKeySequence("Ctrl+Shift+Z"))
        self.setLayout(row(self._undo, self._redo))
        context.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        for each, what in zip((self._undo, self._redo), titles(self._project), strict=True):
            each.setEnabled(what is not None)
            each.setToolTip(tooltip(said(what)) if what else "")

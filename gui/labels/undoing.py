"""Undo and Redo inside a dialog, which keeps the window's own keys from working."""

from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QPushButton, QWidget

from kinner.gui.context import Context
from kinner.gui.i18n import said, tr
from kinner.gui.widgets import button, tooltip
from kinner.storage.history import titles


def undo_buttons(context: Context, dialog: QWidget) -> list[QPushButton]:
    made = []
    for name, title, keys in (("undo", tr("Undo"), "Ctrl+Z"), ("redo", tr("Redo"), "Ctrl+Shift+Z")):
        made.append(button(title, partial(context.command_wanted.emit, name), "flat"))
        made[-1].setShortcut(QKeySequence(keys))

    def show() -> None:
        for each, what in zip(made, titles(context.project), strict=True):
            each.setEnabled(what is not None)
            each.setToolTip(tooltip(said(what)) if what else "")

    link = context.changed.connect(show)
    dialog.destroyed.connect(lambda: context.disconnect(link))
    show()
    return made

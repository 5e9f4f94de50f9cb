"""The command for suggestions from outside. Its dialog is imported when it is run."""

from PySide6.QtWidgets import QWidget

from kinner.gui.common.commands import Command, Menu
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr


def suggestion_commands(context: Context, parent: QWidget) -> list[Command]:
    def ask() -> None:
        from kinner.gui.suggestions.dialog import OutsideDialog

        OutsideDialog(context, parent).open()

    return [Command("outside", Menu.MODEL, tr("Suggestions from outside…"), ask)]

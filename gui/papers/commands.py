"""The window's commands for the papers' methods. Their dialogs are imported when they are run."""

from PySide6.QtWidgets import QWidget

from kinner.gui.commands import Command, Menu
from kinner.gui.context import Context
from kinner.gui.i18n import tr


def paper_commands(context: Context, parent: QWidget) -> list[Command]:
    def choose() -> None:
        from kinner.gui.papers.compare import CompareDialog

        CompareDialog(context, parent).open()

    def label() -> None:
        from kinner.gui.papers.automatic import AutomaticDialog

        AutomaticDialog(context, parent).open()

    return [
        Command("choose_model", Menu.MODEL, tr("Choose and compare models…"), choose, section=True),
        Command("label_from_dictionary", Menu.MODEL, tr("Label from dictionaries…"), label),
    ]

"""The commands for labels, dictionaries and patterns. Their dialogs are imported when run."""

from PySide6.QtWidgets import QWidget

from kinner.gui.common.commands import Command, Menu
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr


def label_commands(context: Context, parent: QWidget) -> list[Command]:
    def add() -> None:
        from kinner.gui.labels.editor import LabelEditor

        LabelEditor(context, parent).open()

    def manage() -> None:
        from kinner.gui.labels.manager import LabelManager

        LabelManager(context, parent).open()

    def rules() -> None:
        from kinner.gui.labels.rules import RulesDialog

        RulesDialog(context, parent).open()

    return [
        Command("add_label", Menu.EDIT, tr("New label…"), add),
        Command("labels", Menu.EDIT, tr("Labels…"), manage, ("Ctrl+L",)),
        Command("dictionaries", Menu.EDIT, tr("Dictionaries and patterns…"), rules, ("Ctrl+D",)),
    ]

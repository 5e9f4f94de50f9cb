"""The Model menu's commands that open a dialog. Each is imported when it is run."""

from PySide6.QtWidgets import QWidget

from kinner.gui.common.commands import Command, Menu
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr


def model_commands(context: Context, parent: QWidget) -> list[Command]:
    def choose() -> None:
        from kinner.gui.models.compare import CompareDialog

        CompareDialog(context, parent).open()

    def label() -> None:
        from kinner.gui.labels.dictionary_labelling import AutomaticDialog

        AutomaticDialog(context, parent).open()

    return [
        Command("choose_model", Menu.MODEL, tr("Choose and compare models…"), choose, section=True),
        Command("label_from_dictionary", Menu.MODEL, tr("Label from dictionaries…"), label),
    ]

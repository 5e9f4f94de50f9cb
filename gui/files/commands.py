"""The File menu's commands for an open project."""

from PySide6.QtWidgets import QWidget

from kinner.gui.commands import Command
from kinner.gui.context import Context


def file_commands(context: Context, parent: QWidget) -> list[Command]:
    return []

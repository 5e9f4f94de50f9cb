"""The window's commands for reports. What they run is imported on first use."""

from PySide6.QtWidgets import QWidget

from kinner.gui.common.commands import Command, Menu
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr


def report_commands(context: Context, parent: QWidget) -> list[Command]:
    def export() -> None:
        from kinner.gui.entities.exporting import export_entities
        from kinner.gui.entities.page import visible_choice

        export_entities(context, parent, *visible_choice(parent))

    def tag() -> None:
        from kinner.gui.entities.folder import tag_folder

        tag_folder(context, parent)

    return [
        Command("tag_folder", Menu.FILE, tr("Tag a folder…"), tag, section=True),
        Command("export_entities", Menu.FILE, tr("Export the entities…"), export),
    ]

"""The File menu's commands for an open project."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from kinner.gui.common.commands import Command, Menu
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.preferences import preferences

_LAST_FOLDER = "import folder"


def file_commands(context: Context, parent: QWidget) -> list[Command]:
    def start() -> str:
        return str(preferences().value(_LAST_FOLDER, str(context.project.path.parent)))

    def choose(title: str, general: bool) -> None:
        names, _ = QFileDialog.getOpenFileNames(parent, title, start())
        import_paths(context, parent, [Path(name) for name in names], general=general)

    def choose_folder() -> None:
        if name := QFileDialog.getExistingDirectory(parent, tr("Import a folder"), start()):
            import_paths(context, parent, [Path(name)])

    def export() -> None:
        from kinner.gui.files.export_dialog import ExportDialog

        ExportDialog(context, parent).open()

    own = partial(choose, tr("Import files"), False)
    general = partial(choose, tr("Import a general corpus"), True)
    return [
        Command("import", Menu.FILE, tr("Import files…"), own, ("Ctrl+I",)),
        Command("import_folder", Menu.FILE, tr("Import a folder…"), choose_folder),
        Command("import_general", Menu.FILE, tr("Import a general corpus…"), general),
        Command("export", Menu.FILE, tr("Export…"), export, ("Ctrl+E",)),
    ]


def import_paths(
    context: Context, parent: QWidget, paths: Sequence[Path], *, general: bool = False
) -> None:
    from kinner.gui.files.import_dialog import ImportDialog

    if paths:
        preferences().setValue(_LAST_FOLDER, str(paths[0].parent))
        ImportDialog(context, parent, paths, general=general).open()

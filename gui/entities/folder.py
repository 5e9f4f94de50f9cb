"""Tag a folder: import it, tag it, and show its entities."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from kinner.app.entities import reporting
from kinner.app.files.importing import Summary
from kinner.core.entities.counting import Scope
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import show_problem
from kinner.gui.entities.page import EntitiesPage
from kinner.gui.files.running import tell
from kinner.storage.models.runs import current_run

TAG_FOLDER = "tag folder"  # the job's name


def tag_folder(context: Context, parent: QWidget) -> None:
    if not current_run(context.project):
        show_problem(parent, tr("Tagging needs a model. Label some sentences, then retrain."))
        return
    folder = QFileDialog.getExistingDirectory(parent, tr("Tag a folder"))

    def tagged(result: tuple[Scope, Summary]) -> None:
        scope, imported = result
        context.command_wanted.emit("entities")
        for page in parent.window().findChildren(EntitiesPage):
            page.show_source(scope.source_id)
        tell(context, parent, tr("Tag a folder"), imported.headline(), imported.remarks())

    if folder:
        context.jobs.start(
            TAG_FOLDER,
            lambda progress: reporting.tag_folder(context.bench, Path(folder), progress),
            tagged,
            title=tr("Tagging the folder"),
        )

"""Asks before deleting documents for good, and says what else goes with them."""

from collections.abc import Collection

from PySide6.QtWidgets import QCheckBox, QWidget

from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import Dialog, column, show_problem, text_label
from kinner.gui.safety.waiting import wait_for
from kinner.storage.documents.purging import purge_documents
from kinner.storage.models.runs import list_runs


def delete_permanently(context: Context, parent: QWidget, document_ids: Collection[int]) -> None:
    if context.jobs.shown():  # it could write the text back into the cache or a model
        show_problem(parent, tr("Wait for the task in the status bar to end, or cancel it, first."))
    elif document_ids:
        PurgeDialog(context, parent, list(document_ids)).open()


class PurgeDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget, ids: list[int]) -> None:
        super().__init__(parent, tr("Delete permanently"))
        question = (
            tr("Delete {count:,} documents permanently?", count=len(ids))
            if len(ids) > 1
            else tr("Delete this document permanently?")
        )
        effects = tr(
            "The text and its labels are erased from the project, its backups and the cache. "
            "This cannot be undone, and earlier edits can no longer be undone either. "
            "Files that you exported are not touched."
        )
        memory = tr("Models trained so far may remember its words, though not its sentences.")
        self.models = QCheckBox(tr("Delete all models too; Retrain makes a new one"))
        about_models = [text_label(memory, "muted", wrap=True), self.models]
        buttons = self.buttons(tr("Delete permanently"), self.accept, "danger")
        self.ok.setDefault(False)
        texts = (text_label(question, "heading"), text_label(effects, wrap=True))
        self.setLayout(column(*texts, *about_models, buttons, margin=20, spacing=12))
        if not list_runs(context.project):
            for widget in about_models:
                widget.hide()
        self.setMinimumWidth(480)

        def purge() -> None:
            models = self.models.isChecked()
            wait_for(
                parent,
                tr("Deleting…"),
                lambda bar: purge_documents(context.project, ids, models=models, progress=bar),
                lambda _: context.notice.emit(tr("Deleted permanently")),
                context.jobs.failed.emit,
            )

        self.accepted.connect(purge)

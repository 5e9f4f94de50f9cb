"""Asks before deleting documents for good, and says what else goes with them."""

from collections.abc import Collection

from PySide6.QtWidgets import QCheckBox, QWidget

from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import Dialog, column, show_problem, text_label
from kinner.gui.safety.waiting import wait_for
from kinner.storage.documents.purging import purge_documents, typo_twins
from kinner.storage.models.runs import list_runs

_TWINS_NAMED = 5


def delete_permanently(context: Context, parent: QWidget, document_ids: Collection[int]) -> None:
    """Ask, and then delete these documents for good."""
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
            "This cannot be undone. Nor can earlier edits be undone after it, so documents that "
            "you removed are gone too. Files that you exported are not touched."
        )
        memory = tr("Models trained so far may remember its words, though not its sentences.")
        self.models = QCheckBox(tr("Delete all models too; Retrain makes a new one"))
        about_models = [text_label(memory, "muted", wrap=True), self.models]
        twins = typo_twins(context.project, ids)
        self.twins = QCheckBox(tr("Delete these too"))
        self.twins.setChecked(True)
        copies = tr(
            "Other documents have the same text but for a correction ({count:,}): {names}",
            count=len(twins),
            names=", ".join(twin.name or f"#{twin.id}" for twin in twins[:_TWINS_NAMED]),
        )
        about_twins = [text_label(copies, "warning", wrap=True), self.twins]
        buttons = self.buttons(tr("Delete permanently"), self.accept, "danger")
        self.ok.setDefault(False)
        texts = (text_label(question, "heading"), text_label(effects, wrap=True))
        self.setLayout(column(*texts, *about_twins, *about_models, buttons, margin=20, spacing=12))
        for widgets, apply in ((about_twins, twins), (about_models, list_runs(context.project))):
            for widget in widgets:
                widget.setVisible(bool(apply))
        self.setMinimumWidth(480)

        def purge() -> None:
            also = {"twins": self.twins.isChecked(), "models": self.models.isChecked()}
            wait_for(
                parent,
                tr("Deleting…"),
                lambda bar: purge_documents(context.project, ids, progress=bar, **also),
                lambda _: context.notice.emit(tr("Deleted permanently")),
                context.jobs.failed.emit,
            )

        self.accepted.connect(purge)

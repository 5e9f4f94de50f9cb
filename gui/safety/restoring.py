"""Choosing a backup and putting it in the project's place."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QTableWidgetItem, QWidget

from kinner.app.jobs.problems import explain
from kinner.core.messages import UserError
from kinner.gui.common.i18n import said, tr
from kinner.gui.common.widgets import Dialog, column, empty_state, show_problem, table, text_label
from kinner.gui.safety.waiting import wait_for
from kinner.storage.database.backups import Backup, Reason, list_backups
from kinner.storage.database.opening import open_project, restore_backup
from kinner.storage.documents.loading import totals

if TYPE_CHECKING:
    from kinner.gui.shell.window import Window


def offer_restore(parent: QWidget, path: Path, problems: Sequence[str] = ()) -> None:
    while owner := parent.parentWidget():
        parent = owner
    if not any(dialog.isVisible() for dialog in parent.findChildren(RestoreDialog)):
        RestoreDialog(cast("Window", parent), path, problems).open()


class RestoreDialog(Dialog):
    def __init__(self, window: Window, path: Path, problems: Sequence[str]) -> None:
        super().__init__(window, tr("Restore a backup"))
        self._window, self._path, self._backups = window, path, list_backups(path)
        headers = (tr("Made"), tr("Done sentences"), tr("Size"), tr("Why"))
        self.table = table(tr("Backups"), headers)
        self.table.setSelectionMode(self.table.SelectionMode.SingleSelection)
        self.table.setRowCount(len(self._backups))
        for number, backup in enumerate(self._backups):
            for place, text in enumerate(_cells(backup)):
                self.table.setItem(number, place, QTableWidgetItem(text))
        for place, width in enumerate((170, 150, 90)):
            self.table.setColumnWidth(place, width)
        buttons = self.buttons(tr("Restore"), self._restore)
        self.ok.setEnabled(False)
        self.table.itemSelectionChanged.connect(
            lambda: self.ok.setEnabled(bool(self.table.selectedItems()))
        )
        self.table.selectRow(0)
        heading = [text_label(path.name, "heading")]
        heading += [text_label(problem, "warning", wrap=True) for problem in problems]
        if self._backups:
            promise = tr("The project as it is now becomes a backup too, so you can come back.")
            body: list[QWidget] = [self.table, text_label(promise, "muted", wrap=True)]
        else:
            advice = tr("Kinner backs a project up every ten minutes while you work on it.")
            body = [empty_state("folder", tr("No backups yet"), advice)]
        self.setLayout(column(*heading, *body, buttons, margin=20, spacing=12))
        self.resize(640, 420)

    def _restore(self) -> None:
        window, path, backup = self._window, self._path, self._backups[self.table.currentRow()]
        was_open = window.workspace and window.workspace.context.project.path
        self.accept()
        window.close_project()

        def failed(error: Exception) -> None:
            if was_open:
                window.try_open(was_open)
            show_problem(window, tr("Nothing was restored. {reason}", reason=said(explain(error))))

        wait_for(
            window,
            tr("Restoring the backup…"),
            lambda _: restore_backup(path, backup.path),
            lambda _: window.try_open(path),
            failed,
        )


def _cells(backup: Backup) -> tuple[str, ...]:
    reasons = {
        Reason.AUTOMATIC: tr("Automatic"),
        Reason.MANUAL: tr("Made by you"),
        Reason.UPGRADE: tr("Before an upgrade"),
        Reason.RESTORE: tr("Before a restore"),
    }
    try:
        with open_project(backup.path, read_only=True) as project:
            total, done = totals(project)
        progress = tr("{done:,} of {total:,}", done=done, total=total)
    except UserError:  # damaged, or of an older format
        progress = "—"
    size = QLocale().formattedDataSize(backup.size, 1, QLocale.DataSizeFormat.DataSizeSIFormat)
    return f"{backup.made.astimezone():%Y-%m-%d %H:%M}", progress, size, reasons[backup.reason]

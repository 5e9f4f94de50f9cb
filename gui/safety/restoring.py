"""Choosing a backup to put in the project's place."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QWidget

from kinner.core.messages import UserError
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import Dialog, column, empty_state, fill_table, table, text_label
from kinner.storage.database.backups import Backup, Reason, list_backups
from kinner.storage.database.opening import inspect_file
from kinner.storage.documents.loading import totals
from kinner.storage.project import Project


class RestoreDialog(Dialog):
    def __init__(
        self, parent: QWidget, path: Path, problems: Sequence[str], restore: Callable[[Path], None]
    ) -> None:
        super().__init__(parent, tr("Restore a backup"))
        self._backups = list_backups(path)
        headers = (tr("Made"), tr("Done sentences"), tr("Size"), tr("Why"))
        self.table = table(tr("Backups"), headers)
        self.table.setSelectionMode(self.table.SelectionMode.SingleSelection)
        fill_table(self.table, list(map(_cells, self._backups)))
        for place, width in enumerate((170, 150, 90)):
            self.table.setColumnWidth(place, width)
        buttons = self.buttons(tr("Restore"), self.accept)
        self.accepted.connect(lambda: restore(self._backups[self.table.currentRow()].path))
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
        self.resize(720, 420)


def done_sentences(path: Path) -> str | None:
    """How far the work in a project's file is, of whichever format; None if it cannot be read."""
    try:
        inspect_file(path)
        with Project(path, read_only=True) as project:
            total, done = totals(project)
    except UserError:
        return None
    return tr("{done:,} of {total:,}", done=done, total=total)


def _cells(backup: Backup) -> tuple[str, ...]:
    reasons = {
        Reason.AUTOMATIC: tr("Automatic"),
        Reason.MANUAL: tr("Made by you"),
        Reason.UPGRADE: tr("Before an upgrade"),
        Reason.RESTORE: tr("Before a restore"),
        Reason.REPLACED: tr("Before another program replaced the file"),
    }
    progress = done_sentences(backup.path) or "—"
    size = QLocale().formattedDataSize(backup.size, 1, QLocale.DataSizeFormat.DataSizeSIFormat)
    return f"{backup.made.astimezone():%Y-%m-%d %H:%M}", progress, size, reasons[backup.reason]

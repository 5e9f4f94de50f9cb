"""The project's outside sources, each with how often the user accepted its suggestions."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHeaderView, QWidget

from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import button, column, fill_table, row, table, text_label
from kinner.storage.annotations.outside_sources import Standing


class StandingsPanel(QWidget):
    """It is hidden while there is no source."""

    removal_wanted = Signal(int)  # the index in `shown`

    def __init__(self) -> None:
        super().__init__()
        self.shown: list[Standing] = []
        title = tr("Sources in this project")
        self.table = table(title, (tr("Source"), tr("To review"), tr("You accepted")))
        self.table.setSelectionMode(self.table.SelectionMode.SingleSelection)
        self.table.setFixedHeight(124)
        header = self.table.horizontalHeader()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.remove = button(tr("Remove its suggestions"), self._remove, "flat", "trash")
        self.remove.setToolTip(tr("What you accepted stays. Undo brings the rest back."))
        self.table.itemSelectionChanged.connect(self._enable)
        heading = row(text_label(title, "heading"), None, self.remove)
        self.setLayout(column(heading, self.table, spacing=4))
        self.hide()

    def show_standings(self, standings: list[Standing]) -> None:
        self.shown = standings
        rows = [(it.origin.name, f"{it.waiting:,}", _acceptance(it)) for it in standings]
        self.table.clearSelection()
        fill_table(self.table, rows)
        self.setVisible(bool(standings))
        self._enable()

    def _enable(self) -> None:
        self.remove.setEnabled(bool(self.table.selectedItems()))

    def _remove(self) -> None:
        self.removal_wanted.emit(self.table.selectedItems()[0].row())


def _acceptance(it: Standing) -> str:
    if it.acceptance is None:
        return tr("None reviewed yet")
    return tr(
        "{share:.0%} ({accepted:,} of {reviewed:,})",
        share=it.acceptance,
        accepted=it.accepted,
        reviewed=it.accepted + it.declined,
    )

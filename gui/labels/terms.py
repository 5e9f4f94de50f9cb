"""A table of terms and their labels that stays quick with hundreds of thousands of rows."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import plain_table
from kinner.storage.annotations.dictionaries import Entry

_Index = QModelIndex | QPersistentModelIndex
_ROOT, _DISPLAY = QModelIndex(), Qt.ItemDataRole.DisplayRole


class _Model(QAbstractTableModel):
    entries: Sequence[Entry] = ()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return len(self.entries)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 2

    def data(self, index: _Index, role: int = _DISPLAY) -> Any:
        return self.entries[index.row()][1 + index.column()] if role == _DISPLAY else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        titled = role == _DISPLAY and orientation == Qt.Orientation.Horizontal
        return (tr("Term"), tr("Label"))[section] if titled else None


class TermTable(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self._model = _Model(self)
        self.setModel(self._model)
        plain_table(self, tr("Terms"))
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    @property
    def entries(self) -> Sequence[Entry]:
        return self._model.entries

    def show_entries(self, entries: Sequence[Entry]) -> None:
        self._model.beginResetModel()
        self._model.entries = entries
        self._model.endResetModel()

    def selected_ids(self) -> list[int]:
        ranges = self.selectionModel().selection()
        stretches = (ranges.at(position) for position in range(ranges.count()))
        return [it.id for part in stretches for it in self.entries[part.top() : part.bottom() + 1]]

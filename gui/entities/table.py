"""The table of distinct entities. It sorts and filters a plain list, so size is no matter."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from kinner.core.entities.counting import Entity, Standing
from kinner.core.entities.selection import ALL, Import, Selection, import_name
from kinner.gui.common.i18n import tr
from kinner.gui.common.theme import colors

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_VALUES: tuple[Callable[[Entity], Any], ...] = (
    lambda entity: entity.text,
    lambda entity: entity.label,
    lambda entity: entity.total,
    lambda entity: entity.documents,
    lambda entity: entity.counts[Standing.CHECKED],
    lambda entity: entity.counts[Standing.UNCHECKED],
    lambda entity: entity.counts[Standing.SUGGESTED],
    lambda entity: entity.first_document,
)
ENTITY, LABEL, MENTIONS, _, _, UNCHECKED, SUGGESTED, FIRST_SEEN = range(len(_VALUES))


class EntityTable(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.entities: list[Entity] = []
        self.rows: list[Entity] = []
        self.label_colors: Mapping[str, str] = {}
        self.imports: Sequence[Import] = ()
        self._selection = ALL
        self._order = (MENTIONS, Qt.SortOrder.DescendingOrder)
        self._titles = (
            *(tr("Entity"), tr("Label"), tr("Mentions"), tr("Documents")),
            *(tr("Checked"), tr("Accepted in bulk"), tr("Suggested"), tr("First seen")),
        )

    def set_entities(self, entities: list[Entity], label_colors: Mapping[str, str]) -> None:
        self.entities, self.label_colors = entities, label_colors
        self._arrange()

    def select(self, selection: Selection) -> None:
        self._selection = selection
        self._arrange()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._order = (column, order)
        self._arrange()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(_VALUES)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Horizontal:
            if role == Role.DisplayRole:
                return self._titles[section]
            if role == Role.TextAlignmentRole:
                return _alignment(section)
        return None

    def data(self, index: Index, role: int = 0) -> Any:
        entity, column = self.rows[index.row()], index.column()
        only_suggested = entity.counts[Standing.SUGGESTED] == entity.total
        if role == Role.DisplayRole and column == FIRST_SEEN:
            return import_name(self.imports, entity.first_document)
        if role == Role.DisplayRole:
            value = _VALUES[column](entity)
            return " ".join(value.split()) if column <= LABEL else f"{value:,}" if value else ""
        if role == Role.TextAlignmentRole:
            return _alignment(column)
        if role == Role.DecorationRole and column == LABEL:
            return QColor(self.label_colors.get(entity.label, colors().muted))
        if role == Role.ForegroundRole and column in (ENTITY, SUGGESTED):
            return QColor(colors().muted) if only_suggested or column == SUGGESTED else None
        return None

    def _arrange(self) -> None:
        self.beginResetModel()
        rows = self._selection.of(self.entities)
        column, order = self._order
        rows.sort(key=_VALUES[column], reverse=order == Qt.SortOrder.DescendingOrder)
        self.rows = rows
        self.endResetModel()


def _alignment(column: int) -> Qt.AlignmentFlag:
    is_text = column in (ENTITY, LABEL, FIRST_SEEN)
    side = Qt.AlignmentFlag.AlignLeft if is_text else Qt.AlignmentFlag.AlignRight
    return side | Qt.AlignmentFlag.AlignVCenter

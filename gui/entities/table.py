"""The table of distinct entities. It sorts and filters a plain list, so size is no matter."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHeaderView, QTableView

from kinner.core.entities.counting import Entity, Standing
from kinner.core.entities.selection import ALL, Import, Selection, import_name
from kinner.gui.canvas.positions import displayed
from kinner.gui.common.i18n import tr
from kinner.gui.common.theme import colors
from kinner.gui.common.widgets import plain_table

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
    lambda entity: (entity.first_day or date.min, entity.first_document),
    lambda entity: entity.outside_id,
)
ENTITY, LABEL, MENTIONS, _, _, UNCHECKED, SUGGESTED, FIRST_SEEN, OUTSIDE_ID = range(len(_VALUES))
_AS_COUNTED = (MENTIONS, Qt.SortOrder.DescendingOrder)


class EntityTable(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.entities: list[Entity] = []
        self.rows: list[Entity] = []
        self.label_colors: Mapping[str, str] = {}
        self.imports: Sequence[Import] = ()
        self._selection = ALL
        self._order = _AS_COUNTED
        self._titles = (
            *(tr("Entity"), tr("Label"), tr("Mentions"), tr("Documents")),
            *(tr("Checked"), tr("Accepted in bulk"), tr("Suggested"), tr("First seen"), tr("Id")),
        )

    def set_entities(
        self, entities: list[Entity], label_colors: Mapping[str, str], selection: Selection
    ) -> None:
        self.entities, self.label_colors = entities, label_colors
        self.select(selection)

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
            return str(entity.first_day or import_name(self.imports, entity.first_document))
        if role == Role.DisplayRole and column == ENTITY:
            others = len(entity.names) - 1
            return displayed(" ".join(entity.text.split())) + f"  (+{others})" * (others > 0)
        if role == Role.DisplayRole:
            value = _VALUES[column](entity)
            return value if isinstance(value, str) else f"{value:,}" if value else ""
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
        if self._order != _AS_COUNTED:
            rows.sort(key=_VALUES[column], reverse=order == Qt.SortOrder.DescendingOrder)
        self.rows = rows
        self.endResetModel()


class EntityTableView(QTableView):
    def __init__(self, model: EntityTable) -> None:
        super().__init__()
        self.keys: Mapping[str, Callable[[], object]] = {}  # that act on the chosen rows
        plain_table(self, tr("Entities"))
        self.setModel(model)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 14)
        header = self.horizontalHeader()
        header.setStretchLastSection(False)
        for section in range(model.columnCount()):
            wide = section in (LABEL, FIRST_SEEN, OUTSIDE_ID)
            header.resizeSection(section, 100 if wide else header.sectionSizeHint(section) + 14)
        header.setSectionResizeMode(ENTITY, QHeaderView.ResizeMode.Stretch)
        header.setSortIndicator(*_AS_COUNTED)
        header.sectionClicked.connect(self.scrollToTop)
        self.setSortingEnabled(True)
        self.setColumnHidden(OUTSIDE_ID, True)

    def chosen_rows(self) -> list[int]:
        """The current row comes first."""
        ranges = self.selectionModel().selection()
        rows = {row for it in ranges for row in range(it.top(), it.bottom() + 1)}  # type: ignore[attr-defined]
        current = self.currentIndex().row()
        return sorted(rows, key=lambda row: (row != current, row))

    def moveCursor(
        self, action: QTableView.CursorAction, modifiers: Qt.KeyboardModifier
    ) -> QModelIndex:
        """Home and End go to the first and last row, so Shift+End chooses all the rarer ones."""
        if action in (self.CursorAction.MoveHome, self.CursorAction.MoveEnd):
            modifiers |= Qt.KeyboardModifier.ControlModifier
        return super().moveCursor(action, modifiers)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        run = self.keys.get(QKeySequence(event.keyCombination()).toString())
        if not run:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            run()


def _alignment(column: int) -> Qt.AlignmentFlag:
    is_text = column in (ENTITY, LABEL, FIRST_SEEN, OUTSIDE_ID)
    side = Qt.AlignmentFlag.AlignLeft if is_text else Qt.AlignmentFlag.AlignRight
    return side | Qt.AlignmentFlag.AlignVCenter

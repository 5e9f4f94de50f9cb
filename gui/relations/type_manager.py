"""The dialog that lists the relation types and attributes."""

from collections.abc import Collection
from functools import partial

from PySide6.QtWidgets import QWidget

from kinner.core.values import AttributeType, RelationType
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import Dialog, button, column, confirm, fill_table, row, table
from kinner.gui.labels.undoing import UndoButtons
from kinner.gui.relations.type_editor import TypeEditor
from kinner.storage.annotations.relation_types import delete_type, list_types


class TypeManager(Dialog):
    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(parent, tr("Relations and attributes"))
        self._context = context
        self.table = table(tr("Types"), (tr("Name"), tr("Key"), tr("Labels")))
        self.table.setSelectionMode(self.table.SelectionMode.SingleSelection)
        self.table.setColumnWidth(0, 200)
        self.table.setColumnWidth(1, 70)
        relation = button(
            tr("New relation type…"), partial(self._open, RelationType(0, "")), "", "add"
        )
        attribute = button(
            tr("New attribute…"), partial(self._open, AttributeType(0, "")), "", "add"
        )
        self.edit = button(tr("Edit…"), lambda: self._open(self._kinds[self.table.currentRow()]))
        self.delete = button(tr("Delete…"), self._delete)
        self.table.activated.connect(self.edit.click)
        above = row(relation, attribute, None, self.edit, self.delete)
        below = row(UndoButtons(context), None, button(tr("Close"), self.accept))
        self.setLayout(column(above, self.table, below, margin=16, spacing=10))
        self.resize(760, 440)
        context.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        self._kinds, at = list_types(self._context.project), self.table.currentRow()
        fill_table(self.table, [_cells(it) for it in self._kinds])
        self.table.selectRow(min(max(at, 0), len(self._kinds) - 1))
        for each in (self.edit, self.delete):
            each.setEnabled(bool(self._kinds))

    def _open(self, kind: RelationType | AttributeType) -> None:
        TypeEditor(self._context, self, kind).open()

    def _delete(self) -> None:
        kind = self._kinds[self.table.currentRow()]
        text = tr("Delete {name} wherever it is used? Undo brings it back.", name=kind.name)
        delete = partial(delete_type, self._context.project, kind)
        confirm(self, text, tr("Delete"), delete, danger=True)


def _cells(kind: RelationType | AttributeType) -> tuple[str, str, str]:
    def listed(labels: Collection[str]) -> str:
        return tr(", ").join(sorted(labels)) or tr("Any label")

    if isinstance(kind, AttributeType):
        return (
            kind.name,
            "",
            f"{listed(kind.labels)} · {' / '.join(kind.choices) or tr('Yes or no')}",
        )
    arrow = "→" if kind.directed else "↔"
    return kind.name, kind.key or "", f"{listed(kind.heads)}  {arrow}  {listed(kind.tails)}"

"""The dialog that lists every label with its use and its guideline."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QMenu, QTableWidget, QTableWidgetItem, QWidget

from kinner.app.annotate.label_templates import TEMPLATES
from kinner.core.values import Label
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import said, tr
from kinner.gui.common.widgets import Dialog, button, column, row, table, tooltip
from kinner.gui.labels.badge import SIZE, badge
from kinner.gui.labels.editor import LabelEditor
from kinner.gui.labels.removing import ask_to_delete, ask_to_merge
from kinner.gui.labels.undoing import UndoButtons
from kinner.gui.shell.new_project import template_labels
from kinner.storage.annotations.labels import add_labels, span_counts
from kinner.storage.project import Change, Topic


class LabelManager(Dialog):
    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(parent, tr("Labels"))
        self._context = context
        self.table = table(tr("Labels"), (tr("Label"), tr("Spans"), tr("Guideline")))
        self.table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.table.setIconSize(QSize(SIZE, SIZE))
        self.table.setColumnWidth(0, 190)
        self.table.setColumnWidth(1, 80)
        self.add = button(tr("New label…"), lambda: LabelEditor(context, self).open(), "", "add")
        self.templates = button(tr("From a template"), lambda: None)
        self.templates.setMenu(menu := QMenu(self))
        for key, template in TEMPLATES.items():
            menu.addAction(said(template.title), partial(self._add_template, key))
        self.edit = button(tr("Edit…"), partial(self._on_current, self._edit))
        self.merge = button(tr("Merge…"), partial(self._on_current, self._merge))
        self.delete = button(tr("Delete…"), partial(self._on_current, self._delete))
        self.table.activated.connect(self.edit.click)
        above = row(self.add, self.templates, None, self.edit, self.merge, self.delete)
        below = row(UndoButtons(context), None, button(tr("Close"), self.accept))
        self.setLayout(column(above, self.table, below, margin=16, spacing=10))
        self.resize(820, 480)
        context.changed.connect(self._hear)
        self._show()
        self.table.setFocus()

    def _hear(self, change: Change) -> None:
        if change.touches(Topic.LABELS, Topic.SPANS, Topic.SOURCES):
            self._show()

    def _show(self) -> None:
        labels, at = self._context.labels, self.table.currentRow()
        self.table.setRowCount(len(labels))
        for position, label in enumerate(labels):
            guideline = QTableWidgetItem("  ".join(label.guideline.splitlines()))
            guideline.setToolTip(tooltip(label.guideline))
            self.table.setItem(
                position, 0, QTableWidgetItem(badge(label.color, label.key), label.name)
            )
            self.table.setItem(position, 1, QTableWidgetItem())
            self.table.setItem(position, 2, guideline)
        self.table.selectRow(min(max(at, 0), len(labels) - 1))
        self.edit.setEnabled(bool(labels))
        self.delete.setEnabled(bool(labels))
        self.merge.setEnabled(len(labels) > 1)
        project = self._context.project
        self.start(self._context.jobs, "count spans", lambda _: span_counts(project), self._count)

    def _count(self, counts: dict[int, int]) -> None:
        for position, label in enumerate(self._context.labels):
            self.table.setItem(position, 1, QTableWidgetItem(f"{counts.get(label.id, 0):,}"))

    def _add_template(self, key: str) -> None:
        add_labels(self._context.project, template_labels(key))

    def _on_current(self, run: Callable[[Label], None]) -> None:
        if (at := self.table.currentRow()) >= 0:
            run(self._context.labels[at])

    def _edit(self, label: Label) -> None:
        LabelEditor(self._context, self, label).open()

    def _merge(self, label: Label) -> None:
        ask_to_merge(self._context, self, label.name)

    def _delete(self, label: Label) -> None:
        ask_to_delete(self._context, self, label.name)

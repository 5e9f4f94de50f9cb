"""The list of labels beside the canvas. A click on it leaves the keys with the text."""

from functools import partial

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QMenu

from kinner.core.values import Label
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import button, column, row, text_label, tooltip
from kinner.gui.labels.badge import SIZE, badge
from kinner.gui.labels.editor import LabelEditor
from kinner.gui.labels.late import LateLabelBanner
from kinner.gui.labels.removing import ask_to_delete, ask_to_merge
from kinner.storage.project import Change, Topic


class LabelsPanel(QFrame):
    chosen = Signal(str)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.setProperty("role", "card")
        self.list = QListWidget()
        self.list.setIconSize(QSize(SIZE, SIZE))
        self.list.setAccessibleName(tr("Labels"))
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._offer)
        self.list.itemClicked.connect(lambda item: self.chosen.emit(item.text()))
        self.add = button(
            tr("Add"), partial(context.command_wanted.emit, "add_label"), "flat", "add"
        )
        self.edit = button(
            tr("Edit"), partial(context.command_wanted.emit, "labels"), "flat", "edit"
        )
        self.late = LateLabelBanner(context)
        self._advice = text_label(
            tr("Add a label for each kind of thing that you want to find."), "muted", wrap=True
        )
        heading = row(text_label(tr("Labels"), "heading"), None, self.add, self.edit, spacing=0)
        self.setLayout(column(heading, self.late, self._advice, self.list, margin=12, spacing=6))
        context.changed.connect(self._hear)
        self._show()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.layout():
            self._show()

    def _hear(self, change: Change) -> None:
        if change.touches(Topic.LABELS):
            self._show()

    def _show(self) -> None:
        self.list.clear()
        for label in self._context.labels:
            item = QListWidgetItem(badge(label.color, label.key), label.name, self.list)
            item.setToolTip(tooltip(label.guideline))
        self._advice.setVisible(not self._context.labels)

    def _offer(self, point: QPoint) -> None:
        if (at := self.list.indexAt(point).row()) < 0:
            return
        context, window = self._context, self.window()
        label: Label = context.labels[at]
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("Edit…"), lambda: LabelEditor(context, window, label).open())
        if len(context.labels) > 1:
            menu.addAction(tr("Merge…"), lambda: ask_to_merge(context, window, label.name))
        menu.addAction(tr("Delete…"), lambda: ask_to_delete(context, window, label.name))
        menu.popup(self.list.viewport().mapToGlobal(point))

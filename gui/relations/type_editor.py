"""The dialog that defines a relation type or an attribute."""

from collections.abc import Callable, Collection
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QWidget,
)

from kinner.core.messages import UserError
from kinner.core.values import AttributeType, RelationType
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import said, tr
from kinner.gui.common.widgets import Dialog, column, form, row, text_label
from kinner.storage.annotations.labels import KEYS
from kinner.storage.annotations.relation_types import free_key, list_relation_types, save_type


class _Labels(QListWidget):
    def __init__(self, context: Context, title: str, ticked: Collection[str]) -> None:
        super().__init__()
        self.setAccessibleName(title)
        self.titled = column(text_label(title), self, spacing=4)
        for label in context.labels:
            state = Qt.CheckState.Checked if label.name in ticked else Qt.CheckState.Unchecked
            QListWidgetItem(label.name, self).setCheckState(state)

    @property
    def ticked(self) -> frozenset[str]:
        items = map(self.item, range(self.count()))
        return frozenset(it.text() for it in items if it.checkState() == Qt.CheckState.Checked)


class TypeEditor(Dialog):
    """A `kind` whose id is 0 is new. `saved` is given its name."""

    def __init__(
        self,
        context: Context,
        parent: QWidget,
        kind: RelationType | AttributeType,
        saved: Callable[[str], object] = lambda name: None,
    ) -> None:
        related = isinstance(kind, RelationType)
        super().__init__(parent, tr("Relation type") if related else tr("Attribute"))
        self._project, self._kind, self._saved = context.project, kind, saved
        self.name = QLineEdit(kind.name)
        if isinstance(kind, RelationType):
            self.key = QComboBox()
            self.key.addItems(["", *KEYS])
            free = free_key(it.key for it in list_relation_types(context.project))
            self.key.setCurrentText((kind.key if kind.id else free) or "")
            self.directed = QCheckBox(tr("It has a direction"))
            self.directed.setChecked(kind.directed)
            fields: dict[str, QWidget] = {tr("Key"): self.key, "": self.directed}
            sides = {tr("From these labels"): kind.heads, tr("To these labels"): kind.tails}
        else:
            self.choices = QPlainTextEdit("\n".join(kind.choices), tabChangesFocus=True)
            self.choices.setPlaceholderText(tr("One a line. Without any, it is a flag."))
            self.choices.setMaximumHeight(90)
            fields, sides = {tr("Choices"): self.choices}, {tr("For these labels"): kind.labels}
        self.lists = [_Labels(context, title, ticked) for title, ticked in sides.items()]
        self.problem = text_label(role="warning", wrap=True)
        self.problem.hide()
        layout = column(
            form({tr("Name"): self.name, **fields}),
            row(*(it.titled for it in self.lists), spacing=12),
            text_label(tr("Where none is ticked, any label will do."), "muted"),
            self.problem,
            self.buttons(tr("Save"), self._save),
            margin=20,
            spacing=12,
        )
        self.setLayout(layout)
        self.resize(460, 480)

    def _save(self) -> None:
        kind = replace(self._kind, name=" ".join(self.name.text().split()))
        if isinstance(kind, RelationType):
            heads, tails = (it.ticked for it in self.lists)
            key, directed = self.key.currentText() or None, self.directed.isChecked()
            kind = replace(kind, key=key, directed=directed, heads=heads, tails=tails)
        else:
            lines = filter(None, map(str.strip, self.choices.toPlainText().splitlines()))
            kind = replace(kind, choices=tuple(dict.fromkeys(lines)), labels=self.lists[0].ticked)
        try:
            save_type(self._project, kind)
        except UserError as error:
            self.problem.setText(said(error.message))
            self.problem.show()
            return
        self._saved(kind.name)
        self.accept()

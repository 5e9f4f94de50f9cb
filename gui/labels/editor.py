"""The dialog that adds a label or changes one."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QButtonGroup,
    QColorDialog,
    QComboBox,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QToolButton,
    QWidget,
)

from kinner.core.messages import UserError
from kinner.core.values import Label
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import said, tr
from kinner.gui.common.widgets import Dialog, button, column, form, row, text_label
from kinner.gui.labels.badge import SIZE, badge
from kinner.storage.annotations import labels
from kinner.storage.annotations.labelled_strings import commonest_texts

_EXAMPLES = 5


class LabelEditor(Dialog):
    def __init__(self, context: Context, parent: QWidget, label: Label | None = None) -> None:
        super().__init__(parent, tr("Edit label") if label else tr("New label"))
        self._context, self._label = context, label
        shown = label or labels.proposed_label(context.project)
        self.color = shown.color
        self.name = QLineEdit(shown.name)
        self.key = self._key_choice(shown)
        self.guideline = QPlainTextEdit(shown.guideline, tabChangesFocus=True)
        self.guideline.setPlaceholderText(
            tr("What counts and what does not, with an example of each. Shown over the label.")
        )
        self.effect = text_label(role="muted", wrap=True)
        self.problem = text_label(role="warning", wrap=True)
        self.examples = button(tr("Add examples from my spans"), self._add_examples, "flat")
        self._spans = labels.usage(context.project, label.name).spans if label else 0
        fields: dict[str, QWidget | QHBoxLayout] = {
            tr("Name"): self.name,
            tr("Colour"): self._swatches(),
            tr("Key"): self.key,
            tr("Guideline"): self.guideline,
        }
        buttons = self.buttons(tr("Save") if label else tr("Add"), self._save)
        buttons.insertWidget(0, self.examples)
        self.setLayout(column(form(fields), self.effect, self.problem, buttons, margin=20))
        self.examples.setVisible(bool(self._spans))
        self.name.textChanged.connect(self._explain)
        self._explain()
        self.resize(560, 380)
        self.name.setFocus()

    def _key_choice(self, shown: Label) -> QComboBox:
        holders = {label.key: label.name for label in self._context.labels if label != shown}
        choice = QComboBox()
        choice.addItem(tr("No key"), None)
        for key in labels.KEYS:
            taken = key in holders and tr(
                "{key}  (take it from {name})", key=key, name=holders[key]
            )
            choice.addItem(taken or key, key)
        choice.setCurrentIndex(max(0, choice.findData(shown.key)))
        return choice

    def _swatches(self) -> QHBoxLayout:
        self._group = QButtonGroup(self)
        self.swatches: dict[str, QToolButton] = {}
        self._swatch_row = row(None, button(tr("Other…"), self._pick_color, "flat"), spacing=0)
        for color in (*labels.COLORS, self.color):
            self._add_swatch(color)
        return self._swatch_row

    def _add_swatch(self, color: str) -> None:
        if color not in self.swatches:
            swatch = QToolButton()
            swatch.setCheckable(True)
            swatch.setIconSize(QSize(SIZE, SIZE))
            swatch.setAccessibleName(tr("Colour {number}", number=len(self.swatches) + 1))
            swatch.setIcon(badge(color))
            swatch.toggled.connect(lambda on: self._choose(color, on))
            self._group.addButton(swatch)
            self._swatch_row.insertWidget(len(self.swatches), swatch)
            self.swatches[color] = swatch
        self.swatches[color].setChecked(True)

    def _choose(self, color: str, on: bool) -> None:
        self.swatches[color].setIcon(badge(color, "✓" if on else None))
        if on:
            self.color = color

    def _pick_color(self) -> None:
        picker = QColorDialog(QColor(self.color), self)
        picker.colorSelected.connect(lambda color: self._add_swatch(color.name()))
        picker.open()

    def _add_examples(self) -> None:
        if self._label:
            texts = commonest_texts(self._context.project, self._label.id, _EXAMPLES)
            self.guideline.appendPlainText(tr("Yes: {examples}", examples=tr(", ").join(texts)))

    def _explain(self) -> None:
        renamed = self._label is not None and self.name.text().strip() != self._label.name
        self.effect.setText(tr("Spans that get the new name: {count:,}", count=self._spans))
        self.effect.setVisible(renamed)
        self.problem.hide()

    def _save(self) -> None:
        project, name = self._context.project, self.name.text()
        details = {
            "color": self.color,
            "key": self.key.currentData(),
            "guideline": self.guideline.toPlainText().strip(),
        }
        try:
            if self._label:
                labels.change_label(project, self._label.name, name=name, **details)
            else:
                labels.add_label(project, name, **details)
        except UserError as error:
            self.problem.setText(said(error.message))
            self.problem.show()
        else:
            self.accept()

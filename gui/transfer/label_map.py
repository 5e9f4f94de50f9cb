"""The editable map from the general corpus's types to the user's labels."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QFormLayout, QFrame, QScrollArea, QWidget

from kinner.app.transfer.borrowing import label_map
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import text_label
from kinner.storage.models.borrowing import map_type


class LabelMapEditor(QScrollArea):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._shown: object = None
        self.choices: dict[str, QComboBox] = {}
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.viewport().setAutoFillBackground(False)

    def refresh(self) -> None:
        mapped = label_map(self._context.project)
        names = [label.name for label in self._context.labels]
        if self._shown != (list(mapped), names):
            self._shown = (list(mapped), names)
            self._build(list(mapped), names)
        for general_type, choice in self.choices.items():
            choice.setCurrentIndex(max(0, choice.findData(mapped[general_type])))

    def _build(self, types: list[str], names: list[str]) -> None:
        content = QWidget()
        form = QFormLayout(content)
        form.setContentsMargins(0, 0, 0, 0)
        self.choices = {general_type: QComboBox() for general_type in types}
        for general_type, choice in self.choices.items():
            choice.setAccessibleName(general_type)
            choice.addItem(tr("Do not use"), None)
            for name in names:
                choice.addItem(name, name)
            choice.activated.connect(partial(self._chosen, general_type))
            form.addRow(text_label(f"{general_type}  →"), choice)
        if not types:
            advice = tr("This corpus has no labels. Its neighbors teach the basic model words.")
            form.addRow(text_label(advice, "muted", wrap=True))
        self.setWidget(content)
        content.setAutoFillBackground(False)
        self.setFixedHeight(min(150, content.sizeHint().height() + 4))

    def _chosen(self, general_type: str, index: int) -> None:
        map_type(self._context.project, general_type, self.choices[general_type].itemData(index))

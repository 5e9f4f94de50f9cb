"""Choosing which of the project's labels each unknown label name in a file means."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFrame, QGridLayout, QScrollArea, QWidget

from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import column, text_label

_MOST_HEIGHT = 120
_PER_ROW = 2


class LabelMapping(QWidget):
    """It is hidden while there is nothing to choose. With `may_omit`, a name can be left out."""

    changed = Signal()  # by the user

    def __init__(self, *, may_omit: bool = False) -> None:
        super().__init__()
        self._may_omit = may_omit
        self.choices: dict[str, QComboBox] = {}
        self._own: list[str] = []
        self._area = QScrollArea(widgetResizable=True)
        self._area.setFrameShape(QFrame.Shape.NoFrame)
        self._area.viewport().setAutoFillBackground(False)
        question = tr("These labels are not in your project. Does one mean a label of yours?")
        if may_omit:
            question = tr("Which of your labels does each of its labels mean?")
        self.setLayout(column(text_label(question, wrap=True), self._area))
        self.hide()

    def offer(self, proposed: Mapping[str, str | None], own: Sequence[str]) -> None:
        """`proposed` gives each unknown name one of `own`, or None for the first choice.

        That is to add it as a new label, or with `may_omit` to leave it out.
        """
        if (list(proposed), list(own)) != (list(self.choices), self._own):
            self._build(list(proposed), own)
        for name, choice in self.choices.items():
            choice.setCurrentIndex(max(0, choice.findData(proposed[name])))
        self.setVisible(bool(proposed and (own or self._may_omit)))

    def mapping(self) -> dict[str, str]:
        """The name that each label gets in the project: its own, if it is to be a new label."""
        chosen = {name: choice.currentData() for name, choice in self.choices.items()}
        return {name: own or name for name, own in chosen.items() if own or not self._may_omit}

    def _build(self, names: Sequence[str], own: Sequence[str]) -> None:
        content = QWidget()
        grid = QGridLayout(content)
        grid.setContentsMargins(0, 0, 0, 0)
        self._own, self.choices = list(own), {name: QComboBox() for name in names}
        for number, (name, choice) in enumerate(self.choices.items()):
            choice.setAccessibleName(name)
            if self._may_omit:
                choice.addItem(tr("Do not use"), None)
            if not (self._may_omit and name in own):
                choice.addItem(tr("Add as a new label"), name if self._may_omit else None)
            for label in own:
                choice.addItem(label, label)
            choice.activated.connect(self.changed)
            line, place = divmod(number, _PER_ROW)
            grid.addWidget(text_label(f"{name}  →"), line, 2 * place)
            grid.addWidget(choice, line, 2 * place + 1)
            grid.setColumnStretch(2 * place + 1, 1)
        self._area.setWidget(content)
        content.setAutoFillBackground(False)
        self._area.setFixedHeight(min(_MOST_HEIGHT, content.sizeHint().height() + 4))

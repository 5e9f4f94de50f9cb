"""Asking for the name that the user's spans carry. Labelling never waits for the answer."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QLineEdit

from kinner.core.annotations.annotator import MAX_NAME_LENGTH, annotator, give_name, given_name
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import button, row, text_label


class NameStrip(QFrame):
    """It shows until the user has answered once, and again on `ask`."""

    answered = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "banner")
        self.field = QLineEdit(annotator().name, maxLength=MAX_NAME_LENGTH)
        self.field.setAccessibleName(tr("Your name"))
        self.field.setFixedWidth(180)
        self.field.returnPressed.connect(self._save)
        self.save = button(tr("Use this name"), self._save)
        why = tr("Your spans carry this name, also in exports, so that a team knows who made them.")
        layout = row(
            text_label(tr("Your name")),
            self.field,
            self.save,
            text_label(why, "muted", wrap=True),
            margin=6,
        )
        layout.setStretch(3, 1)
        layout.setContentsMargins(12, 6, 12, 6)
        self.setLayout(layout)
        if given_name():
            self.hide()

    def ask(self) -> None:
        self.show()
        self.field.setText(annotator().name)
        self.field.selectAll()
        self.field.setFocus()

    def _save(self) -> None:
        give_name(self.field.text())
        self.answered.emit()
        self.hide()

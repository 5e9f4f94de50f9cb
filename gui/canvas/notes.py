"""Flagging a sentence."""

from PySide6.QtWidgets import QLineEdit, QWidget

from kinner.core.values import Sentence
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import Dialog, button, column, text_label
from kinner.storage.documents.text_edits import set_note
from kinner.storage.project import Project

_QUOTED = 200


class NoteDialog(Dialog):
    def __init__(self, project: Project, sentence: Sentence, parent: QWidget) -> None:
        super().__init__(parent, tr("Flag this sentence"))
        self._project, self._id = project, sentence.id
        self.note = QLineEdit(sentence.note or "", placeholderText=tr("A note (optional)"))
        self.note.setAccessibleName(tr("Note"))
        buttons = self.buttons(tr("Flag"), lambda: self._save(self.note.text().strip()))
        self.remove = button(tr("Remove the flag"), lambda: self._save(None), "flat")
        buttons.insertWidget(0, self.remove)
        quote = text_label(sentence.text[:_QUOTED], "muted", wrap=True)
        self.setLayout(column(quote, self.note, buttons, margin=20, spacing=14))
        self.remove.setVisible(sentence.note is not None)
        self.setMinimumWidth(480)

    def _save(self, note: str | None) -> None:
        set_note(self._project, self._id, note)
        self.accept()

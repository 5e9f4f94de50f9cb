"""Correcting a sentence's text, with a preview of where its spans will be."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from kinner.core.annotations.typo_fixes import Draft, Retyping
from kinner.core.values import Sentence
from kinner.gui.canvas.positions import Positions, on_one_line
from kinner.gui.canvas.view import SentenceView
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import Dialog, column, text_label
from kinner.storage.documents.text_edits import retype_sentence


class TypoDialog(Dialog):
    def __init__(
        self, context: Context, sentence: Sentence, selected: tuple[int, int], parent: QWidget
    ) -> None:
        super().__init__(parent, tr("Correct the text"))
        self._context, self._sentence = context, sentence
        # Qt's editor rewrites line ends and odd spaces, so it is given plain spaces for them.
        self._stand_in = on_one_line(sentence.text).replace("\xa0", " ")
        self._draft = Draft.of(self._stand_in)
        self.field = QPlainTextEdit(self._stand_in, tabChangesFocus=True)
        self.field.setAccessibleName(tr("Text"))
        self.field.setStyleSheet("font-size: 13pt")
        self.field.installEventFilter(self)
        self.preview = SentenceView(tr("Preview"), point_size=13.0, gutter=8.0)
        self.preview.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.advice = text_label(role="muted", wrap=True)
        buttons = self.buttons(tr("Save"), self._save)
        self.setLayout(
            column(self.field, self.preview, self.advice, buttons, margin=18, spacing=10)
        )
        self.resize(760, 420)
        start, end = map(Positions(sentence.text).to_qt, selected)
        self.field.setFocus()
        cursor = self.field.textCursor()
        cursor.setPosition(start)
        cursor.setPosition(end, cursor.MoveMode.KeepAnchor)
        self.field.setTextCursor(cursor)
        self.field.textChanged.connect(self._follow)
        self._show()

    @property
    def text(self) -> str:
        return Retyping(self._stand_in, *self._draft).onto(self._sentence.text)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = (
            isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key()
        )
        if pressed in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.ok.click()
            return True
        return super().eventFilter(watched, event)

    def _follow(self) -> None:
        text = self.field.toPlainText()
        caret = Positions(text).from_qt(self.field.textCursor().position())
        self._draft = self._draft.edited(text, caret)
        self._show()

    def _show(self) -> None:
        old, text = self._sentence, self.text
        retyping = Retyping(old.text, text, self._draft.sources)
        carried = {span: retyping.carried(span) for span in old.spans}
        kept = tuple(filter(None, carried.values()))
        new = Sentence(old.id, old.document_id, old.start, text, spans=kept)
        self.preview.show_sentences([new], self._context.label_colors)
        lost = ", ".join(old.text[it.start : it.end] for it, to in carried.items() if not to)
        advice = tr("These spans lose their text and will be deleted: {spans}", spans=lost[:200])
        self.advice.setText(advice if lost else tr("Spans stay on their words."))
        self.ok.setEnabled(bool(text.strip()))

    def _save(self) -> None:
        retype_sentence(self._context.project, self._sentence.id, self.text, self._draft.sources)
        self.accept()

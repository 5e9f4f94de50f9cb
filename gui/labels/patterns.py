"""The user's regular expressions, with what the one being typed finds in their text."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QHeaderView, QLineEdit, QMenu, QTableWidget, QTableWidgetItem, QWidget

from kinner.app.suggestions.matching import Trial, try_pattern
from kinner.core.messages import UserError
from kinner.core.values import Sentence
from kinner.gui.canvas.view import SentenceView
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import said, tr
from kinner.gui.common.widgets import Dialog, button, card, column, row, table, text_label
from kinner.gui.labels.badge import fill_choice, label_choice
from kinner.storage.annotations import dictionaries as store
from kinner.storage.project import Change, Topic

_TYPING_MS = 200


def _examples() -> dict[str, str]:
    return {
        tr("A date"): r"\d{4}年\d{1,2}月(\d{1,2}日)?|\d{4}-\d\d-\d\d",
        tr("An amount of money"): r"\d[\d,]*(\.\d+)?[万亿]*(美元|欧元|元)|[$€£¥]\d[\d,]*(\.\d+)?",
        tr("A percentage"): r"\d+(\.\d+)?[%％]",
        tr("A model number"): r"[A-Z]{2,}-?\d+[A-Z]?",
        tr("A title in book marks"): r"《(?<entity>[^《》]+)》",
    }


class PatternsTab(QWidget):
    def __init__(self, context: Context, dialog: Dialog) -> None:
        super().__init__()
        self._context, self._dialog = context, dialog
        self._patterns: list[store.Entry] = []
        self.table = table(tr("Patterns"), (tr("Pattern"), tr("Label")))
        self.table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.setMaximumHeight(150)
        self.table.itemSelectionChanged.connect(self._pick)
        self.expression = QLineEdit(placeholderText=tr("A regular expression"))
        self.expression.setAccessibleName(tr("Pattern"))
        self.expression.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.label = label_choice(tr("Label"), ())
        examples = button(tr("Examples"), lambda: None)
        examples.setMenu(menu := QMenu(self))
        for title, expression in _examples().items():
            menu.addAction(title, partial(self.expression.setText, expression))
        self.add = button(tr("Add"), lambda: self._save(None), "primary")
        self.change = button(tr("Save"), lambda: self._save(self._current))
        self.remove = button(tr("Remove"), self._remove)
        self.expression.returnPressed.connect(self.add.click)
        self.outcome = text_label(role="muted", wrap=True)
        self.found = SentenceView(tr("Matches"), point_size=11.0)
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._typing.timeout.connect(self._try)
        self.expression.textChanged.connect(self._typed)
        self.label.currentTextChanged.connect(self._typed)
        editor = row(examples, self.expression, self.label, self.add, self.change, self.remove)
        self._listed = card(self.table, margin=6)
        self.setLayout(layout := column(self._listed, editor, card(self.outcome, self.found)))
        layout.setContentsMargins(0, 10, 0, 0)
        layout.setStretch(2, 1)
        context.changed.connect(self._hear)
        self._show()

    @property
    def _current(self) -> store.Entry | None:
        rows = self.table.selectionModel().selectedRows()
        return self._patterns[rows[0].row()] if rows else None

    def _hear(self, change: Change) -> None:
        if change.touches(Topic.PATTERNS, Topic.LABELS):
            self._show()

    def _show(self) -> None:
        self.table.clearSelection()
        self._patterns = store.list_patterns(self._context.project)
        self.table.setRowCount(len(self._patterns))
        for position, (_, expression, label) in enumerate(self._patterns):
            if self._context.matches.too_slow(expression):
                label = tr("{name} (not used: too slow)", name=label)
            self.table.setItem(position, 0, QTableWidgetItem(expression))
            self.table.setItem(position, 1, QTableWidgetItem(label))
        self._listed.setHidden(not self._patterns)
        fill_choice(self.label, self._context.labels)
        self._pick()

    def _pick(self) -> None:
        if current := self._current:
            self.expression.setText(current.text)
            self.label.setCurrentText(current.label)
        self.remove.setEnabled(current is not None)
        self._typed()

    def _typed(self) -> None:
        """Only a pattern that has passed its trial can be saved."""
        self._context.jobs.cancel("try pattern")
        self.add.setEnabled(False)
        self.change.setEnabled(False)
        self._typing.start()

    def _try(self) -> None:
        project, expression, name = (
            self._context.project,
            self.expression.text(),
            self.label.currentText(),
        )
        if not name:
            self._tell(tr("Add a label first. A pattern suggests one wherever it matches."))
        elif not expression:
            self._tell(tr("Type a pattern or pick an example to see what it finds in your text."))
        else:
            self._dialog.start(
                self._context.jobs,
                "try pattern",
                lambda progress: try_pattern(project, expression, name, progress),
                self._tried,
                self._failed,
            )

    def _tried(self, trial: Trial) -> None:
        text = tr(
            "Matches: {count:,}. Sentences tried: {tried:,}.",
            count=trial.matches,
            tried=trial.tried,
        )
        self._tell(text, trial.shown)
        written = (self.expression.text(), self.label.currentText())
        new = all(pattern[1:] != written for pattern in self._patterns)
        self.add.setEnabled(new)
        self.change.setEnabled(new and self._current is not None)

    def _failed(self, error: Exception) -> None:
        if not isinstance(error, UserError):
            raise error
        self._tell(said(error.message))

    def _tell(self, text: str, sentences: tuple[Sentence, ...] = ()) -> None:
        self.outcome.setText(text)
        self.found.show_sentences(sentences, self._context.label_colors)

    def _save(self, old: store.Entry | None) -> None:
        written = (self.expression.text(), self.label.currentText())
        store.save_pattern(self._context.project, *written, old.id if old else None)
        self.expression.clear()

    def _remove(self) -> None:
        if current := self._current:
            store.remove_pattern(self._context.project, current.id)
            self.expression.clear()

"""Importing a dictionary, after a look at the terms and labels that it would give."""

from pathlib import Path

from PySide6.QtWidgets import QComboBox, QSpinBox, QWidget

from kinner.app.suggestions.dictionary_files import read_term_rows, typed_terms
from kinner.core.messages import UserError
from kinner.core.progress import Progress
from kinner.core.text.term_lists import Layout, Rows, labelled_terms, propose_layout
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import said, tr
from kinner.gui.common.widgets import Dialog, column, form, text_label
from kinner.gui.labels.badge import fill_choice
from kinner.gui.labels.terms import TermTable
from kinner.storage.annotations.dictionaries import Entry, add_dictionary

_GUESS = ""  # as the label of terms that have none


def import_dictionary(context: Context, parent: Dialog, path: Path) -> None:
    names = [label.name for label in context.labels]

    def read(progress: Progress) -> tuple[Rows, Layout]:
        rows = read_term_rows(context.bench, path, progress)
        return rows, propose_layout(rows, names)

    def show(found: tuple[Rows, Layout]) -> None:
        DictionaryImport(context, parent, path.stem, *found).open()

    parent.start(context.jobs, "read dictionary", read, show, title=tr("Reading the dictionary"))


class DictionaryImport(Dialog):
    def __init__(
        self, context: Context, parent: QWidget, name: str, rows: Rows, layout: Layout
    ) -> None:
        super().__init__(parent, tr("Import a dictionary"))
        self._context, self._name, self._rows = context, name, rows
        self._terms: dict[str, str] = {}
        self.term, self.label, self.fallback = QComboBox(), QComboBox(), QComboBox()
        self.label.addItem(tr("No column"), None)
        for at, cell in enumerate(rows[min(max(0, layout.skipped - 1), len(rows) - 1)]):
            for choice in (self.term, self.label):
                choice.addItem(tr("Column {number}: {cell}", number=at + 1, cell=cell[:30]), at)
        self.term.setCurrentIndex(layout.term)
        self.label.setCurrentIndex(0 if layout.label is None else layout.label + 1)
        self.skipped = QSpinBox(maximum=len(rows), value=layout.skipped)
        fill_choice(self.fallback, context.labels)
        self.fallback.insertItem(0, tr("Guess each from my spans"), _GUESS)
        self.fallback.setCurrentIndex(1 if len(context.labels) == 1 else 0)
        self.preview = TermTable()
        self.summary = text_label(role="muted", wrap=True)
        self._form = form(
            {
                tr("Terms"): self.term,
                tr("Labels"): self.label,
                tr("Heading rows to skip"): self.skipped,
                tr("Terms without a label"): self.fallback,
            }
        )
        buttons = self.buttons(tr("Import"), self._import)
        self.setLayout(column(self._form, self.preview, self.summary, buttons, margin=20))
        for choice in (self.term, self.label, self.fallback):
            choice.currentIndexChanged.connect(self._prepare)
        self.skipped.valueChanged.connect(self._prepare)
        self.resize(560, 600)
        self._prepare()

    def _prepare(self) -> None:
        layout = Layout(self.skipped.value(), self.term.currentData(), self.label.currentData())
        bench, rows, fallback = self._context.bench, self._rows, self.fallback.currentData()
        names = [label.name for label in self._context.labels]

        def prepare(progress: Progress) -> tuple[dict[str, str], int]:
            terms = labelled_terms(rows, layout, names)
            untyped = sum(not name for name in terms.values())
            return typed_terms(bench, terms, fallback, progress), untyped

        self.ok.setEnabled(False)
        self.summary.setText(tr("Working…"))
        self.start(self._context.jobs, "prepare dictionary", prepare, self._show, self._refuse)

    def _show(self, prepared: tuple[dict[str, str], int]) -> None:
        self._terms, untyped = prepared
        self.preview.show_entries([Entry(0, *item) for item in self._terms.items()])
        self._form.setRowVisible(self.fallback, bool(untyped))
        names = dict.fromkeys(self._terms.values())
        lines = [tr("Terms: {count:,}", count=len(self._terms))]
        if new := [name for name in names if name and name not in self._context.label_colors]:
            lines.append(tr("New labels: {names}", names=tr(", ").join(new)))
        if "" in names:
            lines.append(
                tr("Choose a label for the terms that have none. To guess, label some text first.")
            )
        elif untyped and self.fallback.currentData() == _GUESS:
            lines.append(
                tr("Labels guessed: {count:,}. You can change them afterwards.", count=untyped)
            )
        self.summary.setText("\n".join(lines))
        self.ok.setEnabled("" not in names)

    def _refuse(self, error: Exception) -> None:
        if not isinstance(error, UserError):
            raise error
        self.preview.show_entries(())
        self.summary.setText(said(error.message))

    def _import(self) -> None:
        project, name, terms = self._context.project, self._name, self._terms
        self._context.jobs.start(
            f"add dictionary {name}",
            lambda _: add_dictionary(project, name, terms),
            title=tr("Importing the dictionary"),
        )
        self.accept()

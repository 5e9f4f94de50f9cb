"""Importing the user's own register: which column holds what, and a preview."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QSpinBox, QWidget

from kinner.app.entities.register_files import read_register_rows
from kinner.core.entities.register_rows import Layout, Role, guess_layout, listed_entities
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import Dialog, column, fill_table, form, table, text_label
from kinner.storage.annotations.own_register import Stored, import_register

_PREVIEW_ROWS = 8


def choose_register(context: Context, parent: QWidget, label: str | None) -> None:
    """Ask for the file, then for its columns. `label` is proposed for its entities."""
    kinds = tr("Spreadsheets") + " (*.xlsx *.csv *.tsv *.txt)"
    start = str(context.project.path.parent)
    if name := QFileDialog.getOpenFileName(parent, tr("Import your register"), start, kinds)[0]:
        context.jobs.start(
            "read register",
            lambda progress: read_register_rows(context.bench, Path(name), progress),
            lambda rows: RegisterImport(context, parent, Path(name).name, rows, label).open(),
            title=tr("Import your register"),
        )


class RegisterImport(Dialog):
    def __init__(
        self, context: Context, parent: QWidget, name: str, rows: list[list[str]], label: str | None
    ) -> None:
        super().__init__(parent, tr("Import your register"))
        self._context, self._name, self._rows = context, name, rows
        layout = guess_layout(rows)
        self.preview = table(name, [""] * len(layout.roles))
        self.preview.horizontalHeader().hide()
        self.preview.horizontalHeader().setDefaultSectionSize(190)
        fill_table(self.preview, [[], *rows[:_PREVIEW_ROWS]])
        titles = (tr("Not used"), tr("Id"), tr("Name"), tr("Aliases"), tr("Label"), tr("Note"))
        self.roles = [QComboBox() for _ in layout.roles]
        for at, (choice, role) in enumerate(zip(self.roles, layout.roles, strict=True)):
            choice.addItems(titles)
            choice.setCurrentIndex(list(Role).index(role))
            choice.setAccessibleName(tr("Column {number}", number=at + 1))
            self.preview.setCellWidget(0, at, choice)
        self.preview.setRowHeight(0, self.roles[0].sizeHint().height() + 6)
        self.skipped = QSpinBox(maximum=len(rows), value=layout.skipped)
        self.label = QComboBox(editable=not context.labels)
        self.label.addItems(list(context.label_colors))
        self.label.setCurrentText(label or self.label.currentText())
        self.dictionary = QCheckBox(tr("Also use its names as a dictionary"))
        hint = tr("Mentions that have one of a row's names are linked to that row.")
        fields = form({tr("Heading rows to skip"): self.skipped, tr("Label"): self.label})
        parts = (text_label(hint, "muted"), self.preview, fields, self.dictionary)
        self.setLayout(
            column(*parts, self.buttons(tr("Import"), self._import), margin=20, spacing=12)
        )
        self.resize(760, 520)

    def _import(self) -> None:
        context, name, rows = self._context, self._name, self._rows
        layout = Layout(self.skipped.value(), [list(Role)[it.currentIndex()] for it in self.roles])
        listed = listed_entities(rows, layout, self.label.currentText().strip())
        as_dictionary = self.dictionary.isChecked()

        def done(stored: Stored) -> None:
            context.notice.emit(
                tr("Register: {added:,} added, {updated:,} updated.", **stored._asdict())
            )

        context.jobs.start(
            "import register",
            lambda _: import_register(context.project, name, listed, as_dictionary=as_dictionary),
            done,
            title=tr("Import your register"),
        )
        self.accept()

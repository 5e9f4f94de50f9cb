"""The user's dictionaries, and the terms of the one that is chosen."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QFileDialog,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QStackedLayout,
    QWidget,
)

from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import Dialog, button, card, empty_state, row, search_field
from kinner.gui.labels.badge import fill_choice, label_choice
from kinner.gui.labels.dictionary_import import import_dictionary
from kinner.gui.labels.terms import TermTable
from kinner.storage.annotations import dictionaries as store
from kinner.storage.project import Change, Topic


class DictionariesTab(QWidget):
    def __init__(self, context: Context, dialog: Dialog) -> None:
        super().__init__()
        self._context, self._dialog = context, dialog
        self._dictionaries: list[store.Dictionary] = []
        self._terms: list[store.Entry] = []
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Dictionaries"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._load_terms)
        self.list.itemChanged.connect(self._switch, Qt.ConnectionType.QueuedConnection)
        self.remove = button(tr("Remove"), self._remove, "flat")
        more = row(button(tr("Import…"), self._import, "flat", "import"), None, self.remove)
        everything = button(tr("Label everything with them…"), self._label_everything, "flat")
        side = card(self.list, more, everything, margin=6)
        side.setFixedWidth(270)
        full = QWidget()
        full.setLayout(body := row(side, self._term_editor()))
        body.setContentsMargins(0, 10, 0, 0)
        self.import_first = button(tr("Import…"), self._import, "primary", "import")
        self.start_empty = button(tr("Type terms in"), self._start_empty)
        empty = empty_state(
            "dictionary",
            tr("No dictionary yet"),
            tr(
                "Import a list of terms, or a table of terms and labels. "
                "They are suggested wherever they occur."
            ),
            self.import_first,
            self.start_empty,
        )
        self._stack = QStackedLayout(self)
        self._stack.addWidget(empty)
        self._stack.addWidget(full)
        context.changed.connect(self._hear)
        self._show()

    def _term_editor(self) -> QWidget:
        self.search = search_field(tr("Search the terms"))
        self.search.textChanged.connect(self._filter)
        self.terms = TermTable()
        self.terms.selectionModel().selectionChanged.connect(self._enable)
        self.term = QLineEdit(placeholderText=tr("A new term"))
        self.term.setAccessibleName(tr("A new term"))
        self.term.returnPressed.connect(self._add_term)
        self.term.textChanged.connect(self._enable)
        self.label = label_choice(tr("Label"), ())
        self.add = button(tr("Add"), self._add_term)
        self.relabel = button("", self._relabel, "flat")
        self.label.currentTextChanged.connect(self._enable)
        self.remove_terms = button(tr("Remove terms"), self._remove_terms, "flat")
        above = row(self.search, self.relabel, self.remove_terms, spacing=4)
        return card(above, self.terms, row(self.term, self.label, self.add), margin=8)

    @property
    def _current(self) -> store.Dictionary | None:
        return self._dictionaries[self.list.currentRow()] if self.list.currentRow() >= 0 else None

    def _hear(self, change: Change) -> None:
        if change.touches(Topic.DICTIONARIES, Topic.TERMS, Topic.LABELS):
            self._show()

    def _show(self) -> None:
        before, at = len(self._dictionaries), self.list.currentRow()
        self.list.clear()
        self._dictionaries = found = store.list_dictionaries(self._context.project)
        for dictionary in found:
            item = QListWidgetItem(f"{dictionary.name}  ({dictionary.size:,})")
            states = Qt.CheckState
            item.setCheckState(states.Checked if dictionary.enabled else states.Unchecked)
            self.list.addItem(item)
        self.list.setCurrentRow(at if len(found) == before else len(found) - 1)
        self._stack.setCurrentIndex(int(bool(found)))
        fill_choice(self.label, self._context.labels)

    def _load_terms(self) -> None:
        def loaded(terms: list[store.Entry]) -> None:
            self._terms = terms[::-1]  # a term just added comes first
            self._filter()

        if current := self._current:
            project, jobs = self._context.project, self._context.jobs
            self._dialog.start(
                jobs, "terms", lambda _: store.list_terms(project, current.id), loaded
            )

    def _filter(self) -> None:
        typed = self.search.text().strip().lower()
        wanted = (it for it in self._terms if typed in it.text.lower() or typed == it.label.lower())
        self.terms.show_entries(list(wanted) if typed else self._terms)
        self._enable()

    def _enable(self) -> None:
        name, selected = self.label.currentText(), self.terms.selectionModel().hasSelection()
        self.relabel.setText(tr("Change to {name}", name=name.replace("&", "&&")))
        self.relabel.setAccessibleName(self.relabel.text())
        self.relabel.setVisible(selected and bool(name))
        self.remove_terms.setEnabled(selected)
        self.add.setEnabled(bool(name and self.term.text().strip()))

    def _switch(self) -> None:
        for position, dictionary in enumerate(self._dictionaries):
            enabled = self.list.item(position).checkState() == Qt.CheckState.Checked
            if enabled != dictionary.enabled:
                store.enable_dictionary(self._context.project, dictionary.id, enabled)
                return

    def _import(self) -> None:
        kinds = (
            tr("Term lists and tables") + " (*.txt *.csv *.tsv *.xlsx);;" + tr("All files") + " (*)"
        )
        name, _ = QFileDialog.getOpenFileName(self, tr("Import a dictionary"), "", kinds)
        if name:
            import_dictionary(self._context, self._dialog, Path(name))

    def _start_empty(self) -> None:
        store.add_dictionary(self._context.project, tr("My terms"), {})
        self.term.setFocus()

    def _remove(self) -> None:
        if current := self._current:
            project = self._context.project
            self._context.jobs.start(
                f"remove dictionary {current.id}",
                lambda _: store.remove_dictionary(project, current.id),
            )

    def _add_term(self) -> None:
        if (current := self._current) and self.add.isEnabled():
            term = {self.term.text().strip(): self.label.currentText()}
            store.add_terms(self._context.project, current.id, term)
            self.term.clear()

    def _relabel(self) -> None:
        ids, name = self.terms.selected_ids(), self.label.currentText()
        store.relabel_terms(self._context.project, ids, name)

    def _remove_terms(self) -> None:
        store.remove_terms(self._context.project, self.terms.selected_ids())

    def _label_everything(self) -> None:
        self._dialog.accept()
        self._context.command_wanted.emit("label_from_dictionary")

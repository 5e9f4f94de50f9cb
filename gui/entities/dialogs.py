"""The small dialogs of the Entities page."""

from collections.abc import Callable
from datetime import date
from itertools import islice

from PySide6.QtCore import QDate, QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QDateEdit,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QWidget,
)

from kinner.app.entities import editing, grouping
from kinner.app.entities.live_count import Overview
from kinner.core.entities.counting import Entity
from kinner.core.entities.selection import Selection
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import Dialog, column, form, search_field, text_label
from kinner.gui.entities.words import described
from kinner.storage.annotations.register import list_banned
from kinner.storage.project import Project

_LISTED = 200


class DetailsDialog(Dialog):
    """An entity's preferred name, outside id and note."""

    def __init__(self, parent: QWidget, project: Project, entity: Entity) -> None:
        super().__init__(parent, tr("Name, id and note"))
        self._project, self._entity = project, entity
        self.name = QComboBox(editable=True)
        self.name.setCompleter(None)  # type: ignore[arg-type]
        self.name.addItems(list(dict.fromkeys([entity.text, *entity.wordings, *entity.names])))
        if field := self.name.lineEdit():
            field.selectAll()
        self.outside_id = QLineEdit(entity.outside_id)
        self.note = QPlainTextEdit(tabChangesFocus=True)
        self.note.setPlainText(entity.entry.note if entity.entry else "")
        fields = {tr("Preferred name"): self.name, tr("Id"): self.outside_id, tr("Note"): self.note}
        self.setLayout(column(form(fields), self.buttons(tr("Save"), self._save), margin=20))
        self.resize(480, 260)

    def _save(self) -> None:
        details = self.name.currentText(), self.note.toPlainText(), self.outside_id.text()
        grouping.describe(self._project, self._entity, *details)
        self.accept()


class EntityPicker(Dialog):
    """Finds another entity of the same label. Those that share its characters come first."""

    picked = Signal(object)

    def __init__(self, parent: QWidget, title: str, own: Entity, counted: Overview) -> None:
        super().__init__(parent, title)
        others = Selection(label=own.label).of(counted.entities + counted.unmentioned())
        letters = set(own.searched)

        def shared(other: Entity) -> float:
            return len(letters.intersection(other.searched)) / len(letters.union(other.searched))

        others.sort(key=shared, reverse=True)
        self._all = [it for it in others if it.identity != own.identity]
        self._shown: list[Entity] = []
        self.search, self.found = search_field(tr("Search entities")), QListWidget()
        self.found.setAccessibleName(tr("Entities"))
        self.setLayout(
            column(self.search, self.found, self.buttons(tr("Choose"), self._pick), margin=20)
        )
        self.resize(520, 420)
        self.search.textChanged.connect(self._filter)
        self.search.installEventFilter(self)
        self.found.itemDoubleClicked.connect(self._pick)
        self._filter()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            return QApplication.sendEvent(self.found, event)
        return False

    def _filter(self) -> None:
        self._shown = list(islice(Selection(self.search.text()).of(self._all), _LISTED))
        self.found.clear()
        self.found.addItems([described(it) for it in self._shown])
        self.found.setCurrentRow(0)
        self.ok.setEnabled(bool(self._shown))

    def _pick(self) -> None:
        self.picked.emit(self._shown[self.found.currentRow()])
        self.accept()


class BannedDialog(Dialog):
    """The names that are never suggested."""

    def __init__(self, parent: QWidget, project: Project) -> None:
        super().__init__(parent, tr("Names that are never suggested"))
        self._project, self._names = project, list_banned(project)
        self.names = QListWidget()
        self.names.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.names.setAccessibleName(self.windowTitle())
        self.names.addItems([f"{name} · {label}" for name, label in self._names])
        self.names.setCurrentRow(0)
        buttons = self.buttons(tr("Suggest again"), self._allow, cancel=tr("Close"))
        self.ok.setEnabled(bool(self._names))
        self.setLayout(column(self.names, buttons, margin=20))

    def _allow(self) -> None:
        chosen = [self._names[it.row()] for it in self.names.selectedIndexes()]
        editing.suggest_again(self._project, chosen)
        self.accept()


def ask_date(parent: QWidget, proposed: date, chosen: Callable[[date], object]) -> Dialog:
    """Ask for the date from which entities count as new."""
    dialog = Dialog(parent, tr("New since a date"))
    day = QDateEdit(QDate(proposed.year, proposed.month, proposed.day))
    day.setCalendarPopup(True)
    day.setDisplayFormat("yyyy-MM-dd")
    day.setAccessibleName(dialog.windowTitle())
    hint = text_label(tr("Show the entities that no document before this day has."), "muted")
    dialog.setLayout(column(hint, day, dialog.buttons(tr("Show"), dialog.accept), margin=20))
    dialog.accepted.connect(
        lambda: chosen(date(day.date().year(), day.date().month(), day.date().day()))
    )
    dialog.open()
    return dialog

"""The search field and the filters."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from kinner.core.values import Maker
from kinner.gui.common.i18n import tr
from kinner.gui.common.theme import icon
from kinner.gui.common.widgets import column, row
from kinner.storage.documents.search import Query, Status

_LONGEST = 500


class Filters(QWidget):
    changed = Signal()
    focused = Signal()
    entered = Signal()  # the user wants to go on in the text

    def __init__(self) -> None:
        super().__init__()
        self.search = QLineEdit(placeholderText=tr("Search"), clearButtonEnabled=True)
        self.search.setMaxLength(_LONGEST)
        self.search.setAccessibleName(tr("Search"))
        self.search.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self.search.installEventFilter(self)
        self.status, self.label = _choice(tr("Filter by state")), _choice(tr("Filter by label"))
        for status, title in (
            (Status.ANY, tr("Any state")),
            (Status.OPEN, tr("Not done")),
            (Status.UNTOUCHED, tr("Untouched")),
            (Status.STARTED, tr("Started")),
            (Status.DONE, tr("Done")),
            (Status.FLAGGED, tr("Flagged")),
            (Status.RECHECK, tr("To recheck")),
        ):
            self.status.addItem(title, status)
        recheck = tr("Sentences that were done before a label was added")
        self.status.setItemData(self.status.count() - 1, recheck, Qt.ItemDataRole.ToolTipRole)
        self.origin = _choice(tr("Filter by origin"))
        self._origins = {
            tr("Any origin"): Query(),
            tr("By a person"): Query(maker=Maker.PERSON),
            tr("From a dictionary"): Query(maker=Maker.DICTIONARY),
            tr("From a model"): Query(maker=Maker.MODEL),
            tr("From a file"): Query(maker=Maker.FILE),
            tr("Not checked"): Query(unchecked=True),
        }
        self.origin.addItems(list(self._origins))
        choices = row(self.status, self.label, spacing=6)
        self.setLayout(column(self.search, choices, self.origin, spacing=6))
        self.search.textChanged.connect(self.changed)
        for choice in (self.status, self.label, self.origin):
            choice.currentIndexChanged.connect(self.changed)

    @property
    def query(self) -> Query:
        return replace(
            self._origins[self.origin.currentText()],
            text=self.search.text().strip(),
            status=self.status.currentData(),
            label=self.label.currentData(),
        )

    def clear(self) -> None:
        """Without a signal."""
        self.blockSignals(True)
        self.search.clear()
        for choice in (self.status, self.label, self.origin):
            choice.setCurrentIndex(0)
        self.blockSignals(False)

    def show_labels(self, names: list[str]) -> None:
        chosen = self.label.currentData()
        self.label.blockSignals(True)
        self.label.clear()
        self.label.addItem(tr("Any label"))
        for name in names:
            self.label.addItem(name, name)
        self.label.setCurrentIndex(names.index(chosen) + 1 if chosen in names else 0)
        self.label.blockSignals(False)
        if chosen != self.label.currentData():
            self.changed.emit()

    def begin_search(self, text: str = "") -> None:
        if text:
            self.search.setText(text)
        self.search.setFocus()
        self.search.selectAll()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            self.focused.emit()
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() == Qt.Key.Key_Escape:
            self.search.clear()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Down):
            return False
        self.entered.emit()
        return True


def _choice(name: str) -> QComboBox:
    made = QComboBox()
    made.setAccessibleName(name)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setMinimumContentsLength(4)
    return made

"""The search field and the menus that narrow the table of entities."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from kinner.app.entities.live_count import Overview
from kinner.core.entities.counting import Scope
from kinner.core.entities.selection import Import, Selection
from kinner.gui.common.i18n import tr
from kinner.gui.entities.dialogs import ask_date

_ASK = "ask"  # in place of an import's id or a date


class EntityFilters(QObject):
    """The page lays its widgets out. A menu that offers no choice is hidden."""

    scope_changed = Signal()
    selection_changed = Signal()

    def __init__(self, page: QWidget) -> None:
        super().__init__(page)
        self._imports: Sequence[Import] = ()
        self._last_day: date | None = None
        self._day: date | None = None  # the one that the user gave
        self.search = QLineEdit(placeholderText=tr("Search entities"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search entities"))
        names = (tr("Label"), tr("Documents"), tr("First seen"), tr("Suggestions"), tr("Register"))
        self.label, self.source, self.new, self.suggestions, self.listed = map(_choice, names)
        levels = [(tr("Suggestions from {level:.0%}", level=it), it) for it in (0.5, 0.7, 0.9)]
        _fill(
            self.suggestions, [(tr("All suggestions"), 0.0), *levels, (tr("No suggestions"), None)]
        )
        either = [(tr("In your register"), True), (tr("Not in your register"), False)]
        _fill(self.listed, [(tr("In the register or not"), None), *either])
        for wide in (self.new, self.suggestions, self.listed):
            wide.setMinimumContentsLength(18)
        self.listed.hide()
        self.search.textChanged.connect(self.selection_changed)
        for choice in (self.label, self.listed):
            choice.activated.connect(self.selection_changed)
        self.source.activated.connect(lambda: self._choose_documents(self.new))
        self.new.activated.connect(self._choose_new)
        self.suggestions.activated.connect(self.scope_changed)

    @property
    def scope(self) -> Scope:
        return Scope(self.source.currentData(), min_confidence=self.suggestions.currentData())

    @property
    def selection(self) -> Selection:
        chosen = self.new.currentData()
        since = next((it for it in self._imports if it.id == chosen), None)
        day = self._day if chosen == str(self._day) else None
        search = self.search.text().strip()
        return Selection(search, self.label.currentData(), since or day, self.listed.currentData())

    def clear_selection(self) -> None:
        for choice in (self.label, self.new, self.listed):
            choice.setCurrentIndex(0)
        self.search.clear()
        self.selection_changed.emit()

    def offer(self, labels: Iterable[str], imports: Sequence[Import]) -> None:
        self._imports = imports
        _fill(self.label, [(tr("All labels"), None), *((it, it) for it in labels)])
        sources = [(it.name, it.id) for it in reversed(imports)]
        _fill(self.source, [(tr("All documents"), None), *sources])
        self._fill_new()

    def follow(self, counted: Overview) -> None:
        """Offer dates and the register once the project has them."""
        has_register = any(it.in_a_register for it in counted.register.entries.values())
        self.listed.setVisible(has_register)
        if not has_register:
            self.listed.setCurrentIndex(0)
        if counted.coverage and self._last_day != (last := counted.period and counted.period[1]):
            self._last_day = last
            self._fill_new()

    def _fill_new(self) -> None:
        points: list[tuple[object, int | str]] = [(it.name, it.id) for it in self._imports[:0:-1]]
        points += [(self._day, str(self._day))] if self._day and self._last_day else []
        later = [(tr("New since {name}", name=name), value) for name, value in points]
        later += [(tr("New since a date…"), _ASK)] if self._last_day else []
        _fill(self.new, [(tr("Old and new"), None), *later])
        self.new.setVisible(bool(later))

    def _choose_new(self) -> None:
        if self.new.currentData() == _ASK and self._last_day:
            self.new.setCurrentIndex(0)
            ask_date(self.new, self._day or self._last_day - timedelta(6), self._choose_day)
        self._choose_documents(self.source)

    def _choose_day(self, day: date) -> None:
        self._day = day
        self._fill_new()
        self.new.setCurrentIndex(self.new.findData(str(day)))
        self.selection_changed.emit()

    def _choose_documents(self, other: QComboBox) -> None:
        """What is new shows only against all documents, so each of the two resets the other."""
        other.setCurrentIndex(0)
        self.selection_changed.emit()
        self.scope_changed.emit()


def _choice(name: str) -> QComboBox:
    box = QComboBox(minimumContentsLength=14)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setAccessibleName(name)
    return box


def _fill(box: QComboBox, items: Iterable[tuple[str, Any]]) -> None:
    """What was chosen stays chosen if it is still there."""
    chosen = box.currentData()
    box.clear()
    for text, value in items:
        box.addItem(text, value)
    box.setCurrentIndex(0 if chosen is None else max(0, box.findData(chosen)))

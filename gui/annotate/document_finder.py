"""Above the list of documents, once they have titles, dates or sources: a filter and an order."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from kinner.core.entities.document_order import Order
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import column, search_field
from kinner.gui.entities.date_question import DateQuestionStrip
from kinner.storage.documents.facts import DocumentFacts
from kinner.storage.project import Project


class DocumentFinder(QWidget):
    changed = Signal()

    def __init__(self, project: Project) -> None:
        super().__init__()
        self.wanted = search_field(tr("Title, source or date"))
        self.wanted.setToolTip(tr("Such as 2026-03, or 2026-03-01 ~ 2026-03-07"))
        self.sorting = QComboBox()
        self.sorting.setAccessibleName(tr("Sort the documents"))
        self.sorting.addItems([tr("As imported"), tr("Newest first"), tr("Oldest first")])
        self.sorting.addItems([tr("By title"), tr("By source")])
        self.dates = DateQuestionStrip(project, narrow=True)
        self.setLayout(column(self.wanted, self.sorting, self.dates, spacing=6))
        self.wanted.textChanged.connect(self.changed)
        self.sorting.currentIndexChanged.connect(self.changed)
        self.hide()

    @property
    def order(self) -> Order:
        return list(Order)[self.sorting.currentIndex()]

    def show_for(self, facts: DocumentFacts) -> None:
        self.setVisible(bool(facts.of))
        self.dates.ask(facts.questions)
        if not facts.of:
            self.wanted.clear()

"""Finding and sorting the documents by name, title, date or source."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from kinner.core.entities.document_order import Order
from kinner.gui.canvas.picker import tool_button
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import column, row, search_field
from kinner.gui.entities.date_question import DateQuestionStrip
from kinner.storage.documents.facts import DocumentFacts
from kinner.storage.project import Project


class DocumentFinder(QWidget):
    changed = Signal()

    def __init__(self, project: Project) -> None:
        super().__init__()
        self.wanted = search_field(tr("Title, source or date"))
        self.wanted.setToolTip(tr("Such as 2026-03, or 2026-03-01 ~ 2026-03-07"))
        self.sort = tool_button("down", tr("Sort the documents"), self._offer_orders)
        self.sort.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.orders = QActionGroup(self)
        titles = tr("As imported"), tr("Newest first"), tr("Oldest first")
        for title in (*titles, tr("By title"), tr("By source")):
            self.orders.addAction(title).setCheckable(True)
        self.orders.actions()[0].setChecked(True)
        self.dates = DateQuestionStrip(project, narrow=True)
        self.setLayout(column(row(self.wanted, self.sort, spacing=2), self.dates, spacing=6))
        self.wanted.textChanged.connect(self.changed)
        self.orders.triggered.connect(self.changed)
        self.hide()

    @property
    def order(self) -> Order:
        return list(Order)[self.orders.actions().index(self.orders.checkedAction())]

    def show_for(self, facts: DocumentFacts, named: bool) -> None:
        """It is hidden where the documents have nothing to be found by."""
        self.setVisible(named or bool(facts.of))
        self.dates.ask(facts.questions)
        if self.isHidden():
            self.wanted.clear()

    def _offer_orders(self) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(self.orders.actions())
        menu.popup(self.sort.mapToGlobal(self.sort.rect().bottomLeft()))

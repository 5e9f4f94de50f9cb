"""The dialog for dictionaries and patterns."""

from PySide6.QtWidgets import QTabWidget, QWidget

from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import Dialog, button, column, row
from kinner.gui.labels.dictionaries import DictionariesTab
from kinner.gui.labels.patterns import PatternsTab
from kinner.gui.labels.undoing import UndoButtons


class RulesDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(parent, tr("Dictionaries and patterns"))
        self.dictionaries = DictionariesTab(context, self)
        self.patterns = PatternsTab(context, self)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.dictionaries, tr("Dictionaries"))
        self.tabs.addTab(self.patterns, tr("Patterns"))
        below = row(UndoButtons(context), None, button(tr("Close"), self.accept))
        self.setLayout(column(self.tabs, below, margin=16, spacing=10))
        self.resize(880, 600)

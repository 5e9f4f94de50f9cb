"""An open project in the window: the tabs, the pages and Retrain."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QFrame, QPushButton, QStackedWidget, QWidget

from kinner.gui.commands import Command, Menu
from kinner.gui.context import Context
from kinner.gui.page import Page
from kinner.gui.pages import tabs
from kinner.gui.retrain import RetrainBar
from kinner.gui.widgets import button, column, row


class Workspace(QWidget):
    page_built = Signal(Page)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.pages: dict[str, Page] = {}
        self.buttons: dict[str, QPushButton] = {}
        self._tabs = {tab.name: tab for tab in tabs()}
        group = QButtonGroup(self)
        for name, tab in self._tabs.items():
            self.buttons[name] = button(tab.title, partial(self.show_page, name), "tab", name)
            self.buttons[name].setCheckable(True)
            group.addButton(self.buttons[name])
        self.retrain = RetrainBar(context)
        top = QFrame()
        top.setObjectName("topBar")
        top.setLayout(row(*self.buttons.values(), None, self.retrain, margin=8, spacing=4))
        self._stack = QStackedWidget()
        self.setLayout(column(top, self._stack, spacing=0))

    def commands(self) -> list[Command]:
        pages = [
            Command(name, Menu.VIEW, tab.title, partial(self.show_page, name), (f"Ctrl+{number}",))
            for number, (name, tab) in enumerate(self._tabs.items(), 1)
        ]
        return pages + self.retrain.commands()

    def show_page(self, name: str) -> Page:
        if name not in self.pages:
            self.pages[name] = self._tabs[name].page_class()(self.context)
            self._stack.addWidget(self.pages[name])
            self.page_built.emit(self.pages[name])
        self.buttons[name].setChecked(True)
        self._stack.setCurrentWidget(self.pages[name])
        self.pages[name].setFocus()
        return self.pages[name]

"""An open project in the window: the tabs, the pages and Retrain."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QButtonGroup, QFrame, QPushButton, QStackedWidget, QWidget

from kinner.core.annotations.annotator import given_name
from kinner.core.collector import keep_for_good
from kinner.gui.annotate.annotator import NameStrip
from kinner.gui.common.commands import Command, Menu
from kinner.gui.common.context import Context
from kinner.gui.common.page import Page
from kinner.gui.common.widgets import button, column, row
from kinner.gui.help.tour import Tour
from kinner.gui.models.headline import Headline
from kinner.gui.models.retrain_bar import RetrainBar
from kinner.gui.shell.command_table import CommandTable
from kinner.gui.shell.pages import tabs
from kinner.gui.shell.qt_classes import make_all_classes
from kinner.gui.suggestions.first_step import FirstStep

_PAGE_RANK = 20
_WARM_UP_MS = 700  # after the first page is painted


class Workspace(QWidget):
    def __init__(self, context: Context, table: CommandTable) -> None:
        super().__init__()
        self.context, self._table = context, table
        self.pages: dict[str, Page] = {}
        self.buttons: dict[str, QPushButton] = {}
        self._tabs = {tab.name: tab for tab in tabs()}
        self.current = next(iter(self._tabs.values()))
        group = QButtonGroup(self)
        for name, tab in self._tabs.items():
            self.buttons[name] = button(tab.title, partial(self.show_page, name), "tab", name)
            self.buttons[name].setCheckable(True)
            group.addButton(self.buttons[name])
        self.headline, self.retrain = Headline(context), RetrainBar(context)
        top = QFrame()
        top.setObjectName("topBar")
        parts = (*self.buttons.values(), None, self.headline, self.retrain)
        top.setLayout(row(*parts, margin=8, spacing=4))
        self._stack = QStackedWidget()
        self.first_step, self.tour = FirstStep(context), Tour(context)
        self._name_waits = False
        self.setLayout(whole := column(top, self._stack, self.first_step, self.tour, spacing=0))
        whole.setStretch(1, 1)
        self.first_step.decided.connect(self._choose_strip)
        self.tour.ended.connect(self._choose_strip)
        table.browsing.connect(self.build_pages)
        context.sentence_wanted.connect(lambda _: self.show_page("annotate"))
        context.recheck_wanted.connect(self._recheck)
        QTimer.singleShot(_WARM_UP_MS, self, self._warm_up)

    def commands(self) -> list[Command]:
        pages = [
            Command(name, Menu.VIEW, tab.title, partial(self.show_page, name), (f"Ctrl+{number}",))
            for number, (name, tab) in enumerate(self._tabs.items(), 1)
        ]
        return pages + self.retrain.commands()

    def show_page(self, name: str) -> Page:
        page, self.current = self._page(name), self._tabs[name]
        self.buttons[name].setChecked(True)
        self._stack.setCurrentWidget(page)
        self._choose_strip()
        self._table.turn_to(self.current.title)
        page.setFocus()
        return page

    def build_pages(self) -> None:
        """A page's commands are known once it is built. It does no work until it is shown."""
        for name in self._tabs:
            self._page(name)

    def _page(self, name: str) -> Page:
        if name not in self.pages:
            tab, rank = self._tabs[name], _PAGE_RANK + list(self._tabs).index(name)
            page = self.pages[name] = tab.page_class()(self.context)
            self._stack.addWidget(page)
            show = partial(self.show_page, name)
            self._table.add_page(page.commands(), rank, page, tab.title, show)
        return self.pages[name]

    def _choose_strip(self) -> None:
        """One at a time: the tour, else a first step, else the question for the user's name."""
        touring = self.tour.stop is not None
        self.first_step.set_wanted(self.current.name == "annotate" and not touring)
        waits = touring or self.first_step.step is not None
        if waits != self._name_waits and (name := self.findChild(NameStrip)):
            self._name_waits = waits
            name.setVisible(name.field.hasFocus() or not (waits or given_name()))

    def _recheck(self, label: str) -> None:
        self.show_page("review").recheck(label)  # type: ignore[attr-defined]

    def _warm_up(self) -> None:
        if not self.context.closed:
            self.retrain.warm_up()
            make_all_classes(self, self._import_pages)

    def _import_pages(self) -> None:
        """Importing is most of what a page costs, and that much can be done on a thread."""
        if not self.context.closed:
            waiting = list(self._tabs.values())
            self.context.jobs.start(
                "pages",
                lambda _: [tab.page_class() for tab in waiting],
                lambda _: keep_for_good("pages"),
            )

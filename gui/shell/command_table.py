"""Every command of the window, and the menus made from them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from kinner.gui.common.commands import Command, Menu, key_text


@dataclass(frozen=True)
class Entry:
    command: Command
    action: QAction  # has its keys
    item: QAction  # stands in the menu
    page: str  # the title of the page on which its keys work, or "" for everywhere


class CommandTable(QObject):
    browsing = Signal()  # the user is about to look through the commands, so all must be here

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.page = ""  # the title of the one on screen
        self._held = False
        self._groups: list[tuple[int, list[Entry]]] = []
        self.menus = {menu: window.menuBar().addMenu("") for menu in Menu}
        for menu, widget in self.menus.items():
            widget.aboutToShow.connect(partial(self._prepare, menu))
            widget.aboutToHide.connect(self._release)

    def __iter__(self) -> Iterator[Entry]:
        return chain.from_iterable(entries for _, entries in self._groups)

    def offered(self) -> list[Entry]:
        """Pages may share a command. It is offered once: for the page on screen, if that has it."""
        chosen: dict[str, Entry] = {}
        for entry in self:
            if entry.command.name not in chosen or entry.page == self.page:
                chosen[entry.command.name] = entry
        return [entry for entry in self if chosen[entry.command.name] is entry]

    def find(self, name: str) -> Command | None:
        return next((it.command for it in self.offered() if it.command.name == name), None)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """The menus are filled once, at the end."""
        self._held = True
        try:
            yield
        finally:
            self._held = False
            self._fill_menus()

    def turn_to(self, page: str) -> None:
        self.page = page
        self._fill_menus()

    def add(self, commands: list[Command], rank: int) -> None:
        """Commands whose keys work everywhere. Menus list the groups of lower rank first."""
        actions = [command.action(self._window) for command in commands]
        entries = [
            Entry(it, action, action, "") for it, action in zip(commands, actions, strict=True)
        ]
        for entry in entries:
            entry.action.setShortcutContext(Qt.ShortcutContext.WindowShortcut)
        self._add_group(rank, entries)

    def add_page(
        self,
        commands: list[Command],
        rank: int,
        page: QWidget,
        title: str,
        show: Callable[[], object],
    ) -> None:
        """Their keys work on the page only. Chosen from elsewhere, they show it first."""

        def on_page(command: Command) -> Command:
            def run() -> None:
                if not page.isVisible():
                    show()
                command()

            # A hidden page is stale, so it cannot say what is enabled.
            return replace(
                command, run=run, enabled=lambda: not page.isVisible() or command.enabled()
            )

        def entry(command: Command) -> Entry:
            # macOS fires a menu item's key whatever the page, and ahead of a picked word's letter.
            # So the item only names its key, and the page's own action has it.
            item = replace(command, keys=()).action(self._window)
            return Entry(command, command.action(page), item, title)

        self._add_group(rank, [entry(on_page(command)) for command in commands])

    def clear(self) -> None:
        for entry in self:
            entry.action.setShortcuts([])
            entry.action.deleteLater()
            entry.item.deleteLater()
        self._groups, self.page = [], ""
        self._fill_menus()

    def _add_group(self, rank: int, entries: list[Entry]) -> None:
        self._groups = sorted([*self._groups, (rank, entries)], key=lambda group: group[0])
        self._fill_menus()

    def _fill_menus(self) -> None:
        if self._held:
            return
        listed = {entry.item for entry in self.offered() if entry.command.listed}
        for menu, widget in self.menus.items():
            widget.clear()
            for old in widget.findChildren(QMenu):
                old.deleteLater()
            for _, group in self._groups:
                _fill(widget, [it for it in group if it.command.menu is menu and it.item in listed])
            widget.setTitle(menu.title)
            # In a project, pages that are not built yet may have commands for an empty menu.
            widget.menuAction().setVisible(bool(self.page) or not widget.isEmpty())

    def _prepare(self, menu: Menu) -> None:
        self.browsing.emit()
        for entry in self:
            command, action = entry.command, entry.item
            if command.menu is menu and command.listed:
                named = key_text(command.keys[:1]) if entry.page else []
                action.setText("\t".join([command.text, *named]).replace("&", "&&"))
                action.setEnabled(command.enabled())
                action.setChecked(bool(command.checked and command.checked()))

    def _release(self) -> None:
        """A greyed action would swallow its keys after its command became possible again."""
        for entry in self:
            entry.item.setEnabled(True)


def _fill(menu: QMenu, entries: list[Entry]) -> None:
    submenus = {"": menu}
    for position, entry in enumerate(entries):
        command = entry.command
        if (position == 0 or command.section) and not menu.isEmpty():
            menu.addSeparator()
        if command.submenu not in submenus:
            submenus[command.submenu] = menu.addMenu(command.submenu)
        submenus[command.submenu].addAction(entry.item)

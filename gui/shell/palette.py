"""Two ways to look through the command table: the palette and the shortcut sheet."""

from collections.abc import Iterable
from itertools import groupby

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from kinner.gui.common.commands import Command, key_text
from kinner.gui.common.i18n import tr
from kinner.gui.common.theme import colors
from kinner.gui.common.widgets import Dialog, column, search_field, text_label
from kinner.gui.shell.command_table import Entry

_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class _Browser(Dialog):
    """A search field above a list. The arrow keys move in the list while the user types."""

    def __init__(self, parent: QWidget, title: str, hint: str, columns: int) -> None:
        super().__init__(parent, title)
        self.search = search_field(hint)
        self.search.installEventFilter(self)
        self.list = QTreeWidget(columnCount=columns)
        self.list.setRootIsDecorated(False)
        self.list.setHeaderHidden(True)
        self.list.setAccessibleName(title)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._nothing = text_label(tr("No command matches."), "muted")
        self.setLayout(column(self.search, self._nothing, self.list, margin=12))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() in _MOVES:
            QApplication.sendEvent(self.list, event)
            return True
        return False

    def _wanted(self, entries: Iterable[Entry]) -> list[Entry]:
        words = self.search.text().casefold().split()
        found = [entry for entry in entries if all(word in _haystack(entry) for word in words)]
        self._nothing.setVisible(not found)
        self.list.clear()
        return found

    def _add_row(self, *texts: str) -> QTreeWidgetItem:
        item = QTreeWidgetItem(self.list, list(texts))
        for position in range(1, len(texts)):
            item.setForeground(position, QColor(colors().muted))
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        item.setTextAlignment(len(texts) - 1, right)
        return item


class Palette(_Browser):
    def __init__(self, parent: QWidget, entries: Iterable[Entry]) -> None:
        super().__init__(parent, tr("Find a command"), tr("Type a command's name"), 3)
        usable = (it for it in entries if it.command.listed and it.command.enabled())
        self._entries = sorted(usable, key=lambda entry: entry.command.menu.value)
        self._shown: list[Command] = []
        self.search.textChanged.connect(self._show)
        self.search.returnPressed.connect(self._run)
        self.list.itemClicked.connect(self._run)
        self.resize(620, 440)
        self._show()

    def _show(self) -> None:
        typed = self.search.text().strip().casefold()
        found = self._wanted(self._entries)
        found.sort(key=lambda entry: _distance(typed, _title(entry.command).casefold()))
        self._shown = [entry.command for entry in found]
        for entry, command in zip(found, self._shown, strict=True):
            keys = "".join(key_text(command.keys[:1]))
            self._add_row(_title(command), entry.page or command.menu.title, keys)
        if first := self.list.topLevelItem(0):
            self.list.setCurrentItem(first)

    def _run(self) -> None:
        if self._shown:
            command = self._shown[self.list.currentIndex().row()]
            self.accept()
            command()


class ShortcutSheet(_Browser):
    def __init__(self, parent: QWidget, entries: Iterable[Entry], page: str) -> None:
        """The keys of `page`, which is on screen, come first."""
        super().__init__(parent, tr("Keyboard shortcuts"), tr("Search"), 2)
        keyed = (entry for entry in entries if entry.command.keys)
        self._entries = sorted(keyed, key=lambda it: (it.page != page, bool(it.page), it.page))
        self.search.textChanged.connect(self._show)
        self.resize(600, 660)
        self._show()

    def _show(self) -> None:
        for page, entries in groupby(self._wanted(self._entries), key=lambda entry: entry.page):
            heading = self._add_row(page or tr("Everywhere"), "")
            font = heading.font(0)
            font.setBold(True)
            heading.setFont(0, font)
            heading.setForeground(0, QColor(colors().accent))
            for entry in entries:
                self._add_row(entry.command.title, "   ".join(key_text(entry.command.keys)))


def _title(command: Command) -> str:
    return f"{command.submenu} › {command.text}" if command.submenu else command.text


def _haystack(entry: Entry) -> str:
    """The English name is in it, so that commands can be found without an input method."""
    command = entry.command
    words = (_title(command), entry.page, command.menu.title, command.name, *command.keys)
    return " ".join(words).casefold()


def _distance(typed: str, title: str) -> tuple[bool, bool, bool]:
    return title.rstrip("…") != typed, not title.startswith(typed), typed not in title

"""The manual's window: its pages on the left, a search through them, and the page in hand."""

from typing import ClassVar

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import QListWidget

from kinner.gui.common.i18n import language, tr
from kinner.gui.common.theme import logo
from kinner.gui.common.widgets import (
    Dialog,
    button,
    card,
    room_on_screen,
    row,
    search_field,
    text_label,
)
from kinner.gui.help.contents import PAGES, Place, folder_of, follow, headings, locate
from kinner.gui.help.page_view import PageView


class Manual(Dialog):
    """It has no parent, so that it neither covers the window nor is blocked by its dialogs."""

    _open: ClassVar[Manual | None] = None

    def __init__(self) -> None:
        super().__init__(None, tr("Manual"))
        self.setWindowFlags(Qt.WindowType.Window)
        self.setWindowIcon(logo())
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self._pages = [locate(f"{name}.md").page for name in PAGES]
        self._trail: list[tuple[Place, int]] = []  # pages left behind, and how far each was read
        self.view, self.search = PageView(), search_field(tr("Search the manual"))
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Pages"))
        self.list.ensurePolished()  # or its rows are measured without their padding
        self.list.addItems([headings(page)[0].text for page in self._pages])
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.back = button(tr("Back"), self._go_back)
        self._nothing = text_label(tr("No page has these words."), "muted")
        side = card(row(self.back, self.search), self._nothing, self.list, margin=8)
        self._nothing.hide()
        side.setFixedWidth(250)
        self.setLayout(row(side, self.view, margin=10))
        self.resize((room_on_screen(self) * 0.92).boundedTo(QSize(1120, 860)))
        self.move(self.screen().availableGeometry().center() - self.rect().center())
        self.list.currentRowChanged.connect(self._choose)
        self.view.anchorClicked.connect(self._follow)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._find_next)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)

    @classmethod
    def the_one(cls) -> Manual:
        """The manual that is open, unless the language has changed since."""
        if cls._open and cls._open._pages[0].parent != folder_of(language()):
            cls._open.close()
        cls._open = cls._open or cls()
        return cls._open

    def done(self, result: int) -> None:
        Manual._open = None
        super().done(result)

    def show_topic(self, topic: str) -> None:
        """Go to a link to the English manual, in the window's language."""
        self.search.clear()
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self._go(locate(topic))
        self.activateWindow()
        self.view.setFocus()

    def show_help(self) -> None:
        """F1 has nothing to add here."""

    def _go(self, place: Place) -> None:
        if self.view.page.name:
            self._trail.append((Place(self.view.page), self.view.verticalScrollBar().value()))
        self._show(place)

    def _go_back(self) -> None:
        place, scrolled = self._trail.pop()
        self._show(place)
        self.view.verticalScrollBar().setValue(scrolled)

    def _show(self, place: Place) -> None:
        self.view.show_place(place)
        self.list.setCurrentRow(self._pages.index(place.page) if place.page in self._pages else -1)
        self.back.setEnabled(bool(self._trail))

    def _choose(self, number: int) -> None:
        if number >= 0 and self._pages[number] != self.view.page:
            self._go(Place(self._pages[number]))
            self.view.find(self.search.text().strip())

    def _follow(self, link: QUrl) -> None:
        if link.isRelative():
            self._go(follow(QUrl.fromPercentEncoding(link.toEncoded()), self.view.page))
        else:
            QDesktopServices.openUrl(link)

    def _filter(self) -> None:
        """List only the pages that have the words, and show the first place on one of them."""
        wanted = " ".join(self.search.text().casefold().split())
        having = [
            number
            for number, page in enumerate(self._pages)
            if wanted in " ".join(page.read_text("utf-8").casefold().split())
        ]
        for number in range(self.list.count()):
            self.list.setRowHidden(number, number not in having)
        self._nothing.setVisible(not having)
        if wanted and having:
            if self.list.currentRow() not in having:
                self.list.setCurrentRow(having[0])
            self.view.moveCursor(QTextCursor.MoveOperation.Start)
            self.view.find(wanted)

    def _find_next(self) -> None:
        """The next place on this page, or else the first on the next page that is listed."""
        count, wanted = self.list.count(), self.search.text().strip()
        if wanted and not self.view.find(wanted):
            after = ((self.list.currentRow() + step) % count for step in range(1, count))
            listed = (number for number in after if not self.list.isRowHidden(number))
            self.list.setCurrentRow(next(listed, self.list.currentRow()))
            self._filter()

"""The strip above the canvas: where the user is, and the ways to go on from there."""

from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from kinner.core.entities.facts import NO_FACTS
from kinner.gui.annotate.documents import DocumentList
from kinner.gui.annotate.shown_sentences import Mode, Route
from kinner.gui.canvas.commands import command_menu
from kinner.gui.canvas.labeller import Labeller
from kinner.gui.canvas.picker import tool_button
from kinner.gui.canvas.positions import displayed
from kinner.gui.common.commands import Command
from kinner.gui.common.i18n import tr
from kinner.gui.common.theme import colors
from kinner.gui.common.widgets import button, row, text_label
from kinner.gui.help.links import term_link
from kinner.storage.documents.search import document_rows

_BYLINE = 30  # characters
_MORE = (
    *("flag", "typo", "split", "join", "next_open", "zoom_in", "zoom_out"),
    *("export_page", "remove_documents", "purge_documents"),
)


class Header(QWidget):
    def __init__(
        self,
        labeller: Labeller,
        route: Route,
        documents: DocumentList,
        commands: dict[str, Command],
    ) -> None:
        super().__init__()
        self._labeller, self._route, self._commands = labeller, route, commands
        self._documents = documents
        documents.counted.connect(self.show_place)
        self.title, self.detail = text_label(role="heading"), text_label(role="muted")
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.in_document = button(tr("Show in its document"), commands["in_document"], "flat")
        self.bio = button("BIO", commands["bio"], "flat")
        self.bio.setCheckable(True)
        self.bio.setToolTip(tr("Show and edit BIO tags (Ctrl+B)"))
        self.about_bio = term_link(tr("What is BIO?"), "bio")
        self.previous = tool_button(
            "up", tr("Previous document (Ctrl+Up)"), commands["previous_document"]
        )
        self.next = tool_button("down", tr("Next document (Ctrl+Down)"), commands["next_document"])
        self.more = tool_button("more", tr("More"), self._show_more)
        tools = (self.in_document, self.previous, self.next, self.about_bio, self.bio, self.more)
        layout = row(self.title, self.detail, *tools, margin=8, spacing=4)
        layout.setStretch(0, 1)
        layout.insertSpacing(0, 6)
        self.setLayout(layout)
        labeller.tags.toggled.connect(self.bio.setChecked)
        labeller.tags.toggled.connect(self.about_bio.setVisible)
        self.bio.setChecked(labeller.canvas.bio)
        self.about_bio.setVisible(labeller.canvas.bio)

    def show_place(self) -> None:
        route, canvas = self._route, self._labeller.canvas
        sentence, count = canvas.sentence, len(canvas.sentences)
        ids = [sentence.document_id] if sentence else []
        document = next(iter(document_rows(self._labeller.context.project, ids).values()), None)
        title = detail = ""
        facts = self._documents.documents.facts.get(document.id if document else 0, NO_FACTS)
        name = document and (facts.title or document.name)
        if document and route.mode is Mode.DOCUMENT:
            title = name or self._numbered(document.id)
            done = tr("{done:,} of {total:,} done", done=document.done, total=document.sentences)
            detail = " · ".join(
                filter(None, (facts.byline[:_BYLINE], done * (document.sentences > 1)))
            )
        elif document:
            more = "" if route.complete else "+"
            detail = tr("{number:,} of {count:,}", number=canvas.current + 1, count=count) + more
            title = tr("What to label next") if route.mode is Mode.QUEUE else tr("Search results")
            title += f"  ·  {name}" if name else ""
        self.title.setText(displayed(title))
        self.detail.setText(detail)
        self.in_document.setVisible(route.mode is not Mode.DOCUMENT)
        self.previous.setVisible(route.mode is Mode.DOCUMENT)
        self.next.setVisible(route.mode is Mode.DOCUMENT)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(0, self.height() - 1, self.width(), 1, QColor(colors().border))

    def _numbered(self, document_id: int) -> str:
        number, count = self._documents.row_of(document_id), len(self._documents.documents.ids)
        if number is None:
            return ""
        return tr("Document {number:,} of {count:,}", number=number + 1, count=count)

    def _show_more(self) -> None:
        menu = command_menu(self, [self._commands[name] for name in _MORE])
        menu.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))

"""The Annotate page: the documents, the canvas, the labels and the neighbors."""

from functools import partial
from itertools import islice

from PySide6.QtWidgets import QInputDialog, QListWidget, QSplitter

from kinner.core.messages import Message
from kinner.core.values import Span, Suggestion
from kinner.gui.canvas.editor import SpanCanvas
from kinner.gui.commands import Command, Menu
from kinner.gui.context import Context
from kinner.gui.i18n import tr
from kinner.gui.page import Page
from kinner.gui.transfer.neighbors import NeighborsPanel
from kinner.gui.widgets import button, card, column, row, text_label
from kinner.storage.annotating import Mention, annotate
from kinner.storage.labels import KEYS, add_label
from kinner.storage.project import Change
from kinner.storage.reading import iter_documents, read_document


class AnnotatePage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._ids: list[int] = []
        self.documents, self.labels = QListWidget(), QListWidget()
        self.canvas = SpanCanvas(tr("Document"))
        self.neighbors = NeighborsPanel(context)
        add = button(tr("Add"), self._add_label, "flat", "add")
        side = QSplitter()
        side.setOrientation(side.orientation().Vertical)
        side.addWidget(card(row(text_label(tr("Labels"), "heading"), None, add), self.labels))
        side.addWidget(self.neighbors)
        splitter = QSplitter()
        for part in (card(self.documents), card(self.canvas, margin=6), side):
            splitter.addWidget(part)
        splitter.setSizes([250, 720, 330])
        self.setLayout(column(splitter, margin=10))
        self.setFocusProxy(self.canvas)
        self.documents.currentRowChanged.connect(self._open_document)
        self.canvas.current_changed.connect(lambda _: self.neighbors.show_for(self.canvas.sentence))

    def commands(self) -> list[Command]:
        menu = Menu.ANNOTATE
        return [
            Command("done", menu, tr("Done and next"), self._done, ("Return",)),
            Command("accept", menu, tr("Accept"), self._accept, ("A",)),
            Command("reject", menu, tr("Reject or delete"), self._reject, ("X", "Del")),
            *(Command(f"key{k}", menu, k, partial(self._label_key, k), (k,)) for k in KEYS),
        ]

    def refresh(self, change: Change | None) -> None:
        if not change or "labels" in change.tables:
            self.labels.clear()
            self.labels.addItems([f"{it.key or ' '}  {it.name}" for it in self.context.labels])
        if not change or change.tables & {"sources", "documents"}:
            found = list(islice(iter_documents(self.context.project), 1000))
            self._ids = [document.id for document in found]
            self.documents.clear()
            self.documents.addItems([it.name or it.text[:30] for it in found])
            self.documents.setCurrentRow(0)
        self._show_document()

    def _open_document(self) -> None:
        self._show_document()
        self.canvas.set_current(0)
        self.context.showing([sentence.id for sentence in self.canvas.sentences[:100]])

    def _show_document(self) -> None:
        at = self.documents.currentRow()
        document = read_document(self.context.project, self._ids[at]) if at >= 0 else None
        self.canvas.show_sentences(
            document.sentences if document else (), self.context.label_colors
        )

    def _add_label(self) -> None:
        name, agreed = QInputDialog.getText(self, tr("New label"), tr("Name"))
        if agreed:
            add_label(self.context.project, name)

    def _label_key(self, key: str) -> None:
        if label := next((it for it in self.context.labels if it.key == key), None):
            self._label(label.name)

    def _label(self, name: str) -> None:
        sentence, selection, mark = self.canvas.sentence, self.canvas.selection, self.canvas.mark
        if sentence and selection:
            old = [Mention(sentence.id, mark)] if isinstance(mark, Span) else []
            new = [Mention(sentence.id, Span(*selection, name))]
            annotate(self.context.project, Message("Label a span"), add=new, remove=old)
            self.canvas.select(None)

    def _accept(self) -> None:
        if isinstance(self.canvas.mark, Suggestion):
            self._label(self.canvas.mark.label)

    def _reject(self) -> None:
        sentence, mark, project = self.canvas.sentence, self.canvas.mark, self.context.project
        if sentence and isinstance(mark, Suggestion):
            annotate(
                project, Message("Reject a suggestion"), reject=[Mention(sentence.id, mark.span)]
            )
        elif sentence and isinstance(mark, Span):
            annotate(project, Message("Delete a span"), remove=[Mention(sentence.id, mark)])
        self.canvas.select(None)

    def _done(self) -> None:
        if sentence := self.canvas.sentence:
            annotate(self.context.project, Message("Mark a sentence done"), done=[sentence.id])
            self.canvas.set_current(self.canvas.current + 1)

"""The Annotate page: the documents, the canvas, the labels and the neighbors."""

from functools import partial

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QSplitter, QStackedWidget

from kinner.gui.annotate.annotator import NameStrip
from kinner.gui.annotate.documents import DocumentList
from kinner.gui.annotate.filters import Filters
from kinner.gui.annotate.header import Header
from kinner.gui.annotate.shown_sentences import Mode, Route
from kinner.gui.canvas.commands import PlainKeys, command_menu
from kinner.gui.canvas.labeller import Labeller
from kinner.gui.common.commands import Command, Menu
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.page import Page
from kinner.gui.common.widgets import button, card, column, empty_state, row, text_label
from kinner.gui.labels.panel import LabelsPanel
from kinner.gui.relations.editing import RelationEditor
from kinner.gui.relations.hands import Hands
from kinner.gui.relations.panel import RelationsPanel
from kinner.gui.transfer.neighbors import NeighborsPanel
from kinner.storage.database.undo_history import Travel
from kinner.storage.documents.loading import totals
from kinner.storage.project import Change, Topic

_NEIGHBORS_MS = 120
_TYPING_MS = 400  # for which search results may be replaced, so that nothing is looked up for them
_REMEMBER_MS = 3000


class AnnotatePage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.labeller = Labeller(context)
        self.canvas = self.labeller.canvas
        self.filters, self.documents = Filters(), DocumentList(context)
        self.route = Route(self.labeller, self.documents)
        self.labels, self.neighbors = LabelsPanel(context), NeighborsPanel(context)
        self.name = NameStrip()
        self.relating = RelationEditor(self.labeller)
        self.relations = RelationsPanel(self.relating)
        listed = [*self.labeller.commands(Menu.ANNOTATE), *self._own_commands()]
        listed += Hands(self.relating).commands()
        self._commands = {command.name: command for command in listed}
        self.labeller.menu_commands += (self._commands[n] for n in ("typo", "split", "join"))
        self.header = Header(self.labeller, self.route, self.documents, self._commands)
        self.queue = button(tr("What to label next"), self._commands["queue"], "", "spark")
        self.queue.setCheckable(True)
        self.queue.setToolTip(tr("The sentences from which the model would learn most"))
        self._count = text_label(role="muted")
        self._sentence_count = -1
        self._resting = QTimer(self, singleShot=True)
        self._remembering = QTimer(self, singleShot=True, interval=_REMEMBER_MS)
        self._lay_out()
        self._connect()

    def commands(self) -> list[Command]:
        return list(self._commands.values())

    def show_sentence(self, sentence_id: int) -> None:
        self.route.show_sentence(sentence_id)
        self.canvas.setFocus()

    def refresh(self, change: Change | None) -> None:
        if not change or change.touches(Topic.LABELS):
            self.filters.show_labels(list(self.context.label_colors))
        if not change or change.touches(Topic.LABELS, Topic.RELATION_TYPES):
            self.relations.show_relations()
            self._fit_labels()
        self.documents.refresh(change)
        if not change or change.touches(Topic.SENTENCES, Topic.DOCUMENTS, Topic.SOURCES):
            before, self._sentence_count = self._sentence_count, totals(self.context.project)[0]
            if not change or before != self._sentence_count or change.touches(Topic.TEXTS):
                self.route.renew()
            self.header.show_place()
        if isinstance(change, Travel):
            self._go_to(change)

    def hideEvent(self, event: QHideEvent) -> None:
        self.route.remember()

    def _lay_out(self) -> None:
        ask = self.context.command_wanted.emit
        self._no_text = empty_state(
            "import",
            tr("Bring in your text"),
            tr("Import articles, a table or labelled sentences, or drop files on this window."),
            button(tr("Import files…"), partial(ask, "import"), "primary"),
            button(tr("Import a folder…"), partial(ask, "import_folder")),
        )
        back = tr("Back to the documents"), self.route.return_to_document
        self._no_match = empty_state(
            "search", tr("No sentence matches"), tr("Try fewer words or filters."), button(*back)
        )
        self._choosing = empty_state("spark", tr("Choosing what to label next"), "")
        self._all_done = empty_state("check", tr("Every sentence is done."), "", button(*back))
        self._desk = card(self.header, self.labeller, margin=1)
        self._desk.layout().setSpacing(0)  # type: ignore[union-attr]
        self._desk.setMinimumWidth(400)  # or a longer heading would push the side panels about
        self._nothing = QStackedWidget()
        for state in (self._no_text, self._no_match, self._choosing, self._all_done):
            self._nothing.addWidget(state)
        self._desk.layout().addWidget(self._nothing)  # type: ignore[union-attr]
        heading = row(text_label(tr("Documents"), "heading"), None, self._count, margin=4)
        side = self._side = QSplitter(Qt.Orientation.Vertical)
        side.addWidget(self.labels)
        side.addWidget(self.relations)
        side.addWidget(self.neighbors)
        self.relations.hide()
        splitter = QSplitter()
        for part in (
            card(
                self.filters, self.queue, heading, self.documents.finder, self.documents, margin=8
            ),
            self._desk,
            side,
        ):
            splitter.addWidget(part)
        splitter.setSizes([245, 770, 290])
        splitter.setStretchFactor(1, 1)
        splitter.setCollapsible(1, False)
        for each in (side, splitter):
            each.setHandleWidth(8)
        whole = column(splitter, self.name, margin=10)
        whole.setStretch(0, 1)
        self.setLayout(whole)
        self.setFocusProxy(self.canvas)

    def _fit_labels(self) -> None:
        """Give the list of labels room for them all, up to two thirds of the side."""
        wanted = 100 + len(self.context.labels) * (self.fontMetrics().height() + 13)
        height = self._side.height()
        share = min(max(wanted, height // 3), height * 2 // 3)
        if self.relations.isHidden():
            self._side.setSizes([share, 0, height - share])
        else:
            rest = height - min(share, height // 2)
            self._side.setSizes([height - rest, rest * 3 // 5, rest * 2 // 5])

    def _connect(self) -> None:
        PlainKeys(self, self.canvas)
        self.canvas.captions = self._caption
        self.context.sentence_wanted.connect(self.show_sentence)
        self.route.changed.connect(self._show_place)
        self.filters.changed.connect(lambda: self.route.search(self.filters.query))
        self.filters.focused.connect(self.route.prepare_search)
        self.filters.entered.connect(self.canvas.setFocus)
        self.name.answered.connect(self.canvas.setFocus)
        self.labels.chosen.connect(self.labeller.choose)
        self.relations.came_or_went.connect(self._fit_labels)
        self.documents.opened.connect(self._open_document)
        self.documents.entered.connect(self.canvas.setFocus)
        self.documents.removal_wanted.connect(self._remove)
        self.documents.counted.connect(lambda count: self._count.setText(f"{count:,}"))
        self.documents.customContextMenuRequested.connect(self._show_document_menu)
        self._resting.timeout.connect(self._rest)
        self._remembering.timeout.connect(self.route.remember)

    def _own_commands(self) -> list[Command]:
        route, canvas, menu = self.route, self.canvas, Menu.ANNOTATE

        def here() -> bool:
            return canvas.sentence is not None

        def listing() -> bool:
            return here() and route.mode is not Mode.DOCUMENT

        back, forth = partial(route.step_document, -1), partial(route.step_document, 1)
        return [
            Command(
                "typo", menu, tr("Correct the text…"), self._correct, ("F2",), here, section=True
            ),
            Command(
                "split",
                menu,
                tr("Split the sentence at the cursor"),
                self._split,
                ("Ctrl+Shift+J",),
                here,
            ),
            Command("join", menu, tr("Join with the next sentence"), self._join, ("Ctrl+J",), here),
            Command(
                "next_document",
                menu,
                tr("Next document"),
                forth,
                ("Ctrl+Down",),
                here,
                section=True,
            ),
            Command("previous_document", menu, tr("Previous document"), back, ("Ctrl+Up",), here),
            Command(
                "next_open",
                menu,
                tr("Next sentence that is not done"),
                route.show_next_open,
                ("Ctrl+G",),
                here,
            ),
            Command(
                "queue",
                menu,
                tr("What to label next"),
                self._toggle_queue,
                ("Ctrl+Shift+G",),
                checked=lambda: route.mode is Mode.QUEUE,
            ),
            Command(
                "in_document",
                menu,
                tr("Show in its document"),
                self._show_in_document,
                ("F4",),
                listing,
            ),
            Command(
                "switch_pane",
                menu,
                tr("Between the text and the documents"),
                self._switch_pane,
                ("F6",),
                listed=False,
            ),
            Command("search", Menu.EDIT, tr("Search"), self._search, ("Ctrl+F",)),
            Command(
                "export_page",
                Menu.FILE,
                tr("Export this document as a web page…"),
                self._export,
                (),
                here,
                section=True,
            ),
            Command(
                "remove_documents",
                Menu.EDIT,
                tr("Remove documents"),
                self._remove,
                (),
                here,
                section=True,
            ),
            Command("purge_documents", Menu.EDIT, tr("Delete permanently…"), self._purge, (), here),
            Command("annotator", Menu.EDIT, tr("Your name…"), self.name.ask, section=True),
        ]

    def _caption(self, index: int) -> str:
        sentence = self.canvas.sentences[index]
        if sentence.unknown:
            return tr(
                "Done, but not checked for: {names}", names=", ".join(sorted(sentence.unknown))
            )
        if sentence.audit and not sentence.done:
            return tr("Drawn at random to measure the model, so it shows no suggestions")
        return ""

    def _show_place(self) -> None:
        route, sentence = self.route, self.canvas.sentence
        if route.mode is not Mode.RESULTS:
            self.filters.clear()
        self.queue.setChecked(route.mode is Mode.QUEUE)
        waiting = self._all_done if route.complete else self._choosing
        states = {Mode.DOCUMENT: self._no_text, Mode.RESULTS: self._no_match, Mode.QUEUE: waiting}
        self._nothing.setCurrentWidget(
            states[route.mode] if self._sentence_count else self._no_text
        )
        appears = sentence is not None and self.labeller.isHidden()
        typing = self.filters.isAncestorOf(self.window().focusWidget() or self)
        if sentence is None and self.canvas.hasFocus():
            self._desk.setFocus()  # or it would fall to the search field
        for part in (self.header, self.labeller):
            part.setVisible(sentence is not None)
        self._nothing.setVisible(sentence is None)
        if appears and not typing and self.isVisible():
            self.canvas.setFocus()
        self.header.show_place()
        if sentence is None:
            self.relations.show_relations()
        if typing and route.mode is Mode.RESULTS:
            self.labeller.postpone_suggestions(_TYPING_MS)
            self._resting.start(_TYPING_MS)
        else:
            if sentence:
                self.documents.follow(sentence.document_id)
            self._resting.start(_NEIGHBORS_MS)
        self._remembering.start()

    def _rest(self) -> None:
        if self.canvas.sentence and self.route.mode is Mode.RESULTS:
            self.documents.follow(self.canvas.sentence.document_id)
        if self.isVisible():
            self.neighbors.show_for(self.canvas.sentence)

    def _go_to(self, travel: Travel) -> None:
        """The labeller goes to a sentence that it holds. This is for all others."""
        ids, here = travel.sentence_ids, self.canvas.sentence
        if ids and not (here and here.id in ids) and self.labeller.feed.find(ids[0]) is None:
            self.route.show_sentence(*ids[:2])
        elif not ids and travel.touches(Topic.DOCUMENTS) and travel.documents:
            self.route.show_document(min(travel.documents))
        elif not ids and travel.touches(Topic.RELATIONS) and len(travel.documents) == 1:
            self._open_document(min(travel.documents))

    def _open_document(self, document_id: int) -> None:
        here = self.canvas.sentence
        if self.route.mode is not Mode.DOCUMENT or not here or here.document_id != document_id:
            self.route.show_document(document_id)
        if not self.documents.hasFocus():
            self.canvas.setFocus()

    def _show_in_document(self) -> None:
        if self.canvas.sentence:
            self.show_sentence(self.canvas.sentence.id)

    def _toggle_queue(self) -> None:
        if self.route.mode is Mode.QUEUE:
            self.route.return_to_document()
        else:
            self.route.show_queue()

    def _search(self) -> None:
        sentence, selection = self.canvas.sentence, self.canvas.selection
        self.filters.begin_search(
            sentence.text[slice(*selection)] if sentence and selection else ""
        )

    def _switch_pane(self) -> None:
        (self.documents if self.canvas.hasFocus() else self.canvas).setFocus()

    def _correct(self) -> None:
        from kinner.gui.annotate.typos import TypoDialog

        canvas = self.canvas
        if canvas.sentence:
            selected = canvas.selection or (canvas.caret, canvas.caret)
            canvas.select(None)
            TypoDialog(self.context, canvas.sentence, selected, self).open()

    def _split(self) -> None:
        from kinner.storage.documents.text_edits import split_sentence

        if sentence := self.canvas.sentence:
            at = min(self.canvas.anchor, self.canvas.caret)
            self.canvas.select(None)
            self.show_sentence(split_sentence(self.context.project, sentence.id, at))

    def _join(self) -> None:
        from kinner.storage.documents.text_edits import join_with_next

        if sentence := self.canvas.sentence:
            join_with_next(self.context.project, sentence.id)

    def _chosen_documents(self) -> list[int]:
        sentence = self.canvas.sentence
        return self.documents.selected_ids() or ([sentence.document_id] if sentence else [])

    def _remove(self) -> None:
        from kinner.storage.documents.text_edits import remove_documents

        ids, context = self._chosen_documents(), self.context
        context.jobs.start(
            f"remove {id(ids)}",
            lambda _: remove_documents(context.project, ids),
            lambda _: context.notice.emit(
                tr("Removed: {count:,}. Undo brings them back.", count=len(ids))
            ),
        )

    def _purge(self) -> None:
        from kinner.gui.safety.purging import delete_permanently

        delete_permanently(self.context, self, self._chosen_documents())

    def _export(self) -> None:
        from kinner.gui.entities.exporting import export_page

        if self.canvas.sentence:
            export_page(self.context, self, self.canvas.sentence.document_id)

    def _show_document_menu(self, point: QPoint) -> None:
        names = ("export_page", "remove_documents", "purge_documents")
        menu = command_menu(self, [self._commands[name] for name in names])
        menu.popup(self.documents.viewport().mapToGlobal(point))

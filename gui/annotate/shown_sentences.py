"""Which sentences the Annotate page shows: a document, search results, or what to label next."""

import hashlib
import time
from enum import Enum, auto
from functools import partial

from PySide6.QtCore import QObject, Signal

from kinner.core.progress import Progress
from kinner.core.values import Sentence
from kinner.gui.annotate.documents import DocumentList
from kinner.gui.canvas.labeller import Labeller
from kinner.gui.common.i18n import tr
from kinner.gui.common.preferences import preferences
from kinner.storage.documents import search
from kinner.storage.documents.loading import read_sentences
from kinner.storage.documents.search import Query
from kinner.storage.documents.search_cache import SearchCache

_JOB = "annotate route"
_FIRST_RESULTS = 100  # shown before the rest are counted
_PAINTING_SECONDS = 0.04  # for which that count leaves the processor to the first results
_QUEUED = 30


class Mode(Enum):
    DOCUMENT = auto()
    RESULTS = auto()
    QUEUE = auto()


class Route(QObject):
    changed = Signal()

    def __init__(self, labeller: Labeller, documents: DocumentList) -> None:
        super().__init__(labeller)
        self.mode, self.query = Mode.DOCUMENT, Query()
        self.complete = True  # False while more sentences are being looked for
        self.place: Sentence | None = None  # where the user last was in a document
        self._labeller, self._canvas, self._context = labeller, labeller.canvas, labeller.context
        self._project, self._documents = labeller.context.project, documents
        self._search_cache = SearchCache(self._project)
        self._key = "places/" + hashlib.sha256(bytes(self._project.path)).hexdigest()[:16]
        self._canvas.current_changed.connect(self._moved)
        labeller.ran_out.connect(self._go_beyond)

    def show_sentence(self, *candidates: int) -> bool:
        """Show the first of these that still exists, in its document."""
        for sentence in read_sentences(self._project, candidates):
            if ids := search.reading_order(self._project, sentence.document_id):
                self._begin(Mode.DOCUMENT)
                self._show(ids, ids.index(sentence.id))
                return True
        return False

    def show_document(self, document_id: int, *, at_end: bool = False) -> bool:
        """At its first sentence that is not done."""
        found = search.entry_sentence(self._project, document_id, at_end)
        index = self._labeller.feed.find(found) if found and self.mode is Mode.DOCUMENT else None
        if index is not None:
            self._canvas.set_current(index)
            return True
        return bool(found and self.show_sentence(found))

    def step_document(self, step: int, *, at_end: bool = False) -> bool:
        here = self._canvas.sentence or self.place
        onward = self._documents.beyond(here.document_id, step) if here else ()
        return any(self.show_document(it, at_end=at_end) for it in onward)

    def show_next_open(self) -> None:
        here, project = self._canvas.sentence, self._project

        def arrived(found: int | None) -> None:
            if not (found and self.show_sentence(found)):
                self._context.notice.emit(tr("Every sentence is done."))

        work = partial(search.next_open_sentence, project, here.id if here else 0)
        self._context.jobs.start("next open sentence", work, arrived)

    def return_to_document(self) -> None:
        """Where the user left off, or else as near to that as there is a sentence."""
        place = self.place
        remembered = place.id if place else int(str(preferences().value(self._key, 0)))
        if self.show_sentence(remembered):
            return
        near = place.document_id if place else 0
        around = (search.adjacent_document(self._project, near, step) for step in (1, -1))
        for document_id in filter(None, (near, *around)):
            # Not `show_document`, which would keep a list that may hold what is gone.
            found = search.entry_sentence(self._project, document_id, False)
            if found and self.show_sentence(found):
                return
        self._begin(Mode.DOCUMENT)
        self._show([], 0)

    def prepare_search(self) -> None:
        self._context.jobs.start("prepare search", self._search_cache.fill)

    def search(self, query: Query) -> None:
        if not query:
            self.return_to_document()
            return
        self._begin(Mode.RESULTS, query)

        def look(limit: int | None) -> None:
            def work(progress: Progress) -> list[int]:
                time.sleep(0 if limit else _PAINTING_SECONDS)
                return search.find_sentences(
                    self._project, query, limit, progress, self._search_cache
                )

            self._context.jobs.start(_JOB, work, lambda ids: arrived(ids, limit))

        def arrived(ids: list[int], limit: int | None) -> None:
            self._show(ids, 0 if limit else self._canvas.current, len(ids) != limit)
            if not self.complete:
                look(None)

        look(_FIRST_RESULTS)

    def show_queue(self) -> None:
        def work(progress: Progress) -> list[int]:
            from kinner.app.review.queue import next_sentences

            return next_sentences(self._context.bench, _QUEUED, progress)

        def failed(error: Exception) -> None:
            self.return_to_document()
            self._context.jobs.failed.emit(error)

        self._begin(Mode.QUEUE)
        self._show([], 0, complete=False)
        title = tr("Choosing what to label next")
        self._context.jobs.start(
            _JOB, work, lambda ids: self._show(ids, 0), title=title, failed=failed
        )

    def renew(self) -> None:
        """Sentences have come or gone."""
        if self.mode is Mode.DOCUMENT:
            self.return_to_document()
            return
        ids, project = self._labeller.feed.ids, self._project
        if not self.complete or not ids:
            self.search(self.query) if self.query else self.show_queue()
            return

        def arrived(kept: list[int]) -> None:
            here = self._canvas.sentence
            self._show(
                kept, kept.index(here.id) if here and here.id in kept else self._canvas.current
            )

        self._context.jobs.start(_JOB, partial(search.still_there, project, ids), arrived)

    def remember(self) -> None:
        if self.place:
            preferences().setValue(self._key, self.place.id)

    def _begin(self, mode: Mode, query: Query | None = None) -> None:
        self._context.jobs.cancel(_JOB)
        self.mode, self.query, self.complete = mode, query or Query(), False

    def _show(self, ids: list[int], current: int, complete: bool = True) -> None:
        self.complete, self._canvas.highlights = complete, self.query.places
        self._labeller.show_ids(ids, current)
        self._moved()

    def _moved(self) -> None:
        if self.mode is Mode.DOCUMENT and self._canvas.sentence:
            self.place = self._canvas.sentence
        self.changed.emit()

    def _go_beyond(self, step: int) -> None:
        if self.mode is Mode.QUEUE and step > 0:
            self.show_queue()
        elif self.mode is Mode.DOCUMENT and self.step_document(step, at_end=step < 0):
            return
        elif step > 0:
            self._context.notice.emit(tr("That was the last sentence."))

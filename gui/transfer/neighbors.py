"""A sentence's neighbors, with their similarity, spans and the wording they share with it."""

from dataclasses import replace

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QFrame

from kinner.app.training.options import stored_options
from kinner.app.transfer import borrowing, preview
from kinner.core.progress import Progress
from kinner.core.transfer.methods import MAX_K, similarity
from kinner.core.transfer.neighbors import Neighbor, borrowed_sample, shared_wording
from kinner.core.values import Sentence
from kinner.gui.canvas.block import PADDING
from kinner.gui.canvas.view import SentenceView
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.theme import colors
from kinner.gui.common.widgets import button, column, row, text_label
from kinner.storage.documents.loading import totals
from kinner.storage.models.borrowing import exclude
from kinner.storage.project import Change, Topic


class NeighborView(SentenceView):
    def __init__(self) -> None:
        super().__init__(tr("Neighbors"), point_size=11.0, gutter=52.0)
        self.similarities: list[float] = []

    def paint_under(self, painter: QPainter, index: int) -> None:
        super().paint_under(painter, index)
        figure = f"{self.similarities[index]:.0%}"
        painter.setFont(self.font())
        painter.setPen(QColor(colors().muted))
        painter.drawText(QRectF(8 - self.gutter, PADDING + 2, 42, 20), figure)


class NeighborsPanel(QFrame):
    """Without `set_k` it shows the neighbors of the K that the next Retrain uses."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._job = context, f"neighbors {id(self)}"
        self._sentence: Sentence | None = None
        self._found: list[Neighbor] = []
        self._k: int | None = None
        self._used_k, self._method = 0, ""
        self._label_map: dict[str, str | None] = {}
        self.setProperty("role", "card")
        self.view = NeighborView()
        self.view.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.advice = text_label(role="muted", wrap=True)
        self.exclude = button(tr("Exclude"), self._exclude, "flat")
        self.exclude.setToolTip(tr("Never borrow the selected sentence"))
        heading = row(text_label(tr("Neighbors"), "heading"), None, self.exclude)
        self.setLayout(column(heading, self.advice, self.view, margin=12, spacing=4))
        self.view.current_changed.connect(lambda _: self.exclude.setEnabled(True))
        context.changed.connect(self._hear)
        self._show()

    def show_for(self, sentence: Sentence | None) -> None:
        self._sentence, bench = sentence, self._context.bench
        if not sentence or not totals(bench.project, general=True).sentences:
            self._context.jobs.cancel(self._job)
            self._found = []
            self._show()
            return

        options = stored_options(bench.project)

        def look_up(progress: Progress) -> tuple[list[Neighbor], int, dict[str, str | None]]:
            k = borrowing.current_k(bench.project, options)
            # Not cancellable: the first look-up builds the index, which the next one needs too.
            found = preview.neighbors(bench, options, sentence, max(k, MAX_K))
            return found, k, borrowing.label_map(bench.project)

        def arrived(result: tuple[list[Neighbor], int, dict[str, str | None]]) -> None:
            self._found, self._used_k, self._label_map = result
            self._method = options.method
            self.view.highlights = lambda text: shared_wording(text, sentence.text)
            self._show()

        self._context.jobs.start(self._job, look_up, arrived)
        if not self._found:
            self._show()

    def set_k(self, k: int) -> None:
        self._k = k
        self._show()

    def _show(self) -> None:
        k = self._k if self._k is not None else self._used_k or borrowing.STARTING_K
        shown = [neighbor for neighbor in self._found if neighbor.rank <= k]
        self.view.similarities = [similarity(it.distance, self._method) for it in shown]
        sentences = [self._in_own_labels(neighbor.sentence) for neighbor in shown]
        self.view.show_sentences(sentences, self._context.label_colors)
        self.exclude.setEnabled(self.view.current >= 0)
        self.advice.setText(self._advice(k))

    def _advice(self, k: int) -> str:
        if not self._sentence:
            return tr("Choose a sentence to see what it would borrow.")
        if not self._found and self._context.jobs.running(self._job):
            return tr("Searching the general corpus…")
        if not self._found:
            return tr("Import a general corpus to borrow similar labelled sentences from it.")
        if not k:
            return tr("At K = 0 nothing is borrowed.")
        if self._k is None and not self._used_k:
            return tr("The nearest sentences. None is borrowed at present.")
        if self._sentence.done or self._sentence.spans:
            return tr(
                "What K = {k} would borrow, with its similarity. Shared wording is in yellow.", k=k
            )
        return tr("Borrowed at K = {k} once this sentence is labelled.", k=k)

    def _in_own_labels(self, sentence: Sentence) -> Sentence:
        sample = borrowed_sample(sentence, self._label_map)
        unused = (s._replace(label=tr("{name} (unused)", name=s.label)) for s in sample.masked)
        return replace(sentence, spans=(*sample.spans, *unused))

    def _exclude(self) -> None:
        exclude(self._context.project, frozenset({self.view.sentences[self.view.current].id}))

    def _hear(self, change: Change) -> None:
        excluded = change.touches(Topic.SENTENCES) and not change.documents
        if self.isVisible() and (
            excluded or change.touches(Topic.SOURCES, Topic.LABELS, Topic.RUNS)
        ):
            self.show_for(self._sentence)

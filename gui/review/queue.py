"""The panel for what to label next, and the one for a given list of sentences."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QProgressBar, QSpinBox

from kinner.app.review.queue import next_sentences
from kinner.core.review.queue import BATCH
from kinner.core.scoring.estimate import FEWEST_AUDITS
from kinner.gui.canvas.labeller import Labeller
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import button, column, row, text_label
from kinner.gui.models.auto_retrain import RETRAIN_EVERY
from kinner.gui.review.worklist import Panel
from kinner.storage.annotations.labels import none_missed, unchecked_ids
from kinner.storage.annotations.reviewing import audits, bulk_accepted_ids
from kinner.storage.documents.loading import read_sentences, totals
from kinner.storage.models.runs import current_run
from kinner.storage.project import Change, Topic

_USUAL_INTERVAL = 50


class QueuePanel(Panel):
    def __init__(self, editor: Labeller) -> None:
        super().__init__(editor)
        self._ids: list[int] = []
        self._passed: set[int] = set()  # shown, and left undone
        self._why, self._audits = text_label("", "muted", wrap=True), text_label(wrap=True)
        self._count, self._bar = text_label(), QProgressBar(textVisible=False)
        self._bar.setAccessibleName(tr("Progress of this batch"))
        self.more = button(tr("Next batch"), self._fetch)
        every = self.context.project.get(RETRAIN_EVERY)
        self.automatic = QCheckBox(tr("Retrain automatically"))
        self.automatic.setChecked(bool(every))
        self.every = QSpinBox(minimum=5, maximum=5000, singleStep=10)
        self.every.setKeyboardTracking(False)
        self.every.setValue(every or _USUAL_INTERVAL)
        self.every.setEnabled(bool(every))
        self.every.setAccessibleName(tr("Done sentences between retrains"))
        about_audits = tr(
            "Some sentences are drawn at random and shown without suggestions. From {count} of "
            "these on, they give the model's score.",
            count=FEWEST_AUDITS,
        )
        parts = (
            column(text_label(tr("What to label next"), "heading"), self._why),
            column(self._count, self._bar, self.more),
            column(self._audits, text_label(about_audits, "muted", wrap=True), spacing=4),
            None,
            column(
                self.automatic,
                row(
                    text_label(tr("Done sentences between retrains"), "muted", wrap=True),
                    self.every,
                ),
            ),
        )
        self.setLayout(column(*parts, margin=12, spacing=20))
        self.automatic.toggled.connect(self._store_interval)
        self.every.valueChanged.connect(self._store_interval)

    def enter(self) -> None:
        sentences = read_sentences(self.context.project, self._ids)
        self._ids = [sentence.id for sentence in sentences]
        undone = [index for index, sentence in enumerate(sentences) if not sentence.done]
        if undone:
            self.offer(self._ids, undone[0])
        else:
            self._fetch()
        self._show_state()

    def hear(self, change: Change) -> None:
        if change.touches(Topic.SOURCES, Topic.DOCUMENTS):
            self.enter()
        elif change.touches(Topic.SENTENCES, Topic.RUNS):
            self._show_state()

    def ran_out(self, step: int) -> None:
        if step > 0:
            self._fetch()

    def caption(self, index: int) -> str:
        audit = self.editor.feed[index].audit
        return tr("Audit sentence: label it without suggestions") if audit else ""

    def _fetch(self) -> None:
        bench = self.context.bench
        self._passed.update(it.id for it in read_sentences(bench.project, self._ids) if not it.done)
        skip = frozenset(self._passed)
        self._ids = []
        self.offer_nothing(tr("Choosing sentences…"))
        self.context.jobs.start(
            "review queue",
            lambda progress: next_sentences(bench, BATCH, progress, skip=skip),
            self._fetched,
        )

    def _fetched(self, ids: list[int]) -> None:
        self._ids = ids
        if ids:
            self.offer(ids)
        elif self._passed:
            self._passed.clear()
            self._fetch()
        elif totals(self.context.project).sentences:
            self.offer_nothing(tr("Every sentence is done"), tr("Import more text to go on."))
        else:
            self.offer_nothing(tr("No text yet"), tr("Import your documents from the File menu."))
        self._show_state()

    def _show_state(self) -> None:
        project = self.context.project
        done = sum(sentence.done for sentence in read_sentences(project, self._ids))
        self._count.setText(tr("{done} of {count} in this batch", done=done, count=len(self._ids)))
        self._bar.setRange(0, max(1, len(self._ids)))
        self._bar.setValue(done)
        self._why.setText(
            tr("Varied sentences that the model is unsure of: most to learn for least reading.")
            if current_run(project)
            else tr("Varied, typical sentences. Label a few dozen, then retrain for suggestions.")
        )
        self.context.jobs.start(
            "count audits",
            lambda _: audits(project).done,
            lambda count: self._audits.setText(tr("Audit sentences done: {count}", count=count)),
        )

    def _store_interval(self) -> None:
        self.every.setEnabled(self.automatic.isChecked())
        every = self.every.value() if self.automatic.isChecked() else 0
        self.context.project.put(RETRAIN_EVERY, every)


class UncheckedPanel(Panel):
    """Spans accepted in bulk or, given a label, the sentences that were done before it existed."""

    def __init__(self, editor: Labeller) -> None:
        super().__init__(editor)
        self.label: str | None = None
        self._heading = text_label("", "heading", wrap=True)
        self._why, self._count = text_label("", "muted", wrap=True), text_label()
        self.none_missed = button(tr("None was missed"), self._confirm)
        parts = (self._heading, self._why, self._count, self.none_missed, None)
        self.setLayout(column(*parts, margin=12))

    def enter(self) -> None:
        project, label = self.context.project, self.label
        find: Callable[[], list[int]]
        if label:
            heading, find = (
                tr("Recheck for {label}", label=label),
                lambda: unchecked_ids(project, label),
            )
            why = tr("These were done before the label existed. Add it, and mark them done again.")
        else:
            heading, find = tr("Accepted in bulk"), lambda: bulk_accepted_ids(project)
            why = tr("Spans marked “?” count in no score until you mark their sentence done.")
        self._heading.setText(heading)
        self._why.setText(why)
        self.none_missed.setVisible(bool(label))
        self.editor.show_ids(())
        self.context.jobs.start("review unchecked", lambda _: find(), self._found)

    def hear(self, change: Change) -> None:
        if self.label and self.label not in self.context.label_colors:
            self.label = None
            self.enter()
        elif (
            change.touches(Topic.SOURCES, Topic.DOCUMENTS, Topic.LABELS) or not self.editor.feed.ids
        ):
            self.enter()

    def ran_out(self, step: int) -> None:
        if step > 0:
            self.enter()

    def _found(self, ids: list[int]) -> None:
        self._count.setText(tr("Sentences in this list: {count:,}", count=len(ids)))
        self.none_missed.setEnabled(bool(ids))
        if ids:
            self.offer(ids)
        else:
            self.offer_nothing(tr("Nothing is left to check"))

    def _confirm(self) -> None:
        if self.label:
            none_missed(self.context.project, self.label)

"""Orders the labels for a selection at once, by a classifier that is refitted in the background."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from kinner.app.annotate import label_ranking
from kinner.core.classifying.values import phrase_in
from kinner.core.values import Label
from kinner.gui.common.context import Context
from kinner.storage.documents.loading import has_spans
from kinner.storage.project import Change, Topic

if TYPE_CHECKING:
    from kinner.core.classifying.classifier import Classifier

JOB = "fit classifier"
_PAUSE_MS = 700  # a run of quick edits costs one fit
_TEACHING = {Topic.SPANS, Topic.LABELS, Topic.SOURCES, Topic.DOCUMENTS, Topic.SETTINGS}


class LabelRanker(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context = context
        self._classifier: Classifier | None = None
        self._due = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._due.timeout.connect(self._refit)
        self._due.start()
        context.changed.connect(self._hear)
        context.project.at_close(self._due.stop)

    def rank(self, text: str, start: int, end: int) -> list[Label]:
        """All the labels, the likeliest for `text[start:end]` first."""
        guesses = self._classifier.rank(phrase_in(text, start, end)) if self._classifier else []
        chance = dict(guesses)
        return sorted(self._context.labels, key=lambda label: -chance.get(label.name, 0))

    def _hear(self, change: Change) -> None:
        if change.tables & _TEACHING and not self._due.isActive():
            self._due.start()

    def _refit(self) -> None:
        context = self._context
        if context.jobs.running(JOB):  # cancelling it at each edit could starve a slow fit
            self._due.start()
        elif len(context.labels) > 1 and has_spans(context.project):
            context.jobs.start(
                JOB, partial(label_ranking.current_classifier, context.bench), self._adopt
            )

    def _adopt(self, classifier: Classifier | None) -> None:
        self._classifier = classifier

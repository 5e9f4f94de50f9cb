"""Retraining by itself after every so many done sentences."""

from PySide6.QtCore import QObject

from kinner.gui.common.context import Context
from kinner.gui.models.retrain_bar import TRAIN
from kinner.storage.documents.loading import has_spans, totals
from kinner.storage.models.runs import current_run
from kinner.storage.project import Change, Setting, Topic

RETRAIN_EVERY = Setting("retrain_every", int, 0)  # done sentences; 0 is off


class AutomaticRetraining(QObject):
    def __init__(self, context: Context, parent: QObject) -> None:
        super().__init__(parent)
        self._context = context
        self._training = False
        run = current_run(context.project)
        self._learned = run.details.sentences if run else 0  # done at the last retrain
        context.changed.connect(self._hear)
        context.jobs.changed.connect(self._note_training)

    def _note_training(self) -> None:
        was, self._training = self._training, self._context.jobs.running(TRAIN)
        if self._training and not was:
            self._learned = totals(self._context.project).done

    def _hear(self, change: Change) -> None:
        project = self._context.project
        if not change.touches(Topic.SENTENCES) or self._training:
            return
        if every := project.get(RETRAIN_EVERY):
            done = totals(project).done
            self._learned = min(self._learned, done)
            if done - self._learned >= every and has_spans(project):
                self._context.command_wanted.emit("retrain")

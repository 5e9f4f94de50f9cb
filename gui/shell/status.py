"""The status bar: how much is done, passing remarks, and the running job."""

import time

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QStatusBar, QWidget

from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.jobs import Jobs
from kinner.gui.common.widgets import button, row, text_label
from kinner.storage.documents.loading import totals
from kinner.storage.project import Change, Topic

_STEPS = 1000
_NOTICE_MS = 8000


class StatusBar(QStatusBar):
    def __init__(self, context: Context | None, jobs: Jobs) -> None:
        super().__init__()
        self._context = context
        self.totals, self.notice = text_label(role="muted"), text_label()
        self.notice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.totals.setContentsMargins(10, 0, 12, 0)
        self.job = JobStatus(jobs)
        self._fading = QTimer(self, singleShot=True, interval=_NOTICE_MS)
        self._fading.timeout.connect(self.notice.clear)
        self.setSizeGripEnabled(False)
        self.setFixedHeight(self.job.sizeHint().height() + 6)  # so that a job moves no text
        self.addPermanentWidget(self.totals)
        self.addPermanentWidget(self.notice, 1)
        self.addPermanentWidget(self.job)
        self.job.hide()
        if context:
            context.notice.connect(self._remark)
            context.changed.connect(self._count)
            self._count(Change.of(Topic.SOURCES))

    def _remark(self, text: str) -> None:
        self.notice.setText(text)
        self._fading.start()

    def _count(self, change: Change) -> None:
        if self._context and change.touches(Topic.SOURCES, Topic.DOCUMENTS, Topic.SENTENCES):
            total, done = totals(self._context.project)
            self.totals.setText(tr("{done:,} of {total:,} done · saved", done=done, total=total))


class JobStatus(QWidget):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self.title, self._left = text_label(), text_label(role="muted")
        self._bar = QProgressBar(maximum=_STEPS, textVisible=False)
        self._bar.setFixedWidth(160)
        self._bar.setAccessibleName(tr("Progress"))
        self.cancel = button(tr("Cancel"), self._cancel, "flat")
        self.setLayout(row(self.title, self._bar, self._left, self.cancel))
        jobs.changed.connect(self._show)
        self.hide()

    def _show(self) -> None:
        job = self._jobs.shown()
        self.setVisible(job is not None)
        if job:
            self.title.setText(job.title or "")
            self._bar.setValue(round(job.fraction * _STEPS))
            self._left.setText(_time_left(time.monotonic() - job.began, job.fraction))

    def _cancel(self) -> None:
        if job := self._jobs.shown():
            self._jobs.cancel(job.name)


def _time_left(spent: float, fraction: float) -> str:
    if spent < 3 or fraction < 0.1:
        return ""
    seconds = spent * (1 - fraction) / fraction
    if seconds > 90:
        return tr("about {minutes} min", minutes=round(seconds / 60))
    return tr("about {seconds} s", seconds=5 * (int(seconds // 5) + 1))

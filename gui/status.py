"""The status bar's account of the running job."""

import time

from PySide6.QtWidgets import QProgressBar, QWidget

from kinner.gui.i18n import tr
from kinner.gui.jobs import Jobs
from kinner.gui.widgets import button, row, text_label

_STEPS = 1000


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

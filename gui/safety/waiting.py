"""A dialog that holds off edits while the whole file is read or rewritten on a thread."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QProgressBar, QWidget

from kinner.core.progress import Progress
from kinner.gui.common.jobs import Jobs
from kinner.gui.common.widgets import Dialog, column, text_label

_STEPS = 1000


class Waiting(Dialog):
    def __init__(self, parent: QWidget, text: str) -> None:
        super().__init__(parent, "Kinner")
        self.text = text_label(text, wrap=True)
        self.bar = QProgressBar(maximum=0, textVisible=False)  # busy, until there is a figure
        self.bar.setAccessibleName(text)
        self.jobs = Jobs(self)
        self.jobs.changed.connect(self._advance)
        self.setLayout(column(self.text, self.bar, margin=24, spacing=14))
        self.setMinimumWidth(420)

    def reject(self) -> None:
        """It closes when the work ends."""

    def _advance(self) -> None:
        if (job := self.jobs.shown()) and job.fraction:
            self.text.setText(job.title or "")
            self.bar.setMaximum(_STEPS)
            self.bar.setValue(round(job.fraction * _STEPS))


def wait_for[T](
    parent: QWidget,
    text: str,
    work: Callable[[Progress], T],
    done: Callable[[T], object],
    failed: Callable[[Exception], object],
) -> None:
    """Run `work` behind a progress bar that cannot be dismissed."""
    dialog = Waiting(parent, text)

    def then(receiver: Callable[[Any], object]) -> Callable[[Any], None]:
        def finish(outcome: Any) -> None:
            dialog.accept()
            receiver(outcome)

        return finish

    dialog.open()
    dialog.jobs.start("wait", work, then(done), title=text, failed=then(failed))

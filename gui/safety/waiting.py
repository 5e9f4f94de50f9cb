"""A dialog that holds off edits while the whole file is read or rewritten on a thread."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QProgressBar, QWidget

from kinner.core.progress import Progress
from kinner.gui.common.jobs import Jobs
from kinner.gui.common.widgets import Dialog, column, text_label
from kinner.gui.shell.problems import report_problem


class Waiting(Dialog):
    def __init__(self, parent: QWidget, text: str) -> None:
        super().__init__(parent, "Kinner")
        bar = QProgressBar(maximum=0, textVisible=False)
        bar.setAccessibleName(text)
        self.setLayout(column(text_label(text), bar, margin=24, spacing=14))
        self.setMinimumWidth(360)

    def reject(self) -> None:
        """It closes when the work ends."""


def wait_for(
    parent: QWidget,
    text: str,
    work: Callable[[Progress], Any],
    done: Callable[[Any], object],
    failed: Callable[[Exception], object] | None = None,
) -> None:
    dialog = Waiting(parent, text)

    def then(receiver: Callable[[Any], object]) -> Callable[[Any], None]:
        def finish(outcome: Any) -> None:
            dialog.accept()
            receiver(outcome)

        return finish

    failed = failed or (lambda error: report_problem(parent, error))
    dialog.open()
    Jobs(dialog).start("wait", work, then(done), failed=then(failed))

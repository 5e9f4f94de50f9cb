"""Backs the open project up from time to time, on a thread, if it has changed."""

from PySide6.QtCore import QTimer

from kinner.app.jobs.problems import explain
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import said, tr
from kinner.storage.database.backups import back_up_if_changed
from kinner.storage.database.damage import DamagedProject

FIRST_MS = 20_000
EVERY_MS = 600_000


def keep_backed_up(context: Context) -> None:
    """Back the project up on a timer, until it is closed."""
    timer = QTimer(context, interval=FIRST_MS)

    def failed(error: Exception) -> None:
        if isinstance(error, DamagedProject):
            context.jobs.failed.emit(error)
        else:
            context.notice.emit(tr("No backup was made. {reason}", reason=said(explain(error))))

    def back_up() -> None:
        timer.setInterval(EVERY_MS)
        context.jobs.start(
            "backup", lambda progress: back_up_if_changed(context.project, progress), failed=failed
        )

    timer.timeout.connect(back_up)
    timer.start()
    context.project.at_close(timer.stop)

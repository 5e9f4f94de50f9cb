"""Leads the user on when the project's file is damaged, or replaced by another program."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from kinner.app.jobs.problems import explain
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import said, tr
from kinner.gui.common.problems import show_error
from kinner.gui.common.widgets import show_problem
from kinner.gui.safety.restoring import RestoreDialog
from kinner.gui.safety.two_versions import TwoVersionsDialog
from kinner.gui.safety.waiting import Waiting, wait_for
from kinner.storage.database.damage import DamagedProject
from kinner.storage.database.opening import restore_backup
from kinner.storage.project import Project

type Opened = Callable[[Context], object] | None  # what to do once a project is open

_LOOK_MS = 1000


class Recovery(QObject):
    def __init__(
        self, window: QWidget, close: Callable[[], None], reopen: Callable[[Path, Opened], None]
    ) -> None:
        super().__init__(window)
        self._window, self._close, self._reopen = window, close, reopen
        self._project: Project | None = None  # the open one
        self._timer = QTimer(self, interval=_LOOK_MS)
        self._timer.timeout.connect(self._leave_if_replaced)

    def watch(self, context: Context) -> None:
        """Look after a project that has just been opened, until it is closed."""

        def no_spare(error: Exception) -> None:
            context.notice.emit(tr("No backup was made. {reason}", reason=said(explain(error))))

        self._project = project = context.project
        context.jobs.failed.connect(self.report)
        context.restore_wanted.connect(partial(self.offer_restore, project.path))
        context.jobs.start("spare copy", project.keep_spare_copy, failed=no_spare)
        project.at_close(self._forget)
        self._timer.start()

    def report(self, error: BaseException) -> None:
        """Show any error, with the way out if there is one."""
        if self._leave_if_replaced():  # which explains whatever went wrong
            return
        if isinstance(error, DamagedProject):
            self.offer_restore(Path(error.message.values["path"]), [tr("The file is damaged.")])
        else:
            show_error(self._window, error)

    def offer_restore(self, path: Path, problems: Sequence[str] = ()) -> None:
        if not self._showing(RestoreDialog):
            RestoreDialog(self._window, path, problems, partial(self._restore, path)).open()

    def _forget(self) -> None:
        self._project = None
        self._timer.stop()

    def _showing(self, kind: type[QWidget]) -> bool:
        return any(dialog.isVisible() for dialog in self._window.findChildren(kind))

    def _leave_if_replaced(self) -> bool:
        project = self._project
        if not project or self._showing(Waiting) or not project.was_replaced():
            return False
        self._close()
        path, mine = project.path, project.rescued
        if not mine:
            text = tr(
                "Another program replaced {name}, and your version could not be kept. Open it "
                "again to see the other. Your earlier ones are under File > Restore a backup.",
                name=path.name,
            )
            show_problem(self._window, text)
        elif not path.parent.is_dir():
            text = tr(
                "The folder of {name} was moved or deleted while the project was open. Open the "
                "project where it is now. If it is gone, your work is in {copy}",
                name=path.name,
                copy=str(mine),
            )
            show_problem(self._window, text)
        else:
            dialog = TwoVersionsDialog(self._window, path, mine)
            dialog.mine_wanted.connect(partial(self._restore, path, mine))
            dialog.both_wanted.connect(partial(self._restore, path, mine, merge=True))
            dialog.other_wanted.connect(lambda: self._reopen(path, None))
            dialog.open()
        return True

    def _restore(self, path: Path, backup: Path, *, merge: bool = False) -> None:
        """With `merge`, the version that is put aside is then offered for merging."""
        was_open = self._project and self._project.path
        self._close()

        def restored(put_aside: Path | None) -> None:
            both = partial(self._merge, put_aside) if merge and put_aside else None
            self._reopen(path, both)

        def failed(error: Exception) -> None:
            if was_open:
                self._reopen(was_open, None)
            text = tr("Nothing was restored. {reason}", reason=said(explain(error)))
            show_problem(self._window, text)

        title = tr("Restoring the backup…")
        wait_for(self._window, title, lambda _: restore_backup(path, backup), restored, failed)

    def _merge(self, other: Path, context: Context) -> None:
        from kinner.gui.teamwork.merge_dialog import offer_merge

        offer_merge(context, self._window, [other], name=tr("The other version"))

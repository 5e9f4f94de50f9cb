"""Backing up, restoring and checking the open project, and finding the log."""

from functools import partial

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from kinner.app.jobs.problems import log_path
from kinner.gui.common.commands import Command, Menu
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import said, tr
from kinner.gui.safety.waiting import wait_for
from kinner.storage.database.backups import Reason, back_up
from kinner.storage.database.checking import Problem, check_project


def safety_commands(context: Context, parent: QWidget) -> list[Command]:
    """The commands for backups, the check and the log."""
    project = context.project

    def back_up_now() -> None:
        context.jobs.start(
            "manual backup",
            lambda progress: back_up(project, Reason.MANUAL, progress),
            lambda path: context.notice.emit(tr("Backed up to {path}", path=str(path))),
            title=tr("Backing up"),
        )

    def checked(problems: list[Problem]) -> None:
        if problems:
            context.restore_wanted.emit([said(problem.message) for problem in problems])
        else:
            context.notice.emit(tr("No problems found."))

    def check() -> None:
        title, work = tr("Checking the project…"), partial(check_project, project)
        wait_for(parent, title, work, checked, context.jobs.failed.emit)

    def restore() -> None:
        context.restore_wanted.emit([])

    return [
        Command("back_up", Menu.FILE, tr("Back up now"), back_up_now, section=True),
        Command("restore", Menu.FILE, tr("Restore a backup…"), restore),
        Command("check_project", Menu.FILE, tr("Check the project"), check),
        Command("show_log", Menu.HELP, tr("Show the log"), _show_log),
    ]


def _show_log() -> None:
    log_path().touch()
    QDesktopServices.openUrl(QUrl.fromLocalFile(log_path()))

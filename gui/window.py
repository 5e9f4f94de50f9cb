"""The main window: menus, the status bar, and the open project."""

from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QFileDialog, QMainWindow, QWidget

from kinner.gui.commands import Command, Menu
from kinner.gui.context import Context
from kinner.gui.files.commands import file_commands
from kinner.gui.i18n import tr
from kinner.gui.problems import report_problem
from kinner.gui.status import JobStatus
from kinner.gui.widgets import button, empty_state, text_label
from kinner.gui.workspace import Workspace
from kinner.storage import history
from kinner.storage.opening import open_project
from kinner.storage.reading import totals

_NOTICE_MS = 8000


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.workspace: Workspace | None = None
        self.commands: dict[str, Command] = {}
        self.resize(1320, 820)
        self.setWindowTitle("Kinner")
        titles = {
            Menu.FILE: tr("File"),
            Menu.EDIT: tr("Edit"),
            Menu.ANNOTATE: tr("Annotate"),
            Menu.REVIEW: tr("Review"),
            Menu.MODEL: tr("Model"),
            Menu.VIEW: tr("View"),
            Menu.HELP: tr("Help"),
        }
        self._menus = {menu: self.menuBar().addMenu(title) for menu, title in titles.items()}
        self._totals = text_label(role="muted")
        self.statusBar().addWidget(self._totals)
        new = Command("new", Menu.FILE, tr("New project…"), self._new, ("Ctrl+N",))
        open_ = Command("open", Menu.FILE, tr("Open project…"), self._open, ("Ctrl+O",))
        self._add([new, open_], self)
        actions = (button(new.title, new, "primary"), button(open_.title, open_))
        self.setCentralWidget(empty_state("annotate", "Kinner", "", *actions))

    def open_project(self, path: Path, *, create: bool = False) -> None:
        project = open_project(path, create=create)
        self.close_project()
        context = Context(project, self)
        self.workspace = workspace = Workspace(context)
        self.setCentralWidget(workspace)
        self.setWindowTitle(f"{path.stem} — Kinner")
        self.job_status = JobStatus(context.jobs)
        self.statusBar().addPermanentWidget(self.job_status)
        self.job_status.hide()
        edits = [
            Command("undo", Menu.EDIT, tr("Undo"), lambda: history.undo(project), ("Ctrl+Z",)),
            Command(
                "redo", Menu.EDIT, tr("Redo"), lambda: history.redo(project), ("Ctrl+Shift+Z",)
            ),
        ]
        self._add([*file_commands(context, self), *edits, *workspace.commands()], workspace)
        workspace.page_built.connect(lambda page: self._add(page.commands(), page))
        context.jobs.failed.connect(lambda error: report_problem(self, error))
        context.notice.connect(lambda text: self.statusBar().showMessage(text, _NOTICE_MS))
        context.command_wanted.connect(lambda name: self.commands[name]())
        context.sentence_wanted.connect(lambda _: workspace.show_page("annotate"))
        context.changed.connect(self._show_totals)
        self._show_totals()
        workspace.show_page("annotate")
        QTimer.singleShot(500, workspace, workspace.retrain.warm_up)

    def run(self, name: str) -> None:
        self.commands[name]()

    def try_open(self, path: Path) -> None:
        self.open_project(path)

    def close_project(self) -> None:
        if self.workspace:
            self.workspace.context.close()
            self.job_status.deleteLater()
            self.workspace = None

    def closeEvent(self, event: QCloseEvent) -> None:
        self.close_project()
        super().closeEvent(event)

    def _add(self, commands: list[Command], scope: QWidget) -> None:
        for command in commands:
            self.commands[command.name] = command
            self._menus[command.menu].addAction(command.action(scope))

    def _show_totals(self) -> None:
        if self.workspace:
            total, done = totals(self.workspace.context.project)
            self._totals.setText(tr("{done:,} of {total:,} done · saved", done=done, total=total))

    def _new(self) -> None:
        name, _ = QFileDialog.getSaveFileName(self, tr("New project"), "", "Kinner (*.kinner)")
        if name:
            self.open_project(Path(name).with_suffix(".kinner"), create=True)

    def _open(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self, tr("Open project"), "", "Kinner (*.kinner)")
        if name:
            self.open_project(Path(name))

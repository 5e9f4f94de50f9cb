"""The main window: the welcome screen or an open project, with menus and the status bar."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QMimeData, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QDialog, QFileDialog, QMainWindow

from kinner.core.messages import UserError
from kinner.gui.common.commands import Command, Menu
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.jobs import Jobs
from kinner.gui.common.preferences import preferences, recent_projects, remember_project
from kinner.gui.common.theme import logo
from kinner.gui.common.widgets import confirm, room_on_screen
from kinner.gui.files import commands as files
from kinner.gui.safety.recovery import Opened, Recovery
from kinner.gui.safety.scheduled_backups import keep_backed_up
from kinner.gui.safety.waiting import wait_for
from kinner.gui.shell.command_table import CommandTable
from kinner.gui.shell.new_project import SUFFIX, NewProjectDialog, template_labels
from kinner.gui.shell.project_commands import project_commands
from kinner.gui.shell.status import StatusBar
from kinner.gui.shell.view_commands import view_commands
from kinner.gui.shell.welcome import Welcome
from kinner.gui.shell.workspace import Workspace
from kinner.storage.annotations.labels import add_labels
from kinner.storage.database.opening import needs_upgrade, open_project
from kinner.storage.database.undo_history import forget_history
from kinner.storage.project import Project

_FIRST, _PROJECT, _LAST = 0, 10, 90  # the ranks of groups of commands in the menus


class Window(QMainWindow):
    def __init__(self, *, welcome: bool = True) -> None:
        """Without `welcome`, it stays empty until a project is opened or closed."""
        super().__init__()
        self.workspace: Workspace | None = None
        self.table = CommandTable(self)
        self.jobs = Jobs(self)  # those that need no project
        self.recovery = Recovery(self, self.close_project, self.try_open)
        self.jobs.failed.connect(self.recovery.report)
        self.setWindowIcon(logo())
        self.setAcceptDrops(True)
        self.resize(1360, 860)
        if welcome:
            self._show_welcome()

    def show_as_last_time(self) -> None:
        """Show the window where it was closed. At first it fills a screen that is small for it."""
        geometry = preferences().value("geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            fitting = self.size().boundedTo(room_on_screen(self))
            if fitting != self.size():
                self.resize(fitting)
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self.show()

    def run(self, name: str) -> None:
        """Run the command of this name, even if its page has not been built."""
        if not self.table.find(name):
            self.table.browsing.emit()
        if not (command := self.table.find(name)):
            raise KeyError(name)
        command()

    def open_project(self, path: Path, *, create: bool = False) -> None:
        if not (self.workspace and self.workspace.context.project.path == path.resolve()):
            self._enter(open_project(path, create=create))

    def try_open(self, path: Path, then: Opened = None) -> None:
        """Open a project or say why not. One of an older format is upgraded behind a bar."""
        try:
            if needs_upgrade(path):
                wait_for(
                    self,
                    tr("Upgrading {name}", name=path.name),
                    lambda progress: open_project(path, progress=progress).close(),
                    lambda _: self.try_open(path, then),
                    self.recovery.report,
                )
                return
            self.open_project(path)
        except (UserError, OSError) as error:
            self.recovery.report(error)
            return
        if then and self.workspace:
            then(self.workspace.context)

    def _enter(self, project: Project) -> None:
        self._leave_project()
        remember_project(project.path)
        context = Context(project, self)
        self.workspace = workspace = Workspace(context, self.table)
        with self.table.changing():
            self._show(workspace, context)
            self.setWindowTitle(f"{project.path.stem} — Kinner")
            for group in (workspace.commands(), *project_commands(context, self)):
                self.table.add(group, _PROJECT)
            context.command_wanted.connect(self.run)
            context.project_wanted.connect(self.try_open, Qt.ConnectionType.QueuedConnection)
            self.recovery.watch(context)
            keep_backed_up(context)
            workspace.show_page("annotate")

    def close_project(self) -> None:
        self._leave_project()
        self._show_welcome()

    def rebuild(self) -> None:
        """Make every widget anew, as after a change of language."""
        workspace = self.workspace
        self.close_project()
        if workspace:
            self.try_open(workspace.context.project.path)
        if workspace and self.workspace:
            self.workspace.show_page(workspace.current.name)

    def when_free(self, leave: Callable[[], object], *, quitting: bool = False) -> None:
        """Leaving a project stops its jobs, so ask first if the user is waiting for one."""
        if self.workspace and (job := self.workspace.context.jobs.shown()):
            text = tr("This is still under way: {job}. Your labels are saved.", job=job.title)
            title = tr("Stop it and quit") if quitting else tr("Stop it and close the project")
            confirm(self, text, title, leave)
        else:
            leave()

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous() and self.workspace and self.workspace.context.jobs.shown():
            event.ignore()
            self.when_free(self.close, quitting=True)
            return
        preferences().setValue("geometry", self.saveGeometry())
        self.jobs.cancel_all()
        self._leave_project()
        self.jobs.wait()
        super().closeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _local_paths(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the user's files
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        # The program that the files came from waits until this returns.
        QTimer.singleShot(0, self, partial(self._receive, _local_paths(event.mimeData())))

    def _receive(self, paths: list[Path]) -> None:
        if projects := [path for path in paths if path.suffix.lower() == SUFFIX]:
            self._switch_to(projects[0])
        elif self.workspace:
            files.import_paths(self.workspace.context, self, paths)
        else:
            self._new(dropped=paths)

    def _leave_project(self) -> None:
        if workspace := self.workspace:
            self.workspace = None
            for dialog in self.findChildren(QDialog):
                dialog.close()
            workspace.hide()
            self.table.browsing.disconnect(workspace.build_pages)
            workspace.context.close()
            workspace.context.deleteLater()

    def _show_welcome(self) -> None:
        welcome = Welcome()
        queued = Qt.ConnectionType.QueuedConnection  # what they ask for replaces the sender
        welcome.command_wanted.connect(self.run, queued)
        welcome.template_wanted.connect(self._new, queued)
        welcome.project_wanted.connect(self.try_open, queued)
        self._show(welcome, None)
        self.setWindowTitle("Kinner")

    def _show(self, view: Welcome | Workspace, context: Context | None) -> None:
        self.setCentralWidget(view)
        self.status = StatusBar(context, context.jobs if context else self.jobs)
        self.setStatusBar(self.status)
        self.table.clear()
        self.table.add(self._opening_commands(), _FIRST)
        views = view_commands(self, self.table, self.rebuild, self.when_free)
        self.table.add([*views, *self._closing_commands()], _LAST)

    def _opening_commands(self) -> list[Command]:
        menu, more = Menu.FILE, tr("Open recent")
        current = self.workspace.context.project.path if self.workspace else None
        return [
            Command(
                "new", menu, tr("New project…"), partial(self.when_free, self._new), ("Ctrl+N",)
            ),
            Command("open", menu, tr("Open project…"), self._open, ("Ctrl+O",)),
            *(
                Command(
                    f"recent {path}", menu, path.stem, partial(self._switch_to, path), submenu=more
                )
                for path in recent_projects()
                if path != current
            ),
            Command("demo", menu, tr("Try the demo"), partial(self.when_free, self._demo)),
        ]

    def _closing_commands(self) -> list[Command]:
        close = partial(self.when_free, self.close_project)
        leave = partial(self.when_free, self.close, quitting=True)
        return [
            Command(
                "close",
                Menu.FILE,
                tr("Close project"),
                close,
                ("Ctrl+W",),
                lambda: bool(self.workspace),
            ),
            Command("quit", Menu.FILE, tr("Quit"), leave, ("Ctrl+Q",)),
        ]

    def _switch_to(self, path: Path) -> None:
        self.when_free(partial(self.try_open, path))

    def _new(self, template: str = "", dropped: Sequence[Path] = ()) -> None:
        def create(path: Path, chosen: str) -> None:
            try:
                with open_project(path, create=True) as project:
                    add_labels(project, template_labels(chosen))
                    forget_history(project)
            except (UserError, OSError) as error:
                self.recovery.report(error)
                return
            self.try_open(path)
            if dropped and self.workspace:
                self._receive(list(dropped))

        NewProjectDialog(self, create, template).open()

    def _open(self) -> None:
        folder = next((str(path.parent) for path in recent_projects()), "")
        kinds = tr("Kinner projects") + f" (*{SUFFIX})"
        name, _ = QFileDialog.getOpenFileName(self, tr("Open project"), folder, kinds)
        if name:
            self._switch_to(Path(name))

    def _demo(self) -> None:
        from kinner.app.files.demo import create_demo

        if not self.jobs.running("demo"):
            title = tr("Preparing the demo")
            self.jobs.start("demo", lambda _: create_demo(), self.try_open, title=title)


def _local_paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]

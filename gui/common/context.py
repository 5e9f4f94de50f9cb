"""What every page is given: the open project, its jobs, and news of its changes."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from kinner.app.jobs.workbench import Workbench
from kinner.app.jobs.workers import ProcessRunner
from kinner.app.suggestions import tagging
from kinner.app.suggestions.matching import SOURCES, Matches
from kinner.gui.common.jobs import Jobs, hold_new_jobs
from kinner.storage.annotations.labels import list_labels
from kinner.storage.project import Change, Project, Topic

_MATCH_DELAY_MS = 60  # an edit is painted before its matches are looked for


class Context(QObject):
    changed = Signal(Change)  # always on the window's thread
    sentence_wanted = Signal(int)  # show this sentence on the Annotate page
    command_wanted = Signal(str)  # run the command of this name
    recheck_wanted = Signal(str)  # queue the sentences that were done before this label
    project_wanted = Signal(Path)  # close this project and open that one
    restore_wanted = Signal(list)  # offer the backups, under these lines on what is wrong
    matches_changed = Signal()  # `matches.added_to` may now give other suggestions
    notice = Signal(str)  # a passing remark for the status bar
    _announced = Signal(Change)

    def __init__(self, project: Project, parent: QObject) -> None:
        super().__init__(parent)
        self.project = project
        self.runner = ProcessRunner()
        self.bench = Workbench(project, self.runner)
        self.jobs = Jobs(self)
        self.labels = list_labels(project)
        self._on_screen: Sequence[int] = ()
        self.matches = Matches(project)
        self._unmatched: list[Change] = [Change(SOURCES)]
        self._match_timer = QTimer(self, singleShot=True, interval=_MATCH_DELAY_MS)
        self._match_timer.timeout.connect(self._update_matches)
        self._match_timer.start()
        self.closed = False
        self._announced.connect(self._relay)
        project.listen(self._announced.emit)

    @property
    def label_colors(self) -> dict[str, str]:
        return {label.name: label.color for label in self.labels}

    def showing(self, sentence_ids: Sequence[int]) -> None:
        """Say which sentences are on screen: their suggestions are refreshed before all others."""
        self._on_screen = sentence_ids
        self.refresh_suggestions()

    def refresh_suggestions(self) -> None:
        if (ids := self._on_screen) and not self.jobs.running("suggest"):
            self.jobs.start(
                "suggest",
                lambda progress: tagging.suggest(self.bench, ids, progress),
                lambda _: None if ids is self._on_screen else self.refresh_suggestions(),
            )

    def idle(self) -> bool:
        """Whether no background work is under way or about to begin."""
        return not (self._unmatched or self.jobs.busy())

    def close(self) -> None:
        self.closed = True
        self._match_timer.stop()
        self.project.stop_announcing()
        self.jobs.cancel_all()
        self.runner.close()
        self.jobs.wait()
        self.project.close()

    def _relay(self, change: Change) -> None:
        if self.closed:
            return
        hold_new_jobs()
        if change.tables & SOURCES:
            self._unmatched.append(change)
            self._match_timer.start()
        if change.touches(Topic.LABELS):
            self.labels = list_labels(self.project)
        if change.touches(Topic.RUNS):
            self._on_screen = list(self._on_screen)  # a look-up under way is for the old model
            self.refresh_suggestions()
        self.changed.emit(change)

    def _update_matches(self) -> None:
        if not self._unmatched or self.jobs.running("matches"):
            return
        changes, self._unmatched = self._unmatched, []
        tables = frozenset().union(*(change.tables for change in changes))
        documents = [change.documents for change in changes]
        merged = Change(tables, frozenset().union(*documents) if all(documents) else frozenset())

        def updated(differ: bool) -> None:
            self._update_matches()
            if differ:
                self.matches_changed.emit()

        self.jobs.start("matches", lambda _: self.matches.update(merged), updated)

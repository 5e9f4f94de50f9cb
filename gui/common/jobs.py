"""Runs workflows on threads and brings their progress and results back to the window."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from kinner.core.messages import Message
from kinner.core.progress import Cancelled, Progress
from kinner.gui.common.i18n import said

T = TypeVar("T")
may_begin = threading.Event()  # cleared while the window has work that new jobs would slow
may_begin.set()
_HELD_SECONDS = 1.0  # at the most


def hold_new_jobs() -> None:
    """Until the event loop's next turn. Each call into Qt or SQLite waits for a busy job."""
    if may_begin.is_set():
        may_begin.clear()
        QTimer.singleShot(0, may_begin.set)


@dataclass(eq=False)
class Job:
    name: str
    title: str | None  # None: not shown in the status bar
    fraction: float = 0.0
    began: float = field(default_factory=time.monotonic)
    stop: threading.Event = field(default_factory=threading.Event)


class Jobs(QObject):
    changed = Signal()  # a job began, advanced or ended
    failed = Signal(Exception)
    _posted = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._running: dict[str, Job] = {}
        self._threads: list[threading.Thread] = []
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        name: str,
        work: Callable[[Progress], T],
        done: Callable[[T], object] | None = None,
        *,
        title: str | None = None,
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        """`work` must not touch widgets. It replaces the last job of its name, result and all."""
        self.cancel(name)
        job = self._running[name] = Job(name, title)

        def report(fraction: float, message: Message | None) -> None:
            if title:
                self._posted.emit(lambda: self._advance(job, fraction, message))

        def run() -> None:
            may_begin.wait(_HELD_SECONDS)
            outcome: Any
            try:
                outcome, receiver = work(Progress(report, job.stop.is_set)), done
            except Cancelled:
                outcome, receiver = None, None
            except Exception as error:
                outcome, receiver = error, failed or self.failed.emit  # type: ignore[assignment]
            self._posted.emit(lambda: self._finish(job, receiver, outcome))

        thread = threading.Thread(target=run, name=name, daemon=True)
        self._threads = [*(t for t in self._threads if t.is_alive()), thread]
        thread.start()
        self.changed.emit()

    def cancel(self, name: str) -> None:
        if job := self._running.pop(name, None):
            job.stop.set()
            self.changed.emit()

    def running(self, name: str) -> bool:
        return name in self._running

    def busy(self) -> bool:
        return bool(self._running)

    def shown(self) -> Job | None:
        """The newest job that has a title."""
        return next((job for job in reversed(self._running.values()) if job.title), None)

    def cancel_all(self) -> None:
        for name in list(self._running):
            self.cancel(name)

    def wait(self) -> None:
        for thread in self._threads:
            thread.join()

    def _deliver(self, call: Callable[[], None]) -> None:
        call()

    def _advance(self, job: Job, fraction: float, message: Message | None) -> None:
        job.fraction = fraction
        job.title = said(message) if message else job.title
        self.changed.emit()

    def _finish(self, job: Job, receiver: Callable[[Any], object] | None, outcome: Any) -> None:
        if self._running.get(job.name) is job:
            del self._running[job.name]
            self.changed.emit()
            if receiver:
                receiver(outcome)

"""Long-lived processes that run jobs, so that the window never imports torch or dies with it.

A job is a module-level function that takes a `progress` keyword. It returns a value or, for
`stream`, yields values. Calls block, so the window makes them from threads.
"""

import ctypes
import inspect
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto
from typing import Any, TypeVar

from kinner.core.messages import Message, UserError
from kinner.core.progress import SILENT, Cancelled, Progress

T = TypeVar("T")
_POLL_SECONDS = 0.05
_GRACE_SECONDS = 2.0  # then a cancelled job that has not stopped is killed


class Lane(Enum):
    QUICK = auto()  # look-ups for what is on screen
    TRAIN = auto()  # Retrain
    BATCH = auto()  # long work, which pauses while TRAIN or QUICK is busy
    FILES = auto()  # imports, exports and other work without a model


class JobCrashed(Exception):
    """A bug in a job. The text names the error and its stack, and none of the user's text."""


class Runner:
    """Runs jobs in the calling process, as the command line does."""

    def call(self, lane: Lane, job: Callable[..., T], *args: Any, progress: Progress = SILENT) -> T:
        return job(*args, progress=progress)

    def stream(
        self, lane: Lane, job: Callable[..., Iterator[T]], *args: Any, progress: Progress = SILENT
    ) -> Iterator[T]:
        return job(*args, progress=progress)

    def close(self) -> None:
        """There is no process to stop."""


class ProcessRunner(Runner):
    """One process a lane, started on first use and again after it dies."""

    def __init__(self) -> None:
        self._busy = {lane: multiprocessing.RawValue(ctypes.c_bool) for lane in Lane}
        urgent = [self._busy[Lane.TRAIN], self._busy[Lane.QUICK]]
        self._workers = {
            lane: _Worker(lane, self._busy[lane], urgent if lane is Lane.BATCH else [])
            for lane in Lane
        }

    def call(self, lane: Lane, job: Callable[..., T], *args: Any, progress: Progress = SILENT) -> T:
        results: list[T] = list(self._workers[lane].run(job, args, progress))
        return results[0]

    def stream(
        self, lane: Lane, job: Callable[..., Iterator[T]], *args: Any, progress: Progress = SILENT
    ) -> Iterator[T]:
        return self._workers[lane].run(job, args, progress)

    def process_id(self, lane: Lane) -> int | None:
        process = self._workers[lane].process
        return process.pid if process else None

    def close(self) -> None:
        for worker in self._workers.values():
            worker.closed = True
            if process := worker.process:
                process.kill()
                process.join()


class _Worker:
    def __init__(self, lane: Lane, busy: Any, yields_to: list[Any]) -> None:
        self.process: multiprocessing.process.BaseProcess | None = None
        self.closed = False
        self._lane, self._busy, self._yields_to = lane, busy, yields_to
        self._cancel = multiprocessing.RawValue(ctypes.c_bool)
        self._turn = threading.Lock()

    def run(
        self, job: Callable[..., Any], args: tuple[Any, ...], progress: Progress
    ) -> Generator[Any]:
        with self._taking_turn(progress):
            finished = False
            try:
                self._pipe.send((job, args))
                while not finished:
                    progress.check()
                    if not self._pipe.poll(_POLL_SECONDS):
                        continue
                    kind, value = self._pipe.recv()
                    finished = kind == "end"
                    if kind == "progress":
                        progress.report(*value)
                    elif kind == "result":
                        yield value
                    elif value:
                        raise value
            except EOFError, ConnectionError:
                if finished:
                    raise
                raise (Cancelled() if self.closed else _died()) from None
            finally:
                if not finished:
                    self._abandon()

    @contextmanager
    def _taking_turn(self, progress: Progress) -> Iterator[None]:
        while not self._turn.acquire(timeout=_POLL_SECONDS):
            progress.check()
        try:
            if self.closed:
                raise Cancelled
            if self.process is None or not self.process.is_alive():
                self._start()
            self._cancel.value, self._busy.value = False, True
            yield
        finally:
            self._busy.value = False
            self._turn.release()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        arguments = (far_end, self._cancel, self._yields_to)
        process = context.Process(target=_serve, args=arguments, name=self._lane.name, daemon=True)
        process.start()
        self.process = process
        far_end.close()

    def _abandon(self) -> None:
        self._cancel.value = True
        deadline = time.monotonic() + _GRACE_SECONDS
        with suppress(EOFError, OSError):
            while self._pipe.poll(max(0, deadline - time.monotonic())):
                if self._pipe.recv()[0] == "end":
                    return
        if self.process:
            self.process.kill()
            self.process.join()


def _died() -> UserError:
    return UserError(
        "The background process stopped, perhaps for lack of memory. Your labels are saved. "
        "Please try again."
    )


def _serve(pipe: Any, cancel: Any, yields_to: list[Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _give_way_to_the_window()
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    last_report = 0.0

    def cancelled() -> bool:
        while any(busy.value for busy in yields_to) and not cancel.value:
            time.sleep(_POLL_SECONDS)
        return bool(cancel.value)

    def report(fraction: float, message: Message | None) -> None:
        nonlocal last_report
        if message or time.monotonic() - last_report > _POLL_SECONDS:
            last_report = time.monotonic()
            pipe.send(("progress", (fraction, message)))

    progress = Progress(report, cancelled)
    with suppress(EOFError, ConnectionError):
        while True:
            job, args = pipe.recv()
            pipe.send(("end", _perform(pipe, job, args, progress)))


def _give_way_to_the_window() -> None:
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(
            this_process, subprocess.BELOW_NORMAL_PRIORITY_CLASS
        )
    else:
        os.nice(10)


def _perform(
    pipe: Any, job: Callable[..., Any], args: tuple[Any, ...], progress: Progress
) -> Exception | None:
    try:
        outcome = job(*args, progress=progress)
        for result in outcome if inspect.isgenerator(outcome) else [outcome]:
            pipe.send(("result", result))
            progress.check()
    except (UserError, Cancelled, OSError) as error:
        return error
    except Exception as error:
        stack = "".join(traceback.format_tb(error.__traceback__))
        return JobCrashed(f"{type(error).__qualname__} in a job\n{stack}")
    return None


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)

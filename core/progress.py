"""The handle through which a job reports progress and learns that it was cancelled."""

from collections.abc import Callable
from dataclasses import dataclass

from kinner.core.messages import Message


class Cancelled(Exception):
    """The user stopped the job."""


@dataclass(frozen=True)
class Progress:
    report: Callable[[float, Message | None], None] = lambda fraction, message: None
    cancelled: Callable[[], bool] = lambda: False

    def check(self) -> None:
        if self.cancelled():
            raise Cancelled

    def update(self, fraction: float, message: Message | None = None) -> None:
        """Report how far the job is; without a message, the last one stays."""
        self.check()
        self.report(fraction, message)

    def part(self, low: float, high: float) -> Progress:
        """The handle for a step that takes up `low` to `high` of this job."""
        return Progress(
            lambda fraction, message: self.report(low + fraction * (high - low), message),
            self.cancelled,
        )

    def step(self, number: int, count: int) -> Progress:
        """The handle for one of `count` equal steps, counted from 0."""
        return self.part(number / count, (number + 1) / count)

    def muted(self) -> Progress:
        """The handle for a step whose messages should not replace this job's."""
        return Progress(lambda fraction, _: self.report(fraction, None), self.cancelled)


SILENT = Progress()

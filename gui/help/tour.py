"""The demo's guided first run: a strip names one thing to try, and moves on once it is done."""

from typing import NamedTuple

from PySide6.QtCore import Signal

from kinner.app.suggestions.first_steps import TOUR_STOP
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import Strip, button, text_label
from kinner.storage.documents.loading import totals
from kinner.storage.project import Change, Topic


class _Stop(NamedTuple):
    command: str  # brings up the page that it is about
    advice: str
    until: Topic | None = None  # a change of this is the user's having tried it


def _stops() -> list[_Stop]:
    return [
        _Stop(
            "annotate",
            tr(
                "Drag over a name in the text, then click its label. A name with a dashed outline "
                "is a suggestion: click it and press A to accept it."
            ),
            Topic.SPANS,
        ),
        _Stop(
            "annotate",
            tr(
                "When every name in the sentence is labelled, press “Done”: the model learns that "
                "the rest is no name. “Accept all” takes the suggestions first."
            ),
            Topic.SENTENCES,
        ),
        _Stop(
            "annotate",
            tr(
                "The demo has enough done sentences already. Press “Start training” at the top "
                "right. The basic model needs no download."
            ),
            Topic.RUNS,
        ),
        _Stop(
            "review_queue",
            tr(
                "Here you check what the model found. Click a suggestion, then press A to accept "
                "it or X to reject it. Each retrain learns from your corrections."
            ),
        ),
        _Stop(
            "entities",
            tr(
                "These are all the names, yours and the model's. “Export…” writes the spreadsheet. "
                "For your own text, choose File > New project. F1 opens the manual."
            ),
        ),
    ]


class Tour(Strip):
    """It shows on every page of a project that has a stop left."""

    ended = Signal()

    def __init__(self, context: Context) -> None:
        self._context, self._stops = context, _stops()
        self.stop = context.project.get(TOUR_STOP)
        self.count, self.advice = text_label(role="heading"), text_label(wrap=True)
        self.next = button("", self._advance)
        self.skip = button(tr("Skip the tour"), lambda: self._go_to(None), "flat")
        super().__init__(self.count, self.advice, self.next, self.skip, stretching=self.advice)
        self._done = 0 if self.stop is None else totals(context.project).done
        context.changed.connect(self._hear)
        self._show()

    def _hear(self, change: Change) -> None:
        if self.stop is None:
            return
        before, self._done = self._done, totals(self._context.project).done
        until = self._stops[self.stop].until
        # A new span changes its sentence too, but does not finish it.
        if until and change.touches(until) and (until != Topic.SENTENCES or self._done > before):
            self._advance()

    def _advance(self) -> None:
        following = (self.stop or 0) + 1
        self._go_to(following if following < len(self._stops) else None)

    def _go_to(self, stop: int | None) -> None:
        self.stop = stop
        self._context.project.put(TOUR_STOP, stop)
        self._show()
        if stop is None:
            self.ended.emit()
        elif self._stops[stop].command != self._stops[stop - 1].command:
            self._context.command_wanted.emit(self._stops[stop].command)

    def _show(self) -> None:
        if self.stop is None:
            self.hide()
            return
        number, count = self.stop + 1, len(self._stops)
        self.count.setText(tr("Step {number} of {count}", number=number, count=count))
        self.advice.setText(self._stops[self.stop].advice)
        self.next.setText(tr("Next") if number < count else tr("Finish the tour"))
        self.next.setAccessibleName(self.next.text())
        self.skip.setVisible(number < count)

"""Accepting every suggestion above a confidence, knowing how many of them to expect right."""

from bisect import bisect_left
from statistics import fmean

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QWidget

from kinner.app.review import suggestion_groups
from kinner.app.training import scoring
from kinner.core.progress import Progress
from kinner.core.scoring.estimate import HeldOut, precision_above
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import Dialog, column, row, text_label
from kinner.storage.annotations.suggestions import untagged_ids
from kinner.storage.models.runs import current_run

_JOB = "accept above"


class AcceptAboveDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(parent, tr("Accept above a confidence"))
        self._context = context
        self._confidences: list[float] = []
        self._held_out: list[HeldOut] = []
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(50, 99)
        self.slider.setValue(90)
        self.slider.setAccessibleName(tr("Least confidence"))
        self._least = text_label("", "heading")
        self.count = text_label(tr("Gathering suggestions…"), "title")
        self.expected = text_label(wrap=True)
        self.expected.setMinimumHeight(3 * self.fontMetrics().height())
        self._untagged = text_label("", "warning", wrap=True)
        note = tr("The spans stay marked as unchecked and count in no score. Undo takes them back.")
        parts = (
            self.count,
            row(text_label(tr("Least confidence")), self.slider, self._least),
            self.expected,
            self._untagged,
            text_label(note, "muted", wrap=True),
            self.buttons(tr("Accept"), self._accept),
        )
        self.setLayout(column(*parts, margin=20, spacing=12))
        self.setMinimumWidth(480)
        self.ok.setEnabled(False)
        self._untagged.hide()
        self.slider.valueChanged.connect(self._show)
        self.rejected.connect(lambda: context.jobs.cancel(_JOB))
        context.jobs.start(_JOB, self._gather, self._gathered)

    def _gather(self, progress: Progress) -> tuple[list[float], list[HeldOut], int]:
        project = self._context.project
        if not (run := current_run(project)):
            return [], [], 0
        confidences = suggestion_groups.waiting(self._context.bench, progress)
        return confidences, scoring.held_out(project, run), len(untagged_ids(project, run.id))

    def _gathered(self, found: tuple[list[float], list[HeldOut], int]) -> None:
        self._confidences, self._held_out, untagged = found
        warning = tr("The model in use has yet to tag {count:,} sentences.", count=untagged)
        self._untagged.setText(warning)
        self._untagged.setVisible(bool(untagged))
        self._show()

    def _show(self) -> None:
        least = self.slider.value() / 100
        sure = self._confidences[bisect_left(self._confidences, least) :]
        self._least.setText(f"{least:.0%}")
        self.count.setText(
            tr("{count:,} of {all:,} suggestions", count=len(sure), all=len(self._confidences))
        )
        self.ok.setEnabled(bool(sure))
        if not sure:
            text = tr("No suggestion is that sure.")
        elif precision := precision_above(self._held_out, least):
            text = tr(
                "Expect {value:.0%} of them to be right ({low:.0%} to {high:.0%}), going by "
                "sentences of yours that the model had not seen.",
                **precision._asdict(),
            )
        else:
            text = tr(
                "The model itself expects {value:.0%} to be right. Too few suggestions this sure "
                "have been scored to confirm that.",
                value=fmean(sure),
            )
        self.expected.setText(text)

    def _accept(self) -> None:
        context, least = self._context, self.slider.value() / 100
        self.accept()
        context.jobs.start(
            _JOB,
            lambda progress: suggestion_groups.accept_above(context.bench, least, progress),
            lambda count: context.notice.emit(tr("Accepted {count:,} suggestions", count=count)),
            title=tr("Accepting suggestions"),
        )

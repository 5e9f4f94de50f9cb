"""The score in the top bar. It is always there, so it also has each new run scored."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from kinner.app.training import scoring
from kinner.core.messages import UserError
from kinner.core.scoring.estimate import FEWEST_SCORED
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import said, tr
from kinner.gui.common.widgets import button, row, text_label, tooltip
from kinner.gui.models.auto_retrain import AutomaticRetraining
from kinner.gui.models.retrain_bar import IMPROVE, TAG, TRAIN
from kinner.gui.models.wording import basis, bounds, points
from kinner.storage.models.runs import Run, current_run, list_runs
from kinner.storage.project import Change

SCORE = "score"  # the job's name


class Headline(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._run: Run | None = None
        self._tried: int | None = None  # a run whose scoring failed is not tried again
        self._problem = ""
        self.warning = text_label(role="warning")
        self.score = button(tr("Score"), lambda: context.command_wanted.emit("models"), "flat")
        self.setLayout(row(self.warning, self.score))
        AutomaticRetraining(context, self)
        context.changed.connect(self._hear)
        # Not at once: a job that ends may be about to start the next of its chain.
        self._later = QTimer(self, singleShot=True, interval=0)
        self._later.timeout.connect(self._score_if_due)
        context.jobs.changed.connect(self._later.start)
        self._read()

    def _hear(self, change: Change) -> None:
        if "runs" in change.tables:
            self._read()
            self._score_if_due()

    def _read(self) -> None:
        project = self._context.project
        before, self._run = self._run, current_run(project)
        if before and self._run and scoring.needs_score(self._run) and before.id != self._run.id:
            self._context.jobs.cancel(SCORE)
        newest = next(iter(list_runs(project)), None)
        passed_over = newest and self._run and newest.details.get("worse_than") == self._run.id
        self.warning.setVisible(bool(passed_over))
        if newest and passed_over:
            self.warning.setText(tr("Run {run} was worse and is not in use", run=newest.id))
        self._show()

    def _show(self) -> None:
        self.score.setVisible(self._run is not None)
        if not self._run:
            return
        if score := scoring.score_of(self._run):
            f1 = points(score.overall.f1)
            text = tr("F1 {f1}", f1=f1) if score.audited else tr("F1 {f1} · cross-validated", f1=f1)
            advice = f"{bounds(score.overall.f1)}\n{basis(score)}"
        elif scoring.needs_score(self._run) and not self._problem:
            text, advice = tr("Scoring…"), ""
        else:
            text = tr("No score yet")
            advice = self._problem or tr(
                "A score needs {count} done sentences that you have checked.", count=FEWEST_SCORED
            )
        self.score.setText(text)
        self.score.setAccessibleName(text)
        self.score.setToolTip(tooltip(advice))

    def _score_if_due(self) -> None:
        run, context = self._run, self._context
        if not run or not scoring.needs_score(run) or run.id == self._tried:
            return
        # A self-trained run takes long to score, so its suggestions come first.
        if run.details["unlabelled"] and any(map(context.jobs.running, (TRAIN, IMPROVE, TAG))):
            return
        self._tried, self._problem = run.id, ""
        context.jobs.start(
            SCORE,
            lambda progress: scoring.score_run(context.bench, run, progress),
            lambda restored: announce_restored(context, run, restored),
            failed=self._failed,
        )

    def _failed(self, error: Exception) -> None:
        self._problem = said(error.message) if isinstance(error, UserError) else tr("Not scored")
        self._show()
        if not isinstance(error, UserError):
            self._context.jobs.failed.emit(error)


def announce_restored(context: Context, worse: Run, restored: Run | None) -> None:
    if restored:
        context.notice.emit(
            tr(
                "Run {worse} is clearly worse than run {kept}, which is back in use.",
                worse=worse.id,
                kept=restored.id,
            )
        )
        context.command_wanted.emit("tag_all")

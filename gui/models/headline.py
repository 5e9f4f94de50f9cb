"""The score in the top bar, with whatever it leaves out."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from kinner.app.training import remarks
from kinner.core.scoring.estimate import too_little_to_score
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import said, tr
from kinner.gui.common.widgets import button, row, text_label, tooltip
from kinner.gui.models.auto_retrain import AutomaticRetraining
from kinner.gui.models.retrain_bar import IMPROVE, SCORE, TRAIN
from kinner.gui.models.wording import basis, in_ten, plainly, points
from kinner.storage.models.runs import Run, current_run, list_runs
from kinner.storage.project import Change, Topic

_NAMES_WIDTH = 110  # pixels


class Headline(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._run: Run | None = None
        self._scoring = False
        self.warning = text_label(role="warning")
        self.score = button(tr("Score"), lambda: context.command_wanted.emit("models"), "flat")
        self.setLayout(row(self.warning, self.score))
        AutomaticRetraining(context, self)
        context.changed.connect(self._hear)
        context.jobs.changed.connect(self._follow_jobs)
        self._read()

    def _hear(self, change: Change) -> None:
        if change.touches(Topic.RUNS, Topic.LABELS):
            self._read()

    def _follow_jobs(self) -> None:
        scoring = any(map(self._context.jobs.running, (TRAIN, IMPROVE, SCORE)))
        if scoring != self._scoring:
            self._scoring = scoring
            self._show_score()

    def _read(self) -> None:
        self._run = current_run(self._context.project)
        text, advice = self._warning(self._run) if self._run else ("", "")
        self.warning.setVisible(bool(text))
        self.warning.setText(text)
        self.warning.setToolTip(tooltip(advice))
        self._show_score()

    def _warning(self, run: Run) -> tuple[str, str]:
        newest, labels = list_runs(self._context.project)[0], self._context.labels
        if newest.details.worse_than == run.id:
            return tr("Run {run} was worse and is not in use", run=newest.id), ""
        lacking = run.details.thin_labels
        if not (thin := [label for label in labels if label.id in lacking]):
            return "", ""
        text = tr(
            "{labels}: mark in {count} more sentence(s)",
            labels=self._listed([label.name for label in thin]),
            count=max(lacking[label.id] for label in thin),
        )
        return text, "\n".join(map(said, remarks.needs(run, thin)))

    def _show_score(self) -> None:
        self.score.setVisible(self._run is not None)
        if not self._run:
            return
        if score := self._run.details.held_out:
            f1, left_out = (
                points(score.overall.f1),
                remarks.left_out(self._run, self._context.labels),
            )
            if left_out:
                text = tr("F1 {f1} · not for {labels}", f1=f1, labels=self._listed(left_out))
            elif recall := score.overall.recall:
                text = tr("Finds {found} · F1 {f1}", found=in_ten(recall), f1=f1)
            else:
                text = f"F1 {f1}"
            more = tr("Click to see what to do next.")
            advice = "\n".join((plainly(score.overall), basis(score, left_out), more))
        elif self._run.details.scored:
            text, advice = tr("Too few documents to score"), said(too_little_to_score())
        elif self._scoring:
            text, advice = tr("Scoring…"), ""
        else:
            text, advice = tr("Not scored"), tr("This run has not been scored yet.")
        self.score.setText(text.replace("&", "&&"))
        self.score.setAccessibleName(text)
        self.score.setToolTip(tooltip(advice))

    def _listed(self, names: list[str]) -> str:
        joined = ", ".join(names)
        return self.fontMetrics().elidedText(joined, Qt.TextElideMode.ElideRight, _NAMES_WIDTH)

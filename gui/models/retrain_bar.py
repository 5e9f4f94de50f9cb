"""The Retrain button and the Model menu, which start the training pipeline."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from kinner.app.suggestions import tagging
from kinner.app.training import encoders, retraining, stored_models
from kinner.app.training.options import stored_options
from kinner.app.training.pipeline import Pipeline
from kinner.core.messages import UserError
from kinner.core.progress import Progress
from kinner.gui.common.commands import Command, Menu
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import said, tr
from kinner.gui.common.widgets import button, row
from kinner.gui.models.encoder_dialog import EncoderDialog, was_declined
from kinner.storage.models.runs import Run, current_run, required_run
from kinner.storage.project import Change, Topic

TRAIN, IMPROVE, TAG, SCORE = "train", "improve", "tag", "score"  # job names


def pipeline_for(context: Context) -> Pipeline:
    return Pipeline(
        context.bench, lambda message: context.notice.emit(said(message)), suggests=True
    )


class RetrainBar(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._jobs = context, context.jobs
        self._run, self._pipeline = current_run(context.project), pipeline_for(context)
        self.basic = button(tr("Basic model · get a better one"), self.choose_encoder, "flat")
        self.basic.setToolTip(tr("A pretrained encoder makes far fewer mistakes on little data."))
        self.button = button(tr("Retrain"), self.retrain, "primary", "retrain")
        self.setLayout(row(self.basic, self.button))
        context.changed.connect(self._hear)
        context.jobs.changed.connect(self._show)
        # A model that cannot be scored here, as without its encoder, is no reason for a dialog.
        self._jobs.start(SCORE, self._pipeline.catch_up, failed=self._not_scored)
        self._show()

    def commands(self) -> list[Command]:
        def trained() -> bool:
            return self._run is not None

        menu = Menu.MODEL
        return [
            Command(
                "retrain", menu, tr("Retrain"), self.retrain, ("Ctrl+R",), self.button.isEnabled
            ),
            Command("tag_all", menu, tr("Tag all documents"), self._tag, (), trained),
            Command("search_k", menu, tr("Search for the best K"), self._search, (), trained),
            Command("encoder", menu, tr("Encoder…"), self.choose_encoder),
            Command("export_model", menu, tr("Export the model…"), self._export, (), trained),
        ]

    def warm_up(self) -> None:
        self._jobs.start(
            "warm up", lambda progress: retraining.warm_up(self._context.bench, progress)
        )

    def retrain(self) -> None:
        bench = self._context.bench
        options = stored_options(bench.project)

        def missing_encoder(progress: Progress) -> encoders.Wanted | None:
            retraining.require_labels(bench.project, options)
            if options.features == "word2vec":
                return None
            wanted = encoders.wanted_encoder(bench, options, progress)
            return None if wanted.present else wanted

        def go_on(missing: encoders.Wanted | None) -> None:
            if missing and not was_declined(missing.name):
                EncoderDialog(self._context, missing, self._train, self).open()
            else:
                self._train()

        self._jobs.start(TRAIN, missing_encoder, go_on, title=tr("Getting ready"))

    def choose_encoder(self) -> None:
        bench = self._context.bench
        options = stored_options(bench.project)
        self._jobs.start(
            "encoder",
            lambda progress: encoders.wanted_encoder(bench, options, progress),
            lambda wanted: EncoderDialog(self._context, wanted, self.retrain, self).open(),
        )

    def _train(self) -> None:
        options = stored_options(self._context.project)
        for stale in (IMPROVE, TAG, SCORE):
            self._jobs.cancel(stale)

        def follow_up(run: Run) -> None:
            work = partial(self._pipeline.follow_up, options, run)
            self._jobs.start(IMPROVE, work, title=tr("Improving the model"))

        work = partial(self._pipeline.first_model, options)
        self._jobs.start(TRAIN, work, follow_up, title=tr("Training"))

    def _tag(self) -> None:
        self._jobs.start(
            TAG, partial(tagging.tag_project, self._context.bench), title=tr("Tagging")
        )

    def _search(self) -> None:
        work = partial(self._pipeline.search_again, stored_options(self._context.project))
        self._jobs.start(IMPROVE, work, title=tr("Searching for the best K"))

    def _export(self) -> None:
        bench = self._context.bench
        run = required_run(bench.project)
        alone, whole = tr("Model alone") + " (*)", tr("Model with its encoder") + " (*)"
        kinds = f"{alone};;{whole}" if run.details.encoder else alone
        suggested = str(bench.project.path.with_suffix("")) + "-model"
        name, kind = QFileDialog.getSaveFileName(self, tr("Export the model"), suggested, kinds)

        def export(progress: Progress) -> None:
            retraining.ensure_student(bench, run, progress)
            stored_models.export_model(bench, run, Path(name), kind == whole, progress)

        if name:
            self._jobs.start(
                "export model",
                export,
                lambda _: self._context.notice.emit(tr("Wrote {path}", path=name)),
                title=tr("Exporting the model"),
            )

    def _not_scored(self, error: Exception) -> None:
        if isinstance(error, UserError):
            self._context.notice.emit(said(error.message))
        else:
            self._jobs.failed.emit(error)

    def _hear(self, change: Change) -> None:
        if change.touches(Topic.RUNS):
            self._run = current_run(self._context.project)
            self._show()
        if change.touches(Topic.SOURCES) and self._run and not self._jobs.running(TRAIN):
            self._tag()

    def _show(self) -> None:
        self.button.setText(tr("Retrain") if self._run else tr("Start training"))
        self.button.setEnabled(not self._jobs.running(TRAIN))
        self.basic.setVisible(bool(self._run and not self._run.details.encoder))

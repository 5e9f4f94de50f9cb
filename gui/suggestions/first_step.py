"""A strip under the text that offers a young project its quickest way to suggestions."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal

from kinner.app.suggestions.first_steps import ENOUGH_TO_TRAIN, TOPICS, Step, dismiss, next_step
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import Strip, button, text_label
from kinner.storage.project import Change


class _Offer(NamedTuple):
    advice: str
    title: str
    run: Callable[[], object]


class FirstStep(Strip):
    """It shows while it is wanted and there is a step to offer."""

    decided = Signal()  # `step` is up to date

    def __init__(self, context: Context) -> None:
        self._context, self._wanted = context, False
        self.step: Step | None = None
        self.advice = text_label(wrap=True)
        self.go = button("", self._go)
        self.others = button(tr("Other sources…"), self._command("outside"), "flat")
        self.dismiss = button("", self._dismiss, "flat", "close")
        self.dismiss.setAccessibleName(tr("Do not offer this again"))
        self.dismiss.setToolTip(self.dismiss.accessibleName())
        super().__init__(self.advice, self.go, self.others, self.dismiss, stretching=self.advice)
        self.hide()
        context.changed.connect(self._hear)
        self._renew()

    def set_wanted(self, wanted: bool) -> None:
        self._wanted = wanted
        self.setVisible(bool(self.step and wanted))

    def _hear(self, change: Change) -> None:
        if change.touches(*TOPICS):
            self._renew()

    def _renew(self) -> None:
        project = self._context.project
        self._context.jobs.start("first step", lambda _: next_step(project), self._show)

    def _show(self, step: Step | None) -> None:
        self.step = step
        if step:
            offer = self._offers()[step]
            self.advice.setText(offer.advice)
            self.go.setText(offer.title)
            self.go.setAccessibleName(offer.title)
        self.set_wanted(self._wanted)
        self.decided.emit()

    def _offers(self) -> dict[Step, _Offer]:
        train = tr("Start training"), self._command("retrain")
        corpus = tr("Get a general corpus…"), self._get_corpus
        return {
            Step.TRAIN: _Offer(tr("You have labelled enough for a first model."), *train),
            Step.TRAIN_ON_GENERAL: _Offer(
                tr("The general corpus is enough for a first model, which then makes suggestions."),
                *train,
            ),
            Step.TAGGER: _Offer(
                tr("A ready-made model can suggest people, places and organisations right away."),
                tr("Use a ready-made model…"),
                self._get_tagger,
            ),
            Step.ADD_LABELS: _Offer(
                tr("First say what you want to find. A template gives you labels with guidelines."),
                tr("Add labels…"),
                self._command("labels"),
            ),
            Step.GENERAL_CORPUS: _Offer(
                tr(
                    "With a general corpus, Kinner can suggest people, places and organisations "
                    "before you have labelled any."
                ),
                *corpus,
            ),
            Step.LABEL_SOME: _Offer(
                tr(
                    "Finish about {count} sentences to train a first model. A list of terms gives "
                    "suggestions at once.",
                    count=ENOUGH_TO_TRAIN,
                ),
                tr("Dictionaries…"),
                self._command("dictionaries"),
            ),
            Step.BETTER_WITH_CORPUS: _Offer(
                tr(
                    "While you have labelled little, a general corpus may improve the model on "
                    "people, places and organisations. Kinner checks whether it does."
                ),
                *corpus,
            ),
        }

    def _command(self, name: str) -> Callable[[], object]:
        return partial(self._context.command_wanted.emit, name)

    def _go(self) -> None:
        if self.step:
            self._offers()[self.step].run()

    def _dismiss(self) -> None:
        if self.step:
            dismiss(self._context.project, self.step)

    def _get_corpus(self) -> None:
        from kinner.gui.transfer.corpus_dialog import CorpusDialog

        CorpusDialog(self._context, self.window()).open()

    def _get_tagger(self) -> None:
        from kinner.gui.suggestions.dialog import OutsideDialog
        from kinner.gui.suggestions.forms import TaggerForm

        OutsideDialog(self._context, self.window(), TaggerForm).open()

"""The Transfer page's card on what each use of the general corpus would bring."""

from PySide6.QtWidgets import QComboBox, QWidget

from kinner.app.training.options import store_options, stored_options
from kinner.app.transfer import borrowing
from kinner.core.transfer.trials import NO_TRANSFER, Outcome, Transfer, title
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import said, tr
from kinner.gui.common.widgets import button, column, row, text_label
from kinner.gui.transfer.charts import ScoreCurve
from kinner.storage.models.runs import current_run


class Feedback(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._project = project = context.project
        self.search = button(
            tr("Search again"), lambda: context.command_wanted.emit("search_k"), "flat"
        )
        self.waiting = text_label(
            tr(
                "From {count} done sentences on, Retrain also measures what is worth borrowing.",
                count=borrowing.FEWEST_TO_JUDGE,
            ),
            "muted",
            wrap=True,
        )
        self.choices, self.gains = text_label(), text_label()
        self.curve = ScoreCurve()
        self.general_model = QComboBox()
        self.general_model.setAccessibleName(tr("The general model"))
        self.general_model.setToolTip(
            tr(
                "The general model has learned the general corpus's own types. Your model can "
                "start from it, whatever your labels are."
            )
        )
        for answer, text in (
            (None, tr("Start from the general model if it helps")),
            (True, tr("Always start from the general model")),
            (False, tr("Never start from the general model")),
        ):
            self.general_model.addItem(text, answer)
        self.general_model.activated.connect(
            lambda _: store_options(project, general_model=self.general_model.currentData())
        )
        heading = row(text_label(tr("Does borrowing help?"), "heading"), None, self.search)
        table = row(self.choices, None, self.gains)
        self.setLayout(column(heading, self.waiting, table, self.curve, self.general_model))

    def refresh(self) -> None:
        project = self._project
        options, run = stored_options(project), current_run(project)
        outcome = borrowing.last_search(project) or Outcome(0, (), 0)
        self.search.setEnabled(borrowing.can_judge(project) and run is not None)
        self.general_model.setCurrentIndex((None, True, False).index(options.general_model))
        self.general_model.setVisible(bool(run and run.details.encoder))
        self.waiting.setVisible(not outcome.trials)
        # A curve over K has no place for the general model.
        listed = any(it.general_model for it in outcome.trials)
        self.curve.setVisible(bool(outcome.trials) and not listed)
        self.choices.setVisible(listed)
        self.gains.setVisible(listed)
        if listed:
            self._list(outcome, borrowing.current_transfer(project, options))
        elif outcome.trials:
            self.curve.show_outcome(outcome)

    def _list(self, outcome: Outcome, used: Transfer) -> None:
        names, scores = [], []
        for trial in outcome.trials:
            choice = Transfer(trial.k, trial.general_model)
            gain = None if choice == NO_TRANSFER else outcome.gain(choice)
            names.append(said(title(choice)) + "  ✓" * (choice == used))
            scores.append(f"{100 * trial.score:.1f}" + ("" if gain is None else f"  ({gain})"))
        self.choices.setText("\n".join(names))
        self.gains.setText("\n".join(scores))
        self.gains.setToolTip(tr("The score on your held-out documents, and what it gains."))

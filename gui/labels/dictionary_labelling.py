"""Label from the dictionaries, audit a random sample, and train with no manual labels."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from kinner.app.suggestions.dictionary_labelling import (
    label_from_dictionaries,
    remove_automatic_labels,
)
from kinner.core.scoring.intervals import share
from kinner.gui.canvas.view import SentenceView
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import Dialog, Item, button, card, column, row, text_label
from kinner.storage.annotations import dictionary_labels
from kinner.storage.annotations.dictionaries import list_dictionaries
from kinner.storage.database import undo_history
from kinner.storage.project import Change, Topic

JOB = "label automatically"


class AutomaticDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(parent, tr("Label from dictionaries"))
        self._context, self._project = context, context.project
        self._found_nothing = False
        self.summary, self.estimate = text_label(wrap=True), text_label(wrap=True)
        self.label = button(tr("Label the corpus"), self._label, "primary")
        self.remove = button(tr("Remove automatic labels"), self._remove)
        manage = button(tr("Dictionaries…"), partial(self._leave_for, "dictionaries"), "flat")
        self.view = SentenceView(tr("Sentence to audit"), point_size=14)
        self.view.setMinimumHeight(130)
        self.right = _keyed(tr("Right"), "A", partial(self._judge, right=True))
        self.wrong = _keyed(tr("Wrong"), "X", partial(self._judge, right=False))
        self.correct = _keyed(tr("Wrong, let me correct it"), "E", self._correct)
        self.back = button(tr("Undo"), partial(undo_history.undo, self._project), "flat")
        self.back.setShortcut(QKeySequence(QKeySequence.StandardKey.Undo))
        self.train = button(
            tr("Retrain"), partial(self._leave_for, "retrain"), "primary", "retrain"
        )
        labelling = _step(
            tr("1. Label"),
            tr("Terms are marked, as unchecked, in the sentences that you have not worked on."),
            self.summary,
            row(self.label, self.remove, None, manage),
        )
        auditing = _step(
            tr("2. Audit a random sample"),
            tr("Is every mark right, and is no entity of the dictionaries' labels missed?"),
            self.view,
            row(self.right, self.wrong, self.correct, None, self.back),
            self.estimate,
        )
        training = _step(
            tr("3. Train"),
            tr("The model learns these sentences beside your own, except those you found wrong."),
            row(self.train, None),
        )
        close = row(None, button(tr("Close"), self.accept))
        layout = column(labelling, auditing, training, close, margin=16, spacing=10)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.resize(720, 640)
        self._working = context.jobs.running(JOB)
        context.changed.connect(self._hear)
        context.jobs.changed.connect(self._hear_jobs)
        self._show()

    def _hear(self, change: Change) -> None:
        if change.touches(Topic.AUTOMATIC) and not self._working:
            self._show()

    def _hear_jobs(self) -> None:
        if self._working != self._context.jobs.running(JOB):
            self._working = not self._working
            self._show()

    def _show(self) -> None:
        terms = sum(it.size for it in list_dictionaries(self._project) if it.enabled)
        audit, idle = dictionary_labels.audit_counts(self._project), not self._working
        sentence = dictionary_labels.next_to_audit(self._project) if idle else None
        self.summary.setText(self._summary(terms, audit))
        self.estimate.setText(_estimate(audit))
        self.view.show_sentences([sentence] if sentence else [], self._context.label_colors)
        self.label.setText(tr("Label again") if audit.labelled else tr("Label the corpus"))
        self.label.setEnabled(idle and terms > 0)
        self.train.setEnabled(idle and audit.labelled > 0)
        for control in (self.remove, self.right, self.wrong, self.correct):
            control.setEnabled(sentence is not None)
        last, _ = undo_history.titles(self._project)
        self.back.setEnabled(
            last is not None and last.template == dictionary_labels.VERDICT.template
        )

    def _summary(self, terms: int, audit: dictionary_labels.Audit) -> str:
        if self._working:
            return tr("Working…")
        if audit.labelled:
            return tr(
                "{labelled:,} sentences were labelled. {unmarked:,} of them have no term, and show "
                "what is not an entity.",
                **audit._asdict(),
            )
        if not terms:
            return tr("No dictionary is in use. Add one first.")
        if self._found_nothing:
            return tr("None of the terms occurs in a sentence that you have not worked on.")
        return tr("{count:,} terms are in use.", count=terms)

    def _label(self) -> None:
        self._found_nothing = True  # shown only if no sentence has labels afterwards
        work = partial(label_from_dictionaries, self._context.bench)
        self._context.jobs.start(JOB, work, title=tr("Labelling from the dictionaries"))

    def _remove(self) -> None:
        self._found_nothing = False
        work = partial(remove_automatic_labels, self._project)
        self._context.jobs.start(JOB, work, title=tr("Removing automatic labels"))

    def _judge(self, *, right: bool) -> None:
        dictionary_labels.give_verdict(self._project, self.view.sentences[0].id, right=right)

    def _correct(self) -> None:
        sentence_id = self.view.sentences[0].id
        dictionary_labels.give_verdict(self._project, sentence_id, right=False, keep=True)
        self.accept()
        self._context.sentence_wanted.emit(sentence_id)

    def _leave_for(self, command: str) -> None:
        self.accept()
        self._context.command_wanted.emit(command)


def _estimate(audit: dictionary_labels.Audit) -> str:
    accuracy = share([(number < audit.right, 1) for number in range(audit.audited)])
    if not accuracy:
        return tr("Each answer narrows the estimate of the labels' accuracy. A hundred is plenty.")
    return tr(
        "Label accuracy {value:.0%} (95% interval: {low:.0%} to {high:.0%}). "
        "{right} of {audited} sentences were right.",
        **accuracy._asdict(),
        **audit._asdict(),
    )


def _step(title: str, advice: str, *items: Item) -> QFrame:
    return card(text_label(title, "heading"), text_label(advice, "muted", wrap=True), *items)


def _keyed(title: str, key: str, run: Callable[[], object]) -> QPushButton:
    made = button(f"{title} ({key})", run)
    # A button's own shortcut clicks after an animation, and drops keys pressed during it.
    QShortcut(QKeySequence(key), made, made.click, autoRepeat=False)
    return made

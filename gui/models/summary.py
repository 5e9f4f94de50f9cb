"""The model in use in plain words: how good it is, what more labelling brings, what to do next."""

from typing import NamedTuple

from PySide6.QtWidgets import QFrame

from kinner.app.training.advice import Advice, Remedy, advise
from kinner.core.scoring.estimate import too_little_to_score
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import said, tr
from kinner.gui.common.widgets import button, column, row, text_label
from kinner.gui.help.links import term_link
from kinner.gui.models.wording import plainly
from kinner.storage.models.runs import Run


class _Offer(NamedTuple):
    advice: str
    title: str
    command: str


class Summary(QFrame):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._command = context, ""
        self.setProperty("role", "banner")
        self.meaning, self.advice = text_label(role="heading", wrap=True), text_label(wrap=True)
        self.go = button("", lambda: context.command_wanted.emit(self._command))
        self.terms = term_link(tr("What is F1?"), "f1")
        layout = row(column(self.meaning, self.advice, spacing=2), self.go, self.terms)
        layout.setContentsMargins(12, 8, 8, 8)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def show_run(self, run: Run | None) -> None:
        self.setVisible(bool(run and run.details.scored))
        if not run:
            return
        score, advice = run.details.held_out, advise(self._context.project, run)
        offer = _offers()[advice.remedy]
        self.meaning.setText(plainly(score.overall) if score else said(too_little_to_score()))
        self.advice.setText(" ".join(filter(None, (offer.advice, _forecast(advice)))))
        self.go.setText(offer.title)
        self.go.setAccessibleName(offer.title)
        self._command = offer.command


def _offers() -> dict[Remedy, _Offer]:
    label_next = tr("Label next"), "review_queue"
    return {
        Remedy.RETRAIN: _Offer(
            tr("Next, retrain: you have labelled much more since."), tr("Retrain"), "retrain"
        ),
        Remedy.ENCODER: _Offer(
            tr("Next, get the pretrained encoder: it makes far fewer mistakes on little data."),
            tr("Get the better model"),
            "encoder",
        ),
        Remedy.MORE_DOCUMENTS: _Offer(
            tr("Next, finish sentences in more documents, which makes the score surer."),
            *label_next,
        ),
        Remedy.MORE_LABELS: _Offer(
            tr("Next, label the sentences that teach most, and retrain."), *label_next
        ),
        Remedy.MISTAKES: _Offer(
            tr("Next, look for slips in your own labels, or export the entities."),
            tr("Likely mistakes"),
            "review_mistakes",
        ),
    }


def _forecast(advice: Advice) -> str:
    if not advice.sentences:
        return ""
    count = int(float(f"{advice.sentences:.2g}"))
    if advice.gain < 0.015:
        return tr("Another {count:,} sentences would add a point of F1 at most.", count=count)
    return tr(
        "Another {count:,} sentences would add roughly {gain:.0f} points of F1.",
        count=count,
        gain=100 * advice.gain,
    )

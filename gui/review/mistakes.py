"""The panel of likely mistakes in the user's own labels."""

from kinner.app.review.mistakes import dismiss_mistake, find_mistakes, fix_mistake
from kinner.core.review.mistakes import Mistake, is_open
from kinner.core.text.tokens import Token
from kinner.gui.canvas.labeller import Labeller
from kinner.gui.common.i18n import said, tr
from kinner.gui.common.widgets import button, column, row, text_label
from kinner.gui.review.worklist import Panel, Worklist, occurrences
from kinner.storage.database.undo_history import Travel
from kinner.storage.documents.loading import has_spans, read_sentences
from kinner.storage.project import Change, Topic

_JOB = "find mistakes"


class MistakesPanel(Panel):
    def __init__(self, editor: Labeller) -> None:
        super().__init__(editor)
        self._found: list[Mistake] | None = None  # also those settled since, for undo
        self.mistakes: list[Mistake] = []
        self.list = Worklist(tr("Likely mistakes"), self._describe)
        self.again = button(tr("Look again"), self._find, "flat", "retrain")
        self.reasons = text_label(wrap=True)
        self.reasons.setMinimumHeight(5 * self.fontMetrics().lineSpacing())
        self.fix = button(tr("Fix (F)"), lambda: self.settle(fix=True), "primary")
        self.keep = button(tr("Keep as is (K)"), lambda: self.settle(fix=False))
        heading = row(text_label(tr("Likely mistakes"), "heading"), None, self.again)
        actions = row(self.fix, self.keep)
        self.setLayout(column(heading, self.list, self.reasons, actions, margin=12))
        self.list.picked.connect(self._show_mistake)
        self.context.jobs.changed.connect(self._follow_job)
        self._searching = False

    def enter(self) -> None:
        if self._found is None and not self.context.jobs.running(_JOB):
            self._find()
        else:
            self._arrange(again=True)

    def hear(self, change: Change) -> None:
        if change.touches(
            Topic.SPANS,
            Topic.REJECTIONS,
            Topic.SENTENCES,
            Topic.SOURCES,
            Topic.DOCUMENTS,
            Topic.LABELS,
        ):
            self._arrange(undone=isinstance(change, Travel))

    def ran_out(self, step: int) -> None:
        if 0 <= self.list.row + step < len(self.mistakes):
            self.list.go_to(self.list.row + step)
            self._show_mistake(self.list.row)

    def caption(self, index: int) -> str:
        if self.list.row < 0 or index > 1:
            return ""
        return tr("For comparison") if index else _proposal(self.mistakes[self.list.row])

    def highlights(self, text: str) -> list[Token]:
        if self.list.row < 0:
            return []
        sentence, fix, *_ = self.mistakes[self.list.row]
        start, end, _ = fix.new or fix.place
        return (
            [(start, end)] if text == sentence.text else occurrences(sentence.text[start:end], text)
        )

    def settle(self, *, fix: bool) -> None:
        if self.list.row >= 0:
            settle = fix_mistake if fix else dismiss_mistake
            settle(self.context.project, self.mistakes[self.list.row])

    def _find(self) -> None:
        def found(mistakes: list[Mistake]) -> None:
            self._found = mistakes
            self._arrange(again=True)

        bench, title = self.context.bench, tr("Checking your labels")
        self._found = None
        if has_spans(bench.project):
            self.context.jobs.start(_JOB, lambda p: find_mistakes(bench, p), found, title=title)
        self._arrange()

    def _follow_job(self) -> None:
        if self._searching != self.context.jobs.running(_JOB):
            self._searching = not self._searching
            self.again.setEnabled(not self._searching)
            self._arrange()

    def _arrange(self, *, again: bool = False, undone: bool = False) -> None:
        """List those that are still open. An undo goes to the one that it brought back."""
        found, before, row = self._found or [], self.mistakes, self.list.row
        ids = dict.fromkeys(it.sentence.id for it in found)
        now = {it.id: it for it in read_sentences(self.context.project, ids)}
        labels = {None, *self.context.label_colors}
        self.mistakes = [
            it
            for it in found
            if it.sentence.id in now
            and is_open(now[it.sentence.id], it)
            and (it.fix.new and it.fix.new.label) in labels
        ]
        shown = before[row] if row >= 0 else None
        listed = set(map(id, before))
        wanted = next((it for it in self.mistakes if undone and id(it) not in listed), shown)
        row = next((i for i, it in enumerate(self.mistakes) if it is wanted), max(row, 0))
        self.list.show_rows(len(self.mistakes), row)
        for action in (self.fix, self.keep):
            action.setEnabled(bool(self.mistakes))
        if not self.mistakes:
            self.reasons.clear()
            self.offer_nothing(*self._why_nothing())
        elif again or self.mistakes[self.list.row] is not shown:
            self._show_mistake(self.list.row)

    def _why_nothing(self) -> tuple[str, str]:
        if self._searching:
            advice = tr("Each sentence is read by a model that has not seen it. You need not wait.")
            return tr("Checking your labels"), advice
        if self._found is None:
            return tr("Not checked yet"), tr("Label some sentences, then press “Look again”.")
        return tr("No likely mistakes are left"), ""

    def _show_mistake(self, index: int) -> None:
        mistake = self.mistakes[index]
        self.reasons.setText("\n".join(map(said, mistake.reasons)))
        self.offer([mistake.sentence.id, *mistake.precedents])

    def _describe(self, index: int) -> tuple[str, str]:
        mistake = self.mistakes[index]
        return _proposal(mistake), mistake.sentence.text[max(0, mistake.fix.place.start - 6) :]


def _proposal(mistake: Mistake) -> str:
    text, (old, new) = mistake.sentence.text, mistake.fix
    before, after = (text[span.start : span.end] if span else "" for span in (old, new))
    if old and new:
        if before == after:
            return f"{before}: {old.label} → {new.label}"
        if old.label == new.label:
            return f"{before} → {after} ({new.label})"
        return f"{before} ({old.label}) → {after} ({new.label})"
    if new:
        return tr("Add “{text}” as {label}", text=after, label=new.label)
    return tr("Remove “{text}” ({label})", text=before, label=mistake.fix.place.label)

"""The panels that go through the suggestions by document and by entity string."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit

from kinner.app.review import suggestion_groups
from kinner.app.review.suggestion_groups import Group
from kinner.core.text.tokens import Token
from kinner.gui.canvas.labeller import Labeller
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import button, column, row, text_label
from kinner.gui.models.retrain_bar import TAG
from kinner.gui.review.worklist import Panel, Worklist, occurrences
from kinner.storage.annotations.annotating import Adopted
from kinner.storage.database.undo_history import Travel
from kinner.storage.documents.loading import read_document, read_sentences
from kinner.storage.models.runs import current_run
from kinner.storage.project import Change, Topic

_RELOAD_MS = 1500
_RECOUNTED = 200  # a larger group's count is not followed edit by edit


class GroupsPanel(Panel):
    def __init__(self, editor: Labeller, *, documents: bool) -> None:
        super().__init__(editor)
        self._load = suggestion_groups.by_document if documents else suggestion_groups.by_string
        self._job = f"review {self._load.__name__}"
        self._all: list[Group] = []
        self.groups: list[Group] = []
        self._open: Group | None = None
        if documents:
            title, accept, reject = tr("Documents"), tr("Accept document"), tr("Reject document")
        else:
            title, accept, reject = tr("Entities"), tr("Accept everywhere"), tr("Reject everywhere")
        self.list = Worklist(title, self._describe)
        self.search = QLineEdit(placeholderText=tr("Filter"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Filter"))
        self._count = text_label("", "muted")
        self.accept = button(accept, lambda: self.settle(accept=True))
        self.accept.setToolTip(tr("Shift+A. The spans stay marked as unchecked."))
        self.reject = button(reject, lambda: self.settle(accept=False))
        self.reject.setToolTip(tr("Shift+X. They are not suggested again."))
        heading = row(text_label(title, "heading"), None, self._count)
        actions = row(self.accept, self.reject)
        self.setLayout(column(heading, self.search, self.list, actions, margin=12))
        self._later = QTimer(self, singleShot=True, interval=_RELOAD_MS)
        self._later.timeout.connect(self._reload_when_free)
        self.list.picked.connect(self._show_group)
        self.search.textChanged.connect(lambda: self._arrange(0))
        self.search.returnPressed.connect(editor.setFocus)

    def enter(self) -> None:
        self._open = None
        self.offer_nothing(tr("Gathering suggestions…"))
        self._reload()

    def hear(self, change: Change) -> None:
        if isinstance(change, Travel) or change.touches(
            Topic.SOURCES, Topic.DOCUMENTS, Topic.LABELS
        ):
            self._reload()
        elif (
            change.touches(Topic.SUGGESTIONS, Topic.OUTSIDE_SUGGESTIONS, Topic.RUNS)
            and not self._later.isActive()
        ):
            self._later.start()
        elif change.touches(Topic.SPANS, Topic.REJECTIONS, Topic.SENTENCES):
            self._recount()

    def ran_out(self, step: int) -> None:
        if 0 <= self.list.row + step < len(self.groups):
            self.list.go_to(self.list.row + step)
            self._show_group(self.list.row)
        else:
            self._reload()

    def highlights(self, text: str) -> list[Token]:
        return occurrences(self._open.title, text) if self._open and self._open.label else []

    def settle(self, *, accept: bool) -> None:
        if group := self._open:
            suggestion_groups.settle(
                self.context.project, self._mentions(group, accept), accept=accept
            )
            self.context.jobs.cancel(self._job)  # what it has read is out of date
            self._all = [it for it in self._all if it[:3] != group[:3]]
            self._arrange(self.list.row)

    def _reload_when_free(self) -> None:
        """While tagging goes on, a reload that began afresh each time would never end."""
        if self.context.jobs.running(self._job):
            self._later.start()
        else:
            self._reload()

    def _reload(self) -> None:
        def loaded(groups: list[Group]) -> None:
            self._all = groups
            self._arrange(self.list.row)

        if not self.isHidden():
            self.context.jobs.start(self._job, lambda p: self._load(self.context.bench, p), loaded)

    def _arrange(self, otherwise: int) -> None:
        """The open group stays open, if it is still listed."""
        wanted = self.search.text().strip().casefold()
        self.groups = [g for g in self._all if wanted in f"{g.title} {g.label or ''}".casefold()]
        key = self._open and self._open[:3]
        kept = next((row for row, group in enumerate(self.groups) if group[:3] == key), None)
        self.list.show_rows(len(self.groups), max(0, otherwise) if kept is None else kept)
        self._count.setText(f"{len(self.groups):,}")
        for action in (self.accept, self.reject):
            action.setEnabled(bool(self.groups))
        if not self.groups:
            self._open = None
            self.offer_nothing(*self._why_nothing())
        elif kept is None:
            self._show_group(self.list.row)
        elif self._open:
            self._widen(self._open, self.groups[kept])

    def _widen(self, group: Group, newer: Group) -> None:
        """Contexts found since join at the end, so the user's place does not move."""
        ids = list(dict.fromkeys([*group.sentence_ids, *newer.sentence_ids]))
        self._open = newer._replace(sentence_ids=ids)
        if group.document_id is None:
            self.offer(ids, self.editor.canvas.current)

    def _why_nothing(self) -> tuple[str, str]:
        if self._all:
            return tr("Nothing matches the filter"), ""
        if not current_run(self.context.project):
            return tr("No suggestions yet"), tr(
                "Label some sentences and train, or choose “Suggestions from outside” in the "
                "Model menu."
            )
        if self.context.jobs.running(TAG):
            return tr("Gathering suggestions…"), ""
        advice = tr("Import more text, or choose “Tag all documents” in the Model menu.")
        return tr("No suggestions are waiting"), advice

    def _show_group(self, index: int) -> None:
        group = self._open = self.groups[index]
        ids = self._sentence_ids(group)
        leading = read_sentences(self.context.project, group.sentence_ids[:_RECOUNTED])
        first = next(
            (it.sentence_id for it in suggestion_groups.mentions_in(leading, group.holds)), None
        )
        self.offer(ids, ids.index(first) if first in ids else 0)

    def _sentence_ids(self, group: Group) -> list[int]:
        if group.document_id is None:
            return group.sentence_ids
        document = read_document(self.context.project, group.document_id)
        return [sentence.id for sentence in document.sentences] if document else []

    def _mentions(self, group: Group, accept: bool) -> list[Adopted]:
        """Those on show, so also the matches of terms and patterns."""
        sentences = read_sentences(self.context.project, self._sentence_ids(group))
        choose = suggestion_groups.acceptable_in if accept else suggestion_groups.mentions_in
        return choose(map(self.context.matches.added_to, sentences), group.holds)

    def _recount(self) -> None:
        if (group := self._open) and len(group.sentence_ids) <= _RECOUNTED:
            sentences = read_sentences(self.context.project, group.sentence_ids)
            left = len(suggestion_groups.mentions_in(sentences, group.holds))
            self.groups[self.list.row] = self.groups[self.list.row]._replace(size=left)
            self.list.viewport().update()

    def _describe(self, index: int) -> tuple[str, str]:
        group = self.groups[index]
        facts = tr("{count:,} open", count=group.size)
        if group.confidence is not None:
            facts = tr("{count:,} open · {sure:.0%} sure", count=group.size, sure=group.confidence)
        return group.title, f"{group.label} · {facts}" if group.label else facts

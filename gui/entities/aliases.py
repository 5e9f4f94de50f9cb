"""Proposed aliases, one pair at a time, with the sentences of both side by side."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QWidget

from kinner.app.entities import editing, grouping
from kinner.app.entities.live_count import LiveCount, Overview
from kinner.app.entities.proposing import Proposal, likeliest, proposals_for, still_open
from kinner.core.entities.counting import Entity, Scope, Standing
from kinner.core.entities.names import Identity
from kinner.core.entities.selection import Selection
from kinner.core.progress import Progress
from kinner.gui.canvas.view import SentenceView
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import Dialog, button, column, row, text_label
from kinner.gui.entities.alias_list import AliasList
from kinner.gui.entities.mentions import show_contexts
from kinner.gui.entities.words import brief, other_names
from kinner.storage.database.undo_history import undo
from kinner.storage.project import Project

_SENTENCES = 20


def find_aliases(
    context: Context, parent: QWidget, count: LiveCount, scope: Scope, selection: Selection
) -> None:
    """Look in the background for aliases of the entities that the page shows, then ask."""
    everywhere = replace(scope, source_id=None)

    def find(progress: Progress) -> tuple[list[Proposal], Overview]:
        shown = selection.of(count.overview(scope, progress).entities)
        found = proposals_for(context.bench, count.overview(everywhere, progress), shown, progress)
        return found, count.overview(everywhere, progress)

    def ask(found: tuple[list[Proposal], Overview]) -> None:
        if found[0]:
            AliasDialog(context, parent, count, everywhere, *found).open()
        else:
            context.notice.emit(tr("No names look alike."))

    context.jobs.start("find aliases", find, ask, title=tr("Looking for aliases"))


class _Side(QFrame):
    def __init__(self, key: str, reject: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.title, self.facts = (
            text_label(role="title", wrap=True),
            text_label(role="muted", wrap=True),
        )
        self.view = SentenceView(tr("Contexts"))
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.reject = button(tr("Not an entity ({key})", key=key), reject, "flat")
        self.reject.setToolTip(tr("It is rejected and never suggested again. Checked spans stay"))
        QShortcut(QKeySequence(key), self, self.reject.click).setAutoRepeat(False)
        top = row(self.title, self.reject)
        top.setStretchFactor(self.title, 1)
        self.setLayout(column(top, self.facts, self.view, margin=14))

    def show_entity(
        self, context: Context, entity: Entity, counted: Overview, scope: Scope
    ) -> None:
        self.title.setText(brief([entity.text]))
        self.reject.setEnabled(entity.counts[Standing.CHECKED] < entity.total)
        count = tr("Mentions: {count:,}", count=entity.total)
        listed = tr("In your register") if entity.listed else ""
        head = " · ".join(filter(None, (entity.label, count, listed, entity.outside_id)))
        self.facts.setText(f"{head}\n{other_names(entity)}")
        show_contexts(self.view, context, entity, counted, scope, entity.sentence_ids[:_SENTENCES])


class AliasDialog(Dialog):
    def __init__(
        self,
        context: Context,
        parent: QWidget,
        count: LiveCount,
        scope: Scope,
        proposals: list[Proposal],
        counted: Overview,
    ) -> None:
        super().__init__(parent, tr("Are these the same?"))
        self._context, self._count, self._scope = context, count, scope
        self._proposals, self._at = proposals, 0
        self._answered: list[tuple[int, bool]] = []  # each place, and whether it made an edit
        self._likeliest: list[Proposal] = []
        self._doubted: set[Identity] = set()  # unticked in a list, and so left out of the next
        self.current: Proposal | None = None  # None while an answer is being stored
        self.sides = (_Side("1", lambda: self._reject(0)), _Side("2", lambda: self._reject(1)))
        self.place = text_label(role="muted")
        self.back = button(tr("Back (Backspace)"), self._go_back, "flat")
        self.as_list = button("", self._list)
        self.answers = (
            button(tr("Skip (S)"), lambda: self._answer(None)),
            button(tr("Different (N)"), lambda: self._answer(grouping.keep_apart)),
            button(tr("The same (Y)"), lambda: self._answer(_merge), "primary"),
        )
        keys = ("Backspace", "L", "S", "N", "Y")
        for key, each in zip(keys, (self.back, self.as_list, *self.answers), strict=True):
            QShortcut(QKeySequence(key), self, each.click).setAutoRepeat(False)
        QShortcut(QKeySequence.StandardKey.Undo, self, self.back.click)
        pair = row(*self.sides, spacing=12)
        for side in self.sides:
            pair.setStretchFactor(side, 1)
        close = button(tr("Close"), self.accept)
        bottom = row(self.back, self.place, self.as_list, None, close, *self.answers)
        self.setLayout(column(pair, bottom, margin=16, spacing=12))
        self.resize(1100, 560)
        self.setFocus()  # on no button, which a stray Space would press
        self._show(counted)

    def _answer(self, edit: Callable[[Project, Entity, Entity], object] | None) -> None:
        if asked := self.current:
            self._answered.append((self._at, edit is not None))
            self._at += 1
            self._after(lambda: edit and edit(self._context.project, asked.first, asked.second))

    def _list(self) -> None:
        def merge() -> None:
            self._doubted.update(it.identity for pair in listed.chosen(ticked=False) for it in pair)
            self._answered.append((self._at, True))
            self._after(lambda: grouping.merge_pairs(self._context.project, listed.chosen()))

        if self.current and self.as_list.isVisible():
            listed = AliasList(self, self._likeliest)
            listed.accepted.connect(merge)
            listed.finished.connect(self.activateWindow)
            listed.open()

    def _reject(self, side: int) -> None:
        scope = self._scope
        self._answer(lambda project, *pair: editing.never_suggest(project, [pair[side]], scope))

    def _go_back(self) -> None:
        if self._answered and not self._context.jobs.running("answer alias"):
            self._at, edited = self._answered.pop()
            self._after(lambda: edited and undo(self._context.project))

    def _after(self, edit: Callable[[], object]) -> None:
        self.current = None
        try:
            edit()
        except Exception:
            self.reject()
            raise
        work = partial(self._count.overview, self._scope)
        self.start(self._context.jobs, "answer alias", work, self._show)

    def _show(self, counted: Overview) -> None:
        while self._at < len(self._proposals) and not self.current:
            self.current = still_open(self._proposals[self._at], counted)
            self._at += self.current is None
        self.back.setEnabled(bool(self._answered))
        if not self.current:
            self._context.notice.emit(tr("There are no more proposed aliases."))
            self.accept()
            return
        first, second, score = self.current
        for side, entity in zip(self.sides, (first, second), strict=True):
            side.show_entity(self._context, entity, counted, self._scope)
        left = len(self._proposals) - self._at
        self._likeliest = likeliest(self._proposals[self._at :], counted, self._doubted)
        self.as_list.setText(tr("{count} likeliest as a list (L)", count=len(self._likeliest)))
        self.as_list.setVisible(len(self._likeliest) > 1)
        self.place.setText(
            tr("Likeness {score:.0%} · at most {count:,} left", score=score, count=left)
        )


def _merge(project: Project, first: Entity, second: Entity) -> None:
    grouping.merge(project, [first, second])

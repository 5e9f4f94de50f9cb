"""Settling differences with colleagues, one key each, with all versions side by side."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QComboBox,
    QHeaderView,
    QPushButton,
    QStackedWidget,
    QTabWidget,
    QWidget,
)

from kinner.app.teamwork.dealing import team_progress
from kinner.core.teamwork.merging import Difference, Spans
from kinner.core.values import Span
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import (
    Dialog,
    button,
    card,
    column,
    confirm,
    empty_state,
    fill_table,
    row,
    table,
    text_label,
)
from kinner.gui.teamwork.agreement import AgreementPanel, ProgressPanel
from kinner.gui.teamwork.versions import KEYS, Versions
from kinner.storage.annotations.differences import open_differences, settle
from kinner.storage.annotations.merging import list_merges
from kinner.storage.database import undo_history
from kinner.storage.documents.loading import read_sentences

_LOAD = "load differences"  # the job's name


def show_differences(context: Context, parent: QWidget) -> None:
    if list_merges(context.project):
        DifferencesDialog(context, parent).open()
    else:
        text = tr("To compare your labels with a colleague's, first merge their project or export.")
        confirm(
            parent, text, tr("Choose their file…"), lambda: context.command_wanted.emit("merge")
        )


class DifferencesDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(parent, tr("Differences and agreement"))
        self._context = context
        self._merges = list_merges(context.project)
        self._settled_rows: list[int] = []  # for Undo
        self.differences: list[Difference] = []
        self._with_majority: dict[int, Spans] = {}  # by the difference's id
        self.colleague = QComboBox()
        self.colleague.setAccessibleName(tr("Merged file"))
        self.colleague.addItems([merge.name for merge in self._merges])
        self.colleague.setMaximumWidth(480)
        self.left = text_label(role="muted")
        self.list = table(
            tr("Differences"), (tr("Text"), tr("Yours"), tr("Theirs"), tr("Majority"))
        )
        self.list.setSelectionMode(self.list.SelectionMode.SingleSelection)
        self.list.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.versions = Versions(context, self._take)
        self.agreement, self.progress = AgreementPanel(context), ProgressPanel()
        self.progress.show_people(team_progress(context.project))
        self.keep_all = button("", self._keep_all)
        self.majority = button(tr("Follow the majority (Enter)"), self._follow, "primary")
        self.all_majorities = button("", lambda: self._settle(self._with_majority))
        self.undo = button(tr("Undo"), self._undo)
        for key in ("Return", "Enter"):
            QShortcut(QKeySequence(key), self, partial(_press, self.majority))
        for number, key in enumerate(("0", *KEYS), -1):
            QShortcut(QKeySequence(key), self, partial(self._press_number, number))
        QShortcut(QKeySequence("Ctrl+Z"), self, partial(_press, self.undo))
        self._views = QStackedWidget()
        self._lay_out()
        self.colleague.activated.connect(self._show_merge)
        self.list.itemSelectionChanged.connect(self._show_current)
        self._show_merge()

    def _lay_out(self) -> None:
        actions = row(self.majority, self.keep_all, None, self.all_majorities)
        layout = column(self.versions, actions, card(self.list, margin=6), spacing=10)
        layout.setStretch(0, 5)
        layout.setStretch(2, 3)
        work = QWidget()
        work.setLayout(layout)
        work.setContentsMargins(0, 10, 0, 0)
        advice = tr("Nothing from this merge is left to settle.")
        for view in (work, empty_state("check", tr("No differences"), advice), QWidget()):
            self._views.addWidget(view)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.addTab(self._views, tr("Differences"))
        self.tabs.addTab(self.agreement, tr("Agreement"))
        self.tabs.addTab(self.progress, tr("Progress"))
        top = row(text_label(tr("Merged file")), self.colleague, None, self.left)
        bottom = row(self.undo, None, button(tr("Close"), self.accept))
        self.setLayout(column(top, self.tabs, bottom, margin=16, spacing=12))
        self.resize(1200, 720)

    def _show_merge(self) -> None:
        self._settled_rows.clear()
        merge = self._merges[self.colleague.currentIndex()]
        self.agreement.show_agreement(merge.agreement, merge.round)
        self._load(0)

    def _load(self, number: int) -> None:
        project, merge = self._context.project, self._merges[self.colleague.currentIndex()]
        self._views.setCurrentIndex(2)
        self.undo.setEnabled(False)
        fill = partial(self._fill, number)
        self.start(self._context.jobs, _LOAD, lambda _: open_differences(project, merge.id), fill)

    def _fill(self, number: int, differences: list[Difference]) -> None:
        self.list.setRowCount(0)
        self.differences = differences
        self._with_majority = {it.id: most.spans for it in differences if (most := it.majority)}
        fill_table(self.list, list(map(_cells, differences)))
        self.list.setColumnHidden(3, not self._with_majority)
        self._go_to(number)

    def _go_to(self, number: int) -> None:
        self._views.setCurrentIndex(0 if self.differences else 1)
        self.left.setText(tr("{count:,} to settle", count=len(self.differences)))
        count = len(self._with_majority)
        self.all_majorities.setText(tr("Follow the majority in all {count:,}", count=count))
        self.all_majorities.setVisible(count > 1)
        self.undo.setEnabled(bool(self._settled_rows))
        self.list.selectRow(min(number, len(self.differences) - 1))
        self.list.setFocus()
        self._show_current()

    @property
    def _current(self) -> Difference:
        return self.differences[self.list.currentRow()]

    def _show_current(self) -> None:
        if 0 <= self.list.currentRow() < len(self.differences):
            it, team = self._current, len(self._current.theirs) > 1
            # Another difference in the same sentence may have been settled since it was loaded.
            [mine] = read_sentences(self._context.project, [it.mine.id]) or [it.mine]
            self.versions.show_difference(it._replace(mine=mine))
            self.keep_all.setText(tr("Keep all (0)") if team else tr("Keep both (3)"))
            self.keep_all.setEnabled(it.everything not in it.choices)
            self.majority.setVisible(team)
            self.majority.setEnabled(it.id in self._with_majority)

    def _press_number(self, number: int) -> None:
        if not self.versions.isVisible():
            return
        choices = len(self._current.choices)
        if 0 <= number < choices:
            self._take(number)
        elif number < 0 or number == choices == 2:
            self.keep_all.click()

    def _take(self, number: int) -> None:
        self._settle({self._current.id: self._current.choices[number]})

    def _keep_all(self) -> None:
        self._settle({self._current.id: self._current.everything})

    def _follow(self) -> None:
        self._settle({self._current.id: self._with_majority[self._current.id]})

    def _settle(self, kept: Mapping[int, Spans]) -> None:
        number = self.list.currentRow()
        settle(self._context.project, kept)
        self._settled_rows.append(number)
        if len(kept) > 1:
            self._load(0)
        else:
            self._with_majority.pop(self.differences.pop(number).id, None)
            self.list.removeRow(number)
            self._go_to(number)

    def _undo(self) -> None:
        undo_history.undo(self._context.project)
        self._load(self._settled_rows.pop())


def _press(target: QPushButton) -> None:
    if target.isVisible():
        target.click()


def _cells(difference: Difference) -> tuple[str, ...]:
    text, (mine, *theirs), most = difference.mine.text, difference.choices, difference.majority

    def listed(spans: Sequence[Span]) -> str:
        return ",  ".join(f"{text[a:b]} · {label}" for a, b, label in spans) or tr("(nothing)")

    return (
        text[slice(*difference.stretch)],
        listed(mine),
        "  /  ".join(map(listed, dict.fromkeys(theirs))),
        f"{most.votes}/{most.voters}   {listed(most.spans)}" if most else "–",
    )

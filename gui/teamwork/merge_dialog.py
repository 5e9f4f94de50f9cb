"""Choosing colleagues' files, and seeing what a merge would do before it does it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QFileDialog, QTabWidget, QWidget

from kinner.app.teamwork.merging import Plan, Request, merge, plan_merge
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import said, tr
from kinner.gui.common.label_mapping import LabelMapping
from kinner.gui.common.widgets import Dialog, column, text_label
from kinner.gui.teamwork.agreement import AgreementPanel, ProgressPanel
from kinner.gui.teamwork.differences import DifferencesDialog

_COMPARE, _MERGE = "compare with a colleague", "merge"  # job names


def choose_and_merge(context: Context, parent: QWidget) -> None:
    title, folder = tr("Choose one or more colleagues' files"), str(context.project.path.parent)
    names, _ = QFileDialog.getOpenFileNames(parent, title, folder)
    if names:
        offer_merge(context, parent, list(map(Path, names)))


def offer_merge(context: Context, parent: QWidget, paths: Sequence[Path], name: str = "") -> None:
    """Compare with these files, and then show what merging them would do."""
    request = Request(paths, name=name)
    context.jobs.start(
        _COMPARE,
        partial(plan_merge, context.bench, request),
        lambda plan: MergeDialog(context, parent, request, plan).open(),
        title=tr("Comparing"),
    )


class MergeDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget, request: Request, plan: Plan) -> None:
        super().__init__(parent, tr("Merge a colleague's work"))
        self._context, self._parent, self._request = context, parent, request
        self.summary = text_label(wrap=True)
        self.complete = QCheckBox(tr("They also checked the texts that have no spans"))
        self.complete.toggled.connect(self._compare_again)
        self.labels = LabelMapping()
        self.labels.changed.connect(self._compare_again)
        self.agreement, self.progress = AgreementPanel(context), ProgressPanel()
        tabs = QTabWidget(documentMode=True)
        tabs.tabBar().setDrawBase(False)
        tabs.addTab(self.agreement, tr("Agreement"))
        tabs.addTab(self.progress, tr("Progress"))
        tabs.setCurrentIndex(0 if plan.agreement.sentences else 1)
        promise = tr("None of your spans is changed or removed, and Undo takes the merge back.")
        layout = column(
            *(text_label(plan.name, "title", wrap=True), self.summary, self.complete, self.labels),
            *(tabs, text_label(promise, wrap=True)),
            self.buttons(tr("Merge"), self._merge),
            margin=20,
            spacing=10,
        )
        layout.setStretchFactor(tabs, 1)
        self.setLayout(layout)
        self.complete.setVisible(plan.bare > 0)
        self.labels.offer(plan.proposed, [label.name for label in context.labels])
        self.resize(900, 640 if plan.agreement.sentences or plan.proposed else 440)
        self._show(plan)

    def _show(self, plan: Plan) -> None:
        self._plan = plan
        self.summary.setText("\n".join(map(said, plan.summary())))
        self.agreement.show_agreement(plan.agreement, plan.round)
        self.progress.show_people(plan.round.people)
        self.ok.setEnabled(True)

    def _compare_again(self) -> None:
        complete, mapping = self.complete.isChecked(), self.labels.mapping()
        request = replace(self._request, complete=complete, mapping=mapping)
        work = partial(plan_merge, self._context.bench, request)
        self.ok.setEnabled(False)
        self.start(self._context.jobs, _COMPARE, work, self._show, title=tr("Comparing"))

    def _merge(self) -> None:
        context, parent, plan = self._context, self._parent, self._plan

        def merged(open_differences: int) -> None:
            context.notice.emit(tr("Merged {name}", name=plan.name))
            if open_differences:
                DifferencesDialog(context, parent).open()

        self.accept()
        context.jobs.start(
            _MERGE, lambda _: merge(context.bench, plan), merged, title=tr("Merging")
        )

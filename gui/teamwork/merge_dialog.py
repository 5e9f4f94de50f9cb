"""Choosing a colleague's file, and seeing what a merge would do before it does it."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QFileDialog, QWidget

from kinner.app.teamwork.merging import Plan, merge, plan_merge
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import said, tr
from kinner.gui.common.widgets import Dialog, column, text_label
from kinner.gui.teamwork.agreement import AgreementPanel
from kinner.gui.teamwork.differences import DifferencesDialog

_COMPARE, _MERGE = "compare with a colleague", "merge"  # job names


def choose_and_merge(context: Context, parent: QWidget) -> None:
    title, folder = tr("A colleague's project or export"), str(context.project.path.parent)
    name, _ = QFileDialog.getOpenFileName(parent, title, folder)
    if name:
        offer_merge(context, parent, [Path(name)])


def offer_merge(context: Context, parent: QWidget, paths: list[Path], name: str = "") -> None:
    context.jobs.start(
        _COMPARE,
        lambda progress: plan_merge(context.bench, paths[0], progress=progress),
        lambda plan: MergeDialog(context, parent, paths[0], plan).open(),
        title=tr("Comparing"),
    )


class MergeDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget, path: Path, plan: Plan) -> None:
        super().__init__(parent, tr("Merge a colleague's work"))
        self._context, self._parent, self._path = context, parent, path
        self.summary = text_label(wrap=True)
        self.complete = QCheckBox(tr("They also checked the texts that have no spans"))
        self.complete.setVisible(plan.bare > 0)
        self.complete.toggled.connect(self._compare_again)
        self.agreement = AgreementPanel(context)
        promise = tr("None of your spans is changed or removed, and Undo takes the merge back.")
        layout = column(
            *(text_label(plan.name, "title", wrap=True), self.summary, self.complete),
            *(self.agreement, text_label(promise, wrap=True)),
            self.buttons(tr("Merge"), self._merge),
            margin=20,
            spacing=12,
        )
        layout.setStretchFactor(self.agreement, 1)
        self.setLayout(layout)
        self.resize(720, 620 if plan.agreement.sentences else 0)
        self.finished.connect(lambda: context.jobs.cancel(_COMPARE))
        self._show(plan)

    def _show(self, plan: Plan) -> None:
        self._plan = plan
        self.summary.setText("\n".join(map(said, plan.summary())))
        self.agreement.show_agreement(plan.agreement)
        self.ok.setEnabled(True)

    def _compare_again(self, complete: bool) -> None:
        bench, path = self._context.bench, self._path
        self.ok.setEnabled(False)
        self._context.jobs.start(
            _COMPARE,
            lambda progress: plan_merge(bench, path, complete=complete, progress=progress),
            self._show,
            title=tr("Comparing"),
        )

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

"""Giving work to colleagues: one copy, or a share of the documents for each."""

import re
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QLineEdit, QSpinBox, QWidget

from kinner.app.teamwork.dealing import (
    SUFFIX,
    Hand,
    Size,
    copy_for_colleague,
    deal_out,
    document_sizes,
    plan_deal,
)
from kinner.core.messages import UserError
from kinner.core.teamwork.dealing import USUAL_OVERLAP
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import said, tr
from kinner.gui.common.widgets import Dialog, card, column, confirm, fill_table, form, text_label
from kinner.gui.teamwork.agreement import even_table

_JOB = "hand out"
_SEPARATORS = re.compile("[,;，；、\n]")


def save_copy(context: Context, parent: QWidget) -> None:
    path = context.project.path
    proposed = path.with_stem(tr("{name} for a colleague", name=path.stem))
    name, _ = QFileDialog.getSaveFileName(
        parent,
        tr("Save a copy for a colleague"),
        str(proposed),
        tr("Kinner projects") + f" (*{SUFFIX})",
        options=QFileDialog.Option.DontConfirmOverwrite,  # a project is never overwritten
    )
    if name:
        context.jobs.start(
            _JOB,
            partial(copy_for_colleague, context.project, Path(name)),
            lambda out: context.notice.emit(tr("Saved the copy as {path}", path=str(out))),
            title=tr("Writing the copy"),
        )


def offer_deal(context: Context, parent: QWidget) -> None:
    context.jobs.start(
        _JOB,
        lambda _: document_sizes(context.project),
        lambda sizes: DealDialog(context, parent, sizes).open(),
        title=tr("Counting the documents"),
    )


class DealDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget, sizes: dict[int, Size]) -> None:
        super().__init__(parent, tr("Deal out documents"))
        self._context, self._parent, self._sizes = context, parent, sizes
        self._hands: list[Hand] = []
        self.names = QLineEdit(placeholderText=tr("Their names, with commas between"))
        self.overlap = QSpinBox(maximum=100, singleStep=5, suffix="%", value=USUAL_OVERLAP)
        headers = (tr("Colleague"), tr("Own documents"), tr("For everyone"), tr("Sentences to do"))
        self.table = even_table(tr("Deal out documents"), headers)
        self.problem = text_label(role="warning", wrap=True)
        what = tr(
            "Each person gets one file with a share of the unfinished documents, and your labels "
            "with their guidelines. The documents for everyone come without your spans, so that "
            "you can see how far people agree."
        )
        layout = column(
            text_label(what, wrap=True),
            form({tr("People"): self.names, tr("For everyone"): self.overlap}),
            *(card(self.table, margin=6), self.problem),
            self.buttons(tr("Choose a folder and write the files…"), self._write),
            margin=20,
            spacing=12,
        )
        self.setLayout(layout)
        self.resize(620, 460)
        self.names.textChanged.connect(self._plan)
        self.overlap.valueChanged.connect(self._plan)
        self._plan()

    def _plan(self) -> None:
        names, self._hands, problem = _SEPARATORS.split(self.names.text()), [], ""
        try:
            self._hands = plan_deal(self._sizes, names, self.overlap.value())
        except UserError as error:
            problem = said(error.message) if self.names.text().strip() else ""
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))
        self.ok.setEnabled(bool(self._hands))
        fill_table(
            self.table,
            [
                (person, f"{len(own):,}", f"{len(common):,}", f"{sentences:,}")
                for person, own, common, sentences in self._hands
            ],
        )

    def _write(self) -> None:
        project, title = self._context.project, tr("A folder for their files")
        if folder := QFileDialog.getExistingDirectory(self, title, str(project.path.parent)):
            work = partial(deal_out, project, Path(folder), self._hands)
            self.ok.setEnabled(False)
            self.start(
                self._context.jobs, _JOB, work, self._written, self._failed, tr("Dealing out")
            )

    def _failed(self, error: Exception) -> None:
        self.ok.setEnabled(True)
        self._context.jobs.failed.emit(error)

    def _written(self, paths: list[Path]) -> None:
        self.accept()
        text = tr(
            "The files are in {folder}. Send each person theirs. When they come back, choose "
            "them all at once under File > Merge a colleague's work.",
            folder=str(paths[0].parent),
        )
        show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(paths[0].parent))
        confirm(self._parent, text, tr("Show the folder"), show, cancel=tr("Close"))

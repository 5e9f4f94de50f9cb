"""Importing files, after a look at how they are read."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QSizePolicy, QTableWidgetItem, QTabWidget, QWidget

from kinner.app.files.import_preview import Preview, preview_files
from kinner.app.files.label_names import proposed_names
from kinner.app.jobs.problems import explain
from kinner.core.formats.options import BadRecord
from kinner.core.messages import UserError
from kinner.gui.canvas.view import SentenceView
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import said, tr
from kinner.gui.common.label_mapping import LabelMapping
from kinner.gui.common.widgets import Dialog, card, column, table, text_label, tooltip
from kinner.gui.files.choices import ReadingChoices, ReviewChoices
from kinner.gui.files.running import Request, job_name, start_import
from kinner.storage.annotations.labels import COLORS

_TYPING_MS = 200
_NAMED_LABELS = 8


class ImportDialog(Dialog):
    def __init__(
        self, context: Context, parent: QWidget, paths: Sequence[Path], *, general: bool
    ) -> None:
        super().__init__(parent, tr("Import a general corpus") if general else tr("Import"))
        self._context, self._parent, self._paths, self._general = context, parent, paths, general
        self._job = job_name("preview")
        self.reading, self.filter = ReadingChoices(general=general), ReviewChoices()
        self.filter.setVisible(not general)
        self.view = SentenceView(tr("Preview"), point_size=11.0)
        self.view.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.dropped = table(tr("Left out"), [tr("Why"), tr("Text")])
        self.tabs = QTabWidget()
        self.tabs.addTab(self.view, tr("Preview"))
        self.tabs.addTab(self.dropped, tr("Left out"))
        self.tabs.setTabVisible(1, False)
        self.summary = text_label(role="muted", wrap=True)
        self.warning = text_label(role="warning", wrap=True)
        self.warning.hide()
        self.label_names = LabelMapping()
        self._chosen_names: dict[str, str] = {}
        shown = card(self.tabs, margin=4)
        layout = column(
            *(self._heading(), self.reading, self.filter, shown),
            column(self.summary, self.warning, spacing=4),
            self.label_names,
            self.buttons(tr("Import"), self._import),
            margin=20,
            spacing=14,
        )
        layout.setStretchFactor(shown, 1)
        self.setLayout(layout)
        self.resize(760, 680)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._pause.timeout.connect(self._look)
        self.finished.connect(self._pause.stop)
        self.reading.changed.connect(self._outdated)
        self.filter.changed.connect(self._outdated)
        self.label_names.changed.connect(
            lambda: self._chosen_names.update(self.label_names.mapping())
        )
        self._look()

    def _heading(self) -> QWidget:
        name = self._paths[0].name
        if more := len(self._paths) - 1:
            name = tr("{name} and {count:,} more", name=name, count=more)
        title = text_label(name, "title")
        title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        purpose = tr("Nothing is added until you press Import, and Undo takes it back.")
        if self._general:
            purpose = tr("Kinner borrows labelled sentences from it that are like your own.")
        heading = QWidget()
        heading.setLayout(column(title, text_label(purpose, "muted", wrap=True), spacing=2))
        return heading

    def _outdated(self) -> None:
        self._context.jobs.cancel(self._job)
        self.ok.setEnabled(False)
        self._pause.start()

    def _look(self) -> None:
        self.ok.setEnabled(False)
        self.summary.setText(tr("Reading…"))
        self._warn([])
        bench, paths, options = self._context.bench, self._paths, self.reading.options()
        try:
            reviews = self.filter.reviews()
        except UserError as error:
            self._refuse(error)
            return
        self.start(
            self._context.jobs,
            self._job,
            lambda progress: preview_files(bench, paths, options, reviews, progress),
            self._show,
            self._refuse,
        )

    def _refuse(self, error: Exception) -> None:
        self.summary.clear()
        self._warn([said(explain(error))])

    def _warn(self, lines: list[str]) -> None:
        self.warning.setText("\n".join(lines))
        self.warning.setVisible(bool(lines))
        self.summary.setVisible(bool(self.summary.text()))

    def _show(self, preview: Preview) -> None:
        self.reading.follow(preview, bad_record=self._may_skip(preview.error))
        own = {} if self._general else self._context.label_colors
        free = cycle([color for color in COLORS if color not in own.values()] or COLORS)
        theirs = list(preview.labels + preview.suggested)
        proposed = {
            name: self._chosen_names.get(name, label)
            for name, label in proposed_names(theirs, list(own)).items()
        }
        self.label_names.offer(proposed, list(own))
        colors = {name: own.get(name) or next(free) for name in theirs}
        self.view.captions = lambda index: preview.captions.get(index, "")
        self.view.show_sentences(preview.sentences, colors)
        self._show_dropped(preview)
        self.summary.setText("" if preview.error else _summary(preview))
        problems = [preview.problem] if preview.problem else preview.report.messages()[:3]
        lines = [said(it) for it in problems]
        if self._general and preview.whole and preview.kept and not preview.labels:
            lines.append(
                tr(
                    "It has no labels to borrow. Its sentences still help the basic model to learn "
                    "its character vectors."
                )
            )
        self._warn(lines)
        self.ok.setEnabled(not preview.error and bool(preview.kept or not preview.whole))

    def _may_skip(self, error: UserError | None) -> bool:
        """A record can be skipped, and so can one file of several."""
        several = len(self._paths) > 1 or self._paths[0].is_dir()
        return isinstance(error, BadRecord) or bool(error and several)

    def _show_dropped(self, preview: Preview) -> None:
        self.tabs.setTabVisible(1, self.filter.wanted.isChecked())
        self.tabs.setTabText(1, tr("Left out ({count:,})", count=len(preview.dropped)))
        self.dropped.setRowCount(len(preview.dropped))
        for at, (reason, text) in enumerate(preview.dropped):
            review = QTableWidgetItem(" ".join(text.split()))
            review.setToolTip(tooltip(text))
            self.dropped.setItem(at, 0, QTableWidgetItem(said(reason.message)))
            self.dropped.setItem(at, 1, review)
        self.dropped.setColumnWidth(0, 190)

    def _import(self) -> None:
        options = replace(self.reading.options(), complete=self.reading.completeness())
        renamed = {name: it for name, it in self.label_names.mapping().items() if it != name}
        options = replace(options, label_names=renamed)
        request = Request(self._paths, self._general, options, self.filter.reviews())
        self.accept()
        start_import(self._context, self._parent, request)


def _summary(preview: Preview) -> str:
    if preview.whole:
        text = tr("Documents to import: {count:,}.", count=preview.kept)
    else:
        text = tr(
            "Only the first {count:,} records were read for this preview.", count=preview.read
        )
    named = [f"{name} {count:,}" for name, count in preview.labels.most_common(_NAMED_LABELS)]
    if len(preview.labels) > _NAMED_LABELS:
        named.append("…")
    parts = [text]
    if preview.suggested:
        parts.append(tr("Suggestions to review: {count:,}.", count=preview.suggested.total()))
    if named:
        parts.append(tr("Spans: {counts}", counts=" · ".join(named)))
    return " ".join(parts)

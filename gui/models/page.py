"""The Models page: every run with its scores, the confusion matrix and the learning curve."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QDateTime
from PySide6.QtWidgets import (
    QButtonGroup,
    QHeaderView,
    QStackedWidget,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from kinner.app.training import remarks, scoring
from kinner.core.scoring.estimate import Measures, too_little_to_score
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import said, tr
from kinner.gui.common.page import Page
from kinner.gui.common.widgets import (
    button,
    card,
    column,
    empty_state,
    row,
    table,
    text_label,
    tooltip,
)
from kinner.gui.help.links import term_link
from kinner.gui.models.compare import ComparePanel
from kinner.gui.models.confusion import ConfusionMatrix
from kinner.gui.models.curve import CurvePanel
from kinner.gui.models.retrain_bar import SCORE, pipeline_for
from kinner.gui.models.summary import Summary
from kinner.gui.models.wording import basis, bounds, points
from kinner.storage.annotations.relation_types import list_relation_types
from kinner.storage.models.runs import Run, current_run, list_runs, pin_run
from kinner.storage.project import Change, Topic

Cell = tuple[str, str]  # text and tooltip
_RELATION_COLUMN = 6


class ModelsPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._runs: list[Run] = []
        self._current: Run | None = None
        measures = (tr("Precision"), tr("Recall"), "F1")
        facts = (tr("Run"), tr("Trained"), tr("Recipe"), tr("Sentences"), tr("Time"))
        self.runs = _fitted(table(tr("Runs"), (*facts, "F1", tr("Relation F1"), "")))
        self.by_label = _fitted(table(tr("Scores by label"), (tr("Label"), *measures, tr("Spans"))))
        self.matrix = ConfusionMatrix(context)
        self.curve, self.summary = CurvePanel(context), Summary(context)
        self.use = button(tr("Use this model"), self._use, "flat", "check")
        self.pin = button(tr("Pin"), self._pin, "flat", "pin")
        self.pin.setToolTip(tr("Only the last few models are kept, and those that you pin."))
        self.rescore = button(tr("Score again"), self._score, "flat", "retrain")
        self.basis, self.matrix_note = text_label("", "muted", wrap=True), text_label("", "muted")
        self.relations_note = text_label("", "muted", wrap=True)
        self._body = QStackedWidget()
        for view in (self._nothing(), self._overview(), ComparePanel(context)):
            self._body.addWidget(view)
        self.tabs = [button(it, self._switch, "tab") for it in (tr("Runs"), tr("Compare models"))]
        group = QButtonGroup(self)
        for tab in self.tabs:
            tab.setCheckable(True)
            group.addButton(tab)
        self.tabs[0].setChecked(True)
        terms = term_link(tr("Terms explained"), "precision-and-recall")
        self.setLayout(column(row(*self.tabs, None, terms, spacing=4), self._body, margin=10))
        self.setFocusProxy(self.runs)
        self.runs.itemSelectionChanged.connect(self._show_run)
        context.jobs.changed.connect(self._enable)
        self.curve.drawn.connect(lambda: self.summary.show_run(self._current))

    @property
    def selected(self) -> Run | None:
        rows = self.runs.selectionModel().selectedRows()
        return self._runs[rows[0].row()] if rows and rows[0].row() < len(self._runs) else None

    def refresh(self, change: Change | None) -> None:
        if change and not change.touches(
            Topic.RUNS, Topic.LABELS, Topic.SPANS, Topic.RELATION_TYPES
        ):
            return
        before, known = self.selected, len(self._runs)
        self._runs = list_runs(self.context.project)
        self._current = current_run(self.context.project)
        self.summary.show_run(self._current)
        wanted = before if before and known == len(self._runs) else self._current
        _fill(self.runs, [self._cells(run) for run in self._runs])
        related = any(run.details.relations for run in self._runs)
        self.runs.setColumnHidden(_RELATION_COLUMN, not related)
        ids = [run.id for run in self._runs]
        self.runs.selectRow(ids.index(wanted.id) if wanted and wanted.id in ids else 0)
        self._show_run()
        self._switch()

    def _nothing(self) -> QWidget:
        retrain = button(tr("Retrain"), lambda: self.context.command_wanted.emit("retrain"))
        advice = tr(
            "Label some sentences and retrain. Each run and its scores will be listed here."
        )
        return empty_state("models", tr("No model yet"), advice, retrain)

    def _overview(self) -> QWidget:
        actions = row(text_label(tr("Runs"), "heading"), None, self.rescore, self.pin, self.use)
        heading = text_label(tr("Scores by label"), "heading")
        labels = card(heading, self.basis, self.by_label, self.relations_note)
        matrix = card(text_label(tr("Confusion matrix"), "heading"), self.matrix_note, self.matrix)
        top, bottom = row(card(actions, self.runs), self.curve), row(labels, matrix)
        whole = column(top, bottom)
        for layout, shares in ((top, (13, 7)), (bottom, (7, 13)), (whole, (2, 3))):
            for index, share in enumerate(shares):
                layout.setStretch(index, share)
        view = QWidget()
        whole.insertWidget(0, self.summary)
        view.setLayout(whole)
        return view

    def _switch(self) -> None:
        self._body.setCurrentIndex(2 if self.tabs[1].isChecked() else int(bool(self._runs)))

    def _cells(self, run: Run) -> list[Cell]:
        details, score = run.details, run.details.held_out
        when = QDateTime.fromSecsSinceEpoch(int(run.created))
        recipe = [details.model, tr("encoder") if details.encoder else "word2vec"]
        recipe += [f"K = {details.k}"] * bool(details.k)
        recipe += [tr("The general model")] * details.general_model
        recipe += [tr("self-trained")] * bool(details.unlabelled)
        sizes = tr(
            "{sentences} yours, {borrowed} borrowed, {unlabelled} unlabelled", **vars(details)
        )
        f1 = score.overall.f1 if score else None
        shown, related = points(f1), details.relation_f1
        if score and not score.audited:
            shown = tr("{f1} · cross-validated", f1=shown)
        return [
            (str(run.id), ""),
            (when.toString("yyyy-MM-dd HH:mm"), ""),
            (" · ".join(recipe), " · ".join(filter(None, [*recipe, details.encoder]))),
            (f"{details.sentences:,}", sizes),
            (tr("{train_seconds:.0f} s", **vars(details)), ""),
            (shown, bounds(f1)),
            (points(related), bounds(related)),
            (status := self._status(run), status),
        ]

    def _status(self, run: Run) -> str:
        notes = [tr("In use")] * bool(self._current and run.id == self._current.id)
        if run.details.worse_than:
            loss, other = 100 * run.details.loss, run.details.worse_than
            notes.append(tr("{loss:.0f} below run {other}", loss=loss, other=other))
        notes += [tr("Pinned")] * run.pinned + [tr("Not kept")] * (not run.has_model)
        return " · ".join(notes)

    def _show_run(self) -> None:
        run = self.selected
        score = run.details.held_out if run else None
        rows = []
        if run and score:
            by_id = score.by_label
            named = [(it.name, by_id[it.id]) for it in self.context.labels if it.id in by_id]
            rows = [_measures(*each) for each in [(tr("All labels"), score.overall), *named]]
            self.basis.setText(basis(score, remarks.left_out(run, self.context.labels)))
        elif run and not run.details.scored:
            self.basis.setText(tr("This run has not been scored yet."))
        else:
            self.basis.setText(said(too_little_to_score()))
        _fill(self.by_label, rows + self._show_relations(run))
        self.matrix.show_held_out(scoring.held_out(self.context.project, run) if run else [])
        self.matrix_note.setText(
            tr("Rows are your labels and columns the model's. Click a cell for its sentences.")
            if self.matrix.rowCount()
            else tr("It is shown for scored runs whose model is kept.")
        )
        self._enable()

    def _show_relations(self, run: Run | None) -> list[list[Cell]]:
        """Says how the run stands with relations, and returns their rows of scores."""
        types = list_relation_types(self.context.project)
        notes = list(map(said, remarks.about_relations(run, types))) if run else []
        details = run.details.relations if run else None
        rows = []
        if details and (score := details.held_out):
            named = [(it.name, score.by_label[it.id]) for it in types if it.id in score.by_label]
            rows = [_measures(*each) for each in [(tr("All relations"), score.overall), *named]]
            notes.insert(0, tr("Relations are scored between your own spans."))
        self.relations_note.setText("\n".join(notes))
        self.relations_note.setVisible(bool(notes))
        self.by_label.setHorizontalHeaderItem(
            4, QTableWidgetItem(tr("Count") if rows else tr("Spans"))
        )
        return rows

    def _enable(self) -> None:
        run = self.selected
        kept = bool(run and run.has_model)
        self.use.setEnabled(kept and run != self._current)
        self.pin.setEnabled(kept)
        self.pin.setText(tr("Unpin") if run and run.pinned else tr("Pin"))
        self.rescore.setEnabled(kept and not self.context.jobs.running(SCORE))

    def _use(self) -> None:
        if run := self.selected:
            scoring.use_run(self.context.project, run.id)
            self.context.notice.emit(tr("Run {run} is now in use.", run=run.id))
            self.context.command_wanted.emit("tag_all")

    def _pin(self) -> None:
        if run := self.selected:
            pin_run(self.context.project, run.id, not run.pinned)

    def _score(self) -> None:
        if run := self.selected:
            work = partial(pipeline_for(self.context).score, run)
            self.context.jobs.start(SCORE, work, title=tr("Scoring the model"))


def _measures(name: str, measures: Measures) -> list[Cell]:
    shares = [(points(interval), bounds(interval)) for interval in measures[:3]]
    return [(name, name), *shares, (f"{measures.spans:,}", "")]


def _fitted(view: QTableWidget) -> QTableWidget:
    view.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
    view.verticalHeader().setDefaultSectionSize(view.fontMetrics().height() + 6)
    view.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    return view


def _fill(view: QTableWidget, rows: Sequence[Sequence[Cell]]) -> None:
    view.setRowCount(0)  # filling cells that are on show would measure the columns for each
    view.setRowCount(len(rows))
    for down, cells in enumerate(rows):
        for across, (text, tip) in enumerate(cells):
            item = QTableWidgetItem(text)
            item.setToolTip(tooltip(tip))
            view.setItem(down, across, item)

"""The Entities page: every distinct entity, where it occurs, and the way to the spreadsheet."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QComboBox,
    QHeaderView,
    QLineEdit,
    QSplitter,
    QStackedWidget,
    QTableView,
    QWidget,
)

from kinner.app.entities.reporting import Overview, overview, tag_scope
from kinner.core.entities.counting import EVERYTHING, Identity, Scope, Standing
from kinner.core.entities.selection import ALL, Selection
from kinner.core.entities.wording import caveats, summary
from kinner.gui.common.commands import Command, Menu
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.page import Page
from kinner.gui.common.widgets import (
    button,
    card,
    column,
    empty_state,
    plain_table,
    row,
    text_label,
)
from kinner.gui.entities.contexts import ContextsPanel
from kinner.gui.entities.exporting import export_entities, translated_wording
from kinner.gui.entities.table import ENTITY, FIRST_SEEN, LABEL, MENTIONS, UNCHECKED, EntityTable
from kinner.storage.documents.imports import list_imports
from kinner.storage.project import Change, Topic

_COUNT = "count entities"  # the job's name
_RECOUNT_MS = 1000  # tagging announces every batch
_EDITS = (
    Topic.SPANS,
    Topic.REJECTIONS,
    Topic.SENTENCES,
    Topic.DOCUMENTS,
    Topic.SOURCES,
    Topic.LABELS,
    Topic.OUTSIDE_SUGGESTIONS,
)


class EntitiesPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._chosen: Identity | None = None
        self._chosen_row = 0
        self._recount = QTimer(self, singleShot=True, interval=_RECOUNT_MS)
        self._recount.timeout.connect(self._count_when_free)
        self.model = EntityTable()
        self.table = _table_view(self.model)
        self.contexts = ContextsPanel(context)
        self.search = QLineEdit(placeholderText=tr("Search entities"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search entities"))
        self.label, self.source, self.new, self.suggestions = map(
            _choice, (tr("Label"), tr("Documents"), tr("First seen"), tr("Suggestions"))
        )
        levels = [(tr("Suggestions from {level:.0%}", level=it), it) for it in (0.5, 0.7, 0.9)]
        _fill(
            self.suggestions, [(tr("All suggestions"), 0.0), *levels, (tr("No suggestions"), None)]
        )
        self.totals = text_label(role="muted", wrap=True)
        self.caveats = text_label(role="warning", wrap=True)
        self.finish = button(tr("Finish the tagging"), self._finish, "flat")
        self.export_as_is = button(tr("Export as it is…"), lambda: self._export(False), "flat")
        self.export = button(tr("Export…"), lambda: self._export(True), "primary", "export")
        self.export.setToolTip(tr("Finish the tagging, then write a spreadsheet or a web page"))
        self.tag_folder = button(tr("Tag a folder…"), self._tag_folder, picture="folder")
        self._views = QStackedWidget()
        self._lay_out()
        self.search.textChanged.connect(self._filter)
        self.label.activated.connect(self._filter)
        self.source.activated.connect(lambda: self._choose_documents(self.new))
        self.new.activated.connect(lambda: self._choose_documents(self.source))
        self.suggestions.activated.connect(self._count)
        self.table.horizontalHeader().sectionClicked.connect(self.table.scrollToTop)
        self.model.modelReset.connect(self._keep_choice)
        self.table.selectionModel().currentRowChanged.connect(lambda it: self._choose(it.row()))

    @property
    def scope(self) -> Scope:
        return Scope(self.source.currentData(), min_confidence=self.suggestions.currentData())

    @property
    def selection(self) -> Selection:
        since = next((it for it in self.model.imports if it.id == self.new.currentData()), None)
        return Selection(self.search.text().strip(), self.label.currentData(), since)

    def commands(self) -> list[Command]:
        find = self.search.setFocus
        return [Command("entities_search", Menu.EDIT, tr("Search entities"), find, ("Ctrl+F",))]

    def show_source(self, source_id: int | None) -> None:
        """Show all the entities of one import."""
        self._fill_choices()
        self.source.setCurrentIndex(max(0, self.source.findData(source_id)))
        self.label.setCurrentIndex(0)
        self.new.setCurrentIndex(0)
        self.suggestions.setCurrentIndex(0)
        self.search.clear()
        self._filter()
        self._count()

    def refresh(self, change: Change | None) -> None:
        if change is None or change.touches(*_EDITS):
            self._fill_choices()
            self.model.select(self.selection)
            self._count()
        elif change.touches(Topic.SUGGESTIONS, Topic.RUNS) and not self._recount.isActive():
            self._recount.start()

    def _lay_out(self) -> None:
        split = QSplitter(childrenCollapsible=False, handleWidth=12)
        split.addWidget(card(self.table, margin=6))
        split.addWidget(self.contexts)
        split.setSizes([760, 520])
        self._views.addWidget(split)
        self._views.addWidget(
            empty_state(
                "entities",
                tr("No entities yet"),
                tr("Label some sentences and retrain. Your spans and the model's are listed here."),
                button(tr("Go to Annotate"), lambda: self.context.command_wanted.emit("annotate")),
            )
        )
        top = row(self.search, self.label, self.source, self.new, self.suggestions)
        top.addSpacing(16)
        top.addLayout(row(self.tag_folder, self.export))
        top.setStretchFactor(self.search, 1)
        warning = row(self.caveats, self.finish, self.export_as_is)
        warning.setStretchFactor(self.caveats, 1)
        layout = column(top, warning, self._views, self.totals, margin=12, spacing=10)
        layout.setStretchFactor(self._views, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.table)
        for widget in (self.caveats, self.finish, self.export_as_is):
            widget.hide()

    def _fill_choices(self) -> None:
        labels = [(label.name, label.name) for label in self.context.labels]
        _fill(self.label, [(tr("All labels"), None), *labels])
        imports = self.model.imports = list_imports(self.context.project)
        sources = [(it.name, it.id) for it in reversed(imports)]
        _fill(self.source, [(tr("All documents"), None), *sources])
        later = [(tr("New since {name}", name=name), id_) for name, id_ in sources[:-1]]
        _fill(self.new, [(tr("Old and new"), None), *later])
        self.new.setVisible(bool(later))
        self.table.setColumnHidden(FIRST_SEEN, not later)
        self.export.setEnabled(bool(sources))

    def _choose_documents(self, other: QComboBox) -> None:
        """What is new shows only against all documents, so each of the two resets the other."""
        other.setCurrentIndex(0)
        self._filter()
        self._count()

    def _count_when_free(self) -> None:
        if self.context.jobs.running(_COUNT):
            self._recount.start()
        else:
            self._count()

    def _count(self) -> None:
        project, scope = self.context.project, self.scope
        self._recount.stop()
        if not self.model.entities:
            self.totals.setText(tr("Counting the entities…"))
        self.context.jobs.start(_COUNT, lambda it: overview(project, scope, it), self._show)

    def _show(self, found: Overview) -> None:
        entities, words = found.entities, translated_wording()
        place = self.table.verticalScrollBar().value()
        self.model.set_entities(entities, self.context.label_colors)
        self.table.verticalScrollBar().setValue(place)
        in_bulk = any(entity.counts[Standing.UNCHECKED] for entity in entities)
        self.table.setColumnHidden(UNCHECKED, not in_bulk)
        self._views.setCurrentIndex(0 if entities else 1)
        mentions = sum(entity.total for entity in entities)
        self._recount.setInterval(max(_RECOUNT_MS, mentions // 20))  # so that tagging gets its turn
        counts = tr(
            "{count:,} entities in {total:,} mentions.", count=len(entities), total=mentions
        )
        self.totals.setText(f"{counts} {summary(found.coverage, words)}")
        warnings = caveats(found.coverage, self.scope, found.unlearned, words)
        self.caveats.setText(" ".join(warnings))
        self.caveats.setVisible(bool(warnings))
        can_finish = found.has_model and self.scope.min_confidence is not None
        for offer in (self.finish, self.export_as_is):
            offer.setVisible(can_finish and found.coverage.untagged > 0)

    def _filter(self) -> None:
        self._chosen_row = 0
        self.model.select(self.selection)

    def _keep_choice(self) -> None:
        """When an edit takes the chosen row away, the one that moves into its place is next."""
        rows, place = enumerate(self.model.rows), min(self._chosen_row, len(self.model.rows) - 1)
        number = next((i for i, it in rows if it.identity == self._chosen), place)
        if self.model.rows:
            self.table.selectRow(number)
        else:
            self.contexts.show_entity(None, self.scope)

    def _choose(self, number: int) -> None:
        if number >= 0:
            entity = self.model.rows[number]
            self._chosen, self._chosen_row = entity.identity, number
            self.contexts.show_entity(entity, self.scope)

    def _finish(self) -> None:
        bench, scope = self.context.bench, self.scope
        self.context.jobs.start(
            "finish tagging",
            lambda progress: tag_scope(bench, scope, progress),
            lambda _: self._count(),
            title=tr("Tagging"),
        )

    def _export(self, finish: bool) -> None:
        export_entities(self.context, self, self.scope, self.selection, finish=finish)

    def _tag_folder(self) -> None:
        self.context.command_wanted.emit("tag_folder")


def visible_choice(window: QWidget) -> tuple[Scope, Selection]:
    """An export follows the page's filters only while the user can see them."""
    pages = window.findChildren(EntitiesPage)
    return next(((it.scope, it.selection) for it in pages if it.isVisible()), (EVERYTHING, ALL))


def _table_view(model: EntityTable) -> QTableView:
    view = plain_table(QTableView(), tr("Entities"))
    view.setModel(model)
    view.setSelectionMode(QTableView.SelectionMode.SingleSelection)
    view.verticalHeader().setDefaultSectionSize(view.fontMetrics().height() + 14)
    header = view.horizontalHeader()
    header.setStretchLastSection(False)
    for section in range(model.columnCount()):
        header.resizeSection(
            section, 120 if section in (LABEL, FIRST_SEEN) else header.sectionSizeHint(section) + 18
        )
    header.setSectionResizeMode(ENTITY, QHeaderView.ResizeMode.Stretch)
    header.setSortIndicator(MENTIONS, Qt.SortOrder.DescendingOrder)
    view.setSortingEnabled(True)
    return view


def _choice(name: str) -> QComboBox:
    box = QComboBox(minimumContentsLength=14)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setAccessibleName(name)
    return box


def _fill(box: QComboBox, items: Iterable[tuple[str, Any]]) -> None:
    """What was chosen stays chosen if it is still there."""
    chosen = box.currentData()
    box.clear()
    for text, value in items:
        box.addItem(text, value)
    box.setCurrentIndex(0 if chosen is None else max(0, box.findData(chosen)))

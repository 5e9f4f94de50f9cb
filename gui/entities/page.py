"""The Entities page: every distinct entity, where it occurs, and the way to the spreadsheet."""

from operator import attrgetter

from PySide6.QtCore import QItemSelectionModel, QTimer
from PySide6.QtWidgets import QMenu, QSplitter, QStackedWidget, QWidget

from kinner.app.entities.live_count import EDITS, LiveCount, Overview
from kinner.app.entities.reporting import tag_scope
from kinner.core.entities.counting import EVERYTHING, Entity, Scope
from kinner.core.entities.selection import ALL, Selection
from kinner.core.entities.wording import caveats, summary
from kinner.gui.common.commands import Command, Menu
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.page import Page
from kinner.gui.common.widgets import button, card, column, empty_state, row, text_label
from kinner.gui.entities.aliases import find_aliases
from kinner.gui.entities.contexts import ContextsPanel
from kinner.gui.entities.date_question import DateQuestionStrip, fill_date_menu
from kinner.gui.entities.dialogs import BannedDialog
from kinner.gui.entities.exporting import export_entities, translated_wording
from kinner.gui.entities.filters import EntityFilters
from kinner.gui.entities.register_import import choose_register
from kinner.gui.entities.table import (
    FIRST_SEEN,
    OUTSIDE_ID,
    UNCHECKED,
    EntityTable,
    EntityTableView,
)
from kinner.storage.documents.imports import list_imports
from kinner.storage.project import Change, Topic

_COUNT = "count entities"  # the job's name
_RECOUNT_MS = 1000  # tagging announces every batch


class EntitiesPage(Page):
    def __init__(self, context: Context) -> None:
        count = LiveCount(context.project)
        context.changed.connect(count.note)  # first, so that it hears before the page does
        super().__init__(context)
        self.count = count
        self.counted: Overview | None = None
        self._chosen: list[Entity] = []
        self._chosen_row = 0
        self._recount = QTimer(self, singleShot=True, interval=_RECOUNT_MS)
        self._recount.timeout.connect(self._count_when_free)
        self.model = EntityTable()
        self.table = EntityTableView(self.model)
        self.contexts = ContextsPanel(context, self.count)
        self.filters = EntityFilters(self)
        self.dates = DateQuestionStrip(context.project)
        self.more_menu = QMenu(self)
        self.date_menu = QMenu(tr("Day and month in dates"), self)
        self.aliases = button(tr("Find aliases…"), self._find_aliases, picture="spark")
        self.aliases.setToolTip(tr("Go through the names that may mean the same entity"))
        self.merge = button(tr("Merge the chosen rows"), self.contexts.edits.merge, "primary")
        self.totals = text_label(role="muted", wrap=True)
        self.caveats = text_label(role="warning", wrap=True)
        self.finish = button(tr("Finish the tagging"), self._finish, "flat")
        self.export_as_is = button(tr("Export as it is…"), lambda: self._export(False), "flat")
        self.export = button(tr("Export…"), lambda: self._export(True), "primary", "export")
        self.export.setToolTip(tr("Finish the tagging, then write a spreadsheet or a web page"))
        self.tag_folder = button(tr("Tag a folder…"), self._tag_folder, picture="folder")
        self._views = QStackedWidget()
        self._lay_out()
        edits = self.contexts.edits
        self.table.keys = {
            "A": edits.accept.click,
            "X": edits.reject.click,
            "Shift+X": edits.never_suggest,
            "M": edits.merge,
            "F2": edits.describe,
        }
        self.filters.selection_changed.connect(self._filter)
        self.filters.scope_changed.connect(self._start_over)
        self.contexts.entity_wanted.connect(self._go_to)
        self.model.modelReset.connect(self._keep_choice)
        self.table.selectionModel().selectionChanged.connect(self._choose)

    def commands(self) -> list[Command]:
        find, menu = self.filters.search.setFocus, Menu.EDIT
        return [
            Command("entities_search", menu, tr("Search entities"), find, ("Ctrl+F",)),
            Command("find_aliases", menu, tr("Find aliases…"), self._find_aliases),
            *self._rarer_commands(),
        ]

    def show_source(self, source_id: int | None) -> None:
        """Show all the entities of one import."""
        self._fill_choices()
        self.filters.source.setCurrentIndex(max(0, self.filters.source.findData(source_id)))
        self.filters.suggestions.setCurrentIndex(0)
        self.filters.clear_selection()
        self._start_over()

    def refresh(self, change: Change | None) -> None:
        if change is None or change.touches(Topic.LABELS, Topic.SOURCES, Topic.DOCUMENTS):
            self._fill_choices()
        if change is None or change.touches(*EDITS):
            self._count()
        elif change.touches(Topic.SUGGESTIONS, Topic.RUNS) and not self._recount.isActive():
            self._recount.start()

    def _rarer_commands(self) -> list[Command]:
        def register() -> None:
            usual = self._chosen[0].label if self._chosen else None
            choose_register(self.context, self, self.filters.selection.label or usual)

        def banned() -> None:
            BannedDialog(self, self.context.project).open()

        return [
            Command("import_register", Menu.FILE, tr("Import your register…"), register),
            Command("banned_names", Menu.EDIT, tr("Names that are never suggested…"), banned),
        ]

    def _lay_out(self) -> None:
        split = QSplitter(childrenCollapsible=False, handleWidth=12)
        rarer, menu = button(tr("More"), lambda: None, "flat"), self.more_menu
        rarer.setMenu(menu)
        for command in self._rarer_commands():
            menu.addAction(command.title, command)
        menu.addMenu(self.date_menu)
        menu.aboutToShow.connect(self._offer_dates)
        filters = self.filters
        tools = row(self.aliases, self.merge, None, filters.listed, rarer, margin=4)
        split.addWidget(card(self.table, tools, margin=6))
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
        top = row(filters.search, filters.label, filters.source, filters.new, filters.suggestions)
        top.addSpacing(16)
        top.addLayout(row(self.tag_folder, self.export))
        top.setStretchFactor(filters.search, 1)
        warning = row(self.caveats, self.finish, self.export_as_is)
        warning.setStretchFactor(self.caveats, 1)
        layout = column(top, warning, self.dates, self._views, self.totals, margin=12, spacing=10)
        layout.setStretchFactor(self._views, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.table)
        for widget in (self.caveats, self.finish, self.export_as_is, self.merge):
            widget.hide()

    def _offer_dates(self) -> None:
        ambiguous = self.counted.facts.ambiguous if self.counted else []
        fill_date_menu(self.date_menu, self.context.project, ambiguous)

    def _fill_choices(self) -> None:
        imports = self.model.imports = list_imports(self.context.project)
        self.filters.offer(self.context.label_colors, imports)
        self.export.setEnabled(bool(imports))

    def _start_over(self) -> None:
        """In other documents the chosen row may be far down, so the first one is chosen."""
        self._chosen, self._chosen_row = [], 0
        self.table.scrollToTop()
        self._count()

    def _count_when_free(self) -> None:
        if self.context.jobs.running(_COUNT):
            self._recount.start()
        else:
            self._count()

    def _count(self) -> None:
        """Until the table has rows, it gets those of the first documents at once."""
        count, scope, glimpse = self.count, self.filters.scope, self.counted is None
        self._recount.stop()
        if not self.model.entities:
            self.totals.setText(tr("Counting the entities…"))
        self.context.jobs.start(
            _COUNT, lambda it: count.overview(scope, it, glimpse=glimpse), self._show
        )

    def _show(self, found: Overview) -> None:
        entities, table, self.counted = found.entities, self.table, found
        self.filters.follow(found)
        self.dates.ask(found.facts.questions)
        place = table.verticalScrollBar().value()
        self.model.set_entities(entities, self.context.label_colors, self.filters.selection)
        table.verticalScrollBar().setValue(place)
        table.setColumnHidden(UNCHECKED, not found.count.has_unchecked)
        table.setColumnHidden(FIRST_SEEN, self.filters.new.isHidden())
        table.setColumnHidden(OUTSIDE_ID, self.filters.listed.isHidden())
        self.contexts.edits.setEnabled(found.coverage is not None)
        if found.coverage is None:
            self.totals.setText(tr("Counting the entities…"))
            self._count()
            return
        self._views.setCurrentIndex(0 if entities else 1)
        scope, words = self.filters.scope, translated_wording()
        self._show_totals()
        warnings = caveats(found.coverage, scope, found.unlearned, words)
        self.caveats.setText(" ".join(warnings))
        self.caveats.setVisible(bool(warnings))
        can_finish = found.has_model and scope.min_confidence is not None
        for offer in (self.finish, self.export_as_is):
            offer.setVisible(can_finish and found.coverage.untagged > 0)

    def _show_totals(self) -> None:
        if self.counted and self.counted.coverage:
            rows, covered = self.model.rows, summary(self.counted.coverage, translated_wording())
            total = sum(map(attrgetter("total"), rows))
            counts = tr("{count:,} entities in {total:,} mentions.", count=len(rows), total=total)
            self.totals.setText(f"{counts} {covered}")

    def _filter(self) -> None:
        self._chosen_row = 0
        self.model.select(self.filters.selection)
        self._show_totals()

    def _keep_choice(self) -> None:
        """When an edit takes the chosen row away, the one that moves into its place is next."""
        rows = self.model.rows
        now = self.counted.find(self._chosen[0]) if self.counted and self._chosen else None
        place = min(self._chosen_row, len(rows) - 1)
        if rows:
            self._select(next((at for at, it in enumerate(rows) if it is now), place))
        else:
            self._choose()

    def _select(self, number: int) -> None:
        flags = QItemSelectionModel.SelectionFlag
        index = self.model.index(number, 0)
        self.table.selectionModel().setCurrentIndex(index, flags.ClearAndSelect | flags.Rows)

    def _choose(self) -> None:
        numbers = self.table.chosen_rows()
        chosen = [self.model.rows[it] for it in numbers]
        if numbers:
            self._chosen, self._chosen_row = chosen, min(numbers)
        self.merge.setVisible(len(chosen) > 1)
        self.contexts.show_entities(chosen, self.counted, self.filters.scope)

    def _go_to(self, entity: Entity) -> None:
        self._chosen = [entity]
        if self.filters.selection.of([entity]):
            self._keep_choice()
        else:
            self.filters.clear_selection()

    def _find_aliases(self) -> None:
        find_aliases(self.context, self, self.count, self.filters.scope, self.filters.selection)

    def _finish(self) -> None:
        bench, scope = self.context.bench, self.filters.scope
        self.context.jobs.start(
            "finish tagging",
            lambda progress: tag_scope(bench, scope, progress),
            lambda _: self._count(),
            title=tr("Tagging"),
        )

    def _export(self, finish: bool) -> None:
        export_entities(
            self.context, self, self.filters.scope, self.filters.selection, finish=finish
        )

    def _tag_folder(self) -> None:
        self.context.command_wanted.emit("tag_folder")


def visible_choice(window: QWidget) -> tuple[Scope, Selection]:
    """An export follows the page's filters only while the user can see them."""
    shown = (it.filters for it in window.findChildren(EntitiesPage) if it.isVisible())
    return next(((it.scope, it.selection) for it in shown), (EVERYTHING, ALL))

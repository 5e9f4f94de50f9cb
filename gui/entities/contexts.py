"""All about one entity: its names, when and with whom it occurs, and its sentences."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from html import escape

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QMenu

from kinner.app.entities.live_count import LiveCount, Overview
from kinner.core.entities.counting import Entity, Scope
from kinner.core.entities.facts import sources_of
from kinner.core.entities.selection import sighting
from kinner.core.values import Sentence
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.theme import colors
from kinner.gui.common.widgets import button, column, row, text_label
from kinner.gui.entities.actions import EntityActions
from kinner.gui.entities.chart import MentionChart
from kinner.gui.entities.exporting import export_page
from kinner.gui.entities.mentions import MentionView
from kinner.gui.entities.words import brief, other_names
from kinner.storage.annotations.entities import document_name
from kinner.storage.documents.imports import list_imports

_STEP = 100  # sentences read at a time
_COMPANIONS = 4


class ContextsPanel(QFrame):
    entity_wanted = Signal(object)

    def __init__(self, context: Context, count: LiveCount) -> None:
        super().__init__()
        self._context, self._count = context, count
        self._subject: tuple[Entity, Overview, Scope] | None = None
        self._limit = _STEP
        self._companions: list[Entity] = []
        self.setProperty("role", "card")
        self.title = text_label(role="title", wrap=True)
        self.counts = text_label(role="muted", wrap=True)
        self.near = text_label(role="muted", wrap=True)
        self.near.setTextFormat(Qt.TextFormat.RichText)
        self.chart = MentionChart()
        self.edits = EntityActions(context)
        self.view = MentionView(context)
        self.more = button(tr("Show more"), self._show_more, "flat")
        self.source = text_label(role="muted", wrap=True)
        self.mention, menu = button(tr("This mention"), lambda: None), QMenu(self)
        self.mention.setToolTip(tr("A accepts it and X rejects it. Drag an edge to correct it"))
        self.mention.setMenu(menu)
        self.open = button(tr("Open in Annotate"), self._open)
        self.web_page = button(tr("Save as a web page…"), self._export)
        self.web_page.setToolTip(tr("This sentence's document, with its entities highlighted"))
        top = (self.title, self.counts, self.near, self.chart, self.edits)
        bottom = row(self.mention, self.open, self.web_page, None, self.more)
        self.setLayout(column(*top, self.view, self.source, bottom, margin=14, spacing=6))
        menu.aboutToShow.connect(lambda: self.view.fill_menu(menu))
        self.near.linkActivated.connect(
            lambda at: self.entity_wanted.emit(self._companions[int(at)])
        )
        self.view.current_changed.connect(self._show_source)
        self.view.activated.connect(self._open)
        self.show_entities([], None, Scope())

    def show_entities(
        self, entities: Sequence[Entity], counted: Overview | None, scope: Scope
    ) -> None:
        """The first is shown, and the buttons act on them all."""
        self.edits.show_entities(entities, counted, scope)
        old = self._subject
        if not (old and entities and old[0].identity == entities[0].identity):
            self._limit = _STEP
            self.near.setText("")
        self._subject = (entities[0], counted, scope) if entities and counted else None
        if self._subject:
            self._show(*self._subject)
        else:
            self._clear()
        if len(entities) > 1:
            self.title.setText(
                tr("{name} and {count:,} more", name=self.title.text(), count=len(entities) - 1)
            )
        self._show_source()

    def _clear(self) -> None:
        self._context.jobs.cancel("companions")
        self.view.clear()
        self.title.clear()
        self.counts.setText(tr("Choose an entity to see where it occurs."))
        for part in (self.near, self.chart, self.more):
            part.hide()

    def _show(self, entity: Entity, counted: Overview, scope: Scope) -> None:
        ids = entity.sentence_ids
        self.view.show_entity(entity, counted, scope, ids[: self._limit])
        self.more.setVisible(len(ids) > self._limit)
        self.title.setText(brief([entity.text]))
        self.counts.setText("\n".join(filter(None, self._facts(entity, counted))))
        period, by_day = counted.period, Counter[date]()
        for id_, count in zip(entity.document_ids, entity.per_document, strict=True):
            if (facts := counted.facts.of.get(id_)) and facts.day:
                by_day[facts.day] += count
        self.chart.setVisible(bool(by_day and period))
        if by_day and period:
            self.chart.show_counts(by_day, *period)
        find = self._count.companions
        self._context.jobs.start("companions", lambda _: find(entity, _COMPANIONS), self._show_near)

    def _facts(self, entity: Entity, counted: Overview) -> list[str]:
        head = tr(
            "{label} · mentions: {mentions:,} · documents: {documents:,}",
            label=entity.label,
            mentions=entity.total,
            documents=entity.documents,
        )
        lines = [" · ".join(filter(None, (head, entity.outside_id))), other_names(entity)]
        if entity.first_day != entity.last_day:
            lines.append(
                tr(
                    "First seen on {first}, last on {last}",
                    first=entity.first_day,
                    last=entity.last_day,
                )
            )
        elif entity.documents > 1 and not entity.first_day:
            project = self._context.project
            imports, ends = list_imports(project), (entity.first_document, entity.last_document)
            first, last = (
                sighting(imports, it, document_name(project, it) or f"#{it}") for it in ends
            )
            lines.append(tr("First seen in {first}, last in {last}", first=first, last=last))
        if sources := sources_of(entity.document_ids, counted.facts.of):
            lines.append(tr("Sources: {names}", names=brief(sources)))
        owners = counted.register.owners
        if shared := [it for it in entity.names if len(owners(it, entity.label)) > 1]:
            lines.append(
                tr("{names} can also mean another entity. Check each mention.", names=brief(shared))
            )
        return [*lines, brief([entity.entry.note]) if entity.entry else ""]

    def _show_near(self, found: list[tuple[Entity, int]]) -> None:
        self._companions = [it for it, _ in found]
        style = f"color: {colors().accent}; text-decoration: none"
        links = (
            f'<a href="{at}" style="{style}">{escape(brief([it.text]))}</a>&nbsp;{count:,}'
            for at, (it, count) in enumerate(found)
        )
        self.near.setText(tr("In documents with: {names}", names=" · ".join(links)))
        self.near.setVisible(bool(found))

    def _show_more(self) -> None:
        if self._subject:
            last, self._limit = self._limit, 2 * self._limit
            self._show(*self._subject)
            self.view.set_current(last)

    def _show_source(self) -> None:
        chosen = self.view.current >= 0
        for each in (self.mention, self.open, self.web_page):
            each.setEnabled(chosen)
        name = chosen and document_name(self._context.project, self._sentence().document_id)
        self.source.setText(tr("From {name}", name=name) if name else "")
        self.source.setVisible(bool(name))

    def _sentence(self) -> Sentence:
        return self.view.sentences[self.view.current]

    def _open(self) -> None:
        self._context.sentence_wanted.emit(self._sentence().id)

    def _export(self) -> None:
        export_page(self._context, self, self._sentence().document_id)

"""The sentences in which one entity occurs."""

from PySide6.QtWidgets import QFrame

from kinner.core.entities.counting import Entity, Scope, focused
from kinner.core.entities.selection import sighting
from kinner.core.values import Sentence
from kinner.gui.canvas.view import SentenceView
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import button, column, row, text_label
from kinner.gui.entities.actions import EntityActions
from kinner.gui.entities.exporting import export_page
from kinner.storage.annotations.entities import document_name
from kinner.storage.documents.imports import list_imports
from kinner.storage.documents.loading import read_sentences

_STEP = 100  # sentences read at a time
_TITLE_CHARACTERS = 60
_WORDINGS = 5


class ContextsPanel(QFrame):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._entity: Entity | None = None
        self._scope = Scope()
        self._limit = _STEP
        self.setProperty("role", "card")
        self.title = text_label(role="title", wrap=True)
        self.counts = text_label(role="muted", wrap=True)
        self.edits = EntityActions(context)
        self.view = SentenceView(tr("Contexts"))
        self.more = button(tr("Show more"), self._show_more, "flat")
        self.source = text_label(role="muted", wrap=True)
        self.open = button(tr("Open in Annotate"), self._open)
        self.web_page = button(tr("Save as a web page…"), self._export)
        self.web_page.setToolTip(tr("This sentence's document, with its entities highlighted"))
        bottom = row(self.open, self.web_page, None, self.more)
        self.setLayout(
            column(self.title, self.counts, self.edits, self.view, self.source, bottom, margin=14)
        )
        self.view.current_changed.connect(self._show_source)
        self.view.activated.connect(self._open)
        self._show()

    def show_entity(self, entity: Entity | None, scope: Scope) -> None:
        old = self._entity
        if not (old and entity and old.identity == entity.identity):
            self._limit = _STEP
        self._entity, self._scope = entity, scope
        self._show()

    def _show(self) -> None:
        entity = self._entity
        ids = list(dict.fromkeys(entity.sentence_ids)) if entity else []
        sentences = read_sentences(self._context.project, ids[: self._limit])
        # With only this entity marked, the eye finds it at once.
        wanted = {entity.identity} if entity else set()
        shown = [focused(self._scope.narrowed(it), wanted) for it in sentences]
        self.view.show_sentences(shown, self._context.label_colors)
        if self.view.current < 0:
            self.view.set_current(0)
        self.more.setVisible(len(ids) > self._limit)
        self.title.setText(entity.text[:_TITLE_CHARACTERS] if entity else "")
        hint = tr("Choose an entity to see where it occurs.")
        self.counts.setText(self._facts(entity) if entity else hint)
        self.edits.show_entity(entity, self._scope)
        self._show_source()

    def _facts(self, entity: Entity) -> str:
        project = self._context.project
        imports, ends = list_imports(project), (entity.first_document, entity.last_document)
        first, last = (sighting(imports, it, document_name(project, it) or f"#{it}") for it in ends)
        lines = [
            tr(
                "{label} · mentions: {mentions:,} · documents: {documents:,}",
                label=entity.label,
                mentions=entity.total,
                documents=entity.documents,
            )
        ]
        if entity.documents > 1:
            lines.append(tr("First seen in {first}, last in {last}", first=first, last=last))
        if others := list(entity.wordings)[1 : 1 + _WORDINGS]:
            shown = " / ".join(it[:_TITLE_CHARACTERS] for it in others)
            lines.append(tr("Also written as {wordings}", wordings=shown))
        return "\n".join(lines)

    def _show_more(self) -> None:
        last, self._limit = self._limit, 2 * self._limit
        self._show()
        self.view.set_current(last)

    def _show_source(self) -> None:
        chosen = self.view.current >= 0
        self.open.setEnabled(chosen)
        self.web_page.setEnabled(chosen)
        name = chosen and document_name(self._context.project, self._sentence().document_id)
        self.source.setText(tr("From {name}", name=name) if name else "")

    def _sentence(self) -> Sentence:
        return self.view.sentences[self.view.current]

    def _open(self) -> None:
        self._context.sentence_wanted.emit(self._sentence().id)

    def _export(self) -> None:
        export_page(self._context, self, self._sentence().document_id)

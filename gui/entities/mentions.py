"""An entity's sentences, in which one mention can be accepted, rejected or corrected."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QMenu

from kinner.app.entities import editing, grouping
from kinner.app.entities.live_count import Overview
from kinner.core.entities.counting import Entity, Mention, Scope, Standing, focused, mentions_of
from kinner.core.entities.facts import NO_FACTS
from kinner.core.values import Span, overlap
from kinner.gui.canvas import selecting
from kinner.gui.canvas.block import Mark
from kinner.gui.canvas.editor import SpanCanvas
from kinner.gui.canvas.view import SentenceView
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.entities.dialogs import EntityPicker
from kinner.gui.entities.words import described, menu_text
from kinner.storage.documents.loading import read_sentences

Key = Qt.Key


def show_contexts(
    view: SentenceView,
    context: Context,
    entity: Entity,
    counted: Overview,
    scope: Scope,
    ids: Sequence[int],
) -> None:
    """Some of an entity's sentences. With only this entity marked, the eye finds it at once."""
    sentences, facts = read_sentences(context.project, ids), counted.facts.of
    shown = [focused(scope.narrowed(it), {entity.identity}, counted.register) for it in sentences]

    def caption(index: int) -> str:
        own = view.sentences[index].document_id
        opens = not index or view.sentences[index - 1].document_id != own
        return facts.get(own, NO_FACTS).caption if opens else ""

    view.captions = caption
    view.show_sentences(shown, context.label_colors)


class MentionView(SpanCanvas):
    spare_lanes = 0
    look_ahead = 0.0

    def __init__(self, context: Context) -> None:
        super().__init__(tr("Contexts"))
        self.point_size = self.gutter = 12.0
        self._context = context
        self._subject: tuple[Entity, Overview] | None = None
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._pop_up)
        self.current_changed.connect(lambda: self._select_mention(0))
        self.resized.connect(self.accept)
        self.mark_dismissed.connect(self.reject)

    @property
    def mention(self) -> Mention | None:
        """The selected one, one that the selection touches, or else the sentence's first."""
        found = mentions_of(self.sentence) if self.sentence else []
        if self.mark:
            return next((it for it in found if it.span == self.mark[:3]), None)
        chosen = Span(*(self.selection or (0, 0)), "")
        return min(found, key=lambda it: not overlap(it.span, chosen), default=None)

    def show_entity(
        self, entity: Entity, counted: Overview, scope: Scope, ids: Sequence[int]
    ) -> None:
        """If it is the same entity as before, the view keeps its place."""
        same = self._subject is not None and self._subject[0].identity == entity.identity
        before, place, self._subject = self.sentence, self.current if same else 0, (entity, counted)
        show_contexts(self, self._context, entity, counted, scope, ids)
        if self.current < 0 or not same:
            self.set_current(min(place, len(self.sentences) - 1))
        if self.sentence != before:
            self._select_mention(0)

    def clear(self) -> None:
        self._subject = None
        self.show_sentences([], {})
        self.select(None)

    def accept(self) -> None:
        """The mention as it is, or with the edges of a selection that overlaps it."""
        if mention := self.mention:
            self._change(mention, mention.span.label)

    def reject(self) -> None:
        if mention := self.mention:
            editing.change_mention(self._context.project, mention, None)

    def fill_menu(self, menu: QMenu) -> None:
        """What else can be said of the mention."""
        menu.clear()
        if not (mention := self.mention) or not self._subject:
            return
        (entity, counted), assign = self._subject, partial(grouping.assign, self._context.project)
        menu.addAction(tr("Accept") + "\tA", self.accept).setEnabled(self.can_accept())
        menu.addAction(tr("Reject or delete") + "\tX", self.reject)
        labels = menu.addMenu(tr("Change the label"))
        for name in self._context.label_colors:
            if name != entity.label:
                labels.addAction(menu_text(name), partial(self._change, mention, name))
        labels.setEnabled(not labels.isEmpty())
        menu.addSeparator()
        for entry in counted.register.owners(mention.text, entity.label):
            if entry != entity.entry and (other := counted.find(Entity.of_entry(entry))):
                title = tr("Here it means {name}", name=described(other))
                menu.addAction(menu_text(title), partial(assign, mention, other))

        def pick() -> None:
            picker = EntityPicker(
                self, tr("Here “{name}” means", name=mention.text), entity, counted
            )
            picker.picked.connect(lambda other: assign(mention, other))
            picker.open()

        menu.addAction(tr("Here it means another entity…"), pick)
        menu.addAction(tr("Here it means a new entity"), partial(assign, mention, None))

    def can_accept(self) -> bool:
        mention = self.mention
        if not mention:
            return False
        return mention.standing is not Standing.CHECKED or self._edges(mention) != mention.span[:2]

    def paint_under(self, painter: QPainter, index: int) -> None:
        SentenceView.paint_under(self, painter, index)  # without the ring: nothing is done here

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        SentenceView.mouseDoubleClickEvent(self, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, shifted = event.key(), event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        step = -1 if key in (Key.Key_Left, Key.Key_BracketLeft) else 1
        if key == Key.Key_A:
            self.accept()
        elif key in (Key.Key_X, Key.Key_Delete, Key.Key_Backspace):
            self.reject()
        elif key in (Key.Key_BracketLeft, Key.Key_BracketRight):
            self.move_start(step)
        elif key in (Key.Key_Left, Key.Key_Right) and shifted:
            self.move_caret(selecting.tokens, step, extend=True)
        elif key in (Key.Key_Left, Key.Key_Right):
            self._select_mention(step)
        else:
            super().keyPressEvent(event)

    def _edges(self, mention: Mention) -> tuple[int, int]:
        chosen = Span(*(self.selection or (0, 0)), "")
        return (chosen if overlap(chosen, mention.span) else mention.span)[:2]

    def _change(self, mention: Mention, label: str) -> None:
        editing.change_mention(self._context.project, mention, Span(*self._edges(mention), label))

    def _select_mention(self, step: int) -> None:
        sentence = self.sentence
        marks: list[Mark] = [*sentence.spans, *sentence.suggestions] if sentence else []
        marks.sort(key=lambda it: it[:3])
        at = marks.index(self.mark) + step if step and self.mark in marks else 0
        mark = marks[at % len(marks)] if marks else None
        self.select(mark and (mark.start, mark.end), mark)

    def _pop_up(self, point: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.fill_menu(menu)
        menu.popup(self.viewport().mapToGlobal(point))

"""What each gesture on relations does, and which arcs the canvas shows."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMenu

from kinner.core.messages import Message
from kinner.core.values import Relation, RelationType, Sentence, Span, shifted
from kinner.gui.canvas.arcs import Arc, Decor
from kinner.gui.canvas.labeller import Labeller
from kinner.gui.common.i18n import tr
from kinner.gui.common.preferences import preferences
from kinner.gui.relations.shown import Shown
from kinner.storage.annotations.annotating import Adopted
from kinner.storage.annotations.relating import relate
from kinner.storage.documents.loading import read_sentences
from kinner.storage.project import Change, Topic

_UNSHOWN = {Topic.SETTINGS, Topic.HISTORY, Topic.SUGGESTIONS}
_ALL_ARCS = "all_arcs"


class End(NamedTuple):
    sentence: Sentence
    span: Span  # by offsets in the sentence

    @property
    def placed(self) -> Span:
        return shifted([self.span], self.sentence.start)[0]


class RelationEditor(QObject):
    changed = Signal()

    def __init__(self, labeller: Labeller) -> None:
        super().__init__(labeller)
        self.labeller, self.canvas, self.context = labeller, labeller.canvas, labeller.context
        self.shown = Shown(self.context.project)
        self.chosen: Relation | None = None
        self.source: End | None = None  # of a relation that is being drawn by keyboard
        self.all_arcs = bool(preferences().value(_ALL_ARCS, False, bool))
        self.mouse_down = False  # and so no text may move
        self._opened: int | None = None  # the id of the sentence that has room for its arcs
        self.canvas.decor, self.canvas.stands_out = self._decor, self._stands_out
        self.canvas.selection_changed.connect(self._follow)
        self.canvas.scrolled.connect(self._hide_picker)
        self.context.changed.connect(self._hear)

    @property
    def selected(self) -> End | None:
        sentence, mark = self.canvas.sentence, self.canvas.mark
        return End(sentence, mark) if sentence and isinstance(mark, Span) else None

    @property
    def listed(self) -> list[Relation]:
        return self.shown.relations(self.canvas.sentence) if self.canvas.sentence else []

    def is_suggested(self, relation: Relation | None) -> bool:
        sentence = self.canvas.sentence
        return bool(sentence and relation in self.shown.structure(sentence).suggested)

    def choose(self, relation: Relation | None) -> None:
        self.source = None
        self.canvas.select(None)
        self.chosen = relation
        self._show()

    def step(self, by: int) -> None:
        """Choose the sentence's next relation, or the one before."""
        if listed := self.listed:
            at = listed.index(self.chosen) if self.chosen in listed else min(-by, 0)
            self.choose(listed[(at + by) % len(listed)])

    def toggle_all_arcs(self) -> None:
        self.all_arcs = not self.all_arcs
        preferences().setValue(_ALL_ARCS, self.all_arcs)
        self.canvas.scroll_by(0)

    def link(self) -> None:
        """Begin a relation at the selected span, or end it there. Retype a chosen one."""
        if self.chosen:
            self._offer(self.chosen, old=self.chosen)
        elif not self.selected:
            self.context.notice.emit(tr("Select a span first."))
        elif self.source and self.source.placed != self.selected.placed:
            self.join(self.source, self.selected)
        else:
            self.source = self.selected
            self._follow()

    def join(self, head: End, tail: End) -> None:
        """Ask for the type of a new relation. One of the two is in the current sentence."""
        self.choose(None)
        if head.sentence.document_id != tail.sentence.document_id:
            self.context.notice.emit(tr("A relation must stay within one document."))
        else:
            self._offer(Relation(head.placed, tail.placed, ""))

    def accept(self) -> None:
        if self.chosen:
            self._edit(Message("Accept a suggestion"), self.chosen, None, move_on=True)

    def reject(self) -> None:
        suggested = self.is_suggested(self.chosen)
        title = Message("Reject a suggestion") if suggested else Message("Delete a relation")
        self._edit(title, None, self.chosen, move_on=suggested)

    def reverse(self) -> None:
        if not (old := self.chosen) or not self.shown.types[old.type].directed:
            return
        if self.shown.types[old.type].fits(old.tail.label, old.head.label):
            self._edit(Message("Reverse a relation"), old.reversed(), old)
        else:
            self._offer(old.reversed(), old=old)

    def toggle_done(self, move_on: bool = False) -> None:
        """With `move_on`, it is done in any case."""
        if not (sentence := self.canvas.sentence):
            return
        project, own = self.context.project, sentence.document_id
        if self.shown.is_done(sentence) and not move_on:
            relate(project, Message("Reopen a sentence's relations"), own, reopen=[sentence.id])
            return
        left = list(filter(self.is_suggested, self.listed))
        relate(project, Message("Mark relations done"), own, remove=left, done=[sentence.id])
        if move_on:
            self.labeller.move_by(1)

    def open_arcs(self, *, by_mouse: bool) -> None:
        """Make room for the current sentence's arcs. What was clicked stays under the pointer."""
        canvas = self.canvas
        opened = canvas.sentence.id if canvas.sentence else None
        if opened != self._opened and self.shown.types and canvas.current in canvas.visible():
            before, self._opened = self._cursor_height(), opened
            if by_mouse:
                canvas.scroll_by(self._cursor_height() - before)
            else:
                canvas.set_current(canvas.current)
        self._opened = opened
        self._show()

    def menu(self) -> QMenu:
        menu = QMenu(self.canvas)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return menu

    def pop_up(self, menu: QMenu) -> None:
        """At the cursor, with its first entry ready for Enter."""
        canvas = self.canvas
        box = canvas.block(canvas.current).caret_box(canvas.caret)
        corner = canvas.origin(canvas.current) + box.bottomLeft()
        menu.popup(canvas.viewport().mapToGlobal(corner.toPoint()))
        menu.setActiveAction(menu.actions()[0])

    def _offer(self, pair: Relation, old: Relation | None = None) -> None:
        """The types that fit, then those that fit only the other way round."""
        title = Message("Change a relation") if old else Message("Draw a relation")
        menu, kinds = self.menu(), dict(self.shown.types)

        def draw(ends: Relation, name: str) -> None:
            self._edit(title, ends._replace(type=name), old)

        def define() -> None:
            from kinner.gui.relations.type_editor import TypeEditor

            heads, tails = (frozenset([it.label]) for it in pair[:2])
            kind = RelationType(0, "", heads=heads, tails=tails)
            TypeEditor(self.context, self.canvas, kind, partial(draw, pair)).open()

        for ends, remark in ((pair, ""), (pair.reversed(), "\t" + tr("reversed"))):
            for kind in [it for it in kinds.values() if it.fits(ends.head.label, ends.tail.label)]:
                name = kinds.pop(kind.name).name.replace("&", "&&")
                key = f"&{kind.key}   " if kind.key else ""
                menu.addAction(key + name + remark, partial(draw, ends, kind.name))
        if not menu.isEmpty():
            menu.addSeparator()
        menu.addAction(tr("New relation type…"), define)
        self.pop_up(menu)

    def _edit(
        self, title: Message, new: Relation | None, old: Relation | None, move_on: bool = False
    ) -> None:
        if not (sentence := self.canvas.sentence):
            return
        project, ends = self.context.project, []
        for end in new[:2] if new and (move_on or old) else ():
            for own in read_sentences(project, [self.shown.sentence_of(sentence, end)]):
                if (span := shifted([end], -own.start)[0]) not in own.spans:
                    ends.append(Adopted(own.id, span, own.origins.get(span)))
        add, remove = ([it] if it else [] for it in (new, old))
        relate(project, title, sentence.document_id, add=add, remove=remove, suggested_ends=ends)
        waiting = filter(self.is_suggested, self.listed)
        self.choose(next(waiting, None) if move_on else new if new in self.listed else None)

    def _decor(self, index: int) -> Decor:
        sentence = self.canvas.sentences[index]
        return self.shown.decor(sentence, self.all_arcs or sentence.id == self._opened)

    def _stands_out(self, arc: Arc) -> bool:
        if self.chosen:
            return arc.relation == self.chosen
        return bool(self.selected and self.selected.placed in arc.relation[:2])

    def _follow(self) -> None:
        self.chosen = None
        self._hide_picker()
        if not (self.mouse_down or self.canvas.dragging):
            self.open_arcs(by_mouse=False)

    def _hide_picker(self) -> None:
        if self.source:
            self.labeller.picker.hide()

    def _cursor_height(self) -> float:
        canvas = self.canvas
        box = canvas.block(canvas.current).caret_box(canvas.caret)
        return canvas.origin(canvas.current).y() + box.top()

    def _hear(self, change: Change) -> None:
        if change.tables <= _UNSHOWN:
            return
        self.shown.forget()
        if self.shown.types and change.touches(Topic.SPANS):
            self.labeller.ask_for_suggestions()
        if change.touches(Topic.SPANS, Topic.TEXTS, Topic.DOCUMENTS):
            self.source = None
        if self.chosen and self.chosen not in self.listed:
            self.chosen = None
        if self.canvas.isVisible():
            self.canvas.scroll_by(0)
        self._show()

    def _show(self) -> None:
        self.canvas.viewport().update()
        self.changed.emit()

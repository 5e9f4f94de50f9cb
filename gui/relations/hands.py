"""The mouse and the keys for relations. They go before the canvas's own while they apply."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QLineF, QObject, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from kinner.core.values import Span, overlap
from kinner.gui.canvas.bar import Hint
from kinner.gui.canvas.editor import CHORD
from kinner.gui.common.commands import Command, Menu, key_text
from kinner.gui.common.i18n import tr
from kinner.gui.relations.details import DetailEditor
from kinner.gui.relations.editing import End, RelationEditor

_Key = Qt.Key
_LEAST_DRAG = 6


class Hands(QObject):
    def __init__(self, editor: RelationEditor) -> None:
        super().__init__(editor)
        self._editor, self._canvas, self._details = editor, editor.canvas, DetailEditor(editor)
        self._pressed: tuple[End, QPointF, bool] | None = None  # and whether on its chip
        self._canvas.installEventFilter(self)
        self._canvas.viewport().installEventFilter(self)
        editor.labeller.bar.other_hints = self._hints
        editor.changed.connect(editor.labeller.bar.show_state)

    def commands(self) -> list[Command]:
        editor, details, shown = self._editor, self._details, self._editor.shown

        def on_span() -> bool:
            return editor.selected is not None

        def on_relation() -> bool:
            return editor.chosen is not None

        def related() -> bool:
            return bool(shown.types and editor.canvas.sentence)

        def make(
            name: str, title: str, run: Callable[[], object], keys: str, on: Callable[[], bool]
        ) -> Command:
            within = tr("Relations and attributes")
            return Command(name, Menu.ANNOTATE, title, run, (*keys.split(),), on, submenu=within)

        link = make(
            "relate",
            tr("Draw or retype a relation"),
            editor.link,
            "K",
            lambda: on_span() or on_relation(),
        )
        describe = make(
            "attributes", tr("Attributes…"), details.offer_attributes, "Ctrl+Shift+A", on_span
        )
        editor.labeller.menu_commands += (
            replace(link, enabled=lambda: related() and link.enabled()),
            replace(describe, enabled=lambda: bool(shown.attribute_types) and on_span()),
        )
        finish = partial(editor.toggle_done, move_on=True)
        all_arcs = make(
            "all_arcs", tr("Show the arcs of all sentences"), editor.toggle_all_arcs, "", related
        )
        return [
            link,
            make("reverse", tr("Reverse the relation"), editor.reverse, "Shift+K", on_relation),
            make("next_relation", tr("Next relation"), partial(editor.step, 1), "F", related),
            make(
                "previous_relation",
                tr("Previous relation"),
                partial(editor.step, -1),
                "Shift+F",
                related,
            ),
            make(
                "relations_done",
                tr("Relations done and next"),
                finish,
                "Ctrl+Shift+Return Ctrl+Shift+Enter",
                related,
            ),
            make(
                "toggle_relations",
                tr("Relations done or not done"),
                editor.toggle_done,
                "Ctrl+Shift+U",
                related,
            ),
            replace(all_arcs, checked=lambda: editor.all_arcs),
            describe,
            make(
                "fragment",
                tr("Add or cut out a fragment"),
                details.fragment,
                "Ctrl+Shift+F",
                lambda: on_span() or bool(details.growing),
            ),
            make("types", tr("Relation types and attributes…"), self._manage, "", lambda: True),
        ]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() != QEvent.Type.KeyRelease:
            self._editor.mouse_down = False  # a menu may have taken the release
            if event.modifiers() & CHORD or not (action := self._action_for(event.key())):
                return False
            event.accept()
            if event.type() == QEvent.Type.KeyPress:
                action()
            return True
        if not isinstance(event, QMouseEvent) or watched is self._canvas:
            return False
        if event.type() == QEvent.Type.MouseButtonPress:
            self._editor.mouse_down = event.button() == Qt.MouseButton.LeftButton
        elif event.type() == QEvent.Type.MouseButtonRelease:
            self._editor.mouse_down = False
            return self._release(event.position())
        if not (self._editor.shown.types and self._canvas.sentences) or self._details.growing:
            return False
        match event.type():
            case QEvent.Type.MouseButtonPress if event.button() == Qt.MouseButton.LeftButton:
                return not event.modifiers() and self._press(event.position())
            case QEvent.Type.MouseMove:
                return self._move(event.position())
        return False

    def _manage(self) -> None:
        from kinner.gui.relations.type_manager import TypeManager

        TypeManager(self._editor.context, self._canvas).open()

    def _action_for(self, key: int) -> Callable[[], object] | None:
        editor, enter = self._editor, key in (_Key.Key_Return, _Key.Key_Enter)
        if key == _Key.Key_Escape and (editor.chosen or editor.source or self._details.growing):
            return self._cancel
        if enter and self._details.growing:
            return self._details.fragment
        if enter and editor.source:
            return editor.link
        if editor.chosen and (enter or key == _Key.Key_A):
            return editor.accept
        if editor.chosen and key in (_Key.Key_X, _Key.Key_Delete, _Key.Key_Backspace):
            return editor.reject
        return None

    def _cancel(self) -> None:
        self._details.growing = None
        self._editor.choose(None)

    def _hints(self) -> list[Hint]:
        editor, [enter, escape] = self._editor, key_text(("Return", "Esc"))
        if self._details.growing:
            return [(enter, tr("add or cut out the selected text")), (escape, tr("cancel"))]
        if editor.source:
            return [("Tab", tr("to the other span")), (enter, tr("join")), (escape, tr("cancel"))]
        if editor.selected and editor.shown.types:
            return [("K", tr("draw a relation")), ("1–9", tr("relabel")), ("X", tr("delete"))]
        if not editor.chosen:
            return []
        change = [("K", tr("retype")), ("Shift K", tr("reverse")), ("F", tr("next"))]
        if editor.is_suggested(editor.chosen):
            return [(enter, tr("accept")), ("X", tr("reject")), *change]
        return [("X", tr("delete")), *change]

    def _press(self, point: QPointF) -> bool:
        canvas, self._pressed = self._canvas, None
        index = canvas.index_at(point.y())
        inside = point - canvas.origin(index)
        for run in canvas.block(index).runs:
            if run.name.contains(inside):  # each click takes the next that has this line
                own = [it.relation for it in run.arcs]
                at = own.index(self._editor.chosen) + 1 if self._editor.chosen in own else 0
                canvas.set_current(index)
                self._editor.choose(own[at % len(own)])
                return True
        if found := self._end_at(point):
            self._pressed = found[0], point, found[1]
        return False

    def _end_at(self, point: QPointF) -> tuple[End, bool] | None:
        """A span by its chip, or well inside its text. From an edge a drag selects or resizes."""
        canvas = self._canvas
        index = canvas.index_at(point.y())
        block, inside = canvas.block(index), point - canvas.origin(index)
        if not isinstance(mark := block.mark_at(inside), Span):
            return None
        on_chip = any(it.box.contains(inside) for it in block.row_at(inside.y()).chips)
        if on_chip or mark.start < block.position_at(inside) < mark.end:
            return End(block.sentence, mark), on_chip
        return None

    def _target(self, point: QPointF) -> End | None:
        if not self._pressed or not (found := self._end_at(point)):
            return None
        (source, _, from_chip), target = self._pressed, found[0]
        apart = not overlap(source.placed, target.placed)
        return target if apart or (from_chip and source.placed != target.placed) else None

    def _move(self, point: QPointF) -> bool:
        canvas = self._canvas
        if not self._pressed:
            return False
        source, start, from_chip = self._pressed
        far = (point - start).manhattanLength() > _LEAST_DRAG
        linking = (from_chip and far) or self._target(point) is not None
        canvas.rubber_band = QLineF(start, point) if linking else None
        if linking:
            canvas.select(source.span[:2], source.span)
        return from_chip or linking

    def _release(self, point: QPointF) -> bool:
        canvas, pressed, target = self._canvas, self._pressed, self._target(point)
        self._pressed = canvas.rubber_band = None
        self._editor.open_arcs(by_mouse=True)
        if not (pressed and target):
            return False
        canvas.drop_drag()
        if target.sentence.id == pressed[0].sentence.id:
            canvas.place_caret(target.span.start)
        self._editor.join(pressed[0], target)
        return True

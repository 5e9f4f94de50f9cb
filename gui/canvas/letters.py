"""What a letter or digit does on the canvas: pick a word, set a tag, give a label or find one."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent

from kinner.core.text.tokens import Token
from kinner.gui.canvas import selecting
from kinner.gui.canvas.editor import CHORD
from kinner.gui.canvas.gestures import Gestures
from kinner.gui.canvas.tags import TagEditor
from kinner.gui.common.i18n import tr


class Letters(QObject):
    """A letter that has a meaning here goes before the shortcut of any command."""

    def __init__(self, gestures: Gestures, tags: TagEditor) -> None:
        super().__init__(gestures)
        self._gestures, self._canvas, self._tags = gestures, gestures.canvas, tags
        self._first_picked: int | None = None
        self._canvas.installEventFilter(self)

    def pick_or_find(self) -> None:
        """Without a selection, put a letter under each word; again, under the words after those."""
        canvas, self._first_picked = self._canvas, None
        if canvas.selection:
            canvas.select(canvas.selection, canvas.mark)
            self._gestures.picker.find_label()
        elif sentence := canvas.sentence:
            edges = {edge for span in sentence.spans for edge in (span.start, span.end)}
            after = max((end for _, end in canvas.targets.values()), default=0)
            self._show(selecting.jump_targets(sentence.text, after, edges))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        # Some input methods send full-width letters and digits.
        typed = unicodedata.normalize("NFKC", event.text())
        action = typed.isalnum() and not event.modifiers() & CHORD and self._action_for(typed)
        if not action:
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            action()
        return True

    def _action_for(self, typed: str) -> Callable[[], object] | None:
        canvas, gestures = self._canvas, self._gestures
        if typed in canvas.targets:
            return partial(self._pick, canvas.targets[typed])
        if canvas.bio and not canvas.selection and typed.upper() in ("B", "I", "O"):
            return partial(self._tags.type_tag, typed.upper())
        for label in gestures.context.labels if canvas.selection or typed.isdigit() else ():
            if label.key and label.key.casefold() == typed.casefold():
                return partial(gestures.label, label.name)
        if canvas.selection and not canvas.mark and not typed.isdigit():
            names = "".join(label.name for label in gestures.context.labels)
            if names and not re.search("[A-Za-z]", names):  # pinyin: an input method needs it whole
                advice = tr("Press Space first, then type the label's name.")
                return partial(gestures.context.notice.emit, advice)
            return partial(gestures.picker.find_label, typed)
        return None

    def _pick(self, word: Token) -> None:
        """The first letter selects a word, and a second one all up to another."""
        canvas, first, targets = self._canvas, self._first_picked, self._canvas.targets
        canvas.select(word if first is None else (first, word[1]))
        self._first_picked = word[0] if first is None else None
        if first is None:
            self._show({key: it for key, it in targets.items() if it[0] >= word[0]})

    def _show(self, targets: dict[str, Token]) -> None:
        self._canvas.targets = targets
        self._canvas.viewport().update()
        self._canvas.selection_changed.emit()

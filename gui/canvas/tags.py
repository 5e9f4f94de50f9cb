"""Editing the BIO row, by a click on a tag or with the keys B, I and O."""

from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMenu

from kinner.core.annotations.bio_editing import retagged
from kinner.core.messages import Message
from kinner.gui.canvas.block import Cell
from kinner.gui.canvas.gestures import Gestures
from kinner.gui.common.i18n import tr
from kinner.gui.common.preferences import preferences


class TagEditor(QObject):
    toggled = Signal(bool)

    def __init__(self, gestures: Gestures) -> None:
        super().__init__(gestures)
        self._gestures, self._canvas = gestures, gestures.canvas
        self._canvas.bio = bool(preferences().value("bio_row", False, bool))
        self._canvas.cell_clicked.connect(self._offer_tags)

    def toggle(self) -> None:
        self._canvas.bio = not self._canvas.bio
        preferences().setValue("bio_row", self._canvas.bio)
        self._canvas.reveal_caret()
        self.toggled.emit(self._canvas.bio)

    def type_tag(self, letter: str) -> None:
        """Tag the token at the cursor and move on. B takes the label that was given last."""
        cells, gestures = self._cells(), self._gestures
        index = next((n for n, it in enumerate(cells) if it.token[1] > self._canvas.caret), None)
        if index is None:
            return
        names = list(gestures.context.label_colors)
        recent = [gestures.last_span[1]] if gestures.last_span else []
        own, before = cells[index].tag[2:], cells[index - 1].tag[2:] if index else ""
        label = next(
            (n for n in (before * (letter == "I"), own, *recent, *names) if n in names), ""
        )
        if label or letter == "O":
            self._set(index, "O" if letter == "O" else f"{letter}-{label}")
        else:
            gestures.context.notice.emit(tr("Add a label first."))

    def _cells(self) -> list[Cell]:
        return self._canvas.block(self._canvas.current).cells if self._canvas.sentence else []

    def _offer_tags(self, cell: Cell) -> None:
        cells, canvas = self._cells(), self._canvas
        index = cells.index(cell)
        before = cells[index - 1].tag[2:] if index else ""
        begun = (f"B-{label.name}" for label in self._gestures.context.labels)
        menu = QMenu(canvas)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for tag in (*([f"I-{before}"] if before else []), *begun, "O"):
            action = menu.addAction(tag.replace("&", "&&"), partial(self._set, index, tag))
            action.setCheckable(True)
            action.setChecked(tag == cell.tag)
        canvas.place_caret(cell.token[0])
        corner = canvas.origin(canvas.current) + cell.box.bottomLeft()
        menu.popup(canvas.viewport().mapToGlobal(corner.toPoint()))

    def _set(self, index: int, tag: str) -> None:
        block = self._canvas.block(self._canvas.current)
        add, remove = retagged(block.tokens, block.sentence.spans, index, tag)
        self._canvas.place_caret(block.tokens[index][1])
        if tag != "O":
            self._gestures.last_span = (block.sentence.text[slice(*block.tokens[index])], tag[2:])
        self._gestures.edit(Message("Change a tag"), add=add, remove=remove)

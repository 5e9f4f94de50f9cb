"""The commands of a labeller, for any page that holds one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QMenu, QWidget

from kinner.gui.canvas.gestures import Gestures
from kinner.gui.canvas.letters import Letters
from kinner.gui.canvas.selecting import Unit, characters, tokens, whole, words
from kinner.gui.canvas.tags import TagEditor
from kinner.gui.common.commands import Command, Menu, key_text
from kinner.gui.common.i18n import tr


def labelling_commands(
    gestures: Gestures, tags: TagEditor, letters: Letters, menu: Menu
) -> list[Command]:
    """Every command of the canvas, with its keys."""
    canvas = gestures.canvas

    def on_sentence() -> bool:
        return canvas.sentence is not None

    def on_mark() -> bool:
        return bool(canvas.mark or (canvas.sentence and canvas.sentence.suggestions))

    def flag() -> None:
        from kinner.gui.canvas.notes import NoteDialog

        if canvas.sentence:
            NoteDialog(gestures.context.project, canvas.sentence, gestures).open()

    def copy() -> None:
        if canvas.sentence:
            text = canvas.sentence.text[slice(*canvas.selection or (None,))]
            QGuiApplication.clipboard().setText(text)

    def enter(held: str = "") -> tuple[str, str]:
        return held + "Return", held + "Enter"

    commands: list[Command] = []

    def add(name: str, title: str, run: Callable[[], object], *keys: str, **more: Any) -> None:
        fields: dict[str, Any] = {"menu": menu, "enabled": on_sentence} | more
        commands.append(Command(name, title=title, run=run, keys=keys, **fields))

    suggestion = partial(gestures.next_mark, suggestions_only=True)
    accept_all, zoom = partial(gestures.finish, accept_all=True), gestures.zoom
    add("go_on", tr("Label, accept or finish"), gestures.go_on, *enter(), section=True)
    add("done", tr("Done and next"), gestures.finish, *enter("Ctrl+"))
    add("accept_all", tr("Accept all, done and next"), accept_all, *enter("Shift+"))
    add("toggle_done", tr("Done or not done"), gestures.toggle_done, "Ctrl+U")
    add("accept", tr("Accept"), gestures.accept, "A", enabled=on_mark, section=True)
    add("reject", tr("Reject or delete"), gestures.reject, "X", "Del", "Backspace", enabled=on_mark)
    add("next_suggestion", tr("Next suggestion"), partial(suggestion, 1), "N")
    add("previous_suggestion", tr("Previous suggestion"), partial(suggestion, -1), "Shift+N")
    pick, everywhere = letters.pick_or_find, gestures.label_everywhere
    add("pick", tr("Pick words, or find a label"), pick, "Space", section=True)
    add("label_all", tr("Label all occurrences…"), everywhere, "Ctrl+Shift+L")
    add("flag", tr("Flag with a note…"), flag, "Ctrl+M")
    add("copy", tr("Copy"), copy, "Ctrl+C", menu=Menu.EDIT, section=True)
    view = partial(add, menu=Menu.VIEW)
    view(
        "bio",
        tr("BIO row"),
        tags.toggle,
        "Ctrl+B",
        checked=lambda: canvas.bio,
        section=True,
    )
    view("zoom_in", tr("Larger text"), partial(zoom, 1), "Ctrl+=", "Ctrl++")
    view("zoom_out", tr("Smaller text"), partial(zoom, -1), "Ctrl+-")
    view("zoom_reset", tr("Usual text size"), partial(zoom, 0), "Ctrl+0")
    return commands + _moves(gestures, menu)


def _moves(gestures: Gestures, menu: Menu) -> list[Command]:
    canvas, commands = gestures.canvas, []

    def pair(run: Callable[[int], object], keys: str, *titles: str) -> None:
        for step, key, title in zip((-1, 1), keys.split(), titles, strict=True):
            move = partial(run, step)
            commands.append(Command(f"move {key}", menu, title, move, (key,), listed=False))

    def move(unit: Unit) -> Callable[[int], object]:
        return partial(canvas.move_caret, unit)

    def grow(unit: Unit) -> Callable[[int], object]:
        return partial(canvas.move_caret, unit, extend=True)

    pair(gestures.move_vertically, "Up Down", tr("Previous sentence"), tr("Next sentence"))
    pair(gestures.next_mark, "Shift+Tab Tab", tr("Previous span"), tr("Next span"))
    pair(move(tokens), "Left Right", tr("Cursor left"), tr("Cursor right"))
    pair(move(words), "Ctrl+Left Ctrl+Right", tr("Previous word"), tr("Next word"))
    pair(move(whole), "Home End", tr("Start of the sentence"), tr("End of the sentence"))
    pair(grow(tokens), "Shift+Left Shift+Right", tr("Select left"), tr("Select right"))
    pair(
        grow(words),
        "Ctrl+Shift+Left Ctrl+Shift+Right",
        tr("Select a word left"),
        tr("Select a word right"),
    )
    pair(
        grow(characters),
        "< >",
        tr("Select a letter left"),
        tr("Select a letter right"),
    )
    pair(grow(whole), "Shift+Home Shift+End", tr("Select to the start"), tr("Select to the end"))
    pair(canvas.move_start, "[ ]", tr("Begin the selection earlier"), tr("Begin it later"))
    deselect = gestures.escape
    return [*commands, Command("deselect", menu, tr("Deselect"), deselect, ("Esc",), listed=False)]


def command_menu(parent: QWidget, commands: Sequence[Command]) -> QMenu:
    """A context menu of those commands that can run now."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for command in commands:
        if command.enabled():
            menu.addAction(f"{command.text}\t{''.join(key_text(command.keys[:1]))}", command)
    return menu


class PlainKeys(QObject):
    """Leaves keys without Ctrl to a page's lists, fields and buttons while one has the focus."""

    def __init__(self, page: QWidget, canvas: QWidget) -> None:
        super().__init__(page)
        self._canvas = canvas
        page.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.ShortcutOverride:
            return False
        chord = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        function_key = Qt.Key.Key_F1 <= event.key() <= Qt.Key.Key_F12
        if not (chord or function_key or self._canvas.hasFocus()):
            event.accept()
            return True
        return False

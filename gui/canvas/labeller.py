"""The whole editor that a page holds: the canvas, its keys, its commands and the bar under it."""

from PySide6.QtCore import QPoint, Qt

from kinner.gui.canvas.bar import ActionBar
from kinner.gui.canvas.commands import command_menu, labelling_commands
from kinner.gui.canvas.gestures import Gestures
from kinner.gui.canvas.letters import Letters
from kinner.gui.canvas.tags import TagEditor
from kinner.gui.common.commands import Command, Menu
from kinner.gui.common.context import Context
from kinner.gui.common.widgets import column

_IN_CONTEXT_MENU = ("accept", "reject", "label_all", "copy", "flag", "toggle_done")


class Labeller(Gestures):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.tags = TagEditor(self)
        self.letters = Letters(self, self.tags)
        self.bar = ActionBar(self)
        self.menu_commands: list[Command] = []
        self.setLayout(column(self.canvas, self.bar, spacing=0))
        self.state_changed.connect(self.bar.show_state)
        self.tags.toggled.connect(self.bar.show_state)
        self.canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.canvas.customContextMenuRequested.connect(self._show_menu)

    def commands(self, menu: Menu) -> list[Command]:
        commands = labelling_commands(self, self.tags, self.letters, menu)
        self.menu_commands += (it for it in commands if it.name in _IN_CONTEXT_MENU)
        return commands

    def _show_menu(self, point: QPoint) -> None:
        command_menu(self, self.menu_commands).popup(self.canvas.viewport().mapToGlobal(point))

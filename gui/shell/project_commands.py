"""The commands that work on every page while a project is open."""

from functools import partial

from PySide6.QtWidgets import QWidget

from kinner.gui.common.commands import Command, Menu
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.entities.commands import report_commands
from kinner.gui.files.commands import file_commands
from kinner.gui.labels.commands import label_commands
from kinner.gui.models.commands import model_commands
from kinner.gui.safety.commands import safety_commands
from kinner.gui.suggestions.commands import suggestion_commands
from kinner.gui.teamwork.commands import teamwork_commands
from kinner.storage.database import undo_history


def project_commands(context: Context, parent: QWidget) -> list[list[Command]]:
    """In groups, which the menus keep apart."""
    sources = (
        _history_commands,
        file_commands,
        label_commands,
        report_commands,
        teamwork_commands,
        model_commands,
        suggestion_commands,
        safety_commands,
    )
    return [source(context, parent) for source in sources]


def _history_commands(context: Context, parent: QWidget) -> list[Command]:
    project = context.project

    def undo() -> None:
        if travel := undo_history.undo(project):
            context.notice.emit(tr("Undone: {what}", what=travel.title))

    def redo() -> None:
        if travel := undo_history.redo(project):
            context.notice.emit(tr("Redone: {what}", what=travel.title))

    def undo_title() -> str:
        what = undo_history.titles(project)[0]
        return tr("Undo: {what}", what=what) if what else tr("Undo")

    def redo_title() -> str:
        what = undo_history.titles(project)[1]
        return tr("Redo: {what}", what=what) if what else tr("Redo")

    def possible(direction: int) -> bool:
        return undo_history.titles(project)[direction] is not None

    back, forth = ("Ctrl+Z",), ("Ctrl+Shift+Z", "Ctrl+Y")
    return [
        Command(
            "undo", Menu.EDIT, tr("Undo"), undo, back, partial(possible, 0), caption=undo_title
        ),
        Command(
            "redo", Menu.EDIT, tr("Redo"), redo, forth, partial(possible, 1), caption=redo_title
        ),
    ]

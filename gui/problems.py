"""Telling the user that something went wrong."""

from PySide6.QtWidgets import QWidget

from kinner.core.messages import UserError
from kinner.gui.i18n import said
from kinner.gui.widgets import show_problem


def report_problem(parent: QWidget | None, error: BaseException) -> None:
    show_problem(parent, said(error.message) if isinstance(error, UserError) else repr(error))

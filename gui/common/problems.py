"""Telling the user that something went wrong."""

import sys
import threading
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from kinner.app.jobs.problems import explain, is_expected, report
from kinner.gui.common.i18n import said
from kinner.gui.common.widgets import show_problem


def show_error(parent: QWidget, error: BaseException) -> None:
    """Explain an error in a dialog, unless the same one is on screen."""
    text = said(explain(error))
    # An error in painting or in a timer comes again and again.
    if not any(box.isVisible() and box.text() == text for box in parent.findChildren(QMessageBox)):
        box = show_problem(parent, text)
        if not is_expected(error):
            box.setDetailedText(report(error))


class _Relay(QObject):
    raised = Signal(object)


def catch_all_errors(owner: QObject, receiver: Callable[[BaseException], None]) -> None:
    """Bring each error that nothing handled, on any thread, to `receiver` on the owner's."""
    relay = _Relay(owner)
    relay.raised.connect(receiver, Qt.ConnectionType.QueuedConnection)
    sys.excepthook = lambda kind, error, trace: relay.raised.emit(error)
    threading.excepthook = lambda caught: relay.raised.emit(caught.exc_value)

"""Telling the user that something went wrong."""

import sys
import threading
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from kinner.app.jobs.problems import explain, is_expected, report
from kinner.gui.common.i18n import said, tr
from kinner.gui.common.widgets import show_problem
from kinner.storage.database.connecting import DamagedProject


def report_problem(parent: QWidget | None, error: BaseException) -> None:
    if parent and isinstance(error, DamagedProject):
        from kinner.gui.safety.restoring import offer_restore

        offer_restore(parent, Path(error.message.values["path"]), [tr("The file is damaged.")])
        return
    text = said(explain(error))
    # An error in painting or in a timer comes again and again.
    shown = parent.findChildren(QMessageBox) if parent else []
    if not any(box.isVisible() and box.text() == text for box in shown):
        box = show_problem(parent, text)
        if not is_expected(error):
            box.setDetailedText(report(error))


class _Relay(QObject):
    raised = Signal(object)


def catch_all_errors(window: QWidget) -> None:
    """An error that nothing handled, on any thread, ends in a dialog."""
    relay = _Relay(window)
    relay.raised.connect(
        lambda error: report_problem(window, error), Qt.ConnectionType.QueuedConnection
    )
    sys.excepthook = lambda kind, error, trace: relay.raised.emit(error)
    threading.excepthook = lambda caught: relay.raised.emit(caught.exc_value)

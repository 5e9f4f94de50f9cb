"""Starting the window."""

import signal
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

from kinner.app.jobs.problems import log_hard_crashes
from kinner.core.collector import collecting_seldom, keep_for_good
from kinner.gui.common.i18n import install_language
from kinner.gui.common.jobs import may_begin
from kinner.gui.common.preferences import preferences
from kinner.gui.common.problems import catch_all_errors
from kinner.gui.common.theme import follow_preference
from kinner.gui.common.widgets import show_problem
from kinner.gui.shell.system import CHINESE_FONT, install_line
from kinner.gui.shell.window import Window

_FONT_CHECK_MS = 1000  # listing the fonts is slow, so it waits until the window is up


class _JobsAfterFirstPaint(QObject):
    """Holds the jobs back, since they would compete with building the window for Python's lock."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        may_begin.clear()
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(0, may_begin.set)  # its children are painted first
        return False


def run(project: Path | None) -> int:
    log_hard_crashes()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C ends it at once: every edit is on disk
    existing = QApplication.instance()
    application = existing if isinstance(existing, QApplication) else QApplication(sys.argv[:1])
    application.setApplicationName("Kinner")
    with collecting_seldom():
        install_language(application)
        follow_preference(application)
        window = Window(welcome=not project)
        _JobsAfterFirstPaint(window)
        catch_all_errors(window, window.recovery.report)
        window.show_as_last_time()
        if project:
            window.try_open(project)
            if not window.workspace:
                window.close_project()  # which shows the welcome screen
        favour_the_window()
    QTimer.singleShot(_FONT_CHECK_MS, window, lambda: advise_on_fonts(window))
    return application.exec()


def favour_the_window() -> None:
    """Keep jobs and the collector of cycles from holding the window up."""
    # Each call into Qt or SQLite hands Python's lock to a busy job, for 5 ms by default.
    sys.setswitchinterval(0.0005)
    keep_for_good("window")


def advise_on_fonts(window: Window) -> None:
    """Windows and macOS come with a Chinese font. The dialog appears once; the line, each time."""
    if sys.platform != "linux":
        return
    if QFontDatabase.families(QFontDatabase.WritingSystem.SimplifiedChinese):
        return
    # In English whatever the language, since Chinese is what cannot be shown.
    advice = "No Chinese font is installed, so Chinese text shows as boxes. Install one with:"
    advice += f"\n\n{install_line([CHINESE_FONT])}\n\nThen start Kinner again."
    print(advice, file=sys.stderr)
    if not preferences().value("font_advised"):
        preferences().setValue("font_advised", True)
        show_problem(window, advice)

"""Starting the window."""

import sys
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from kinner.gui.problems import report_problem
from kinner.gui.theme import apply_theme
from kinner.gui.window import Window


def run(project: Path | None) -> int:
    application = QApplication(sys.argv[:1])
    application.setApplicationName("Kinner")
    apply_theme(application, dark=application.styleHints().colorScheme() == Qt.ColorScheme.Dark)
    window = Window()
    sys.excepthook = lambda kind, error, trace: report_problem(window, error)
    if project:
        window.open_project(project)
    window.show()
    return application.exec()

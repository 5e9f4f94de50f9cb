import subprocess
import sys

import pytest

from kinner.storage.database.opening import open_project

SCRIPT = """
import gc, os
from PySide6.QtCore import QTimer
from kinner.cli.main import main
from kinner.gui.common.jobs import may_begin
from kinner.gui.shell.window import Window

def look(window):
    if not may_begin.is_set():
        return QTimer.singleShot(10, lambda: look(window))
    shown = type(window.centralWidget()).__name__
    print(shown, gc.get_freeze_count() > 0, gc.get_threshold() == usual, flush=True)
    os._exit(0)

show, usual = Window.show_as_last_time, gc.get_threshold()
Window.show_as_last_time = lambda self: (show(self), QTimer.singleShot(0, lambda: look(self)))
main()
"""


@pytest.mark.parametrize(("name", "shown"), [("a", "Workspace"), ("missing", "Welcome")])
def test_launch_ends_with_a_screen_and_lets_jobs_and_the_collector_go_on(tmp_path, name, shown):
    open_project(tmp_path / "a.kinner", create=True).close()
    command = [sys.executable, "-c", SCRIPT, tmp_path / f"{name}.kinner"]
    assert subprocess.check_output(command, text=True, timeout=120).split() == [
        shown,
        "True",
        "True",
    ]


IMPORTING_PAGES = """
import os, sys, threading
from kinner.cli.main import main
from kinner.gui.shell.pages import Tab

def classes():
    modules = [it for name, it in sys.modules.copy().items() if name.startswith("PySide6.Qt")]
    return {name for it in modules for name in vars(it).copy() if name.startswith("Q")}

def watched(tab):
    before, found = classes(), page_class(tab)
    if threading.current_thread() is not threading.main_thread():
        print(tab.name, *classes() - before, flush=True)
        if tab.name == "entities":
            import pyqtgraph
            print(*classes() - before, flush=True)
            os._exit(0)
    return found

page_class, Tab.page_class = Tab.page_class, watched
main()
"""


def test_the_thread_that_imports_the_pages_makes_no_class_of_qts(tmp_path):
    open_project(tmp_path / "a.kinner", create=True).close()
    command = [sys.executable, "-c", IMPORTING_PAGES, tmp_path / "a.kinner"]
    printed = subprocess.check_output(command, text=True, timeout=120).split()
    assert printed == ["annotate", "review", "transfer", "models", "entities"]

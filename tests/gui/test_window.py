import subprocess
import sys
import threading
from collections import Counter

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from kinner.app.annotate.label_templates import TEMPLATES
from kinner.gui.common import theme
from kinner.gui.common.commands import Menu
from kinner.gui.common.preferences import recent_projects
from kinner.gui.shell.new_project import NewProjectDialog
from kinner.gui.shell.palette import Palette, ShortcutSheet
from kinner.storage.annotations.labels import KEYS, list_labels

LEFT, CTRL = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier


def drop(window, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPointF(300, 300), actions, data, LEFT, Qt.KeyboardModifier.ShiftModifier)
        QApplication.sendEvent(window, event)
        assert event.isAccepted() and event.dropAction() == Qt.DropAction.CopyAction


def menu_entries(window, menu):
    widget = window.table.menus[menu]
    widget.popup(QPoint(0, 0))
    entries = {action.text(): action.isEnabled() for action in widget.actions()}
    widget.close()
    return entries


@pytest.mark.parametrize("key", TEMPLATES)
def test_a_template_starts_a_project_with_its_labels(welcome, qtbot, dialog, tmp_path, key):
    qtbot.mouseClick(welcome.centralWidget().templates[key], LEFT)
    new = dialog(NewProjectDialog)
    new.folder.setText(str(tmp_path))
    qtbot.keyClicks(new.name, "v1.2\r")
    context = welcome.workspace.context
    assert context.project.path == tmp_path / "v1.2.kinner"
    assert [label.name for label in context.labels] == list(map(str, TEMPLATES[key].labels))
    assert all(label.guideline and label.key for label in context.labels)


@pytest.mark.parametrize(("name", "folder"), [("old", ""), ("a/b", ""), (" ", ""), ("a", "gone")])
def test_a_new_project_never_replaces_a_file(welcome, qtbot, dialog, tmp_path, name, folder):
    (tmp_path / "old.kinner").write_text("mine")
    qtbot.keyClick(welcome, "n", CTRL)
    new = dialog(NewProjectDialog)
    new.folder.setText(str(tmp_path / folder))
    qtbot.keyClicks(new.name, name + "\r")
    assert new.isVisible() and new.problem.text() and not welcome.workspace
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_closed_project_is_offered_again(window, context, qtbot, fill):
    fill(labels=["地点"])
    path = context.project.path
    qtbot.keyClick(window, "w", CTRL)
    assert window.workspace is None and recent_projects() == [path]
    qtbot.mouseClick(window.centralWidget().recent[path], LEFT)
    qtbot.waitUntil(lambda: window.workspace is not None)
    assert [label.name for label in window.workspace.context.labels] == ["地点"]


def test_a_file_that_is_no_project_leaves_the_open_one_alone(window, context, dialog, tmp_path):
    (tmp_path / "letter.kinner").write_text("Dear all")
    drop(window, tmp_path / "letter.kinner")
    assert "letter.kinner" in dialog(QMessageBox).text()
    assert window.workspace.context is context


def test_files_dropped_on_the_welcome_screen_go_into_a_new_project(
    welcome, qtbot, dialog, tmp_path, monkeypatch
):
    asked = []
    monkeypatch.setattr("kinner.gui.files.commands.import_paths", lambda *it: asked.append(it))
    drop(welcome, tmp_path / "新闻.txt")
    new = dialog(NewProjectDialog)
    new.folder.setText(str(tmp_path))
    qtbot.mouseClick(new.ok, LEFT)
    assert asked == [(welcome.workspace.context, welcome, [tmp_path / "新闻.txt"])]


def test_leaving_asks_first_while_a_job_is_shown(window, context, qtbot, dialog):
    release = threading.Event()
    context.jobs.start("long", lambda _: release.wait(30), title="Training")
    window.run("close")
    question = dialog()
    assert window.workspace
    release.set()
    qtbot.mouseClick(question.ok, LEFT)
    assert window.workspace is None


def test_the_menu_names_what_undo_and_redo_would_do(window, context, qtbot, fill):
    assert menu_entries(window, Menu.EDIT)["Undo"] is False
    fill(labels=["R&D"])
    assert menu_entries(window, Menu.EDIT)["Undo: Add the label R&&D"] is True
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    qtbot.keyClick(window, "z", CTRL)
    assert list_labels(context.project) == []
    assert window.status.notice.text() == "Undone: Add the label R&D"
    qtbot.keyClick(window, "y", CTRL)
    assert len(list_labels(context.project)) == 1


def test_the_palette_runs_a_command_of_a_page_that_was_never_shown(window, qtbot, dialog):
    assert list(window.workspace.pages) == ["annotate"]
    qtbot.keyClick(window, "k", CTRL)
    palette = dialog(Palette)
    entry = next(it for it in window.table.offered() if it.page == "Review" and it.command.listed)
    qtbot.keyClicks(palette.search, "zzz\r")
    assert palette.isVisible() and palette.list.topLevelItemCount() == 0
    palette.search.clear()
    qtbot.keyClicks(palette.search, entry.command.name + "\r")
    assert window.workspace.pages["review"].isVisible()


def test_the_sheet_lists_every_key(window, qtbot, dialog):
    qtbot.keyClick(window, "/", CTRL)
    rows = dialog(ShortcutSheet).list
    titles = {rows.topLevelItem(at).text(0) for at in range(rows.topLevelItemCount())}
    assert titles >= {it.command.title for it in window.table if it.command.keys}
    assert titles >= {"Annotate", "Review", "Everywhere"}


def test_commands_that_can_be_active_together_share_no_key_or_name(window):
    window.workspace.build_pages()
    for page in {entry.page for entry in window.table}:
        active = [entry for entry in window.table if entry.page in ("", page)]
        keys = [key.toString() for entry in active for key in entry.action.shortcuts()]
        names = [entry.command.name for entry in active]
        assert "" not in keys
        assert [it for it, count in Counter([*keys, *KEYS, *names]).items() if count > 1] == []


def test_the_theme_follows_the_system_until_one_is_chosen(welcome, qapp, monkeypatch):
    hints = qapp.styleHints()
    welcome.run("theme_system")
    monkeypatch.setattr(type(hints), "colorScheme", lambda _: Qt.ColorScheme.Dark)
    hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert theme.colors() is theme.DARK
    welcome.run("theme_light")
    hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert theme.colors() is theme.LIGHT


def test_launch_imports_nothing_heavy(tmp_path):
    script = """
import sys, pathlib
from PySide6.QtWidgets import QApplication
from kinner.gui.shell.window import Window
application = QApplication([])
window = Window()
window.open_project(pathlib.Path(sys.argv[1]), create=True)
heavy = {"torch", "scipy", "sklearn", "gensim", "pyqtgraph", "openpyxl", "alembic", "rjieba"}
print(*heavy & set(sys.modules))
window.close()
"""
    command = [sys.executable, "-c", script, tmp_path / "a.kinner"]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "\n"


@pytest.mark.parametrize("menu", [Menu.FILE, Menu.REVIEW])
def test_a_menu_opens_at_the_first_click_though_its_page_is_not_built(window, qtbot, menu):
    bar, widget = window.menuBar(), window.table.menus[menu]
    qtbot.mouseClick(bar, LEFT, pos=bar.actionGeometry(widget.menuAction()).center())
    assert widget.isVisible() and len(widget.actions()) > 5
    widget.close()

import os
import sys
import threading

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QLabel, QMessageBox

from kinner.app.jobs.problems import log_path
from kinner.cli.main import main
from kinner.core.values import Document
from kinner.gui.common.problems import catch_all_errors
from kinner.gui.safety import scheduled_backups
from kinner.gui.safety.purging import PurgeDialog, delete_permanently
from kinner.gui.safety.restoring import RestoreDialog
from kinner.gui.safety.waiting import Waiting
from kinner.gui.shell import system
from kinner.gui.shell.application import advise_on_fonts
from kinner.storage.database import schema
from kinner.storage.database.backups import backup_folder, list_backups
from kinner.storage.documents.loading import iter_documents
from kinner.storage.documents.text_edits import retype_sentence

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="other systems need nothing")


@pytest.fixture
def press(qtbot, welcome):
    """Click a dialog's main button, and wait for the work that it starts."""

    def click(dialog):
        qtbot.mouseClick(dialog.ok, Qt.MouseButton.LeftButton)
        qtbot.waitUntil(
            lambda: not any(it.isVisible() for it in welcome.findChildren(Waiting)), timeout=30_000
        )

    return click


@pytest.fixture
def backed_up(window, fill, settle):
    """The project's path. Its backup lacks the second document."""
    fill("第一篇。")
    window.run("back_up")
    settle()
    fill("第二篇。")
    return window.workspace.context.project.path


def texts(window):
    return [document.text for document in iter_documents(window.workspace.context.project)]


def test_restoring_goes_back_and_forth(window, backed_up, dialog, press):
    for done, expected in (("0 of 1", ["第一篇。"]), ("0 of 2", ["第一篇。", "第二篇。"])):
        window.run("restore")
        shown = dialog(RestoreDialog)
        assert shown.table.item(0, 1).text() == done
        press(shown)
        assert texts(window) == expected


def test_opening_a_damaged_project_offers_its_backups(window, backed_up, dialog, press):
    window.close_project()
    os.truncate(backed_up, 9000)
    window.try_open(backed_up)
    press(dialog(RestoreDialog))
    assert texts(window) == ["第一篇。"]


def test_a_failed_restore_reopens_the_project(window, backed_up, dialog, press):
    os.truncate(list_backups(backed_up)[0].path, 9000)
    window.run("restore")
    press(dialog(RestoreDialog))
    assert "Nothing was restored" in dialog(QMessageBox).text()
    assert texts(window) == ["第一篇。", "第二篇。"]


def test_the_check_lists_what_it_finds(window, context, backed_up, dialog):
    with context.project.write() as connection:
        connection.execute(schema.sentences.update().values(start=2))
    window.run("check_project")
    shown = [label.text() for label in dialog(RestoreDialog).findChildren(QLabel)]
    assert "Sentences that do not match their document: 2" in shown


def test_deleting_permanently_asks_first(window, context, backed_up, dialog, press, qtbot):
    delete_permanently(context, window, [1])
    qtbot.keyClick(dialog(PurgeDialog), Qt.Key.Key_Escape)
    assert len(texts(window)) == 2
    delete_permanently(context, window, [1])
    press(dialog(PurgeDialog))
    assert texts(window) == ["第二篇。"]
    assert "第一篇".encode() not in list_backups(backed_up)[0].path.read_bytes()


@pytest.mark.parametrize("too", [True, False])
def test_a_typo_fixed_twin_is_named_before_it_goes(window, context, fill, dialog, press, too):
    fill("患者因胸问入院。")
    retype_sentence(context.project, 1, "患者因胸闷入院。")
    fill(Document("患者因胸问入院。", name="旧稿"))
    delete_permanently(context, window, [1])
    shown = dialog(PurgeDialog)
    assert any("旧稿" in it.text() and it.isVisible() for it in shown.findChildren(QLabel))
    if not too:
        shown.twins.click()
    press(shown)
    assert texts(window) == ([] if too else ["患者因胸问入院。"])


def test_an_open_project_is_backed_up_unasked(welcome, tmp_path, monkeypatch, qtbot):
    monkeypatch.setattr(scheduled_backups, "FIRST_MS", 0)
    welcome.open_project(path := tmp_path / "a.kinner", create=True)
    qtbot.waitUntil(lambda: bool(list_backups(path)), timeout=30_000)


def test_a_failed_backup_is_mentioned_without_interrupting(context, monkeypatch, qtbot):
    monkeypatch.setattr(scheduled_backups, "FIRST_MS", 0)
    backup_folder(context.project.path).touch()
    with qtbot.waitSignal(context.notice, timeout=30_000) as noticed:
        scheduled_backups.keep_backed_up(context)
    assert noticed.args[0].startswith("No backup was made.")


@pytest.mark.qt_no_exception_capture
def test_bugs_on_any_thread_reach_the_log_and_one_dialog(welcome, dialog, monkeypatch, qtbot):
    text = "患者王小乙"
    for module in (sys, threading):
        monkeypatch.setattr(module, "excepthook", module.excepthook)
    catch_all_errors(welcome, welcome.recovery.report)
    QTimer.singleShot(0, lambda: int(text))
    threading.Thread(target=lambda: {}[text]).start()
    box = dialog(QMessageBox)
    qtbot.waitUntil(lambda: log_path().read_text("utf-8").count(" Python ") == 2)
    assert welcome.findChildren(QMessageBox) == [box]
    assert str(log_path()) in box.text()
    assert "test_safety.py" in box.detailedText()
    assert text not in box.detailedText() + log_path().read_text("utf-8")


@linux_only
@pytest.mark.parametrize(
    ("manager", "line"),
    [
        ("apt", "sudo apt install libabsent1"),
        ("pacman", "sudo pacman -S absent"),
        ("dnf", "sudo dnf install 'libabsent.so.1()(64bit)'"),
    ],
)
def test_a_missing_library_gives_the_line_that_installs_it(
    manager, line, tmp_path, monkeypatch, capsys
):
    (tmp_path / manager).touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    absent = system._libraries(("libabsent.so.1", "libabsent1", "absent"))
    monkeypatch.setattr(system, "X11_LIBRARIES", absent)
    assert main([]) == 1
    assert capsys.readouterr().err.strip().endswith(f"    {line}")


@linux_only
def test_without_a_screen_the_commands_are_suggested(monkeypatch, capsys):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    assert main([]) == 1
    assert "no screen" in capsys.readouterr().err


@linux_only
def test_a_missing_font_is_pointed_out_once(welcome, dialog, monkeypatch, capsys):
    monkeypatch.setattr(QFontDatabase, "families", lambda _: [])
    for _ in range(2):
        advise_on_fonts(welcome)
    line = system.install_line([system.CHINESE_FONT])
    assert line in dialog(QMessageBox).text()
    assert len(welcome.findChildren(QMessageBox)) == 1
    assert capsys.readouterr().err.count(line) == 2

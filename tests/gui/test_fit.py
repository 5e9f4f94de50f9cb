"""The window on a small laptop's screen, in both languages."""

import re

import pytest
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QAbstractButton, QDialog, QFileDialog, QLabel

from kinner.gui.common.preferences import remember_project
from kinner.gui.common.widgets import Dialog

SMALLEST = QSize(1280, 640)  # above the task bar, on 1920 x 1080 scaled to 150%


def fits(size, room):
    return size.boundedTo(room) == size


def test_the_first_window_and_a_large_dialog_fit_the_screen(welcome):
    room = welcome.screen().availableSize()
    assert not fits(welcome.size(), room)
    welcome.hide()
    welcome.show_as_last_time()
    assert welcome.isMaximized()
    dialog = Dialog(welcome, "Large")
    dialog.resize(3000, 2000)
    dialog.open()
    assert fits(dialog.frameSize(), room)


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_each_page_and_the_welcome_fit_a_small_screen(window, fill, settle, tmp_path, language):
    fill("北京大学在北京。", labels=["地点", "机构"])
    window.run(f"language_{language}")
    for name in window.workspace.buttons:
        window.workspace.show_page(name)
        settle()
        assert fits(window.minimumSizeHint(), SMALLEST), (name, window.minimumSizeHint())
    for number in range(8):
        (path := tmp_path / f"{number}.kinner").touch()
        remember_project(path)
    window.close_project()
    assert fits(window.minimumSizeHint(), SMALLEST), window.minimumSizeHint()


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_each_dialog_in_the_menus_fits_a_small_screen(window, fill, settle, monkeypatch, language):
    fill("北京大学在北京。", labels=["地点", "机构"])
    for name in ("getOpenFileName", "getOpenFileNames", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_, **__: ("", ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_, **__: "")
    window.run(f"language_{language}")
    window.workspace.build_pages()
    sizes = {}
    for command in [it.command for it in window.table.offered() if it.command.title.endswith("…")]:
        command()
        settle()
        for dialog in filter(QDialog.isVisible, window.findChildren(QDialog)):
            sizes[command.name] = dialog.minimumSizeHint().expandedTo(dialog.minimumSize())
            dialog.reject()
    assert len(sizes) > 5
    assert {name: size for name, size in sizes.items() if not fits(size, SMALLEST)} == {}


def test_the_file_dialog_is_in_chinese(welcome):
    welcome.run("language_zh_CN")
    dialog = QFileDialog(welcome)
    dialog.open()
    words = [it.text() for kind in (QLabel, QAbstractButton) for it in dialog.findChildren(kind)]
    assert "文件名称(&N)：" in words
    assert [text for text in words if re.search("[a-z]{2}", text)] == []

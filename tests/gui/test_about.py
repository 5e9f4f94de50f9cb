"""The licences under About, and the report for support."""

import sys
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QPushButton

from kinner.app.jobs.problems import explain, log_path
from kinner.gui.shell.about import LicencesDialog, save_report, show_about


def test_about_leads_to_the_licences_of_libraries_and_of_the_package(
    welcome, dialog, tmp_path, monkeypatch
):
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    (tmp_path / "share/kinner/licences").mkdir(parents=True)
    (tmp_path / "share/kinner/licences/openssl 3.6.5.txt").write_text("Apache-2.0")
    show_about(welcome)
    next(it for it in dialog().findChildren(QPushButton) if it.text() == "Licences…").click()
    licences = dialog(LicencesDialog)

    def notice(name):
        (item,) = licences.names.findItems(f"{name} ", Qt.MatchFlag.MatchStartsWith)
        licences.names.setCurrentItem(item)
        return licences.notice.toPlainText()

    assert "GNU LESSER GENERAL PUBLIC LICENSE" in notice("PySide6_Essentials")
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in notice("gensim")
    assert "Redistribution and use" in notice("numpy")
    assert notice("openssl") == "Apache-2.0"


def test_the_report_has_versions_and_the_log_but_no_text_or_name(
    welcome, dialog, tmp_path, monkeypatch
):
    home, text = tmp_path / "王芳", "李明去北京出差。"
    monkeypatch.setattr(Path, "home", lambda: home)
    try:
        int(text)
    except ValueError as error:
        explain(error)
    with log_path().open("a", encoding="utf-8") as log:
        print(
            f'File "{home}"',
            f'File "{home}"'.encode("ascii", "backslashreplace").decode(),
            file=log,
        )
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "r.txt"), ""))
    save_report(welcome)
    dialog().ok.click()
    report = (tmp_path / "r.txt").read_text("utf-8")
    assert all(it in report for it in ("Kinner 0.", "torch 2.", "ValueError", 'File "~" File "~"'))
    assert not any(it in report for it in ("李明", "王芳"))

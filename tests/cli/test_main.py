"""What holds for every command, and `kinner check`."""

import errno
import json
import os
import subprocess
import sys

import pytest

from kinner.app.jobs.problems import explain, log_path
from kinner.app.jobs.workers import JobCrashed
from kinner.cli import check
from kinner.cli.main import main
from kinner.core.values import Document
from kinner.storage.database.backups import Reason, back_up
from kinner.storage.database.opening import open_project
from kinner.storage.documents.importing import import_documents

SECRET = "患者王小乙"


def test_check_passes_a_project_that_is_open_elsewhere(project, capsys):
    import_documents(project, "a", [[Document("一句话。")]])
    assert main(["check", str(project.path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"ok": True, "problems": {}, "backups": []}


def test_check_fails_a_damaged_project_and_names_its_backup(project, capsys):
    backup = back_up(project, Reason.MANUAL)
    project.close()
    os.truncate(project.path, 9000)
    assert main(["check", str(project.path)]) == 1
    shown = capsys.readouterr().out
    assert "damaged" in shown
    assert str(backup) in shown


def test_a_bug_is_logged_without_the_users_text(monkeypatch, capsys):
    def buggy(options):
        try:
            {}[SECRET]
        except KeyError as error:
            raise ValueError(SECRET) from error

    monkeypatch.setattr(check, "check", buggy)
    assert main(["check", "a.kinner"]) == 1
    shown, log = capsys.readouterr().err, log_path().read_text("utf-8")
    assert str(log_path()) in shown
    assert all(word in log for word in ("ValueError", "KeyError", "in buggy"))
    assert SECRET not in shown + log


def test_the_log_has_a_jobs_stack_and_stays_small():
    log_path().write_bytes(bytes(5 << 20))
    explain(JobCrashed("IndexError in a job"))
    assert b"IndexError in a job" in log_path().read_bytes()
    assert log_path().stat().st_size < 1000


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (errno.ENOSPC, "disk is full"),
        (errno.EACCES, "表.xlsx. It is read-only, or open in another program"),
        (errno.ENOENT, "no file or folder 表.xlsx"),
    ],
)
def test_the_systems_errors_are_put_plainly_and_not_logged(code, words):
    assert words in str(explain(OSError(code, "", "表.xlsx")))
    assert not log_path().exists()


def test_chinese_paths_work_on_a_cp936_console(tmp_path):
    def kinner(*arguments):
        command = [sys.executable, "-m", "kinner.cli", *arguments]
        environment = os.environ | {"PYTHONIOENCODING": "cp936"}
        done = subprocess.run(command, capture_output=True, env=environment, cwd=folder)
        return done.returncode, (done.stdout + done.stderr).decode("cp936")

    (folder := tmp_path / "我的 项目📦").mkdir()
    record = {"text": "𠮷野家开业。", "label": [[0, 3, "机构📦"]]}
    (folder / "语料.jsonl").write_text(json.dumps(record))
    assert kinner("import", "包装.kinner", "语料.jsonl")[0] == 0
    assert kinner("export", "包装.kinner", "导出.jsonl")[0] == 0
    assert json.loads((folder / "导出.jsonl").read_bytes()).items() >= record.items()
    back_up(open_project(folder / "包装.kinner", read_only=True), Reason.MANUAL)
    os.truncate(folder / "包装.kinner", 9000)
    code, shown = kinner("check", "包装.kinner")
    assert code == 1
    assert "我的 项目\\U0001f4e6" in shown


def test_starting_a_command_imports_nothing_heavy():
    code = "import sys, kinner.cli.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"torch", "numpy", "PySide6", "sqlalchemy"} & set(loaded)

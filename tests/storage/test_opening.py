import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from kinner.cli.main import main
from kinner.core.messages import UserError
from kinner.core.values import Document
from kinner.storage.annotations.labels import add_label, list_labels
from kinner.storage.database import connecting, schema
from kinner.storage.database.damage import DamagedProject
from kinner.storage.database.opening import open_project
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.loading import totals
from kinner.storage.project import Project


@pytest.fixture
def path(tmp_path):
    """A closed project with one label."""
    path = tmp_path / "包装 #1 100%.kinner"
    with open_project(path, create=True) as project:
        add_label(project, "机构")
    return path


def label_names(path):
    with open_project(path, read_only=True) as project:
        return [label.name for label in list_labels(project)]


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def refusal(path):
    """The message, having made sure that the folder is as it was."""
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    with pytest.raises(UserError) as caught:
        open_project(path, create=True)
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before
    return str(caught.value)


def test_a_closed_project_is_one_file(path):
    assert list(path.parent.iterdir()) == [path]


def test_a_copy_made_between_edits_is_whole(path, tmp_path):
    run_sql(path, "PRAGMA journal_mode=WAL")  # as a database browser may leave it
    with open_project(path) as project:
        add_label(project, "地点")
        shutil.copy(path, tmp_path / "copy.kinner")
    assert label_names(tmp_path / "copy.kinner") == ["机构", "地点"]


def test_a_project_open_elsewhere_can_be_read_but_not_written(path):
    code = (
        "import sys, pathlib; from kinner.storage.database.opening import open_project;"
        "project = open_project(pathlib.Path(sys.argv[1])); print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code, path], **pipes) as other:
        other.stdout.readline()
        with pytest.raises(UserError, match="open in another Kinner"):
            open_project(path)
        assert label_names(path) == ["机构"]
        other.kill()
    open_project(path).close()


@pytest.mark.parametrize("content", [b"", b'{"text": "a"}\n' * 100, b"PK\3\4"], ids=len)
def test_another_kind_of_file_is_left_alone(tmp_path, content):
    (file := tmp_path / "other.kinner").write_bytes(content)
    assert "not a Kinner project" in refusal(file)


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("PRAGMA application_id=0", "not a Kinner project"),
        ("UPDATE alembic_version SET version_num='9000'", "newer Kinner"),
        ("CREATE TRIGGER t AFTER INSERT ON spans BEGIN DELETE FROM spans; END", "triggers"),
        ("DROP TABLE terms; CREATE VIEW terms AS SELECT 1", "views"),
        ("DROP TABLE terms", "damaged"),
        ("DELETE FROM alembic_version", "damaged"),
        ("DROP TABLE alembic_version", "damaged"),
    ],
)
def test_a_file_that_kinner_did_not_write_so_is_refused(path, script, words):
    run_sql(path, script)
    assert words in refusal(path)


def test_a_truncated_project_is_called_damaged(path):
    os.truncate(path, 10_000)
    with pytest.raises(DamagedProject):
        open_project(path)


def test_a_missing_project_or_folder_is_named(tmp_path):
    with pytest.raises(UserError, match="no project at"):
        open_project(tmp_path / "a.kinner")
    with pytest.raises(UserError, match="no folder"):
        open_project(tmp_path / "typo" / "a.kinner", create=True)


def test_a_failed_creation_leaves_nothing(tmp_path, monkeypatch):
    def half(connection, **_):
        schema.labels.create(connection)
        raise KeyboardInterrupt

    monkeypatch.setattr(schema.metadata, "create_all", half)
    with pytest.raises(KeyboardInterrupt):
        open_project(tmp_path / "a.kinner", create=True)
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions")
def test_a_read_only_folder_is_explained_and_can_still_be_read(path, monkeypatch):
    if os.geteuid() == 0:  # permissions do not bind root, so the system's refusal is acted
        real = os.open

        def refusing(file, flags, *arguments, **options):
            if flags & os.O_CREAT:
                raise PermissionError(13, "Permission denied", file)
            return real(file, flags, *arguments, **options)

        monkeypatch.setattr(os, "open", refusing)
    path.parent.chmod(0o555)
    try:
        for wanted in (path, path.with_name("new.kinner")):
            assert "may not write" in refusal(wanted)
        assert label_names(path) == ["机构"]
    finally:
        path.parent.chmod(0o755)


def test_a_full_disk_loses_nothing_and_work_goes_on_afterwards(project):
    def allow(pages):
        with project.write() as connection:
            connection.exec_driver_sql(f"PRAGMA max_page_count={pages}")

    import_documents(project, "first", [[Document("第一篇。")]])
    allow(1)  # SQLite now answers as it does when the disk is full
    with pytest.raises(UserError, match="disk is full"):
        import_documents(project, "second", [[Document("很长的句子。" * 5000)]])
    assert totals(project) == (1, 0)
    allow(1_000_000)
    import_documents(project, "third", [[Document("第三篇。")]])
    assert totals(project) == (2, 0)


def test_an_edit_that_another_program_blocks_is_refused_whole(path, monkeypatch):
    monkeypatch.setattr(connecting, "BUSY_SECONDS", 0)
    with open_project(path) as project:
        with closing(sqlite3.connect(path)) as other:
            other.executescript("BEGIN; SELECT * FROM labels")
            with pytest.raises(UserError, match="Another program"):
                add_label(project, "地点")
        add_label(project, "人物")
    assert label_names(path) == ["机构", "人物"]


@pytest.mark.skipif(os.name == "nt", reason="Windows does not move an open file")
def test_an_edit_to_a_moved_file_is_not_taken_for_saved(path):
    with open_project(path) as project:
        add_label(project, "地点")
        path.rename(path.with_name("moved.kinner"))
        with pytest.raises(UserError, match="moved or replaced"):
            add_label(project, "人物")


def test_a_read_only_view_cannot_write(path):
    with Project(path, read_only=True) as view, pytest.raises(UserError, match="may not write"):
        add_label(view, "地点")


def test_an_ordinary_open_does_not_import_alembic(tmp_path):
    code = (
        "import sys, pathlib; from kinner.storage.database.opening import open_project;"
        "open_project(pathlib.Path(sys.argv[1]), create=True); sys.exit('alembic' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code, tmp_path / "a.kinner"], check=True)


@pytest.mark.parametrize("words", ["check", "export out.jsonl", "entities out.csv --as-is"])
def test_a_command_that_only_reads_leaves_an_older_project_as_it_is(
    words, tmp_path, private_home, monkeypatch, capsys
):
    older = Path(__file__).parent / "projects" / "0001.kinner"
    (folder := tmp_path / "theirs").mkdir()
    path, (name, *rest) = older.copy_into(folder), words.split()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main([name, str(path), *rest]) == 0
    assert (list(folder.iterdir()), path.read_bytes()) == ([path], older.read_bytes())
    assert not list(private_home.rglob("*.kinner"))
    if name == "check":
        assert "which an older Kinner wrote" in capsys.readouterr().err

"""Old projects open, and a crash or a failure at any moment loses nothing."""

import importlib
import multiprocessing
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine, inspect

from kinner.core.messages import Message, UserError
from kinner.core.values import Document, Span
from kinner.storage.annotations.annotating import Mention, annotate
from kinner.storage.database import migrations, schema, undo_history
from kinner.storage.database.backups import Reason, list_backups
from kinner.storage.database.checking import check_project
from kinner.storage.database.opening import inspect_file, open_project
from kinner.storage.documents.loading import iter_sentences, totals

SCRIPTS = ScriptDirectory(migrations.SCRIPTS)
PROJECTS = Path(__file__).parent / "projects"


@pytest.fixture
def crashes(monkeypatch, pytestconfig):
    monkeypatch.syspath_prepend(pytestconfig.rootpath / "benchmarks")
    return importlib.import_module("crashes")


@pytest.fixture
def path(crashes, tmp_path):
    documents = [Document(f"第{i}厂在上海", (Span(0, 3, "机构"),), done=True) for i in range(12)]
    return crashes.make_project(tmp_path / "old.kinner", documents)


def layout(connection):
    """Every table's and index's definition, whatever the order of its columns and constraints."""
    rows = connection.exec_driver_sql("SELECT name, sql FROM sqlite_master WHERE sql NOT NULL")
    return {
        name: sorted(line.strip(", \t") for line in sql.splitlines())
        for name, sql in rows
        if name != schema.revisions.name
    }


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def test_the_migrations_arrive_at_the_schema(project):
    assert SCRIPTS.get_current_head() == schema.REVISION
    with create_engine("sqlite://").begin() as migrated, project.read() as created:
        config = Config(attributes={"connection": migrated})
        config.set_main_option("script_location", str(migrations.SCRIPTS))
        command.upgrade(config, "head")
        assert layout(migrated) == layout(created)
        assert inspect(migrated).has_table(schema.revisions.name)


@pytest.mark.parametrize("revision", [script.revision for script in SCRIPTS.walk_revisions()])
def test_a_project_of_each_revision_opens_with_its_work(revision, tmp_path):
    path = Path(shutil.copy(PROJECTS / f"{revision}.kinner", tmp_path))
    assert inspect_file(path) == revision
    with open_project(path) as project:
        assert not check_project(project)
        assert (totals(project), totals(project, general=True)) == ((3, 1), (1, 1))
        first, second, _ = iter_sentences(project)
        assert first.text == "青禾纸业在苏州投产。"
        assert first.spans == (Span(0, 4, "机构"), Span(5, 7, "地点"))
        assert (second.spans, second.note) == ((Span(1, 5, "机构"),), "待查")
        undo_history.undo(project)
        assert list(iter_sentences(project))[1].note is None


def test_an_upgrade_keeps_labels_and_undo_after_a_backup(crashes, path):
    with open_project(path) as project:
        annotate(project, Message("Remove"), remove=[Mention(12, Span(0, 3, "机构"))])
        before = list(iter_sentences(project))
    old = dump(path)
    with crashes.next_revision():
        with pytest.raises(UserError, match="older Kinner"):
            open_project(path, read_only=True)
        with open_project(path) as project:
            assert list(iter_sentences(project)) == before
            assert inspect_file(path) == schema.REVISION
    assert """INSERT INTO "sqlite_sequence" VALUES('spans',12);""" in dump(path)
    (backup,) = list_backups(path)
    assert (backup.reason, dump(backup.path)) == (Reason.UPGRADE, old)
    with pytest.raises(UserError, match="newer Kinner"):
        open_project(path)


@pytest.mark.parametrize("slip", ["1 / 0", "op.execute('DELETE FROM sentences')"])
def test_a_failed_upgrade_changes_nothing(crashes, path, slip):
    old = dump(path)
    with (
        crashes.next_revision(f"{crashes.REBUILD}    {slip}"),
        pytest.raises((ZeroDivisionError, UserError)),
    ):
        open_project(path)
    assert dump(path) == old
    open_project(path).close()


@pytest.mark.parametrize(
    ("activity", "seed"),
    [("editing", 0), ("editing", 2), ("importing", 0), ("training", 1), ("migrating", 0)],
)
def test_a_kill_loses_no_acknowledged_work(crashes, path, activity, seed):
    counts = crashes.trial(activity, path, seed, multiprocessing.get_context("spawn"))
    assert (counts["lost"], counts["unclean"]) == (0, 0)

"""Old projects open, and a crash or a failure at any moment loses nothing."""

import importlib
import json
import multiprocessing
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine, inspect

from kinner.app.files.importing import import_files
from kinner.app.jobs.workbench import Workbench
from kinner.app.suggestions.tagging import tag_project
from kinner.core.messages import Message, UserError
from kinner.core.progress import Cancelled, Progress
from kinner.core.values import Document, Maker, Origin, Span
from kinner.storage.annotations import differences
from kinner.storage.annotations.annotating import Mention, annotate
from kinner.storage.database import migrations, schema, undo_history
from kinner.storage.database.backups import Reason, list_backups
from kinner.storage.database.checking import check_project
from kinner.storage.database.opening import inspect_file, open_project
from kinner.storage.documents.exporting import exported_documents
from kinner.storage.documents.importing import import_records
from kinner.storage.documents.loading import iter_sentences, totals
from kinner.storage.documents.records import to_record
from kinner.storage.documents.text_edits import retype_sentence
from kinner.storage.models.runs import add_files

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
    """Every table and index as SQLite understands it, whatever the order of its columns."""

    def facts(pragma, name, skip):
        rows = connection.exec_driver_sql(f"PRAGMA {pragma}({name})")
        return {tuple(row)[skip:] for row in rows}

    rows = connection.exec_driver_sql("SELECT type, name, ifnull(sql, '') FROM sqlite_master").all()
    return {
        name: (facts("table_info", name, 1), facts("foreign_key_list", name, 2), "AUTOINC" in sql)
        if kind == "table"
        else (facts("index_info", name, 2), sql)
        for kind, name, sql in rows
        if schema.revisions.name not in name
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


@pytest.fixture
def released(tmp_path):
    """A project of the first format with all kinds of work, its files, and how it read then."""
    with zipfile.ZipFile(PROJECTS / "0001-whole.zip") as archive:
        archive.extractall(tmp_path)
    return tmp_path / "whole.kinner"


def as_json(value):
    return json.loads(json.dumps(value, default=sorted))


def test_the_first_formats_history_leads_through_the_same_states(released):
    def state():
        names = ("id", "start", "text", "done", "spans", "unchecked", "unknown", "note", "rejected")
        return as_json([[getattr(it, name) for name in names] for it in iter_sentences(project)])

    states = json.loads(released.with_name("expected.json").read_bytes())["states"]
    with open_project(released) as project:
        assert state() == states[1]
        annotations = [it.annotations for it in iter_sentences(project)]
        undo_history.redo(project)
        for expected in states:
            assert state() == expected
            undo_history.undo(project)
        for expected in states[-2:0:-1]:
            undo_history.redo(project)
            assert state() == expected
        assert [it.annotations for it in iter_sentences(project)] == annotations
        assert len(differences.open_differences(project, 1)) == 1
        assert not check_project(project)


def test_the_first_formats_suggestions_model_and_merge_go_on_working(released):
    expected = json.loads(released.with_name("expected.json").read_bytes())["suggestions"]
    with open_project(released) as project:
        found = list(iter_sentences(project))
        assert as_json([[it.id, it.suggestions] for it in found if it.suggestions]) == expected
        makers = {it.origin.maker: s.text[it.start : it.end] for s in found for it in s.annotations}
        assert (makers[Maker.DICTIONARY], makers[Maker.MODEL]) == ("故宫", "李明")
        (difference,) = differences.open_differences(project, 1)
        differences.settle(project, {difference.id: difference.choices[1]})
        taken = next(iter_sentences(project)).annotations[1]
        assert (taken.id, taken.start, taken.origin) == (2, 2, Origin(Maker.FILE, "li.jsonl"))
        (open_one,) = (it for it in found if "旅游" in it.text)
        retype_sentence(project, open_one.id, "王芳去广州出差。")
        assert tag_project(Workbench(project))
        (tagged,) = (it for it in iter_sentences(project) if it.id == open_one.id)
        assert [it.span for it in tagged.suggestions] == [(0, 2, "人名"), (3, 5, "地点")]


def test_a_runs_score_file_is_no_damaged_model(released):
    with open_project(released) as project:
        add_files(project, 1, {"held_out.json": b"[]"})
        assert not check_project(project)
        add_files(project, 1, {"model.json": b"{}"})
        assert [it.kind for it in check_project(project)] == ["models"]


def test_the_first_formats_imports_and_corrected_texts_are_known_again(released):
    files = [released.with_name(it) for it in ("labelled.jsonl", "article.txt", "wrapped.jsonl")]
    with open_project(released) as project:
        stored = import_files(Workbench(project), files).stored
        assert (stored.documents, stored.duplicates) == (0, 14)
        again = import_records(project, "export", [[*map(to_record, exported_documents(project))]])
        assert (again.documents, again.duplicates) == (0, 14)


def test_an_upgrade_reports_progress_and_can_stop_at_any_step(released):
    old, steps = dump(released), []
    for last in range(100):
        steps.clear()
        progress = Progress(lambda at, _: steps.append(at), lambda last=last: len(steps) == last)
        try:
            migrations.upgrade(released, progress)
            break
        except Cancelled:
            assert dump(released) == old
    assert inspect_file(released) == schema.REVISION
    assert len(set(steps)) > 5
    assert steps == sorted(steps)


def test_a_kill_late_in_the_upgrade_leaves_the_first_format_whole(released):
    old = dump(released)
    script = (
        "import os, pathlib, sys; from kinner.core.progress import Progress;"
        "from kinner.storage.database.migrations import upgrade;"
        "upgrade(pathlib.Path(sys.argv[1]), Progress(lambda at, _: at >= 0.8 and os._exit(1)))"
    )
    subprocess.run([sys.executable, "-c", script, released], check=False)
    assert released.with_name("whole.kinner-journal").exists()
    assert (inspect_file(released), dump(released)) == ("0001", old)


def test_an_upgrade_keeps_labels_and_undo_after_a_backup(crashes, path):
    with open_project(path) as project:
        annotate(project, Message("Remove"), remove=[Mention(12, Span(0, 3, "机构"))])
        before = list(iter_sentences(project))
    old = dump(path)
    with crashes.next_revision():
        with open_project(path, read_only=True) as view:
            assert list(iter_sentences(view)) == before
        assert dump(path) == old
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

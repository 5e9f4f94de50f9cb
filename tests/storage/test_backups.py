import os
import threading
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from sqlalchemy import text

from kinner.core.cache import disk_cache
from kinner.core.messages import Message, UserError
from kinner.core.progress import Cancelled, Progress
from kinner.core.values import Document, Span
from kinner.storage.annotations.annotating import annotate
from kinner.storage.annotations.labels import add_label, list_labels
from kinner.storage.database import backups, undo_history
from kinner.storage.database.backups import (
    Backup,
    Reason,
    back_up,
    back_up_if_changed,
    list_backups,
)
from kinner.storage.database.checking import check_project
from kinner.storage.database.damage import DamagedProject
from kinner.storage.database.opening import open_project, restore_backup
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.loading import iter_documents, totals
from kinner.storage.documents.purging import purge_documents
from kinner.storage.documents.text_edits import retype_sentence, set_note
from kinner.storage.models import runs

SECRET = "患者王小乙"


def label_names(path):
    with open_project(path, read_only=True) as project:
        return [label.name for label in list_labels(project)]


def test_a_backup_is_made_only_after_a_change(project):
    os.utime(project.path, (0, 0))  # so that a coarse clock cannot hide the next edit
    assert back_up_if_changed(project)
    assert not back_up_if_changed(project)
    add_label(project, "机构")
    assert label_names(back_up_if_changed(project)) == ["机构"]


def test_edits_go_on_during_a_backup_and_are_in_it(project):
    runs.add_run(project, {"k": 0}, {"weights": bytes(3 << 20)})
    made = []

    def edit_meanwhile(fraction, _):
        if fraction < 1:
            made.append(f"标签{len(made)}")
            editor = threading.Thread(target=add_label, args=(project, made[-1]))
            editor.start()
            editor.join()

    backup = back_up(project, Reason.MANUAL, Progress(edit_meanwhile))
    assert 3 <= len(made) <= 4  # one for each megabyte: the copy never started afresh
    assert label_names(backup) == made


def test_a_cancelled_backup_leaves_nothing(project):
    with pytest.raises(Cancelled):
        back_up(project, Reason.MANUAL, Progress(cancelled=lambda: True))
    assert not list(backups.backup_folder(project.path).iterdir())
    add_label(project, "机构")


def test_thinning_deletes_only_automatic_backups(project):
    manual = back_up(project, Reason.MANUAL)
    (stray := manual.with_name("mine.kinner")).touch()
    made = [back_up(project, Reason.AUTOMATIC) for _ in range(6)]
    assert sum(path.exists() for path in made) <= 4  # 4 if an hour began meanwhile
    assert all(path.exists() for path in (manual, stray, *made[-3:]))


@pytest.mark.parametrize(("size", "most"), [(1, 26), (backups.BUDGET_BYTES // 5, 5)])
def test_a_year_of_backups_is_thinned_but_reaches_back(size, most):
    start, kept = datetime(2030, 1, 1, tzinfo=UTC), []
    for step in range(365 * 6):
        now = start + timedelta(hours=4 * step)
        kept.insert(0, Backup(Path(str(step)), now, Reason.AUTOMATIC, size))
        gone = backups.surplus(kept)
        kept = [backup for backup in kept if backup not in gone]
    ages = [now - backup.made for backup in kept]
    assert len(kept) <= most
    assert ages[:3] == [timedelta(hours=hours) for hours in (0, 4, 8)]
    assert ages[-1] > timedelta(days=30)


def test_a_restore_can_itself_be_taken_back(project):
    add_label(project, "机构")
    early = back_up(project, Reason.MANUAL)
    add_label(project, "地点")
    with pytest.raises(UserError, match="open in another"):
        restore_backup(project.path, early)
    project.close()
    restore_backup(project.path, early)
    assert label_names(project.path) == ["机构"]
    restore_backup(project.path, list_backups(project.path)[0].path)
    assert label_names(project.path) == ["机构", "地点"]


def test_a_wiped_project_is_restored_but_never_from_a_damaged_backup(project):
    add_label(project, "机构")
    good, bad = (back_up(project, Reason.MANUAL) for _ in range(2))
    project.close()
    os.truncate(bad, 20_000)
    project.path.write_bytes(b"wiped")
    with pytest.raises(DamagedProject):
        open_project(project.path)
    with pytest.raises(UserError, match="damaged"):
        restore_backup(project.path, bad)
    assert project.path.read_bytes() == b"wiped"
    restore_backup(project.path, good)
    assert label_names(project.path) == ["机构"]


@pytest.fixture
def filled(project):
    """Document 1, with sentences 1 and 2, is the secret one."""
    secret = Document(f"{SECRET}入院。" + "病情稳定，" * 2000, (Span(2, 5, "人物"),), SECRET)
    others = [Document(f"第{i}篇。", (Span(0, 2, "人物"),), done=True) for i in range(300)]
    import_documents(project, "files", [[secret, *others]])
    return project


def holders(*folders):
    files = (file for folder in folders for file in folder.rglob("*") if file.is_file())
    return [file for file in files if SECRET.encode() in file.read_bytes()]


def test_a_purged_document_is_in_no_file(filled, tmp_path, private_home):
    import_documents(filled, f"{SECRET}.txt", [[Document(f"{SECRET}出院。")]])
    annotate(filled, Message("Done"), done=[1])
    set_note(filled, 1, SECRET)
    retype_sentence(filled, 1, f"{SECRET}今日入院。")
    kept, damaged = (back_up(filled, Reason.MANUAL) for _ in range(2))
    os.truncate(damaged, damaged.stat().st_size - 4096)
    with disk_cache() as cache:
        cache.write("index", SECRET.encode())
    assert len(holders(tmp_path, private_home)) == 4

    purge_documents(filled, [1, 302])

    assert not holders(tmp_path, private_home)
    assert undo_history.undo(filled) is None
    for path in (filled.path, kept):
        with open_project(path, read_only=True) as project:
            assert totals(project) == (300, 300)
            assert not check_project(project)


def test_a_purge_takes_undone_copies_but_spares_a_visible_twin(project, tmp_path):
    twins = [Document(SECRET, (Span(0, end, "人物"),)) for end in (2, 3, 4)]
    import_documents(project, "two", [twins[:2]])
    import_documents(project, "undone", [twins[2:]])
    undo_history.undo(project)
    purge_documents(project, [1])
    assert [document.id for document in iter_documents(project)] == [2]
    purge_documents(project, [2])
    assert not holders(tmp_path)


@pytest.mark.parametrize("models", [False, True])
def test_models_go_only_on_request(filled, tmp_path, models):
    runs.make_current(filled, runs.add_run(filled, {"k": 0}, {"words": SECRET.encode()}).id)
    back_up(filled, Reason.MANUAL)
    purge_documents(filled, [1], models=models)
    assert (runs.current_run(filled) is None) == models
    assert len(holders(tmp_path)) == (0 if models else 2)


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("UPDATE spans SET end = 99 WHERE id > 299", {"spans": 2}),
        ("UPDATE sentences SET start = 1 WHERE id = 5", {"sentences": 1}),
        ("UPDATE sentences SET done = 0 WHERE id = 5", {"counts": 1}),
        ("UPDATE sources SET done_count = 7", {"counts": 1}),
        ("UPDATE labels SET hidden = 1", {"labels": 301}),
    ],
)
def test_the_check_counts_each_kind_of_fault(filled, statement, expected):
    assert not check_project(filled)
    with filled.write() as connection:
        connection.execute(text(statement))
    assert {problem.kind: problem.count for problem in check_project(filled)} == expected


def test_the_check_finds_a_damaged_model_and_a_damaged_page(filled):
    files = {"model.json": b'{"weights_checksum": "0"}', "model.safetensors": b"weights"}
    runs.add_run(filled, {"k": 0}, files)
    assert [problem.kind for problem in check_project(filled)] == ["models"]
    filled.close()
    content = filled.path.read_bytes()
    page = content.index("第200篇".encode()) // 4096 * 4096
    filled.path.write_bytes(content[:page] + bytes(4096) + content[page + 4096 :])
    with open_project(filled.path, read_only=True) as project:
        assert [problem.kind for problem in check_project(project)] == ["file"]
        with pytest.raises(DamagedProject):
            back_up(project, Reason.AUTOMATIC)
    assert not list_backups(filled.path)

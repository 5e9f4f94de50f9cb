"""A sync program brings another computer's version of a project that is open."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from kinner.core.messages import Message, UserError
from kinner.core.progress import Progress
from kinner.core.values import Document, Span
from kinner.storage.annotations.annotating import Mention, annotate
from kinner.storage.annotations.labels import add_label
from kinner.storage.database import undo_history
from kinner.storage.database.backups import Reason, back_up, list_backups
from kinner.storage.database.opening import open_project
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.text_edits import set_note
from kinner.storage.models import runs

posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows does not move an open file")
WAYS = [shutil.copyfile, pytest.param(os.replace, marks=posix_only)]


def label(project, start, end):
    annotate(project, Message("Label"), add=[Mention(1, Span(start, end, "人物"))])


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


@pytest.fixture
def other(project, tmp_path):
    """The other computer's file, which has had one edit since they parted."""
    add_label(project, "人物")
    import_documents(project, "texts", [[Document("李明见了王芳。")]])
    shutil.copyfile(project.path, path := tmp_path / "other.kinner")
    with open_project(path) as copy:
        label(copy, 4, 6)
    return path


@pytest.mark.parametrize("replace", WAYS)
def test_nothing_is_written_to_the_newcomer_and_both_versions_are_kept(project, other, replace):
    project.keep_spare_copy()
    label(project, 0, 2)  # as many commits as the other has, in a file of the same size
    mine, theirs, before = dump(project.path), other.read_bytes(), project.path.stat()
    replace(other, project.path)
    os.utime(project.path, ns=(before.st_atime_ns, before.st_mtime_ns))
    for write in (lambda: label(project, 2, 4), lambda: back_up(project, Reason.AUTOMATIC)):
        with pytest.raises(UserError, match="moved or replaced"):
            write()
    project.close()
    assert project.path.read_bytes() == theirs
    [backup] = list_backups(project.path)
    assert (backup.path, backup.reason) == (project.rescued, Reason.REPLACED)
    assert dump(backup.path) == mine


def test_the_spare_copy_follows_every_kind_of_write(project, other):
    runs.add_run(project, {"k": 0}, {"weights": bytes(3 << 20)})
    project.keep_spare_copy(Progress(lambda done, _: set_note(project, 1, f"{done}")))
    import_documents(project, "more", [[Document(f"第{i}篇。") for i in range(250)]])
    label(project, 0, 2)
    undo_history.undo(project)
    with pytest.raises(UserError):
        annotate(project, Message("Label"), add=[Mention(1, Span(0, 2, "没有"))])
    runs.add_run(project, {"k": 0.1}, {"weights": os.urandom(1000)})
    project.compact()
    mine = dump(project.path)
    shutil.copyfile(other, project.path)
    project.close()
    assert dump(project.rescued) == mine


@posix_only
def test_a_deleted_folder_leaves_the_work_in_the_data_folder(tmp_path, private_home):
    (folder := tmp_path / "synced").mkdir()
    with open_project(folder / "a.kinner", create=True) as project:
        add_label(project, "人物")
        mine = dump(project.path)
        shutil.rmtree(folder)
    assert project.rescued.is_relative_to(private_home)
    assert dump(project.rescued) == mine


def test_without_a_spare_copy_an_overwritten_file_is_still_left_alone(project, other):
    shutil.copyfile(other, project.path)
    with pytest.raises(UserError, match="moved or replaced"):
        label(project, 0, 2)
    project.close()
    assert (project.rescued, list_backups(project.path)) == (None, [])
    assert project.path.read_bytes() == other.read_bytes()


def test_a_file_that_is_only_touched_or_read_is_not_taken_for_replaced(project, other):
    os.utime(project.path, (0, 0))
    dump(project.path)
    label(project, 0, 2)
    project.close()
    assert not list_backups(project.path)

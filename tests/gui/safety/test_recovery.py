import os
import shutil
from pathlib import Path

import pytest

from kinner.core.messages import Message
from kinner.core.values import Span
from kinner.gui.safety.two_versions import TwoVersionsDialog
from kinner.gui.safety.waiting import Waiting
from kinner.gui.teamwork.merge_dialog import MergeDialog
from kinner.storage.annotations.annotating import Mention, annotate
from kinner.storage.database.backups import list_backups
from kinner.storage.database.opening import open_project
from kinner.storage.documents.loading import iter_sentences

LI, WANG = Span(0, 2, "人物"), Span(4, 6, "人物")


def spans(project):
    return next(iter_sentences(project)).spans


@pytest.fixture
def diverged(context, fill, tmp_path):
    """The other computer's file. It has 王芳 labelled, and the open project has 李明."""
    fill("李明见了王芳。", labels=["人物"])
    shutil.copyfile(context.project.path, other := tmp_path / "other.kinner")
    with open_project(other) as copy:
        annotate(copy, Message("Label"), add=[Mention(1, WANG)])
    annotate(context.project, Message("Label"), add=[Mention(1, LI)])
    return other


@pytest.mark.parametrize(
    ("choice", "expected"), [("mine", (LI,)), ("other", (WANG,)), ("both", (LI, WANG))]
)
def test_after_a_replacement_the_user_goes_on_with_either_version_or_both(
    window, context, diverged, dialog, settle, qtbot, choice, expected
):
    path = context.project.path
    shutil.copyfile(diverged, path)
    getattr(dialog(TwoVersionsDialog), choice).click()
    qtbot.waitUntil(lambda: window.workspace is not None, timeout=30_000)
    if choice == "both":
        dialog(MergeDialog, 120).ok.click()
    settle()
    kept = {spans(window.workspace.context.project)}
    assert kept == {expected}
    for backup in list_backups(path):
        with open_project(backup.path, read_only=True) as older:
            kept.add(spans(older))
    assert kept >= {(LI,), (WANG,)}


@pytest.mark.skipif(os.name == "nt", reason="Windows does not delete an open file")
def test_a_deleted_project_is_put_back(window, context, diverged, dialog, qtbot):
    context.project.path.unlink()
    dialog(TwoVersionsDialog).ok.click()
    qtbot.waitUntil(lambda: window.workspace is not None, timeout=30_000)
    assert spans(window.workspace.context.project) == (LI,)


def test_an_older_project_is_upgraded_behind_a_progress_bar(welcome, tmp_path, qtbot):
    welcome.try_open(
        (Path(__file__).parents[2] / "storage/projects/0001.kinner").copy_into(tmp_path)
    )
    [waiting], shown = welcome.findChildren(Waiting), []
    waiting.bar.valueChanged.connect(shown.append)
    assert waiting.text.text() == "Upgrading 0001.kinner"
    qtbot.waitUntil(lambda: welcome.workspace is not None, timeout=60_000)
    assert len(shown) > 1
    assert shown == sorted(shown)
    assert len(spans(welcome.workspace.context.project)) == 2

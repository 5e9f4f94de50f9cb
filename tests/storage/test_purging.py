"""What a permanent deletion must not leave, looked for in the bytes of every file."""

import json
from pathlib import Path

import pytest

from kinner.app.teamwork.merging import Request, merge, plan_merge
from kinner.core.values import Document, Span
from kinner.storage.annotations.differences import open_differences
from kinner.storage.annotations.merging import list_merges
from kinner.storage.database.backups import Reason, back_up, list_backups
from kinner.storage.database.checking import check_project
from kinner.storage.database.opening import inspect_file, open_project
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.loading import iter_documents
from kinner.storage.documents.purging import purge_documents, typo_twins
from kinner.storage.documents.text_edits import remove_documents, retype_sentence

NAME = "王小乙病历"
REST = "".join(f"第{day}天体温正常，饮食如常，继续观察。" for day in range(12))
TYPO, FIXED = f"患者因胸问入院。{REST}", f"患者因胸闷入院。{REST}"


def holders(folder, text):
    forms = text.encode(), json.dumps(text)[1:-1].encode()
    files = (file for file in folder.rglob("*") if file.is_file())
    return [file.name for file in files if any(form in file.read_bytes() for form in forms)]


def texts(path):
    with open_project(path, read_only=True) as project:
        assert not check_project(project)
        return [document.text for document in iter_documents(project)]


def test_the_files_name_goes_from_imports_merges_and_origins(bench, project, tmp_path_factory):
    others = [Document("李明去北京。"), Document("王芳在上海。", (Span(0, 2, "人"),), done=True)]
    import_documents(project, f"{NAME}.txt +1", [[Document(TYPO, name=NAME), *others]])
    theirs = tmp_path_factory.mktemp("theirs") / f"{NAME}.jsonl"
    theirs.write_text(
        "\n".join(json.dumps({"text": it.text, "label": [[0, 3, "人"]]}) for it in others)
    )
    merge(bench, plan_merge(bench, Request([theirs])))
    backup = back_up(project, Reason.MANUAL)
    purge_documents(project, [1])
    assert holders(project.path.parent, NAME) == []
    assert texts(project.path) == texts(backup) == [it.text for it in others]
    assert len(open_differences(project, list_merges(project)[0].id)) == 1


@pytest.mark.parametrize("removed", [False, True])
@pytest.mark.parametrize(
    ("fixed_here", "twin"),
    [(True, Document(TYPO)), (True, Document(FIXED)), (False, Document(FIXED, name=NAME))],
    ids=["imported again", "exported and imported", "fixed in the file"],
)
def test_a_typo_fixed_twin_goes_too(project, tmp_path, fixed_here, twin, removed):
    import_documents(project, "first", [[Document(TYPO, name=NAME), Document("另一篇。")]])
    back_up(project, Reason.MANUAL)
    if fixed_here:
        retype_sentence(project, 1, "患者因胸闷入院。")
    import_documents(project, "again", [[twin]])
    backup = back_up(project, Reason.MANUAL)
    if removed:
        remove_documents(project, [3])
    assert [it.id for it in typo_twins(project, [1])] == ([] if removed else [3])
    purge_documents(project, [1])
    assert holders(tmp_path, "患者因胸") == holders(tmp_path, NAME) == []
    assert texts(project.path) == texts(backup) == ["另一篇。"]


def test_a_twin_can_be_kept_and_backups_keep_other_removed_documents(project):
    import_documents(project, "all", [[Document(TYPO), Document(TYPO), Document("另一篇文章。")]])
    retype_sentence(project, 1, "患者因胸闷入院。")
    backup = back_up(project, Reason.MANUAL)
    remove_documents(project, [3])
    purge_documents(project, [2], twins=False)
    assert (texts(project.path), texts(backup)) == ([FIXED], [FIXED, "另一篇文章。"])


def test_a_backup_of_the_first_format_is_cleaned_and_keeps_its_format(tmp_path):
    path = (Path(__file__).parent / "projects" / "0001.kinner").copy_into(tmp_path)
    with open_project(path) as project:
        first, *rest = iter_documents(project)
        purge_documents(project, [first.id], models=True)
    [backup] = list_backups(path)
    assert holders(tmp_path, first.sentences[0].text) == []
    assert (inspect_file(backup.path), texts(backup.path)) == ("0001", [it.text for it in rest])

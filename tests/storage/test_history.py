import pytest

from kinner.core.messages import Message, UserError
from kinner.core.values import Document, Span
from kinner.storage.annotations.annotating import Mention, annotate
from kinner.storage.annotations.labels import add_label
from kinner.storage.database import undo_history
from kinner.storage.database.opening import open_project
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.loading import read_sentences

TITLE = Message("Label a span")


def label(project, start):
    annotate(project, TITLE, add=[Mention(2, Span(start, start + 1, "X"))])


def starts(project):
    return [span.start for span in read_sentences(project, [2])[0].spans]


def prepare(project):
    add_label(project, "X")
    import_documents(project, "test", [[Document("一。"), Document("甲乙丙丁戊。")]])


def test_undo_outlives_a_restart_and_says_where(tmp_path):
    with open_project(tmp_path / "p.kinner", create=True) as project:
        prepare(project)
        label(project, 0)
    with open_project(tmp_path / "p.kinner") as project:
        travel = undo_history.undo(project)
        assert (str(travel.title), travel.sentence_ids, starts(project)) == (str(TITLE), (2,), [])


def test_the_depth_is_kept_and_a_new_edit_ends_redo(project, monkeypatch):
    monkeypatch.setattr(undo_history, "UNDO_DEPTH", 3)
    prepare(project)
    for start in range(4):
        label(project, start)
    while undo_history.undo(project):
        pass
    assert starts(project) == [0]
    label(project, 4)
    assert undo_history.redo(project) is None
    assert starts(project) == [0, 4]


def test_an_edit_with_one_bad_span_changes_nothing(project):
    prepare(project)
    with pytest.raises(UserError):
        annotate(project, TITLE, add=[Mention(2, Span(0, 1, "X")), Mention(1, Span(0, 9, "X"))])
    assert starts(project) == []

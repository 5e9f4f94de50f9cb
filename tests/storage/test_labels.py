import pytest

from kinner.core.messages import UserError
from kinner.core.values import Document, Span
from kinner.storage.annotations import dictionaries, labels
from kinner.storage.database import undo_history
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.loading import iter_sentences


def add(project, *spans, text="张三在北京大学。"):
    import_documents(project, "test", [[Document(text, tuple(Span(*s) for s in spans), done=True)]])


def state(project):
    return (
        labels.list_labels(project),
        list(iter_sentences(project)),
        dictionaries.dictionary_terms(project),
        dictionaries.list_patterns(project),
    )


def spans(project):
    return [span for sentence in iter_sentences(project) for span in sentence.spans]


@pytest.fixture
def filled(project):
    add(project, (0, 2, "人"), (3, 7, "校"), (3, 7, "机构"), (3, 5, "校"))
    dictionaries.add_dictionary(project, "校名", {"清华": "校"})
    dictionaries.save_pattern(project, ".+大学", "校")
    return project


@pytest.mark.parametrize(
    "edit",
    [
        lambda project: labels.delete_label(project, "校"),
        lambda project: labels.merge_labels(project, "校", "机构"),
        lambda project: labels.change_label(project, "校", name="学校", key="1", color="#123456"),
        lambda project: labels.add_labels(project, {"人": "", "时间": "日期"}),
        lambda project: dictionaries.remove_dictionary(project, 1),
        lambda project: dictionaries.add_dictionary(project, "药", {"青霉素": "药物"}),
    ],
)
def test_each_edit_is_one_step_of_undo_and_redo(filled, edit):
    before = state(filled)
    edit(filled)
    after = state(filled)
    assert after != before
    undo_history.undo(filled)
    assert state(filled) == before
    undo_history.redo(filled)
    assert state(filled) == after


def test_merging_moves_spans_terms_and_patterns_without_doubles(filled):
    assert labels.usage(filled, "校") == (2, 2)
    labels.merge_labels(filled, "校", "机构")
    assert spans(filled) == [(0, 2, "人"), (3, 5, "机构"), (3, 7, "机构")]
    assert labels.usage(filled, "机构") == (2, 2)


def test_a_deleted_labels_name_starts_afresh(filled):
    labels.delete_label(filled, "校")
    labels.add_label(filled, "校")
    assert labels.usage(filled, "校") == (0, 0)
    assert labels.unchecked_counts(filled) == {"校": 1}


def test_a_key_belongs_to_one_label(filled):
    first, second, _ = labels.list_labels(filled)
    labels.change_label(filled, second.name, key=first.key)
    assert [label.key for label in labels.list_labels(filled)][:2] == [None, first.key]


@pytest.mark.parametrize("name", ["", "  ", " 人 ", "长" * 61])
def test_bad_names_change_nothing(filled, name):
    before = state(filled)
    with pytest.raises(UserError):
        labels.add_label(filled, name)
    with pytest.raises(UserError):
        labels.change_label(filled, "校", name=name)
    assert state(filled) == before


def test_history_can_be_walked_back_past_imports_that_used_the_labels(project):
    labels.add_label(project, "甲")
    labels.change_label(project, "甲", name="乙")
    add(project, (0, 2, "甲"), (3, 5, "乙"))
    end = state(project)
    while undo_history.undo(project):
        pass
    assert state(project) == ([], [], {}, [])
    while undo_history.redo(project):
        pass
    assert state(project) == end


def test_a_late_label_is_unknown_until_none_was_missed(filled):
    assert labels.unchecked_counts(filled) == {}
    labels.add_label(filled, "时间")
    labels.add_label(filled, "地点")
    (sentence,) = iter_sentences(filled)
    assert labels.unchecked_ids(filled, "地点") == [sentence.id]
    labels.none_missed(filled, "地点")
    assert labels.unchecked_counts(filled) == {"时间": 1}
    assert next(iter_sentences(filled)).unknown == {"时间"}

from dataclasses import replace

import pytest
from sqlalchemy import func, select

from kinner.core.messages import Message, UserError
from kinner.core.progress import Cancelled
from kinner.core.values import Document, SentenceRange, Span
from kinner.storage.annotations.annotating import Mention, annotate
from kinner.storage.annotations.labels import (
    add_label,
    delete_label,
    list_labels,
    merge_labels,
    none_missed,
    unchecked_counts,
    unchecked_ids,
)
from kinner.storage.database import schema, undo_history
from kinner.storage.database.checking import check_project
from kinner.storage.documents import importing, text_edits
from kinner.storage.documents.exporting import exported_documents
from kinner.storage.documents.importing import import_documents, import_records
from kinner.storage.documents.loading import iter_documents, iter_sentences, totals
from kinner.storage.documents.records import to_record

TEXT = "王芳在北京。"
PERSON, PLACE = Span(0, 2, "人物"), Span(3, 5, "地点")


def bring(project, *documents, **options):
    """One batch a document, so that nothing depends on what shares a batch."""
    return import_records(project, "file", ([to_record(it)] for it in documents), **options)


def spans(project):
    return [document.spans for document in exported_documents(project)]


def rows(project):
    tables = (schema.sources, schema.documents, schema.sentences, schema.spans, schema.labels)
    with project.read() as connection:
        return [connection.scalar(select(func.count()).select_from(it)) for it in tables]


@pytest.mark.parametrize("error", [Cancelled(), UserError("Bad"), KeyboardInterrupt()])
def test_an_import_that_stops_leaves_no_row(project, error):
    def batches():
        yield [Document(TEXT, (PERSON, PLACE))] * 2500
        raise error

    bring(project, Document("李明来了。", (PERSON,)))
    before = rows(project)
    with pytest.raises(type(error)):
        import_documents(project, "file", batches())
    assert rows(project) == before


def test_an_undone_import_is_kept_only_while_it_can_be_redone(project):
    bring(project, Document(TEXT, (PERSON,)))
    undo_history.undo(project)
    bring(project)
    undo_history.redo(project)
    assert spans(project) == [(PERSON,)]
    undo_history.undo(project)
    add_label(project, "地点")
    bring(project, Document("李明来了。", (PERSON,)))
    assert rows(project) == [1, 1, 1, 1, 2]
    assert len({label.key for label in list_labels(project)}) == 2
    assert not check_project(project)


@pytest.mark.parametrize("copies", [2, 20])
def test_a_repeated_text_is_kept_as_often_as_a_file_has_it(project, copies):
    file = [Document(TEXT, (PERSON,), done=True)] * copies
    assert bring(project, *file).documents == copies
    assert bring(project, *file).duplicates == copies
    longer = bring(project, *file, file[0])
    assert (longer.documents, longer.variants) == (1, 0)
    assert bring(project, *file, general=True).documents == copies


def test_what_the_user_has_labelled_since_is_no_reason_to_import_again(project):
    original = Document(TEXT, (PERSON,), done=True)
    bring(project, original)
    add_label(project, "地点")
    annotate(project, Message("Edit"), add=[Mention(1, PLACE)], remove=[Mention(1, PERSON)])
    for again in (original, Document(TEXT), *exported_documents(project)):
        assert bring(project, again).duplicates == 1
    assert spans(project) == [(PLACE,)]
    assert undo_history.titles(project)[0].template == "Edit"


@pytest.mark.parametrize("other", [(PLACE,), (PERSON, PLACE), ()])
def test_other_labels_for_a_known_text_come_in_beside_the_users(project, other):
    bring(project, Document(TEXT, (PERSON,), done=True))
    assert bring(project, Document(TEXT, other, done=True)).variants == 1
    assert spans(project) == [(PERSON,), other]


def test_labels_for_an_untouched_text_take_its_place_until_undone(project):
    bring(project, Document(TEXT))
    assert bring(project, Document(TEXT, (PERSON,), done=True)).replaced == 1
    assert (spans(project), totals(project)) == ([(PERSON,)], (1, 1))
    undo_history.undo(project)
    assert (spans(project), totals(project)) == ([()], (1, 0))
    assert not check_project(project)


def test_unknown_labels_notes_and_unchecked_spans_are_stored(project):
    unknown = [{"地点", "时间"}, {"时间"}, set()]
    ranges = tuple(
        SentenceRange(6 * i, 6 * i + 6, True, frozenset(names), "看" if i else None)
        for i, names in enumerate(unknown)
    )
    marked = (PERSON, Span(9, 11, "地点"))
    document = Document(TEXT * 3, marked, "a", {"n": 1}, True, ranges, frozenset({PERSON}))
    bring(project, document)
    assert list(exported_documents(project)) == [document]
    assert [it.exported() for it in iter_documents(project)] == [document]


def test_a_new_label_is_unknown_only_in_what_was_done_before(project):
    bring(project, Document("李明来了。", (PERSON,), done=True))
    bring(project, Document(TEXT, (PERSON, PLACE), done=True))
    assert [sentence.unknown for sentence in iter_sentences(project)] == [{"地点"}, set()]


def unknown(project):
    return [sentence.unknown for sentence in iter_sentences(project)]


def test_two_files_with_other_labels_each_know_only_their_own(project):
    bring(project, Document("李明来了。", (PERSON,), done=True))
    assert bring(project, Document(TEXT, (PLACE,), done=True)).unknown_labels == ("人物",)
    assert unknown(project) == [{"地点"}, {"人物"}]
    assert [it.sentences[0].unknown for it in exported_documents(project)] == unknown(project)
    assert unchecked_counts(project) == {"人物": 1, "地点": 1}
    assert unchecked_ids(project, "人物") == [2]
    none_missed(project, "人物")
    assert unknown(project) == [{"地点"}, set()]
    undo_history.undo(project)
    annotate(project, Message("Done"), done=[1])
    add_label(project, "时间")
    assert unknown(project) == [{"时间"}, {"人物", "时间"}]


@pytest.mark.parametrize(("records", "expected"), [(3, set()), (30, {"地点"})])
def test_a_file_lacks_a_label_by_chance_only_if_it_is_short(project, records, expected):
    bring(project, Document(TEXT, (PERSON, PLACE), done=True))
    bring(project, *(Document(f"李明来了{n}次。", (PERSON,), done=True) for n in range(records)))
    assert unknown(project) == [set()] + [expected] * records


def test_an_older_label_can_be_unknown_where_a_later_one_is_known(project):
    for name in ("人物", "地点", "时间"):
        add_label(project, name)
    ranges = tuple(
        SentenceRange(6 * n, 6 * n + 6, True, frozenset({name}))
        for n, name in enumerate(("人物", "地点"))
    )
    bring(project, Document(TEXT * 2, sentences=ranges))
    assert unknown(project) == [{"人物"}, {"地点"}]
    text_edits.join_with_next(project, 1)
    assert unknown(project) == [{"人物", "地点"}]


@pytest.mark.parametrize("names", [("PER", "人物"), ("人物", "PER")])
def test_merging_two_files_names_for_one_label_makes_it_known_in_both(project, names):
    bring(project, Document("下雨了。", done=True))
    bring(project, Document("李明来了。", (PERSON,), done=True))
    bring(project, Document(TEXT, (Span(0, 2, "PER"),), done=True))
    merge_labels(project, *names)
    assert unknown(project) == [{names[1]}, set(), set()]


def test_no_version_of_a_corrected_document_comes_in_twice(project):
    text = "王芳在北经。李明也在。"
    versions = [Document(text, (PERSON, PLACE), done=True)]
    bring(project, *versions)
    for id_, corrected in ((1, "王芳就在北京。"), (2, "李明也在那里。"), (1, "王芳在北京。")):
        text_edits.retype_sentence(project, id_, corrected)
        versions += exported_documents(project)
    for again in (*versions, Document(text), Document(versions[1].text)):
        assert bring(project, again).duplicates == 1
    assert bring(project, Document(text, (PERSON,), done=True)).variants == 1


def test_a_file_is_known_again_however_its_sentences_are_cut(project):
    bring(project, Document(TEXT * 2, (PERSON,), done=True))
    (before,) = exported_documents(project)
    text_edits.split_sentence(project, 1, 2)
    text_edits.join_with_next(project, 3)
    assert bring(project, replace(before, sentences=(SentenceRange(0, 12, True),))).duplicates == 1


def test_sentences_that_would_cut_a_span_are_split_anew(project):
    bring(project, Document(TEXT, (PLACE,), sentences=(SentenceRange(0, 4), SentenceRange(4, 6))))
    assert spans(project) == [(PLACE,)]
    assert not check_project(project)


def test_a_label_that_is_deleted_meanwhile_stops_the_import(project):
    def batches():
        yield [Document(TEXT, (PERSON,))]
        delete_label(project, "人物")

    add_label(project, "人物")
    with pytest.raises(UserError, match="人物 was changed"):
        import_documents(project, "file", batches())
    assert (list_labels(project), spans(project)) == ([], [])


def test_too_many_labels_are_refused(project, monkeypatch):
    monkeypatch.setattr(importing, "MAX_LABELS", 1)
    with pytest.raises(UserError, match="more than 1 different labels"):
        bring(project, Document(TEXT, (PERSON, PLACE)))
    assert rows(project) == [0] * 5


def test_a_text_that_is_labelled_during_the_import_is_not_replaced(project):
    def batches():
        yield [to_record(Document(TEXT, (PERSON,), done=True))]
        add_label(project, "地点")
        annotate(project, Message("Edit"), add=[Mention(1, PLACE)])

    bring(project, Document(TEXT))
    assert import_records(project, "file", batches()).variants == 1
    assert spans(project) == [(PLACE,), (PERSON,)]

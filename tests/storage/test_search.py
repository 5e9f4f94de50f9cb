import pytest

from kinner.core.messages import Message
from kinner.core.values import Document, Maker, Origin, SentenceRange, Span
from kinner.storage.annotations.annotating import Adopted, annotate
from kinner.storage.annotations.labels import add_label
from kinner.storage.database import undo_history
from kinner.storage.documents import search, search_cache, text_edits
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.search import Query, Status


@pytest.fixture(autouse=True)
def texts(project, monkeypatch):
    monkeypatch.setattr(search, "SCAN_IDS", 2)
    monkeypatch.setattr(search_cache, "SCAN_IDS", 2)
    documents = [
        Document("北京很大。", (Span(0, 2, "LOC"),), done=True),
        Document("京东 Inc 涨了 5%。", (Span(0, 2, "ORG"),)),
        Document("a_b inc"),
        Document("北京已删。"),
        Document("axb 50"),
    ]
    import_documents(project, "own", [documents])
    import_documents(project, "general", [[Document("北京在别处。")]], general=True)
    text_edits.remove_documents(project, [4])
    text_edits.set_note(project, 3, "")
    add_label(project, "Late")


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        (Query("京"), [1, 2]),
        (Query("北京"), [1]),
        (Query("INC"), [2, 3]),
        (Query("a_b"), [3]),
        (Query("5%"), [2]),
        (Query("'; --"), []),
        (Query(status=Status.OPEN), [2, 3, 5]),
        (Query(status=Status.UNTOUCHED), [3, 5]),
        (Query(status=Status.STARTED), [2]),
        (Query(status=Status.FLAGGED), [3]),
        (Query("京", Status.DONE), [1]),
        (Query(label="ORG"), [2]),
        (Query(status=Status.RECHECK, label="Late"), [1]),
        (Query(status=Status.RECHECK, label="ORG"), []),
    ],
)
def test_queries(project, query, ids):
    assert search.find_sentences(project, query) == ids
    assert search.find_sentences(project, query, limit=2) == ids[:2]
    held = search_cache.SearchCache(project)
    held.fill()
    assert search.find_sentences(project, query, cache=held) == ids


def test_the_cache_keeps_the_order_across_batches_of_few_and_of_many_hits(project, monkeypatch):
    monkeypatch.setattr(search_cache, "_FEW", 1)
    monkeypatch.setattr(search_cache, "_KEPT_BATCHES", 6)
    import_documents(project, "more", [[Document(it) for it in "甲乙甲甲乙甲甲乙"]])
    held = search_cache.SearchCache(project)
    held.fill()
    for limit in (None, 1, 2, 4):
        found = search.find_sentences(project, Query("甲"), limit, cache=held)
        assert found == [7, 9, 10, 12, 13][:limit]


def test_the_cache_follows_changes_of_text(project):
    held = search_cache.SearchCache(project)
    held.fill()
    text_edits.retype_sentence(project, 5, "a\x00新词")
    assert search.find_sentences(project, Query("新词"), cache=held) == [5]
    held.fill()
    undo_history.undo(project)
    import_documents(project, "more", [[Document("axb")]])
    assert search.find_sentences(project, Query("axb"), cache=held) == [5, 7]


def test_only_the_users_present_documents_are_walked(project):
    assert search.document_ids(project) == search.reading_order(project, 3) == [1, 2, 3, 5]
    assert search.still_there(project, [5, 4, 1]) == [5, 1]
    assert [search.next_open_sentence(project, after) for after in (3, 5)] == [5, 2]


@pytest.mark.parametrize("wanted", ["北京大学", "北京\n大学", "大", "pacific gas", "100%_/"])
def test_search_sees_through_wraps_and_look_alikes(project, wanted):
    text = "北京\r\n\u2f24学 and Paci\ufb01c\nGas 买了100\n%_/"
    whole = (SentenceRange(0, len(text)),)
    import_documents(project, "pdf", [[Document(text, sentences=whole), Document("北京的学")]])
    held = search_cache.SearchCache(project)
    held.fill()
    for cache in (None, held):
        assert search.find_sentences(project, Query(wanted, Status.OPEN), cache=cache) == [7]
    assert len(Query(wanted).places(text)) == 1
    found = search.find_occurrences(project, "北京大学", "ORG", 10)
    assert [it.span for it in found] == [Span(0, 6, "ORG")]


def test_label_and_origin_must_be_those_of_one_span(project):
    guess = Adopted(2, Span(3, 6, "LOC"), Origin(Maker.MODEL, "#1"))
    annotate(project, Message("Accept"), add=[guess], checked=False)
    for query, ids in (
        (Query(maker=Maker.MODEL), [2]),
        (Query(maker=Maker.DICTIONARY), []),
        (Query(label="LOC", maker=Maker.FILE), [1]),
        (Query(label="LOC", unchecked=True), [2]),
        (Query(label="ORG", unchecked=True), []),
    ):
        assert search.find_sentences(project, query) == ids

import pytest

from kinner.core.values import Document, Span
from kinner.storage import finding, history, revising, sieve
from kinner.storage.finding import Query, Status
from kinner.storage.importing import import_documents
from kinner.storage.labels import add_label


@pytest.fixture(autouse=True)
def texts(project, monkeypatch):
    monkeypatch.setattr(finding, "SCAN_IDS", 2)
    monkeypatch.setattr(sieve, "SCAN_IDS", 2)
    documents = [
        Document("北京很大。", (Span(0, 2, "LOC"),), done=True),
        Document("京东 Inc 涨了 5%。", (Span(0, 2, "ORG"),)),
        Document("a_b inc"),
        Document("北京已删。"),
        Document("axb 50"),
    ]
    import_documents(project, "own", [documents])
    import_documents(project, "general", [[Document("北京在别处。")]], general=True)
    revising.remove_documents(project, [4])
    revising.set_note(project, 3, "")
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
    assert finding.find_sentences(project, query) == ids
    assert finding.find_sentences(project, query, limit=2) == ids[:2]
    held = sieve.Sieve(project)
    held.fill()
    assert finding.find_sentences(project, query, sieve=held) == ids


def test_the_sieve_follows_changes_of_text(project):
    held = sieve.Sieve(project)
    held.fill()
    revising.retype_sentence(project, 5, "a\x00新词")
    assert finding.find_sentences(project, Query("新词"), sieve=held) == [5]
    held.fill()
    history.undo(project)
    import_documents(project, "more", [[Document("axb")]])
    assert finding.find_sentences(project, Query("axb"), sieve=held) == [5, 7]


def test_only_the_users_present_documents_are_walked(project):
    assert finding.document_ids(project) == finding.reading_order(project, 3) == [1, 2, 3, 5]
    assert finding.still_there(project, [5, 4, 1]) == [5, 1]
    assert [finding.next_open_sentence(project, after) for after in (3, 5)] == [5, 2]

import pytest

from kinner.app.files.demo import create_demo
from kinner.storage.annotations.related_sentences import related_sentences
from kinner.storage.database.opening import open_project
from kinner.storage.documents.loading import iter_documents, iter_sentences, totals


@pytest.fixture
def demo():
    with open_project(create_demo()) as project:
        yield project


def mentions(project, *, general):
    for sentence in iter_sentences(project, general=general):
        for start, end, label in sentence.spans:
            yield sentence.text[start:end], label


def test_opens_on_unlabelled_articles_with_enough_to_train_on(demo):
    documents = [document.exported() for document in iter_documents(demo)]
    assert all(not article.done and not article.spans for article in documents[:12])
    assert all(article.done and article.spans for article in documents[12:])
    assert 140 <= totals(demo).done <= 160
    general = totals(demo, general=True)
    assert 475 <= general.done == general.sentences <= 525


@pytest.mark.parametrize(
    ("general", "labels", "example"),
    [
        (False, {"企业", "人物", "地点", "材料", "产品", "工艺"}, ("BOPP薄膜", "材料")),
        (True, {"PER", "LOC", "ORG"}, ("马来西亚", "LOC")),
    ],
)
def test_markup_becomes_consistent_spans(demo, general, labels, example):
    for document in iter_documents(demo, general=general):
        assert not set("[|]#") & set(document.name + document.text)
    found = set(mentions(demo, general=general))
    assert example in found
    assert {label for _, label in found} == labels
    assert len(dict(found)) == len(found), "a name has two labels"


def test_each_relation_is_in_one_sentence(demo):
    found = [relation for it in related_sentences(demo) for relation in it.relations]
    assert len(found) == 13
    assert {it.head.label for it in found if it.type == "任职于"} == {"人物"}


def test_each_demo_is_a_new_copy_and_the_last_one_stays():
    first, second = create_demo(), create_demo()
    assert first != second
    assert first.is_file()

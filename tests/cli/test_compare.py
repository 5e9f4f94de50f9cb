import json

import pytest

from kinner.cli.main import main
from kinner.core.tagging import training
from kinner.core.values import Document, Span
from kinner.storage.documents.importing import import_documents


@pytest.fixture
def path(project):
    documents = [
        Document(f"我们去{a}{b}{ending}看看", (Span(3, 7, label),), done=True)
        for a in "东南西北"
        for b in "山湖海"
        for ending, label in (("公园", "景点"), ("饭店", "餐馆"))
    ]
    import_documents(project, "notes", [documents])
    return str(project.path)


def test_models_get_the_same_folds_and_never_their_test_sentences(path, capsys, monkeypatch):
    seen, train = {}, training.train

    def watched(lesson, progress):
        seen.setdefault(lesson.recipe.name, []).append({it.text for it in lesson.own})
        return train(lesson, progress)

    monkeypatch.setattr(training, "train", watched)
    assert main(["compare", path, "hmm", "crf", "svm", "--features", "word2vec", "--json"]) == 0
    results = {it["name"]: it for it in json.loads(capsys.readouterr().out)}
    assert seen["hmm"] == seen["crf"]
    assert [len(fold) for fold in seen["crf"]] == [19, 19, 19, 19, 20]
    assert not set.intersection(*seen["crf"])
    assert results.keys() == {"hmm", "crf", "svm"}
    for name in ("crf", "svm"):
        score = results[name]["score"]
        assert 0.5 < score["low"] < score["value"] <= score["high"]
        assert results[name]["scored"] == 24


def test_the_table_names_each_model(path, capsys):
    assert main(["compare", path, "crf", "logistic"]) == 0
    firsts = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert firsts == ["Model", "crf", "Scored", "Classifier", "logistic", "Scored"]


@pytest.mark.parametrize(
    ("name", "reason"),
    [("bert", "no model bert"), ("crf", "20 sentences done"), ("svm", "20 different entities")],
)
def test_what_cannot_be_compared_is_refused(project, capsys, name, reason):
    assert main(["compare", str(project.path), name]) == 1
    assert reason in capsys.readouterr().err

import functools
import hashlib
import http.server
import json
import threading
from dataclasses import replace

import pytest

from kinner.app.training import retraining
from kinner.app.training.options import Options
from kinner.app.training.snapshot import Snapshot
from kinner.app.training.stored_models import stored_tagger
from kinner.app.transfer import borrowing, corpora, preview
from kinner.core.messages import UserError
from kinner.core.tagging import training as fitting
from kinner.core.transfer import choosing_k
from kinner.core.transfer.methods import METHODS
from kinner.core.values import Document, Sentence, Span
from kinner.storage.annotations.labels import add_label
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.loading import labelled_sentences, totals
from kinner.storage.models.borrowing import exclude

BASIC = Options(features="word2vec")
WEATHER = [Document(f"第{n}天有小雨，气温下降。", done=True) for n in range(40)]


@pytest.fixture
def borrower(bench, journeys):
    """The user calls places POS, which no name gives away."""
    import_documents(bench.project, "own", [journeys(0, 24, ("人名", "POS"))])
    general = [*journeys(24, 160, ("PER", "LOC")), *WEATHER]
    import_documents(bench.project, "news", [general], general=True)
    return bench


@pytest.fixture
def lessons(monkeypatch):
    """What each fit was given. The fits are real."""
    given, train = [], fitting.train

    def noting(lesson, *arguments):
        given.append(lesson)
        return train(replace(lesson, recipe=replace(lesson.recipe, epochs=3)), *arguments)

    monkeypatch.setattr(fitting, "train", noting)
    monkeypatch.setattr(choosing_k, "train", noting)
    return given


@pytest.mark.parametrize("method", METHODS)
def test_a_new_sentence_gets_neighbors_like_it(borrower, method):
    asked = Sentence(0, 0, 0, "明天有小雨，气温下降。")
    found = preview.neighbors(borrower, replace(BASIC, method=method), asked, 3)
    assert [("小雨" in n.sentence.text, n.rank) for n in found] == [(True, 1), (True, 2), (True, 3)]
    assert [n.distance for n in found] == sorted(n.distance for n in found)


def test_the_label_map_is_proposed_from_names_and_from_the_data(borrower):
    assert borrowing.label_map(borrower.project) == {"PER": "人名", "LOC": None}
    retraining.retrain(borrower, replace(BASIC, k=1))
    assert borrowing.label_map(borrower.project) == {"PER": "人名", "LOC": "POS"}


@pytest.mark.parametrize("method", METHODS)
def test_the_preview_is_what_the_fit_uses(borrower, lessons, method, tmp_path):
    options, own = replace(BASIC, k=2, method=method), labelled_sentences(borrower.project)
    unwanted = preview.neighbors(borrower, options, own[0], 1)[0].sentence
    exclude(borrower.project, frozenset({unwanted.id}))
    run = retraining.retrain(borrower, options)
    fitted = {sample.text: sample.spans for sample in lessons[-1].borrowed}
    shown = {n.sentence.text for it in own for n in preview.neighbors(borrower, options, it, 2)}
    assert shown == set(fitted)
    assert unwanted.text not in fitted
    overview = preview.overview(borrower, options)
    assert overview.sentences[2] == run.details.borrowed == len(fitted)
    assert overview.entities[2].total() == sum(map(len, fitted.values()))
    preview.export_extended(borrower, options, 2, tmp_path / "extended.jsonl")
    rows = map(json.loads, (tmp_path / "extended.jsonl").read_bytes().splitlines())
    exported = {row["text"]: tuple(Span(*span) for span in row["label"]) for row in rows}
    assert exported == fitted | {it.text: it.spans for it in own}


def test_the_general_corpus_is_silent_on_labels_that_it_lacks(borrower):
    sample = next(it for it in Snapshot(borrower.project.path, BASIC).borrowed(1) if it.spans)
    assert sample.known == {"人名"}
    assert ([s.label for s in sample.spans], [s.label for s in sample.masked]) == (
        ["人名"],
        ["LOC"],
    )


def test_held_out_sentences_choose_no_neighbors_and_are_not_fitted(borrower, lessons):
    outcome = retraining.search_k(borrower, BASIC)
    own = labelled_sentences(borrower.project)
    first_with_ten = lessons[choosing_k.FOLDS]
    fitted = {sample.text for sample in first_with_ten.own}
    assert 0 < len(fitted) < len(own)
    kept = [sentence for sentence in own if sentence.text in fitted]
    near = {n.sentence.text for it in kept for n in preview.neighbors(borrower, BASIC, it, 10)}
    assert {sample.text for sample in first_with_ten.borrowed} == near
    assert borrowing.current_k(borrower.project, BASIC) == outcome.k
    assert not borrowing.search_is_due(borrower.project, BASIC)


def test_a_project_without_annotations_gets_a_first_model(bench, journeys):
    import_documents(bench.project, "own", [[Document(it.text) for it in journeys(0, 110)]])
    import_documents(bench.project, "news", [journeys(20, 120, ("PER", "LOC"))], general=True)
    add_label(bench.project, "地点")
    retraining.require_labels(bench.project, BASIC)
    first = retraining.retrain(bench, BASIC)
    refined = retraining.improve(bench, BASIC, first)
    assert refined.details.unlabelled == 110
    for run in (first, refined):
        found = stored_tagger(bench.project.path, run).tag(["李明去北京出差。"])[0]
        assert [it.span for it in found] == [Span(3, 5, "地点")]


@pytest.fixture
def served(tmp_path):
    content = "北 B-LOC\n京 I-LOC\n好 O\n\n".encode()
    (tmp_path / "open.iob2").write_bytes(content)
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield replace(
            corpora.CORPORA[0],
            url=f"http://127.0.0.1:{server.server_port}/open.iob2",
            size=len(content),
            sha256=hashlib.sha256(content).hexdigest(),
        )
        server.shutdown()


def test_a_corpus_is_imported_only_if_it_arrives_whole(bench, served, dead_address):
    for broken in (replace(served, sha256="0" * 64), replace(served, url=dead_address)):
        with pytest.raises(UserError, match="import that file"):
            corpora.get_corpus(bench, broken)
    assert totals(bench.project, general=True).sentences == 0
    corpora.get_corpus(bench, served)
    assert totals(bench.project, general=True).done == 1

"""Relations from a file, through Retrain, to suggestions, scores and tagged files."""

import json
import pickle
import random
from dataclasses import replace

import pytest

import kinner
from kinner.app.bulk.evaluating import evaluate_documents
from kinner.app.bulk.tagging import tag_files
from kinner.app.suggestions.tagging import suggest, tag_project
from kinner.app.training.options import Options
from kinner.app.training.pipeline import Pipeline
from kinner.app.training.stored_models import stored_tagger
from kinner.cli.main import main
from kinner.core.messages import Message, UserError
from kinner.core.relations import training
from kinner.core.relations.model import RelationModel
from kinner.core.relations.training import train_relations
from kinner.core.tagging.encoder.features import Encoder
from kinner.core.tagging.recipes import STUDENT
from kinner.core.values import (
    Document,
    Prediction,
    RelatedSentence,
    Relation,
    RelationType,
    Sentence,
    Span,
    Structure,
    Suggestion,
)
from kinner.storage.annotations.annotating import Mention, annotate
from kinner.storage.annotations.relating import read_structured
from kinner.storage.annotations.relation_types import delete_type, list_relation_types, save_type
from kinner.storage.annotations.suggestions import store_suggestions
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.loading import iter_sentences, read_sentences
from kinner.storage.models.runs import read_model

QUICK = Options(model="crf", features="word2vec", k=0)
TYPES = [RelationType(1, "前往"), RelationType(2, "住客")]
NAMES = frozenset(it.name for it in TYPES)


@pytest.fixture(autouse=True)
def few_epochs(monkeypatch):
    monkeypatch.setattr(training, "_RECIPE", replace(training._RECIPE, epochs=3))


def relations_of(document):
    """The words decide the type; one type leads from right to left; a return is no relation."""
    person, place = document.spans
    if "住在" in document.text:
        return (Relation(place, person, "住客"),)
    return () if "回来" in document.text else (Relation(person, place, "前往"),)


def related(documents, relations=relations_of, known=NAMES):
    return [
        RelatedSentence(Sentence(n, n, 0, it.text, True, it.spans), relations(it), known)
        for n, it in enumerate(documents)
    ]


def predicted(model, documents):
    spans = [[Suggestion(*span) for span in it.spans] for it in documents]
    return [tuple(it) for it in model.predict([it.text for it in documents], spans)]


def read_structure(project, document_id):
    found = read_structured(project, document_id)
    return found.structure if found else Structure()


def write(path, documents):
    def row(it):
        drawn = [[it.spans.index(a), it.spans.index(b), kind] for a, b, kind in relations_of(it)]
        return json.dumps({"text": it.text, "label": it.spans, "relations": drawn})

    path.write_text("\n".join(map(row, documents)))
    return path


@pytest.fixture
def trained(bench, journeys):
    """48 sentences done for relations, 4 with spans only and 4 untouched."""
    done = [replace(it, structure=Structure(relations_of(it), done=None)) for it in journeys(0, 48)]
    import_documents(bench.project, "own", [done])
    rest = [*journeys(100, 104), *(Document(it.text) for it in journeys(104, 108))]
    import_documents(bench.project, "rest", [rest])
    return Pipeline(bench, scores=False, suggests=True).retrain(QUICK, quick=True)


def test_retrain_suggests_and_scores_relations_and_follows_their_types(bench, trained, journeys):
    project = bench.project
    assert trained.relation_score.value > 0.9
    sentences = list(iter_sentences(project))
    assert not any(read_structure(project, it.document_id).suggested for it in sentences[:48])
    for sentence, document in zip(sentences[48:], journeys(100, 108), strict=True):
        structure = read_structure(project, sentence.document_id)
        assert (tuple(structure.suggested), structure.relations) == (relations_of(document), ())

    types = {it.name: it for it in list_relation_types(project)}
    save_type(project, replace(types["前往"], name="到访"))
    delete_type(project, types["住客"])
    model = stored_tagger(project.path, trained.run, renamed=True).relations
    assert {it.type for found in predicted(model, journeys(110, 140)) for it in found} == {"到访"}
    save_type(project, replace(types["前往"], heads=frozenset(["地点"])))
    suggest(bench, [it.id for it in sentences[48:]])
    assert not any(read_structure(project, it.document_id).suggested for it in sentences[48:])


def test_tagging_again_relates_only_what_is_new(bench, trained, journeys, monkeypatch):
    marked, plain = [it for it in journeys(110, 130) if relations_of(it)][:2]
    import_documents(bench.project, "new", [[marked, Document(plain.text)]])
    asked, predict = [], RelationModel.predict
    monkeypatch.setattr(
        RelationModel,
        "predict",
        lambda self, texts, *rest: asked.extend(texts) or predict(self, texts, *rest),
    )
    tag_project(bench)
    assert not {it.text for it in journeys(104, 108)} & set(asked)
    for id_, it in enumerate((marked, plain), 57):
        assert tuple(read_structure(bench.project, id_).suggested) == relations_of(it)
    asked.clear()
    tag_project(bench)
    assert not {marked.text, plain.text} & set(asked)
    tag_project(bench, renew=True)
    assert {marked.text, plain.text} <= set(asked)


def test_a_project_without_relations_has_no_relation_model(bench, journeys, tmp_path):
    import_documents(bench.project, "own", [journeys(0, 20)])
    result = Pipeline(bench, scores=False).retrain(QUICK, quick=True)
    assert set(read_model(bench.project, result.run.id)) == {"model.json", "model.safetensors"}
    assert not result.remarks
    tagger = stored_tagger(bench.project.path, result.run, renamed=True)
    with pytest.raises(UserError, match="not learned relations"):
        tag_files(tagger, [], tmp_path / "out.jsonl", given_spans=True)


def test_relations_go_through_the_api_an_exported_model_and_the_commands(
    tmp_path, journeys, capsys
):
    folder, new = tmp_path / "model", journeys(100, 120)
    with kinner.open(tmp_path / "own.kinner", create=True) as project:
        project.import_files(write(tmp_path / "own.jsonl", journeys(0, 40)), complete=True)
        assert [it.relations for it in project.documents()] == [*map(relations_of, journeys(0, 40))]
        project.train(quick=True, score=False, features="word2vec", model="crf")
        project.export_model(folder)
    model = pickle.loads(pickle.dumps(kinner.load_model(folder)))
    first = next(it for it in new if "住在" in it.text)
    (found,) = model.relate(["你好。" + first.text])
    assert list(found.relations) == [it.shifted(3) for it in relations_of(first)]

    gold, out = write(tmp_path / "gold.jsonl", new), tmp_path / "out.jsonl"
    main(["evaluate", str(folder), str(gold), "--json"])
    scores = json.loads(capsys.readouterr().out)
    assert scores["relations_given_spans"]["f1"] == 1
    assert scores["relations"]["gold"] == sum(len(relations_of(it)) for it in new)

    expected = [json.loads(line) for line in gold.read_text().splitlines()]
    wrong = [it | {"relations": [[0, 1, "旧"]]} for it in expected]
    gold.write_text("\n".join(map(json.dumps, wrong)))
    for options in (["--given-spans"], []):
        main(["tag", str(folder), str(gold), "-o", str(out), *options])
        rows = [json.loads(line) for line in out.read_text("utf-8").splitlines()]
        assert [it["label"] for it in rows] == [it["label"] for it in expected]
        assert [it.get("relations", []) for it in rows] == [it["relations"] for it in expected]
        with kinner.open(tmp_path / f"{len(options)}.kinner", create=True) as project:
            project.import_files(out, complete=True)
            assert not any(it.relations for it in project.documents())


def test_sentences_that_are_not_done_for_relations_teach_no_absence(journeys):
    unmarked = related(journeys(40, 200), lambda it: (), frozenset())
    learned = train_relations(related(journeys(0, 40)) + unmarked, TYPES, None)
    new = journeys(200, 230)
    assert learned.sentences == 40
    assert predicted(learned.model, new) == list(map(relations_of, new))
    assert train_relations(unmarked, TYPES, None) is None


def test_a_model_that_would_mostly_be_wrong_stays_quiet(journeys):
    chance = random.Random(0)

    def at_random(document):
        return (Relation(*document.spans, "前往"),) * (chance.random() < 0.25)

    learned = train_relations(related(journeys(0, 80), at_random), TYPES, None)
    assert not any(predicted(learned.model, journeys(0, 120)))


def test_a_type_without_a_direction_is_learned_either_way_round_also_in_a_long_sentence(journeys):
    chance = random.Random(0)

    def either_way(document):
        return (Relation(*chance.sample(document.spans, 2), "前往"),)

    learned = train_relations(
        related(journeys(0, 24), either_way), [replace(TYPES[0], directed=False)], None
    )
    assert all(it.counts().f1 == 1 for it in learned.held_out)
    (last,) = journeys(30, 31)
    far = Relation(*last.spans, "前往").shifted(3000)
    assert predicted(learned.model, [Document("啊" * 3000 + last.text, far[:2])]) == [(far,)]


def test_an_inner_suggestion_outlasts_accepting_the_outer_one(bench, journeys):
    import_documents(bench.project, "own", [[*journeys(0, 8), Document("他在北京大学。")]])
    run = Pipeline(bench, scores=False).retrain(QUICK, quick=True).run
    project, (*_, sentence) = bench.project, iter_sentences(bench.project)
    inner, outer = Suggestion(2, 4, "地点", 0.9), Suggestion(2, 6, "人名", 0.9)
    store_suggestions(
        project, run.id, run.details.labels, [(sentence, Prediction((inner, outer), 0))]
    )
    annotate(project, Message("Label"), add=[Mention(sentence.id, outer.span)])
    assert read_sentences(project, [sentence.id])[0].suggestions == (inner,)
    annotate(project, Message("Label"), add=[Mention(sentence.id, Span(2, 5, "地点"))])
    assert read_sentences(project, [sentence.id])[0].suggestions == ()


def test_over_an_encoder_a_text_is_encoded_once_and_the_fast_model_needs_none(
    tmp_path, journeys, tiny_encoder, monkeypatch
):
    monkeypatch.setattr("kinner.core.tagging.student.STUDENT", replace(STUDENT, epochs=1))
    with kinner.open(tmp_path / "own.kinner", create=True) as project:
        project.import_files(write(tmp_path / "own.jsonl", journeys(0, 32)), complete=True)
        model = project.train(quick=True, score=False, encoder=str(tiny_encoder))
        fast = project.model(fast=True)
    new, encoded, run = journeys(100, 120), [], Encoder._run
    monkeypatch.setattr(Encoder, "_run", lambda self, it: encoded.extend(it) or run(self, it))
    assert any(it.relations for it in model.relate([it.text for it in new]))
    assert len(encoded) == len(new)
    assert any(predicted(fast.relations, new))
    assert len(encoded) == len(new)
    gold = [replace(it, structure=Structure(relations_of(it), done=None)) for it in new]
    assert evaluate_documents(model, gold).relations_given_spans
    assert len(encoded) == 2 * len(new)

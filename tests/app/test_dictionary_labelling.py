import pytest

from kinner.app.suggestions import dictionary_labelling
from kinner.app.suggestions.dictionary_labelling import (
    label_from_dictionaries,
    remove_automatic_labels,
)
from kinner.app.training.options import Options
from kinner.app.training.snapshot import Snapshot
from kinner.core.messages import Message, UserError
from kinner.core.scoring.estimate import is_ground_truth
from kinner.core.tagging.training import train
from kinner.core.values import Document, Maker, Origin, Span
from kinner.storage.annotations import dictionary_labels
from kinner.storage.annotations.annotating import Mention, annotate
from kinner.storage.annotations.dictionaries import add_dictionary
from kinner.storage.annotations.labels import add_label
from kinner.storage.database import undo_history
from kinner.storage.database.undo_history import redo, undo
from kinner.storage.documents import text_edits
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.loading import iter_sentences, labelled_sentences

SPOT = Span(2, 4, "景点")
MATCHES = {SPOT: Origin(Maker.DICTIONARY, "spots")}


def prepare(project, *texts, terms=("故宫", "天坛")):
    documents = [Document(text) if isinstance(text, str) else text for text in texts]
    import_documents(project, "notes", [documents])
    add_dictionary(project, "spots", dict.fromkeys(terms, "景点"))


def sentences(project):
    return list(iter_sentences(project))


def taught(project):
    return dictionary_labels.as_taught(project, labelled_sentences(project))


def test_only_untouched_sentences_are_labelled_and_they_stay_unchecked(bench):
    own, done = Document("我去故宫玩", (Span(0, 1, "人物"),)), Document("我去天坛", done=True)
    prepare(bench.project, own, done, "今天下雨", "他去故宫")
    before = sentences(bench.project)
    assert label_from_dictionaries(bench) == 2
    *others, labelled = sentences(bench.project)
    assert others == before[:3]
    assert (labelled.spans, labelled.unchecked, labelled.done) == ((SPOT,), {SPOT}, False)
    undo(bench.project)
    assert sentences(bench.project) == before
    redo(bench.project)
    assert sentences(bench.project)[-1] == labelled


def test_labelling_many_batches_again_is_one_undo_however_short_the_history(bench, monkeypatch):
    monkeypatch.setattr(dictionary_labelling, "BATCH_IDS", 2)
    monkeypatch.setattr(undo_history, "UNDO_DEPTH", 2)
    project = bench.project
    prepare(project, *(f"他去故宫博物院{n}次" for n in range(7)))
    label_from_dictionaries(bench)
    first = sentences(project)
    assert [it.origins for it in first] == [MATCHES] * 7
    add_dictionary(project, "more", {"故宫博物院": "景点"})
    label_from_dictionaries(bench)
    second = sentences(project)
    assert {it.annotations[0].origin.name for it in second} == {"more"}
    undo(project)
    assert sentences(project) == first
    assert undo(project).title.values == {"name": "more"}
    assert undo(project) is None
    redo(project)
    assert sentences(project) == first
    redo(project)
    assert (sentences(project), redo(project)) == (second, None)


def test_the_mark_follows_a_join_a_split_and_their_undo(bench):
    project = bench.project
    prepare(project, "他去故宫。她去天坛。")
    label_from_dictionaries(bench)

    def learned():
        return [(len(it.spans), it.done) for it in taught(project)]

    text_edits.join_with_next(project, 1)
    assert learned() == [(2, True)]
    undo(project)
    assert learned() == [(1, True), (1, True)]
    redo(project)
    text_edits.split_sentence(project, 1, 5)
    assert learned() == [(1, True), (1, True)]
    remove_automatic_labels(project)
    assert learned() == []


def test_work_done_while_the_matcher_runs_is_left_alone(bench):
    prepare(bench.project, "他去故宫", "她去天坛")
    first, second = sentences(bench.project)
    annotate(bench.project, Message("Label"), add=[Mention(first.id, Span(0, 4, "景点"))])
    found = [(first.id, first.text, MATCHES), (second.id, "an older text", MATCHES)]
    assert dictionary_labels.add_automatic(bench.project, 1, ["景点"], found) == 0
    assert [it.spans for it in sentences(bench.project)] == [(Span(0, 4, "景点"),), ()]


def test_labelling_again_replaces_only_what_nobody_has_read(bench):
    project = bench.project
    prepare(project, *(f"{who}去故宫博物院" for who in "他她我你"))
    label_from_dictionaries(bench)
    right, wrong, edited, _ = sentences(project)
    dictionary_labels.give_verdict(project, right.id, right=True)
    dictionary_labels.give_verdict(project, wrong.id, right=False)
    annotate(project, Message("Label"), add=[Mention(edited.id, Span(0, 1, "景点"))])
    assert dictionary_labels.audit_counts(project) == (4, 0, 2, 1)
    add_dictionary(project, "more", {"故宫博物院": "景点"})
    assert label_from_dictionaries(bench) == 1
    kept = [(SPOT,), (), (Span(0, 1, "景点"), SPOT)]
    assert [it.spans for it in sentences(project)] == [*kept, (Span(2, 7, "景点"),)]
    assert dictionary_labels.audit_counts(project) == (1, 0, 0, 0)
    remove_automatic_labels(project)
    assert [it.spans for it in sentences(project)] == [*kept, ()]


def test_the_audit_draws_from_the_whole_corpus(bench):
    prepare(bench.project, *(f"他去故宫{n}次" for n in range(100)))
    label_from_dictionaries(bench)
    drawn = set()
    for _ in range(20):
        drawn.add(id_ := dictionary_labels.next_to_audit(bench.project).id)
        dictionary_labels.give_verdict(bench.project, id_, right=True)
    assert len(drawn) == 20
    assert {(id_ - 1) // 34 for id_ in drawn} == {0, 1, 2}


def test_training_believes_them_for_the_dictionarys_labels_only(bench):
    project = bench.project
    add_label(project, "人物")
    prepare(project, "他去故宫", "她去天坛", "我去天坛")
    label_from_dictionaries(bench)
    _, right, wrong = sentences(project)
    dictionary_labels.give_verdict(project, right.id, right=True)
    dictionary_labels.give_verdict(project, wrong.id, right=False, keep=True)
    samples = [it.sample(["人物", "景点"]) for it in taught(project)]
    assert [(it.spans, it.known) for it in samples] == [((SPOT,), {"景点"})] * 2 + [((), set())]
    assert not any(map(is_ground_truth, taught(project)))


def test_as_many_unmarked_sentences_are_taught_as_marked_ones(bench):
    prepare(bench.project, "他去故宫", "她去天坛", *(f"下了{n}天雨" for n in range(9)))
    label_from_dictionaries(bench)
    assert dictionary_labels.audit_counts(bench.project) == (4, 2, 0, 0)
    learned = taught(bench.project)
    assert [(len(it.spans), it.done) for it in learned] == [(1, True)] * 2 + [(0, True)] * 2
    assert not any(map(is_ground_truth, learned))
    assert not any(it.done for it in sentences(bench.project))


def test_a_large_corpus_is_sampled_for_training(bench, monkeypatch):
    monkeypatch.setattr(dictionary_labels, "MOST_TAUGHT", 3)
    prepare(bench.project, Document("自己的", done=True), *(f"他去故宫{n}次" for n in range(9)))
    label_from_dictionaries(bench)
    assert [bool(it.spans) for it in taught(bench.project)] == [False, True, True, True]


def test_a_model_trained_with_no_manual_labels_finds_a_name_the_dictionary_lacks(bench):
    names = [
        first + last
        for first in ("北海", "香山", "景山", "朝阳", "玉渊")
        for last in ("公园", "寺")
    ]
    frames = ("我们去{}玩了一天", "明天想去{}看看", "{}的门票不贵")
    prepare(bench.project, *(it.format(name) for it in frames for name in names), terms=names)
    label_from_dictionaries(bench)
    tagger = train(Snapshot(bench.project.path, Options(features="word2vec")).lesson(0))
    assert [it.span for it in tagger.tag(["我们去紫竹公园玩了一天"])[0]] == [Span(3, 7, "景点")]


def test_without_a_dictionary_it_says_what_to_do(bench):
    with pytest.raises(UserError, match="No dictionary"):
        label_from_dictionaries(bench)

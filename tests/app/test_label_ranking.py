from kinner.app.annotate import label_ranking
from kinner.core.messages import Message
from kinner.core.values import Document, Span
from kinner.storage.annotations.annotating import Mention, annotate
from kinner.storage.database.undo_history import undo
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.loading import iter_sentences


def label(project, mentions):
    documents = [Document(text, (Span(0, len(text), name),)) for text, name in mentions]
    import_documents(project, "test", [documents])


def firsts(bench, *texts):
    return [guesses[0].label for guesses in label_ranking.rank_labels(bench, texts)]


MENTIONS = [(a + b, name) for a in "东南西北中华" for b, name in (("公司", "机构"), ("市", "地点"))]


def test_nothing_is_ranked_before_anything_is_labelled(bench):
    assert label_ranking.rank_labels(bench, ["东公司"]) == [[]]
    assert label_ranking.second_opinions(bench) == {}


def test_ranking_keeps_up_with_edits_and_undo(bench):
    label(bench.project, MENTIONS)
    assert firsts(bench, "安康公司", "安康市") == ["机构", "地点"]
    label(bench.project, [(a + "先生", "人物") for a in "张王李"])
    assert firsts(bench, "赵先生") == ["人物"]
    undo(bench.project)
    assert firsts(bench, "赵先生") != ["人物"]


def test_the_general_corpus_is_not_learned_from(bench):
    label(bench.project, MENTIONS)
    general = [Document("张先生", (Span(0, 3, "PER"),), done=True)]
    import_documents(bench.project, "news", [general], general=True)
    assert dict(label_ranking.rank_labels(bench, ["张先生"])[0]).keys() == {"机构", "地点"}


def test_the_chosen_classifier_is_the_one_fitted(bench):
    label(bench.project, MENTIONS)
    assert len(label_ranking.current_classifier(bench).layers) == 1
    label_ranking.choose_classifier(bench.project, "dbn")
    assert len(label_ranking.current_classifier(bench).layers) == 4
    assert firsts(bench, "安康公司", "安康市") == ["机构", "地点"]


def test_a_second_opinion_doubts_a_slip_however_often_it_is_made(bench):
    label(bench.project, MENTIONS)
    import_documents(bench.project, "more", [[Document(f"新公司第{n}次") for n in range(2)]])
    slips = [
        Mention(s.id, Span(0, 3, "地点")) for s in iter_sentences(bench.project) if not s.spans
    ]
    annotate(bench.project, Message("Label"), add=slips)
    opinions = label_ranking.second_opinions(bench)
    assert {it for it, guesses in opinions.items() if guesses[0].label != it.span.label} == {*slips}

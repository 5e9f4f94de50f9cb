"""A label that most done sentences were not checked for, and labels changed after training."""

from dataclasses import replace

import pytest

from kinner.app.training.options import Options
from kinner.app.training.pipeline import Pipeline
from kinner.app.training.stored_models import stored_tagger
from kinner.core.messages import Message, UserError
from kinner.core.scoring.counts import count_by_label
from kinner.core.tagging.evidence import repeats
from kinner.core.tagging.tagset import allowed_tags
from kinner.core.text.tokens import tokenize
from kinner.core.values import Document, Sample, Span
from kinner.storage.annotations.annotating import Mention, annotate
from kinner.storage.annotations.labels import add_label, delete_label, merge_labels
from kinner.storage.database.undo_history import undo
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.loading import untouched_ids

BASIC = Options(features="word2vec", k=0)
QUICK = replace(BASIC, model="crf")


@pytest.fixture
def places_late(bench, journeys):
    """Finishes 60 sentences for people, then adds places and marks them in a few others."""

    def label(count):
        project, later = bench.project, journeys(60, 60 + count)
        done = [replace(it, spans=it.spans[:1]) for it in journeys(0, 60)]
        import_documents(project, "own", [[*done, *(Document(it.text) for it in later)]])
        add_label(project, "地点")
        marks = zip(untouched_ids(project), later, strict=True)
        annotate(project, Message("Label"), add=[Mention(id_, it.spans[1]) for id_, it in marks])

    return label


def counts(bench, run, documents):
    tagged = stored_tagger(bench.project.path, run, renamed=True).tag([it.text for it in documents])
    found = ([it.span for it in row] for row in tagged)
    return count_by_label(zip((it.spans for it in documents), found, strict=True))


def test_a_late_label_does_not_tag_everything(bench, places_late, journeys):
    places_late(12)
    run = Pipeline(bench, scores=False).retrain(BASIC, quick=True).run
    found = counts(bench, run, journeys(100, 160))
    assert found["地点"].precision > 0.9
    assert found["地点"].recall > 0.5
    assert found["人名"].f1 > 0.95


def test_a_thin_label_stays_quiet_and_the_score_says_that_it_is_left_out(
    bench, places_late, journeys
):
    places_late(3)
    training = Pipeline(bench).retrain(QUICK, quick=True)
    assert counts(bench, training.run, journeys(100, 160))["地点"].predicted == 0
    assert training.score.value > 0.9
    needs, left_out = map(str, training.remarks)
    assert needs.startswith("地点 is not suggested yet. Mark it in 5 more")
    assert left_out.startswith("The score does not hold for 地点")


def test_a_few_unfinished_sentences_are_too_little_to_train_on(bench, journeys):
    import_documents(bench.project, "own", [[replace(it, done=False) for it in journeys(0, 3)]])
    with pytest.raises(UserError, match="Mark your labelled sentences done"):
        Pipeline(bench).retrain(BASIC)


def test_a_model_follows_labels_that_are_merged_or_deleted_after_it(bench, journeys):
    import_documents(bench.project, "own", [journeys(0, 30)])
    run = Pipeline(bench, scores=False).retrain(QUICK, quick=True).run

    def found():
        (tagged,) = stored_tagger(bench.project.path, run, renamed=True).tag(["李明去北京出差。"])
        return [it.span for it in tagged]

    merge_labels(bench.project, "地点", "人名")
    assert found() == [(0, 2, "人名"), (3, 5, "人名")]
    undo(bench.project)
    delete_label(bench.project, "人名")
    assert found() == [(3, 5, "地点")]


def test_a_late_labels_strings_count_as_marked_only_where_it_is_unknown():
    place, checked = Span(0, 2, "地点"), frozenset({"人名"})
    own = [
        Sample("北京下雨", (place,)),
        Sample("去北京", (), checked),
        Sample("北京人", (), checked | {"地点"}),
        Sample("王北京", (Span(0, 3, "人名"),), checked),
    ]
    labels = ("人名", "地点")
    found = repeats(own, labels)
    assert found == [[], [Span(1, 3, "地点")], [], []]
    allowed = allowed_tags(own[1], tokenize(own[1].text), labels, found[1])
    assert [list(tags.nonzero()[0]) for tags in allowed] == [[0, 3, 4], [3, 4], [4]]

"""An annotation's id and origin, and suggestions from several sources."""

import random
from contextlib import suppress

import pytest

from kinner.app.review import suggestion_groups
from kinner.core.annotations.annotator import annotator, give_name, given_name
from kinner.core.messages import Message, UserError
from kinner.core.teamwork.agreement import Agreement
from kinner.core.teamwork.rounds import Round
from kinner.core.values import Document, Maker, Origin, Prediction, Sentence, Span, Suggestion
from kinner.storage.annotations import differences, labels, merging
from kinner.storage.annotations.annotating import Mention, annotate
from kinner.storage.annotations.entities import occurrences
from kinner.storage.annotations.reviewing import mark_audits
from kinner.storage.annotations.suggestions import store_suggestions
from kinner.storage.database.checking import check_project
from kinner.storage.database.opening import open_project
from kinner.storage.database.undo_history import redo, undo
from kinner.storage.documents import text_edits
from kinner.storage.documents.exporting import exported_documents
from kinner.storage.documents.importing import import_documents, import_records
from kinner.storage.documents.loading import iter_documents, iter_sentences
from kinner.storage.documents.records import to_record

EDIT = Message("Edit")
TEXT = "王芳在北京大学。李明来了。"
PERSON, CITY, SCHOOL = Span(0, 2, "人"), Span(3, 5, "地"), Span(3, 7, "校")
FILE, RUN = Origin(Maker.FILE, "file"), Origin(Maker.MODEL, "#1")
OTHER_MODEL = Origin(Maker.MODEL, "spaCy")


def bring(project, *documents):
    return import_records(project, "file", [[*map(to_record, documents)]])


def first(project):
    return next(iter_sentences(project))


def tag(project, run_id, *spans):
    ids = {label.name: label.id for label in labels.list_labels(project)}
    said = Prediction(tuple(Suggestion(*span, 0.9) for span in spans), 0.0)
    store_suggestions(project, run_id, ids, [(first(project), said)])


def offered(project):
    return {it.span: s.origins[it.span] for s in iter_sentences(project) for it in s.suggestions}


def listed(project):
    return [
        wording
        for it in occurrences(project, range(100))
        for wording in zip(it.texts, it.labels, strict=True)
    ]


class Walk:
    """Random edits of a text in which each annotation lies on a digit of its own."""

    def __init__(self, project, seed):
        self.project, self.chance = project, random.Random(seed)

    def pick(self):
        found = [(s, it) for s in iter_sentences(self.project) for it in s.annotations]
        sentence, it = self.chance.choice(found)
        return sentence, Span(it.start, it.end, it.label)

    def label(self):
        return self.chance.choice(labels.list_labels(self.project)).name

    def changed(self, sentence, span):
        """Another label and other edges, which take in no other digit."""
        text = sentence.text
        at = next(n for n in range(span.start, span.end) if text[n].isdigit())
        start = at - (at > 0 and self.chance.random() < 0.5 and not text[at - 1].isdigit())
        end = at + 1 + (self.chance.random() < 0.5 and text[at + 1 : at + 2] == "乙")
        return Span(start, end, self.label())

    def change(self):
        sentence, old = self.pick()
        add, remove = Mention(sentence.id, self.changed(sentence, old)), Mention(sentence.id, old)
        annotate(self.project, EDIT, add=[add], remove=[remove])

    def retype(self):
        sentence, _ = self.pick()
        at = self.chance.randrange(len(sentence.text) + 1)
        text = sentence.text[:at] + "𠮷" + sentence.text[at:]
        text_edits.retype_sentence(self.project, sentence.id, text)

    def split(self):
        sentence, _ = self.pick()
        at = self.chance.randrange(len(sentence.text))
        text_edits.split_sentence(self.project, sentence.id, at)

    def join(self):
        text_edits.join_with_next(self.project, self.pick()[0].id)

    def merge_labels(self):
        labels.merge_labels(self.project, self.label(), self.label())

    def settle(self):
        mine, old = self.pick()
        spans = tuple({*mine.spans, self.changed(mine, old)} - {old}) or (old,)
        origins = dict.fromkeys(spans, Origin(Maker.PERSON, "li"))
        place = (mine.id, mine.document_id, mine.start, mine.text)
        versions = {mine.id: {"li": Sentence(*place, spans=spans, origins=origins)}}
        merging.store_merge(self.project, "li", Agreement(0, []), Round(), {}, versions, [])
        merge_id = merging.list_merges(self.project)[0].id
        for difference in differences.open_differences(self.project, merge_id):
            differences.settle(self.project, {difference.id: difference.choices[1]})


@pytest.mark.parametrize("seed", range(4))
def test_an_annotation_keeps_its_id_through_every_edit_undo_and_redo(project, seed):
    def state():
        found = list(iter_sentences(project))
        marks = {
            next(filter(str.isdigit, s.text[it.start : it.end])): it.id
            for s in found
            for it in s.annotations
        }
        waiting = [s.text[it.start : it.end] for s in found for it in s.suggestions]
        assert (marks, waiting) == ({str(n): n + 1 for n in range(6)}, ["丙"] * 6)
        return [(s, s.annotations) for s in found]

    text = "".join(f"甲{n}乙丙。" for n in range(6))
    spans = tuple(Span(5 * n + 1, 5 * n + 2, f"L{n}") for n in range(6))
    offers = tuple(Suggestion(5 * n + 3, 5 * n + 4, f"L{n}") for n in range(6))
    bring(project, Document(text, spans, suggestions=offers))
    walk, states = Walk(project, seed), [state()]
    edits = [walk.change, walk.retype, walk.split, walk.join, walk.merge_labels, walk.settle] * 5
    walk.chance.shuffle(edits)
    for edit in edits:
        with suppress(UserError):
            edit()
        states.append(state())
    while undo(project).title.template != "Import {name}":
        assert state() in states
    redo(project)
    assert state() == states[0]
    while redo(project):
        pass
    assert state() == states[-1] != states[0]
    assert not check_project(project)


def test_an_accepted_suggestion_keeps_its_origin_and_a_changed_span_is_the_users(bench):
    project = bench.project
    give_name(" 周  文 ")
    bring(project, Document(TEXT, suggestions=(Suggestion(*PERSON), Suggestion(*CITY))))
    tag(project, 1, CITY)
    every = suggestion_groups.mentions_in([first(project)], lambda *_: True)
    suggestion_groups.settle(project, every, accept=True)
    assert [it[4:] for it in first(project).annotations] == [(FILE, False), (RUN, False)]
    annotate(project, EDIT, done=[1])
    assert [it[4:] for it in first(project).annotations] == [(FILE, True), (RUN, True)]
    annotate(project, EDIT, add=[Mention(1, Span(3, 7, "地"))], remove=[Mention(1, CITY)])
    assert first(project).annotations[1] == (2, 3, 7, "地", (Maker.PERSON, "周 文"), True)


def test_the_login_name_signs_until_the_user_gives_another(monkeypatch):
    monkeypatch.setenv("LOGNAME", "wfang")
    assert (annotator().name, given_name()) == ("wfang", None)
    give_name("")
    assert given_name() == "wfang"


def test_origins_and_suggestions_survive_export_and_import(project, tmp_path):
    origins = {PERSON: Origin(Maker.PERSON, "李"), SCHOOL: OTHER_MODEL}
    offers = (Suggestion(*CITY), Suggestion(*SCHOOL, 0.5))
    bring(project, Document(TEXT, (PERSON, Span(8, 10, "人")), suggestions=offers, origins=origins))
    mark_audits(project, [1], [])
    (plain,), (whole,) = (list(exported_documents(project, suggestions=it)) for it in (0, 1))
    assert (plain.origins, plain.suggestions) == ({PERSON: origins[PERSON]}, ())
    assert (whole.origins, whole.suggestions) == (origins, offers)
    with open_project(tmp_path / "other.kinner", create=True) as other:
        assert bring(other, whole).suggestions == 2
        assert [it.exported() for it in iter_documents(other)] == [whole]


def test_sources_stand_side_by_side_and_a_retrain_replaces_only_its_own(bench):
    project = bench.project
    bring(project, Document(TEXT, suggestions=(Suggestion(*PERSON), Suggestion(*SCHOOL, 0.95))))
    labels.add_label(project, "地")
    tag(project, 1, CITY)
    assert offered(project) == {PERSON: FILE, CITY: RUN, SCHOOL: FILE}
    assert listed(project) == [("王芳", "人"), ("北京大学", "校")]
    assert suggestion_groups.waiting(bench) == [0.9]
    groups = {it.title: it.confidence for it in suggestion_groups.by_string(bench)}
    assert groups == {"王芳": None, "北京": 0.9, "北京大学": 0.95}
    accepted = suggestion_groups.acceptable_in([first(project)], lambda *_: True)
    assert [it.span for it in accepted] == [PERSON, SCHOOL]
    tag(project, 2)
    assert offered(project) == {PERSON: FILE, SCHOOL: FILE}


def test_no_sentence_ends_inside_a_files_suggestion(project):
    bring(project, Document(TEXT, suggestions=(Suggestion(5, 10, "书"),)))
    assert offered(project) == {(5, 10, "书"): FILE}


def test_a_files_suggestions_for_a_text_of_the_project_join_it_once(project):
    bring(project, Document(TEXT, (PERSON,)))
    text_edits.retype_sentence(project, 1, "王芳就在北京大学。")
    offers = (Suggestion(*PERSON), Suggestion(*CITY), Suggestion(8, 10, "人", 0.5))
    tagged = Document(TEXT, suggestions=offers, origins={CITY: OTHER_MODEL})
    stored = bring(project, tagged)
    assert (stored.documents, stored.suggestions) == (0, 2)
    assert offered(project) == {(4, 6, "地"): OTHER_MODEL, (0, 2, "人"): FILE}
    assert bring(project, tagged).suggestions == 0
    undo(project)
    assert (offered(project), len(labels.list_labels(project))) == ({}, 1)


def test_a_record_that_replaces_a_document_inherits_its_suggestions(project):
    bring(project, Document(TEXT, suggestions=(Suggestion(*CITY),), origins={CITY: OTHER_MODEL}))
    assert bring(project, Document(TEXT, (PERSON,))).replaced == 1
    assert offered(project) == {CITY: OTHER_MODEL}


def test_merged_labels_keep_their_suggestions_and_rejections_until_undone(project):
    import_documents(project, "file", [[Document(TEXT)]])
    labels.add_labels(project, dict.fromkeys("人地校名", ""))
    tag(project, 1, PERSON, CITY)
    annotate(project, EDIT, reject=[Mention(1, PERSON)])
    trained = {label.name: label.id for label in labels.list_labels(project)}
    labels.merge_labels(project, "人", "名")
    labels.merge_labels(project, "地", "校")
    labels.merge_labels(project, "校", "名")
    labels.change_label(project, "名", name="名称")
    assert (offered(project), listed(project)) == ({(3, 5, "名称"): RUN}, [("北京", "名称")])
    assert set(labels.names_today(project, trained).values()) == {"名称"}
    labels.delete_label(project, "名称")
    assert (offered(project), listed(project)) == ({}, [])
    assert set(labels.names_today(project, trained).values()) == {None}
    for _ in range(4):
        undo(project)
    assert labels.names_today(project, trained) == {"人": "名", "地": "地", "校": "校", "名": "名"}
    assert offered(project) == {CITY: RUN}

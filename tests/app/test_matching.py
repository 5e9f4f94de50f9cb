from dataclasses import replace

import pytest

from kinner.app.suggestions.matching import Matches, try_pattern
from kinner.core.messages import Message, UserError
from kinner.core.values import Document, Maker, Origin, Span, Suggestion
from kinner.storage.annotations import dictionaries, labels
from kinner.storage.annotations.annotating import Mention, annotate
from kinner.storage.database import undo_history
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.loading import read_sentences

TEXTS = ("华彩包装在苏州。", "华彩包装2024年去了苏州。", "华彩包装很大。", "a" * 80 + "!")


@pytest.fixture
def matches(project):
    labels.add_labels(project, {"机构": "", "地点": "", "时间": ""})
    import_documents(project, "test", [[Document(text) for text in TEXTS]])
    made = Matches(project)
    made.update()
    project.listeners.append(made.update)
    return made


@pytest.fixture
def offered(project, matches):
    def read(id_):
        sentence = matches.added_to(*read_sentences(project, [id_]))
        return [(sentence.text[s.start : s.end], s.label) for s in sentence.suggestions]

    return read


def edit(project, kind, id_, *span, **more):
    annotate(project, Message("Test"), **{kind: [Mention(id_, Span(*span))]}, **more)


def test_a_span_is_suggested_elsewhere_until_it_is_undone(project, offered):
    edit(project, "add", 1, 0, 4, "机构")
    assert (offered(1), offered(2)) == ([], [("华彩包装", "机构")])
    labels.change_label(project, "机构", name="公司")
    assert offered(2) == [("华彩包装", "公司")]
    undo_history.undo(project)
    undo_history.undo(project)
    assert offered(2) == []


def test_single_characters_and_bulk_accepted_spans_are_not_spread(project, offered):
    edit(project, "add", 1, 5, 6, "地点")
    edit(project, "add", 1, 0, 4, "机构", checked=False)
    assert offered(2) == []


def test_a_string_rejected_twice_as_often_as_labelled_is_dropped(project, matches, offered):
    edit(project, "add", 1, 0, 4, "机构")
    edit(project, "reject", 2, 0, 4, "机构")
    assert (offered(2), offered(3)) == ([], [("华彩包装", "机构")])
    edit(project, "reject", 3, 0, 4, "机构")
    assert matches.find("华彩包装") == []


def test_the_sources_combine_and_the_users_own_label_wins(project, offered):
    id_ = dictionaries.add_dictionary(project, "名", {"苏州": "地点", "华彩包装": "地点"})
    dictionaries.save_pattern(project, r"\d+年", "时间")
    edit(project, "add", 1, 0, 4, "机构")
    assert offered(2) == [("华彩包装", "机构"), ("2024年", "时间"), ("苏州", "地点")]
    dictionaries.enable_dictionary(project, id_, False)
    assert offered(2) == [("华彩包装", "机构"), ("2024年", "时间")]


def test_the_model_comes_first_and_done_or_audit_sentences_get_nothing(project, matches):
    dictionaries.add_dictionary(project, "名", {"苏州": "地点", "华彩": "机构"})
    (sentence,) = read_sentences(project, [1])
    modelled = Suggestion(0, 4, "机构", 0.9)
    both = matches.added_to(replace(sentence, suggestions=(modelled,)))
    assert both.suggestions == (modelled, Suggestion(5, 7, "地点"))
    for settled in (replace(sentence, done=True), replace(sentence, audit=True)):
        assert matches.added_to(settled).suggestions == ()


def test_a_slow_pattern_fails_its_trial_and_is_left_out_if_stored(project, matches, offered):
    slow = r"(a|aa)+$"
    with pytest.raises(UserError, match="too slow"):
        try_pattern(project, slow, "时间")
    dictionaries.save_pattern(project, slow, "时间")
    dictionaries.save_pattern(project, "!", "地点")
    assert offered(4) == offered(4) == [("!", "地点")]
    assert matches.too_slow(slow)


def test_a_match_says_where_it_comes_from(project, matches):
    dictionaries.add_dictionary(project, "城市", {"苏州": "地点"})
    edit(project, "add", 1, 0, 4, "机构")
    sentence = matches.added_to(*read_sentences(project, [2]))
    origins = [sentence.origins.get(it.span) for it in sentence.suggestions]
    assert origins == [None, Origin(Maker.DICTIONARY, "城市")]

import random

import pytest
from sqlalchemy import func, select

from kinner.core.messages import Message, UserError
from kinner.core.values import Document, Span
from kinner.storage.annotations.annotating import annotate
from kinner.storage.database import schema, undo_history
from kinner.storage.documents import text_edits
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.loading import read_document, totals

TEXT = "😀北京大学 很大。\r\n他在 New York 住。  上海也好。"


@pytest.fixture
def document(project):
    names = ("北京", "北京大学", "New York", "上海")
    spans = tuple(Span(TEXT.index(name), TEXT.index(name) + len(name), "X") for name in names)
    import_documents(project, "test", [[Document(TEXT, spans, done=True)]])
    return lambda: read_document(project, 1)


def mentions(stored):
    return [stored.text[start:end] for start, end, _ in stored.exported().spans]


@pytest.mark.parametrize("seed", range(2))
def test_no_cut_join_or_typo_moves_a_span_and_all_can_be_undone(project, document, seed):
    chance, states = random.Random(seed), [document()]
    for _ in range(25):
        it = chance.choice(states[-1].sentences)
        free = [n for n in range(len(it.text) + 1) if not any(a < n < b for a, b, _ in it.spans)]
        at = chance.choice(free)
        edits = (
            (text_edits.split_sentence, at),
            (text_edits.join_with_next,),
            (text_edits.retype_sentence, it.text[:at] + "𠮷" + it.text[at:]),
        )
        edit, *more = chance.choice(edits)
        try:
            edit(project, it.id, *more)
        except UserError:
            assert document() == states[-1]
            continue
        now = document()
        assert mentions(now) == mentions(states[0])
        assert all(now.text[s.start : s.end] == s.text for s in now.sentences)
        assert totals(project) == (len(now.sentences), len(now.sentences))
        states.append(now)
    for earlier in reversed(states[:-1]):
        undo_history.undo(project)
        assert document() == earlier
    while undo_history.redo(project):
        pass
    assert document() == states[-1]


def test_undo_stores_a_typo_fix_and_not_its_document(project):
    import_documents(project, "test", [[Document("这是很长的文章里的一句话。" * 2000)]])
    before = read_document(project, 1)
    text_edits.retype_sentence(project, 2, "改过的话。")
    with project.read() as connection:
        assert connection.scalar(select(func.max(func.length(schema.history.c.steps)))) < 1000
    fixed = read_document(project, 1)
    assert all(fixed.text[it.start : it.end] == it.text for it in fixed.sentences)
    undo_history.undo(project)
    assert read_document(project, 1) == before


def test_a_split_inside_a_span_is_refused(project, document):
    with pytest.raises(UserError, match="inside a span"):
        text_edits.split_sentence(project, 1, 3)


def test_a_join_is_done_only_if_both_were_and_keeps_both_notes(project):
    import_documents(project, "test", [[Document("一。二。")]])
    annotate(project, Message("Done"), done=[1])
    text_edits.set_note(project, 1, "first")
    text_edits.set_note(project, 2, "second")
    text_edits.join_with_next(project, 1)
    (joined,) = read_document(project, 1).sentences
    assert (joined.done, joined.note) == (False, "first\nsecond")

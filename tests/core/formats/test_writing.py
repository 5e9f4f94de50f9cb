import json
import re
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kinner.core.formats.options import Loss, ReadOptions, Report, WriteOptions
from kinner.core.formats.reading import read_documents
from kinner.core.formats.writing import write_documents
from kinner.core.messages import UserError
from kinner.core.text.sentences import split_sentences
from kinner.core.text.tokens import flatten
from kinner.core.values import Document, SentenceRange, Span, Suggestion, trimmed

quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)
awkward = st.sampled_from([*'常德ab1 #"\\,;.。\t\r\n\u2028\u3000\x85\ufeff🚚\u0301\u200d', "\r\n"])
texts = st.lists(awkward | st.characters(codec="utf-8"), max_size=25).map("".join)
names = st.sampled_from(["LOC", "地点", "<i>B-x</i>", "O"])


@st.composite
def documents(draw, labels=names, done=True):
    text = draw(texts)
    edges = st.integers(0, len(text))
    drawn = draw(st.lists(st.tuples(edges, edges, labels), max_size=4))
    found = (trimmed(text, Span(min(a, b), max(a, b), label)) for a, b, label in drawn)
    spans = tuple(sorted(set(filter(None, found))))
    if done:
        return Document(text, spans, done=True)
    states = st.tuples(st.booleans(), st.frozensets(names), st.none() | texts)
    sentences = tuple(SentenceRange(*it, *draw(states)) for it in split_sentences(text, spans))
    columns = draw(st.dictionaries(st.sampled_from(["text", "label", "kinner", "id"]), texts))
    offered = tuple(Suggestion(*span, draw(st.none() | st.floats(0, 1))) for span in spans[1:])
    unchecked = frozenset(spans[:1])
    return Document(
        text, spans, draw(texts), columns, draw(st.booleans()), sentences, unchecked, offered
    )


def round_trip(written, name, **options):
    with tempfile.TemporaryDirectory() as folder:
        write_documents(written, out := Path(folder, "out"), WriteOptions(name))
        return list(read_documents([out], ReadOptions(**options)))


@quick
@given(st.lists(documents(texts.filter(str.strip), done=False), min_size=1, max_size=2))
def test_jsonl_keeps_every_field(written):
    assert round_trip(written, "jsonl") == written


@quick
@given(documents(done=False))
def test_label_studio_keeps_spans_sentences_and_suggestions(written):
    (read,) = round_trip([written], "label-studio")
    for field in ("text", "spans", "name", "sentences", "suggestions"):
        assert getattr(read, field) == getattr(written, field)


@quick
@given(documents().filter(lambda it: it.text.strip()))
def test_brat_keeps_text_and_spans(written):
    (read,) = round_trip([written], "brat", encoding="utf-8")
    assert (read.text, read.spans) == (written.text, written.spans)


@pytest.mark.parametrize("name", ["bio", "bioes", "bmes", "huggingface"])
@quick
@given(documents().filter(lambda it: it.text.strip()))
def test_tags_keep_every_character_and_flat_span(name, written):
    def dense(text):
        return "".join(text.split())

    read = round_trip([written], name, encoding="utf-8")  # control codes alone look binary
    assert dense("".join(it.text for it in read)) == dense(written.text)
    found = [(dense(it.text[a:b]), label) for it in read for a, b, label in it.spans]
    assert found == [(dense(written.text[a:b]), label) for a, b, label in flatten(written.spans)]


MIXED = Document(
    "PETG film. 常德用New Art纸。Not yet. Old.",
    (Span(0, 3, "MAT"), Span(11, 13, "LOC"), Span(11, 12, "X"), Span(14, 21, "a b")),
    sentences=(
        SentenceRange(0, 10, True),
        SentenceRange(11, 23, True),
        SentenceRange(23, 31),
        SentenceRange(32, 36, True, frozenset({"LOC"})),
    ),
)


def test_columns_hold_done_sentences_and_say_what_is_left_out(tmp_path):
    write_documents([MIXED], out := tmp_path / "a.BMES", report=(report := Report()))
    assert out.read_text("utf-8").replace("\t", "/").split("\n") == [
        *("PET/S-MAT", "G/O", "film/O", "./O", "", "常/B-LOC", "德/E-LOC", "用/O", "N/B-a_b"),
        *(f"{character}/M-a_b" for character in "ew Ar"),
        *("t/E-a_b", "纸/O", "。/O", "", ""),
    ]
    assert report.losses == {
        Loss.NOT_DONE: 1,
        Loss.LATE_LABELS: 1,
        Loss.OVERLAPS: 1,
        Loss.RENAMED_LABELS: 1,
    }


def test_brat_keeps_a_partly_done_document_whole(files):
    report = Report()
    write_documents([MIXED, Document("Not begun.")], files.folder, WriteOptions("brat"), report)
    assert report.losses == {Loss.SHOWN_AS_DONE: 2, Loss.NOT_DONE: 1}
    assert (files.folder / "000001.txt").read_text("utf-8") == MIXED.text
    assert files.read(files.folder) == [MIXED]


@pytest.mark.parametrize("label", ["人物", "a b|c", "_x0041_", "𠮷", "-", "PER.NAM", "a_x0041人"])
def test_brat_gets_label_names_that_it_takes_and_they_come_back(files, label):
    written = Document("Oslo", (Span(0, 4, label),), done=True)
    write_documents([written], files.folder, WriteOptions("brat"))
    stored = (files.folder / "000001.ann").read_text("utf-8").split()[1]
    assert re.fullmatch(r"[a-zA-Z0-9_][a-zA-Z0-9_-]*", stored)
    assert f"\n{stored} | {label.replace('|', '/')}\n" in (files.folder / "visual.conf").read_text(
        "utf-8"
    )
    (files.folder / "000001.kinner.json").unlink()
    assert files.read(files.folder)[0].spans == written.spans


def test_spacy_loads_the_docbin(tmp_path):
    spacy = pytest.importorskip("spacy")
    write_documents([MIXED], out := tmp_path / "a.spacy")
    docs = list(spacy.tokens.DocBin().from_disk(out).get_docs(spacy.blank("xx").vocab))
    assert [doc.text for doc in docs] == ["PETG film.", "常德用New Art纸。"]
    found = [(span.text, span.label_) for doc in docs for span in doc.ents]
    assert found == [("PET", "MAT"), ("常德", "LOC"), ("New Art", "a b")]
    assert len(docs[1].spans["sc"]) == 3


def test_without_spacy_the_message_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy.tokens", None)
    with pytest.raises(UserError, match="extra"):
        write_documents([MIXED], tmp_path / "a.spacy")


def test_a_split_is_exact_seeded_and_loses_nothing(tmp_path):
    def split(seed):
        report, options = Report(), WriteOptions(split=(0.8, 0.1, 0.1), seed=seed)
        write_documents(
            (Document(str(n)) for n in range(50)), tmp_path / "a.jsonl", options, report
        )
        assert [it.name for it in report.written] == [
            "a.train.jsonl",
            "a.dev.jsonl",
            "a.test.jsonl",
        ]
        return [
            [int(json.loads(line)["text"]) for line in it.read_text().splitlines()]
            for it in report.written
        ]

    train, dev, test = split(1)
    assert (len(train), len(dev), len(test)) == (40, 5, 5)
    assert sorted(train + dev + test) == list(range(50))
    assert split(1) == [train, dev, test] != split(2)


@pytest.mark.parametrize("name", ["jsonl", "brat"])
def test_a_failed_export_leaves_everything_as_it_was(files, name):
    def failing():
        yield MIXED
        raise OSError("disk full")

    old = files.save("out/a.jsonl", "old")
    with pytest.raises(OSError, match="disk full"):
        write_documents(failing(), old.with_suffix(f".{name}"), WriteOptions(name))
    assert list(old.parent.iterdir()) == [old] and old.read_text() == "old"


def test_projects_inputs_and_full_folders_are_never_replaced(files):
    with closing(sqlite3.connect(project := files.folder / "p.jsonl")) as connection:
        connection.execute("create table t (x)")
    with pytest.raises(UserError, match="project"):
        write_documents([MIXED], project)
    source = files.save("in/a.jsonl", "mine")
    for given_input in (source, source.parent):
        with pytest.raises(UserError, match="input"):
            write_documents([MIXED], source.parent / ".." / "in" / "a.jsonl", inputs=[given_input])
    with pytest.raises(UserError, match="empty folder"):
        write_documents([MIXED], source.parent, WriteOptions("brat"))
    assert source.read_text() == "mine"


@pytest.mark.parametrize("name", ["jsonl", "label-studio", "brat"])
@pytest.mark.parametrize("id_", ["D1", "Wikipedia:5", "常 德%20", "Kinner:1"])
def test_an_entitys_id_comes_back(name, id_):
    span = Span(0, 4, "LOC")
    written = Document("Oslo", (span,), done=True, outside_ids={span: id_})
    (read,) = round_trip([written], name, label_names={"LOC": "地点"})
    assert read.outside_ids == {(0, 4, "地点"): id_}

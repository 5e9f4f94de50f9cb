"""A guess stays a guess in a file, and a person's work keeps its origin."""

import json
import zipfile

import pytest

from kinner.core.formats.options import Loss, WriteOptions
from kinner.core.formats.registry import WRITE_FORMATS
from kinner.core.formats.writing import write_documents
from kinner.core.values import Document, Maker, Origin, SentenceRange, Span, Suggestion

TEXT = "王芳到常德了。"
NAME, PLACE = Span(0, 2, "人物"), Span(3, 5, "LOC")
TAGGED = [Document(TEXT, suggestions=(Suggestion(*PLACE, 0.75),)), Document("下雨了。")]
UNTOUCHED = Document(TEXT, sentences=(SentenceRange(0, 7),))


def person(name):
    return Origin(Maker.PERSON, name)


def is_done(document):
    return document.done or any(it.done for it in document.sentences or ())


def offered(document):
    return [it.span for it in document.suggestions]


def written(files, documents, name="jsonl", **options):
    write_documents(documents, out := files.folder / "out", WriteOptions(name, **options))
    return out


def through_doccano(path, *spans):
    record = json.loads(path.read_text("utf-8").splitlines()[0])
    return {
        "id": 1,
        "text": record["text"],
        "kinner": record["kinner"],
        "label": spans,
        "Comments": [],
    }


@pytest.mark.parametrize("complete", [None, True])
@pytest.mark.parametrize("name", sorted(WRITE_FORMATS.keys() - {"spacy", "triples", "graphml"}))
def test_guesses_come_back_as_suggestions_from_every_format(files, name, complete):
    read = files.read(written(files, TAGGED, name, guesses=True), complete=complete)
    assert [(it.spans, offered(it), is_done(it)) for it in read] == [
        ((), [PLACE], False),
        ((), [], False),
    ]
    if name in ("jsonl", "label-studio", "brat"):
        assert read[0].suggestions[0].confidence == 0.75


def test_guesses_are_the_spans_of_the_jsonl(files):
    first = written(files, TAGGED, guesses=True).read_text("utf-8").splitlines()[0]
    assert json.loads(first)["label"] == [[3, 5, "LOC"]]


def test_a_brat_pair_alone_still_holds_guesses(files):
    folder = written(files, TAGGED, "brat", guesses=True)
    (folder / "000001.kinner.json").unlink()
    (read,) = files.read(folder / "000001.ann")
    assert (read.spans, offered(read), is_done(read)) == ((), [PLACE], False)


def test_what_an_earlier_tag_wrote_is_not_done(files):
    value = {"start": 3, "end": 5, "text": "常德", "labels": ["LOC"]}
    own = {"name": "", "done": True}
    for records in (
        [
            {"text": "下雨了。", "label": [], "kinner": own},
            {"text": TEXT, "label": [PLACE], "kinner": own | {"unchecked": [PLACE]}},
        ],
        [
            {"data": {"text": text}, "meta": {"kinner": own}, "annotations": [{"result": result}]}
            for text, result in (("下雨了。", []), (TEXT, [{"value": value}]))
        ],
    ):
        read = files.load(records)
        assert [(it.spans, offered(it), is_done(it)) for it in read] == [
            ((), [], False),
            ((), [PLACE], False),
        ]


def test_a_done_export_without_spans_stays_done(files):
    assert is_done(files.read(written(files, [Document(TEXT, done=True)]))[0])


@pytest.mark.parametrize(
    "record",
    [
        {"spans": [{"start": 3, "end": 5, "label": "LOC", "score": 0.5}]},
        {
            "entities": [
                {"start": 3, "end": 5, "entity_group": "LOC", "word": "常 德", "score": "0.5"}
            ]
        },
        {"label": [[3, 5, "LOC", 0.5]]},
        {"predictions": [{"start": 3, "end": 5, "label": "LOC", "confidence": 50}]},
        {"spans": [{"start": 3, "end": 5, "label": "LOC", "score": 0.5}], "answer": "accept"},
    ],
)
def test_a_span_with_a_score_is_a_suggestion(files, record):
    (read,) = files.load([{"text": TEXT} | record], complete=True)
    assert (read.spans, read.suggestions, read.done) == ((), ((*PLACE, 0.5),), False)


def prodigy(span, view, answer="accept", **more):
    spans = [span._asdict() | {"score": 0.5}]
    return {
        "text": TEXT,
        "_input_hash": 7,
        "spans": spans,
        "_view_id": view,
        "answer": answer,
    } | more


def test_prodigys_questions_about_one_text_are_one_document_of_suggestions(files):
    wrong = prodigy(Span(2, 3, "X"), "ner", "reject")
    (read,) = files.load([wrong, prodigy(NAME, "ner"), prodigy(PLACE, "ner")])
    assert (read.spans, offered(read), read.done) == ((), [NAME, PLACE], False)
    (read,) = files.load([prodigy(NAME, "ner_manual", _annotator_id="mia")])
    assert (read.spans, read.done, read.origins) == ((NAME,), True, {NAME: person("mia")})


def values(*spans):
    return [{"start": start, "end": end, "labels": [label]} for start, end, label in spans]


def annotation(user, *spans, **more):
    return {"completed_by": user, "result": [{"value": it} for it in values(*spans)]} | more


def test_only_what_annotators_agree_on_is_checked(files):
    def load(*annotations):
        return files.load([{"data": {"text": TEXT}, "annotations": annotations}])[0]

    first, second = annotation({"email": "mia@example.org"}, NAME), annotation(2, NAME, PLACE)
    read = load(first, second)
    assert (read.spans, offered(read), read.done) == ((NAME,), [PLACE], False)
    assert read.origins == {NAME: person("mia@example.org"), PLACE: person("Label Studio 2")}
    assert files.report.losses == {Loss.DISPUTES: 1}
    assert offered(load(annotation(1), second)) == [NAME, PLACE]
    for settled in (load(first | {"ground_truth": True}, second), load(first, annotation(2, NAME))):
        assert (settled.spans, settled.suggestions, settled.done) == ((NAME,), (), True)


def test_json_min_repeats_a_task_for_each_annotator(files):
    (read,) = files.load(
        [
            {
                "text": TEXT,
                "id": 4,
                "annotation_id": user,
                "annotator": user,
                "label": values(*spans),
            }
            for user, spans in ((1, [NAME]), (2, [NAME, PLACE]))
        ]
    )
    assert (read.spans, offered(read), read.done) == ((NAME,), [PLACE], False)


def test_doccanos_files_for_each_user_give_each_document_once(files):
    def records(*labels):
        return [{"id": at, "text": f"{TEXT}{at}", "label": it} for at, it in enumerate(labels)]

    users = {
        "admin": records([], [], []),
        "mia": records([NAME], [NAME], []),
        "tom": records([], [PLACE], []),
    }
    with zipfile.ZipFile(packed := files.folder / "export.zip", "w") as archive:
        for name, content in users.items():
            archive.write(files.save(f"users/{name}.jsonl", content), f"{name}.jsonl")
    for path in (packed, files.folder / "users"):
        read = files.read(path)
        assert [(it.spans, offered(it), it.done) for it in read] == [
            ((NAME,), [], True),
            ((), [NAME, PLACE], False),
            ((), [], False),
        ]
        assert read[1].origins == {NAME: person("mia"), PLACE: person("tom")}


def test_an_untouched_record_that_was_labelled_in_doccano_is_done(files):
    record = through_doccano(written(files, [UNTOUCHED]), NAME)
    assert [it.done for it in files.load([record])[0].sentences] == [True]
    del record["kinner"]["checked"]
    assert is_done(files.load([record])[0])
    assert not is_done(files.load([record], complete=False)[0])
    assert not is_done(files.load([record | {"label": []}])[0])


def test_doccano_finishes_no_started_record_and_checks_no_guess(files):
    started = Document(TEXT, (NAME,), sentences=UNTOUCHED.sentences)
    assert not is_done(files.load([through_doccano(written(files, [started]), NAME)])[0])
    by_dictionary = Document(TEXT, (PLACE,), unchecked=frozenset([PLACE]))
    (read,) = files.load([through_doccano(written(files, [by_dictionary]), NAME, PLACE)])
    assert read.unchecked == {PLACE}
    (read,) = files.load([through_doccano(written(files, TAGGED, guesses=True), NAME, PLACE)])
    assert (read.spans, offered(read), is_done(read)) == ((NAME,), [PLACE], False)


@pytest.mark.parametrize("name", ["jsonl", "label-studio", "brat"])
def test_origins_and_unchecked_spans_survive(files, name):
    origins = {NAME: person("mia"), PLACE: Origin(Maker.DICTIONARY, "地名")}
    sentences = (SentenceRange(0, 7, True),)
    document = Document(
        TEXT, (NAME, PLACE), "a", {}, True, sentences, frozenset([PLACE]), (), origins
    )
    assert files.read(written(files, [document], name)) == [document]

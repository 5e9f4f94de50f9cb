"""Relations, attributes and fragments through edits, files and colleagues."""

import json
import zipfile
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from kinner.app.files.exporting import export_files, foreseen_losses
from kinner.app.files.importing import import_files
from kinner.app.jobs.workbench import Workbench
from kinner.app.teamwork.dealing import copy_for_colleague
from kinner.app.teamwork.merging import Request, merge, plan_merge
from kinner.core.formats.options import ReadOptions, WriteOptions
from kinner.core.formats.reading import read_documents
from kinner.core.formats.registry import WRITE_FORMATS
from kinner.core.formats.triple_wording import TripleWording
from kinner.core.formats.writing import write_documents
from kinner.core.messages import Message
from kinner.core.values import Document, Relation, Span, Structure, Suggestion
from kinner.storage.annotations.annotating import Mention, annotate
from kinner.storage.annotations.labels import list_labels, merge_labels
from kinner.storage.annotations.related_sentences import (
    related_sentences,
    store_relation_suggestions,
)
from kinner.storage.annotations.relating import read_structured, relate
from kinner.storage.annotations.relation_types import list_relation_types, list_types
from kinner.storage.database.checking import check_project
from kinner.storage.database.opening import open_project
from kinner.storage.database.schema import runs
from kinner.storage.database.undo_history import undo
from kinner.storage.documents import text_edits
from kinner.storage.documents.exporting import exported_documents
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.loading import iter_sentences
from kinner.storage.documents.purging import purge_documents

TEXT = "😀阿司匹林治疗头痛，左、右肺未见异常。=布洛\n芬也有效。"
DRUG, PAIN, LUNG = Span(1, 5, "药物"), Span(7, 9, "症状"), Span(10, 14, "部位")
OTHER = Span(20, 24, "药物")
TREATS, ALSO = Relation(DRUG, PAIN, "治疗"), Relation(OTHER, PAIN, "治疗")
LIKE = Relation(DRUG, OTHER, "同 类")
STRUCTURE = Structure(
    (TREATS, LIKE, ALSO),
    undirected=frozenset({"同 类"}),
    done={(0, 19): frozenset({"治疗", "同 类"})},
    fragments={LUNG: ((10, 11), (13, 14))},
    attributes={LUNG: {"否定": ""}, PAIN: {"程度": "很 重", "value": "a|b"}},
)
WHOLE = Document(TEXT, (DRUG, PAIN, LUNG, OTHER), "病历", done=True, structure=STRUCTURE)
FORMATS = ("jsonl", "doccano-relations", "label-studio", "brat", "webanno")
TITLE = Message("Edit")


@pytest.fixture
def filled(project):
    import_documents(project, "test", [[WHOLE]])
    return project


def structure(project):
    return next(exported_documents(project)).structure


def triples(project):
    (document,) = exported_documents(project)
    return {
        (document.text[head.start : head.end], kind, document.text[tail.start : tail.end])
        for head, tail, kind in document.structure.relations
    }


def test_relations_go_and_return_with_their_ends(filled):
    first, _ = iter_sentences(filled)
    annotate(filled, TITLE, remove=[Mention(first.id, DRUG), Mention(first.id, LUNG)])
    assert (structure(filled).relations, structure(filled).fragments) == ((ALSO,), {})
    undo(filled)
    assert structure(filled) == STRUCTURE
    undo(filled)
    assert not list_types(filled)


def test_text_edits_move_everything(filled):
    before, (first, _) = triples(filled), iter_sentences(filled)
    text_edits.retype_sentence(filled, first.id, "服用" + first.text)
    second = text_edits.split_sentence(filled, first.id, 8)
    assert triples(filled) == before
    assert list(structure(filled).fragments.values()) == [((12, 13), (15, 16))]
    assert [bool(it.known) for it in related_sentences(filled)] == [True, True]
    text_edits.join_with_next(filled, second)  # with one that is not done for relations
    assert (triples(filled), list(structure(filled).done)) == (before, [(0, 8)])
    for _ in range(3):
        undo(filled)
    assert structure(filled) == STRUCTURE


def test_a_label_merge_keeps_the_relations_of_a_doubled_span(filled):
    first, _ = iter_sentences(filled)
    before = triples(filled)
    annotate(filled, TITLE, add=[Mention(first.id, DRUG._replace(label="部位"))])
    merge_labels(filled, "药物", "部位")
    assert triples(filled) == before
    assert list_relation_types(filled)[0].fits("部位", "症状")


def test_purging_leaves_nothing(filled):
    purge_documents(filled, [1])
    assert not check_project(filled)
    assert read_structured(filled, 1) is None


@pytest.mark.parametrize("name", FORMATS)
def test_all_comes_back_from_a_file(filled, bench, tmp_path, name):
    assert not export_files(bench, tmp_path / "out", WriteOptions(name)).losses
    with open_project(tmp_path / "other.kinner", create=True) as other:
        assert not import_files(Workbench(other), [tmp_path / "out"]).report.losses
        assert replace(structure(other), brat_ids={}, brat_lines=()) == STRUCTURE
    again = import_files(bench, [tmp_path / "out"]).stored
    assert (again.documents, again.relations, again.suggestions) == (0, 0, 0)


@pytest.mark.parametrize("guesses", [False, True])
@pytest.mark.parametrize("name", FORMATS)
def test_a_guess_stays_one(tmp_path, name, guesses):
    guessed = Structure(suggested={TREATS: 0.9, ALSO: 0.6})
    offered = (Suggestion(*OTHER, 0.7),)
    document = Document(TEXT, (DRUG, PAIN), done=True, suggestions=offered, structure=guessed)
    write_documents([document], tmp_path / "out", WriteOptions(name, guesses=guesses))
    (read,) = read_documents([tmp_path / "out"], ReadOptions(complete=True))
    assert read.structure.suggested == guessed.suggested
    assert (read.structure.relations, read.structure.done) == ((), {})
    if guesses and name in ("brat", "webanno"):
        next((tmp_path / "out").glob("*.kinner.json")).unlink()
        (read,) = read_documents([tmp_path / "out"])
        assert (read.structure.relations, set(read.structure.suggested)) == ((), {TREATS, ALSO})


def test_a_file_gives_its_relations_to_a_document_that_lacks_them(bench, tmp_path):
    path, record = tmp_path / "a.jsonl", {"text": TEXT, "label": [DRUG, PAIN]}
    path.write_text(json.dumps(record))
    import_files(bench, [path])
    assert related_sentences(bench.project) == []
    path.write_text(json.dumps(record | {"relations": [[0, 1, "治疗"]]}))
    assert import_files(bench, [path]).stored.documents == 0
    assert [(it.relations, it.known) for it in related_sentences(bench.project)] == [
        ((TREATS,), {"治疗"}),
        ((), {"治疗"}),
    ]


def test_indexes_hold_after_another_tool_has_reordered_the_spans(filled, bench, tmp_path):
    export_files(bench, path := tmp_path / "a.jsonl")
    record = json.loads(path.read_bytes())
    spans = record.pop("label")
    path.write_text(
        json.dumps({"id": 1, **record, "label": spans[::-1]}).replace("\\ud83d\\ude00", "x")
    )
    assert next(read_documents([path])).structure.relations == STRUCTURE.relations


def test_brat_keeps_its_lines_while_their_spans_stand(bench, tmp_path):
    lines = [
        *("T7\tOrg 0 4\tAcme", "T3\tBuy 5 11\tbought", "T9\tOrg 12 16\tBolt"),
        *("E4\tBuy:T3 Buyer:T7 Goods:T9", "A2\tConfidence E4 High", "#1\tAnnotatorNotes T7\tbig"),
        *("R5\tOwns Arg1:T7 Arg2:T9\t", "N3\tReference T7 Wiki:1\tAcme Inc.", "M1\tListed T7"),
        "*\tEquiv T7 T9",
    ]
    (tmp_path / "a.txt").write_text("Acme bought Bolt.")
    (tmp_path / "a.ann").write_text("\n".join(lines))
    import_files(bench, [tmp_path / "a.ann"])

    def written(name):
        export_files(bench, tmp_path / name, WriteOptions("brat"))
        return set(next((tmp_path / name).glob("*.ann")).read_text().splitlines())

    assert written("whole") == set(lines)
    changes = {
        "remove": [Mention(1, Span(12, 16, "Org"))],
        "add": [Mention(1, Span(16, 17, "Org"))],
    }
    annotate(bench.project, TITLE, **changes)
    assert written("less") == {*(lines[at] for at in (0, 1, 5, 7, 8)), "T10\tOrg 16 17\t."}


def test_an_export_says_beforehand_what_it_loses(filled):
    assert not foreseen_losses(filled, WRITE_FORMATS["brat"])
    assert [it.values["count"] for it in foreseen_losses(filled, WRITE_FORMATS["bio"])] == [3, 1, 3]


def test_triples_and_graph(filled, bench, tmp_path):
    export_files(bench, tmp_path / "a.graphml")
    graph = ElementTree.parse(tmp_path / "a.graphml").find("{*}graph")
    names = {it.get("id"): it[0].text for it in graph.findall("{*}node")}
    edges = {(names[it.get("source")], names[it.get("target")]) for it in graph.findall("{*}edge")}
    assert edges == {("阿司匹林", "头痛"), ("布洛芬", "头痛"), ("阿司匹林", "布洛芬")}
    export_files(bench, tmp_path / "a.xlsx")
    with zipfile.ZipFile(tmp_path / "a.xlsx") as book:
        sheet = book.read("xl/worksheets/sheet1.xml").decode()
    assert "未见异常。 … =布洛芬也有效。" in sheet
    assert "<f>" not in sheet


def test_triples_and_graph_use_the_entity_and_keep_the_wording(bench, tmp_path):
    def treats(drug, outside_id):
        head, tail = Span(0, len(drug), "药物"), Span(len(drug) + 2, len(drug) + 4, "症状")
        drawn = Structure((Relation(head, tail, "治疗"),))
        known = {head: outside_id} if outside_id else {}
        return Document(f"{drug}治疗头痛。", (head, tail), outside_ids=known, structure=drawn)

    drugs = (("阿司匹林", "D001241"), ("乙酰水杨酸", "D001241"), ("Advil", ""), ("ＡＤＶＩＬ", ""))
    import_documents(bench.project, "test", [[treats(*it) for it in drugs]])
    export_files(bench, tmp_path / "a.graphml")
    graph = ElementTree.parse(tmp_path / "a.graphml").find("{*}graph")
    names = {it.get("id"): it[0].text for it in graph.findall("{*}node")}
    weights = {names[it.get("source")]: it[1].text for it in graph.findall("{*}edge")}
    assert weights == {"阿司匹林": "2", "Advil": "2"}
    words = TripleWording(head="头实体", checked="已核对")
    export_files(bench, tmp_path / "a.xlsx", WriteOptions(triple_wording=words))
    with zipfile.ZipFile(tmp_path / "a.xlsx") as book:
        sheet = ElementTree.fromstring(book.read("xl/worksheets/sheet1.xml"))
    headings, _, second, *_ = (list(it.itertext()) for it in sheet.findall(".//{*}row"))
    assert (headings[0], second[0]) == ("头实体", "阿司匹林")
    assert {"乙酰水杨酸", "D001241", "已核对"} <= set(second)


def test_a_colleagues_relations_are_merged_and_compared(filled, bench, tmp_path):
    first, second = iter_sentences(filled)
    relate(filled, TITLE, 1, reopen=[first.id])
    copy = copy_for_colleague(filled, tmp_path / "copy")
    theirs = Relation(PAIN, LUNG, "治疗")
    with open_project(copy) as other:
        assert list_types(other) == list_types(filled)
        assert triples(other) == triples(filled)
        relate(other, TITLE, 1, add=[theirs, ALSO.reversed()], done=[first.id, second.id])
    relate(filled, TITLE, 1, done=[first.id])
    plan = plan_merge(bench, Request([copy]))
    assert plan.round.relations[-1][:5] == (None, 1, 2, 1, pytest.approx(2 / 3))
    merge(bench, plan)
    merged = read_structured(filled, 1).structure
    assert set(merged.relations) == {*STRUCTURE.relations, ALSO.reversed()}
    assert (list(merged.suggested), len(merged.done)) == ([theirs], 2)
    undo(filled)
    assert read_structured(filled, 1).structure == STRUCTURE


def test_a_record_with_no_relations_is_done_only_if_it_says_so(bench, tmp_path):
    records = [
        {"text": f"{TEXT[:9]}{number}", "label": [DRUG, PAIN]} | said
        for number, said in enumerate(({"relations": []}, {}, {"relations": [[0, 1, "治疗"]]}))
    ]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, records)))
    import_files(bench, [tmp_path / "a.jsonl"])
    found = [(it.sentence.id, it.known) for it in related_sentences(bench.project)]
    assert found == [(1, {"治疗"}), (3, {"治疗"})]


def test_a_models_suggestions_wait_until_they_are_settled(filled):
    first, _ = iter_sentences(filled)
    with filled.write() as connection:
        connection.execute(runs.insert().values(id=1, created=0, details={}))
    labels = {it.name: it.id for it in list_labels(filled)}
    types = {it.name: it.id for it in list_relation_types(filled)}
    new = Relation(DRUG, LUNG, "治疗")
    store_relation_suggestions(filled, 1, labels, types, [(first, {TREATS: 0.9, new: 0.8})])

    def waiting():
        return read_structured(filled, 1).structure.suggested

    assert not waiting()
    relate(filled, TITLE, 1, reopen=[first.id])
    assert waiting() == {new: 0.8}
    relate(filled, TITLE, 1, remove=[new])
    assert not waiting()
    undo(filled)
    relate(filled, TITLE, 1, add=[new])
    assert structure(filled).origins == {new: ("model", "#1")}

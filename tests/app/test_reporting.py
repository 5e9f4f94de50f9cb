import csv
import json
import random

import lxml.html
import openpyxl
import pytest

from kinner.app.entities import editing
from kinner.app.entities.live_count import LiveCount
from kinner.app.entities.reporting import export_report, mention_rows
from kinner.cli.main import main
from kinner.core.entities import spreadsheet
from kinner.core.entities.census import distinct_entities
from kinner.core.entities.counting import Scope
from kinner.core.entities.selection import Selection
from kinner.core.messages import Message, UserError
from kinner.core.progress import Cancelled, Progress
from kinner.core.values import Document, Maker, Prediction, Span, Suggestion
from kinner.storage.annotations.annotating import Mention, annotate
from kinner.storage.annotations.entities import reported_documents
from kinner.storage.annotations.labels import add_label, list_labels
from kinner.storage.annotations.reviewing import mark_audits
from kinner.storage.annotations.suggestions import store_suggestions
from kinner.storage.database.undo_history import undo
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.imports import list_imports
from kinner.storage.documents.loading import iter_sentences, read_sentences


def overview(project, scope):
    return LiveCount(project).overview(scope)


def suggest(project, by_sentence):
    ids = {label.name: label.id for label in list_labels(project)}
    sentences = read_sentences(project, by_sentence)
    tagged = [(it, Prediction(tuple(by_sentence[it.id]), 1.0)) for it in sentences]
    store_suggestions(project, 1, ids, tagged)


@pytest.fixture
def news(project):
    """Sentences 1 and 2 are done, 3 has a span accepted in bulk, and 4 only suggestions."""
    spans = (Span(0, 2, "人名"), Span(3, 5, "地点"), Span(6, 8, "地点"))
    columns = {"年份": 2024, "Label": "甲", "编号": 110101199001011234}
    first = Document("李明去北京。北京很大。", spans, "一.txt", columns, done=True)
    import_documents(project, "news", [[first, Document("李明来了。王芳在北京。")]])
    annotate(project, Message("Accept"), add=[Mention(3, Span(0, 2, "人名"))], checked=False)
    suggest(project, {3: [], 4: [Suggestion(0, 2, "人名", 0.6), Suggestion(3, 5, "地点", 0.95)]})


def workbook(path):
    return {page.title: list(page.values) for page in openpyxl.load_workbook(path)}


def csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def whole(text, **details):
    return Document(text, (Span(0, len(text), "X"),), done=True, **details)


def test_the_workbook_has_mentions_entities_and_documents(bench, news, tmp_path):
    report = export_report(bench, tmp_path / "out.xlsx")
    assert (report.mentions, report.entities, report.coverage, report.caveats) == (
        6,
        3,
        (2, 2, 0),
        [],
    )
    mentions, entities, documents = workbook(tmp_path / "out.xlsx").values()
    own = (1, "一.txt", 2024, "甲", "110101199001011234")
    assert mentions[0][:8] == (
        *("Document no.", "Document", "年份", "Label (document)", "编号"),
        *("Entity", "Label", "Sentence"),
    )
    assert mentions[3] == (*own, "北京", "地点", "北京很大。", None, "Checked", 6, 8, "北京")
    assert [row[5:10] for row in mentions[4:6]] == [
        ("李明", "人名", "李明来了。", None, "Accepted in bulk"),
        ("王芳", "人名", "王芳在北京。", 0.6, "Suggested"),
    ]
    assert entities[1:] == [
        ("北京", "地点", 3, 2, 2, 0, 1, "news · 一.txt", "news · #2", None),
        ("李明", "人名", 2, 2, 1, 1, 0, "news · 一.txt", "news · #2", None),
        ("王芳", "人名", 1, 1, 0, 0, 1, "news · #2", "news · #2", None),
    ]
    assert documents[1:] == [
        (*own, "李明", "北京", 3, 0, 2, 2, 0, 0),
        (2, "#2", None, None, None, "李明; 王芳", "北京", 3, 2, 2, 0, 2, 0),
    ]


def test_csv_is_three_files_that_excel_reads_as_utf8(bench, news, tmp_path):
    report = export_report(bench, tmp_path / "out.CSV")
    assert [path.name for path in report.files] == [
        "out.CSV",
        "out.entities.CSV",
        "out.documents.CSV",
    ]
    assert all(path.read_bytes().startswith(b"\xef\xbb\xbf") for path in report.files)
    assert [len(csv_rows(path)) for path in report.files] == [7, 4, 3]
    assert csv_rows(report.files[1])[1][:7] == ["北京", "地点", "3", "2", "2", "0", "1"]


def test_every_file_says_when_the_tagging_is_unfinished(bench, news, project, tmp_path):
    import_documents(project, "more", [[Document("还没有标注。")]])
    caveat = "Unfinished: 1 of 5 sentences are neither done nor tagged."
    assert export_report(bench, tmp_path / "out.xlsx").caveats == [caveat]
    for title, rows in workbook(tmp_path / "out.xlsx").items():
        assert (title.endswith("(unfinished)"), rows[0][-1]) == (True, caveat)
    for rows in map(csv_rows, export_report(bench, tmp_path / "out.csv").files):
        assert (rows[0][-1], {len(row) for row in rows}) == (caveat, {len(rows[0])})
    export_report(bench, tmp_path / "out.html")
    assert caveat in (tmp_path / "out.html").read_text("utf-8")
    finished = list_imports(project)[0]
    report = export_report(bench, tmp_path / "part.xlsx", Scope(finished.id))
    assert report.caveats == [f"Only the documents of {finished.name}."]


@pytest.mark.parametrize(("least", "mentions"), [(0.9, 5), (None, 4)])
def test_suggestions_can_be_left_out_and_the_file_says_so(bench, news, tmp_path, least, mentions):
    export_report(bench, tmp_path / "out.xlsx", Scope(min_confidence=least))
    header, *rows = workbook(tmp_path / "out.xlsx")["Mentions"]
    assert (len(rows), "left out" in header[-1]) == (mentions, True)


def test_an_audit_sentence_is_blind_on_the_page_but_in_the_report(bench, news, project, tmp_path):
    mark_audits(project, [4], [])
    assert sum(entity.total for entity in overview(project, Scope()).entities) == 4
    assert export_report(bench, tmp_path / "out.xlsx").mentions == 6


def test_text_stays_text(bench, project, tmp_path):
    formulas = ["=1+1", "+86 10", "-2+3", "@SUM(A1)", "＝2+2", "000001", "1E5"]
    plain = ["{=A1}", "<r>甲</r>", 'a,"b"', "mailto:a", "12"]
    long = "𠀀" * 20_000
    texts = [*formulas, *plain, "甲\x00\x07乙", long]
    import_documents(project, "odd", [[whole(it, columns={"=name": "\t=1"}) for it in texts]])
    export_report(bench, tmp_path / "out.xlsx")
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert {cell.data_type for page in book for row in page.rows for cell in row} == {"s", "n"}
    *kept, control, cut = [row[0] for row in book["Entities"].values][1:]
    assert (kept, control) == ([*formulas, *plain], "甲_x0000__x0007_乙")  # as Excel stores them
    assert cut == long[:16_383] + "…"
    mentions, entities, _ = map(csv_rows, export_report(bench, tmp_path / "out.csv").files)
    assert [row[0] for row in entities[1:]] == [
        *("'" + it for it in formulas),
        *plain,
        "甲  乙",
        cut,
    ]
    assert (mentions[0][2], mentions[1][2]) == ("'=name", "'\t=1")


def test_rows_past_the_limit_go_on_in_another_sheet(bench, news, tmp_path, monkeypatch):
    export_report(bench, tmp_path / "one.xlsx")
    monkeypatch.setattr(spreadsheet, "MAX_ROWS", 4)
    export_report(bench, tmp_path / "two.xlsx")
    rows, sheets = workbook(tmp_path / "one.xlsx")["Mentions"], workbook(tmp_path / "two.xlsx")
    assert list(sheets) == ["Mentions", "Mentions 2", "Entities", "Documents"]
    assert (sheets["Mentions"], sheets["Mentions 2"]) == (rows[:4], [rows[0], *rows[4:]])


def test_the_web_page_keeps_the_text_and_needs_nothing_else(bench, project, tmp_path):
    text, label = "<b>北京大学</b>\n\n& <script>x</script>", '"><i>'
    spans = (Span(3, 7, label), Span(3, 5, "地点"), Span(6, 9, "地点"))
    document = Document(text, spans, "<img>", {"<a>": "<link>"}, done=True)
    import_documents(project, "page", [[document, Document("别的文章。")]])
    export_report(bench, tmp_path / "out.html", Scope(document_id=1))
    page = lxml.html.parse(tmp_path / "out.html").getroot()
    [body] = page.find_class("text")
    assert (body.text_content(), page.findtext(".//h1")) == (text, "<img>")
    assert "".join(mark.text for mark in body.iter("mark")) == text[3:9]
    assert [chip.get("data-label") for chip in body.iter("i")] == ["地点", label, "地点"]
    assert not page.xpath("//script | //img | //a | //link | //b | //@src | //@href")


def test_a_refused_or_cancelled_export_leaves_files_as_they_were(bench, news, tmp_path):
    folder = tmp_path / "reports"
    folder.mkdir()
    for name in ("old.xlsx", "new.entities.csv"):
        (folder / name).write_text("mine")
    for name, cause in [
        ("out.pdf", "must end in"),
        ("no/out.csv", "no folder"),
        ("new.csv", "exists"),
    ]:
        with pytest.raises(UserError, match=cause):
            export_report(bench, folder / name)
    writing = Progress(cancelled=lambda: len(list(folder.iterdir())) > 2)
    with pytest.raises(Cancelled):
        export_report(bench, folder / "old.xlsx", progress=writing)
    assert [path.read_text() for path in folder.iterdir()] == ["mine", "mine"]


@pytest.mark.parametrize("least", [0.0, 0.5, None])
def test_the_page_and_the_report_count_alike(project, least):
    rng = random.Random(0)

    def spans(labels):
        starts = rng.sample(range(6), rng.randint(0, 3))
        return [Span(start, start + 2, rng.choice(labels)) for start in starts]

    add_label(project, "A")
    documents = [
        Document(f"甲\0𠀀丁戊己庚{i}。" * 2, tuple(spans("A")), done=i % 3 == 0) for i in range(60)
    ]
    import_documents(project, "domain", [documents])
    import_documents(project, "general", [[whole("北京")]], general=True)
    add_label(project, "B")
    offered = {it.id: spans("AB") for it in iter_sentences(project)}
    suggest(project, {i: [Suggestion(*s, rng.random()) for s in offered[i]] for i in offered})
    refused = [Mention(i, span) for i in offered for span in offered[i] if rng.random() < 0.3]
    annotate(project, Message("Reject"), reject=refused)
    scope = Scope(min_confidence=least)
    listed = overview(project, scope).entities
    reported = distinct_entities(reported_documents(project, scope))
    assert listed
    assert {(it.text, it.label): it for it in listed} == {
        (it.text, it.label): it for it in reported
    }


def test_the_command_works_while_the_project_is_open(project, news, tmp_path, capsys):
    out = str(tmp_path / "out.xlsx")
    assert main(["entities", str(project.path), out, "--json", "--min-confidence", "0.9"]) == 0
    printed = capsys.readouterr()
    assert (json.loads(printed.out)["mentions"], "below 90%" in printed.err) == (5, True)
    assert main(["entities", str(project.path), str(project.path)]) == 1


def test_wordings_of_one_name_are_one_entity(bench, project, tmp_path):
    wordings = ["北京大学", "北京\n\u2f24学", "北京 大学", "Acme Ltd", "ＡＣＭＥ  LTD", "Acme\nLtd"]
    import_documents(project, "own", [[*map(whole, [*wordings, "12 3", "12  3", "123"])]])
    assert [(it.text, it.total) for it in overview(project, Scope()).entities] == [
        *(("北京大学", 3), ("Acme Ltd", 3)),
        *(("12 3", 2), ("123", 1)),
    ]
    row = mention_rows(project)[4]
    assert (row.entity, row.wording, row.status, row.end) == ("Acme Ltd", wordings[4], "checked", 9)
    export_report(bench, tmp_path / "out.xlsx")
    mentions, entities, _ = workbook(tmp_path / "out.xlsx").values()
    assert [row[2] for row in mentions[1:7]] == ["北京大学"] * 3 + ["Acme Ltd"] * 3
    assert [row[-1] for row in entities[1:3]] == ["北京 大学", "ＡＣＭＥ  LTD"]


def test_an_export_holds_what_is_selected_and_says_so(bench, news, project, tmp_path):
    spans = (Span(0, 2, "人名"), Span(3, 5, "地点"), Span(6, 8, "地点"))
    later = Document("陈静从北京到南京。", spans, "二", done=True)
    import_documents(project, "week 2", [[later]])
    selection = Selection("京", "地点", list_imports(project)[1])
    export_report(bench, tmp_path / "out.xlsx", selection=selection)
    mentions, entities, documents = workbook(tmp_path / "out.xlsx").values()
    assert [row[2] for row in (*mentions[1:], *documents[1:])] == ["南京", "南京"]
    assert [(row[0], row[7]) for row in entities[1:]] == [("南京", "week 2 · 二")]
    assert all(word in entities[0][-1] for word in ("“京”", "地点", "new since week 2"))
    with pytest.raises(UserError, match="No entity"):
        export_report(bench, tmp_path / "none.xlsx", selection=Selection("无"))


@pytest.mark.parametrize(
    ("edit", "name", "more", "after"),
    [
        (editing.accept_all, "北京", (), [("地点", [2, 1, 0])]),
        (editing.reject_all, "北京", (), [("地点", [2, 0, 0])]),
        (editing.reject_all, "李明", (), [("人名", [1, 0, 0])]),
        (editing.relabel, "北京", ("人名",), [("人名", [2, 1, 0])]),
        (editing.relabel, "李明", ("地点",), [("地点", [1, 1, 0])]),
    ],
)
def test_an_edit_to_an_entity_is_one_undo_and_checks_nothing(
    project, news, edit, name, more, after
):
    def rows():
        return [it for it in overview(project, Scope()).entities if it.text == name]

    before = rows()
    edit(project, before, Scope(), *more)
    assert [(it.label, it.counts) for it in rows()] == after
    (sentence,) = read_sentences(project, [4])
    assert all(it.origin.maker is Maker.MODEL for it in sentence.annotations)
    undo(project)
    assert rows() == before


def test_the_command_selects_by_name(project, news, tmp_path, capsys):
    import_documents(project, "week 2", [[whole("南京"), whole("株洲")]])
    command = ["entities", str(project.path), str(tmp_path / "out.xlsx"), "--json"]
    for options, count in ((["--new-since", "week 2"], 2), (["--label", "X", "--search", "京"], 1)):
        assert main([*command, *options]) == 0
        assert json.loads(capsys.readouterr().out)["entities"] == count
    assert main([*command, "--new-since", "week 3"]) == 1
    assert "news, week 2" in "".join(capsys.readouterr())

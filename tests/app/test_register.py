"""Entities with aliases: merging, splitting, the user's register, ids, bans, dates and erasing."""

import csv
import json
import random
from datetime import date, datetime

import openpyxl
import pytest

from kinner.app.entities import editing, grouping
from kinner.app.entities.live_count import LiveCount
from kinner.app.entities.proposing import WORTH_ASKING, likeliest, propose_aliases
from kinner.app.entities.reporting import export_report, mention_rows
from kinner.app.suggestions.matching import Matches
from kinner.cli.main import main
from kinner.core.entities.census import distinct_entities
from kinner.core.entities.counting import EVERYTHING, Scope
from kinner.core.entities.register_rows import guess_layout, listed_entities
from kinner.core.entities.selection import Selection
from kinner.core.messages import UserError
from kinner.core.values import Document, Span, Suggestion
from kinner.storage.annotations.dictionaries import add_dictionary, dictionary_terms
from kinner.storage.annotations.entities import reported_documents
from kinner.storage.annotations.labels import add_label, merge_labels
from kinner.storage.annotations.own_register import import_register
from kinner.storage.annotations.register import list_banned, read_register
from kinner.storage.database.backups import Reason, back_up, list_backups
from kinner.storage.database.checking import check_project
from kinner.storage.database.undo_history import redo, undo
from kinner.storage.documents.exporting import exported_documents
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.loading import iter_sentences, read_sentences
from kinner.storage.documents.purging import purge_documents
from kinner.storage.documents.text_edits import remove_documents, retype_sentence

FULL, SHORT, BARE = "永丰纸业股份有限公司", "永丰纸业", "永丰"


def marked(text, suggested=False, **details):
    """[Brackets] mark companies."""
    plain, spans = "", []
    for number, part in enumerate(text.replace("]", "[").split("[")):
        spans += [Span(len(plain), len(plain + part), "公司")] * (number % 2)
        plain += part
    if suggested:
        return Document(plain, suggestions=tuple(Suggestion(*it, 0.8) for it in spans), **details)
    return Document(plain, tuple(spans), done=True, **details)


class Rows:
    """The table of entities, following the project as the page does."""

    def __init__(self, project):
        self.project, self.count = project, LiveCount(project)
        project.listen(self.count.note)

    def counted(self, scope=EVERYTHING):
        return self.count.overview(scope)

    def __getitem__(self, name):
        return next(it for it in self.counted().entities if it.text == name)

    def totals(self):
        return sorted((it.text, it.total) for it in self.counted().entities)

    def merge(self, *names):
        grouping.merge(self.project, [self[it] for it in names])


@pytest.fixture
def rows(project):
    documents = [
        marked(
            f"[{FULL}]建厂。[{BARE}]说好。", columns={"发布时间": "2026年3月5日", "来源": "晚报"}
        ),
        marked(f"[{SHORT}]与[青禾科技]合作。", columns={"发布时间": 46082, "标题": "合作"}),
        marked(f"[{BARE}]是银行。[青禾]来了。", suggested=True, name="2026-03-09 快讯"),
    ]
    import_documents(project, "news", [documents])
    return Rows(project)


def proposed(bench, rows):
    found = propose_aliases(bench, rows.counted())
    return [{it.first.text, it.second.text} for it in found if it.score >= WORTH_ASKING]


def test_a_merged_entity_is_one_in_every_export_and_keeps_its_wordings(bench, rows, tmp_path):
    project, before = bench.project, rows.totals()
    rows.merge(BARE, SHORT, FULL)
    grouping.describe(project, rows[FULL], "永丰集团", "老客户", "C-7")
    assert rows.totals() == [("永丰集团", 4), ("青禾", 1), ("青禾科技", 1)]
    assert [it.text for it in Selection("纸业").of(rows.counted().entities)] == ["永丰集团"]
    second = mention_rows(project)[1]
    assert (second.entity, *second[9:]) == ("永丰集团", BARE, "C-7", "", date(2026, 3, 5), "晚报")
    export_report(bench, tmp_path / "out.xlsx")
    _, entities, documents = (
        list(it.values) for it in openpyxl.load_workbook(tmp_path / "out.xlsx")
    )
    assert entities[1][:4] == ("永丰集团", "公司", 4, 3)
    assert entities[1][10:15] == (
        "C-7",
        "老客户",
        datetime(2026, 3, 1),
        datetime(2026, 3, 9),
        "晚报",
    )
    assert "永丰集团" in documents[1]
    export_report(bench, tmp_path / "out.html")
    assert "公司 → 永丰集团" in (tmp_path / "out.html").read_text("utf-8")
    undo(project)
    undo(project)
    assert rows.totals() == before


@pytest.mark.parametrize("slip", [f"加盟{FULL}", FULL[1:]])
def test_a_slip_of_the_tagger_does_not_name_a_merged_company(project, slip):
    import_documents(project, "news", [[marked(f"[{FULL}][{FULL}][{slip}][{BARE}]", True)]])
    rows = Rows(project)
    rows.merge(BARE, slip)
    rows.merge(slip, FULL)
    assert rows.totals() == [(FULL, 4)]


def test_a_name_that_the_user_typed_is_proposed_once_it_is_found(bench, rows):
    grouping.describe(bench.project, rows["青禾"], "大川", "", "")
    import_documents(bench.project, "later", [[marked("[大川]")]])
    assert {"大川"} in proposed(bench, rows)


def test_a_list_of_likely_pairs_has_no_name_twice(bench):
    import_documents(bench.project, "news", [[marked(f"[{FULL}][{SHORT}][{BARE}][永丰银行]")]])
    rows = Rows(bench.project)
    found = likeliest(propose_aliases(bench, rows.counted()), rows.counted())
    grouping.merge_pairs(bench.project, [it[:2] for it in found])
    assert [total for _, total in rows.totals()] == [2, 2]
    undo(bench.project)
    assert len(rows.totals()) == 4


def test_a_no_and_a_split_are_remembered(bench, rows):
    assert {FULL, SHORT} in proposed(bench, rows)
    assert {"青禾", "青禾科技"} in proposed(bench, rows)
    assert not any({SHORT, "青禾科技"} <= it for it in proposed(bench, rows))
    grouping.keep_apart(bench.project, rows["青禾"], rows["青禾科技"])
    rows.merge(BARE, SHORT, FULL)
    grouping.split(bench.project, rows[FULL], BARE)
    assert rows.totals() == [(BARE, 2), (FULL, 2), ("青禾", 1), ("青禾科技", 1)]
    assert proposed(bench, rows) == []


def test_the_text_and_acronyms_propose_what_no_character_shows(bench):
    texts = [
        "[中国石油化工集团]（以下简称“[中石化]”或“公司”）和[中石油]。",
        "[字节跳动]（[ByteDance]）",
    ]
    texts += ["[International Business Machines]", "[IBM]", "[Acme Ltd.]", "[ACME]", "[——]"]
    import_documents(bench.project, "news", [list(map(marked, texts))])
    found = proposed(bench, Rows(bench.project))
    assert found[0] in ({"中国石油化工集团", "中石化"}, {"Acme Ltd.", "ACME"})
    assert {"字节跳动", "ByteDance"} in found
    assert {"IBM", "International Business Machines"} in found
    assert {"Acme Ltd.", "ACME"} in found


def test_the_command_lists_candidates_and_merges_nothing(project, rows, capsys):
    assert main(["aliases", str(project.path), "--json"]) == 0
    names = {it.pop("name"): it for it in json.loads(capsys.readouterr().out)["names"]}
    assert len(names) == 5
    assert names[FULL]["label"] == "公司"
    assert names[FULL]["candidates"][0] == {"name": SHORT, "score": pytest.approx(0.9, abs=0.1)}
    assert not read_register(project).entries


def test_one_name_means_two_entities_mention_by_mention(project, rows):
    rows.merge(BARE, FULL)
    grouping.assign(project, editing.current_mentions(project, [rows[FULL]], EVERYTHING)[-1], None)
    grouping.describe(project, rows[BARE], "永丰银行", "", "")
    assert (rows[FULL].total, rows["永丰银行"].counts) == (2, [1, 0, 0])
    retype_sentence(project, rows["永丰银行"].sentence_ids[0], f"这{BARE}是银行。")
    import_documents(project, "more", [[marked(f"[{BARE}]涨价。")]])
    assert [it.entity for it in mention_rows(project) if it.wording == BARE] == [
        FULL,
        "永丰银行",
        FULL,
    ]
    (mention,) = editing.current_mentions(project, [rows["永丰银行"]], EVERYTHING)
    editing.change_mention(project, mention, None)
    assert "永丰银行" not in dict(rows.totals())
    undo(project)
    assert rows["永丰银行"].total == 1
    assert not check_project(project)


def test_entities_follow_their_label(project, rows):
    rows.merge(BARE, FULL)
    add_label(project, "机构")
    add_label(project, "单位")
    editing.relabel(project, [rows[FULL]], EVERYTHING, "机构")
    with pytest.raises(UserError, match="different labels"):
        rows.merge(FULL, SHORT)
    merge_labels(project, "机构", "单位")
    assert (rows[FULL].label, rows[FULL].total) == ("单位", 3)


def test_a_banned_name_is_suggested_by_nothing_until_it_is_allowed(project, rows):
    editing.never_suggest(project, [rows[BARE]], EVERYTHING)
    add_dictionary(project, "terms", {BARE: "公司"})
    import_documents(project, "more", [[marked(f"[{BARE}]涨价。", suggested=True)]])
    *_, last = iter_sentences(project)
    (matches := Matches(project)).update()
    assert (rows[BARE].counts, matches.added_to(last).suggestions) == ([1, 0, 0], ())
    editing.suggest_again(project, list_banned(project))
    assert read_sentences(project, [last.id])[0].suggestions
    assert rows[BARE].counts == [1, 0, 1]


def test_a_register_links_mentions_and_lists_what_it_lacks(bench, rows, tmp_path, capsys):
    project, file = bench.project, tmp_path / "客户.xlsx"
    rows.merge(BARE, SHORT)
    book = openpyxl.Workbook()
    book.active.append(["客户名单"])
    book.active.append(["序号", "证券代码", "公司全称", "简称", "备注"])
    book.active.append([1, "000001", FULL, f"{SHORT}；YF", "纸"])
    book.active.append([2, "000002", "青禾科技有限公司", None, None])
    book.save(file)
    command = ["register", str(project.path), str(file), "--label", "公司", "--dictionary"]
    project.close()
    assert main(command) == 0
    assert main(command) == 0
    assert capsys.readouterr().out.splitlines()[1] == "Added 0 entities and updated 2."
    with type(project)(project.path) as again:
        rows = Rows(again)
        assert (rows[FULL].total, rows[FULL].outside_id, rows[FULL].entry.note) == (
            4,
            "000001",
            "纸",
        )
        assert dictionary_terms(again)["YF"] == "公司"
        assert {"青禾科技", "青禾科技有限公司"} in proposed(type(bench)(again), rows)
    out = tmp_path / "out.csv"
    assert main(["entities", str(project.path), str(out), "--no-in-register"]) == 0
    listed = csv.reader(out.with_suffix(".entities.csv").read_text("utf-8-sig").splitlines())
    assert [it[0] for it in listed] == ["Entity", "青禾科技", "青禾"]


def test_two_rows_may_share_an_alias_but_cannot_be_merged(project, rows):
    table = [["A1", "永丰银行", BARE], ["A2", BARE, ""], ["A3", SHORT, BARE]]
    import_register(project, "list", listed_entities(table, guess_layout(table), "公司"))
    assert (rows[BARE].outside_id, rows[BARE].total) == ("A2", 2)
    with pytest.raises(UserError, match="A2, A3"):
        rows.merge(BARE, SHORT)
    undo(project)
    assert not read_register(project).entries


def test_outside_ids_come_in_and_go_out_span_by_span(project):
    document = marked("[WD] is [Wilson disease]. [WD] again. [WD] is not [Wolman disease].")
    ids = dict(zip(document.spans, ["D1", "D1", "D1", "D2", "D2"], strict=True))
    import_documents(project, "ids", [[Document(document.text, document.spans, outside_ids=ids)]])
    assert sorted((it.outside_id, it.total) for it in Rows(project).counted().entities) == [
        ("D1", 3),
        ("D2", 2),
    ]
    undo(project)
    assert not read_register(project).entries
    redo(project)
    for suggestions in (False, True):
        assert next(exported_documents(project, suggestions=suggestions)).outside_ids == ids


def test_deleting_permanently_leaves_no_name_behind(project, rows):
    import_documents(
        project, "secret", [[marked("[密甲]、[密乙]、[密丙]、[密丁]、[密戊]、[密己]。")]]
    )
    rows.merge("密甲", BARE)
    rows.merge("密乙", "密丙")
    grouping.describe(project, rows["密乙"], "密乙", "密注", "密号")
    grouping.describe(project, rows[SHORT], "密己", "", "")
    grouping.keep_apart(project, rows["密丁"], rows["青禾"])
    editing.never_suggest(project, [rows["密戊"]], EVERYTHING)
    grouping.describe(project, rows["青禾"], "自己起的名字", "", "")
    back_up(project, next(iter(Reason)))
    purge_documents(project, [4])
    for path in (project.path, *(it.path for it in list_backups(project.path))):
        assert "密".encode() not in path.read_bytes()
    assert dict(rows.totals()).keys() == {FULL, SHORT, BARE, "青禾科技", "自己起的名字"}


def test_new_since_a_date_asks_which_way_dates_are_written(project, tmp_path, capsys):
    def dated(name, day):
        return marked(f"[{name}]", columns={"Date": day})

    import_documents(project, "clear", [[dated("A", "02/03/2026"), dated("B", "25/03/2026")]])
    import_documents(project, "unclear", [[dated("C", "03/04/2026"), dated("A", "03/05/2026")]])
    project.close()
    command = ["entities", str(project.path), str(tmp_path / "out.xlsx"), "--json"]
    command += ["--new-since", "2026年3月20日"]
    assert main(command) == 1
    assert "03/04/2026" in capsys.readouterr().err
    assert main([*command, "--dates", "month-first"]) == 0
    assert json.loads(capsys.readouterr().out)["entities"] == 1
    assert main([*command, "--dates", "day-first"]) == 0
    assert json.loads(capsys.readouterr().out)["entities"] == 2


@pytest.mark.parametrize("seed", range(3))
def test_the_live_count_equals_a_fresh_one_after_any_edits(project, seed):
    rng, names = random.Random(seed), ["甲", "乙", "丙", "Acme", "ACME", "丁", "戊", "己"]
    for batch in "ab":
        texts = ("".join(f"[{it}]来。" for it in rng.choices(names, k=3)) for _ in range(8))
        documents = [marked(it, n % 2, name=f"2026-03-1{n}") for n, it in enumerate(texts)]
        import_documents(project, batch, [documents])
    rows = Rows(project)
    edits = [
        lambda a, b: grouping.merge(project, [a, b]),
        lambda a, b: len(a.names) > 1 and grouping.split(project, a, a.names[0]),
        lambda a, b: grouping.describe(project, a, b.text + "x", "", ""),
        lambda a, b: grouping.assign(project, editing.current_mentions(project, [a], scope)[0], b),
        lambda a, b: editing.accept_all(project, [a, b], scope),
        lambda a, b: editing.never_suggest(project, [a], scope),
        lambda a, b: remove_documents(project, [a.last_document]),
        lambda a, b: undo(project) and redo(project) and undo(project) and redo(project),
        lambda a, b: grouping.merge(project, [a, b]) or undo(project),
    ]
    for _ in range(25):
        scope = Scope(rng.choice([None, None, 1, 2]), min_confidence=rng.choice([0, 0, 0.9, None]))
        counted = rows.counted(scope)
        fresh = distinct_entities(
            reported_documents(project, scope), read_register(project), counted.facts.dates
        )
        assert {it.identity: it for it in counted.entities} == {it.identity: it for it in fresh}
        if len(fresh) > 1:
            rng.choice(edits)(*rng.sample(counted.entities, 2))

import cProfile
import json
import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from kinner.app.jobs.workbench import Workbench
from kinner.app.teamwork import merging
from kinner.app.teamwork.merging import Request, merge
from kinner.cli.main import main
from kinner.core.formats.writing import write_documents
from kinner.core.messages import Message, UserError
from kinner.core.values import Document, Maker, Origin, Span, Suggestion
from kinner.storage.annotations.annotating import Mention, annotate
from kinner.storage.annotations.differences import open_differences, settle
from kinner.storage.annotations.labels import add_label, list_labels
from kinner.storage.annotations.merging import list_merges
from kinner.storage.database import undo_history
from kinner.storage.database.opening import open_project
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.loading import iter_documents, iter_sentences


def plan_merge(bench, *paths, **options):
    return merging.plan_merge(bench, Request(paths, **options))


def parse(marked, done=True, **details):
    """`[北京/LOC]` is a span."""
    text, spans = "", []
    for plain, inside, label in re.findall(r"([^\[]+)|\[(.+?)/(.+?)\]", marked):
        if inside:
            spans.append(Span(len(text), len(text) + len(inside), label))
        text += plain + inside
    return Document(text, tuple(spans), done=done, **details)


def started(marked):
    return parse(marked, done=False)


def fill(project, documents, labels=("PER", "LOC")):
    for name in labels:
        add_label(project, name)
    import_documents(project, "texts", [documents])


@pytest.fixture
def colleague(tmp_path):
    def make(*documents, labels=("PER", "LOC")):
        with open_project(tmp_path / "colleague.kinner", create=True) as other:
            fill(other, documents, labels)
        return other.path

    return make


def marks(project):
    return [
        (it.done, [f"{it.text[a:b]}/{label}" for a, b, label in it.spans])
        for it in iter_sentences(project)
    ]


def differences(project):
    return open_differences(project, list_merges(project)[0].id)


def jsonl(path, *documents):
    records = ({"text": it.text, "label": it.spans} for it in documents)
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def test_their_work_fills_the_gaps_and_one_undo_takes_it_back(bench, project, colleague):
    fill(
        project, [started("李明去北京。"), started("[王芳/PER]在上海。"), parse("[赵六/PER]来了。")]
    )
    before = marks(project)
    theirs = colleague(
        parse("[李明/PER]去[北京/LOC]。"),
        parse("[王芳/PER]在[上海/LOC]。"),
        started("赵六来了。"),
        parse("[远航/ORG]上市。"),
    )
    content = theirs.read_bytes()
    plan = plan_merge(bench, theirs)
    assert marks(project) == before
    assert (plan.spans, plan.done, len(plan.new), list(plan.new_labels)) == (3, 2, 1, ["ORG"])
    assert merge(bench, plan) == 0
    after = [
        (True, ["李明/PER", "北京/LOC"]),
        (True, ["王芳/PER", "上海/LOC"]),
        (True, ["赵六/PER"]),
        (True, ["远航/ORG"]),
    ]
    assert marks(project) == after
    assert [set(it.unknown) for it in iter_sentences(project)] == [set(), set(), {"ORG"}, set()]
    assert theirs.read_bytes() == content
    undo_history.undo(project)
    assert (marks(project), list_merges(project)) == (before, [])
    assert [label.name for label in list_labels(project)] == ["PER", "LOC"]
    undo_history.redo(project)
    assert marks(project) == after


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        (lambda it: it.choices[0], ["北京市/LOC"]),
        (lambda it: it.choices[1], ["北京/LOC"]),
        (lambda it: it.everything, ["北京/LOC", "北京市/LOC"]),
    ],
)
def test_a_difference_is_settled_alone_and_undoably(bench, project, colleague, choice, expected):
    fill(project, [parse("[北京市/LOC]的[李明/PER]见了王芳。")])
    assert (
        merge(bench, plan_merge(bench, colleague(parse("[北京/LOC]市的李明见了[王芳/PER]。")))) == 3
    )
    before = marks(project)
    assert before == [(True, ["北京市/LOC", "李明/PER"])]
    first = differences(project)[0]
    settle(project, {first.id: choice(first)})
    assert marks(project) == [(True, [*expected, "李明/PER"])]
    assert len(differences(project)) == 2
    undo_history.undo(project)
    assert (marks(project), len(differences(project))) == (before, 3)


def test_merging_again_repeats_nothing(bench, project, colleague):
    fill(project, [parse("[李明/PER]见了[王芳/PER]。")])
    theirs = colleague(parse("李明见了王芳。"), parse("去[北京/LOC]。"))
    merge(bench, plan_merge(bench, theirs))
    first = differences(project)[0]
    settle(project, {first.id: first.choices[0]})
    before = marks(project)
    assert merge(bench, plan_merge(bench, theirs)) == 1
    assert marks(project) == before
    assert open_differences(project, list_merges(project)[1].id) == []


def test_other_grouping_spacing_and_letter_case_still_match(bench, project, tmp_path):
    fill(project, [started("Ann Lee flew to New York.\n\n李明去北京。")])
    theirs = jsonl(
        tmp_path / "theirs.jsonl",
        parse("[李 明/per] 去 [北 京/loc] 。"),
        parse("[Ann  Lee/per] flew to [New York/loc] ."),
    )
    merge(bench, plan_merge(bench, theirs))
    assert marks(project) == [
        (True, ["Ann Lee/PER", "New York/LOC"]),
        (True, ["李明/PER", "北京/LOC"]),
    ]


def test_of_a_known_text_only_the_rest_is_added_and_a_new_one_comes_whole(
    bench, project, colleague
):
    fill(project, [started("李明来了。王芳走了。"), started("本报讯。")])
    theirs = colleague(
        parse("李明来了。王芳走了。去[上海/LOC]。"), parse("本报讯。下雨了。天晴了。")
    )
    merge(bench, plan_merge(bench, theirs))
    assert [it.text for it in iter_documents(project)][2:] == [
        "去上海。",
        "本报讯。下雨了。天晴了。",
    ]
    assert (True, ["上海/LOC"]) in marks(project)


def test_a_label_that_they_lack_is_unknown_and_not_disputed(bench, project, colleague):
    fill(project, [parse("[李明/PER]去[北京/LOC]。"), started("王芳在上海。")])
    theirs = colleague(parse("[李明/PER]去北京。"), parse("[王芳/PER]在上海。"), labels=["PER"])
    plan = plan_merge(bench, theirs)
    assert (plan.unused_labels, plan.agreement.scores[-1].f1, merge(bench, plan)) == (["LOC"], 1, 0)
    assert list(iter_sentences(project))[1].unknown == {"LOC"}


def test_a_rejected_span_does_not_come_in_and_an_unchecked_one_stays_so(bench, project, colleague):
    fill(project, [started("李明来了。"), started("王芳走了。")])
    name = Span(0, 2, "PER")
    annotate(project, Message("Reject"), reject=[Mention(1, name)])
    bulk = parse("[王芳/PER]走了。", done=False, unchecked=frozenset({name}))
    assert merge(bench, plan_merge(bench, colleague(parse("[李明/PER]来了。"), bulk))) == 1
    assert marks(project) == [(False, []), (False, ["王芳/PER"])]
    assert list(iter_sentences(project))[1].unchecked == {name}


def test_a_span_across_two_sentences_is_reported_and_leaves_them_open(bench, project, colleague):
    fill(project, [started("看了你好！李焕英。")])
    plan = plan_merge(bench, colleague(parse("看了[你好！李焕英/PER]。")))
    merge(bench, plan)
    assert (plan.unplaced, marks(project)) == (1, [(False, []), (False, [])])


def test_an_edit_made_after_the_comparison_is_kept(bench, project, colleague):
    fill(project, [started("李明来了。")])
    plan = plan_merge(bench, colleague(parse("[李明/PER]来了。")))
    annotate(project, Message("Label"), add=[Mention(1, Span(0, 2, "LOC"))])
    assert merge(bench, plan) == 1
    assert marks(project) == [(False, ["李明/LOC"])]


@pytest.mark.parametrize("seed", range(3))
def test_no_span_is_lost_and_taking_theirs_ends_at_their_version(bench, project, colleague, seed):
    rng = random.Random(seed)

    def version(number, done):
        starts = rng.sample(range(8), rng.randint(0, 4))
        spans = (Span(it, it + rng.randint(1, 3), rng.choice(["PER", "LOC"])) for it in starts)
        return Document(f"甲乙丙丁戊己庚辛壬癸{number}", tuple(sorted(spans)), done=done)

    mine = [version(number, rng.random() < 0.5) for number in range(15)]
    theirs = [version(number, True) for number in range(15)]
    fill(project, mine)
    merge(bench, plan_merge(bench, colleague(*theirs)))
    for sentence, document in zip(iter_sentences(project), mine, strict=True):
        assert set(sentence.spans) >= set(document.spans)
    for difference in differences(project):
        settle(project, {difference.id: difference.choices[1]})
    assert [it.spans for it in iter_sentences(project)] == [it.spans for it in theirs]


@pytest.mark.parametrize("stop", ["。", " "], ids=["sentences", "no punctuation"])
@pytest.mark.parametrize("last_words", ["", "完"], ids=["same text", "other text"])
def test_work_and_storage_grow_with_a_documents_length(tmp_path, stop, last_words):
    def cost(size):
        def version(name, odd, more):
            marked = ("[李明/PER]去" if i % 4 else odd for i in range(size))
            text = "".join(f"{it}了{i:05}{stop}" for i, it in enumerate(marked))
            with open_project(tmp_path / f"{name}{size}.kinner", create=True) as made:
                fill(made, [parse(f"{text}。{more}")])
            return made.path

        theirs = version("theirs", "[李明去/PER]", last_words)
        with open_project(version("mine", "[李明/PER]去", "")) as mine, cProfile.Profile() as calls:
            for _ in range(2):  # the second meets the open differences of the first
                bench = Workbench(mine)
                assert merge(bench, plan_merge(bench, theirs)) == size // 4
        return sum(it.callcount for it in calls.getstats()), mine.path.stat().st_size

    assert all(large < 5 * small for small, large in zip(cost(200), cost(800), strict=True))


def test_a_wrong_file_changes_nothing(bench, project, tmp_path):
    fill(project, [started("李明来了。")])
    (tmp_path / "broken.kinner").write_text("not a project")
    for path in (project.path, tmp_path / "broken.kinner", tmp_path / "missing.jsonl"):
        with pytest.raises((UserError, FileNotFoundError)):
            plan_merge(bench, path)
    assert list_merges(project) == []


@pytest.mark.parametrize("complete", [False, True])
def test_a_files_guesses_become_neither_done_nor_checked(bench, project, tmp_path, complete):
    fill(project, [started("李明来了。"), started("王芳走了。")])
    name, model = Span(0, 2, "PER"), Origin(Maker.MODEL, "#3")
    tagged = Document("李明来了。", suggestions=(Suggestion(*name, 0.9),))
    bulk = Document("王芳走了。", (name,), unchecked=frozenset({name}), origins={name: model})
    write_documents([tagged, bulk], path := tmp_path / "theirs.jsonl")
    with path.open("a") as file:
        scored = {
            "text": "赵六来了。",
            "spans": [{"start": 0, "end": 2, "label": "PER", "score": 0.8}],
        }
        print(json.dumps(scored), file=file)
    plan = plan_merge(bench, path, complete=complete)
    merge(bench, plan)
    assert marks(project) == [(False, []), (False, ["王芳/PER"]), (False, [])]
    [kept] = list(iter_sentences(project))[1].annotations
    assert (kept.checked, kept.origin, plan.guesses) == (False, model, 2)


def test_each_span_keeps_its_origin_wherever_it_lands(bench, project, colleague):
    fill(project, [started("李明来了。王芳走了。"), parse("赵六来了。")])
    li = Origin(Maker.PERSON, "小李")
    texts = ("[李明/per]来了。王芳走了。去[上海/LOC]。", "[赵六/per]来了。", "在[广州/LOC]。")
    signed = [replace(it, origins=dict.fromkeys(it.spans, li)) for it in map(parse, texts)]
    merge(bench, plan_merge(bench, colleague(*signed, labels=["per", "LOC"])))
    [difference] = differences(project)
    settle(project, {difference.id: difference.choices[1]})
    assert [it.origin for s in iter_sentences(project) for it in s.annotations] == [li] * 4


def test_unknown_labels_are_proposed_by_name_and_by_place_and_mapped(bench, project, colleague):
    own = "[李明/人名]在[远航/甲]。", "[王芳/人名]在[青禾/甲]。"
    fill(project, [*map(parse, own), started("永丰在北京投产。")], labels=["人名", "甲", "地点"])
    theirs = colleague(
        parse("[李明/人名]在[远航/X]。"),
        parse("[王芳/人名]在[青禾/X]。"),
        parse("[永丰/X]在[北京/LOC][投产/PER]。"),
        labels=["人名", "X", "LOC", "PER"],
    )
    plan = plan_merge(bench, theirs)
    assert plan.proposed == {"X": "甲", "LOC": "地点", "PER": None}  # they tell PER from 人名
    assert (plan.agreement.scores[-1].f1, merge(bench, plan)) == (1, 0)
    assert marks(project)[2] == (True, ["永丰/甲", "北京/地点", "投产/PER"])
    assert not list(iter_sentences(project))[2].unknown
    with pytest.raises(UserError, match="no label Y"):
        plan_merge(bench, theirs, mapping={"Y": "甲"})


def test_the_command_proposes_a_map_and_applies_one(tmp_path, capsys):
    with open_project(tmp_path / "mine.kinner", create=True) as project:
        fill(project, [started("李明来了。")], labels=["人名"])
    command = [
        "merge",
        str(project.path),
        str(jsonl(tmp_path / "t.jsonl", parse("[李明/PER]来了。"))),
    ]
    assert main([*command, "--dry-run"]) == 0
    assert "PER=人名" in capsys.readouterr().out
    assert main([*command, "--map", "PER=人名"]) == 0
    with open_project(project.path) as opened:
        assert (marks(opened), len(list_labels(opened))) == ([(True, ["李明/人名"])], 1)


def test_an_older_kinners_project_is_merged_and_left_as_it_is(bench, project, tmp_path):
    older = Path(__file__).parents[1] / "storage" / "projects" / "0001.kinner"
    (tmp_path / "theirs").mkdir()
    theirs = older.copy_into(tmp_path / "theirs")
    merge(bench, plan_merge(bench, theirs))
    assert marks(project)[0] == (True, ["青禾纸业/机构", "苏州/地点"])
    assert (list(theirs.parent.iterdir()), theirs.read_bytes()) == ([theirs], older.read_bytes())


def test_the_command_shows_agreement_and_merges(tmp_path, capsys):
    with open_project(tmp_path / "mine.kinner", create=True) as project:
        fill(project, [parse("[李明/PER]见了[王芳/PER]。"), parse("[赵六/PER]来了。")])
    theirs = jsonl(tmp_path / "theirs.jsonl", parse("[李明/PER]见了王芳。"), parse("赵六来了。"))

    def run(*options):
        assert main(["merge", str(project.path), str(theirs), "--json", *options]) == 0
        result = json.loads(capsys.readouterr().out)
        with open_project(project.path, read_only=True) as opened:
            return result["compared"], result["agreement"][-1]["f1"], len(list_merges(opened))

    assert run("--dry-run") == (1, pytest.approx(2 / 3), 0)
    assert run("--complete") == (2, 0.5, 1)

import json
import random
import re

import pytest

from kinner.app.teamwork.merging import merge, plan_merge
from kinner.cli.main import main
from kinner.core.messages import Message, UserError
from kinner.core.teamwork.merging import Choice
from kinner.core.values import Document, Span
from kinner.storage.annotations.annotating import Mention, annotate
from kinner.storage.annotations.labels import add_label, list_labels
from kinner.storage.annotations.merging import list_merges, open_differences, settle
from kinner.storage.database import undo_history
from kinner.storage.database.opening import open_project
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.loading import iter_documents, iter_sentences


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
        (Choice.MINE, ["北京市/LOC"]),
        (Choice.THEIRS, ["北京/LOC"]),
        (Choice.BOTH, ["北京/LOC", "北京市/LOC"]),
    ],
)
def test_a_difference_is_settled_alone_and_undoably(bench, project, colleague, choice, expected):
    fill(project, [parse("[北京市/LOC]的[李明/PER]见了王芳。")])
    assert (
        merge(bench, plan_merge(bench, colleague(parse("[北京/LOC]市的李明见了[王芳/PER]。")))) == 3
    )
    before = marks(project)
    assert before == [(True, ["北京市/LOC", "李明/PER"])]
    settle(project, differences(project)[0].id, choice)
    assert marks(project) == [(True, [*expected, "李明/PER"])]
    assert len(differences(project)) == 2
    undo_history.undo(project)
    assert (marks(project), len(differences(project))) == (before, 3)


def test_merging_again_repeats_nothing(bench, project, colleague):
    fill(project, [parse("[李明/PER]见了[王芳/PER]。")])
    theirs = colleague(parse("李明见了王芳。"), parse("去[北京/LOC]。"))
    merge(bench, plan_merge(bench, theirs))
    settle(project, differences(project)[0].id, Choice.MINE)
    before = marks(project)
    assert merge(bench, plan_merge(bench, theirs)) == 1
    assert marks(project) == before
    assert open_differences(project, list_merges(project)[1].id) == []


def test_other_grouping_spacing_and_letter_case_still_match(bench, project, tmp_path):
    fill(project, [started("Ann Lee flew to New York.\n李明去北京。")])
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
        settle(project, difference.id, Choice.THEIRS)
    assert [it.spans for it in iter_sentences(project)] == [it.spans for it in theirs]


def test_a_wrong_file_changes_nothing(bench, project, tmp_path):
    fill(project, [started("李明来了。")])
    (tmp_path / "broken.kinner").write_text("not a project")
    for path in (project.path, tmp_path / "broken.kinner", tmp_path / "missing.jsonl"):
        with pytest.raises((UserError, FileNotFoundError)):
            plan_merge(bench, path)
    assert list_merges(project) == []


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

"""One round: deal out, label apart, merge back, and settle."""

import json
import random

import pytest

from kinner.app.teamwork.dealing import deal_out, document_sizes, plan_deal, team_progress
from kinner.app.teamwork.merging import Request, merge, plan_merge
from kinner.cli.main import main
from kinner.core.annotations.annotator import give_name
from kinner.core.messages import Message, UserError
from kinner.core.progress import Cancelled, Progress
from kinner.core.teamwork.dealing import deal
from kinner.core.teamwork.rounds import team_agreement
from kinner.core.values import Document, Sentence, Span
from kinner.storage.annotations.annotating import Mention, annotate
from kinner.storage.annotations.differences import open_differences, settle
from kinner.storage.annotations.labels import add_label, list_labels
from kinner.storage.annotations.merging import list_merges
from kinner.storage.database import undo_history
from kinner.storage.database.checking import check_project
from kinner.storage.database.opening import open_project
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.loading import iter_documents, iter_sentences, totals
from kinner.storage.documents.text_edits import remove_documents, retype_sentence
from kinner.storage.models import runs

TEAM = ["小张", "小李", "小王"]
NAME, LONG = Span(0, 2, "人物"), Span(0, 3, "人物")


@pytest.fixture
def filled(project):
    add_label(project, "人物", guideline="不含称谓")
    import_documents(project, "texts", [[Document(f"赵六来了{i:02}次。") for i in range(10)]])
    return project


def dealt(project, folder, overlap, people=TEAM):
    hands = plan_deal(document_sizes(project), people, overlap)
    return hands, deal_out(project, folder, hands)


def label_all(path, signature, *spans):
    give_name(signature)
    with open_project(path) as theirs:
        ids = [it.id for it in iter_sentences(theirs)]
        added = [Mention(id_, span) for id_ in ids for span in spans]
        annotate(theirs, Message("Label"), add=added, done=ids)
    give_name("组长")


def differences(project):
    return open_differences(project, list_merges(project)[0].id)


@pytest.mark.parametrize("seed", range(5))
def test_each_unfinished_document_is_dealt_and_the_shares_are_even(seed):
    rng = random.Random(seed)
    unread = {id_: rng.choice([0, rng.randint(1, 500)]) for id_ in range(60)}
    common, hands = deal(unread, TEAM, 15)
    own = sorted(id_ for hand in hands.values() for id_ in hand)
    assert (len(common), own) == (9, [id_ for id_ in unread if unread[id_] and id_ not in common])
    loads = [sum(map(unread.get, hand)) for hand in hands.values()]
    assert max(loads) - min(loads) <= max(unread.values())


def test_a_file_holds_its_share_and_no_other_text_nor_the_leads_labels_on_the_overlap(
    filled, tmp_path
):
    annotate(filled, Message("Label"), add=[Mention(id_, NAME) for id_ in range(1, 11)])
    hands, paths = dealt(filled, tmp_path / "out", 20)
    texts = {it.id: it.text for it in iter_documents(filled)}
    for hand, path in zip(hands, paths, strict=True):
        held = {id_ for id_, text in texts.items() if text.encode() in path.read_bytes()}
        assert (held, len(hand.common)) == (hand.own | hand.common, 2)
        with open_project(path) as theirs:
            assert list_labels(theirs) == list_labels(filled)
            assert {it.text for it in iter_sentences(theirs) if it.spans} == {
                texts[id_] for id_ in hand.own
            }
            assert (check_project(theirs), undo_history.undo(theirs)) == ([], None)


def test_a_copy_for_a_colleague_holds_nothing_that_was_taken_away(filled, tmp_path):
    annotate(filled, Message("Label"), add=[Mention(1, NAME)], done=[1])
    import_documents(filled, "秘密甲.txt", [[Document("秘密乙。", name="秘密甲")]])
    remove_documents(filled, [11])
    for text in ("秘密丙。", "已改正。"):
        retype_sentence(filled, 2, text)
    runs.add_run(filled, {"k": 0}, {"words": "秘密丁".encode()})
    import_documents(filled, "undone", [[Document("秘密戊。")]])
    undo_history.undo(filled)
    command = ["share", str(filled.path), str(out := tmp_path / "copy.kinner")]
    assert main(command) == 0
    assert "秘密".encode() not in out.read_bytes()
    with open_project(out) as copy:
        assert list(iter_sentences(copy)) == list(iter_sentences(filled))
    assert main(command) == 1  # it may hold their work by now


def test_labels_that_were_handed_out_do_not_count_as_agreement(bench, filled, tmp_path):
    annotate(filled, Message("Label"), add=[Mention(1, NAME)], done=[1])
    out = tmp_path / "copy.kinner"
    assert main(["share", str(filled.path), str(out)]) == 0
    annotate(filled, Message("Label"), add=[Mention(2, LONG)], done=[2])
    label_all(out, "小张", NAME)
    plan = plan_merge(bench, Request([out]))
    assert (plan.agreement.sentences, plan.agreement.scores[-1].f1) == (1, 0)


def test_a_round_comes_back_in_one_step_and_the_majority_settles_it(bench, filled, tmp_path):
    hands, paths = dealt(filled, tmp_path, 20)
    assert [it.done for it in team_progress(filled)] == [None] * 3
    for path, signature, span in zip(
        paths, ("张三", "admin", "admin"), (NAME, NAME, LONG), strict=True
    ):
        label_all(path, signature, span)
    plan = plan_merge(bench, Request(paths))
    by_pair = {(a, b): it.scores[-1].f1 for a, b, it in plan.round.pairs}
    assert by_pair == {("小张", "小李"): 1, ("小张", "小王"): 0, ("小李", "小王"): 0}
    assert (plan.agreement.sentences, plan.agreement.scores[0].f1) == (2, pytest.approx(1 / 3))
    assert (merge(bench, plan), totals(filled)) == (2, (10, 8))
    assert team_progress(filled) == [(it.person, it.sentences, it.sentences) for it in hands]
    authors = {
        s.document_id: it.origin.name for s in iter_sentences(filled) for it in s.annotations
    }
    assert authors == {
        id_: name
        for hand, name in zip(hands, ("张三", "小李", "小王"), strict=True)
        for id_ in hand.own
    }

    assert [it.majority for it in differences(filled)] == [((NAME,), 2, 3)] * 2
    settle(filled, {it.id: it.majority.spans for it in differences(filled)})
    common = [it for it in iter_sentences(filled) if it.document_id in hands[0].common]
    assert [(it.done, it.spans) for it in common] == [(True, (NAME,))] * 2
    again = plan_merge(bench, Request(paths))
    assert (again.agreement, merge(bench, again)) == (plan.agreement, 0)
    for _ in range(3):
        undo_history.undo(filled)
    assert (totals(filled), list_merges(filled)) == ((10, 0), [])


def test_files_that_come_back_one_by_one_meet_in_one_difference(bench, filled, tmp_path):
    _, paths = dealt(filled, tmp_path, 100)
    for path, person, span in zip(paths, TEAM, (NAME, LONG, LONG), strict=True):
        label_all(path, person, span)
        merge(bench, plan_merge(bench, Request([path])))
    first = differences(filled)[0]
    assert (first.choices, first.majority) == ([(NAME,), (LONG,), (LONG,)], ((LONG,), 2, 3))
    assert open_differences(filled, list_merges(filled)[1].id) == []
    merge(bench, plan_merge(bench, Request(paths)))  # 小张 must not vote again as the lead
    assert differences(filled)[0].majority == ((LONG,), 2, 3)


def test_neither_a_guess_nor_an_unread_sentence_is_a_vote(bench, filled, tmp_path):
    _, paths = dealt(filled, tmp_path, 100, [*TEAM, "小赵"])
    label_all(paths[0], "小张", NAME)
    for path in paths[1:3]:
        with open_project(path) as theirs:
            annotate(theirs, Message("Accept"), add=[Mention(1, LONG)], checked=False)
    assert merge(bench, plan_merge(bench, Request(paths))) == 1
    assert differences(filled)[0].majority is None


def test_typo_fixes_on_either_side_do_not_part_a_document_from_its_labels(bench, project, tmp_path):
    add_label(project, "人物")
    texts = ["本报讯。另一篇。", "本报讯。他他他说赵六来了。昨天钱气也来了。结束了。"]
    import_documents(project, "texts", [list(map(Document, texts))])
    _, paths = dealt(project, tmp_path, 0, TEAM[:2])
    retype_sentence(project, 4, "他他说赵六来了。")
    with open_project(paths[0]) as theirs:
        retype_sentence(theirs, 3, "昨天钱七也来了。")
        retype_sentence(theirs, 4, "孙八写了别的话。")
        places = {2: 4, 3: 2, 4: 0}
        added = [Mention(id_, Span(at, at + 2, "人物")) for id_, at in places.items()]
        annotate(theirs, Message("Label"), add=added, done=[1, 2, 3, 4])
    merge(bench, plan_merge(bench, Request(paths[:1])))
    found = [(s.done, [s.text[a:b] for a, b, _ in s.spans]) for s in iter_sentences(project)]
    assert found == [
        *[(False, [])] * 2,  # the stock sentence of the other document stays as it was
        *[(True, []), (True, ["赵六"]), (True, ["钱气"]), (False, [])],
        (True, ["孙八"]),  # rewritten, so it comes as new text
    ]
    assert list(iter_sentences(project))[4].note == "昨天钱七也来了。"


def test_kappa_among_three_is_fleiss():
    rng = random.Random(0)
    marks = [[rng.random() < 0.4 for _ in TEAM] for _ in range(50)]
    work = {
        person: {
            id_: Sentence(id_, 1, 0, "赵", True, (Span(0, 1, "人物"),) * row[place])
            for id_, row in enumerate(marks)
        }
        for place, person in enumerate(TEAM)
    }
    share = sum(map(sum, marks)) / 150
    observed = sum(sum(row) ** 2 + (3 - sum(row)) ** 2 - 3 for row in marks) / (50 * 6)
    chance = share**2 + (1 - share) ** 2
    overall, _ = team_agreement(work, ["人物"])
    assert overall.scores[0].kappa == pytest.approx((observed - chance) / (1 - chance))


@pytest.mark.parametrize(
    ("names", "overlap", "words"),
    [([" "], 10, "at least one"), (["Li", "li"], 10, "same name"), ("abcdefghijk", 0, "fewer")],
)
def test_a_deal_that_cannot_work_is_explained(filled, names, overlap, words):
    with pytest.raises(UserError, match=words):
        plan_deal(document_sizes(filled), names, overlap)


def test_a_cancelled_deal_leaves_no_file(filled, tmp_path):
    hands, out = plan_deal(document_sizes(filled), TEAM, 0), tmp_path / "out"
    with pytest.raises(Cancelled):
        deal_out(filled, out, hands, Progress(cancelled=lambda: any(out.iterdir())))
    assert (list(out.iterdir()), team_progress(filled)) == ([], [])


def test_the_commands_deal_and_merge(filled, tmp_path, capsys):
    filled.close()
    project = str(filled.path)
    assert main(["deal", project, str(tmp_path / "out"), "A/B", "C", "--overlap=30", "--json"]) == 0
    files = [it["file"] for it in json.loads(capsys.readouterr().out)["files"]]
    for file in (tmp_path / "out").iterdir():
        label_all(file, file.stem, NAME)
    assert main(["merge", project, files[0], files[0]]) == 1
    assert main(["merge", project, *files, "--dry-run"]) == 0
    assert "100.0   1.00  A/B and C" in capsys.readouterr().out
    assert main(["merge", project, *files, "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["done"], result["compared"], len(result["people"])) == (10, 3, 2)

"""Suggestions from files, ready-made models and language models, through `kinner suggest`."""

import json
import shutil

import pytest

from kinner.app.suggestions import outside
from kinner.cli.main import main
from kinner.core.messages import Message, UserError
from kinner.core.progress import Cancelled, Progress
from kinner.core.values import Document, Maker, Origin, SentenceRange, Span
from kinner.storage.annotations.annotating import Mention, annotate
from kinner.storage.annotations.labels import add_labels, change_label, list_labels
from kinner.storage.annotations.outside_sources import remove_source, standings
from kinner.storage.database.opening import open_project
from kinner.storage.database.undo_history import redo, titles, undo
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.loading import iter_sentences
from kinner.storage.documents.text_edits import join_with_next, retype_sentence

SMALL, EDIT = Origin(Maker.MODEL, "small"), Message("Accept")


def fill(project, *texts, labels=("人名", "地点")):
    add_labels(project, {name: f"{name}的规范" for name in labels})
    documents = [Document(it) if isinstance(it, str) else it for it in texts]
    import_documents(project, "texts", [documents])


def one_sentence(text):
    return Document(text, sentences=(SentenceRange(0, len(text)),))


def offered(project):
    return [[s.text[it.start : it.end] for it in s.suggestions] for s in iter_sentences(project)]


@pytest.fixture
def ask(bench, chat_server):
    def run(**options):
        (model,) = outside.language_models(bench, chat_server.address)
        label_map = outside.proposed_map(bench.project, model)
        return outside.suggest_from(bench, model, label_map, **options)

    return run


@pytest.fixture
def suggest(project, capsys):
    """Runs the command. Gives its JSON or its error, and the project as it is afterwards."""
    opened = [project]

    def run(*arguments):
        opened[-1].close()
        failed = main(["suggest", str(project.path), "--json", *map(str, arguments)])
        opened.append(open_project(project.path))
        out, err = capsys.readouterr()
        return err if failed else json.loads(out), opened[-1]

    yield run
    opened[-1].close()


def test_the_prompt_has_guidelines_and_the_nearest_checked_sentences(project, ask, chat_server):
    place = Span(3, 5, "地点")
    near = Document("李明去上海出差。", (place,), done=True)
    guessed = Document("王芳去广州出差。", (place,), done=True, unchecked=frozenset({place}))
    far = [Document(f"无关的第{n}句话！", done=True) for n in range(9)]
    fill(project, *far, near, guessed, "王芳去北京出差。")
    assert ask().suggestions == 1
    (request,) = chat_server.requests
    system, *turns = (it["content"] for it in request["messages"])
    assert "地点: 地点的规范" in system
    assert turns[-3:] == [
        near.text,
        '{"entities": [{"text": "上海", "label": "地点"}]}',
        "王芳去北京出差。",
    ]
    assert guessed.text not in turns
    sentence = list(iter_sentences(project))[-1]
    assert (sentence.spans, sentence.done, sentence.origins) == ((), False, {place: SMALL})


def test_a_cancelled_run_goes_on_where_it_stopped(project, ask, chat_server):
    fill(project, "去北京。", "没有。", "去上海。", "去广州。")
    last_edit = titles(project)[0].template
    with pytest.raises(Cancelled):
        ask(progress=Progress(cancelled=lambda: len(chat_server.requests) == 2))
    assert offered(project) == [["北京"], [], [], []]
    assert (ask(limit=1).left, ask().sentences, ask().sentences) == (1, 1, 0)
    assert len(chat_server.requests) == 4
    assert titles(project)[0].template == last_edit
    chat_server.answer = lambda text: [("去", "人名")]
    assert ask(again=True).unmatched == 1
    assert offered(project) == [["去"], [], ["去"], ["去"]]


def test_bad_replies_are_counted_and_a_broken_model_is_stopped(project, ask, chat_server):
    fill(project, *(f"第{n}次去北京。" for n in range(14)))
    good, chat_server.answer = chat_server.answer, lambda _: "I cannot help."
    with pytest.raises(UserError, match=r"last 10 sentences.*no list of entities"):
        ask()
    bad = {"第0次去北京。": "{", "第5次去北京。": (400, "too long")}
    chat_server.answer = lambda text: bad.get(text) or good(text)
    assert ask() == outside.Outcome(suggestions=12, sentences=12, failed=2)


def test_a_long_sentence_is_asked_about_in_parts(project, ask, chat_server):
    fill(project, Document("去北京和那里" * 500, (Span(0, 1, "人名"),)))
    ask()
    assert max(len(it["messages"][-1]["content"]) for it in chat_server.requests) <= 1600
    assert [it for names in offered(project) for it in names] == ["北京"] * 500


def test_edits_during_a_run_shift_nothing(project, ask, chat_server):
    fill(project, "去北京。", "去上海。")
    answer = chat_server.answer

    def editing_meanwhile(text):
        if "北京" in text:
            retype_sentence(project, 1, "明天去北京。")
            change_label(project, "地点", name="地名")
        return answer(text)

    chat_server.answer = editing_meanwhile
    ask()
    assert offered(project) == [[], ["上海"]]
    assert list(iter_sentences(project))[1].suggestions[0].label == "地名"


def test_undoing_an_older_edit_of_the_text_shifts_no_suggestion(project, ask):
    fill(project, "去北京。再去上海。")
    join_with_next(project, 1)
    retype_sentence(project, 1, "明天去北京。再去上海。")
    ask()
    undo(project)
    assert offered(project) == [["北京", "上海"]]
    redo(project)
    assert offered(project) == [["北京", "上海"]]
    undo(project)
    undo(project)
    assert offered(project) == [["北京"], []]


def test_a_source_counts_what_became_of_its_suggestions_and_can_be_removed(project, ask):
    fill(project, *(f"去北京{n}。" for n in range(6)))
    ask()
    place = Span(1, 3, "地点")
    corrected = Mention(2, Span(1, 4, "地点"))
    annotate(
        project, EDIT, add=[Mention(1, place), corrected], reject=[Mention(3, place)], done=[4]
    )
    annotate(project, EDIT, add=[Mention(5, place)], checked=False)
    ask(again=True)
    assert standings(project) == [(SMALL, 1, 1, 3, 1)]
    assert standings(project)[0].acceptance == 0.25
    remove_source(project, SMALL)
    assert (standings(project), next(iter_sentences(project)).spans) == ([], (place,))
    undo(project)
    assert standings(project) == [(SMALL, 1, 1, 3, 1)]


def test_a_files_spans_become_suggestions_in_wrapped_documents(project, suggest, tmp_path):
    fill(
        project,
        one_sentence("Ann Lee left New\nYork, for good. She likes Paris."),
        "Bob came.",
        labels=["Place"],
    )
    conll = (
        "Ann B-PER|Lee I-PER|left O|New B-LOC|York I-LOC|, O|for O|good O|. O||Rome B-LOC|fell O"
    )
    (path := tmp_path / "out.conll").write_text(conll.replace("|", "\n"))
    result, project = suggest("--from", path)
    assert (result["labels"], result["unmatched"]) == ({"LOC": "Place"}, 1)
    assert offered(project) == [["New\nYork"], []]
    _, project = suggest("--from", path, "--map", "PER=Person")
    assert offered(project) == [["Ann Lee", "New\nYork"], []]
    assert not any(it.spans or it.done for it in iter_sentences(project))
    (listed,), _ = suggest()
    assert (listed["origin"]["name"], listed["waiting"]) == (f"{tmp_path.name}/out.conll", 2)
    left, project = suggest("--remove", listed["origin"]["name"])
    assert (left, offered(project)) == ([], [[], []])


def test_a_file_of_whole_documents_tells_like_sentences_apart(project, suggest, tmp_path):
    fill(project, "去北京。去北京。", "你好。去上海。")
    records = [("去北京。去北京。", 5, 7), ("你们好。去上海。", 5, 7)]
    lines = (json.dumps({"text": text, "label": [[a, b, "地点"]]}) for text, a, b in records)
    (path := tmp_path / "out.jsonl").write_text("\n".join(lines))
    assert offered(suggest("--from", path)[1]) == [[], ["北京"], [], ["上海"]]


def test_the_command_names_what_is_wrong(project, suggest, chat_server, tmp_path):
    fill(project, "去北京。")
    (path := tmp_path / "other.jsonl").write_text('{"text": "Rome", "label": [[0, 4, "LOC"]]}')
    error, project = suggest("--from", path, "--map", "LOC=New")
    assert ("None of the texts" in error, len(list_labels(project))) == (True, 2)
    assert "no label PLACE" in suggest("--from", path, "--map", "PLACE=地点")[0]
    chat_server.models = ["small:latest", "/models/big.gguf"]
    assert "--model: small:latest" in suggest("--from", chat_server.address)[0]
    result, _ = suggest("--from", chat_server.address, "--model", "/models/big.gguf")
    assert (result["source"], result["suggestions"]) == ("big.gguf", 1)


@pytest.fixture(scope="module")
def tagger_folder(tiny_encoder, tmp_path_factory):
    """A real token classifier, taught to tag 北京 and the first piece of "pet"."""
    import torch
    import transformers

    folder = shutil.copytree(tiny_encoder, tmp_path_factory.mktemp("tagger") / "tagger")
    names = dict(enumerate(["O", "B-LOC", "I-LOC", "B-MISC"]))
    model = transformers.BertForTokenClassification.from_pretrained(folder, id2label=names)
    vocabulary = (folder / "vocab.txt").read_text("utf-8").split("\n")
    tags = torch.tensor([{"北": 1, "京": 2, "p": 3}.get(piece, 0) for piece in vocabulary])
    torch.manual_seed(0)
    optimizer = torch.optim.Adam(model.parameters(), 0.003)
    for _ in range(80):
        ids = torch.randint(len(vocabulary), (8, 64))
        model(input_ids=ids, labels=tags[ids]).loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    model.save_pretrained(folder)
    return folder


def test_a_ready_made_model_tags_long_and_wrapped_sentences(project, suggest, tagger_folder):
    wrapped = "李明昨天从上海去广州出差然后又抵达北\n京附近住在那里的 pet 家里。"
    fill(project, one_sentence(wrapped), "李明去北京出差" * 40, labels=())
    result, project = suggest("--from", tagger_folder)
    assert result["labels"] == {"LOC": "LOC", "MISC": "MISC"}
    assert [it.name for it in list_labels(project)] == ["LOC", "MISC"]
    assert offered(project) == [["北\n京", "pet"], ["北京"] * 40]
    assert 0.5 < next(iter_sentences(project)).suggestions[0].confidence <= 1


def test_a_ready_made_model_resumes_with_the_label_map_that_it_had(project, suggest, tagger_folder):
    fill(project, "去北京。", "李明去北京。", labels=["城市"])
    suggest("--from", tagger_folder, "--map", "LOC=城市", "--limit", 1)
    result, _ = suggest("--from", tagger_folder)
    assert (result["labels"], result["sentences"]) == ({"LOC": "城市"}, 1)


def test_a_models_pickles_and_code_are_never_run(
    project, suggest, tagger_folder, tiny_encoder, tmp_path
):
    fill(project, "去北京。")
    assert "not a model that finds entities" in suggest("--from", tiny_encoder)[0]
    folder = shutil.copytree(tagger_folder, tmp_path / "foreign")
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    config = json.loads((folder / "config.json").read_text())
    code = {"AutoConfig": "own.Config", "AutoModelForTokenClassification": "own.Model"}
    (folder / "config.json").write_text(
        json.dumps(config | {"model_type": "own", "auto_map": code})
    )
    assert "cannot be loaded" in suggest("--from", folder)[0]
    assert not (tmp_path / "ran").exists()
    (folder / "model.safetensors").rename(folder / "pytorch_model.bin")
    assert "no model.safetensors" in suggest("--from", folder)[0]

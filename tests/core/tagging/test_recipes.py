from dataclasses import replace

import pytest
import torch

from kinner.core.messages import UserError
from kinner.core.scoring.counts import count, total
from kinner.core.tagging.inputs import Batch
from kinner.core.tagging.model_files import from_files, to_files
from kinner.core.tagging.network import Network
from kinner.core.tagging.recipes import DEFAULT, RECIPES
from kinner.core.tagging.training import Lesson, train
from kinner.core.values import Sample, Span

LABELS = ("人名", "地点")


def lesson_of(documents, recipe=DEFAULT, labels=LABELS):
    own = [Sample(it.text, it.spans, frozenset(labels)) for it in documents]
    return Lesson(labels, own, recipe=replace(recipe, epochs=8))


def spans(found):
    return [tuple(suggestion.span for suggestion in row) for row in found]


@pytest.mark.parametrize("name", RECIPES)
def test_a_recipe_learns_and_tags_alike_after_loading_and_in_any_batch(name, journeys):
    tagger, test = train(lesson_of(journeys(0, 60), RECIPES[name])), journeys(60, 90)
    texts = [it.text for it in test]
    found = tagger.tag(texts)
    assert total(map(count, (it.spans for it in test), spans(found), strict=False)).f1 > 0.8
    assert from_files(to_files(tagger)).tag(texts) == found
    alone, crowded = tagger.tag(texts[:1])[0], tagger.tag([texts[0], "很长" * 40])[0]
    assert spans([alone]) == spans([crowded])
    assert [s.confidence for s in alone] == pytest.approx([s.confidence for s in crowded], abs=1e-4)


@pytest.mark.parametrize("name", ["ma-bilstm-crf", "bilstm-cnn-crf"])
def test_padding_reaches_no_real_token(name):
    torch.manual_seed(0)
    network = Network(RECIPES[name], {"form": 20}, 0, 5).eval()
    ids, lengths = torch.randint(20, (9, 1, 1)), torch.tensor([4])
    padded = network(Batch(None, lengths, ids, None))
    torch.testing.assert_close(padded[:4], network(Batch(None, lengths, ids[:4], None)))
    whole = network(Batch(None, torch.tensor([9]), ids, None))
    assert not torch.allclose(padded[:4], whole[:4])


def test_a_seed_gives_the_same_model_again(journeys):
    lesson = lesson_of(journeys(0, 20))
    first, again, other = (to_files(train(replace(lesson, seed=seed))) for seed in (1, 1, 2))
    assert first == again != other


def test_started_sentences_do_not_teach_that_their_other_names_are_none(journeys):
    lesson = lesson_of(journeys(0, 30))
    started = [Sample(it.text, it.spans[:1]) for it in journeys(30, 150)]
    tagger, test = train(replace(lesson, own=[*lesson.own, *started])), journeys(150, 170)
    assert spans(tagger.tag([it.text for it in test])) == [it.spans for it in test]


def test_english_is_tagged_by_words_also_unseen_ones():
    people = ["Ada", "Omar", "Linnea", "Bao", "Kofi", "Marta", "Ines", "Tariq"]
    frames = ["We met {} today.", "Later on {} left.", "They thanked {} twice.", "So {} won."]
    own = [
        Sample(f.format(p), (Span(f.index("{"), f.index("{") + len(p), "PER"),), frozenset({"PER"}))
        for f in frames
        for p in people
    ]
    text = "🙂 Good. They thanked Zoë twice."
    found = train(Lesson(("PER",), own)).tag([text])[0]
    assert "Zoë" in [text[s.start : s.end] for s in found]


def test_a_damaged_or_newer_model_is_refused(journeys):
    files = to_files(train(lesson_of(journeys(0, 10), RECIPES["hmm"])))
    with pytest.raises(UserError, match="damaged"):
        from_files(files | {"model.safetensors": files["model.safetensors"][:-1] + b"\1"})
    with pytest.raises(UserError, match="newer"):
        from_files(files | {"model.json": files["model.json"].replace(b":1,", b":99,", 1)})

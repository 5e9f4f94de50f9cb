import pickle
import random

import pytest
import torch

from kinner.core.classifying import deep
from kinner.core.classifying.features import bag
from kinner.core.classifying.fitting import fit, held_out_guesses, splits
from kinner.core.classifying.values import CLASSIFIERS, Example, Phrase, phrase_in, split_kind
from kinner.core.progress import SILENT, Cancelled, Progress

ENDINGS = {"机构": "公司", "地点": "市区", "人物": "先生"}
SMALL = (96, 48)


def examples(stems, labels=ENDINGS):
    return [Example(Phrase(stem + ENDINGS[label]), label) for stem in stems for label in labels]


@pytest.mark.parametrize("name", CLASSIFIERS)
@pytest.mark.parametrize("count", [1, 2, 3])
def test_each_classifier_types_strings_it_has_not_seen(name, count):
    labels = list(ENDINGS)[:count]
    classifier = fit(name, examples("东南西北中华新大", labels), SMALL)
    classifier = pickle.loads(pickle.dumps(classifier))  # as it comes from a worker
    for phrase, label in examples("安康", labels):
        guesses = classifier.rank(phrase)
        assert guesses[0].label == label
        assert sum(guess.probability for guess in guesses) == pytest.approx(1)


def test_the_net_has_the_papers_layers_and_pretraining_changes_it():
    dbn, plain = (fit(name, examples("东南")) for name in ("dbn", "bp"))
    assert [weights.shape[1] for weights, _ in dbn.layers] == [900, 600, 300, 3]
    assert dbn.rank(Phrase("西公司")) != plain.rank(Phrase("西公司"))


def test_reconstruction_error_falls_below_that_of_guessing_the_mean():
    torch.manual_seed(0)
    patterns = (torch.rand(6, 40) < 0.3).float()
    data = patterns[torch.randint(6, (640,))]

    def error(machine):
        return float((machine.visible(machine.hidden(data)) - data).square().mean())

    untrained = error(deep.Rbm(data, 64))
    first, second = deep.pretrain(data, (64, 32))
    assert error(first) < min(untrained, float(data.var(dim=0).mean())) / 4
    data = first.hidden(data)
    assert error(second) < error(deep.Rbm(data, 32)) / 2


def test_the_arrays_answer_as_the_torch_net_does():
    taught = examples("东南西北")
    classifier = fit("dbn", taught, SMALL)
    data = torch.tensor([[float(f in bag(it.phrase)) for f in classifier.rows] for it in taught])
    targets = torch.tensor([classifier.labels.index(it.label) for it in taught])
    torch.manual_seed(0)
    *hidden, top = deep.train_net(data, targets, SMALL, SILENT, pretrained=True)
    for layer in hidden:
        data = layer(data).sigmoid()
    expected = dict(zip(classifier.labels, top(data)[0].softmax(0).tolist(), strict=True))
    assert dict(classifier.rank(taught[0].phrase)) == pytest.approx(expected, abs=1e-5)


def test_the_kind_of_mention_is_a_feature():
    taught = [
        Example(Phrase(text, kind=kind), label)
        for text in "甲乙丙丁"
        for kind, label in (("NAM", "ORG"), ("PRO", "PER"))
    ]
    classifier = fit("dbn", taught, SMALL)
    assert [classifier.rank(Phrase("甲", kind=k))[0].label for k in ("NAM", "PRO")] == [
        "ORG",
        "PER",
    ]
    assert [split_kind(it) for it in ("PER.NOM", "No.1")] == [("PER", "NOM"), ("No.1", "")]


def test_the_default_reads_the_sentence_around_a_mention():
    taught = [
        Example(phrase_in(f"{before} {name} today", len(before) + 1, len(before) + 4), label)
        for name in ("Ada", "Bow", "Cox")
        for before, label in (("We flew to", "place"), ("We spoke with", "person"))
    ]
    classifier = fit(CLASSIFIERS[0], taught)
    assert classifier.rank(Phrase("Paris", "They flew to "))[0].label == "place"
    assert classifier.rank(Phrase("Paris", "They spoke with "))[0].label == "person"


def test_held_out_guesses_cannot_come_from_memory():
    chance = random.Random(0)
    taught = [Example(Phrase(chr(0x4E00 + i)), chance.choice("AB")) for i in range(100)] * 3
    for rest, group, _ in splits(taught):
        assert not {it.phrase for it in rest} & {taught[i].phrase for i in group}
    guesses = held_out_guesses("svm", taught)
    assert sum(it[0].label == label for it, (_, label) in zip(guesses, taught, strict=True)) < 210


def test_a_deep_fit_can_be_cancelled():
    with pytest.raises(Cancelled):
        fit("dbn", examples("东南"), progress=Progress(cancelled=lambda: True))

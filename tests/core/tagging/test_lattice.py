import itertools

import numpy as np
import pytest
import torch
from torchcrf import CRF

from kinner.core.tagging.crf import BANNED, BioCrf, as_floats
from kinner.core.tagging.lattice import Lattice, best_paths
from kinner.core.tagging.tagset import allowed_tags
from kinner.core.text.tokens import spans_from_bio, tokenize
from kinner.core.values import Sample, Span

TAGS = ("O", "B-a", "I-a", "B-b", "I-b")
LENGTHS = torch.tensor([4, 1, 3])


@pytest.fixture(params=range(4))
def case(request):
    torch.manual_seed(request.param)
    crf = BioCrf(len(TAGS))
    for parameter in crf.parameters():
        parameter.data += torch.randn_like(parameter)
    return crf, (2 * torch.randn(4, 3, len(TAGS))).requires_grad_()


def every_path(crf, emissions, row):
    """All paths of a sentence with their log probabilities, by pytorch-crf's own scoring."""
    length = int(LENGTHS[row])
    paths = list(itertools.product(range(len(TAGS)), repeat=length))
    repeated = emissions[:length, row, None].expand(-1, len(paths), -1)
    tags = torch.tensor(paths).T
    return paths, CRF.forward(crf, repeated, tags, tags >= 0, reduction="none")


def spans_on(path):
    return spans_from_bio([(i, i + 1) for i in range(len(path))], [TAGS[tag] for tag in path])


def test_best_paths_and_span_probabilities_agree_with_brute_force(case):
    crf, emissions = case
    scores, transitions = as_floats(crf.with_edges(emissions, LENGTHS)), as_floats(crf.transitions)
    best, _ = best_paths(scores, transitions, LENGTHS.numpy())
    found = list(
        zip(*Lattice(scores, transitions, LENGTHS.numpy()).span_probabilities(best), strict=True)
    )
    assert found
    for row, length in enumerate(LENGTHS):
        paths, logs = every_path(crf, emissions.detach(), row)
        assert tuple(best[:length, row]) == paths[logs.argmax()]
        chances = dict(zip(paths, logs.exp().tolist(), strict=True))
        expected = [
            (*span[:2], sum(p for path, p in chances.items() if span in spans_on(path)))
            for span in spans_on(paths[logs.argmax()])
        ]
        own = [it[1:] for it in found if it[0] == row]
        np.testing.assert_allclose(own, expected, atol=1e-4)


def test_the_loss_for_partly_known_tags_and_its_gradient_agree_with_brute_force(case):
    crf, emissions = case
    allowed = torch.rand(emissions.shape) < 0.5
    allowed[..., 1] = True
    prices = torch.rand(emissions.shape)
    expected = 0
    for row in range(len(LENGTHS)):
        paths, logs = every_path(crf, emissions, row)
        fits = [all(allowed[t, row, tag] for t, tag in enumerate(path)) for path in paths]
        logs = logs - torch.tensor([prices[range(len(it)), row, it].sum() for it in paths])
        expected -= logs[torch.tensor(fits)].logsumexp(0)
    loss = crf.loss(emissions, torch.where(allowed, -prices, BANNED), LENGTHS)
    assert loss.item() == pytest.approx(expected.item(), abs=1e-3)
    inputs = [emissions, *crf.parameters()]
    gradients = (torch.autograd.grad(it, inputs) for it in (loss, expected))
    torch.testing.assert_close(*gradients, atol=1e-3, rtol=0)


def test_no_path_enters_a_span_by_its_inside_tag():
    crf = BioCrf(len(TAGS))
    emissions = torch.zeros(3, 1, len(TAGS))
    emissions[0, 0, 2] = emissions[1, 0, 2] = 20
    emissions[2, 0, 4], emissions[2, 0, 3] = 5, 1
    scores = as_floats(crf.with_edges(emissions, torch.tensor([3])))
    paths, _ = best_paths(scores, as_floats(crf.transitions), np.array([3]))
    assert [TAGS[tag] for tag in paths[:, 0]] == ["B-a", "I-a", "B-b"]


@pytest.mark.parametrize(
    ("known", "unmarked"),
    [("ab", {"O"}), ("a", {"O", "B-b", "I-b"}), ("", set(TAGS))],
    ids=["done", "a label added later", "started"],
)
def test_unmarked_text_is_outside_only_for_known_labels(known, unmarked):
    sample = Sample("甲乙丙丁", (Span(0, 2, "a"), Span(1, 2, "b")), frozenset(known))
    rows = allowed_tags(sample, tokenize(sample.text), "ab")
    names = [{tag for tag, ok in zip(TAGS, row, strict=True) if ok} for row in rows]
    assert names == [{"B-a"}, {"I-a"}, unmarked - {"I-a"}, unmarked]


def test_the_probability_of_every_span_agrees_with_brute_force(case):
    crf, emissions = case
    scores, transitions = as_floats(crf.with_edges(emissions, LENGTHS)), as_floats(crf.transitions)
    expected = np.zeros((4, 3, 5, 2))
    for row in range(len(LENGTHS)):
        for path, log in zip(*every_path(crf, emissions.detach(), row), strict=True):
            for start, end, label in spans_on(path):
                expected[start, row, end - start - 1, "ab".index(label)] += log.exp().item()
    found = Lattice(scores, transitions, LENGTHS.numpy()).all_span_probabilities(5)
    assert found == pytest.approx(expected, abs=1e-5)

"""From examples to a classifier, and what classifiers say of strings they have not seen."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from kinner.core.classifying.classifier import Classifier, Layer
from kinner.core.classifying.features import bag, rich
from kinner.core.classifying.values import Example, Guess, Phrase
from kinner.core.progress import SILENT, Progress
from kinner.core.scoring.folds import folds

FOLDS = 4
_MOST_INPUTS = 3000  # of a deep net, whose first layer is dense
_SVM_SHARPNESS = 2.5  # brings the softmax of margins near to probabilities
_NEAR_WEIGHT = 0.6  # the many tokens around a mention would outvote its own


def fit(
    name: str,
    examples: Sequence[Example],
    widths: Sequence[int] = (),
    progress: Progress = SILENT,
) -> Classifier:
    """`name` is one of `CLASSIFIERS`. `widths` replaces the paper's 900-600-300."""
    features = rich if name == "logistic" else bag
    if name == "logistic":  # a dictionary's terms come without a sentence
        examples = [*examples, *dict.fromkeys(_bare(example) for example in examples)]
    labels = sorted({example.label for example in examples})
    found = [sorted(features(example.phrase)) for example in examples]
    counts = Counter(feature for each in found for feature in each)
    kept = counts.most_common(_MOST_INPUTS if name in ("dbn", "bp") else None)
    rows = {feature: row for row, (feature, _) in enumerate(kept)}
    if len(labels) == 1:
        return Classifier(labels, features, {}, [(np.zeros((0, 1), "f"), np.zeros(1, "f"))])
    places = [(i, rows[it]) for i, each in enumerate(found) for it in each if it in rows]
    data = csr_matrix((np.ones(len(places), "f"), np.array(places).T), (len(found), len(rows)))
    targets = np.searchsorted(labels, [example.label for example in examples])
    if name in ("dbn", "bp"):
        layers = _deep(data, targets, widths, progress, pretrained=name == "dbn")
    else:
        scale = np.array([_NEAR_WEIGHT if it.startswith("near ") else 1 for it in rows], "f")
        weights, biases = _linear(name, data.multiply(scale).tocsr(), targets)
        layers = [(weights * scale[:, None], biases)]
    return Classifier(labels, features, rows, layers)


def splits(
    examples: Sequence[Example], progress: Progress = SILENT
) -> Iterator[tuple[list[Example], list[int], Progress]]:
    """What to fit on and which to test. Folds are grouped by string, so memory is no help."""
    for number, group in enumerate(folds([it.phrase.text for it in examples], FOLDS)):
        progress.update(number / FOLDS)
        hidden = set(group)
        if rest := [example for i, example in enumerate(examples) if i not in hidden]:
            yield rest, group, progress.part(number / FOLDS, (number + 1) / FOLDS)


def held_out_guesses(
    name: str, examples: Sequence[Example], widths: Sequence[int] = (), progress: Progress = SILENT
) -> list[list[Guess]]:
    guesses: list[list[Guess]] = [[] for _ in examples]
    for rest, group, part in splits(examples, progress):
        classifier = fit(name, rest, widths, part)
        for i in group:
            guesses[i] = classifier.rank(examples[i].phrase)
    return guesses


def _bare(example: Example) -> Example:
    return Example(Phrase(example.phrase.text, kind=example.phrase.kind), example.label)


def _linear(name: str, data: Any, targets: Any) -> Layer:
    from sklearn.linear_model import LogisticRegression
    from sklearn.svm import LinearSVC

    if name == "svm":
        model, scale = LinearSVC(C=1, random_state=0), _SVM_SHARPNESS
    else:
        model, scale = LogisticRegression(alpha=0.1, max_iter=300, tol=1e-3), 1
    model.fit(data, targets)
    weights, biases = scale * model.coef_.T, scale * model.intercept_
    if len(biases) == 1:  # of two classes, scikit-learn scores only the second
        weights, biases = np.hstack([0 * weights, weights]), np.hstack([0 * biases, biases])
    return np.ascontiguousarray(weights, "f"), biases.astype("f")


def _deep(
    data: Any, targets: Any, widths: Sequence[int], progress: Progress, *, pretrained: bool
) -> list[Layer]:
    import torch

    from kinner.core.classifying.deep import WIDTHS, train_net

    torch.manual_seed(0)
    inputs, answers = torch.from_numpy(data.toarray()), torch.from_numpy(targets)
    net = train_net(inputs, answers, widths or WIDTHS, progress, pretrained=pretrained)
    return [(it.weight.detach().T.contiguous().numpy(), it.bias.detach().numpy()) for it in net]

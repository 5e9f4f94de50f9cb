"""A fitted classifier of any family: plain arrays, so the window can ask it without torch."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kinner.core.classifying.values import Guess, Phrase

Layer = tuple[NDArray[np.float32], NDArray[np.float32]]  # weights [inputs, outputs], biases


@dataclass(frozen=True)
class Classifier:
    labels: Sequence[str]
    features: Callable[[Phrase], set[str]]
    rows: Mapping[str, int]  # of each feature in the first layer
    layers: Sequence[Layer]  # with a sigmoid between them and a softmax at the end

    def rank(self, phrase: Phrase) -> list[Guess]:
        (weights, biases), *upper = self.layers
        active = sorted(self.rows[name] for name in self.features(phrase) if name in self.rows)
        scores = weights[active].sum(axis=0) + biases
        for weights, biases in upper:
            scores = (np.tanh(scores / 2) + 1) / 2 @ weights + biases  # a sigmoid without overflow
        odds = np.exp(scores - scores.max())
        guesses = map(Guess, self.labels, (odds / odds.sum()).tolist(), strict=False)
        return sorted(guesses, key=lambda guess: -guess.probability)

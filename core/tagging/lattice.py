"""Dynamic programmes over a linear-chain CRF, for a batch at a time.

They run on scaled probabilities in NumPy: a step is one small matrix product, where autograd
through log space spends most of a retrain. Shapes: T steps, B sentences, K tags.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
_FLOOR = -300.0  # keeps a forced path's probability above zero


class Lattice:
    """Forward and backward messages. `scores` [T, B, K] include the start and end scores."""

    def __init__(self, scores: Floats, transitions: Floats, lengths: Integers) -> None:
        steps = len(scores)
        self.mask = np.arange(steps)[:, None] < lengths  # [T, B]
        self.step = np.exp(transitions)
        peak = scores.max(axis=2, keepdims=True)
        emit = np.exp(np.maximum(scores - peak, _FLOOR))
        self.forward = forward = emit.copy()
        scale = np.empty_like(peak)
        for t in range(steps):
            row = forward[t]
            if t:
                row *= forward[t - 1] @ self.step
            row /= row.sum(axis=1, keepdims=True, out=scale[t])
        self.log_partition: Floats = ((np.log(scale) + peak)[..., 0] * self.mask).sum(axis=0)

        # onward[t, b, k]: the weight of all that follows from taking tag k at step t.
        self.onward = onward = emit / scale * self.mask[..., None]
        self.backward = backward = np.ones_like(emit)
        ended = ~self.mask[..., None]
        for t in range(steps - 1, 0, -1):
            onward[t] *= backward[t]
            np.add(onward[t] @ self.step.T, ended[t], out=backward[t - 1])
        self.marginals: Floats = forward * backward * self.mask[..., None]

    def span_probabilities(self, paths: Integers) -> tuple[Integers, Integers, Integers, Floats]:
        """Each span on `paths` [T, B]: sentence, first token, end token and probability.

        That is the probability of exactly this span: its `B`, its `I`s, and no `I` after them.
        """
        paths = np.where(self.mask, paths, 0)
        steps, rows = np.meshgrid(*map(np.arange, paths.shape), indexing="ij")
        inside = (paths + 1) // 2 * 2  # the `I` tag of each token's label
        goes_on = np.zeros(paths.shape)  # P(the next tag is that `I` | this tag)
        goes_on[:-1] = (
            self.step[paths[:-1], inside[:-1]]
            * self.onward[steps[1:], rows[1:], inside[:-1]]
            / self.backward[steps[:-1], rows[:-1], paths[:-1]]
        )
        continues = np.zeros(paths.shape, dtype=bool)
        continues[:-1] = (paths[1:] == inside[:-1]) & (paths[:-1] > 0)
        opens = paths > 0
        opens[1:] &= ~continues[:-1]
        sentence, first = np.nonzero(opens.T)
        last = np.nonzero(((paths > 0) & ~continues).T)[1]
        factors = np.log(np.clip(np.where(continues, goes_on, 1 - goes_on), 1e-30, 1))
        running = factors.cumsum(axis=0)
        within = running[last, sentence] - running[first, sentence] + factors[first, sentence]
        opening = self.marginals[first, sentence, paths[first, sentence]]
        return sentence, first, last + 1, np.minimum(opening * np.exp(within), 1)

    def all_span_probabilities(self, widest: int) -> Floats:
        """[T, B, widths, labels]: the probability of exactly each span, on any path."""
        steps, sentences, tags = self.marginals.shape
        begin, inside = np.arange(1, tags, 2), np.arange(2, tags, 2)
        following = np.concatenate([self.onward[1:], np.zeros_like(self.onward[:1])])[..., inside]
        after_begin, after_inside = (
            self.step[tag, inside] * following / self.backward[..., tag] for tag in (begin, inside)
        )
        probabilities = np.zeros((steps, sentences, widest, len(begin)))
        running = self.marginals[..., begin]
        for width in range(min(widest, steps)):
            goes_on = (after_inside if width else after_begin)[width:]
            running = running[: steps - width]
            probabilities[: steps - width, :, width] = running * (1 - goes_on)
            running = running * goes_on
        return probabilities.clip(0, 1)


def best_paths(scores: Floats, transitions: Floats, lengths: Integers) -> tuple[Integers, Floats]:
    """Viterbi: the paths [T, B] and their scores [B]."""
    steps, rows = len(scores), np.arange(len(lengths))
    # Sentences on the last axis and single precision let NumPy use its widest instructions.
    best = np.ascontiguousarray(scores.transpose(0, 2, 1), dtype=np.float32)
    step = transitions.astype(np.float32)
    for t in range(1, steps):
        best[t] += (best[t - 1][:, None, :] + step[:, :, None]).max(axis=0)
    final = best[lengths - 1, :, rows]
    paths = np.zeros((steps, len(lengths)), dtype=np.int64)
    tags = last = final.argmax(axis=1)
    for t in range(steps - 1, -1, -1):
        paths[t] = tags = np.where(lengths - 1 > t, (best[t] + step[:, tags]).argmax(axis=0), last)
    return paths, final.max(axis=1).astype(np.float64)

"""More sentences to learn from, made out of labelled ones."""

import random
from collections import defaultdict
from collections.abc import Sequence

from kinner.core.text.tokens import flatten
from kinner.core.values import Sample, Span, shifted


def swap_mentions(samples: Sequence[Sample], count: int, seed: int) -> list[Sample]:
    """New samples in which entities trade places, so that context counts for more than names."""
    chance = random.Random(seed)
    mentions = defaultdict(list)
    for sample in samples:
        for start, end, label in sample.spans:
            inner = (it for it in sample.spans if start <= it.start and it.end <= end)
            mentions[label].append((sample.text[start:end], shifted(inner, -start)))
    usable = [sample for sample in samples if sample.spans and not sample.masked]
    swapped = []
    for sample in chance.choices(usable, k=count) if usable else ():
        text, spans, position = "", list[Span](), 0
        for start, end, label in flatten(sample.spans):
            text += sample.text[position:start]
            mention, its_spans = chance.choice(mentions[label])
            spans += shifted(its_spans, len(text))
            text, position = text + mention, end
        swapped.append(Sample(text + sample.text[position:], tuple(spans), sample.known))
    return swapped

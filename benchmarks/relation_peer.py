"""The peer for relations: BERT, fine-tuned on each pair of spans with typed markers around them.

It follows Zhong and Chen (2021). As Kinner, it tries only pairs of labels that training has joined.
"""

import math
import random
from collections.abc import Callable, Sequence
from itertools import batched, combinations, pairwise

import torch
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

from kinner.core.tagging.hardware import device
from kinner.core.values import Document, Relation, Span

EPOCHS, BATCH, LEARNING_RATE = 8, 16, 5e-5
CONTEXT = 16  # pieces before and after a pair
NEGATIVES = 3  # for each related pair, drawn anew in each epoch

type Pair = tuple[Span, Span]


def train_marked_bert(
    documents: Sequence[Document], encoder: str, epochs: int, rate: float, seed: int
) -> Callable[[Document], list[Relation]]:
    """Returns what finds the relations between a document's own spans."""
    torch.manual_seed(seed)
    chance, place = random.Random(seed), device()
    tokenizer = AutoTokenizer.from_pretrained(encoder, do_lower_case="chinese" in encoder)
    bert = AutoModel.from_pretrained(encoder, add_pooling_layer=False).to(place)
    bert.embeddings.requires_grad_(False)
    words = bert.get_input_embeddings()
    labels = sorted({span.label for it in documents for span in it.spans})
    drawn = [relation for it in documents for relation in it.structure.relations]
    joined = {frozenset((it.head.label, it.tail.label)) for it in drawn}
    classes = [None, *sorted({(it.type, back) for it in drawn for back in (False, True)})]
    # Each label has four markers, which start as the brackets that BERT knows.
    brackets = words.weight[tokenizer.convert_tokens_to_ids(list("[]<>"))].repeat(len(labels), 1)
    markers = torch.nn.Parameter(brackets + 0.02 * torch.randn_like(brackets))
    size = bert.config.hidden_size
    head = torch.nn.Sequential(torch.nn.Dropout(0.1), torch.nn.Linear(2 * size, len(classes)))
    head.to(place)
    # Emulated bf16 is slower than fp32, which would handicap this peer.
    native_bf16 = place.type == "cuda" or bool(torch.cpu.get_capabilities().get("avx512_bf16"))

    def pairs(document: Document) -> list[Pair]:
        every = combinations(sorted(set(document.spans)), 2)
        return [it for it in every if frozenset(span.label for span in it) in joined]

    def marked(text: str, pair: Pair) -> tuple[list[int], list[int]]:
        """Piece ids, in which marker m is -1 - m, and where the two opening markers stand."""
        edges = sorted(
            (span[edge], 1 - edge, side, -1 - (4 * labels.index(span.label) + 2 * side + edge))
            for side, span in enumerate(pair)
            for edge in (0, 1)
        )
        cuts = [0, *(it[0] for it in edges), len(text)]
        parts = [text[start:end] for start, end in pairwise(cuts)]
        before, *pieces = tokenizer(parts, add_special_tokens=False)["input_ids"]
        ids, opens = [tokenizer.cls_token_id, *before[-CONTEXT:]], [0, 0]
        pieces[-1] = pieces[-1][:CONTEXT]
        for (_, opening, side, marker), following in zip(edges, pieces, strict=True):
            if opening:
                opens[side] = len(ids)
            ids += [
                marker,
                *(following if len(following) <= 150 else following[:75] + following[-75:]),
            ]
        return [*ids, tokenizer.sep_token_id], opens

    def scores(examples: Sequence[tuple[list[int], list[int]]]) -> torch.Tensor:
        ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(it) for it, _ in examples], True)
        ids = ids.to(place)
        read = torch.where(
            ids[..., None] < 0, markers[(-1 - ids).clamp(min=0)], words(ids.clamp(min=0))
        )
        with torch.autocast(place.type, torch.bfloat16, enabled=native_bf16):
            states = bert(inputs_embeds=read, attention_mask=ids != 0).last_hidden_state
        rows, opens = torch.arange(len(ids))[:, None], torch.tensor([it for _, it in examples])
        return head(states.float()[rows, opens].flatten(1))

    related, unrelated = [], []
    for document in documents:
        gold = {}
        for first, second, kind in document.structure.relations:
            gold[min(first, second), max(first, second)] = classes.index((kind, second < first))
        for pair in pairs(document):
            example = marked(document.text, pair), gold.get(pair, 0)
            (related if pair in gold else unrelated).append(example)
    negatives = min(len(unrelated), NEGATIVES * len(related))
    body = [parameter for parameter in bert.parameters() if parameter.requires_grad]
    top = [markers, *head.parameters()]
    optimizer = torch.optim.AdamW(
        [{"params": body, "lr": rate}, {"params": top, "lr": 1e-3}], fused=True
    )
    steps = epochs * math.ceil((len(related) + negatives) / BATCH)
    schedule = get_linear_schedule_with_warmup(optimizer, steps // 10, steps)
    bert.train()
    for _ in range(epochs):
        examples = related + chance.sample(unrelated, negatives)
        examples.sort(key=lambda it: len(it[0][0]) * chance.uniform(0.8, 1.2))
        batches = list(batched(examples, BATCH, strict=False))
        chance.shuffle(batches)
        for batch in batches:
            inputs, answers = zip(*batch, strict=True)
            wanted = torch.tensor(answers, device=place)
            torch.nn.functional.cross_entropy(scores(inputs), wanted).backward()
            torch.nn.utils.clip_grad_norm_(body + top, 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
    bert.eval()
    head.eval()

    @torch.inference_mode()
    def relate(document: Document) -> list[Relation]:
        found = []
        for some in batched(pairs(document), BATCH, strict=False):
            said = scores([marked(document.text, pair) for pair in some])
            said[:, 0] += math.log(max(1, len(unrelated)) / max(1, negatives))  # undoes the draw
            for pair, number in zip(some, said.argmax(1).tolist(), strict=True):
                if number:
                    kind, back = classes[number]
                    found.append(Relation(*pair[:: -1 if back else 1], kind))
        return found

    return relate

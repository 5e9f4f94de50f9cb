"""The three taggers that Kinner is compared with, each behind `train(rows, english) -> tag`.

Run one alone with `python benchmarks/peers.py NAME DOMAIN_FOLDER OUT.json`; retraining.py does.
"""

import json
import logging
import random
import re
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

Spans = list[tuple[int, int, str]]
Tag = Callable[[list[str]], list[Spans]]
TRAINING_SENTENCES = 200


def token_ranges(text: str, english: bool) -> list[tuple[int, int]]:
    return [match.span() for match in re.finditer(r"\S+" if english else r"\S", text)]


def words_of(text: str, english: bool) -> list[str]:
    return [text[start:end] for start, end in token_ranges(text, english)]


def bio_of(row: dict, english: bool) -> list[str]:
    ranges = token_ranges(row["text"], english)
    tags = ["O"] * len(ranges)
    for start, end, label in row["label"]:
        inside = [i for i, (left, right) in enumerate(ranges) if left >= start and right <= end]
        if all(tags[i] == "O" for i in inside):
            for i in inside:
                tags[i] = ("B-" if i == inside[0] else "I-") + label
    return tags


def spans_of(text: str, tags: list[str], english: bool) -> Spans:
    spans: Spans = []
    previous = "O"
    for (start, end), tag in zip(token_ranges(text, english), tags, strict=False):
        if tag.startswith("I-") and previous[2:] == tag[2:]:
            spans[-1] = (spans[-1][0], end, tag[2:])
        elif tag != "O":
            spans.append((start, end, tag[2:]))
        previous = tag
    return spans


def train_spacy(rows: list[dict], english: bool) -> Tag:
    import spacy
    from spacy.tokens import Doc
    from spacy.training import Example

    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("en" if english else "zh")
    ner = nlp.add_pipe("ner")

    def doc(text: str, tags: list[str] | None = None) -> Doc:
        return Doc(nlp.vocab, words=words_of(text, english), ents=tags)

    examples = [Example(doc(row["text"]), doc(row["text"], bio_of(row, english))) for row in rows]
    optimizer = nlp.initialize(lambda: examples)
    for _ in range(30):
        random.shuffle(examples)
        for batch in spacy.util.minibatch(examples, 8):
            nlp.update(batch, drop=0.2, sgd=optimizer)

    def tag(texts: list[str]) -> list[Spans]:
        tagged = ner.pipe(map(doc, texts), batch_size=256)
        tags = ([f"{t.ent_iob_}-{t.ent_type_}" if t.ent_type_ else "O" for t in d] for d in tagged)
        return [spans_of(text, row, english) for text, row in zip(texts, tags, strict=True)]

    return tag


def train_flair(rows: list[dict], english: bool) -> Tag:
    import flair
    import torch
    from flair.data import Corpus, Sentence
    from flair.embeddings import OneHotEmbeddings
    from flair.models import SequenceTagger
    from flair.trainers import ModelTrainer

    logging.getLogger("flair").setLevel(logging.ERROR)
    flair.set_seed(0)
    sentences = []
    for row in rows:
        sentence = Sentence(words_of(row["text"], english))
        ranges = token_ranges(row["text"], english)
        first = {start: i for i, (start, _) in enumerate(ranges)}
        last = {end: i for i, (_, end) in enumerate(ranges)}
        for start, end, label in spans_of(row["text"], bio_of(row, english), english):
            sentence[first[start] : last[end] + 1].add_label("ner", label)
        sentences.append(sentence)
    corpus = Corpus(train=sentences, sample_missing_splits=False)
    tagger = SequenceTagger(
        hidden_size=128,
        embeddings=OneHotEmbeddings.from_corpus(corpus, min_freq=1),
        tag_dictionary=corpus.make_label_dictionary("ner"),
        tag_type="ner",
    )
    with tempfile.TemporaryDirectory() as folder:
        ModelTrainer(tagger, corpus).fine_tune(
            folder,
            optimizer=torch.optim.AdamW,
            learning_rate=5e-3,
            mini_batch_size=16,
            max_epochs=30,
            attach_default_scheduler=False,  # a constant rate scores higher
            save_final_model=False,
        )
    tagger.eval()

    def tag(texts: list[str]) -> list[Spans]:
        batch = [Sentence(words_of(text, english)) for text in texts]
        tagger.predict(batch, mini_batch_size=64)
        found = []
        for text, sentence in zip(texts, batch, strict=True):
            ranges = token_ranges(text, english)
            found.append(
                [
                    (ranges[span[0].idx - 1][0], ranges[span[-1].idx - 1][1], span.tag)
                    for span in sentence.get_spans("ner")
                ]
            )
        return found

    return tag


def train_bert(rows: list[dict], english: bool) -> Tag:
    import torch
    from torchcrf import CRF
    from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

    torch.manual_seed(0)
    name = "google-bert/bert-base-cased" if english else "google-bert/bert-base-chinese"
    tokenizer = AutoTokenizer.from_pretrained(name, do_lower_case=not english)
    bert = AutoModel.from_pretrained(name, add_pooling_layer=False)
    bert.embeddings.requires_grad_(False)
    names = sorted({tag for row in rows for tag in bio_of(row, english)})
    head = torch.nn.Sequential(torch.nn.Dropout(0.1), torch.nn.Linear(768, len(names)))
    crf = CRF(len(names), batch_first=True)
    # In 200 steps a CRF does not learn by itself that `I-` only continues a span.
    for inside, tag_name in enumerate(names):
        if tag_name.startswith("I-"):
            others = [i for i, before in enumerate(names) if before[2:] != tag_name[2:]]
            crf.start_transitions.data[inside] = crf.transitions.data[others, inside] = -1e4
    # Emulated bf16 is slower than fp32, which would handicap this peer.
    native_bf16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))

    def emissions(texts: list[str]) -> tuple[torch.Tensor, torch.Tensor]:
        words = [words_of(text, english) for text in texts]
        pieces = tokenizer(
            words, is_split_into_words=True, padding=True, truncation=True, return_tensors="pt"
        )
        with torch.autocast("cpu", torch.bfloat16, enabled=native_bf16):
            states = bert(**pieces).last_hidden_state
        first_piece = torch.zeros(len(texts), max(map(len, words)), dtype=torch.long)
        for row in range(len(texts)):
            for piece, word in reversed(list(enumerate(pieces.word_ids(row)))):
                if word is not None:
                    first_piece[row, word] = piece
        mask = torch.arange(first_piece.shape[1]) < torch.tensor([[len(w)] for w in words])
        return head(states.float()[torch.arange(len(texts))[:, None], first_piece]), mask

    rows = sorted(rows, key=lambda row: len(row["text"]))
    batches = [rows[i : i + 8] for i in range(0, len(rows), 8)]
    body = [parameter for parameter in bert.parameters() if parameter.requires_grad]
    top = [*head.parameters(), *crf.parameters()]
    optimizer = torch.optim.AdamW(
        [{"params": body, "lr": 1e-4}, {"params": top, "lr": 5e-3}], fused=True
    )
    steps = 8 * len(batches)
    schedule = get_linear_schedule_with_warmup(optimizer, steps // 10, steps)
    bert.train()
    for _ in range(8):
        random.shuffle(batches)
        for batch in batches:
            scores, mask = emissions([row["text"] for row in batch])
            gold = [torch.tensor([names.index(t) for t in bio_of(row, english)]) for row in batch]
            padded = torch.nn.utils.rnn.pad_sequence(gold, batch_first=True)
            (-crf(scores, padded, mask, reduction="mean")).backward()
            torch.nn.utils.clip_grad_norm_(body + top, 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
    bert.eval()
    head.eval()

    @torch.inference_mode()
    def tag(texts: list[str]) -> list[Spans]:
        order = sorted(range(len(texts)), key=lambda i: len(texts[i]))
        found: list[Spans] = [[] for _ in texts]
        for first in range(0, len(order), 16):
            batch = order[first : first + 16]
            paths = crf.decode(*emissions([texts[i] for i in batch]))
            for i, path in zip(batch, paths, strict=True):
                found[i] = spans_of(texts[i], [names[step] for step in path], english)
        return found

    return tag


PEERS = {"spacy": train_spacy, "flair": train_flair, "bert": train_bert}


def measure(peer: str, domain: Path) -> dict:
    """Train on the domain's first sentences and tag its test file; imports are not timed."""
    for module in {"bert": ["transformers.models.bert.modeling_bert"]}.get(peer, [peer]):
        __import__(module)
    train, test = (
        [json.loads(line) for line in (domain / name).read_bytes().splitlines()]
        for name in ("train.jsonl", "test.jsonl")
    )
    texts = [row["text"] for row in test]
    random.seed(0)
    began = time.perf_counter()
    tag = PEERS[peer](train[:TRAINING_SENTENCES], domain.name.endswith("_en"))
    trained = time.perf_counter()
    found = tag(texts)
    return {
        "train_seconds": trained - began,
        "chars_per_second": sum(map(len, texts)) / (time.perf_counter() - trained),
        "found": found,
    }


if __name__ == "__main__":
    Path(sys.argv[3]).write_text(json.dumps(measure(sys.argv[1], Path(sys.argv[2]))))

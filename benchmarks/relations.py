"""Relations and nested spans from 200 sentences, beside a BERT fine-tune with entity markers.

Figures are means over three seeds. Kinner's time is that of its relation step with an empty cache.
Both train on one thread and are compared by CPU time, so hide a GPU to compare their speed.
`--quick` runs conll04 and genia with one seed, on 200 test lines and without the peer.
To tune the peer, give `--tune` with `--peer-rate` and `--peer-epochs`.
"""

import time
from argparse import ArgumentParser
from functools import partial
from statistics import mean

import torch
from harness import Benchmark, Split, print_table
from projects import empty_cache, f1, project_of
from relation_peer import EPOCHS, LEARNING_RATE, train_marked_bert

from kinner.app.bulk.evaluating import evaluate_documents
from kinner.app.training import relating, retraining
from kinner.app.training.options import Options
from kinner.app.training.stored_models import stored_tagger
from kinner.core.cache import clear_cache
from kinner.core.scoring.counts import count, total
from kinner.core.tagging.encoder.languages import CHINESE, ENGLISH
from kinner.core.text.tokens import flatten, is_chinese

RELATIONS = {"conll04": 75, "scierc": 50, "diakg": 70, "sanwen": None}
NESTED = {"cmeee": 58, "genia": 62}
LABELLED, QUICK_LINES = 200, 200


def relations(split: Split, seed: int) -> dict:
    with empty_cache(), project_of(split.train) as bench:
        run = retraining.retrain(bench, Options(features="encoder", seed=seed))
        clear_cache()
        began = time.process_time()
        run = relating.learn_relations(bench, run)
        seconds = time.process_time() - began
        tagger = stored_tagger(bench.project.path, run, renamed=True)
        found = evaluate_documents(tagger, split.test)
    given, shown = total(found.relations_given_spans.values()), run.details.relation_f1
    return {
        "Spans given": 100 * (given.f1 or 0),
        "Shown": 100 * (shown.value if shown else 0),
        "Plain text": 100 * (total(found.relations.values()).f1 or 0),
        "Wrong suggestions, %": 100 * (1 - given.right / given.predicted if given.predicted else 0),
        "CPU seconds": seconds,
    }


def nested(split: Split, seed: int) -> dict:
    with empty_cache(), project_of(split.train) as bench:
        run = retraining.retrain(bench, Options(features="encoder", seed=seed))
        found = stored_tagger(bench.project.path, run).tag([it.text for it in split.test])
    inner = total(
        count(set(it.spans) - set(flatten(it.spans)), (span.span for span in spans))
        for it, spans in zip(split.test, found, strict=True)
    )
    return {
        "F1": f1(split.test, found),
        "Inner spans found, %": 100 * (inner.recall or 0),
        "Seconds": run.details.train_seconds,
    }


def peer(split: Split, epochs: int, rate: float, seed: int) -> dict:
    chinese = is_chinese(it.text for it in split.train)
    began = time.process_time()
    relate = train_marked_bert(split.train, CHINESE if chinese else ENGLISH, epochs, rate, seed)
    seconds = time.process_time() - began
    counts = total(count(it.structure.relations, relate(it)) for it in split.test)
    return {"Spans given": 100 * (counts.f1 or 0), "CPU seconds": seconds}


def over_seeds(run: Benchmark, name: str, measure: partial, seeds: range) -> dict:
    each = [run.measured(f"{name} {seed}", partial(measure, seed)) for seed in seeds]
    return {key: mean(float(it[key]) for it in each) for key in each[0]}


def show(title: str, results: dict[str, dict]) -> None:
    if results:
        columns = next(iter(results.values()))
        print_table([title, *columns], [[name, *it.values()] for name, it in results.items()])


def main() -> None:
    parser = ArgumentParser()
    parser.add_argument("sets", nargs="*", help=f"some of: {', '.join([*RELATIONS, *NESTED])}")
    parser.add_argument("--no-peer", action="store_true", help="leave the BERT fine-tune out")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--peer-epochs", type=int, default=EPOCHS)
    parser.add_argument("--peer-rate", type=float, default=LEARNING_RATE)
    run = Benchmark(__file__, parser)
    torch.set_num_threads(1)
    recipe = run.arguments.peer_epochs, run.arguments.peer_rate
    names = run.arguments.sets or (("conll04", "genia") if run.quick else (*RELATIONS, *NESTED))
    own: dict[str, dict] = {"relations": {}, "nested": {}}
    peers = {}
    for name in names:
        kind, measure = ("nested", nested) if name in NESTED else ("relations", relations)
        train, test = run.split(f"{kind}/{name}")
        split = Split(train[:LABELLED], test[:QUICK_LINES] if run.quick else test)
        seeds = range(1 if run.quick else run.arguments.seeds)
        own[kind][name] = over_seeds(run, name, partial(measure, split), seeds)
        if RELATIONS.get(name) and not (run.quick or run.arguments.no_peer):
            fine_tune = partial(peer, split, *recipe)
            peers[name] = over_seeds(run, f"{name} peer {recipe}", fine_tune, seeds)
    show("Relation F1", own["relations"])
    show("BERT with entity markers", peers)
    show("Nested spans", own["nested"])

    for name, it in own["relations"].items():
        if wanted := RELATIONS[name]:
            run.target(f"{name}: relation F1, spans given", it["Spans given"], at_least=wanted)
        run.target(f"{name}: wrong suggestions, %", it["Wrong suggestions, %"], at_most=50)
    if peers:
        ours, theirs = (
            {
                key: mean(results[name][key] for name in peers)
                for key in ("Spans given", "CPU seconds")
            }
            for results in (own["relations"], peers)
        )
        run.target("Mean F1 over BERT's", ours["Spans given"] - theirs["Spans given"], at_least=0)
        run.target(
            "Times as fast as BERT", theirs["CPU seconds"] / ours["CPU seconds"], at_least=20
        )
    for name, it in own["nested"].items():
        run.target(f"{name}: nested F1", it["F1"], at_least=NESTED[name])
    if cmeee := own["nested"].get("cmeee"):
        run.target("cmeee: inner spans found, %", cmeee["Inner spans found, %"], at_least=40)
    run.finish()


if __name__ == "__main__":
    main()

"""What the general corpus and unlabelled text add to few labels, and what that costs.

Each project has the first 50, 100 or 200 lines of a train file, the 3,000 from line 200 on without
their labels, and a general corpus. It trains with default settings, as `kinner train` does. The
random pick takes as many general sentences as feedback borrowed, under the same label map, and is
drawn anew for each seed. `--quick` runs one seed of finance at 50.
"""

import time
import tracemalloc
from dataclasses import replace
from functools import cache, partial
from itertools import product
from pathlib import Path
from statistics import mean

from harness import Benchmark, apart_from, corpus, print_table
from projects import empty_cache, f1, project_of

from kinner.app.jobs.workbench import Workbench
from kinner.app.jobs.workers import Lane, ProcessRunner
from kinner.app.training import retraining, training_jobs
from kinner.app.training.options import Options
from kinner.app.training.snapshot import Snapshot
from kinner.app.training.stored_models import stored_tagger
from kinner.app.transfer import borrowing
from kinner.core.tagging.tagger import Tagger
from kinner.core.tagging.training import train
from kinner.core.text.sentences import split_sentences
from kinner.core.transfer.index import Index
from kinner.core.transfer.methods import MAX_K, METHODS, Search
from kinner.core.values import Document, Sentence

DOMAINS = ("cluener", "finance", "resume", "medical", "reviews", "politics_en")
WANTED_F1 = {50: 73, 100: 77.5, 200: 81}
WANTED_GAIN = {("cluener", 50): 3, ("cluener", 200): 1.5, ("finance", 50): 5, ("finance", 200): 3}
UNLABELLED = slice(200, 3200)


@cache
def files(run: Benchmark, domain: str) -> list[list[Document]]:
    """The train and test documents, and a general corpus that holds none of the latter."""
    news = "news_en" if domain.endswith("_en") else "news_zh"
    own, test = run.split(f"domains/{domain}")
    return [own, test, apart_from(test, corpus(run.data / f"general/{news}.jsonl"))]


def score(tagger: Tagger, test: list[Document]) -> float:
    if tagger.encoder:  # `tag` reads the cache but does not fill it
        tagger.predict([d.text[a:b] for d in test for a, b in split_sentences(d.text)])
    return f1(test, tagger.tag([document.text for document in test]))


def steps(benchmark: Benchmark, domain: str, size: int, seed: int) -> dict:
    """F1 alone, with what feedback takes from the general corpus, and after self-training."""
    own, test, general = files(benchmark, domain)
    options = Options(features="encoder", seed=seed)
    with project_of(own[:size] + [Document(it.text) for it in own[UNLABELLED]], general) as bench:
        alone = retraining.retrain(bench, options)
        chosen = retraining.reconsider_k(bench, options, alone)
        runs = {"alone": alone, "transfer": chosen}
        runs["final"] = retraining.self_train(bench, options, chosen)
        scores = {n: score(stored_tagger(bench.project.path, it), test) for n, it in runs.items()}
        choice = "G" * chosen.details.general_model + "K" * bool(chosen.details.k)
        return scores | {"choice": choice or "-", "search": borrowing.last_search(bench.project)}


def neighbors(benchmark: Benchmark, features: str, seed: int) -> dict:
    """On finance at 200, without the general model: each way to pick sentences."""
    own, test, general = files(benchmark, "finance")
    options = Options(features=features, general_model=False, seed=seed)
    with project_of(own[:200], general) as bench:
        path, plain = bench.project.path, retraining.retrain(bench, options)
        default = retraining.reconsider_k(bench, options, plain)
        snapshot = Snapshot(path, options)
        drawn = list(map(snapshot.sample, snapshot.general_sample(default.details.borrowed, seed)))
        result = {"random": score(train(replace(snapshot.lesson(0), borrowed=drawn)), test)}
        result["none"] = score(stored_tagger(path, plain), test)
        result["default"] = score(stored_tagger(path, default), test)
        paper = retraining.reconsider_k(bench, replace(options, method="doc2vec"), plain)
        result["paper"] = score(stored_tagger(path, paper), test)
        return result | {"K": f"{default.details.k}/{paper.details.k}"}


def timed(work: partial) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def costs(run: Benchmark) -> dict:
    own, _, general = files(run, "finance")
    options = Options(features="encoder")
    with empty_cache(), project_of(own[:200], general, ProcessRunner()) as bench:
        retraining.warm_up(bench)
        result = previews(bench)
        plain = retraining.retrain(bench, replace(options, k=0))
        job = training_jobs.prepare_general_model
        result["general"] = timed(
            partial(bench.runner.call, Lane.BATCH, job, bench.project.path, options)
        )
        result["search"] = timed(partial(retraining.reconsider_k, bench, options, plain))
        borrows = replace(options, k=borrowing.current_k(bench.project, options) or 10)
        retraining.retrain(bench, borrows)
        result["with"] = timed(partial(retraining.retrain, bench, borrows))
        result["without"] = timed(partial(retraining.retrain, bench, replace(options, k=0)))
    return result


def previews(bench: Workbench) -> dict:
    """On the Transfer page itself, until the new state is painted."""
    from PySide6.QtWidgets import QApplication

    from kinner.gui.shell.window import Window

    application = QApplication(["", "-platform", "offscreen"])
    copy = bench.project.path.with_name("shown.kinner")
    copy.write_bytes(bench.project.path.read_bytes())
    window = Window()
    window.open_project(copy)
    window.show()
    page = window.workspace.show_page("transfer")

    def settled(change: partial) -> float:
        began = time.perf_counter()
        change()
        while not window.workspace.context.idle():
            application.processEvents()
            time.sleep(0.0005)
        window.repaint()
        return 1000 * (time.perf_counter() - began)

    settled(partial(window.workspace.retrain.warm_up))
    slides = sorted(settled(partial(page.slider.setValue, n % MAX_K + 1)) for n in range(60))
    moves = sorted(settled(partial(page.sentences.set_current, n + 1)) for n in range(60))
    window.close()
    return {"slider": slides[56], "sentence": moves[56]}


def index_cost(data: Path, method: str, share: int) -> dict:
    general = corpus(data / "general/news_zh.jsonl")[::share]
    sentences = [Sentence(n, n, 0, d.text, True, d.spans) for n, d in enumerate(general)]
    build = partial(Index, sentences, Search(method))
    with empty_cache():
        Index(sentences[:50], Search(method))  # imports
        seconds = timed(build)
    with empty_cache():
        tracemalloc.start()
        build()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return {"seconds": seconds, "megabytes": peak / 1e6}


def accuracy(run: Benchmark) -> None:
    domains, sizes = (("finance",), (50,)) if run.quick else (DOMAINS, WANTED_F1)
    rows, gains, finals = [], {}, {}
    for case in product(domains, sizes):
        found = [
            run.measured(f"{case} {seed}", partial(steps, run, *case, seed))
            for seed in range(1 if run.quick else 3)
        ]
        alone, transfer, final = (
            mean(it[n] for it in found) for n in ("alone", "transfer", "final")
        )
        gains[case], finals[case] = transfer - alone, final
        rows.append([*case, alone, transfer, final, " ".join(it["choice"] for it in found)])
    print_table(["Domain", "Sentences", "Alone", "With transfer", "Self-trained", "Chosen"], rows)
    for size in () if run.quick else sizes:
        f1s = [finals[domain, size] for domain in domains]
        run.target(f"Mean F1 from {size}", mean(f1s), at_least=WANTED_F1[size])
    for case in sorted(gains.keys() & WANTED_GAIN):
        run.target(
            "Transfer's gain, {} at {}".format(*case), gains[case], at_least=WANTED_GAIN[case]
        )
    run.target("Worst loss from transfer", max(0, -min(gains.values())), at_most=0.5)


def rivals(run: Benchmark) -> None:
    rows = []
    for features in ("encoder", "word2vec"):
        found = [
            run.measured(f"neighbors {features} {seed}", partial(neighbors, run, features, seed))
            for seed in range(3)
        ]
        none, default, drawn, paper = (
            mean(it[name] for it in found) for name in ("none", "default", "random", "paper")
        )
        rows.append([features, none, default, drawn, paper, " ".join(it["K"] for it in found)])
        run.target(f"Neighbors over a random pick, {features}", default - drawn, at_least=1)
    print_table(["finance, 200", "K = 0", "Default", "Random", "Paper's", "Their K"], rows)


def speed(run: Benchmark) -> None:
    cost = run.measured("costs", partial(costs, run))
    print(f"Training the general model, once: {cost['general']:.0f} s.\n")
    run.target("Choosing what to borrow, seconds", cost["search"], at_most=45)
    run.target("Retrain with borrowing over without", cost["with"] / cost["without"], at_most=3)
    run.target("Moving the slider, ms, 95th percentile", cost["slider"], at_most=50)
    run.target("Changing sentence, ms, 95th percentile", cost["sentence"], at_most=50)
    for method in (METHODS[0], "doc2vec"):
        tenth, whole = (
            run.measured(f"index {method} {share}", partial(index_cost, run.data, method, share))
            for share in (10, 1)
        )
        run.target(f"Index, {method}, seconds", whole["seconds"], at_most=15)
        for unit in whole:
            growth = whole[unit] / tenth[unit]
            run.target(f"Ten times the corpus, {method}, times the {unit}", growth, at_most=11)


if __name__ == "__main__":
    benchmark = Benchmark(__file__)
    with empty_cache():
        accuracy(benchmark)
        if not benchmark.quick:
            rivals(benchmark)
    speed(benchmark)
    benchmark.finish()

"""What F-KNST gains over K = 0, and what it costs. `--quick` runs one seed, on finance alone.

Each arm proposes its own label map and chooses K by feedback, as `kinner train` does. The random
pick takes as many general sentences as the default borrowed, under the same label map, and is drawn
anew for each seed.
"""

import time
import tracemalloc
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import mean

from harness import Benchmark, apart_from, corpus, print_table
from projects import empty_cache, f1, project_of, run_peer, with_peers

from kinner.app.jobs.workbench import Workbench
from kinner.app.jobs.workers import ProcessRunner
from kinner.app.training import retraining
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

OTHER_DOMAINS = ("cluener", "medical", "politics_en")
ARMS = ("none", "default", "random", "paper")
FEATURES = ("word2vec", "encoder")


def files(run: Benchmark, domain: str) -> list[list[Document]]:
    """The train and test documents, and a general corpus that holds none of the latter."""
    news = "news_en" if domain.endswith("_en") else "news_zh"
    own, test = run.split(f"domains/{domain}")
    return [own, test, apart_from(test, corpus(run.data / f"general/{news}.jsonl"))]


def score(tagger: Tagger, test: list[Document]) -> float:
    if tagger.encoder:  # `tag` reads the cache but does not fill it
        tagger.predict([d.text[a:b] for d in test for a, b in split_sentences(d.text)])
    return f1(test, tagger.tag([document.text for document in test]))


def arms(benchmark: Benchmark, domain: str, size: int, options: Options, *, rivals: bool) -> dict:
    own, test, general = files(benchmark, domain)
    with project_of(own[:size], general) as bench:
        path = bench.project.path
        plain = retraining.retrain(bench, replace(options, k=0))
        result = {"none": score(stored_tagger(path, plain), test)}

        def by_feedback(name: str, chosen: Options) -> int:
            run = retraining.reconsider_k(bench, chosen, plain, force=True)
            result[name] = score(stored_tagger(path, run), test)
            result[f"{name} K"] = run.details.k
            result[f"{name} search"] = borrowing.last_search(bench.project)
            return run.details.borrowed

        borrowed = by_feedback("default", options)
        if rivals:
            snapshot = Snapshot(path, options)
            drawn = snapshot.general_sample(borrowed, options.seed)
            picked = list(map(snapshot.sample, drawn))
            result["random"] = score(train(replace(snapshot.lesson(0), borrowed=picked)), test)
            by_feedback("paper", replace(options, method="doc2vec"))
    return result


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
    seeds = range(1 if run.quick else 3)
    cases = [("finance", 200, features) for features in FEATURES[run.quick :]]
    cases += [] if run.quick else [(d, n, "encoder") for d in OTHER_DOMAINS for n in (50, 200)]
    rows, means = [], {}
    for case in cases:
        domain, size, features = case
        one = partial(arms, run, domain, size, rivals=domain == "finance")
        found = [
            run.measured(f"{case} {seed}", partial(one, Options(features=features, seed=seed)))
            for seed in seeds
        ]
        means[case] = {name: mean(it[name] for it in found) for name in ARMS if name in found[0]}
        scores = [means[case].get(name, "") for name in ARMS]
        ks = (" ".join(str(it.get(f"{n} K", "")) for it in found) for n in ("default", "paper"))
        rows.append([*case, *scores, *ks])
    header = ["Domain", "Sentences", "Features", "K = 0", "Default", "Random", "Paper's"]
    print_table([*header, "Default's K", "Paper's K"], rows)
    for features, gain in list(zip(FEATURES, (6, 2.5), strict=True))[run.quick :]:
        it, name = means["finance", 200, features], f"finance, {features}: F1 over"
        run.target(f"{name} K = 0", it["default"] - it["none"], at_least=gain)
        run.target(f"{name} the random pick", it["default"] - it["random"], at_least=0.01)
    for domain in () if run.quick else OTHER_DOMAINS:
        gains = [it["default"] - it["none"] for case, it in means.items() if case[0] == domain]
        run.target(f"{domain}: F1 over K = 0", mean(gains), at_least=-0.5)


def speed(run: Benchmark) -> None:
    cost = run.measured("costs", partial(costs, run))
    if not run.quick:
        split = run.split("domains/finance")
        tune = partial(run_peer, run.arguments.peers, "bert", "finance", split)
        bert = run.measured("bert", lambda: tune()["train_seconds"])
        print(f"K search: {cost['search']:.0f} s. BERT fine-tune: {bert:.0f} s.\n")
        run.target("K search over one BERT fine-tune", cost["search"] / bert, at_most=0.5)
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
    benchmark = Benchmark(__file__, with_peers())
    with empty_cache():
        accuracy(benchmark)
    speed(benchmark)
    benchmark.finish()

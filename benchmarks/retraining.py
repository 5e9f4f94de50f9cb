"""Accuracy, retraining time and tagging speed at 200 sentences, beside spaCy, Flair and BERT.

Kinner trains in its worker processes, as it does behind the window. Neither side is timed while
it imports its libraries; both are while they load the encoder. `--quick` runs reviews alone.
"""

import resource
import time
from collections.abc import Callable, Sequence
from functools import partial
from statistics import mean

from harness import Benchmark, Split, corpus, print_table
from projects import empty_cache, f1, project_of, run_peer, with_peers

from kinner.app.bulk.teaching import MOST_CHARACTERS, Teaching, taught
from kinner.app.jobs.workbench import Workbench
from kinner.app.jobs.workers import Lane, ProcessRunner
from kinner.app.suggestions import tagging
from kinner.app.training import retraining
from kinner.app.training.options import Options
from kinner.app.training.stored_models import stored_tagger
from kinner.core.progress import SILENT, Progress
from kinner.core.tagging.hardware import precision
from kinner.core.values import Document
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.loading import untouched_ids
from kinner.storage.models.runs import Run

DOMAINS = ("cluener", "finance", "resume", "medical", "reviews", "politics_en")
PEERS = ("spacy", "flair", "bert")
LABELLED, ON_SCREEN = 200, 20
ENCODER, BASIC = Options(features="encoder"), Options(features="word2vec")


def unlabelled(documents: Sequence[Document]) -> list[Document]:
    return [Document(document.text) for document in documents]


def click(bench: Workbench, options: Options) -> tuple[Run, float]:
    """From Retrain to new suggestions for the sentences on screen."""
    began = time.perf_counter()
    run = retraining.retrain(bench, options)
    tagging.suggest(bench, untouched_ids(bench.project)[:ON_SCREEN])
    return run, time.perf_counter() - began


def tested(bench: Workbench, run: Run, test: list[Document], *, fast: bool = False) -> dict:
    tagger = stored_tagger(bench.project.path, run, fast=fast)
    tagger.tag(["Loading 加载"])
    texts = [document.text for document in test]
    began = time.perf_counter()
    found = tagger.tag(texts)
    speed = sum(map(len, texts)) / (time.perf_counter() - began)
    return {"f1": f1(test, found), "chars_per_second": speed}


def after_the_pile(bench: Workbench, run: Run, pile: list[Document], test: list[Document]) -> float:
    """The fast model's F1 on unseen text, once `kinner tag --teach` has taken all of `pile`."""
    teacher, student = (stored_tagger(bench.project.path, run, fast=it) for it in (False, True))
    teaching = Teaching(lambda: teacher, MOST_CHARACTERS)
    student, _ = taught(student, teaching, (it.text for it in pile), SILENT)
    return f1(test, student.tag([it.text for it in test]))


def kinner(split: Split) -> dict:
    train, test = split
    shown, rest = train[LABELLED:][:ON_SCREEN], train[LABELLED + ON_SCREEN :]
    documents = train[:LABELLED] + unlabelled(shown)
    with empty_cache(), project_of(documents, runner=ProcessRunner()) as bench:
        retraining.warm_up(bench)
        began = time.perf_counter()
        retraining.retrain(bench, ENCODER)
        result = {"cold": time.perf_counter() - began}
        tagging.suggest(bench, untouched_ids(bench.project)[:ON_SCREEN])
        result["basic"] = tested(bench, retraining.retrain(bench, BASIC), test)
        run, result["cached"] = click(bench, ENCODER)
        result["labelled"] = tested(bench, run, test)
        import_documents(bench.project, "rest", [unlabelled(rest)])
        began = time.perf_counter()
        best = retraining.improve(bench, ENCODER, run)
        result["improve"] = time.perf_counter() - began
        result["best"] = tested(bench, best, test)
        result["fast"] = tested(bench, best, test, fast=True)
        result["piled"] = {"f1": after_the_pile(bench, best, rest, test)}
    return result


def peak_gigabytes(progress: Progress) -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9


def scale(documents: Sequence[Document]) -> dict:
    with empty_cache(), project_of(documents, runner=ProcessRunner()) as bench:
        retraining.warm_up(bench)
        result = {name: click(bench, ENCODER)[1] for name in ("cold", "cached")}
        return result | {"gigabytes": bench.runner.call(Lane.TRAIN, peak_gigabytes)}


def peer(python: str, name: str, domain: str, split: Split) -> dict:
    result = run_peer(python, name, domain, split)
    return {"f1": f1(split.test, result.pop("found")), **result}


def main() -> None:
    parser = with_peers()
    parser.add_argument("domains", nargs="*", help=f"some of: {', '.join(DOMAINS)}")
    run = Benchmark(__file__, parser)
    domains = run.arguments.domains or (("reviews",) if run.quick else DOMAINS)
    chinese = [domain for domain in domains if not domain.endswith("_en")]
    results: dict[str, dict] = {}
    for domain in domains:
        split, python = run.split(f"domains/{domain}"), run.arguments.peers
        results[domain] = {
            name: run.measured(f"{domain} {name}", partial(peer, python, name, domain, split))
            for name in PEERS
        }
        results[domain] |= run.measured(f"{domain} kinner", partial(kinner, split))
    lines = corpus(run.data / "domains" / ("reviews" if run.quick else "finance") / "train.jsonl")
    small, large = (run.measured(f"{n} sentences", partial(scale, lines[:n])) for n in (200, 2000))

    def table(title: str, columns: dict[str, Callable[[dict], float]]) -> None:
        rows = [[name, *(get(it) for get in columns.values())] for name, it in results.items()]
        means = [mean(column) for column in list(zip(*rows, strict=True))[1:]]
        print_table([title, *columns], [*rows, ["mean", *means]])

    def field(name: str, key: str) -> Callable[[dict], float]:
        return lambda result: result[name][key]

    def average(name: str, key: str, over: Sequence[str] = domains) -> float:
        return mean(results[domain][name][key] for domain in over)

    own_models = ("basic", "labelled", "best", "fast", "piled")
    table("F1", {name: field(name, "f1") for name in (*PEERS, *own_models)})
    seconds = {name: field(name, "train_seconds") for name in PEERS}
    table("Seconds", seconds | {n: lambda it, n=n: it[n] for n in ("cold", "cached", "improve")})
    table(
        "Characters a second", {n: field(n, "chars_per_second") for n in (*PEERS, "best", "fast")}
    )

    bert, tuning = average("bert", "f1"), average("bert", "train_seconds")
    gaps = [it["labelled"]["f1"] - it["bert"]["f1"] for it in results.values()]
    run.target("Mean F1 over BERT's, labelled sentences only", mean(gaps), at_least=0)
    run.target("The same, worst domain", min(gaps), at_least=-2)
    run.target(
        "Mean F1 over BERT's, with unlabelled text", average("best", "f1") - bert, at_least=2
    )
    for name, kind, factor in (
        ("Retrain", "cached", 35 if precision() == "bfloat16" else 60),
        ("First train", "cold", 8),
    ):
        own = mean(result[kind] for result in results.values())
        run.target(f"{name}, times as fast as BERT", tuning / own, at_least=factor)
    speeds = (field("best", "chars_per_second"), field("bert", "chars_per_second"))
    faster = mean(speeds[0](result) / speeds[1](result) for result in results.values())
    run.target("Tagging, times as fast as BERT", faster, at_least=3)
    light = max(average(name, "chars_per_second", chinese) for name in PEERS[:2])
    fast = average("fast", "chars_per_second", chinese)
    run.target("--fast on Chinese, times as fast as spaCy or Flair", fast / light, at_least=8)
    loss = average("best", "f1") - average("fast", "f1")
    run.target("--fast, F1 below the best model", loss, at_most=2.5)
    if "cluener" in domains:
        loss = average("best", "f1", ["cluener"]) - average("fast", "f1", ["cluener"])
        run.target("The same, on cluener", loss, at_most=4)
    lead = average("basic", "f1") - max(average(name, "f1") for name in PEERS[:2])
    run.target("Mean F1 without the encoder, over spaCy or Flair", lead, at_least=5)
    for kind in ("cold", "cached"):
        run.target(f"2,000 sentences over 200, {kind}", large[kind] / small[kind], at_most=10)
    run.target("Worker at 2,000 sentences, GB", large["gigabytes"], at_most=3)
    run.finish()


if __name__ == "__main__":
    main()

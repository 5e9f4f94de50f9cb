"""What `kinner tag` costs: time and memory as the pile grows, and the gain from Ray.

The documents are short reviews, numbered so that no two are alike. A row is a whole command on one
thread, its start included. Ray's rows need the extra "ray" and two idle cores; they time the
default model on workers that have loaded it. `--quick` takes a twentieth of the documents.
"""

import json
import os
import tempfile
import time
from functools import partial
from importlib.util import find_spec
from itertools import cycle, islice
from pathlib import Path
from unittest.mock import patch

from files import kinner as command
from harness import Benchmark, Split, print_table
from projects import empty_cache

import kinner
from kinner.app.bulk import batches
from kinner.app.bulk.cluster import LOCAL, offline_head
from kinner.app.bulk.tagging import tag_files

LABELLED = 200
PILES = (("Fast", 10_000), ("Fast", 100_000), ("Default", 2_000))
RAY_DOCUMENTS = 4_200  # two full batches


def export_model(split: Split, folder: Path, labelled: int) -> Path:
    rows = (json.dumps({"text": it.text, "label": it.spans}) for it in split.train[:labelled])
    (folder / "own.jsonl").write_text("\n".join(rows))
    with kinner.open(folder / "own.kinner", create=True) as project:
        project.import_files(folder / "own.jsonl", complete=True)
        project.train(quick=True, score=False)
        project.export_model(folder / "model")
    return folder / "model"


def write_pile(split: Split, path: Path, size: int) -> int:
    """Returns its characters."""
    texts = [f"{n}号{it.text}" for n, it in enumerate(islice(cycle(split.train), size))]
    path.write_text("".join(f"{json.dumps({'text': it})}\n" for it in texts))
    return sum(map(len, texts))


def tag(split: Split, model: Path, kind: str, size: int) -> list:
    pile = model.with_name("pile.jsonl")
    characters, fast = write_pile(split, pile, size), ["--fast"] * (kind == "Fast")
    seconds, peak, _ = command("tag", model, pile, "-o", model.with_name("out.jsonl"), *fast)
    return [characters, seconds, peak]


def tag_on_ray(split: Split, model: Path, size: int, workers: int) -> float:
    pile, out = model.with_name("pile.jsonl"), model.with_name(f"ray{workers}.jsonl")
    tagger = kinner.load_model(model)
    # One home for every cluster: Ray keeps its token there, and remembers it in this process.
    with offline_head(model.parent):
        import ray  # which reads its settings as it is imported

        ray.init(LOCAL, num_cpus=workers, include_dashboard=False, logging_level="ERROR")
    try:
        write_pile(split, pile, 40)
        with patch.object(batches, "BATCH_CHARACTERS", 200):  # so that each worker gets some
            tag_files(tagger, [pile], out, ray=LOCAL)
        write_pile(split, pile, size)
        began = time.perf_counter()
        tag_files(tagger, [pile], out, ray=LOCAL)
        return time.perf_counter() - began
    finally:
        ray.shutdown()


def main() -> None:
    run = Benchmark(__file__)
    os.environ["OMP_NUM_THREADS"] = "1"
    split, share = run.split("domains/reviews"), 20 if run.quick else 1
    with empty_cache(), tempfile.TemporaryDirectory() as folder:
        model = export_model(split, Path(folder), LABELLED // (5 if run.quick else 1))
        rows = [
            [kind, size, *run.measured(f"{kind} {size}", partial(tag, split, model, kind, size))]
            for kind, size in ((kind, size // share) for kind, size in PILES)
        ]
        print_table(("Model", "Documents", "Characters", "Seconds", "Peak MB"), rows)
        small, large = rows[0][2:], rows[1][2:]
        speed = (large[0] - small[0]) / (large[1] - small[1])
        print(f"After its start, the fast model tags {speed:,.0f} characters a second.")
        print(f"A million documents of 500 characters take {5e8 / speed / 60:.0f} core-minutes.\n")
        run.target("Ten times the documents, times the time", large[1] / small[1], at_most=10)
        run.target("Ten times the documents, times the memory", large[2] / small[2], at_most=1.2)
        if find_spec("ray"):
            measure = partial(tag_on_ray, split, model, RAY_DOCUMENTS // share)
            one, two = (run.measured(f"Ray {n}", partial(measure, n)) for n in (1, 2))
            print_table(("Ray workers", "Seconds"), [[1, one], [2, two]])
            if not run.quick:  # whose documents are one batch
                run.target("Two Ray workers, times as fast as one", one / two, at_least=1.7)
        else:
            print("Ray is not installed, so its gain was not measured.\n")
    run.finish()


if __name__ == "__main__":
    main()

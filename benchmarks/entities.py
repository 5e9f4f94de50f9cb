"""How good and quick proposed aliases are, and the Entities page at a million mentions.

With `--tune`, it fits the weights of core/entities/similarity.py on the entities after the first
1,000 of each Chinese set, and prints them. The English set has no more, so nothing is tuned on it.
"""

import json
import os
import random
import tempfile
import time
from collections import Counter, defaultdict
from itertools import batched
from pathlib import Path

import numpy as np
from harness import TUNING_FROM, Benchmark, print_table
from projects import empty_cache, project_of

from kinner.app.entities.live_count import LiveCount
from kinner.app.entities.proposing import WORTH_ASKING, propose_aliases
from kinner.core.entities import similarity
from kinner.core.entities.counting import EVERYTHING
from kinner.core.entities.name_units import parse_name
from kinner.core.entities.names import name_key
from kinner.core.values import Document, Span
from kinner.storage.database.opening import open_project
from kinner.storage.documents.importing import import_documents

SETS = {"zh_companies": 95, "zh_chip_cdn": 72, "en_ncbi_disease": 70}
NAMES, MENTIONS = 50_000, 1_000_000
PER_SENTENCE, PER_DOCUMENT = 5, 20


def groups(data, name, part):
    lines = (data / "aliases" / f"{name}.jsonl").read_text("utf-8").splitlines()[part]
    return [[it["text"] for it in json.loads(line)["names"]] for line in lines]


def owners_of(entities):
    owners = defaultdict(set)
    for number, names in enumerate(entities):
        for name in names:
            owners[name_key(name)].add(number)
    return owners


def proposals(names):
    """The proposals for a project of these names, and the wall and CPU seconds that they took."""
    documents = [Document(it, (Span(0, len(it), "X"),), done=True) for it in names]
    with project_of(documents) as bench:
        began = np.array([time.perf_counter(), time.process_time()])
        found = propose_aliases(bench, LiveCount(bench.project).overview(EVERYTHING))
        return found, ([time.perf_counter(), time.process_time()] - began).tolist()


def quality(entities):
    """In percent. Wordings that Kinner folds into one name are one name here, and no easy win."""
    owners, first = owners_of(entities), {}
    found, _ = proposals([name for names in entities for name in names])
    same = []
    for it in found:
        a, b = name_key(it.first.text), name_key(it.second.text)
        same.append(bool(owners[a] & owners[b]))
        first.setdefault(a, same[-1])
        first.setdefault(b, same[-1])
    sizes = Counter(number for own in owners.values() for number in own)
    asked = [key for key, own in owners.items() if any(sizes[it] > 1 for it in own)]
    shown = same[: sum(it.score >= WORTH_ASKING for it in found)]
    return [100 * float(np.mean(it)) for it in ([first.get(it, False) for it in asked], shown)]


def fit(data):
    from sklearn.linear_model import LogisticRegression

    rows, same = [], []
    for name in ("zh_companies", "zh_chip_cdn"):
        rest = groups(data, name, slice(TUNING_FROM, None))
        parts = len(rest) // TUNING_FROM  # each as large as the part that is scored
        for entities in batched(rest, len(rest) // parts, strict=False):
            owners = owners_of(entities)
            names = list({name_key(it): it for own in entities for it in own}.values())
            pairs, likeness = similarity.compared(list(map(parse_name, names)))
            rows.append(likeness)
            same += (
                bool(owners[name_key(names[a])] & owners[name_key(names[b])]) for a, b in pairs
            )
    model = LogisticRegression(solver="newton-cholesky").fit(np.vstack(rows), same)
    print(similarity.Likeness(*model.coef_[0].round(1).tolist()), model.intercept_.round(1))


def company_names(data, count):
    """Made from halves of real ones, so that they share as much as real names do."""
    rng, real = random.Random(0), groups(data, "zh_companies", slice(TUNING_FROM, None))
    names = {}
    while len(names) < count:
        (full, *_), (other, *_), (*_, short) = rng.sample(real, 3)
        brand = short[0] + rng.choice(other[2:4])
        names |= dict.fromkeys([full[:2] + brand + other[4:], brand + other[4:6]])
    return list(names)[:count]


def articles(names, mentions):
    """A few names are everywhere and most are rare, as in news."""
    rng = random.Random(0)
    drawn = rng.choices(names, [1 / rank for rank in range(1, len(names) + 1)], k=mentions)
    drawn[:: mentions // len(names)] = names
    for number, own in enumerate(batched(drawn, PER_SENTENCE * PER_DOCUMENT, strict=False)):
        text, spans = "", []
        for place, name in enumerate(own, 1):
            spans.append(Span(len(text), len(text) + len(name), "公司"))
            text += name + ("和" if place % PER_SENTENCE else "签约。")
        yield Document(text, tuple(spans), columns={"日期": 46000 + number % 300}, done=True)


def page_times(names, mentions):
    """Wall and CPU milliseconds from each action in the real window until its rows are painted."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtCore import QItemSelectionModel
    from PySide6.QtWidgets import QApplication

    from kinner.gui.shell.application import favour_the_window
    from kinner.gui.shell.window import Window

    application, times = QApplication([]), {}
    favour_the_window()

    def wait(until):
        while not until():
            application.processEvents()
            time.sleep(0.002)

    def timed(name, act, until=lambda: not context.jobs.running("count entities")):
        began = np.array([time.perf_counter(), time.process_time()])
        act()
        wait(until)
        window.repaint()
        times[name] = (1000 * ([time.perf_counter(), time.process_time()] - began)).tolist()

    with tempfile.TemporaryDirectory() as folder:
        with open_project(path := Path(folder, "news.kinner"), create=True) as project:
            import_documents(project, "news", batched(articles(names, mentions), 500, strict=False))
        (window := Window()).open_project(path)
        window.resize(1366, 768)
        window.show()
        context, show = window.workspace.context, window.workspace.show_page
        wait(context.idle)
        pages = window.workspace.pages
        timed("Open, first rows", lambda: show("entities"), lambda: pages["entities"].model.rows)
        timed("Open, the rest of the first count", lambda: None)
        page = pages["entities"]
        show("annotate")
        wait(context.idle)
        timed("Open again", lambda: show("entities"))
        timed("Filter", lambda: page.filters.search.setText("科技"))
        timed("Clear the filter", page.filters.search.clear)
        for name, rows in (("Merge", (100, 101)), ("Merge the two commonest", (0, 1))):
            flags = QItemSelectionModel.SelectionFlag
            page.table.selectRow(rows[0])
            page.table.selectionModel().select(
                page.model.index(rows[1], 0), flags.Select | flags.Rows
            )
            wait(context.idle)
            timed(name, page.merge.click)
        assert len(page.model.rows) == len(set(map(name_key, names))) - 2
        window.close()
    return times


def main():
    run = Benchmark(__file__)
    if run.tune:
        return fit(run.data)
    rows = []
    for name, target in SETS.items():
        entities = groups(run.data, name, slice(TUNING_FROM))
        first, shown = run.measured(name, lambda it=entities: quality(it))
        run.target(f"First candidate right, {name}", first, at_least=target)
        rows.append((name, first, shown))
    print_table(("Set", "First candidate right", "Right among the pairs asked about"), rows)
    scale = 10 if run.quick else 1
    names = company_names(run.data, NAMES // scale)
    wall, cpu = run.measured("proposals", lambda: proposals(names)[1])
    run.target(f"Proposals for {len(names):,} names, s (CPU {cpu:.1f})", wall, at_most=30)
    times = run.measured("page", lambda: page_times(names, MENTIONS // scale))
    for name, (wall, cpu) in times.items():
        run.target(f"{name}, ms (CPU {cpu:,.0f})", wall, at_most=200)
    return run.finish()


if __name__ == "__main__":
    with empty_cache():
        main()

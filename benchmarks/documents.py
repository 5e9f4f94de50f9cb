"""Whole documents as users have them: an honest score, hard wraps, and a label added late.

Name parts after the options (score, wraps, late) to run only those.
"""

import argparse
import random
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import product
from statistics import fmean

from harness import Benchmark, print_table
from projects import empty_cache, project_of

from kinner.app.training import retraining
from kinner.app.training.options import Options
from kinner.app.training.pipeline import Pipeline
from kinner.app.training.stored_models import stored_tagger
from kinner.core.messages import Message
from kinner.core.scoring.counts import comparable, count_by_label, total
from kinner.core.text.sentences import split_sentences
from kinner.core.values import Document, Span, shifted
from kinner.storage.annotations.annotating import Mention, annotate
from kinner.storage.annotations.labels import add_label
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.loading import iter_documents

SETS = ("ccks2019_zh", "ncbi_en", "literature_zh")
DOMAINS = ("cluener", "resume", "medical")
ENCODER = Options(features="encoder", k=0)
WIDTH = 30
DONE, MARKED, LATE_LABELS = 180, 12, 4


def tested(bench, run, test):
    """Counts by label, as `kinner evaluate` gives them, but with the encoder's work cached."""
    places = [(i, *it) for i, document in enumerate(test) for it in split_sentences(document.text)]
    texts = [test[i].text[start:end] for i, start, end in places]
    found = [[] for _ in test]
    predictions = stored_tagger(bench.project.path, run).predict(texts)
    for (i, by, _), (suggestions, _) in zip(places, predictions, strict=True):
        found[i] += (it._replace(start=it.start + by, end=it.end + by) for it in suggestions)
    return count_by_label(comparable(a.spans, b, ()) for a, b in zip(test, found, strict=True))


def f1(counts):
    return 100 * total(counts.values()).f1


def shown_and_true(split, size, seed):
    with project_of(random.Random(seed).sample(split.train, size)) as bench:
        training = Pipeline(bench).retrain(replace(ENCODER, seed=seed), quick=True)
        shown = training.score and [100 * it for it in training.score]
        return shown, f1(tested(bench, training.run, split.test))


def score(run):
    rows, errors, covered = [], [], []
    for name, size in product(SETS, (5,) if run.quick else (5, 15, 50)):
        split = run.split(f"documents/{name}")
        results = [
            run.measured(f"{name} {size} {seed}", partial(shown_and_true, split, size, seed))
            for seed in range(1 if run.quick else 3)
        ]
        covered += [bool(shown and shown[1] <= true <= shown[2]) for shown, true in results]
        errors += [shown[0] - true for shown, true in results if shown]
        intervals = ("{:.0f} ({:.0f}-{:.0f})".format(*it) if it else "none" for it, _ in results)
        rows.append((name, size, ", ".join(intervals), ", ".join(f"{t:.0f}" for _, t in results)))
    print_table(("Set", "Documents", "Shown", "On the test file"), rows)
    print(f"Shown minus true: {fmean(errors):+.1f}; unsigned {fmean(map(abs, errors)):.1f}\n")
    run.target("Intervals that cover the test file's F1, %", 100 * fmean(covered), at_least=85)
    run.target("Mean bias of the shown score", abs(fmean(errors)), at_most=3)


def wrapped(document):
    """With a line break after every 30 characters, wherever that falls."""
    text, places, column = "", [], 0
    for character in document.text:
        if column == WIDTH and character != "\n":
            text, column = text + "\n", 0
        places.append(len(text))
        text, column = text + character, 0 if character == "\n" else column + 1
    spans = (
        Span(places[start], places[end - 1] + 1, label) for start, end, label in document.spans
    )
    return replace(document, text=text, spans=tuple(spans))


def wraps(run):
    def trained(change, seed):
        train = random.Random(seed).sample(split.train, 20)
        with project_of(list(map(change, train))) as bench:
            fitted = retraining.retrain(bench, replace(ENCODER, seed=seed))
            return f1(tested(bench, fitted, list(map(change, split.test))))

    split, seeds = run.split("documents/ccks2019_zh"), range(1 if run.quick else 3)
    plain, cut = (
        fmean(run.measured(f"{name} {seed}", partial(trained, change, seed)) for seed in seeds)
        for name, change in (("plain", replace), ("wrapped", wrapped))
    )
    print_table(("ccks2019_zh, 20 documents", "F1"), [("As it is", plain), ("Wrapped", cut)])
    run.target("F1 lost to wrapping", plain - cut, at_most=1)


def added_late(split, late):
    """The late label's precision and recall, and the other labels' F1 before and after."""

    def others(counts):
        return f1({label: it for label, it in counts.items() if label != late})

    def only(spans, wanted):
        return tuple(span for span in spans if (span.label == late) == wanted)

    done = [replace(it, spans=only(it.spans, False)) for it in split.train[:DONE]]
    later = [it for it in split.train[DONE:] if only(it.spans, True)][:MARKED]
    test = split.test[:500]
    with project_of(done) as bench:
        project = bench.project
        before = others(tested(bench, retraining.retrain(bench, ENCODER), test))
        import_documents(project, "later", [[Document(it.text) for it in later]])
        add_label(project, late)
        marks = [
            Mention(sentence.id, span)
            for document, gold in zip(list(iter_documents(project))[DONE:], later, strict=True)
            for sentence in document.sentences
            for span in shifted(only(gold.spans, True), -sentence.start)
            if span.start >= 0 and span.end <= len(sentence.text)
        ]
        annotate(project, Message("Label"), add=marks)
        counts = tested(bench, retraining.retrain(bench, ENCODER), test)
    return 100 * (counts[late].precision or 0), 100 * counts[late].recall, before, others(counts)


def late(run):
    rows, losses = [], []
    for domain in DOMAINS:
        split = run.split(f"domains/{domain}")
        used = Counter(span.label for document in split.train for span in document.spans)
        results = []
        for label, _ in used.most_common(1 if run.quick else LATE_LABELS):
            results.append(run.measured(f"{domain} {label}", partial(added_late, split, label)))
            rows.append((domain, label, *results[-1]))
        precision, recall, before, after = map(fmean, zip(*results, strict=True))
        run.target(f"{domain}: precision of a late label", precision, at_least=60)
        run.target(f"{domain}: recall of a late label", recall, at_least=30)
        losses.append(before - after)
    print_table(("Domain", "Label", "Precision", "Recall", "Others' F1 before", "After"), rows)
    run.target("F1 that the other labels lose", fmean(losses), at_most=0)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (score, wraps, late)}
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", choices=list(parts))
    benchmark = Benchmark(__file__, parser)
    with empty_cache():
        for name in benchmark.arguments.parts or parts:
            parts[name](benchmark)
    benchmark.finish()

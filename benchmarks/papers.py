"""The four papers' comparisons on public corpora, without the encoder.

python benchmarks/papers.py --data DIR [--quick] [typing] [reviews] [tourism] [full]
"""

import argparse
import statistics
import tempfile
import time
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path

from harness import Benchmark, corpus, print_table

from kinner.app.jobs.workbench import Workbench
from kinner.app.suggestions.dictionary_labelling import label_from_dictionaries
from kinner.app.training.options import Options
from kinner.app.training.snapshot import Snapshot
from kinner.core.classifying.fitting import fit, held_out_guesses
from kinner.core.classifying.values import CLASSIFIERS, Example, phrase_in, split_kind
from kinner.core.scoring.counts import count_by_label, total
from kinner.core.scoring.intervals import share
from kinner.core.tagging.recipes import DEFAULT, RECIPES
from kinner.core.tagging.training import Lesson, train
from kinner.core.text.matching import Matcher
from kinner.core.values import Document, Sample, Span
from kinner.storage.annotations.dictionaries import add_dictionary
from kinner.storage.database.opening import open_project
from kinner.storage.documents.importing import import_documents

SPOT = "景点"
TYPERS = {
    "logistic": ("logistic", ()),
    "svm": ("svm", ()),
    "bp 900-600-300": ("bp", ()),
    "dbn 900-600-300": ("dbn", ()),
    "dbn 900-600": ("dbn", (900, 600)),
    **{f"dbn {width}": ("dbn", (width,)) for width in (1200, 900, 600, 300)},
}


def percent(value):
    return 100.0 * (value or 0)


def mentions(path, *, kinds=False):
    examples = []
    for document in corpus(path):
        for start, end, label in document.spans:
            name, kind = split_kind(label)
            phrase = phrase_in(document.text, start, end)
            examples.append(Example(phrase._replace(kind=kind if kinds else ""), name))
    return examples


def typed(name, widths, examples):
    """Accuracy with its margin, and each class's F1."""
    chosen = [guesses[0].label for guesses in held_out_guesses(name, examples, widths)]
    by_string = {}
    for example, label in zip(examples, chosen, strict=True):
        by_string.setdefault(example.phrase.text, []).append(label == example.label)
    accuracy = share([(sum(hits), len(hits)) for hits in by_string.values()])
    counts = count_by_label(
        ([Span(0, 1, example.label)], [Span(0, 1, label)])
        for example, label in zip(examples, chosen, strict=True)
    )
    return {
        "accuracy": f"{percent(accuracy.value):.1f} ±{percent(accuracy.margin):.1f}",
        "classes": {label: percent(it.f1) for label, it in counts.items()},
    }


def slowest_answer_ms(name, examples):
    """The 99th percentile of the work that the window does on a selection."""
    classifier, times = fit(name, examples), []
    for example in examples:
        began = time.perf_counter()
        classifier.rank(example.phrase)
        times.append(1000 * (time.perf_counter() - began))
    return statistics.quantiles(times, n=100)[-1]


def typing(run):
    weibo, size = run.data / "typing/weibo.jsonl", 500 if run.quick else 5000
    sets = {
        "weibo": mentions(weibo)[:size],
        "weibo with kind": mentions(weibo, kinds=True)[:size],
        "cluener": mentions(run.data / "domains/cluener/train.jsonl")[:size],
    }
    typers = list(TYPERS)[: 4 if run.quick else None]
    found = {
        (typer, name): run.measured(f"typing {name} {typer}", partial(typed, *TYPERS[typer], data))
        for name, data in sets.items()
        for typer in typers
    }
    print_table(
        ("Accuracy", *(f"{name} ({len(data):,})" for name, data in sets.items())),
        [(typer, *(found[typer, name]["accuracy"] for name in sets)) for typer in typers],
    )
    for name, data in sets.items():
        print_table(
            (f"F1 on {name}", "Mentions", *typers[:4]),
            [
                (label, count, *(found[typer, name]["classes"][label] for typer in typers[:4]))
                for label, count in Counter(it.label for it in data).most_common()
            ],
        )
    for name in CLASSIFIERS[:2]:
        slowest = run.measured(f"answer {name}", partial(slowest_answer_ms, name, sets["cluener"]))
        run.target(f"{name}: ms to rank the labels, 99th percentile", slowest, at_most=30)


def lesson_from(documents):
    labels = tuple(sorted({span.label for it in documents for span in it.spans}))
    return Lesson(labels, [Sample(it.text, it.spans, frozenset(labels)) for it in documents])


def scored(test, found):
    counts = total(count_by_label(zip((it.spans for it in test), found, strict=True)).values())
    return [percent(counts.precision), percent(counts.recall), percent(counts.f1)]


def tagged(lesson, name, test):
    tagger = train(replace(lesson, recipe=RECIPES[name]))
    return [[it.span for it in found] for found in tagger.tag([it.text for it in test])]


def reviews(run):
    own, test = run.split("domains/reviews")
    lesson = lesson_from(own[: 100 if run.quick else None])

    def row(name):
        return scored(test, tagged(lesson, name, test))

    print_table(
        (f"Reviews, {len(lesson.own):,} sentences", "Precision", "Recall", "F1"),
        [(name, *run.measured(f"reviews {name}", partial(row, name))) for name in RECIPES],
    )


def spots_only(documents):
    return [replace(it, spans=tuple(s for s in it.spans if s.label == SPOT)) for it in documents]


def dictionary_lesson(texts, terms):
    """As the window makes it: unlabelled text and a dictionary, in a real project."""
    with (
        tempfile.TemporaryDirectory() as folder,
        open_project(Path(folder, "spots.kinner"), create=True) as project,
    ):
        import_documents(project, "tourism", [[Document(text) for text in texts]])
        add_dictionary(project, SPOT, terms)
        label_from_dictionaries(Workbench(project))
        return Snapshot(project.path, Options(features="word2vec")).lesson(0)


def tourism(run):
    own, test = map(spots_only, run.split("domains/tourism"))
    own = own[: 300 if run.quick else None]
    names = sorted({it.text[start:end] for it in own for start, end, _ in it.spans})
    # The test file has few names that the train file lacks, so a second dictionary lacks more.
    for title, listed in (("whole", names), ("every other name", names[::2])):
        terms = dict.fromkeys(listed, SPOT)
        lesson = replace(dictionary_lesson([it.text for it in own], terms), terms=terms)
        lacking = [
            replace(it, spans=tuple(s for s in it.spans if it.text[s.start : s.end] not in terms))
            for it in test
        ]

        def row(name, lesson=lesson, terms=terms, lacking=lacking):
            if name in RECIPES:
                found = tagged(lesson, name, test)
            else:
                found = list(map(Matcher(terms).find, (it.text for it in test)))
            return [*scored(test, found), scored(lacking, found)[1]]

        models = RECIPES if listed is names else ("crf", "cnn-bilstm-crf", DEFAULT.name)
        print_table(
            (
                f"Tourism, {len(terms)} names, {len(lesson.own):,} sentences",
                *("Precision", "Recall", "F1"),
                f"Recall on the {sum(len(it.spans) for it in lacking)} mentions it lacks",
            ),
            [
                (name, *run.measured(f"tourism {title} {name}", partial(row, name)))
                for name in ("dictionary alone", *models)
            ],
        )


def full(run):
    """The targets are for whole train files, so a quick run leaves this out."""

    def f1(name):
        own, test = run.split(f"domains/{name}")
        return scored(test, tagged(lesson_from(own), DEFAULT.name, test))[2]

    for name, target in () if run.quick else (("resume", 93.5), ("cluener", 68)):
        figure = run.measured(f"full {name}", partial(f1, name))
        run.target(f"{DEFAULT.name} on all of {name}: F1", figure, at_least=target)


TABLES = {table.__name__: table for table in (typing, reviews, tourism, full)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", help=f"some of: {', '.join(TABLES)}")
    benchmark = Benchmark(__file__, parser)
    for table in benchmark.arguments.tables or TABLES:
        TABLES[table](benchmark)
    benchmark.finish()

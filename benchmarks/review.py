"""A simulated user follows the gold labels through the suggestions, the queue and the mistakes.

Each project holds the first 3,000 lines of a train file, one line a sentence, and no general
corpus. It is retrained as by `kinner train --quick`. Half a point of F1 is worth a tenth of the
characters, so figures are means over three orders of the pool. `--quick` runs one, on cluener.

Actions: marking a missed span, or correcting a suggestion's edge or label, takes two (select,
key). So does rejecting a suggestion (select, key). One more accepts the rest and ends the sentence.
"""

import random
import statistics
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from harness import Benchmark, print_table

from kinner.app.jobs.workbench import Workbench
from kinner.app.review.mistakes import find_mistakes
from kinner.app.review.queue import next_sentences
from kinner.app.suggestions import tagging
from kinner.app.suggestions.matching import Matches
from kinner.app.training import retraining, scoring
from kinner.app.training.options import Options, store_options
from kinner.app.training.stored_models import stored_tagger
from kinner.core.messages import Message
from kinner.core.review.queue import BATCH
from kinner.core.scoring.counts import count, total
from kinner.core.values import Document, Sentence, SentenceRange, Span, overlap, trimmed
from kinner.storage.annotations.annotating import Mention, annotate
from kinner.storage.annotations.labels import add_label
from kinner.storage.database.opening import open_project
from kinner.storage.documents.importing import import_documents
from kinner.storage.documents.loading import read_sentences, sentence_ids
from kinner.storage.models.runs import required_run
from kinner.storage.project import Change

DOMAINS = ("cluener", "finance", "medical")
RETRAINS = (50, 100, 200, 400, 700, 1000)
POOL = 3000
ORDERS = 3
CORRUPTED = TOP = 50
SURE = 0.9
OPTIONS = Options(features="encoder")


def actions(gold: Sequence[Span], suggested: Sequence[Span]) -> int:
    """A span that the user marks hides the suggestions it overlaps: it is their correction."""
    marked = [span for span in gold if span not in suggested]
    rejected = [s for s in suggested if s not in gold and not any(overlap(s, m) for m in marked)]
    return 2 * len(marked) + 2 * len(rejected) + 1


class User:
    def __init__(self, bench: Workbench, pool: Sequence[Document]) -> None:
        self.bench, self.ids = bench, sentence_ids(bench.project)
        self.gold = {id_: document.spans for id_, document in zip(self.ids, pool, strict=True)}
        self.matches = Matches(bench.project)
        self.done = self.characters = 0
        self.actions = np.zeros(3, int)  # unaided, with exact matches, and with the model too

    def label(self, ids: Sequence[int]) -> None:
        tagging.suggest(self.bench, ids)
        for sentence in read_sentences(self.bench.project, ids):
            gold, shown = self.gold[sentence.id], self._shown(sentence)
            matched = self._shown(replace(sentence, suggestions=()))
            self.actions += [actions(gold, offered) for offered in ([], matched, shown)]
            wrong = [s for s in shown if not any(overlap(s, span) for span in gold)]
            annotate(
                self.bench.project,
                Message("Mark a sentence done"),
                add=[Mention(sentence.id, span) for span in gold],
                reject=[Mention(sentence.id, span) for span in wrong],
                done=[sentence.id],
            )
            self.matches.update(Change(frozenset({"spans"}), frozenset({sentence.document_id})))
            self.done += 1
            self.characters += len(sentence.text)

    def _shown(self, sentence: Sentence) -> list[Span]:
        return [suggestion.span for suggestion in self.matches.added_to(sentence).suggestions]


@contextmanager
def project_of(pool: Sequence[Document], *, labelled: bool = False) -> Iterator[Workbench]:
    documents = [
        Document(
            it.text,
            it.spans if labelled else (),
            sentences=(SentenceRange(0, len(it.text), labelled),),
        )
        for it in pool
    ]
    with (
        tempfile.TemporaryDirectory() as folder,
        open_project(Path(folder, "review.kinner"), create=True) as project,
    ):
        store_options(project, features=OPTIONS.features)
        for name in sorted({span.label for it in pool for span in it.spans}):
            add_label(project, name)
        import_documents(project, "pool", [documents])
        yield Workbench(project)


def tested(bench: Workbench, test: Sequence[Document]) -> dict[str, float]:
    tagger = stored_tagger(bench.project.path, required_run(bench.project))
    pairs = list(zip(test, tagger.predict([it.text for it in test]), strict=True))
    counts = total(count(it.spans, (s.span for s in found)) for it, (found, _) in pairs)
    sure = [s.span in it.spans for it, (found, _) in pairs for s in found if s.confidence >= SURE]
    return {
        "f1": 100 * (counts.f1 or 0),
        "sure": 100 * len(sure) / max(1, counts.predicted),
        "right": 100 * sum(sure) / max(1, len(sure)),
    }


def in_given_order(pool: Sequence[Document], test: Sequence[Document]) -> dict[str, Any]:
    with project_of(pool) as bench:
        user = User(bench, pool)
        for size in RETRAINS:
            user.label(user.ids[user.done : size])
            retraining.retrain(bench, OPTIONS)
        return {
            "actions": user.actions.tolist(),
            "characters": user.characters,
            **tested(bench, test),
        }


def by_queue(pool: Sequence[Document], test: Sequence[Document]) -> dict[str, Any]:
    with project_of(pool) as bench:
        user, curve = User(bench, pool), []
        for size in RETRAINS:
            if user.done:
                tagging.tag_project(bench)
            while user.done < size:
                user.label(next_sentences(bench, min(BATCH, size - user.done)))
            run = retraining.retrain(bench, OPTIONS)
            result = tested(bench, test)
            curve.append((user.characters, result["f1"]))
        scoring.score_run(bench, run)
        score = required_run(bench.project).details.held_out
        assert score and score.audited
        headline = [100 * share for share in score.overall.f1]
        audits = score.sentences
        return {
            "actions": user.actions.tolist(),
            "curve": curve,
            "headline": headline,
            "audits": audits,
            **result,
        }


def characters_to_reach(f1: float, curve: Sequence[tuple[int, float]]) -> float:
    """On straight lines between the retrains."""
    for (before, low), (after, high) in pairwise([(0, 0.0), *curve]):
        if high >= f1:
            return before + (after - before) * (f1 - low) / (high - low)
    return float("inf")


def corrupted(
    documents: Sequence[Document], seed: int = 0
) -> tuple[list[Document], dict[int, Span]]:
    """Drop a span, change its type or shift an edge by a character, in turn. Also gives where."""
    chance, documents, planted = random.Random(seed), list(documents), {}
    labels = sorted({span.label for it in documents for span in it.spans})
    with_spans = [index for index, it in enumerate(documents) if it.spans]
    for index in chance.sample(with_spans, len(with_spans)):
        text, spans = documents[index].text, documents[index].spans
        start, end, label = span = chance.choice(spans)
        rest = [other for other in spans if other != span]
        edges = ((start - 1, end), (start + 1, end), (start, end - 1), (start, end + 1))
        moved = [Span(s, e, label) for s, e in edges if 0 <= s < e <= len(text)]
        choices = (
            [[]],
            [[Span(start, end, other)] for other in labels if other != label],
            [[m] for m in moved if trimmed(text, m) == m and not any(overlap(m, o) for o in rest)],
        )[len(planted) % 3]
        if choices:
            spans = tuple(sorted(rest + chance.choice(choices)))
            documents[index], planted[index] = replace(documents[index], spans=spans), span
        if len(planted) == CORRUPTED:
            break
    return documents, planted


def planted_share(pool: Sequence[Document]) -> float:
    """A mistake is a planted one only if it is at the corrupted span."""
    documents, planted = corrupted(pool[: RETRAINS[-1]])
    with project_of(documents, labelled=True) as bench:
        ids = sentence_ids(bench.project)
        places = {ids[index]: span for index, span in planted.items()}
        hits = {
            sentence.id
            for sentence, fix, *_ in find_mistakes(bench)[:TOP]
            if sentence.id in places and overlap(fix.place, places[sentence.id])
        }
    return 100 * len(hits) / TOP


def shuffled(pool: Sequence[Document], order: int) -> list[Document]:
    """Order 0 is the train file's own, which is random too."""
    return random.Random(order).sample(pool, len(pool)) if order else list(pool)


def means(results: Sequence[dict[str, Any]]) -> dict[str, Any]:
    return {name: np.mean([it[name] for it in results], axis=0) for name in results[0]}


def needed_share(plain: dict[str, Any], queued: dict[str, Any]) -> float:
    return 100 * characters_to_reach(plain["f1"], queued["curve"]) / plain["characters"]


def main() -> None:
    run = Benchmark(__file__)
    effort, progress, shares, savings = [], [], [], []
    for domain in DOMAINS[:1] if run.quick else DOMAINS:
        train, test = run.split(f"domains/{domain}")
        pool = train[:POOL]
        plains, queues = (
            [
                run.measured(f"{domain} {name} {order}", partial(walk, shuffled(pool, order), test))
                for order in range(1 if run.quick else ORDERS)
            ]
            for name, walk in (("in order", in_given_order), ("by queue", by_queue))
        )
        shares.append(run.measured(f"{domain} mistakes", partial(planted_share, pool)))

        plain, queued = means(plains), means(queues)
        unaided, matches, helped = plain["actions"]
        intervals = [(*it["headline"][1:], it["f1"]) for it in queues]
        widest = max((high - low) / 2 for low, high, _ in intervals)
        outside = max(max(0, low - f1, f1 - high) for low, high, f1 in intervals)
        read = needed_share(plain, queued)
        savings.append(helped / unaided)
        run.target(f"{domain}: actions against exact matches", helped / matches, at_most=0.7)
        run.target(f"{domain}: characters the queue needs, %", read, at_most=60)
        run.target(f"{domain}: suggestions 90% sure, %", queued["sure"], at_least=30)
        run.target(f"{domain}: of those right, %", queued["right"], at_least=88)
        run.target(f"{domain}: widest headline interval, ±", widest, at_most=6)
        run.target(f"{domain}: test F1 outside its interval by", outside, at_most=0)
        effort.append((domain, "random", *plain["actions"]))
        effort.append((domain, "queue", *queued["actions"]))
        for order, (one, other) in enumerate(zip(plains, queues, strict=True)):
            headline = "{:.1f} ({:.1f} to {:.1f})".format(*other["headline"])
            curve = ", ".join(
                f"{f1:.1f} at {n / one['characters']:.0%}" for n, f1 in other["curve"]
            )
            row = (one["f1"], curve, needed_share(one, other), headline, other["audits"])
            progress.append((domain, order, *row))
    run.target("Actions against unaided, mean", statistics.mean(savings), at_most=0.4)
    run.target("Planted among the top 50 mistakes, mean %", statistics.mean(shares), at_least=45)
    print_table(("Actions", "Order", "Unaided", "Exact matches", "With the model"), effort)
    header = ("Test F1", "Order", "Random", "Queue, by characters read", "Needs, %", "Headline")
    print_table((*header, "Audits"), progress)
    print_table(("Mistakes", "Planted, %"), zip(DOMAINS, shares, strict=False))
    run.finish()


if __name__ == "__main__":
    main()

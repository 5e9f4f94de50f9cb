"""What the benchmarks share: their arguments and data, results that survive a stop, the verdict.

run = Benchmark(__file__)
train, test = run.split("domains/finance")
figure = run.measured("finance", lambda: ...)  # any JSON; kept until the run finishes
run.target("Mean F1", figure, at_least=46)
run.finish()
"""

import argparse
import hashlib
import json
import operator
import subprocess
import sys
import time
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from kinner.core.values import Document, Relation, Span, Structure

ROOT = Path(__file__).parents[1]
RESULTS = ROOT / "benchmarks" / "results"
TUNING_FROM = TUNING_LINES = 1000


class Split(NamedTuple):
    """Documents to learn from, and others to be scored on."""

    train: list[Document]
    test: list[Document]


class Benchmark:
    """One run of a benchmark script, with the arguments on its command line."""

    def __init__(self, script: str, parser: argparse.ArgumentParser | None = None) -> None:
        parser = parser or argparse.ArgumentParser()
        parser.add_argument("--data", type=Path, required=True, help="the folder of corpora")
        parser.add_argument("--quick", action="store_true", help="a small part of the run")
        parser.add_argument("--fresh", action="store_true", help="do not resume an earlier run")
        parser.add_argument("--tune", action="store_true", help="score on part of each train file")
        self.arguments = parser.parse_args()
        self.data: Path = self.arguments.data
        self.quick: bool = self.arguments.quick
        self.tune: bool = self.arguments.tune
        name = Path(script).stem + "-quick" * self.quick + "-tune" * self.tune
        self._file = RESULTS / code_version(ROOT) / f"{name}.partial.json"
        self._file.parent.mkdir(parents=True, exist_ok=True)
        resumed = self._file.exists() and not self.arguments.fresh
        self._results: dict[str, Any] = json.loads(self._file.read_text()) if resumed else {}
        self._verdicts: list[tuple[str, str, str, str]] = []

    def split(self, name: str) -> Split:
        """The train and test files of a folder. With `--tune`, the test file is never opened."""
        train = corpus(self.data / name / "train.jsonl")
        if self.tune:
            return tuning_split(train)
        test = corpus(self.data / name / "test.jsonl")
        if shared := len({it.text for it in train} & {it.text for it in test}):
            sys.exit(f"{name}: {shared} test texts are in the train file too. Remove them first.")
        # A few public train files repeat a test text with other spacing.
        return Split(apart_from(test, train), test)

    def measured(self, name: str, measure: Callable[[], Any]) -> Any:
        """`measure()`, unless a stopped run of the same code has its result."""
        if name not in self._results:
            began = time.perf_counter()
            self._results[name] = json.loads(json.dumps(measure()))
            self._file.write_text(json.dumps(self._results))
            print(f"{name}: {time.perf_counter() - began:.0f} s", file=sys.stderr, flush=True)
        return self._results[name]

    def target(
        self, name: str, figure: float, *, at_least: float | None = None, at_most: float = 0
    ) -> None:
        """Note whether `figure` meets its limit."""
        sign, limit, holds = (
            ("<=", at_most, operator.le) if at_least is None else (">=", at_least, operator.ge)
        )
        verdict = "met" if holds(figure, limit) else "MISSED"
        self._verdicts.append((name, _cell(float(figure)), f"{sign} {limit:,g}", verdict))

    def finish(self) -> None:
        """Print the verdicts, and exit with 1 if a target was missed."""
        print(f"Code: {self._file.parent.name}{'. Tuning split: not for the docs' * self.tune}.\n")
        print_table(("Measure", "Figure", "Target", ""), self._verdicts)
        if self._file.exists():
            self._file.replace(self._file.with_name(self._file.name.replace(".partial", "")))
        sys.exit(any(verdict == "MISSED" for *_, verdict in self._verdicts))


def code_version(root: Path) -> str:
    """The commit, with a digest of whatever is changed or new since."""

    def git(*arguments: str) -> bytes:
        return subprocess.check_output(["git", *arguments], cwd=root)

    commit = git("rev-parse", "--short=12", "HEAD").decode().strip()
    new = git("ls-files", "-z", "--others", "--exclude-standard", "*.py").decode().split("\0")[:-1]
    changes = git("diff", "HEAD", "--", ":!*.md") + b"".join((root / it).read_bytes() for it in new)
    return f"{commit}-{hashlib.sha256(changes).hexdigest()[:8]}" if changes else commit


def tuning_split(lines: list[Document]) -> Split:
    """Holds out up to 1,000 last lines, from line 1,000 on; of a short file, the last third."""
    first = max(min(TUNING_FROM, len(lines) * 2 // 3), len(lines) - TUNING_LINES)
    return Split(lines[:first], apart_from(lines[:first], lines[first:]))


def apart_from(seen: Iterable[Document], documents: Iterable[Document]) -> list[Document]:
    """The `documents` whose text is not among `seen`, however it is spaced or wrapped."""

    def key(document: Document) -> str:
        return "".join(unicodedata.normalize("NFKC", document.text).split())

    known = set(map(key, seen))
    return [document for document in documents if key(document) not in known]


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """In Markdown, as the docs have it."""
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(_cell, row)) + " |")
    print(flush=True)


def _cell(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    return f"{value:,.{0 if abs(value) >= 1000 else 1 if abs(value) >= 10 else 2}f}"


def corpus(path: Path) -> list[Document]:
    """A fully labelled JSONL file of the data folder."""
    return [_document(json.loads(line)) for line in path.read_bytes().splitlines()]


def _document(row: dict[str, Any]) -> Document:
    spans, structure = tuple(Span(*span) for span in row["label"]), None
    if "relations" in row:
        drawn = (Relation(spans[head], spans[tail], kind) for head, tail, kind in row["relations"])
        structure = Structure(tuple(dict.fromkeys(drawn)), done=None)
    return Document(row["text"], spans, done=True, structure=structure)

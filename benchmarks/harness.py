"""What the benchmarks share: their arguments, results that survive a stop, and the verdict.

run = Benchmark(__file__)
figure = run.measured("finance", lambda: ...)  # any JSON; kept until the run finishes
run.target("Mean F1", figure, at_least=46)
run.finish()
"""

import argparse
import json
import operator
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from kinner.core.values import Document, Span

RESULTS = Path(__file__).parent / "results"


class Benchmark:
    def __init__(self, script: str, parser: argparse.ArgumentParser | None = None) -> None:
        parser = parser or argparse.ArgumentParser()
        parser.add_argument("--data", type=Path, required=True, help="the folder of corpora")
        parser.add_argument("--quick", action="store_true", help="a small part of the run")
        parser.add_argument("--fresh", action="store_true", help="do not resume an earlier run")
        self.arguments = parser.parse_args()
        self.data: Path = self.arguments.data
        self.quick: bool = self.arguments.quick
        RESULTS.mkdir(exist_ok=True)
        self._file = RESULTS / f"{Path(script).stem}{'-quick' * self.quick}.partial.json"
        resumed = self._file.exists() and not self.arguments.fresh
        self._results: dict[str, Any] = json.loads(self._file.read_text()) if resumed else {}
        self._verdicts: list[tuple[str, str, str, str]] = []

    def measured(self, name: str, measure: Callable[[], Any]) -> Any:
        """`measure()`, unless a run that was stopped has its result."""
        if name not in self._results:
            began = time.perf_counter()
            self._results[name] = json.loads(json.dumps(measure()))
            self._file.write_text(json.dumps(self._results))
            print(f"{name}: {time.perf_counter() - began:.0f} s", file=sys.stderr, flush=True)
        return self._results[name]

    def target(
        self, name: str, figure: float, *, at_least: float | None = None, at_most: float = 0
    ) -> None:
        sign, limit, holds = (
            ("<=", at_most, operator.le) if at_least is None else (">=", at_least, operator.ge)
        )
        verdict = "met" if holds(figure, limit) else "MISSED"
        self._verdicts.append((name, _cell(float(figure)), f"{sign} {limit:,g}", verdict))

    def finish(self) -> None:
        print_table(("Measure", "Figure", "Target", ""), self._verdicts)
        if self._file.exists():
            self._file.replace(self._file.with_name(self._file.name.replace(".partial", "")))
        sys.exit(any(verdict == "MISSED" for *_, verdict in self._verdicts))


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
    rows = map(json.loads, path.read_bytes().splitlines())
    return [Document(r["text"], tuple(Span(*s) for s in r["label"]), done=True) for r in rows]

"""Projects and peers for the benchmarks that train."""

import json
import os
import subprocess
import tempfile
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from harness import Split

from kinner.app.jobs.workbench import Workbench
from kinner.app.jobs.workers import Runner
from kinner.core.scoring.counts import count, total
from kinner.core.values import Document, Span
from kinner.storage.database.opening import open_project
from kinner.storage.documents.importing import import_documents


@contextmanager
def empty_cache() -> Iterator[None]:
    """Keeps the user's cache out of the figures, and the benchmark's text out of that cache."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["KINNER_HOME"] = home
        yield


@contextmanager
def project_of(
    documents: Sequence[Document], general: Sequence[Document] = (), runner: Runner | None = None
) -> Iterator[Workbench]:
    with (
        tempfile.TemporaryDirectory() as folder,
        open_project(Path(folder, "benchmark.kinner"), create=True) as project,
    ):
        import_documents(project, "domain", [documents])
        if general:
            import_documents(project, "general", [general], general=True)
        bench = Workbench(project, runner or Runner())
        try:
            yield bench
        finally:
            bench.runner.close()


def f1(gold: Sequence[Document], found: Iterable[Iterable[Sequence]]) -> float:
    spans = ([Span(*span[:3]) for span in row] for row in found)
    return 100 * (
        total(map(count, (document.spans for document in gold), spans, strict=False)).f1 or 0
    )


def with_peers() -> ArgumentParser:
    parser = ArgumentParser()
    parser.add_argument("--peers", required=True, help="the Python of the peers' environment")
    return parser


def run_peer(python: str, name: str, domain_name: str, split: Split) -> dict:
    """Train and time a peer of peers.py on the same split as Kinner."""
    with tempfile.TemporaryDirectory() as folder:
        out, domain = Path(folder, "result.json"), Path(folder, domain_name)
        domain.mkdir()
        for part, documents in split._asdict().items():
            rows = (json.dumps({"text": it.text, "label": it.spans}) for it in documents)
            (domain / f"{part}.jsonl").write_text("\n".join(rows))
        script = Path(__file__).with_name("peers.py")
        subprocess.run([python, script, name, domain, out], check=True, stdout=subprocess.DEVNULL)
        return json.loads(out.read_text())

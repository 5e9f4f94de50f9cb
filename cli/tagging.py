"""`kinner tag` and `kinner evaluate`."""

from argparse import Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kinner.cli.terminal import Commands, command, progress_bar, show
from kinner.core.progress import Progress
from kinner.core.scoring.counts import Counts, count_by_label, total
from kinner.core.values import Document, Span

if TYPE_CHECKING:
    from kinner.core.tagging.tagger import Tagger

_BATCH_CHARACTERS = 100_000


def register(commands: Commands) -> None:
    tagging = command(commands, "tag", tag)
    scoring = command(commands, "evaluate", evaluate)
    for parser in (tagging, scoring):
        parser.add_argument("model", type=Path, metavar="PROJECT|MODEL")
        parser.add_argument("--fast", action="store_true", help="use the light student model")
    tagging.add_argument("files", type=Path, nargs="+", metavar="FILE")
    tagging.add_argument("-o", "--out", type=Path, required=True)
    scoring.add_argument("gold", type=Path)


def tag(arguments: Namespace) -> None:
    """tag files with a project's or an exported model"""
    from kinner.core.formats.reading import read_documents
    from kinner.core.formats.writing import write_documents

    counts = {"documents": 0, "entities": 0}

    def tagged(tagger: Tagger, progress: Progress) -> Iterator[Document]:
        for document, spans in _tagged(tagger, read_documents(arguments.files, progress=progress)):
            counts["documents"] += 1
            counts["entities"] += len(spans)
            # Unchecked, so that they are never taken for a person's if they are imported.
            yield Document(
                document.text,
                spans,
                document.name,
                document.columns,
                done=True,
                unchecked=frozenset(spans),
            )

    with progress_bar() as progress:
        documents = tagged(_load(arguments, progress), progress)
        write_documents(documents, arguments.out, inputs=[arguments.model, *arguments.files])
    show(arguments, counts, "Found {entities} entities in {documents} documents.".format(**counts))


def evaluate(arguments: Namespace) -> None:
    """score a model against a fully labelled file"""
    from kinner.core.formats.reading import read_documents
    from kinner.core.values import trimmed

    with progress_bar() as progress:
        gold = read_documents([arguments.gold], progress=progress)
        by_label = count_by_label(
            (filter(None, (trimmed(document.text, span) for span in document.spans)), found)
            for document, found in _tagged(_load(arguments, progress), gold)
        )
    overall = total(by_label.values())
    result = _scores(overall) | {"labels": {name: _scores(c) for name, c in by_label.items()}}
    rows = [_row(name, counts) for name, counts in (*by_label.items(), ("all", overall))]
    show(arguments, result, "\n".join(["precision    recall        F1      gold", *rows]))


def _load(arguments: Namespace, progress: Progress) -> Tagger:
    if arguments.model.is_dir():
        from kinner.core.tagging.model_files import load_model

        return load_model(arguments.model, fast=arguments.fast)
    from kinner.app.jobs.workbench import Workbench
    from kinner.app.training.retraining import ensure_student
    from kinner.app.training.stored_models import stored_tagger
    from kinner.storage.database.opening import open_project
    from kinner.storage.models.runs import has_file, required_run

    with open_project(arguments.model, read_only=True) as project:
        run = required_run(project)
        taught = has_file(project, run.id, "fast.json")
    if arguments.fast and not taught:
        with open_project(arguments.model) as writable:
            ensure_student(Workbench(writable), run, progress)
    return stored_tagger(project.path, run, fast=arguments.fast, renamed=True)


def _tagged(
    tagger: Tagger, documents: Iterable[Document]
) -> Iterator[tuple[Document, tuple[Span, ...]]]:
    for batch in _batches(documents):
        for document, found in zip(batch, tagger.tag([d.text for d in batch]), strict=True):
            yield document, tuple(suggestion.span for suggestion in found)


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch: list[Document] = []
    size = 0
    for document in documents:
        batch.append(document)
        size += len(document.text) + 1
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    yield batch


def _scores(counts: Counts) -> dict[str, Any]:
    return {name: getattr(counts, name) for name in ("precision", "recall", "f1", "gold")}


def _row(name: str, counts: Counts) -> str:
    scores = (counts.precision, counts.recall, counts.f1)
    cells = ["-" if score is None else f"{100 * score:.1f}" for score in scores]
    return " ".join(f"{cell:>9}" for cell in (*cells, counts.gold)) + f"  {name}"

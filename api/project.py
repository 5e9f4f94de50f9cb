"""A project as a program sees it. Each method imports what it needs, to keep commands quick."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypedDict, Unpack

from kinner.app.jobs.workbench import Workbench
from kinner.app.jobs.workers import Runner
from kinner.core.formats.options import LateLabels, ReadOptions, Report, WriteOptions
from kinner.core.messages import Message, UserError
from kinner.core.progress import SILENT, Progress
from kinner.core.relations.findings import Findings
from kinner.core.values import Annotation, Relation, Span, Suggestion
from kinner.storage import project as storage
from kinner.storage.annotations.labels import list_labels
from kinner.storage.annotations.relating import read_structured
from kinner.storage.annotations.relation_types import list_relation_types
from kinner.storage.documents.loading import iter_documents

if TYPE_CHECKING:
    from kinner.app.bulk.evaluating import Evaluation
    from kinner.app.files.importing import Summary
    from kinner.app.training.pipeline import Training
    from kinner.core.entities.rows import MentionRow
    from kinner.core.tagging.tagger import Tagger
    from kinner.core.text.review_filter import ReviewFilter

type File = str | PathLike[str]
_RECOGNISE = ReadOptions()


class Document(NamedTuple):
    """A stored text. Offsets count its code points, and ends are exclusive."""

    id: int
    name: str
    text: str
    columns: dict[str, Any]
    done: bool
    annotations: tuple[Annotation, ...]
    relations: tuple[Relation, ...] = ()  # their ends are the annotations' places and labels


class Choices(TypedDict, total=False):
    """How to train. What is not given is as the window has it."""

    model: str
    features: str | None
    encoder: str | None
    k: int | None
    method: str
    unit: str
    seed: int


class Project:
    """Get one from `kinner.open`, and close it, best by `with`."""

    def __init__(self, stored: storage.Project, runner: Runner | None = None) -> None:
        self._stored, self._bench = stored, Workbench(stored, runner or Runner())
        self.training: Training | None = None  # how the last `train` went

    @property
    def labels(self) -> list[str]:
        """The names of the project's labels."""
        return [label.name for label in list_labels(self._stored)]

    def import_files(
        self,
        paths: File | Iterable[File],
        *,
        complete: bool | None = None,
        general: bool = False,
        options: ReadOptions = _RECOGNISE,
        reviews: ReviewFilter | None = None,
        progress: Progress = SILENT,
    ) -> Summary:
        """Import files or folders, wholly or not at all. `complete`: every entity is marked."""
        from kinner.app.files.importing import import_files

        return import_files(
            self._writable(),
            _paths(paths),
            general=general,
            complete=complete,
            options=options,
            reviews=reviews,
            progress=progress,
        )

    def documents(self) -> Iterator[Document]:
        """Every document, in the order of import."""
        related = bool(list_relation_types(self._stored))
        for it in iter_documents(self._stored):
            annotations = (
                found._replace(start=found.start + sentence.start, end=found.end + sentence.start)
                for sentence in it.sentences
                for found in sentence.annotations
            )
            done = all(sentence.done for sentence in it.sentences)
            structured = read_structured(self._stored, it.id) if related else None
            relations = structured.structure.relations if structured else ()
            yield Document(it.id, it.name, it.text, it.columns, done, tuple(annotations), relations)

    def annotations(self) -> Iterator[tuple[Document, Annotation]]:
        """Every annotation, with its document."""
        return ((it, annotation) for it in self.documents() for annotation in it.annotations)

    def train(
        self,
        *,
        quick: bool = False,
        score: bool = True,
        tell: Callable[[Message], object] = lambda message: None,
        progress: Progress = SILENT,
        **choices: Unpack[Choices],
    ) -> Tagger:
        """Do what Retrain does, and return the model that is then in use."""
        from kinner.app.training.options import stored_options
        from kinner.app.training.pipeline import Pipeline
        from kinner.app.training.preparing import prepare

        bench = self._writable()
        options = prepare(bench, replace(stored_options(self._stored), **choices), tell, progress)
        self.training = Pipeline(bench, tell, scores=score).retrain(options, progress, quick=quick)
        return self.model()

    def model(self, *, fast: bool = False, progress: Progress = SILENT) -> Tagger:
        """The model in use; with `fast`, its light student, which is taught first if need be."""
        from kinner.app.training.retraining import ensure_student, lacks_student
        from kinner.app.training.stored_models import stored_tagger
        from kinner.storage.models.runs import required_run

        run = required_run(self._stored)
        if fast and lacks_student(self._stored, run):
            ensure_student(self._writable(), run, progress)
        return stored_tagger(self._stored.path, run, fast=fast, renamed=True)

    def tag(self, texts: Sequence[str], *, fast: bool = False) -> list[list[Suggestion]]:
        """The entities of each text. Nothing is added to the project."""
        return self.model(fast=fast).tag(texts)

    def relate(
        self,
        texts: Sequence[str],
        spans: Sequence[Iterable[Span]] | None = None,
        *,
        fast: bool = False,
    ) -> list[Findings]:
        """Each text's entities and relations; given its `spans`, the relations between those."""
        return self.model(fast=fast).relate(texts, spans)

    def evaluate(
        self, paths: File | Iterable[File], *, fast: bool = False, options: ReadOptions = _RECOGNISE
    ) -> Evaluation:
        """Score the model on labelled files."""
        from kinner.app.bulk.evaluating import evaluate_files

        return evaluate_files(self.model(fast=fast), _paths(paths), options=options)

    def entities(
        self, *, min_confidence: float | None = 0.0, progress: Progress = SILENT
    ) -> list[MentionRow]:
        """A row for each mention. Suggestions are renewed first; None leaves them out."""
        from kinner.app.entities import reporting
        from kinner.core.entities.counting import Scope

        scope = Scope(min_confidence=min_confidence)
        if reporting.needs_tagging(self._stored, scope):
            reporting.tag_scope(self._writable(), scope, progress)
        return reporting.mention_rows(self._stored, scope)

    def export(
        self,
        out: File,
        *,
        format: str | None = None,
        split: tuple[float, float, float] | None = None,
        seed: int = 0,
        suggestions: bool = False,
        general: bool = False,
        late_labels: LateLabels | str | None = None,
        progress: Progress = SILENT,
    ) -> Report:
        """Write the documents with their labels. The format goes by `out`'s extension."""
        from kinner.app.files.exporting import export_files

        return export_files(
            self._bench,
            Path(out),
            WriteOptions(format, split, seed),
            general=general,
            suggestions=suggestions,
            late_labels=LateLabels(late_labels) if late_labels else None,
            progress=progress,
        )

    def export_model(
        self, folder: File, *, with_encoder: bool = False, progress: Progress = SILENT
    ) -> None:
        """Write the model in use, and its student, to a folder for `kinner.load_model`."""
        from kinner.app.training.stored_models import export_model
        from kinner.storage.models.runs import required_run

        self.model(fast=True, progress=progress)
        export_model(self._bench, required_run(self._stored), Path(folder), with_encoder, progress)

    def close(self) -> None:
        """Let other programs open the project. Models that it gave go on working."""
        self._bench.runner.close()
        self._stored.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _writable(self) -> Workbench:
        if self._stored.read_only:
            raise UserError("This would change the project, which was opened with read_only.")
        return self._bench


def _paths(given: File | Iterable[File]) -> list[Path]:
    return [Path(given)] if isinstance(given, str | PathLike) else list(map(Path, given))

"""A project as a program sees it. Each method imports what it needs, to keep commands quick."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypedDict, Unpack

from kinner.app.jobs.workbench import Workbench
from kinner.app.jobs.workers import ProcessRunner, Runner
from kinner.core.collector import collecting_seldom
from kinner.core.formats.options import LateLabels, ReadOptions, Report, WriteOptions
from kinner.core.formats.sources.long_paths import unlimited
from kinner.core.messages import Message, UserError
from kinner.core.progress import SILENT, Progress
from kinner.core.relations.findings import Findings
from kinner.core.values import Annotation, Relation, Span, Suggestion
from kinner.storage import project as storage
from kinner.storage.annotations.labels import list_labels
from kinner.storage.documents.loading import iter_documents

if TYPE_CHECKING:
    from kinner.app.bulk.evaluating import Evaluation
    from kinner.app.entities.reporting import Report as EntityReport
    from kinner.app.files.importing import Summary
    from kinner.app.training.pipeline import Training
    from kinner.core.entities.rows import MentionRow
    from kinner.core.tagging.tagger import Tagger
    from kinner.core.text.review_filter import ReviewFilter

type File = str | PathLike[str]
_RECOGNISE = ReadOptions()
_WORTH_A_WORKER = 5_000_000  # bytes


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
    general_model: bool | None
    method: str
    unit: str
    seed: int


class Project:
    """Get one from `kinner.open`, and close it, best by `with`."""

    def __init__(self, stored: storage.Project) -> None:
        self._stored, self._bench = stored, Workbench(stored)
        self.training: Training | None = None  # how the last `train` went

    @property
    def labels(self) -> list[str]:
        """The names of the project's labels."""
        return [label.name for label in list_labels(self._stored)]

    @property
    def awaits_tagging(self) -> bool:
        """Whether the model in use has yet to see some sentences, as `entities` would have it."""
        from kinner.app.entities.reporting import needs_tagging
        from kinner.core.entities.counting import EVERYTHING

        return needs_tagging(self._stored, EVERYTHING)

    def import_files(
        self,
        paths: File | Iterable[File],
        *,
        complete: bool | None = None,
        general: bool = False,
        options: ReadOptions = _RECOGNISE,
        reviews: ReviewFilter | None = None,
        parallel: bool = False,
        progress: Progress = SILENT,
    ) -> Summary:
        """Import files or folders, wholly or not at all. `complete`: every entity is marked.

        With `parallel`, a second process reads large files while this one stores them.
        """
        from kinner.app.files.importing import import_files

        bench, files = self._writable(), _paths(paths)
        large = parallel and sum(unlimited(it).stat().st_size for it in files) > _WORTH_A_WORKER
        with closing(ProcessRunner() if large else Runner()) as runner, collecting_seldom():
            return import_files(
                Workbench(bench.project, runner),
                files,
                general=general,
                complete=complete,
                options=options,
                reviews=reviews,
                alone=True,
                progress=progress,
            )

    def documents(self) -> Iterator[Document]:
        """Every document, in the order of import."""
        from kinner.storage.annotations.relating import read_structured
        from kinner.storage.annotations.relation_types import list_relation_types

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

    def export_entities(
        self,
        out: File,
        *,
        min_confidence: float | None = 0.0,
        as_is: bool = False,
        search: str = "",
        label: str | None = None,
        new_since: str | None = None,
        in_register: bool | None = None,
        progress: Progress = SILENT,
    ) -> EntityReport:
        """Write the spreadsheet or the web page. Unless `as_is`, suggestions are renewed first."""
        from kinner.app.entities.reporting import export_report, selection_named
        from kinner.core.entities.counting import Scope

        selection = selection_named(self._stored, search, label, new_since, in_register)
        finish = not as_is and min_confidence is not None and self.awaits_tagging
        return export_report(
            self._writable() if finish else self._bench,
            Path(out),
            Scope(min_confidence=min_confidence),
            selection=selection,
            finish=finish,
            progress=progress,
        )

    def settle_dates(self, *, day_first: bool) -> None:
        """Say how to read 03/04/2026, for each import whose own dates do not show it."""
        from kinner.storage.documents.facts import answer_date_question, document_facts

        stored = self._writable().project
        for question in document_facts(stored).ambiguous:
            answer_date_question(stored, question, day_first)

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
        tell: Callable[[Message], object] = lambda message: None,
        progress: Progress = SILENT,
    ) -> Report:
        """Write the documents with their labels. The format goes by `out`'s extension.

        `tell` hears beforehand what the format cannot hold.
        """
        from kinner.app.files.exporting import export_files, foreseen_losses
        from kinner.core.formats.writing import output_format

        options = WriteOptions(format, split, seed)
        chosen = output_format(Path(out), options)
        for loss in () if general else foreseen_losses(self._stored, chosen):
            tell(loss)
        return export_files(
            self._bench,
            Path(out),
            options,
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

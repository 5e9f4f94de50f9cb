"""The steps that make a model: the first fit, the search for K, self-training, the fast model."""

import math
from dataclasses import replace

from kinner.app.jobs.workbench import Workbench
from kinner.app.jobs.workers import Lane
from kinner.app.training import relating, training_jobs
from kinner.app.training.encoders import wanted_encoder
from kinner.app.training.options import Options, stored_options
from kinner.app.transfer import borrowing
from kinner.core.progress import SILENT, Progress
from kinner.core.tagging.recipes import nothing_to_learn
from kinner.core.transfer.trials import Outcome
from kinner.storage.documents.loading import has_spans
from kinner.storage.models import runs
from kinner.storage.models.runs import Run
from kinner.storage.project import Project

_MODEL_FILES = "kinner.core.tagging.model_files"
_TRANSFORMERS = (
    "transformers.models.bert.modeling_bert",
    "transformers.models.auto.tokenization_auto",
)


def warm_up(bench: Workbench, progress: Progress = SILENT) -> None:
    """Start the workers, so that the first Retrain does not wait for torch to load."""

    def load(lane: Lane, *modules: str) -> None:
        for module in modules:  # one job each, so that a look-up can get in between
            bench.runner.call(lane, training_jobs.warm_up, module, progress=progress)

    # torch's optimizers import the second, and transformers its models, only when first used.
    load(Lane.TRAIN, "kinner.core.tagging.training", "torch._dynamo", _MODEL_FILES)
    load(Lane.QUICK, _MODEL_FILES)
    options = stored_options(bench.project)
    if options.features != "word2vec" and wanted_encoder(bench, options, progress).present:
        for lane in (Lane.TRAIN, Lane.QUICK):
            load(lane, *_TRANSFORMERS)


def require_labels(project: Project, options: Options) -> None:
    """Refuse at once, before any download or worker, what could give no model."""
    if has_spans(project):
        return
    if not (borrowing.current_k(project, options) and any(borrowing.label_map(project).values())):
        raise nothing_to_learn()


def retrain(
    bench: Workbench, options: Options, progress: Progress = SILENT, lane: Lane = Lane.TRAIN
) -> Run:
    """Train with the last chosen K and put the model to use."""
    project = bench.project
    borrows = borrowing.current_k(project, options)
    if borrows and borrowing.proposal_is_due(project, growth=math.inf):
        _propose_map(bench, options, lane, progress.part(0, 0.4))
        progress = progress.part(0.4, 1)
    trained = bench.runner.call(lane, training_jobs.fit, project.path, options, progress=progress)
    return _adopt(project, trained, progress)


def improve(bench: Workbench, options: Options, run: Run, progress: Progress = SILENT) -> Run:
    """Search for K if that is due, learn from unlabelled text, and teach the fast model."""
    run = reconsider_k(bench, options, run, progress.part(0, 0.5))
    refined = self_train(bench, options, run, progress.part(0.5, 0.8))
    if refined.id != run.id:
        ensure_student(bench, refined, progress.part(0.8, 1))
    return refined


def self_train(bench: Workbench, options: Options, run: Run, progress: Progress = SILENT) -> Run:
    """The run that has also learned from unlabelled text; `run` if there is too little of that."""
    job, options = training_jobs.refine, _as_trained(options, run)
    trained = bench.runner.call(
        Lane.BATCH, job, bench.project.path, options, run, progress=progress
    )
    return _adopt(bench.project, trained, progress) if trained else run


def reconsider_k(
    bench: Workbench,
    options: Options,
    run: Run,
    progress: Progress = SILENT,
    *,
    force: bool = False,
) -> Run:
    """Returns `run`, or the run that replaces it because other things are now borrowed."""
    project, options = bench.project, _as_trained(options, run)
    mapped = borrowing.label_map(project)
    if options.k != 0 and borrowing.proposal_is_due(project):
        _propose_map(bench, options, Lane.BATCH, progress.part(0, 0.1))
    if force or borrowing.search_is_due(project, options):
        search_k(bench, options, progress.part(0.1, 0.9), thorough=force)
    k, general_model = borrowing.current_transfer(project, options)
    if general_model and not run.details.general_model:
        job, part = training_jobs.prepare_general_model, progress.part(0.9, 0.9)
        general_model = bench.runner.call(Lane.BATCH, job, project.path, options, progress=part)
    same_map = not k or mapped == borrowing.label_map(project)
    if (k, general_model) == run.details.transfer and same_map:
        return run
    return retrain(bench, options, progress.part(0.9, 1), Lane.BATCH)


def search_k(
    bench: Workbench, options: Options, progress: Progress = SILENT, *, thorough: bool = False
) -> Outcome:
    """Let held-out documents choose what is borrowed, and store their choice."""
    job, path = training_jobs.search, bench.project.path
    outcome = bench.runner.call(Lane.BATCH, job, path, options, thorough, progress=progress)
    borrowing.store_search(bench.project, options, outcome)
    return outcome


def lacks_student(project: Project, run: Run) -> bool:
    """Whether the run's fast model is yet to be taught. A basic model is its own fast model."""
    return bool(run.details.encoder) and not runs.has_file(project, run.id, "fast.json")


def ensure_student(bench: Workbench, run: Run, progress: Progress = SILENT) -> None:
    """Teach the run's fast model, unless it has one."""
    if lacks_student(bench.project, run):
        job, path = training_jobs.teach, bench.project.path
        options = stored_options(bench.project)
        files = bench.runner.call(Lane.BATCH, job, path, options, run, progress=progress)
        runs.add_files(bench.project, run.id, files)


def _as_trained(options: Options, run: Run) -> Options:
    return replace(options, features=run.details.features, encoder=run.details.encoder)


def _propose_map(bench: Workbench, options: Options, lane: Lane, progress: Progress) -> None:
    job, path = training_jobs.propose_map, bench.project.path
    proposed = bench.runner.call(lane, job, path, options, progress=progress)
    borrowing.store_proposal(bench.project, proposed)


def _adopt(project: Project, trained: training_jobs.Trained, progress: Progress) -> Run:
    progress.check()
    relations, files = relating.inherited(project, trained.details.encoder)
    details = replace(trained.details, relations=relations)
    run = runs.add_run(project, details, trained.files | files)
    runs.make_current(project, run.id)
    runs.drop_old_models(project)
    return run

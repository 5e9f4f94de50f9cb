"""Comparing taggers, or classifiers of mentions, on the same folds of the user's own labels."""

from collections.abc import Sequence

from kinner.app.jobs.workbench import Workbench
from kinner.app.jobs.workers import Lane
from kinner.app.training import comparing_jobs
from kinner.app.training.comparing_jobs import Result
from kinner.app.training.options import Options
from kinner.core.classifying.values import CLASSIFIERS
from kinner.core.progress import SILENT, Progress
from kinner.core.tagging.recipes import recipe_named
from kinner.storage.project import Project, Setting

_SETTING = Setting("comparison_by_documents", list[Result], [])


def compare(
    bench: Workbench, options: Options, names: Sequence[str], progress: Progress = SILENT
) -> list[Result]:
    """Best first. Unless the project is read-only, each result is stored as soon as it is known."""
    project = bench.project
    taggers = [recipe_named(name).name for name in dict.fromkeys(names) if name not in CLASSIFIERS]
    classifiers = [name for name in CLASSIFIERS if name in names]
    results: list[Result] = []
    job, arguments = comparing_jobs.compare, (project.path, options, taggers, classifiers)
    for result in bench.runner.stream(Lane.BATCH, job, *arguments, progress=progress):
        results.append(result)
        if not project.read_only:
            # Earlier results of the same kind may come from other sentences, so they go.
            kinds = {it.is_classifier for it in results}
            others = [it for it in last_results(project) if it.is_classifier not in kinds]
            project.put(_SETTING, others + results)
    return _best_first(results)


def last_results(project: Project) -> list[Result]:
    return _best_first(project.get(_SETTING))


def _best_first(results: list[Result]) -> list[Result]:
    return sorted(results, key=lambda result: -result.score.value)

"""Scoring runs on documents that their models never saw, and keeping a worse one out of use."""

import zlib
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import orjson

from kinner.app.jobs.workbench import Workbench
from kinner.app.jobs.workers import Lane
from kinner.app.training import scoring_jobs
from kinner.app.training.options import Options, stored_options
from kinner.core.progress import SILENT, Progress
from kinner.core.scoring import estimate
from kinner.core.scoring.estimate import HeldOut, Score
from kinner.core.scoring.intervals import Interval
from kinner.core.values import Suggestion
from kinner.storage.annotations.labels import list_labels, names_today
from kinner.storage.annotations.reviewing import run_file
from kinner.storage.documents.loading import read_sentences
from kinner.storage.models import runs
from kinner.storage.models.runs import TRUSTED, Run
from kinner.storage.project import Project, Setting

_PREDICTIONS = "held_out_documents.json"
_WORTHWHILE_GAIN = 0.02


class Curve(NamedTuple):
    points: list[tuple[int, Interval]]  # sentences trained on, and F1
    last_gain: Interval  # from the last doubling

    @property
    def still_pays(self) -> bool:
        return self.last_gain.value >= max(_WORTHWHILE_GAIN, self.last_gain.margin / 2)

    @property
    def is_flat(self) -> bool:
        return (
            self.last_gain.value < _WORTHWHILE_GAIN and self.last_gain.high < 2 * _WORTHWHILE_GAIN
        )


_CURVE = Setting[Curve | None]("curve_by_documents", Curve | None, None)


def score_run(bench: Workbench, run: Run, progress: Progress = SILENT) -> Run | None:
    """Store the run's score. If it is clearly worse, return the run that is put back in use."""
    project = bench.project
    ids = {label.name: label.id for label in list_labels(project)}
    job, options = scoring_jobs.held_out, options_of(project, run)
    found, audited, learned = bench.runner.call(
        Lane.BATCH, job, project.path, options, run, progress=progress
    )
    progress.check()
    kept = {it.id: it for it in runs.list_runs(project) if it.has_model}
    if run.id in kept:
        runs.add_files(project, run.id, {_PREDICTIONS: _packed(found, ids)})
    expect = partial(
        estimate.expect, found, learned=run.details.sentences or 1, folds_learned=learned
    )
    by_label = {id_: expect(name) for name, id_ in ids.items()}
    covered = [id_ for name, id_ in ids.items() if estimate.is_covered(found, name)]
    documents = len({it.sentence.document_id for it in found})
    score = Score(audited, len(found), documents, expect(None), by_label, covered)
    runs.add_details(project, run.id, scored=True, held_out=score if score.overall.f1 else None)

    trusted = kept.get(project.get(TRUSTED) or 0)
    if trusted and trusted.id < run.id:
        change = estimate.gain(held_out(project, trusted), found)
        if change and estimate.is_clear_loss(change):
            runs.add_details(project, run.id, worse_than=trusted.id, loss=-change.value)
            if (current := runs.current_run(project)) and current.id == run.id:
                runs.make_current(project, trusted.id)
                return trusted
            return None
    if score.overall.f1 and (not trusted or trusted.id < run.id):
        project.put(TRUSTED, run.id)
    return None


def use_run(project: Project, run_id: int) -> None:
    """The user's own choice of model, which later runs are then measured against."""
    runs.make_current(project, run_id)
    project.put(TRUSTED, run_id)


def held_out(project: Project, run: Run) -> list[HeldOut]:
    """A run's held-out predictions, beside the user's labels as they are today."""
    stored = orjson.loads(run_file(project, run.id, _PREDICTIONS) or b"{}")
    today = names_today(project, run.details.labels)
    names = {id_: name for trained, id_ in run.details.labels.items() if (name := today[trained])}
    found = []
    for sentence in read_sentences(project, map(int, stored)):
        checksum, spans = stored[str(sentence.id)]
        if estimate.is_ground_truth(sentence) and checksum == _checksum(sentence.text):
            predicted = (Suggestion(s, e, names[id_], p) for s, e, id_, p in spans if id_ in names)
            found.append(HeldOut(sentence, tuple(predicted)))
    return found


def draw_curve(bench: Workbench, progress: Progress = SILENT) -> Curve | None:
    """None while there is too little to score."""
    project = bench.project
    options = options_of(project, runs.current_run(project))
    job = scoring_jobs.curve
    found = bench.runner.call(Lane.BATCH, job, project.path, options, progress=progress)
    points = [(size, f1) for size, some in found if (f1 := estimate.measure(some).f1)]
    if not points or not (last_gain := estimate.gain(found[-2][1], found[-1][1])):
        return None
    project.put(_CURVE, curve := Curve(points, last_gain))
    return curve


def stored_curve(project: Project) -> Curve | None:
    return project.get(_CURVE)


def options_of(project: Project, run: Run | None) -> Options:
    """The options that would train `run` again; without one, those of the next run."""
    options = stored_options(project)
    if not run:
        return options
    it = run.details
    return replace(options, model=it.model, features=it.features, encoder=it.encoder, seed=it.seed)


def _packed(found: list[HeldOut], ids: dict[str, int]) -> bytes:
    return orjson.dumps(
        {
            str(sentence.id): (
                _checksum(sentence.text),
                [(s, e, ids[label], p) for s, e, label, p in predicted if label in ids],
            )
            for sentence, predicted in found
        }
    )


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode())

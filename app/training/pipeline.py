"""All that follows a Retrain, in order. The window, the command line and the API only start it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from kinner.app.jobs.workbench import Workbench
from kinner.app.suggestions.tagging import relate_project, tag_project
from kinner.app.training import relating, remarks, retraining, scoring
from kinner.app.training.options import Options
from kinner.app.transfer import borrowing
from kinner.core.gensim_build import gensim_advice
from kinner.core.messages import Message
from kinner.core.progress import SILENT, Progress
from kinner.core.scoring.intervals import Interval
from kinner.core.transfer.trials import Outcome
from kinner.storage.annotations.labels import list_labels
from kinner.storage.annotations.relation_types import list_relation_types
from kinner.storage.annotations.suggestions import untagged_ids
from kinner.storage.models.runs import Run, current_run, list_runs, required_run

_TAGGED_EARLY = 2000  # sentences to review while a better model is on its way


class Training(NamedTuple):
    """What a whole retrain came to."""

    run: Run  # the newest, which is in use unless `run.details.worse_than` names another
    seconds: float  # until the first model was usable
    label_map: dict[str, str | None]
    search: Outcome | None  # by which K was chosen
    remarks: list[Message]  # on labels that the model or its score leaves out

    @property
    def score(self) -> Interval | None:
        """F1 on held-out documents; None if there are too few."""
        held_out = self.run.details.held_out
        return held_out.overall.f1 if held_out else None

    @property
    def relation_score(self) -> Interval | None:
        """The same for relations, with the spans given."""
        return self.run.details.relation_f1


@dataclass(frozen=True)
class Pipeline:
    bench: Workbench
    tell: Callable[[Message], object] = lambda message: None
    scores: bool = True  # score each run, and take one that is clearly worse out of use
    suggests: bool = False  # renew the project's suggestions from each new model

    def retrain(
        self, options: Options, progress: Progress = SILENT, *, quick: bool = False
    ) -> Training:
        """Every step, one after the other."""
        project = self.bench.project
        first = self.first_model(options, progress.part(0, 0.1))
        last = self.follow_up(options, first, progress.part(0.1, 1), quick=quick)
        run = next(it for it in list_runs(project) if it.id == last.id)
        return Training(
            run,
            first.details.train_seconds,
            borrowing.label_map(project),
            borrowing.last_search(project) if options.k is None else None,
            remarks.about(run, list_labels(project))
            + remarks.about_relations(run, list_relation_types(project)),
        )

    def first_model(self, options: Options, progress: Progress = SILENT) -> Run:
        """The step that the user waits for."""
        run = retraining.retrain(self.bench, options, progress)
        trained = Message(
            "Trained on {sentences} sentences in {train_seconds:.1f} s",
            sentences=run.details.sentences,
            train_seconds=run.details.train_seconds,
        )
        self.tell(trained)
        if not run.details.encoder and (advice := gensim_advice()):
            self.tell(advice)
        return run

    def follow_up(
        self, options: Options, run: Run, progress: Progress = SILENT, *, quick: bool = False
    ) -> Run:
        """Learn relations and score; then search for K, self-train and teach the fast model."""
        share = 1 if quick else 0.2
        if self.suggests:
            early = untagged_ids(self.bench.project, run.id)[:_TAGGED_EARLY]
            tag_project(self.bench, progress.part(0, share / 4), only=early, relations=False)
        run = relating.learn_relations(self.bench, run, progress.part(share / 4, share / 2))
        if self.suggests:
            relate_project(self.bench, progress.part(share / 2, share / 2), most=_TAGGED_EARLY)
        self._score(run, progress.part(share / 2, share))
        better = run
        if not quick:
            better = retraining.improve(self.bench, options, run, progress.part(0.2, 0.6))
        self._suggest(progress.part(max(share, 0.6), max(share, 0.7)))
        if better.id != run.id:
            self.score(better, progress.part(0.7, 1))
        return better

    def search_again(self, options: Options, progress: Progress = SILENT) -> None:
        """Search for K although that is not due, and retrain if it changes what is borrowed."""
        run, part = required_run(self.bench.project), progress.part(0, 0.5)
        better = retraining.reconsider_k(self.bench, options, run, part, force=True)
        if better.id != run.id:
            self.follow_up(options, better, progress.part(0.5, 1))

    def catch_up(self, progress: Progress = SILENT) -> None:
        """Score the model in use, if that is still to do."""
        run = current_run(self.bench.project)
        if run and not run.details.scored:
            self.score(run, progress)

    def score(self, run: Run, progress: Progress = SILENT) -> None:
        """Score a run against the labels of today."""
        if self._score(run, progress.part(0, 0.8)):
            self._suggest(progress.part(0.8, 1))

    def _score(self, run: Run, progress: Progress) -> bool:
        """Returns whether an earlier run was put back."""
        if not self.scores or not (kept := scoring.score_run(self.bench, run, progress)):
            return False
        worse = Message(
            "Run {worse} is clearly worse than run {kept}, which is back in use.",
            worse=run.id,
            kept=kept.id,
        )
        self.tell(worse)
        return True

    def _suggest(self, progress: Progress) -> None:
        if self.suggests:
            tag_project(self.bench, progress, renew=True)

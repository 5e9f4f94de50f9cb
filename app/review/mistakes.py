"""Finding likely mistakes in the user's own labels, and settling them."""

from pathlib import Path

from kinner.app.annotate.label_ranking import second_opinions
from kinner.app.jobs.workbench import Workbench, reader
from kinner.app.jobs.workers import Lane
from kinner.app.training import scoring_jobs
from kinner.app.training.scoring import options_of
from kinner.core.classifying.values import Guess
from kinner.core.messages import Message
from kinner.core.progress import SILENT, Progress
from kinner.core.review.mistakes import Mistake, likely_mistakes
from kinner.core.scoring.estimate import FEWEST_SCORED, Opinion
from kinner.storage.annotations.annotating import Mention, annotate
from kinner.storage.documents.loading import labelled_sentences, totals
from kinner.storage.models.runs import current_run
from kinner.storage.project import Project

MOST_MISTAKES = 300


def find_mistakes(bench: Workbench, progress: Progress = SILENT) -> list[Mistake]:
    """Likeliest first. With few done sentences, no model's opinion is asked."""
    project, call = bench.project, bench.runner.call
    opinions, guesses = {}, {}
    if totals(project).done >= FEWEST_SCORED:
        job, options = scoring_jobs.opinions, options_of(project, current_run(project))
        opinions = call(Lane.BATCH, job, project.path, options, progress=progress.part(0, 0.9))
        guesses = second_opinions(bench, progress.part(0.9, 1).muted())
    return call(Lane.FILES, _rank, project.path, opinions, guesses, progress=progress)


def fix_mistake(project: Project, mistake: Mistake) -> None:
    remove, add = ([Mention(mistake.sentence.id, span)] if span else [] for span in mistake.fix)
    annotate(project, Message("Fix a label"), remove=remove, add=add)


def dismiss_mistake(project: Project, mistake: Mistake) -> None:
    """It is not raised again."""
    refused = Mention(mistake.sentence.id, mistake.fix.new or mistake.fix.place)
    annotate(project, Message("Keep a label as it is"), reject=[refused])


def _rank(
    path: Path,
    opinions: dict[int, tuple[str, Opinion]],
    guesses: dict[Mention, list[Guess]],
    progress: Progress,
) -> list[Mistake]:
    own = [sentence for sentence in labelled_sentences(reader(path)) if not sentence.unchecked]
    # A sentence's text may have been edited since the model read it.
    valid = {it.id: opinions[it.id][1] for it in own if it.text in opinions.get(it.id, ())}
    chances = {(id_, span): dict(ranked) for (id_, span), ranked in guesses.items()}
    return likely_mistakes(own, valid, chances)[:MOST_MISTAKES]

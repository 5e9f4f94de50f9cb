"""Finding likely mistakes in the user's own labels, and settling them."""

from kinner.app import scoring_jobs
from kinner.app.classifying import second_opinions
from kinner.app.scoring import options_of
from kinner.app.workbench import Workbench
from kinner.app.workers import Lane
from kinner.core.messages import Message
from kinner.core.progress import SILENT, Progress
from kinner.core.review.estimate import FEWEST_SCORED
from kinner.core.review.mistakes import Mistake, likely_mistakes
from kinner.storage.annotating import Mention, annotate
from kinner.storage.project import Project
from kinner.storage.reading import labelled_sentences
from kinner.storage.runs import current_run


def find_mistakes(bench: Workbench, progress: Progress = SILENT) -> list[Mistake]:
    """Likeliest first. With few labelled sentences, no model's opinion is asked."""
    project = bench.project
    sentences = labelled_sentences(project)
    opinions, guesses = {}, {}
    if len(sentences) >= FEWEST_SCORED:
        job, options = scoring_jobs.opinions, options_of(project, current_run(project))
        part = progress.part(0, 0.9)
        viewed = bench.runner.call(Lane.BATCH, job, project.path, options, progress=part)
        guesses = second_opinions(bench, progress.part(0.9, 1).muted())
        sentences = labelled_sentences(project)  # the user may have gone on meanwhile
        opinions = {s.id: viewed[s.id][1] for s in sentences if s.text in viewed.get(s.id, ())}
    chances = {(id_, span): dict(ranked) for (id_, span), ranked in guesses.items()}
    return likely_mistakes(sentences, opinions, chances)


def fix_mistake(project: Project, mistake: Mistake) -> None:
    remove, add = ([Mention(mistake.sentence.id, span)] if span else [] for span in mistake.fix)
    annotate(project, Message("Fix a label"), remove=remove, add=add)


def dismiss_mistake(project: Project, mistake: Mistake) -> None:
    """It is not raised again."""
    refused = Mention(mistake.sentence.id, mistake.fix.new or mistake.fix.place)
    annotate(project, Message("Keep a label as it is"), reject=[refused])

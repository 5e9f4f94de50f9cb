"""Which step brings a young project its first suggestions soonest, or makes them better."""

from enum import StrEnum, auto
from itertools import islice

from kinner.app.training.options import stored_options
from kinner.app.transfer import borrowing
from kinner.core.tagging.encoder.languages import CHINESE, ENGLISH, suited_encoders
from kinner.core.transfer.label_map import by_names
from kinner.storage.annotations.dictionaries import list_dictionaries
from kinner.storage.annotations.labels import list_labels
from kinner.storage.annotations.suggestions import has_outside_suggestions
from kinner.storage.documents.loading import has_spans, iter_sentences, totals
from kinner.storage.models.runs import current_run
from kinner.storage.project import Project, Setting, Topic

ENOUGH_TO_TRAIN = 10  # done sentences
_FEW = 200  # done sentences; beyond them a general corpus has little to add
_GENERAL_TYPES = ("PER", "LOC", "ORG")  # of the corpora on offer, and of the English tagger
_SAMPLED = 200
# The changes after which `next_step` may give another answer
TOPICS = (
    *(Topic.LABELS, Topic.SOURCES, Topic.SENTENCES, Topic.RUNS, Topic.SETTINGS),
    *(Topic.DICTIONARIES, Topic.OUTSIDE_SUGGESTIONS),
)


class Step(StrEnum):
    TRAIN = auto()
    TRAIN_ON_GENERAL = auto()
    TAGGER = auto()
    ADD_LABELS = auto()
    GENERAL_CORPUS = auto()
    LABEL_SOME = auto()
    BETTER_WITH_CORPUS = auto()


# Where the guided first run stands. Only the demo begins with one.
TOUR_STOP = Setting[int | None]("tour_stop", int | None, None)
_DISMISSED = Setting[list[Step]]("dismissed_steps", list[Step], [])


def next_step(project: Project) -> Step | None:
    """The quickest step that applies, unless the user has waved it away."""
    step = _quickest(project)
    return None if step in project.get(_DISMISSED) else step


def dismiss(project: Project, step: Step) -> None:
    """Never offer this step in this project again."""
    project.put(_DISMISSED, [*project.get(_DISMISSED), step])


def _quickest(project: Project) -> Step | None:
    count, done = totals(project)
    trained, has_corpus = current_run(project), totals(project, general=True).sentences
    if not count or (trained and (has_corpus or done >= _FEW)):
        return None
    labels = [label.name for label in list_labels(project)]
    general = any(by_names(_GENERAL_TYPES, labels).values())
    language = suited_encoders(it.text for it in islice(iter_sentences(project), _SAMPLED))[0]
    corpus_fits = general and not has_corpus and language in (CHINESE, ENGLISH)
    if trained:
        return Step.BETTER_WITH_CORPUS if corpus_fits else None
    if done >= ENOUGH_TO_TRAIN and has_spans(project):
        return Step.TRAIN
    if has_outside_suggestions(project) or any(it.enabled for it in list_dictionaries(project)):
        return None
    borrows = borrowing.current_k(project, stored_options(project))
    if borrows and any(borrowing.label_map(project).values()):
        return Step.TRAIN_ON_GENERAL
    if language == ENGLISH and (general or not labels):
        return Step.TAGGER
    if not labels:
        return Step.ADD_LABELS
    return Step.GENERAL_CORPUS if corpus_fits else Step.LABEL_SOME

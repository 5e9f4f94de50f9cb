"""What F-KNST has settled for a project: the label map and what to take. It needs no model."""

from dataclasses import asdict, dataclass
from typing import Any

from kinner.app.training.options import Options
from kinner.core.messages import Message
from kinner.core.transfer.label_map import by_names
from kinner.core.transfer.neighbors import LabelMap
from kinner.core.transfer.trials import NO_TRANSFER, Outcome, Transfer, Trial
from kinner.storage.annotations.labels import list_labels
from kinner.storage.documents.loading import totals
from kinner.storage.models.borrowing import chosen_map, general_version
from kinner.storage.project import Project, Setting

FEWEST_TO_JUDGE = 20  # done sentences
STARTING_K = 5  # until there are that many
_GROWTH = 1.5  # of the done sentences, after which the map and K are judged again


@dataclass(frozen=True)
class _Proposal:
    about: list[int]  # the labels and the general types that it was made for
    done: int
    map: dict[str, int | None]


@dataclass(frozen=True)
class _Search:
    about: dict[str, Any]  # see `_conditions`
    done: int
    k: int
    trials: tuple[Trial, ...]
    held: int
    too_few_documents: bool = False
    general_model: bool = False


_PROPOSAL = Setting[_Proposal | None]("proposed_map", _Proposal | None, None)
_SEARCH = Setting[_Search | None]("k_search", _Search | None, None)


def label_map(project: Project) -> dict[str, str | None]:
    """The user's choices, else the model's agreement, else likeness of names."""
    names: dict[int | None, str] = {label.id: label.name for label in list_labels(project)}
    types = [label.name for label in list_labels(project, general=True)]
    proposal = project.get(_PROPOSAL)
    settled = proposal.map if proposal and proposal.about == _label_ids(project) else {}
    settled |= chosen_map(project)
    named = by_names(types, list(names.values()))
    return {name: names.get(settled[name]) if name in settled else named[name] for name in types}


def store_proposal(project: Project, proposed: LabelMap) -> None:
    ids = {label.name: label.id for label in list_labels(project)}
    by_id = {name: ids.get(label) if label else None for name, label in proposed.items()}
    project.put(_PROPOSAL, _Proposal(_label_ids(project), totals(project).done, by_id))


def proposal_is_due(project: Project, *, growth: float = _GROWTH) -> bool:
    has_types = bool(list_labels(project, general=True))
    return has_types and _is_due(project, project.get(_PROPOSAL), _label_ids(project), growth)


def last_search(project: Project) -> Outcome | None:
    it = project.get(_SEARCH)
    if not it or it.about.get("general") != general_version(project):
        return None
    return Outcome(it.k, it.trials, it.held, it.too_few_documents, it.general_model)


def store_search(project: Project, options: Options, outcome: Outcome) -> None:
    project.put(_SEARCH, _Search(_conditions(project, options), totals(project).done, *outcome))


def search_is_due(project: Project, options: Options) -> bool:
    last = project.get(_SEARCH)
    growth = 1 if last and last.too_few_documents else _GROWTH  # such a search costs nothing
    return options.k is None and _is_due(project, last, _conditions(project, options), growth)


def can_judge(project: Project) -> bool:
    return bool(general_version(project)) and totals(project).done >= FEWEST_TO_JUDGE


def current_k(project: Project, options: Options) -> int:
    """The K that the next Retrain uses."""
    if not general_version(project):
        return 0
    if options.k is not None:
        return options.k
    if outcome := last_search(project):
        return outcome.k
    return 0 if can_judge(project) else STARTING_K


def current_transfer(project: Project, options: Options) -> Transfer:
    """What the next Retrain takes from the general corpus. A pinned K stops all feedback."""
    if not general_version(project):
        return NO_TRANSFER
    outcome = last_search(project) if options.k is None else None
    by_feedback = bool(outcome and outcome.general_model)
    starts = by_feedback if options.general_model is None else options.general_model
    return Transfer(current_k(project, options), starts and options.features != "word2vec")


def verdict(project: Project, options: Options, borrowed: int) -> Message:
    """What is taken now and what that gains. `borrowed` counts the sentences at `current_k`."""
    transfer, outcome = current_transfer(project, options), last_search(project)
    if transfer == NO_TRANSFER:
        if options.k == 0:
            return Message("Nothing is borrowed, because you set K to 0.")
        if outcome and outcome.chosen == NO_TRANSFER:
            return outcome.summary()
        return Message("Nothing is borrowed until training has measured whether it helps.")
    taken = Message("borrows {count:,} sentences (K = {k})", count=borrowed, k=transfer.k)
    if transfer.general_model:
        both = Message("starts from the general model and {borrows}", borrows=taken)
        taken = both if transfer.k else Message("starts from the general model")
    if not outcome or (gain := outcome.gain(transfer)) is None:
        return Message("Training {takes}, and the gain has not been measured.", takes=taken)
    return Message(
        "Training {takes}, which changes the score on your held-out documents by {gain} points.",
        takes=taken,
        gain=gain,
    )


def _label_ids(project: Project) -> list[int]:
    return [it.id for general in (False, True) for it in list_labels(project, general=general)]


def _conditions(project: Project, options: Options) -> dict[str, Any]:
    """All that a chosen K depends on, besides the amount of labelled text."""
    corpus = {"general": general_version(project), "map": label_map(project)}
    return asdict(options) | corpus | {"folds": "documents"}


def _is_due(project: Project, last: _Proposal | _Search | None, about: Any, growth: float) -> bool:
    current = last and last.about == about and totals(project).done < growth * last.done
    return can_judge(project) and not current

"""What the user must know about a run besides its score: the labels that it leaves out."""

from collections.abc import Iterable, Sequence

from kinner.core.messages import Message
from kinner.core.scoring.estimate import too_little_to_score
from kinner.core.values import Label, RelationType
from kinner.storage.models.runs import Run


def about(run: Run, labels: Sequence[Label]) -> list[Message]:
    """All that there is to say."""
    found = needs(run, labels)
    if names := left_out(run, labels):
        found.append(not_covered(names))
    if run.details.scored and not run.details.held_out:
        found.append(too_little_to_score())
    return found


def about_relations(run: Run, types: Sequence[RelationType]) -> list[Message]:
    """Which relation types are not suggested, and why."""
    if not (details := run.details.relations):
        unlearned = Message(
            "Relations are not suggested yet. Draw some, mark their sentences done for relations, "
            "then retrain."
        )
        return [unlearned] if types else []
    quiet = [it.name for it in types if it.id not in details.suggested]
    too_wrong = Message(
        "Not suggested, since it would mostly be wrong: {types}. Finish more sentences for "
        "relations, then retrain.",
        types=", ".join(quiet),
    )
    return [too_wrong] if quiet else []


def left_out(run: Run, labels: Iterable[Label]) -> list[str]:
    """The labels of which the run's score says little or nothing."""
    score = run.details.held_out
    return [label.name for label in labels if score and label.id not in score.covered]


def not_covered(names: Sequence[str]) -> Message:
    return Message(
        "The score does not hold for {labels}: most done sentences are not checked for that.",
        labels=", ".join(names),
    )


def needs(run: Run, labels: Iterable[Label]) -> list[Message]:
    """What each label that was too thin to learn needs."""
    lacking = run.details.thin_labels
    return [
        Message(
            "{label} is not suggested yet. Mark it in {count} more sentence(s), then retrain.",
            label=label.name,
            count=lacking[label.id],
        )
        for label in labels
        if label.id in lacking
    ]

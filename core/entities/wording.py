"""A report's own words. The window translates them and hands them to the job that writes it."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from kinner.core.entities.counting import Coverage, Scope
from kinner.core.entities.selection import Selection
from kinner.core.messages import Message


class Wording(NamedTuple):
    mentions: str = Message("Mentions").template
    entities: str = Message("Entities").template
    documents: str = Message("Documents").template
    unfinished: str = Message("{name} (unfinished)").template
    number: str = Message("Document no.").template
    document: str = Message("Document").template
    own_column: str = Message("{name} (document)").template
    entity: str = Message("Entity").template
    label: str = Message("Label").template
    sentence: str = Message("Sentence").template
    confidence: str = Message("Confidence").template
    status: str = Message("Status").template
    start: str = Message("Start offset").template
    end: str = Message("End offset").template
    wording: str = Message("Wording").template
    others: str = Message("Other wordings").template
    first_seen: str = Message("First seen").template
    last_seen: str = Message("Last seen").template
    first_day: str = Message("First date").template
    last_day: str = Message("Last date").template
    sources: str = Message("Sources").template
    outside_id: str = Message("Id").template
    note: str = Message("Note").template
    checked: str = Message("Checked").template
    unchecked: str = Message("Accepted in bulk").template
    suggested: str = Message("Suggested").template
    label_column: str = Message("{name} (label)").template
    sentences: str = Message("Sentences").template
    done: str = Message("Sentences done").template
    tagged: str = Message("Tagged by the model").template
    untagged: str = Message("Not tagged").template
    key: str = Message(
        "Filled: labelled. With a question mark: accepted in bulk, unchecked. "
        "Dashed: suggested by the model."
    ).template
    covered: str = Message(
        "{done:,} of {total:,} sentences are done and {tagged:,} are tagged by the model."
    ).template
    gap: str = Message(
        "Unfinished: {count:,} of {total:,} sentences are neither done nor tagged."
    ).template
    own_only: str = Message(
        "Suggestions are left out, and {count:,} of {total:,} sentences are not done."
    ).template
    threshold: str = Message("Suggestions below {confidence:.0%} are left out.").template
    only_import: str = Message("Only the documents of {name}.").template
    only_search: str = Message("Only entities that contain “{text}”.").template
    only_label: str = Message("Only entities labelled {label}.").template
    only_new: str = Message("Only entities that are new since {name}.").template
    undated: str = Message("Documents without a date are not compared.").template
    only_listed: str = Message("Only entities that are in your register.").template
    only_unlisted: str = Message("Only entities that are not in your register.").template
    too_long: str = Message(
        "Excel opens only the first 1,048,576 rows of a CSV file. An .xlsx export has them all."
    ).template
    unlearned: str = Message("The model has not learned, and never suggests: {names}.").template


ENGLISH = Wording()


def summary(coverage: Coverage, words: Wording) -> str:
    """How much of the text is done, and how much tagged."""
    return words.covered.format(total=sum(coverage), **coverage._asdict())


def filters(selection: Selection, words: Wording) -> list[str]:
    """What a selection leaves in."""
    found = []
    if selection.search:
        found.append(words.only_search.format(text=selection.search))
    if selection.label:
        found.append(words.only_label.format(label=selection.label))
    if isinstance(selection.new_since, date):
        found += [words.only_new.format(name=selection.new_since), words.undated]
    elif selection.new_since:
        found.append(words.only_new.format(name=selection.new_since.name))
    if selection.listed is not None:
        found.append(words.only_listed if selection.listed else words.only_unlisted)
    return found


def caveats(
    coverage: Coverage, scope: Scope, unlearned: Sequence[str], words: Wording
) -> list[str]:
    """Every reason why entities may be missing. `unlearned` names labels that the model lacks."""
    total, not_done = sum(coverage), coverage.tagged + coverage.untagged
    if scope.min_confidence is None:
        return [words.own_only.format(count=not_done, total=total)] if not_done else []
    found = []
    if coverage.untagged:
        found.append(words.gap.format(count=coverage.untagged, total=total))
    if coverage.tagged and scope.min_confidence:
        found.append(words.threshold.format(confidence=scope.min_confidence))
    if coverage.tagged and unlearned:
        found.append(words.unlearned.format(names=", ".join(unlearned)))
    return found

"""Edits to all the mentions of one entity. Each is one Undo, and returns how many it changed."""

from dataclasses import replace
from itertools import batched

from kinner.core.entities.counting import Entity, Scope, Standing, focused, mentions_of
from kinner.core.messages import Message
from kinner.storage.annotations.annotating import Adopted, Mention, annotate, change_spans
from kinner.storage.database.undo_history import editing
from kinner.storage.documents.loading import BATCH_IDS, read_sentences
from kinner.storage.project import Project


def accept_all(project: Project, entity: Entity, scope: Scope) -> int:
    """Its suggestions become spans, which stay unchecked."""
    *_, suggested = _by_standing(project, entity, scope)
    annotate(project, Message("Accept “{name}”", name=entity.text), add=suggested, checked=False)
    return len(suggested)


def reject_all(project: Project, entity: Entity, scope: Scope) -> int:
    """Its suggestions and unchecked spans go, and stay away. What a person checked is kept."""
    _, unchecked, suggested = _by_standing(project, entity, scope)
    guesses = _plain(unchecked + suggested)
    title = Message("Reject “{name}”", name=entity.text)
    annotate(project, title, remove=_plain(unchecked), reject=guesses)
    return len(guesses)


def relabel(project: Project, entity: Entity, scope: Scope, label: str) -> int:
    """Checked spans stay checked. The other mentions become unchecked spans with this label."""
    checked, unchecked, suggested = _by_standing(project, entity, scope)

    def renamed(found: list[Adopted]) -> list[Adopted]:
        return [it._replace(span=it.span._replace(label=label)) for it in found]

    title = Message("Label “{name}” as {label}", name=entity.text, label=label)
    with editing(project, title) as edit:
        change_spans(edit, renamed(unchecked + suggested), _plain(unchecked), checked=False)
        change_spans(edit, _plain(renamed(checked)), _plain(checked))
    return len(checked) + len(unchecked) + len(suggested)


def _by_standing(project: Project, entity: Entity, scope: Scope) -> list[list[Adopted]]:
    """The entity's mentions as they are now, in one list for each `Standing`."""
    found: list[list[Adopted]] = [[] for _ in Standing]
    for ids in batched(dict.fromkeys(entity.sentence_ids), BATCH_IDS, strict=False):
        for sentence in read_sentences(project, ids):
            counted = scope.narrowed(replace(sentence, suggestions=sentence.best_suggestions))
            for it in mentions_of(focused(counted, {entity.identity})):
                found[it.standing].append(Adopted(sentence.id, it.span, sentence.origins[it.span]))
    return found


def _plain(found: list[Adopted]) -> list[Mention]:
    return [Mention(it.sentence_id, it.span) for it in found]

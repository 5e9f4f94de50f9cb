"""Edits to the mentions of an entity. Each is one Undo, and none makes a sentence done.

Those to whole rows return how many mentions they changed, and make none of them checked.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import batched

from kinner.core.entities.counting import Entity, Mention, Scope, Standing, focused, mentions_of
from kinner.core.messages import Message
from kinner.core.values import Span
from kinner.storage.annotations import annotating, register_edits
from kinner.storage.annotations.annotating import Adopted, add_rejections, annotate, change_spans
from kinner.storage.annotations.register import read_register
from kinner.storage.database.undo_history import Edit, editing
from kinner.storage.documents.loading import BATCH_IDS, read_sentences
from kinner.storage.project import Project


def accept_all(project: Project, entities: Sequence[Entity], scope: Scope) -> int:
    """Its suggestions become spans, which stay unchecked."""
    *_, suggested = _by_standing(project, entities, scope)
    annotate(
        project, Message("Accept “{name}”", name=title_of(entities)), add=suggested, checked=False
    )
    return len(suggested)


def reject_all(project: Project, entities: Sequence[Entity], scope: Scope) -> int:
    """Its suggestions and unchecked spans go, and stay away. What a person checked is kept."""
    _, unchecked, suggested = _by_standing(project, entities, scope)
    with editing(project, Message("Reject “{name}”", name=title_of(entities))) as edit:
        return _reject(edit, unchecked, suggested)


def never_suggest(project: Project, entities: Sequence[Entity], scope: Scope) -> int:
    """As `reject_all`, and its names are not suggested with its label in any other text either."""
    _, unchecked, suggested = _by_standing(project, entities, scope)
    with editing(project, Message("Never suggest “{name}”", name=title_of(entities))) as edit:
        for entity in entities:
            register_edits.ban_names(edit, entity.label, entity.names)
        return _reject(edit, unchecked, suggested)


def suggest_again(project: Project, names: list[tuple[str, str]]) -> None:
    """Lift `never_suggest` for these names and labels. What was rejected stays rejected."""
    with editing(project, Message("Allow names to be suggested")) as edit:
        register_edits.unban_names(edit, names)


def relabel(project: Project, entities: Sequence[Entity], scope: Scope, label: str) -> int:
    """Checked spans stay checked. The other mentions become unchecked spans with this label."""
    checked, unchecked, suggested = _by_standing(project, entities, scope)

    def renamed(found: list[Adopted]) -> list[Adopted]:
        return [it._replace(span=it.span._replace(label=label)) for it in found]

    title = Message("Label “{name}” as {label}", name=title_of(entities), label=label)
    with editing(project, title) as edit:
        change_spans(edit, renamed(unchecked + suggested), _plain(unchecked), checked=False)
        change_spans(edit, _plain(renamed(checked)), _plain(checked))
        for entry in filter(None, (it.entry for it in entities if it.label != label)):
            if scope.source_id is None:
                register_edits.change_entry(edit, entry.id, label)
            else:  # the mentions in other imports still need the old one
                register_edits.add_entry(edit, label, entry.aliases, name=entry.name)
    return len(checked) + len(unchecked) + len(suggested)


def change_mention(project: Project, mention: Mention, span: Span | None) -> None:
    """Accept one mention as `span`, whose edges or label may differ. None rejects it."""
    old, is_span = [_adopted(mention)], mention.standing is not Standing.SUGGESTED
    removed = _plain(old) if is_span else []
    if span is None:
        annotate(project, Message("Reject “{name}”", name=mention.text), remove=removed, reject=old)
    elif span == mention.span:
        annotate(project, Message("Accept “{name}”", name=mention.text), add=old)
    else:
        new, refused = [annotating.Mention(mention.sentence.id, span)], [] if is_span else old
        annotate(project, Message("Change a span"), add=new, remove=removed, reject=refused)


def current_mentions(project: Project, entities: Sequence[Entity], scope: Scope) -> list[Mention]:
    """The entities' mentions as they are now."""
    register, found = read_register(project), []
    wanted = {it.identity for it in entities}
    holders = dict.fromkeys(id_ for it in entities for id_ in it.sentence_ids)
    for ids in batched(holders, BATCH_IDS, strict=False):
        for sentence in read_sentences(project, ids):
            counted = scope.narrowed(replace(sentence, suggestions=sentence.best_suggestions))
            found += mentions_of(focused(counted, wanted, register))
    return found


def title_of(entities: Sequence[Entity]) -> str:
    """The first one's name, and how many more there are."""
    return entities[0].text + f" +{len(entities) - 1}" * (len(entities) > 1)


def _by_standing(project: Project, entities: Sequence[Entity], scope: Scope) -> list[list[Adopted]]:
    found = current_mentions(project, entities, scope)
    return [[_adopted(it) for it in found if it.standing is standing] for standing in Standing]


def _reject(edit: Edit, unchecked: list[Adopted], suggested: list[Adopted]) -> int:
    change_spans(edit, [], _plain(unchecked))
    add_rejections(edit, unchecked + suggested)
    return len(unchecked) + len(suggested)


def _adopted(mention: Mention) -> Adopted:
    return Adopted(mention.sentence.id, mention.span, mention.sentence.origins[mention.span])


def _plain(found: list[Adopted]) -> list[annotating.Mention]:
    return [annotating.Mention(it.sentence_id, it.span) for it in found]

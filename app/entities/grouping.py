"""Edits to which names and mentions are one entity. Each is one Undo, and changes no text."""

from collections import Counter
from collections.abc import Mapping, Sequence

from kinner.app.entities.editing import current_mentions
from kinner.core.entities.counting import EVERYTHING, Entity, Mention, Standing
from kinner.core.entities.names import Identity, is_registered, name_key
from kinner.core.messages import Message, UserError
from kinner.storage.annotations import register_edits as stored
from kinner.storage.annotations.annotating import Adopted, change_spans
from kinner.storage.annotations.entities import span_id
from kinner.storage.annotations.register import load_register
from kinner.storage.database.undo_history import Edit, editing
from kinner.storage.project import Project


def merge(project: Project, entities: Sequence[Entity]) -> None:
    """Make them one. A name from the user's register or choice is kept, or else the usual one."""
    keeper, other, *_ = sorted(entities, key=_seniority, reverse=True)
    title = Message("Merge {name} into {other}", name=other.text, other=keeper.text)
    with editing(project, title) as edit:
        _merge(edit, entities, stored.usual_owners(edit))


def merge_pairs(project: Project, pairs: Sequence[tuple[Entity, Entity]]) -> None:
    """Merge each pair. No entity may be in two of them."""
    with editing(project, Message("Merge {count} pairs of names", count=len(pairs))) as edit:
        owners = stored.usual_owners(edit)
        for pair in pairs:
            _merge(edit, pair, owners)


def keep_apart(project: Project, first: Entity, second: Entity) -> None:
    """Remember that these two are not the same."""
    title = Message("Keep “{name}” apart from “{other}”", name=first.text, other=second.text)
    with editing(project, title) as edit:
        stored.add_distinct(edit, first.label, [(first.names[0], second.names[0])])


def split(project: Project, entity: Entity, name: str) -> None:
    """Take a name and its mentions from an entity. It is not proposed for that one again."""
    key = name_key(name)
    rest = [it for it in entity.names if name_key(it) != key]
    if not entity.entry or not rest:
        raise UserError("“{name}” has no other name to be split from.", name=name)
    mentions = current_mentions(project, [entity], EVERYTHING)
    with editing(project, Message("Split off “{name}”", name=name)) as edit:
        stored.remove_aliases(edit, entity.entry, [name])
        stored.link_spans(edit, [it.span_id for it in mentions if name_key(it.text) == key], None)
        stored.add_distinct(edit, entity.label, [(name, rest[0])])


def describe(project: Project, entity: Entity, name: str, note: str, outside_id: str) -> None:
    """Set the preferred name, the note and the id. An empty name leaves the choice to Kinner."""
    name, outside_id = " ".join(name.split()), outside_id.strip()
    with editing(project, Message("Edit “{name}”", name=entity.text)) as edit:
        id_ = _stored_id(edit, entity, stored.usual_owners(edit))
        for it in load_register(edit.connection).entries.values() if outside_id else ():
            if (it.outside_id, it.label) == (outside_id, entity.label) and it.id != id_:
                raise UserError(
                    "“{name}” has the id {id} already. Merge the two instead.",
                    name=it.name,
                    id=outside_id,
                )
        stored.change_entry(edit, id_, name=name, note=note.strip(), outside_id=outside_id)


def assign(project: Project, mention: Mention, entity: Entity | None) -> None:
    """Say which entity one mention means; None is a new one. Others of its name stay as they are.

    A person has looked at the mention, so it is now a checked span.
    """
    sentence, span, name = mention.sentence, mention.span, mention.text
    with editing(project, Message("Say which entity “{name}” means", name=name)) as edit:
        if mention.standing is not Standing.CHECKED:
            change_spans(edit, [Adopted(sentence.id, span, sentence.origins.get(span))])
        owners, own = stored.usual_owners(edit), (name_key(name), span.label)
        if own not in owners:  # the name's other mentions need an entry to stay with
            owners[own] = stored.add_entry(edit, span.label, [name])
        id_ = _stored_id(edit, entity, owners) if entity else stored.add_entry(edit, span.label, [])
        stored.add_aliases(edit, id_, [name])
        stored.link_spans(edit, [span_id(edit.connection, sentence.id, span)], id_)


def _merge(edit: Edit, entities: Sequence[Entity], owners: Mapping[Identity, int]) -> None:
    if len({it.label for it in entities}) > 1:
        raise UserError("These entities have different labels. Give them one label first.")
    if len(ids := sorted({it.outside_id for it in entities} - {""})) > 1:
        raise UserError(
            "These entities have different ids: {ids}. Remove all but one first.",
            ids=", ".join(ids),
        )
    keeper, *others = ranked = sorted(entities, key=_seniority, reverse=True)
    notes = dict.fromkeys(it.entry.note for it in ranked if it.entry and it.entry.note)
    id_ = _stored_id(edit, keeper, owners)
    stored.absorb(edit, id_, {_stored_id(edit, it, owners) for it in others} - {id_})
    stored.change_entry(edit, id_, note="\n".join(notes), outside_id="".join(ids))
    # The longest of several registered names is often a tagger's slip, so their use decides.
    uses = sum((Counter(it.wordings) for it in ranked), Counter[str]())
    full = [name for name, _ in uses.most_common() if is_registered(name)]
    if len(full) > 1 and not (keeper.entry and keeper.entry.named):
        stored.change_entry(edit, id_, name=full[0])


def _seniority(entity: Entity) -> tuple[int, ...]:
    """Which of several entities takes in the others."""
    entry = entity.entry
    own = bool(entry and entry.listed), entity.listed, bool(entry and entry.named)
    return *own, entity.counts[Standing.CHECKED], entity.total, -len(entity.text)


def _stored_id(edit: Edit, entity: Entity, owners: Mapping[Identity, int]) -> int:
    """The id of its entry, which is made now if it has none. The page may be an edit behind."""
    if entity.entry and stored.has_entry(edit, entity.entry.id):
        return entity.entry.id
    usual = owners.get((name_key(entity.names[0]), entity.label))
    return usual or stored.add_entry(edit, entity.label, entity.names)
